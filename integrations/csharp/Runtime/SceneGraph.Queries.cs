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
    public sealed unsafe partial class SceneGraph
    {
        /// <summary>Lists the nodes that may be visible in a frustum.</summary>
        public Span<ulong> InFrustum(Frustum frustum, Span<ulong> found, uint layers = ALL_LAYERS)
        {
            nuint length = 0;
            fixed (ulong* foundAt = found)
                return Filled(swathe_scene_in_frustum(
                    Raw, layers, RawOf(frustum), foundAt, (nuint)found.Length, &length), found, length, this, frustum);
        }

        /// <summary>Lists the nodes that overlap or touch a box.</summary>
        public Span<ulong> InAabb(Aabb aabb, Span<ulong> found, uint layers = ALL_LAYERS)
        {
            nuint length = 0;
            fixed (ulong* foundAt = found)
                return Filled(swathe_scene_in_aabb(Raw, layers, &aabb, foundAt, (nuint)found.Length, &length), found, length, this);
        }

        /// <summary>Lists the nodes that overlap or touch a sphere.</summary>
        public Span<ulong> InSphere(Sphere sphere, Span<ulong> found, uint layers = ALL_LAYERS)
        {
            nuint length = 0;
            fixed (ulong* foundAt = found)
                return Filled(swathe_scene_in_sphere(Raw, layers, &sphere, foundAt, (nuint)found.Length, &length), found, length, this);
        }

        /// <summary>Lists the nodes that a spot light may light, by the sphere around each box.</summary>
        public Span<ulong> InCone(Cone cone, Span<ulong> found, uint layers = ALL_LAYERS)
        {
            nuint length = 0;
            fixed (ulong* foundAt = found)
                return Filled(swathe_scene_in_cone(Raw, layers, RawOf(cone), foundAt, (nuint)found.Length, &length), found, length, this, cone);
        }

        /// <summary>Lists the nodes that overlap or touch each other. Each pair is two entries, with the lower first.</summary>
        public Span<ulong> OverlappingPairs(Span<ulong> pairs, uint layers = ALL_LAYERS)
        {
            nuint length = 0;
            fixed (ulong* pairsAt = pairs)
                return Filled(swathe_scene_overlapping_pairs(Raw, layers, pairsAt, (nuint)pairs.Length, &length), pairs, length, this);
        }

        /// <summary>Finds the node that is nearest to a point, within <c>maxDistance</c>.</summary>
        public NodeHit FindNearest(Vector3 point, float maxDistance, uint layers = ALL_LAYERS)
        {
            NodeHit hit;
            Check(swathe_scene_nearest(Raw, layers, &point, maxDistance, &hit), this);
            return hit;
        }

        /// <summary>Finds the first node that each ray hits.</summary>
        public void CastRays(Source<Ray> rays, Source<float> maxDistances, Target<NodeHit> hits, uint layers = ALL_LAYERS)
        {
            var count = (nuint)hits.Length;
            fixed (Ray* raysAt = rays)
            fixed (float* maxDistancesAt = maxDistances)
            fixed (NodeHit* hitsAt = hits)
                Check(swathe_scene_cast_rays(
                    Raw, layers, count, raysAt, rays.Stride(count), maxDistancesAt, maxDistances.Stride(count), hitsAt, hits.Stride(count)), this);
        }

        /// <summary>Sets each ray's bit to whether it hits any node.</summary>
        public void AnyHits(Source<Ray> rays, Source<float> maxDistances, Span<ulong> blocked, uint layers = ALL_LAYERS)
        {
            nuint count = CountOf(rays.Length, maxDistances.Length);
            fixed (Ray* raysAt = rays)
            fixed (float* maxDistancesAt = maxDistances)
            fixed (ulong* blockedAt = Words(blocked, count))
                Check(swathe_scene_any_hits(
                    Raw, layers, count, raysAt, rays.Stride(count), maxDistancesAt, maxDistances.Stride(count), blockedAt), this);
        }

        /// <summary>
        /// Culls the nodes that have meshes for each view, chooses their levels of detail, and sorts them into draws. It packs their
        /// matrices into <c>instances</c>, which is never read, and returns the part that it has filled.
        /// </summary>
        public Span<byte> Draw(ReadOnlySpan<View> views, DrawLists lists, Span<byte> instances)
        {
            using Pins pins = (lists ?? throw new ArgumentNullException(nameof(lists))).Pins;
            Span<ViewData> data = views.Length <= 64 ? stackalloc ViewData[views.Length] : new ViewData[views.Length];
            for (int i = 0; i < data.Length; i++)
            {
                View view = views[i] ?? throw new ArgumentNullException(nameof(views), $"View {i} is null.");
                data[i] = new ViewData { Eye = view.Eye, Forward = view.Forward, Order = view.Order, Layers = view.Layers };
                if (view.Frustum != null) data[i].Frustum = view.Frustum.Raw;
                if (view.Cone != null) data[i].Cone = view.Cone.Raw;
                if (view.Occlusion != null) data[i].Occlusion = view.Occlusion.Raw;
                data[i].DetailLimits = pins.Add(view.DetailLimits, out data[i].DetailLimitsLen);
            }
            nuint length = 0;
            Status status;
            fixed (ViewData* dataAt = data)
            fixed (byte* instancesAt = instances)
                status = swathe_scene_draw(Raw, dataAt, (nuint)data.Length, lists.Raw, instancesAt, (nuint)instances.Length, &length);
            foreach (View view in views) GC.KeepAlive(view);
            return Filled(status, instances, length, this, lists);
        }
    }

    /// <summary>A camera, a shadow cascade or a spot light, to draw a scene for. Keep it from frame to frame.</summary>
    public sealed class View
    {
        /// <summary>What it can see, or null for a spot light.</summary>
        public Frustum Frustum;

        /// <summary>What a spot light can reach, or null.</summary>
        public Cone Cone;

        /// <summary>A buffer that was drawn for the same view, or null.</summary>
        public OcclusionBuffer Occlusion;

        /// <summary>The rising distances at which each level of detail gives way to the next, or null. So n limits make n + 1 levels.</summary>
        public float[] DetailLimits;

        /// <summary>Depths and levels are measured from here, and the matrices are packed relative to it.</summary>
        public Vector3 Eye;

        /// <summary>The direction in which depth grows.</summary>
        public Vector3 Forward;

        public DrawOrder Order;
        public uint Layers = ALL_LAYERS;
    }
}
