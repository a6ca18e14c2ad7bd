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
        /// <summary>Moves each position at its velocity.</summary>
        public void Advance(Target<Vector3> positions, Source<Vector3> velocities, float dt)
        {
            var count = (nuint)positions.Length;
            fixed (Vector3* positionsAt = positions, velocitiesAt = velocities)
                Check(swathe_advance3(Raw, count, positionsAt, positions.Stride(count), velocitiesAt, velocities.Stride(count), dt), this);
        }

        /// <summary>Updates each position and its velocity under an acceleration, such as one gravity for all.</summary>
        public void Integrate(Target<Vector3> positions, Target<Vector3> velocities, Source<Vector3> accelerations, float dt)
        {
            var count = (nuint)positions.Length;
            fixed (Vector3* positionsAt = positions, velocitiesAt = velocities, accelerationsAt = accelerations)
                Check(swathe_integrate3(
                    Raw, count, positionsAt, positions.Stride(count), velocitiesAt, velocities.Stride(count), accelerationsAt,
                    accelerations.Stride(count), dt), this);
        }

        /// <summary>Turns each rotation at its angular velocity, which is about the world's axes.</summary>
        public void Spin(Target<Quaternion> rotations, Source<Vector3> angularVelocities, float dt)
        {
            var count = (nuint)rotations.Length;
            fixed (Quaternion* rotationsAt = rotations)
            fixed (Vector3* angularVelocitiesAt = angularVelocities)
                Check(swathe_spin(Raw, count, rotationsAt, rotations.Stride(count), angularVelocitiesAt, angularVelocities.Stride(count), dt), this);
        }

        /// <summary>Moves each point straight towards its target, by at most <c>maxDistance</c>.</summary>
        public void MoveTowards(Target<Vector3> current, Source<Vector3> target, Source<float> maxDistance)
        {
            var count = (nuint)current.Length;
            fixed (Vector3* currentAt = current, targetAt = target)
            fixed (float* maxDistanceAt = maxDistance)
                Check(swathe_move_towards3(
                    Raw, count, currentAt, current.Stride(count), targetAt, target.Stride(count), maxDistanceAt, maxDistance.Stride(count)), this);
        }

        /// <summary>Damps each number towards its target.</summary>
        public void Damp(Target<float> current, Source<float> target, Source<float> sharpness, float dt)
        {
            var count = (nuint)current.Length;
            fixed (float* currentAt = current, targetAt = target, sharpnessAt = sharpness)
                Check(swathe_damp1(
                    Raw, count, currentAt, current.Stride(count), targetAt, target.Stride(count), sharpnessAt, sharpness.Stride(count), dt), this);
        }

        /// <summary>Damps each vector towards its target.</summary>
        public void Damp(Target<Vector3> current, Source<Vector3> target, Source<float> sharpness, float dt)
        {
            var count = (nuint)current.Length;
            fixed (Vector3* currentAt = current, targetAt = target)
            fixed (float* sharpnessAt = sharpness)
                Check(swathe_damp3(
                    Raw, count, currentAt, current.Stride(count), targetAt, target.Stride(count), sharpnessAt, sharpness.Stride(count), dt), this);
        }

        /// <summary>Damps each rotation towards its target.</summary>
        public void Damp(Target<Quaternion> current, Source<Quaternion> target, Source<float> sharpness, float dt)
        {
            var count = (nuint)current.Length;
            fixed (Quaternion* currentAt = current, targetAt = target)
            fixed (float* sharpnessAt = sharpness)
                Check(swathe_damp_quats(
                    Raw, count, currentAt, current.Stride(count), targetAt, target.Stride(count), sharpnessAt, sharpness.Stride(count), dt), this);
        }

        /// <summary>Damps each angle towards its target, the shorter way round.</summary>
        public void DampAngles(Target<float> current, Source<float> target, Source<float> sharpness, float dt)
        {
            var count = (nuint)current.Length;
            fixed (float* currentAt = current, targetAt = target, sharpnessAt = sharpness)
                Check(swathe_damp_angles(
                    Raw, count, currentAt, current.Stride(count), targetAt, target.Stride(count), sharpnessAt, sharpness.Stride(count), dt), this);
        }

        /// <summary>
        /// Pulls each number to its target by a critically damped spring, as Unity's <c>SmoothDamp</c> does. Keep <c>velocity</c> from step to
        /// step. <c>maxSpeed</c> may be infinite.
        /// </summary>
        public void SmoothDamp(
            Target<float> current, Source<float> target, Target<float> velocity, Source<float> smoothTime, Source<float> maxSpeed, float dt)
        {
            var count = (nuint)current.Length;
            fixed (float* currentAt = current, targetAt = target, velocityAt = velocity, smoothTimeAt = smoothTime, maxSpeedAt = maxSpeed)
                Check(swathe_smooth_damp1(
                    Raw, count, currentAt, current.Stride(count), targetAt, target.Stride(count), velocityAt, velocity.Stride(count), smoothTimeAt,
                    smoothTime.Stride(count), maxSpeedAt, maxSpeed.Stride(count), dt), this);
        }

        /// <summary>Pulls each vector to its target, as <c>SmoothDamp</c> does a number.</summary>
        public void SmoothDamp(
            Target<Vector3> current, Source<Vector3> target, Target<Vector3> velocity, Source<float> smoothTime, Source<float> maxSpeed, float dt)
        {
            var count = (nuint)current.Length;
            fixed (Vector3* currentAt = current, targetAt = target, velocityAt = velocity)
            fixed (float* smoothTimeAt = smoothTime, maxSpeedAt = maxSpeed)
                Check(swathe_smooth_damp3(
                    Raw, count, currentAt, current.Stride(count), targetAt, target.Stride(count), velocityAt, velocity.Stride(count), smoothTimeAt,
                    smoothTime.Stride(count), maxSpeedAt, maxSpeed.Stride(count), dt), this);
        }
    }
}
