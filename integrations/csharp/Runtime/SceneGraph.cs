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
    /// <summary>A scene graph.</summary>
    public sealed unsafe partial class SceneGraph : Handle<SceneHandle>
    {
        /// <summary>Makes a scene with no nodes.</summary>
        public SceneGraph(Kernels kernels = null)
        {
            SceneHandle* made = null;
            Own(swathe_scene_new((kernels ?? Kernels.Detected).Raw, &made), made, kernels);
        }

        /// <summary>Makes a scene a copy of another, with the same nodes: a snapshot, or a rollback to one.</summary>
        public void CopyFrom(SceneGraph source) => Check(swathe_scene_copy(Raw, RawOf(source)), this, source);

        /// <summary>
        /// Adds a node under <c>parent</c>, or a root if that is 0. <c>bounds</c> is its box in its own space. <c>mesh</c> is any number below
        /// 2^24 that tells draws apart, or <c>Native.NONE</c>. <c>user</c> is a number of your own.
        /// </summary>
        public ulong Spawn(ulong parent, Trs local, Aabb bounds, uint mesh = NONE, uint layers = ALL_LAYERS, ulong user = 0)
        {
            ulong node;
            Check(swathe_scene_spawn(Raw, parent, &local, &bounds, mesh, layers, user, &node), this);
            return node;
        }

        /// <summary>Removes nodes and their descendants.</summary>
        public void Despawn(Source<ulong> nodes)
        {
            nuint count = CountOf(nodes.Length);
            fixed (ulong* nodesAt = nodes)
                Check(swathe_scene_despawn(Raw, count, nodesAt, nodes.Stride(count)), this);
        }

        /// <summary>Gives a node a new parent, or none for 0. It fails for a cycle.</summary>
        public void SetParent(ulong node, ulong parent, Keep keep = Keep.Local) => Check(swathe_scene_set_parent(Raw, node, parent, keep), this);

        /// <summary>Gives a node a mesh to draw, or <c>Native.NONE</c>.</summary>
        public void SetMesh(ulong node, uint mesh) => Check(swathe_scene_set_mesh(Raw, node, mesh), this);

        /// <summary>Puts a node in just these layers.</summary>
        public void SetLayers(ulong node, uint layers) => Check(swathe_scene_set_layers(Raw, node, layers), this);

        /// <summary>Gives each node a box in its own space.</summary>
        public void SetAabbs(Source<ulong> nodes, Source<Aabb> bounds)
        {
            nuint count = CountOf(nodes.Length);
            fixed (ulong* nodesAt = nodes)
            fixed (Aabb* boundsAt = bounds)
                Check(swathe_scene_set_bounds(Raw, count, nodesAt, nodes.Stride(count), boundsAt, bounds.Stride(count)), this);
        }

        /// <summary>Gives each node a transform in its parent's space.</summary>
        public void SetLocals(Source<ulong> nodes, Source<Trs> locals)
        {
            nuint count = CountOf(nodes.Length);
            fixed (ulong* nodesAt = nodes)
            fixed (Trs* localsAt = locals)
                Check(swathe_scene_set_locals(Raw, count, nodesAt, nodes.Stride(count), localsAt, locals.Stride(count)), this);
        }

        /// <summary>Gives each node a translation in its parent's space.</summary>
        public void SetTranslations(Source<ulong> nodes, Source<Vector3> translations)
        {
            nuint count = CountOf(nodes.Length);
            fixed (ulong* nodesAt = nodes)
            fixed (Vector3* translationsAt = translations)
                Check(swathe_scene_set_translations(Raw, count, nodesAt, nodes.Stride(count), translationsAt, translations.Stride(count)), this);
        }

        /// <summary>Gives each node a rotation in its parent's space.</summary>
        public void SetRotations(Source<ulong> nodes, Source<Quaternion> rotations)
        {
            nuint count = CountOf(nodes.Length);
            fixed (ulong* nodesAt = nodes)
            fixed (Quaternion* rotationsAt = rotations)
                Check(swathe_scene_set_rotations(Raw, count, nodesAt, nodes.Stride(count), rotationsAt, rotations.Stride(count)), this);
        }

        /// <summary>Gives each root a position of three doubles, for a large world.</summary>
        public void SetPositions(Source<ulong> roots, Source<Double3> positions)
        {
            nuint count = CountOf(roots.Length);
            fixed (ulong* rootsAt = roots)
            fixed (Double3* positionsAt = positions)
                Check(swathe_scene_set_positions(Raw, count, rootsAt, roots.Stride(count), positionsAt, positions.Stride(count)), this);
        }

        /// <summary>Moves each node for <c>dt</c> seconds at a velocity in its parent's space. A root keeps the result in doubles.</summary>
        public void Advance(Source<ulong> nodes, Source<Vector3> velocities, float dt)
        {
            nuint count = CountOf(nodes.Length);
            fixed (ulong* nodesAt = nodes)
            fixed (Vector3* velocitiesAt = velocities)
                Check(swathe_scene_advance(Raw, count, nodesAt, nodes.Stride(count), velocitiesAt, velocities.Stride(count), dt), this);
        }

        /// <summary>Moves the origin to <c>eye</c> if that is more than <c>reach</c> away, and gets the eye as measured from the origin.</summary>
        public Vector3 Follow(Double3 eye, float reach)
        {
            Vector3 relativeEye;
            Check(swathe_scene_follow(Raw, &eye, reach, &relativeEye), this);
            return relativeEye;
        }

        /// <summary>Brings the scene up to date, in time for what was edited. Queries and draws fail until it is.</summary>
        public void Update() => Check(swathe_scene_update(Raw), this);

        /// <summary>Updates the scene, and lists the nodes that have moved since this last succeeded, in rising order.</summary>
        public Span<ulong> TakeMoved(Span<ulong> moved)
        {
            nuint length = 0;
            fixed (ulong* movedAt = moved)
                return Filled(swathe_scene_take_moved(Raw, movedAt, (nuint)moved.Length, &length), moved, length, this);
        }

        /// <summary>Gets the number of nodes.</summary>
        public int Count
        {
            get
            {
                nuint nodes;
                Check(swathe_scene_len(Raw, &nodes), this);
                return (int)nodes;
            }
        }

        /// <summary>Gets what a node is made of.</summary>
        public NodeInfo Info(ulong node)
        {
            NodeInfo info;
            Check(swathe_scene_get(Raw, node, &info), this);
            return info;
        }

        /// <summary>Lists a node's children, in rising order.</summary>
        public Span<ulong> Children(ulong node, Span<ulong> children)
        {
            nuint length = 0;
            fixed (ulong* childrenAt = children)
                return Filled(swathe_scene_children(Raw, node, childrenAt, (nuint)children.Length, &length), children, length, this);
        }

        /// <summary>Gets each node's transform in its parent's space.</summary>
        public void Locals(Source<ulong> nodes, Target<Trs> results)
        {
            var count = (nuint)results.Length;
            fixed (ulong* nodesAt = nodes)
            fixed (Trs* resultsAt = results)
                Check(swathe_scene_locals(Raw, count, nodesAt, nodes.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Gets each node's world matrix.</summary>
        public void Worlds(Source<ulong> nodes, Target<Affine3> results)
        {
            var count = (nuint)results.Length;
            fixed (ulong* nodesAt = nodes)
            fixed (Affine3* resultsAt = results)
                Check(swathe_scene_worlds(Raw, count, nodesAt, nodes.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Gets each node's box in the world.</summary>
        public void WorldAabbs(Source<ulong> nodes, Target<Aabb> results)
        {
            var count = (nuint)results.Length;
            fixed (ulong* nodesAt = nodes)
            fixed (Aabb* resultsAt = results)
                Check(swathe_scene_world_bounds(Raw, count, nodesAt, nodes.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Gets each node's position in doubles, whatever the origin.</summary>
        public void Positions(Source<ulong> nodes, Target<Double3> results)
        {
            var count = (nuint)results.Length;
            fixed (ulong* nodesAt = nodes)
            fixed (Double3* resultsAt = results)
                Check(swathe_scene_positions(Raw, count, nodesAt, nodes.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Hides a node and its descendants from views and queries, or stops hiding them.</summary>
        public void SetHidden(ulong node, bool isHidden) => Check(swathe_scene_set_hidden(Raw, node, isHidden ? 1u : 0u), this);

        private protected override void Free(SceneHandle* handle) => swathe_scene_free(handle);
    }
}
