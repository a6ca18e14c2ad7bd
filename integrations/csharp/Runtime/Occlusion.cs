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
    /// <summary>A mesh that hides what is behind it.</summary>
    public sealed unsafe class Occluder : Handle<OccluderHandle>
    {
        /// <summary>Prepares opaque triangles, each of which is three <c>indices</c> into the vertices.</summary>
        public Occluder(Source<Vector3> vertices, ReadOnlySpan<uint> indices, Faces faces = Faces.Front)
        {
            nuint count = CountOf(vertices.Length);
            OccluderHandle* made = null;
            fixed (Vector3* verticesAt = vertices)
            fixed (uint* indicesAt = indices)
                Own(swathe_occluder_new(count, verticesAt, vertices.Stride(count), indicesAt, (nuint)indices.Length, faces, &made), made);
        }

        private protected override void Free(OccluderHandle* handle) => swathe_occluder_free(handle);
    }

    /// <summary>A small depth buffer on the CPU.</summary>
    public sealed unsafe class OcclusionBuffer : Handle<OcclusionBufferHandle>
    {
        private IntPtr[] handles = Array.Empty<IntPtr>();

        /// <summary>Makes a buffer in which all is visible. It spans the whole view at any size, and 512 by 288 suits most games.</summary>
        public OcclusionBuffer(uint width, uint height, Kernels kernels = null)
        {
            OcclusionBufferHandle* made = null;
            Own(swathe_occlusion_buffer_new((kernels ?? Kernels.Detected).Raw, width, height, &made), made, kernels);
        }

        /// <summary>Lists the distance beyond which each pixel hides everything, in rows from the top left, as to show the buffer.</summary>
        public Span<float> Distances(Span<float> distances)
        {
            nuint length = 0;
            fixed (float* distancesAt = distances)
                return Filled(swathe_occlusion_buffer_distances(Raw, distancesAt, (nuint)distances.Length, &length), distances, length, this);
        }

        /// <summary>Sets each box's bit to whether it is in the view and may be visible.</summary>
        public void TestAabbs(Source<Aabb> aabbs, Span<ulong> visible)
        {
            nuint count = CountOf(aabbs.Length);
            fixed (Aabb* aabbsAt = aabbs)
            fixed (ulong* visibleAt = Words(visible, count))
                Check(swathe_occlusion_buffer_test_aabbs(Raw, count, aabbsAt, aabbs.Stride(count), visibleAt), this);
        }

        /// <summary>Sets each sphere's bit to whether it is in the view and may be visible.</summary>
        public void TestSpheres(Source<Sphere> spheres, Span<ulong> visible)
        {
            nuint count = CountOf(spheres.Length);
            fixed (Sphere* spheresAt = spheres)
            fixed (ulong* visibleAt = Words(visible, count))
                Check(swathe_occlusion_buffer_test_spheres(Raw, count, spheresAt, spheres.Stride(count), visibleAt), this);
        }

        /// <summary>Clears the buffer, and draws each occluder where its matrix places it.</summary>
        public void Draw(Viewpoint camera, ReadOnlySpan<Occluder> occluders, Source<Affine3> matrices)
        {
            var count = (nuint)occluders.Length;
            if (handles.Length < occluders.Length) handles = new IntPtr[occluders.Length];
            for (int i = 0; i < occluders.Length; i++) handles[i] = (IntPtr)RawOf(occluders[i]);
            fixed (IntPtr* handlesAt = handles)
            fixed (Affine3* matricesAt = matrices)
                Check(swathe_occlusion_buffer_draw(
                    Raw, RawOf(camera), count, (OccluderHandle**)handlesAt, (nuint)sizeof(IntPtr), matricesAt, matrices.Stride(count)), this, camera);
            foreach (Occluder occluder in occluders) GC.KeepAlive(occluder);
        }

        private protected override void Free(OcclusionBufferHandle* handle) => swathe_occlusion_buffer_free(handle);
    }
}
