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
        /// <summary>Makes keys that group opaque draws by material, with the nearest first in each.</summary>
        public void OpaqueKeys(Vector3 eye, Vector3 forward, uint materialCount, Source<uint> materials, Source<Vector3> points, Target<uint> keys)
        {
            var count = (nuint)keys.Length;
            fixed (uint* materialsAt = materials, keysAt = keys)
            fixed (Vector3* pointsAt = points)
                Check(swathe_opaque_keys(
                    Raw, count, &eye, &forward, materialCount, materialsAt, materials.Stride(count), pointsAt, points.Stride(count), keysAt,
                    keys.Stride(count)), this);
        }

        /// <summary>Makes keys that put the farthest first, as blending needs. The low half of each is the material.</summary>
        public void BlendedKeys(Vector3 eye, Vector3 forward, uint materialCount, Source<uint> materials, Source<Vector3> points, Target<ulong> keys)
        {
            var count = (nuint)keys.Length;
            fixed (uint* materialsAt = materials)
            fixed (Vector3* pointsAt = points)
            fixed (ulong* keysAt = keys)
                Check(swathe_blended_keys(
                    Raw, count, &eye, &forward, materialCount, materialsAt, materials.Stride(count), pointsAt, points.Stride(count), keysAt,
                    keys.Stride(count)), this);
        }

        /// <summary>
        /// Writes the matrices of the listed entities, less <c>origin</c> in their translations, one to each instance. Each instance takes
        /// <c>instanceSize</c> bytes, and only its matrix at <c>offset</c> is written. For all entities, the list is <c>Picks.All</c>.
        /// </summary>
        public Span<byte> PackMatrices(
            Source<Affine3> matrices, Picks list, MatrixLayout layout, Vector3 origin, int instanceSize, int offset, Span<byte> buffer)
        {
            nuint count = CountOf(matrices.Length, SharedBy(list, buffer, instanceSize));
            nuint length = 0;
            fixed (Affine3* matricesAt = matrices)
            fixed (uint* listAt = list)
            fixed (byte* bufferAt = buffer)
                return Filled(swathe_pack_matrices(
                    Raw, count, matricesAt, matrices.Stride(count), listAt, list.Length, layout, &origin, (nuint)instanceSize, (nuint)offset,
                    bufferAt, (nuint)buffer.Length, &length), buffer, length, this);
        }

        /// <summary>Writes four floats, such as a colour, to the instance of each listed entity.</summary>
        public Span<byte> Pack(Source<Vector4> values, Picks list, int instanceSize, int offset, Span<byte> buffer)
        {
            nuint count = CountOf(values.Length, SharedBy(list, buffer, instanceSize));
            nuint length = 0;
            fixed (Vector4* valuesAt = values)
            fixed (uint* listAt = list)
            fixed (byte* bufferAt = buffer)
                return Filled(swathe_pack_vec4s(
                    Raw, count, valuesAt, values.Stride(count), listAt, list.Length, (nuint)instanceSize, (nuint)offset, bufferAt,
                    (nuint)buffer.Length, &length), buffer, length, this);
        }

        /// <summary>Writes any 32 bits to the instance of each listed entity.</summary>
        public Span<byte> Pack(Source<uint> values, Picks list, int instanceSize, int offset, Span<byte> buffer)
        {
            nuint count = CountOf(values.Length, SharedBy(list, buffer, instanceSize));
            nuint length = 0;
            fixed (uint* valuesAt = values, listAt = list)
            fixed (byte* bufferAt = buffer)
                return Filled(swathe_pack_words(
                    Raw, count, valuesAt, values.Stride(count), listAt, list.Length, (nuint)instanceSize, (nuint)offset, bufferAt,
                    (nuint)buffer.Length, &length), buffer, length, this);
        }

        /// <summary>Returns how many entities one value stands for: any that is listed, or else all that the buffer holds.</summary>
        private static int SharedBy(Picks list, Span<byte> buffer, int instanceSize) =>
            list.Length == Picks.All.Length ? buffer.Length / Math.Max(instanceSize, 1) : int.MaxValue;
    }
}
