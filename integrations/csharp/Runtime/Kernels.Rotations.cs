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
        /// <summary>Scales each quaternion to unit length.</summary>
        public void Normalize(Source<Quaternion> rotations, Target<Quaternion> results)
        {
            var count = (nuint)results.Length;
            fixed (Quaternion* rotationsAt = rotations, resultsAt = results)
                Check(swathe_normalize_quats(Raw, count, rotationsAt, rotations.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Multiplies each pair.</summary>
        public void Multiply(Source<Quaternion> a, Source<Quaternion> b, Target<Quaternion> results)
        {
            var count = (nuint)results.Length;
            fixed (Quaternion* aAt = a, bAt = b, resultsAt = results)
                Check(swathe_mul_quats(Raw, count, aAt, a.Stride(count), bAt, b.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Turns the share <c>t</c> of the way from <c>from</c> to <c>to</c>, at an even pace.</summary>
        public void Slerp(Source<Quaternion> from, Source<Quaternion> to, Source<float> t, Target<Quaternion> results)
        {
            var count = (nuint)results.Length;
            fixed (Quaternion* fromAt = from, toAt = to, resultsAt = results)
            fixed (float* tAt = t)
                Check(swathe_slerp(
                    Raw, count, fromAt, from.Stride(count), toAt, to.Stride(count), tAt, t.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Blends along the chord and normalizes, which is quicker than <c>Slerp</c> and less even.</summary>
        public void Nlerp(Source<Quaternion> from, Source<Quaternion> to, Source<float> t, Target<Quaternion> results)
        {
            var count = (nuint)results.Length;
            fixed (Quaternion* fromAt = from, toAt = to, resultsAt = results)
            fixed (float* tAt = t)
                Check(swathe_nlerp(
                    Raw, count, fromAt, from.Stride(count), toAt, to.Stride(count), tAt, t.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Turns each rotation towards its target, by at most <c>maxAngle</c>.</summary>
        public void RotateTowards(Target<Quaternion> current, Source<Quaternion> target, Source<float> maxAngle)
        {
            var count = (nuint)current.Length;
            fixed (Quaternion* currentAt = current, targetAt = target)
            fixed (float* maxAngleAt = maxAngle)
                Check(swathe_rotate_towards(
                    Raw, count, currentAt, current.Stride(count), targetAt, target.Stride(count), maxAngleAt, maxAngle.Stride(count)), this);
        }

        /// <summary>Applies each rotation to its vector.</summary>
        public void RotateVectors(Source<Quaternion> rotations, Source<Vector3> vectors, Target<Vector3> results)
        {
            var count = (nuint)results.Length;
            fixed (Quaternion* rotationsAt = rotations)
            fixed (Vector3* vectorsAt = vectors, resultsAt = results)
                Check(swathe_rotate_vectors(
                    Raw, count, rotationsAt, rotations.Stride(count), vectorsAt, vectors.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Makes the rotations that face <c>forward</c>, with their tops towards <c>up</c>.</summary>
        public void LookRotation(Source<Vector3> forward, Source<Vector3> up, Handedness handedness, Target<Quaternion> results)
        {
            var count = (nuint)results.Length;
            fixed (Vector3* forwardAt = forward, upAt = up)
            fixed (Quaternion* resultsAt = results)
                Check(swathe_look_rotation(
                    Raw, count, forwardAt, forward.Stride(count), upAt, up.Stride(count), handedness, resultsAt, results.Stride(count)), this);
        }

        /// <summary>Makes rotations from three angles, which go in the order of their axes.</summary>
        public void RotationsFromEuler(EulerOrder order, Source<float> a, Source<float> b, Source<float> c, Target<Quaternion> results)
        {
            var count = (nuint)results.Length;
            fixed (float* aAt = a, bAt = b, cAt = c)
            fixed (Quaternion* resultsAt = results)
                Check(swathe_rotations_from_euler(
                    Raw, count, order, aAt, a.Stride(count), bAt, b.Stride(count), cAt, c.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Makes rotations about axes, which may have any length.</summary>
        public void RotationsFromAxisAngle(Source<Vector3> axes, Source<float> angles, Target<Quaternion> results)
        {
            var count = (nuint)results.Length;
            fixed (Vector3* axesAt = axes)
            fixed (float* anglesAt = angles)
            fixed (Quaternion* resultsAt = results)
                Check(swathe_rotations_from_axis_angle(
                    Raw, count, axesAt, axes.Stride(count), anglesAt, angles.Stride(count), resultsAt, results.Stride(count)), this);
        }
    }
}
