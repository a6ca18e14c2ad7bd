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
    /// <summary>The joints that move a mesh, each with its inverse bind matrix.</summary>
    public sealed unsafe class Skin : Handle<SkinHandle>
    {
        /// <summary>Makes a skin from joints of a skeleton, each with the matrix that takes the mesh into its space.</summary>
        public Skin(Skeleton skeleton, Source<uint> joints, Source<Affine3> inverseBinds)
        {
            nuint count = CountOf(joints.Length, inverseBinds.Length);
            SkinHandle* made = null;
            fixed (uint* jointsAt = joints)
            fixed (Affine3* inverseBindsAt = inverseBinds)
                Own(swathe_skin_new(
                    RawOf(skeleton), count, jointsAt, joints.Stride(count), inverseBindsAt, inverseBinds.Stride(count), &made), made, skeleton);
        }

        internal Skin(Status status, SkinHandle* made, object a) => Own(status, made, a);

        /// <summary>Gets the number of matrices in a skin's palette.</summary>
        public int PaletteLength
        {
            get
            {
                nuint matrices;
                Check(swathe_skin_len(Raw, &matrices), this);
                return (int)matrices;
            }
        }

        /// <summary>
        /// Grows the box of each of the skeleton's joints to hold the vertices that it moves, with morph weights from 0 to 1. Start from empty
        /// boxes, whose least corner is infinity and whose greatest is minus infinity.
        /// </summary>
        public void Enclose(SkinnedMesh mesh, Span<Aabb> jointBoxes)
        {
            fixed (Aabb* jointBoxesAt = jointBoxes)
                Check(swathe_skin_enclose(Raw, RawOf(mesh), jointBoxesAt, (nuint)jointBoxes.Length), this, mesh);
        }

        private protected override void Free(SkinHandle* handle) => swathe_skin_free(handle);
    }

    /// <summary>Vertices, arranged for skinning on the CPU.</summary>
    public sealed unsafe class SkinnedMesh : Handle<SkinnedMeshHandle>
    {
        /// <summary>
        /// Prepares vertices for a skin. <c>joints</c> and <c>weights</c> have the same number for each vertex, such as four. A joint is a place
        /// in the palette. <c>normals</c> and <c>tangents</c> have one for each vertex, or none. <c>morphOffsets</c> has one for each vertex for
        /// each morph target, one target after another.
        /// </summary>
        public SkinnedMesh(
            Skin skin, Source<Vector3> positions, ReadOnlySpan<ushort> joints, ReadOnlySpan<float> weights, ReadOnlySpan<Vector3> normals = default,
            ReadOnlySpan<Vector4> tangents = default, ReadOnlySpan<Vector3> morphOffsets = default)
        {
            nuint count = CountOf(positions.Length);
            SkinnedMeshHandle* made = null;
            fixed (Vector3* positionsAt = positions, normalsAt = normals, morphOffsetsAt = morphOffsets)
            fixed (ushort* jointsAt = joints)
            fixed (float* weightsAt = weights)
            fixed (Vector4* tangentsAt = tangents)
                Own(swathe_skinned_mesh_new(
                    RawOf(skin), count, positionsAt, positions.Stride(count), jointsAt, (nuint)joints.Length, weightsAt, (nuint)weights.Length,
                    normalsAt, (nuint)normals.Length, tangentsAt, (nuint)tangents.Length, morphOffsetsAt, (nuint)morphOffsets.Length,
                    &made), made, skin);
        }

        internal SkinnedMesh(Status status, SkinnedMeshHandle* made, object a) => Own(status, made, a);

        private protected override void Free(SkinnedMeshHandle* handle) => swathe_skinned_mesh_free(handle);
    }
}
