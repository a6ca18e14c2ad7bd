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
    /// <summary>A bounding volume hierarchy of boxes. Its queries look at the entities that are in one of <c>layers</c>.</summary>
    public sealed unsafe class AabbTree : Handle<TreeHandle>
    {
        /// <summary>Builds the tree in which entity i has box i, and is in every layer.</summary>
        public AabbTree(Source<Aabb> aabbs, Kernels kernels = null)
        {
            nuint count = CountOf(aabbs.Length);
            TreeHandle* made = null;
            fixed (Aabb* aabbsAt = aabbs)
                Own(swathe_tree_new((kernels ?? Kernels.Detected).Raw, count, aabbsAt, aabbs.Stride(count), &made), made, kernels);
        }

        /// <summary>Builds it again from any number of boxes. Those that have only moved need no more than an update.</summary>
        public void Rebuild(Source<Aabb> aabbs)
        {
            nuint count = CountOf(aabbs.Length);
            fixed (Aabb* aabbsAt = aabbs)
                Check(swathe_tree_rebuild(Raw, count, aabbsAt, aabbs.Stride(count)), this);
        }

        /// <summary>
        /// Gives the <c>moved</c> entities their boxes, out of an array that has one for each index of the tree. A removed entity comes back if it
        /// is listed. With <c>Picks.All</c>, all that are in the tree move.
        /// </summary>
        public void Update(Source<Aabb> aabbs, Picks moved)
        {
            nuint count = CountOf(aabbs.Length, Count);
            fixed (Aabb* aabbsAt = aabbs)
            fixed (uint* movedAt = moved)
                Check(swathe_tree_update(Raw, count, aabbsAt, aabbs.Stride(count), movedAt, moved.Length), this);
        }

        /// <summary>Adds an entity, or moves the one at that index. An index past the end lengthens the tree.</summary>
        public void Insert(uint entity, Aabb aabb) => Check(swathe_tree_insert(Raw, entity, &aabb), this);

        /// <summary>Removes an entity. No other index changes.</summary>
        public void Remove(uint entity) => Check(swathe_tree_remove(Raw, entity), this);

        /// <summary>Puts each entity in just its layers.</summary>
        public void SetLayers(Source<uint> layers)
        {
            nuint count = CountOf(layers.Length, Count);
            fixed (uint* layersAt = layers)
                Check(swathe_tree_set_layers(Raw, count, layersAt, layers.Stride(count)), this);
        }

        /// <summary>Gets the number of indices, with those whose entities were removed.</summary>
        public int Count
        {
            get
            {
                nuint indices;
                Check(swathe_tree_len(Raw, &indices), this);
                return (int)indices;
            }
        }

        /// <summary>Lists the entities that may be visible in a frustum.</summary>
        public Span<uint> InFrustum(Frustum frustum, Span<uint> found, uint layers = ALL_LAYERS)
        {
            nuint length = 0;
            fixed (uint* foundAt = found)
                return Filled(swathe_tree_in_frustum(
                    Raw, layers, RawOf(frustum), foundAt, (nuint)found.Length, &length), found, length, this, frustum);
        }

        /// <summary>Lists the entities that are in the buffer's view, and that its occluders do not hide.</summary>
        public Span<uint> InView(OcclusionBuffer buffer, Span<uint> found, uint layers = ALL_LAYERS)
        {
            nuint length = 0;
            fixed (uint* foundAt = found)
                return Filled(swathe_tree_in_view(Raw, layers, RawOf(buffer), foundAt, (nuint)found.Length, &length), found, length, this, buffer);
        }

        /// <summary>Lists the entities that overlap or touch a box.</summary>
        public Span<uint> InAabb(Aabb aabb, Span<uint> found, uint layers = ALL_LAYERS)
        {
            nuint length = 0;
            fixed (uint* foundAt = found)
                return Filled(swathe_tree_in_aabb(Raw, layers, &aabb, foundAt, (nuint)found.Length, &length), found, length, this);
        }

        /// <summary>Lists the entities that overlap or touch a sphere.</summary>
        public Span<uint> InSphere(Sphere sphere, Span<uint> found, uint layers = ALL_LAYERS)
        {
            nuint length = 0;
            fixed (uint* foundAt = found)
                return Filled(swathe_tree_in_sphere(Raw, layers, &sphere, foundAt, (nuint)found.Length, &length), found, length, this);
        }

        /// <summary>Lists the entities that a spot light may light, by the sphere around each box.</summary>
        public Span<uint> InCone(Cone cone, Span<uint> found, uint layers = ALL_LAYERS)
        {
            nuint length = 0;
            fixed (uint* foundAt = found)
                return Filled(swathe_tree_in_cone(Raw, layers, RawOf(cone), foundAt, (nuint)found.Length, &length), found, length, this, cone);
        }

        /// <summary>Lists the entities that overlap or touch each other. Each pair is two entries, with the lower first.</summary>
        public Span<uint> OverlappingPairs(Span<uint> pairs, uint layers = ALL_LAYERS)
        {
            nuint length = 0;
            fixed (uint* pairsAt = pairs)
                return Filled(swathe_tree_overlapping_pairs(Raw, layers, pairsAt, (nuint)pairs.Length, &length), pairs, length, this);
        }

        /// <summary>Finds the box that is nearest to a point, within <c>maxDistance</c>.</summary>
        public Nearest FindNearest(Vector3 point, float maxDistance, uint layers = ALL_LAYERS)
        {
            Nearest nearest;
            Check(swathe_tree_nearest(Raw, layers, &point, maxDistance, &nearest), this);
            return nearest;
        }

        /// <summary>Finds the first box that each ray hits.</summary>
        public void CastRays(Source<Ray> rays, Source<float> maxDistances, Target<Nearest> hits, uint layers = ALL_LAYERS)
        {
            var count = (nuint)hits.Length;
            fixed (Ray* raysAt = rays)
            fixed (float* maxDistancesAt = maxDistances)
            fixed (Nearest* hitsAt = hits)
                Check(swathe_tree_cast_rays(
                    Raw, layers, count, raysAt, rays.Stride(count), maxDistancesAt, maxDistances.Stride(count), hitsAt, hits.Stride(count)), this);
        }

        /// <summary>Sets each ray's bit to whether it hits any box.</summary>
        public void AnyHits(Source<Ray> rays, Source<float> maxDistances, Span<ulong> blocked, uint layers = ALL_LAYERS)
        {
            nuint count = CountOf(rays.Length, maxDistances.Length);
            fixed (Ray* raysAt = rays)
            fixed (float* maxDistancesAt = maxDistances)
            fixed (ulong* blockedAt = Words(blocked, count))
                Check(swathe_tree_any_hits(
                    Raw, layers, count, raysAt, rays.Stride(count), maxDistancesAt, maxDistances.Stride(count), blockedAt), this);
        }

        /// <summary>Lists every box that a ray hits, from the nearest on, such as to test the shapes within them.</summary>
        public Span<Nearest> AllHits(Ray ray, float maxDistance, Span<Nearest> hits, uint layers = ALL_LAYERS)
        {
            nuint length = 0;
            fixed (Nearest* hitsAt = hits)
                return Filled(swathe_tree_all_hits(Raw, layers, &ray, maxDistance, hitsAt, (nuint)hits.Length, &length), hits, length, this);
        }

        private protected override void Free(TreeHandle* handle) => swathe_tree_free(handle);
    }

    /// <summary>A grid of points, with no bounds.</summary>
    public sealed unsafe class PointGrid : Handle<GridHandle>
    {
        /// <summary>Makes a grid with no points. It is fastest if <c>cellSize</c> is the radius of the usual query.</summary>
        public PointGrid(float cellSize, Kernels kernels = null)
        {
            GridHandle* made = null;
            Own(swathe_grid_new((kernels ?? Kernels.Detected).Raw, cellSize, &made), made, kernels);
        }

        /// <summary>Replaces the points with a copy of these.</summary>
        public void Rebuild(Source<Vector3> points)
        {
            nuint count = CountOf(points.Length);
            fixed (Vector3* pointsAt = points)
                Check(swathe_grid_rebuild(Raw, count, pointsAt, points.Stride(count)), this);
        }

        /// <summary>Lists the points within <c>radius</c> of a centre.</summary>
        public Span<uint> Within(Vector3 center, float radius, Span<uint> found)
        {
            nuint length = 0;
            fixed (uint* foundAt = found)
                return Filled(swathe_grid_within(Raw, &center, radius, foundAt, (nuint)found.Length, &length), found, length, this);
        }

        /// <summary>Lists the points that are within <c>radius</c> of each other. Each pair is two entries, with the lower first.</summary>
        public Span<uint> PairsWithin(float radius, Span<uint> pairs)
        {
            nuint length = 0;
            fixed (uint* pairsAt = pairs)
                return Filled(swathe_grid_pairs_within(Raw, radius, pairsAt, (nuint)pairs.Length, &length), pairs, length, this);
        }

        /// <summary>Lists up to <c>most</c> of the points within <c>maxDistance</c> of a target, from the nearest on.</summary>
        public Span<Nearest> FindNearest(Vector3 target, float maxDistance, int most, Span<Nearest> nearest)
        {
            nuint length = 0;
            fixed (Nearest* nearestAt = nearest)
                return Filled(swathe_grid_nearest(
                    Raw, &target, maxDistance, (nuint)most, nearestAt, (nuint)nearest.Length, &length), nearest, length, this);
        }

        private protected override void Free(GridHandle* handle) => swathe_grid_free(handle);
    }
}
