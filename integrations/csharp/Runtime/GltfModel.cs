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
    /// <summary>A loaded file.</summary>
    public sealed unsafe class GltfModel : Handle<ModelHandle>
    {
        private GltfModel(Status status, ModelHandle* made) => Own(status, made);

        /// <summary>Loads a <c>.gltf</c> or a <c>.glb</c> file. It reads buffers only from the file's folder and those below it.</summary>
        public static GltfModel Open(string path)
        {
            ModelHandle* made = null;
            fixed (byte* pathAt = Utf8(path))
                return new GltfModel(swathe_model_open(pathAt, &made), made);
        }

        /// <summary>Loads a file that is in memory, and has all its buffers within it.</summary>
        public static GltfModel Load(ReadOnlySpan<byte> bytes)
        {
            ModelHandle* made = null;
            fixed (byte* bytesAt = bytes)
                return new GltfModel(swathe_model_load(bytesAt, (nuint)bytes.Length, &made), made);
        }

        /// <summary>Gets how much a model has.</summary>
        public ModelInfo Info
        {
            get
            {
                ModelInfo info;
                Check(swathe_model_info(Raw, &info), this);
                return info;
            }
        }

        /// <summary>Gets a line that says where a flaw was, and what was done.</summary>
        public string Flaw(uint flaw) => ToText((room, capacity, length) => swathe_model_flaw(Raw, flaw, room, capacity, length), this);

        /// <summary>Gets a joint's name, which may be empty.</summary>
        public string JointName(uint joint) => ToText((room, capacity, length) => swathe_model_joint_name(Raw, joint, room, capacity, length), this);

        /// <summary>Gets a clip's name, which may be empty.</summary>
        public string ClipName(uint clip) => ToText((room, capacity, length) => swathe_model_clip_name(Raw, clip, room, capacity, length), this);

        /// <summary>Finds the first joint of this name, or <c>Native.NONE</c>.</summary>
        public uint FindJoint(string name)
        {
            uint joint;
            fixed (byte* nameAt = Utf8(name))
                Check(swathe_model_find_joint(Raw, nameAt, &joint), this);
            return joint;
        }

        /// <summary>Finds the first clip of this name, or <c>Native.NONE</c>.</summary>
        public uint FindClip(string name)
        {
            uint clip;
            fixed (byte* nameAt = Utf8(name))
                Check(swathe_model_find_clip(Raw, nameAt, &clip), this);
            return clip;
        }

        /// <summary>Makes a copy of the skeleton.</summary>
        public Skeleton GetSkeleton()
        {
            SkeletonHandle* made = null;
            return new Skeleton(swathe_model_skeleton(Raw, &made), made, this);
        }

        /// <summary>Makes a copy of a clip.</summary>
        public Clip GetClip(uint clip, Wrap wrap)
        {
            ClipHandle* made = null;
            return new Clip(swathe_model_clip(Raw, clip, wrap, &made), made, this);
        }

        /// <summary>Lists a box for each joint, for <c>Crowd.Aabbs</c>.</summary>
        public Aabb[] JointBoxes() => ToArray<Aabb>((room, capacity, length) => swathe_model_joint_boxes(Raw, room, capacity, length), this);

        /// <summary>Builds one mesh for collision queries from all that the model draws, at rest.</summary>
        public TriMesh ToTriMesh(Kernels kernels = null)
        {
            TriMeshHandle* made = null;
            return new TriMesh(swathe_model_tri_mesh((kernels ?? Kernels.Detected).Raw, Raw, &made), made, this, kernels);
        }

        /// <summary>Gets where a primitive comes from, and how much it has.</summary>
        public PrimitiveInfo Primitive(uint primitive)
        {
            PrimitiveInfo info;
            Check(swathe_model_primitive(Raw, primitive, &info), this);
            return info;
        }

        /// <summary>Makes a handle to a primitive's skin. One that is not skinned has just its own node.</summary>
        public Skin GetSkin(uint primitive)
        {
            SkinHandle* made = null;
            return new Skin(swathe_model_skin(Raw, primitive, &made), made, this);
        }

        /// <summary>Makes a handle to a primitive's vertices, for skinning on the CPU.</summary>
        public SkinnedMesh GetSkinnedMesh(uint primitive)
        {
            SkinnedMeshHandle* made = null;
            return new SkinnedMesh(swathe_model_skinned_mesh(Raw, primitive, &made), made, this);
        }

        /// <summary>Lists the three corners of each of a primitive's triangles.</summary>
        public uint[] Indices(uint primitive) =>
            ToArray<uint>((room, capacity, length) => swathe_model_indices(Raw, primitive, room, capacity, length), this);

        /// <summary>Lists a primitive's vertices as they were bound, such as for a GPU.</summary>
        public Vector3[] Positions(uint primitive) =>
            ToArray<Vector3>((room, capacity, length) => swathe_model_positions(Raw, primitive, room, capacity, length), this);

        /// <summary>Lists their normals, if they have any.</summary>
        public Vector3[] Normals(uint primitive) =>
            ToArray<Vector3>((room, capacity, length) => swathe_model_normals(Raw, primitive, room, capacity, length), this);

        /// <summary>Lists their tangents, if they have any.</summary>
        public Vector4[] Tangents(uint primitive) =>
            ToArray<Vector4>((room, capacity, length) => swathe_model_tangents(Raw, primitive, room, capacity, length), this);

        /// <summary>Lists their joints as places in the palette: the same number for each vertex, or none if it is rigid.</summary>
        public ushort[] VertexJoints(uint primitive) =>
            ToArray<ushort>((room, capacity, length) => swathe_model_vertex_joints(Raw, primitive, room, capacity, length), this);

        /// <summary>Lists a weight for each of those.</summary>
        public float[] VertexWeights(uint primitive) =>
            ToArray<float>((room, capacity, length) => swathe_model_vertex_weights(Raw, primitive, room, capacity, length), this);

        /// <summary>Lists the weight of each of a primitive's morph targets at rest.</summary>
        public float[] MorphWeights(uint primitive) =>
            ToArray<float>((room, capacity, length) => swathe_model_morph_weights(Raw, primitive, room, capacity, length), this);

        private protected override void Free(ModelHandle* handle) => swathe_model_free(handle);
    }
}
