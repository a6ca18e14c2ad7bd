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
        /// <summary>
        /// Morphs each of the mesh's vertices, and carries it by one character's palette. <c>morphWeights</c> has one for each morph target, or
        /// none. The pass stays on the calling thread.
        /// </summary>
        public void Skin(SkinnedMesh mesh, ReadOnlySpan<Affine3> palette, ReadOnlySpan<float> morphWeights, Target<Vector3> positions)
        {
            var count = (nuint)positions.Length;
            fixed (Affine3* paletteAt = palette)
            fixed (float* morphWeightsAt = morphWeights)
            fixed (Vector3* positionsAt = positions)
                Check(swathe_skin_positions(
                    Raw, count, RawOf(mesh), paletteAt, (nuint)palette.Length, morphWeightsAt, (nuint)morphWeights.Length, positionsAt,
                    positions.Stride(count)), this, mesh);
        }

        /// <summary>Skins the positions and the unit normals.</summary>
        public void Skin(
            SkinnedMesh mesh, ReadOnlySpan<Affine3> palette, ReadOnlySpan<float> morphWeights, Target<Vector3> positions, Target<Vector3> normals)
        {
            var count = (nuint)positions.Length;
            fixed (Affine3* paletteAt = palette)
            fixed (float* morphWeightsAt = morphWeights)
            fixed (Vector3* positionsAt = positions, normalsAt = normals)
                Check(swathe_skin_normals(
                    Raw, count, RawOf(mesh), paletteAt, (nuint)palette.Length, morphWeightsAt, (nuint)morphWeights.Length, positionsAt,
                    positions.Stride(count), normalsAt, normals.Stride(count)), this, mesh);
        }

        /// <summary>Skins the positions, and the unit normals and tangents.</summary>
        public void Skin(
            SkinnedMesh mesh, ReadOnlySpan<Affine3> palette, ReadOnlySpan<float> morphWeights, Target<Vector3> positions, Target<Vector3> normals,
            Target<Vector4> tangents)
        {
            var count = (nuint)positions.Length;
            fixed (Affine3* paletteAt = palette)
            fixed (float* morphWeightsAt = morphWeights)
            fixed (Vector3* positionsAt = positions, normalsAt = normals)
            fixed (Vector4* tangentsAt = tangents)
                Check(swathe_skin_tangents(
                    Raw, count, RawOf(mesh), paletteAt, (nuint)palette.Length, morphWeightsAt, (nuint)morphWeights.Length, positionsAt,
                    positions.Stride(count), normalsAt, normals.Stride(count), tangentsAt, tangents.Stride(count)), this, mesh);
        }
    }
}
