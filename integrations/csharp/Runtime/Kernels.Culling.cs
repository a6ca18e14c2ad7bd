using System;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif
using static Swathe.Calls;
using static Swathe.Native;

namespace Swathe
{
    public sealed unsafe partial class Kernels
    {
        /// <summary>Gets each point's pixel, and sets its bit to whether it is on the screen.</summary>
        public void WorldToScreen(Viewpoint camera, Source<Vector3> points, Target<Vector2> pixels, Span<ulong> onScreen)
        {
            var count = (nuint)pixels.Length;
            fixed (Vector3* pointsAt = points)
            fixed (Vector2* pixelsAt = pixels)
            fixed (ulong* onScreenAt = Words(onScreen, count))
                Check(swathe_world_to_screen(
                    Raw, count, RawOf(camera), pointsAt, points.Stride(count), pixelsAt, pixels.Stride(count), onScreenAt), this, camera);
        }

        /// <summary>Sets each point's bit to whether it may be visible.</summary>
        public void PointsInFrustum(Frustum frustum, Source<Vector3> points, Span<ulong> visible)
        {
            nuint count = CountOf(points.Length);
            fixed (Vector3* pointsAt = points)
            fixed (ulong* visibleAt = Words(visible, count))
                Check(swathe_points_in_frustum(Raw, count, RawOf(frustum), pointsAt, points.Stride(count), visibleAt), this, frustum);
        }

        /// <summary>Sets each sphere's bit to whether it may be visible.</summary>
        public void SpheresInFrustum(Frustum frustum, Source<Sphere> spheres, Span<ulong> visible)
        {
            nuint count = CountOf(spheres.Length);
            fixed (Sphere* spheresAt = spheres)
            fixed (ulong* visibleAt = Words(visible, count))
                Check(swathe_spheres_in_frustum(Raw, count, RawOf(frustum), spheresAt, spheres.Stride(count), visibleAt), this, frustum);
        }

        /// <summary>Sets each box's bit to whether it may be visible.</summary>
        public void AabbsInFrustum(Frustum frustum, Source<Aabb> aabbs, Span<ulong> visible)
        {
            nuint count = CountOf(aabbs.Length);
            fixed (Aabb* aabbsAt = aabbs)
            fixed (ulong* visibleAt = Words(visible, count))
                Check(swathe_aabbs_in_frustum(Raw, count, RawOf(frustum), aabbsAt, aabbs.Stride(count), visibleAt), this, frustum);
        }

        /// <summary>Sets the bit of each box, which is a centre and extents, to whether it may be visible.</summary>
        public void BoundsInFrustum(Frustum frustum, Source<Bounds> bounds, Span<ulong> visible)
        {
            nuint count = CountOf(bounds.Length);
            fixed (Bounds* boundsAt = bounds)
            fixed (ulong* visibleAt = Words(visible, count))
                Check(swathe_bounds_in_frustum(Raw, count, RawOf(frustum), boundsAt, bounds.Stride(count), visibleAt), this, frustum);
        }

        /// <summary>Sets each box's bit to whether it may be visible under its matrix. That is tighter than the box around it.</summary>
        public void LocalAabbsInFrustum(Frustum frustum, Source<Affine3> matrices, Source<Aabb> aabbs, Span<ulong> visible)
        {
            nuint count = CountOf(matrices.Length, aabbs.Length);
            fixed (Affine3* matricesAt = matrices)
            fixed (Aabb* aabbsAt = aabbs)
            fixed (ulong* visibleAt = Words(visible, count))
                Check(swathe_local_aabbs_in_frustum(
                    Raw, count, RawOf(frustum), matricesAt, matrices.Stride(count), aabbsAt, aabbs.Stride(count), visibleAt), this, frustum);
        }

        /// <summary>Sets each point's bit to whether it is in the cone.</summary>
        public void PointsInCone(Cone cone, Source<Vector3> points, Span<ulong> inside)
        {
            nuint count = CountOf(points.Length);
            fixed (Vector3* pointsAt = points)
            fixed (ulong* insideAt = Words(inside, count))
                Check(swathe_points_in_cone(Raw, count, RawOf(cone), pointsAt, points.Stride(count), insideAt), this, cone);
        }

        /// <summary>Sets each sphere's bit to whether some of it is in the cone.</summary>
        public void SpheresInCone(Cone cone, Source<Sphere> spheres, Span<ulong> inside)
        {
            nuint count = CountOf(spheres.Length);
            fixed (Sphere* spheresAt = spheres)
            fixed (ulong* insideAt = Words(inside, count))
                Check(swathe_spheres_in_cone(Raw, count, RawOf(cone), spheresAt, spheres.Stride(count), insideAt), this, cone);
        }

        /// <summary>Sets each observer's bit to whether its own cone holds its target: which guards see the thief.</summary>
        public void ConesContaining(
            Source<Vector3> apexes, Source<Vector3> axes, Source<float> halfAngles, Source<float> ranges, Source<Vector3> targets, Span<ulong> sees)
        {
            nuint count = CountOf(apexes.Length, axes.Length, halfAngles.Length, ranges.Length, targets.Length);
            fixed (Vector3* apexesAt = apexes, axesAt = axes, targetsAt = targets)
            fixed (float* halfAnglesAt = halfAngles, rangesAt = ranges)
            fixed (ulong* seesAt = Words(sees, count))
                Check(swathe_cones_containing(
                    Raw, count, apexesAt, apexes.Stride(count), axesAt, axes.Stride(count), halfAnglesAt, halfAngles.Stride(count), rangesAt,
                    ranges.Stride(count), targetsAt, targets.Stride(count), seesAt), this);
        }

        /// <summary>Sets each point's bit to whether it is within <c>ranges</c> of <c>centers</c>.</summary>
        public void PointsInRange(Source<Vector3> points, Source<Vector3> centers, Source<float> ranges, Span<ulong> inside)
        {
            nuint count = CountOf(points.Length, centers.Length, ranges.Length);
            fixed (Vector3* pointsAt = points, centersAt = centers)
            fixed (float* rangesAt = ranges)
            fixed (ulong* insideAt = Words(inside, count))
                Check(swathe_points_in_range(
                    Raw, count, pointsAt, points.Stride(count), centersAt, centers.Stride(count), rangesAt, ranges.Stride(count), insideAt), this);
        }
    }
}
