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
    /// <summary>Joints, their parents and their rest pose.</summary>
    public sealed unsafe class Skeleton : Handle<SkeletonHandle>
    {
        /// <summary>Makes a skeleton. Joints may come in any order, and a root's parent is <c>Native.NONE</c>.</summary>
        public Skeleton(Source<uint> parents, Source<Trs> restPose)
        {
            nuint count = CountOf(parents.Length, restPose.Length);
            SkeletonHandle* made = null;
            fixed (uint* parentsAt = parents)
            fixed (Trs* restPoseAt = restPose)
                Own(swathe_skeleton_new(count, parentsAt, parents.Stride(count), restPoseAt, restPose.Stride(count), &made), made);
        }

        internal Skeleton(Status status, SkeletonHandle* made, object a) => Own(status, made, a);

        /// <summary>Lists each joint's parent.</summary>
        public uint[] Parents() => ToArray<uint>((room, capacity, length) => swathe_skeleton_parents(Raw, room, capacity, length), this);

        /// <summary>Lists each joint's local transform at rest.</summary>
        public Trs[] RestPose() => ToArray<Trs>((room, capacity, length) => swathe_skeleton_rest_pose(Raw, room, capacity, length), this);

        /// <summary>Lists a weight for each joint: 1 for <c>joint</c> and its descendants, and 0 for the others.</summary>
        public float[] SubtreeMask(uint joint) =>
            ToArray<float>((room, capacity, length) => swathe_skeleton_subtree_mask(Raw, joint, room, capacity, length), this);

        private protected override void Free(SkeletonHandle* handle) => swathe_skeleton_free(handle);
    }

    /// <summary>A movement of a skeleton.</summary>
    public sealed unsafe class Clip : Handle<ClipHandle>
    {
        /// <summary>Makes a clip from a copy of the channels. A property with no channel stays at rest.</summary>
        public Clip(Skeleton skeleton, ReadOnlySpan<Channel> channels, Wrap wrap = Wrap.Clamp)
        {
            using var pins = new Pins();
            var data = new ChannelData[channels.Length];
            for (int i = 0; i < data.Length; i++)
            {
                Channel channel = channels[i];
                data[i] = new ChannelData { Joint = channel.Joint, Property = channel.Property, Interpolation = channel.Interpolation };
                data[i].Times = pins.Add(channel.Times, out data[i].TimesLen);
                data[i].Values = pins.Add(channel.Values, out data[i].ValuesLen);
            }
            ClipHandle* made = null;
            fixed (ChannelData* dataAt = data)
                Own(swathe_clip_new(RawOf(skeleton), dataAt, (nuint)data.Length, wrap, &made), made, skeleton);
        }

        internal Clip(Status status, ClipHandle* made, object a, object b = null, object c = null) => Own(status, made, a, b, c);

        /// <summary>Gets the time of a clip's last key.</summary>
        public float Duration
        {
            get
            {
                float seconds;
                Check(swathe_clip_duration(Raw, &seconds), this);
                return seconds;
            }
        }

        /// <summary>Makes a clip play on the spot. What <c>motion</c> takes from the joint is then its travel.</summary>
        public void SetRootMotion(Skeleton skeleton, uint joint, RootMotion motion, Vector3 up) =>
            Check(swathe_clip_set_root_motion(Raw, RawOf(skeleton), joint, motion, &up), this, skeleton);

        /// <summary>Gets how each character moves and turns in its own space between two times, through any number of loops.</summary>
        public void Travel(Source<float> from, Source<float> to, Target<Trs> travels)
        {
            var count = (nuint)travels.Length;
            fixed (float* fromAt = from, toAt = to)
            fixed (Trs* travelsAt = travels)
                Check(swathe_clip_travel(Raw, count, fromAt, from.Stride(count), toAt, to.Stride(count), travelsAt, travels.Stride(count)), this);
        }

        /// <summary>Makes the clip of the differences from the pose that <c>reference</c> has at <c>time</c>, for an additive layer.</summary>
        public Clip RelativeTo(Skeleton skeleton, Clip reference, float time)
        {
            ClipHandle* made = null;
            return new Clip(swathe_clip_relative_to(Raw, RawOf(skeleton), RawOf(reference), time, &made), made, this, skeleton, reference);
        }

        /// <summary>
        /// Makes a clip smaller and quicker. Do this last. No point of the skin strays by more than <c>tolerance</c>. For 0, that is 1/2000 of the
        /// size of the rig.
        /// </summary>
        public void Pack(Skeleton skeleton, float tolerance = 0) => Check(swathe_clip_pack(Raw, RawOf(skeleton), tolerance), this, skeleton);

        private protected override void Free(ClipHandle* handle) => swathe_clip_free(handle);
    }

    /// <summary>The keys of one property of one joint.</summary>
    public sealed class Channel
    {
        public uint Joint;
        public Property Property;
        public Interpolation Interpolation = Interpolation.Linear;

        /// <summary>Each key's time in seconds. They must not fall.</summary>
        public float[] Times;

        /// <summary>The floats of the keys' values.</summary>
        public float[] Values;
    }
}
