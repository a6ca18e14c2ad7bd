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
    /// <summary>Triangles in a bounding volume hierarchy.</summary>
    public sealed unsafe class TriMesh : Handle<TriMeshHandle>
    {
        /// <summary>Builds a mesh. Each triangle is three <c>indices</c> into the vertices, and is in every layer.</summary>
        public TriMesh(Source<Vector3> vertices, ReadOnlySpan<uint> indices, Kernels kernels = null)
        {
            nuint count = CountOf(vertices.Length);
            TriMeshHandle* made = null;
            fixed (Vector3* verticesAt = vertices)
            fixed (uint* indicesAt = indices)
                Own(swathe_tri_mesh_new(
                    (kernels ?? Kernels.Detected).Raw, count, verticesAt, vertices.Stride(count), indicesAt, (nuint)indices.Length,
                    &made), made, kernels);
        }

        internal TriMesh(Status status, TriMeshHandle* made, object a, object b) => Own(status, made, a, b);

        /// <summary>Moves the vertices, in a small part of the time of building.</summary>
        public void Refit(Source<Vector3> vertices)
        {
            nuint count = CountOf(vertices.Length);
            fixed (Vector3* verticesAt = vertices)
                Check(swathe_tri_mesh_refit(Raw, count, verticesAt, vertices.Stride(count)), this);
        }

        /// <summary>Puts each triangle in just its layers.</summary>
        public void SetLayers(Source<uint> layers)
        {
            nuint count = CountOf(layers.Length, Count);
            fixed (uint* layersAt = layers)
                Check(swathe_tri_mesh_set_layers(Raw, count, layersAt, layers.Stride(count)), this);
        }

        /// <summary>Gets the number of triangles.</summary>
        public int Count
        {
            get
            {
                nuint triangles;
                Check(swathe_tri_mesh_len(Raw, &triangles), this);
                return (int)triangles;
            }
        }

        /// <summary>Finds the first hit of each ray.</summary>
        public void CastRays(Source<Ray> rays, Source<float> maxDistances, Target<Hit> hits, uint layers = ALL_LAYERS)
        {
            var count = (nuint)hits.Length;
            fixed (Ray* raysAt = rays)
            fixed (float* maxDistancesAt = maxDistances)
            fixed (Hit* hitsAt = hits)
                Check(swathe_tri_mesh_cast_rays(
                    Raw, layers, count, raysAt, rays.Stride(count), maxDistancesAt, maxDistances.Stride(count), hitsAt, hits.Stride(count)), this);
        }

        /// <summary>Moves each sphere along its direction, and finds where it first meets the mesh.</summary>
        public void CastSpheres(
            Source<Sphere> spheres, Source<Vector3> directions, Source<float> maxDistances, Target<Hit> hits, uint layers = ALL_LAYERS)
        {
            var count = (nuint)hits.Length;
            fixed (Sphere* spheresAt = spheres)
            fixed (Vector3* directionsAt = directions)
            fixed (float* maxDistancesAt = maxDistances)
            fixed (Hit* hitsAt = hits)
                Check(swathe_tri_mesh_cast_spheres(
                    Raw, layers, count, spheresAt, spheres.Stride(count), directionsAt, directions.Stride(count), maxDistancesAt,
                    maxDistances.Stride(count), hitsAt, hits.Stride(count)), this);
        }

        /// <summary>Finds where each moving capsule first meets the mesh. One that overlaps it from the start hits it at 0.</summary>
        public void CastCapsules(
            Source<Capsule> capsules, Source<Vector3> directions, Source<float> maxDistances, Target<Hit> hits, uint layers = ALL_LAYERS)
        {
            var count = (nuint)hits.Length;
            fixed (Capsule* capsulesAt = capsules)
            fixed (Vector3* directionsAt = directions)
            fixed (float* maxDistancesAt = maxDistances)
            fixed (Hit* hitsAt = hits)
                Check(swathe_tri_mesh_cast_capsules(
                    Raw, layers, count, capsulesAt, capsules.Stride(count), directionsAt, directions.Stride(count), maxDistancesAt,
                    maxDistances.Stride(count), hitsAt, hits.Stride(count)), this);
        }

        /// <summary>Finds the point of the mesh that is nearest to each point.</summary>
        public void ClosestPoints(Source<Vector3> points, Source<float> maxDistances, Target<Hit> hits, uint layers = ALL_LAYERS)
        {
            var count = (nuint)hits.Length;
            fixed (Vector3* pointsAt = points)
            fixed (float* maxDistancesAt = maxDistances)
            fixed (Hit* hitsAt = hits)
                Check(swathe_tri_mesh_closest_points(
                    Raw, layers, count, pointsAt, points.Stride(count), maxDistancesAt, maxDistances.Stride(count), hitsAt,
                    hits.Stride(count)), this);
        }

        /// <summary>Sets each bit to whether the line of sight between two points is blocked. A surface that one lies on does not count.</summary>
        public void AnyHitsBetween(Source<Vector3> from, Source<Vector3> to, Span<ulong> blocked, uint layers = ALL_LAYERS)
        {
            nuint count = CountOf(from.Length, to.Length);
            fixed (Vector3* fromAt = from, toAt = to)
            fixed (ulong* blockedAt = Words(blocked, count))
                Check(swathe_tri_mesh_any_hits_between(Raw, layers, count, fromAt, from.Stride(count), toAt, to.Stride(count), blockedAt), this);
        }

        /// <summary>Sets each capsule's bit to whether it overlaps or touches the mesh.</summary>
        public void Overlaps(Source<Capsule> capsules, Span<ulong> overlap, uint layers = ALL_LAYERS)
        {
            nuint count = CountOf(capsules.Length);
            fixed (Capsule* capsulesAt = capsules)
            fixed (ulong* overlapAt = Words(overlap, count))
                Check(swathe_tri_mesh_overlaps(Raw, layers, count, capsulesAt, capsules.Stride(count), overlapAt), this);
        }

        private protected override void Free(TriMeshHandle* handle) => swathe_tri_mesh_free(handle);
    }

    /// <summary>A character controller, which any number of characters can share.</summary>
    public sealed unsafe class Walker : Handle<WalkerHandle>
    {
        /// <summary>Makes a walker.</summary>
        public Walker(WalkerSettings settings, Kernels kernels = null)
        {
            WalkerHandle* made = null;
            Own(swathe_walker_new((kernels ?? Kernels.Detected).Raw, &settings, &made), made, kernels);
        }

        /// <summary>
        /// Moves each character's feet by its motion, as far as the mesh lets it: along walls, and up and down stairs. The motion includes any
        /// fall or jump, since there is no gravity but yours.
        /// </summary>
        public void Walk(TriMesh mesh, Target<Vector3> positions, Source<Vector3> motions, Target<Step> steps = default, uint layers = ALL_LAYERS)
        {
            var count = (nuint)positions.Length;
            fixed (Vector3* positionsAt = positions, motionsAt = motions)
            fixed (Step* stepsAt = steps)
                Check(swathe_walker_walk(
                    Raw, RawOf(mesh), layers, count, positionsAt, positions.Stride(count), motionsAt, motions.Stride(count), stepsAt,
                    steps.Length == 0 ? 0 : steps.Stride(count)), this, mesh);
        }

        /// <summary>The settings for a person, in metres, with +Y up.</summary>
        public static WalkerSettings DefaultSettings
        {
            get
            {
                WalkerSettings settings;
                Check(swathe_walker_default_settings(&settings));
                return settings;
            }
        }

        private protected override void Free(WalkerHandle* handle) => swathe_walker_free(handle);
    }
}
