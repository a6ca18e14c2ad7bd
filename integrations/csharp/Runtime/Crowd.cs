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
    /// <summary>Characters of one skeleton, with their clips.</summary>
    public sealed unsafe class Crowd : Handle<CrowdHandle>
    {
        /// <summary>Makes a crowd with a copy of the skeleton, and no clips or characters.</summary>
        public Crowd(Skeleton skeleton, Kernels kernels = null)
        {
            CrowdHandle* made = null;
            Own(swathe_crowd_new((kernels ?? Kernels.Detected).Raw, RawOf(skeleton), &made), made, kernels, skeleton);
        }

        /// <summary>
        /// Adds a copy of a clip, and gets its index, which counts up from 0. <c>mask</c> has a weight for each joint, as to play it on the arms
        /// alone. It is empty for the whole body.
        /// </summary>
        public uint AddClip(Clip clip, Blend blend = Blend.Average, ReadOnlySpan<float> mask = default)
        {
            uint added;
            fixed (float* maskAt = mask)
                Check(swathe_crowd_add_clip(Raw, RawOf(clip), blend, maskAt, (nuint)mask.Length, &added), this, clip);
            return added;
        }

        /// <summary>
        /// Gives the crowd its IK chains. <c>pelvis</c> may sink by up to <c>maxDrop</c> so that the legs reach, or is <c>Native.NONE</c>.
        /// </summary>
        public void SetRig(Vector3 up, ReadOnlySpan<IkChain> chains, uint pelvis = NONE, float maxDrop = 0)
        {
            fixed (IkChain* chainsAt = chains)
                Check(swathe_crowd_set_rig(Raw, &up, chainsAt, (nuint)chains.Length, pelvis, maxDrop), this);
        }

        /// <summary>
        /// Replaces the characters with new ones, which have no IK targets yet. <c>layers</c> has the same number for each character, one
        /// character after another. If all share one placement, say how many <c>characters</c> there are.
        /// </summary>
        public void SetCharacters(Source<Affine3> placements, ReadOnlySpan<Layer> layers, int characters = -1)
        {
            if (characters < 0 && placements.Length < 0 && layers.Length > 1)
            {
                throw new ArgumentException($"Say how many characters share the one placement and the {layers.Length} layers.", nameof(characters));
            }
            nuint count = CountOf(characters, placements.Length);
            fixed (Affine3* placementsAt = placements)
            fixed (Layer* layersAt = layers)
                Check(swathe_crowd_set_characters(Raw, count, placementsAt, placements.Stride(count), layersAt, (nuint)layers.Length), this);
        }

        /// <summary>Gives each character a target for each chain of the rig, one character after another.</summary>
        public void SetTargets(ReadOnlySpan<IkTarget> targets)
        {
            fixed (IkTarget* targetsAt = targets)
                Check(swathe_crowd_set_targets(Raw, targetsAt, (nuint)targets.Length), this);
        }

        /// <summary>Gets a box around each character's skin, from a box for each joint. See <c>Skin.Enclose</c>.</summary>
        public Span<Aabb> Aabbs(Picks list, ReadOnlySpan<Aabb> jointBoxes, Span<Aabb> bounds)
        {
            nuint length = 0;
            fixed (uint* listAt = list)
            fixed (Aabb* jointBoxesAt = jointBoxes, boundsAt = bounds)
                return Filled(swathe_crowd_bounds(
                    Raw, listAt, list.Length, jointBoxesAt, (nuint)jointBoxes.Length, boundsAt, (nuint)bounds.Length, &length), bounds, length, this);
        }

        /// <summary>Gets each character's palette, which has a matrix for each joint of the skin.</summary>
        public Span<Affine3> Palettes(Picks list, Skin skin, Span<Affine3> palettes)
        {
            nuint length = 0;
            fixed (uint* listAt = list)
            fixed (Affine3* palettesAt = palettes)
                return Filled(swathe_crowd_palettes(
                    Raw, listAt, list.Length, RawOf(skin), palettesAt, (nuint)palettes.Length, &length), palettes, length, this, skin);
        }

        /// <summary>Packs each character's palette for a GPU. The buffer is counted in bytes, and is never read.</summary>
        public Span<byte> PackedPalettes(Picks list, Skin skin, MatrixLayout layout, Span<byte> buffer)
        {
            nuint length = 0;
            fixed (uint* listAt = list)
            fixed (byte* bufferAt = buffer)
                return Filled(swathe_crowd_packed_palettes(
                    Raw, listAt, list.Length, RawOf(skin), layout, bufferAt, (nuint)buffer.Length, &length), buffer, length, this, skin);
        }

        /// <summary>Gets the matrices of all of each character's joints.</summary>
        public Span<Affine3> Joints(Picks list, Span<Affine3> joints)
        {
            nuint length = 0;
            fixed (uint* listAt = list)
            fixed (Affine3* jointsAt = joints)
                return Filled(swathe_crowd_joints(Raw, listAt, list.Length, jointsAt, (nuint)joints.Length, &length), joints, length, this);
        }

        /// <summary>Gets one joint's matrix for each character, such as to put a sword in each hand.</summary>
        public Span<Affine3> Joint(Picks list, uint joint, Span<Affine3> matrices)
        {
            nuint length = 0;
            fixed (uint* listAt = list)
            fixed (Affine3* matricesAt = matrices)
                return Filled(swathe_crowd_joint(
                    Raw, listAt, list.Length, joint, matricesAt, (nuint)matrices.Length, &length), matrices, length, this);
        }

        /// <summary>Gets the transforms of all of each character's joints, in their parents' spaces.</summary>
        public Span<Trs> Locals(Picks list, Span<Trs> locals)
        {
            nuint length = 0;
            fixed (uint* listAt = list)
            fixed (Trs* localsAt = locals)
                return Filled(swathe_crowd_locals(Raw, listAt, list.Length, localsAt, (nuint)locals.Length, &length), locals, length, this);
        }

        /// <summary>Blends a character's morph weights for the mesh at <c>joint</c>. <c>weights</c> starts as the mesh's own, at rest.</summary>
        public void MorphWeights(uint character, uint joint, Span<float> weights)
        {
            fixed (float* weightsAt = weights)
                Check(swathe_crowd_morph_weights(Raw, character, joint, weightsAt, (nuint)weights.Length), this);
        }

        private protected override void Free(CrowdHandle* handle) => swathe_crowd_free(handle);
    }
}
