using System.Runtime.InteropServices;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

// Vectors, quaternions, matrices and planes are Unity's in Unity, and those of System.Numerics elsewhere.
// Both have the layouts that swathe uses. These are the values that they lack.
namespace Swathe
{
    /// <summary>A matrix without its last row: three axes and a translation.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Affine3
    {
        public Vector3 X, Y, Z, Translation;

        public static Affine3 Identity => At(default);

        public static Affine3 At(Vector3 translation) =>
            new Affine3 { X = new Vector3(1, 0, 0), Y = new Vector3(0, 1, 0), Z = new Vector3(0, 0, 1), Translation = translation };
    }

    /// <summary>A transform that scales, then rotates, and then translates.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Trs
    {
        public Vector3 Translation;
        public Quaternion Rotation;
        public Vector3 Scale;

        public Trs(Vector3 translation, Quaternion rotation, Vector3 scale) => (Translation, Rotation, Scale) = (translation, rotation, scale);

        public static Trs Identity => At(default);

        public static Trs At(Vector3 translation) => new Trs(translation, new Quaternion(0, 0, 0, 1), new Vector3(1, 1, 1));
    }

    /// <summary>A box as two corners. One <see cref="Bounds"/> converts to it, and <see cref="Kernels.BoundsToAabbs"/> converts many.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Aabb
    {
        public Vector3 Min, Max;

        public Aabb(Vector3 min, Vector3 max) => (Min, Max) = (min, max);

        /// <summary>The box that holds nothing.</summary>
        public static Aabb Empty => new Aabb(new Vector3(1, 1, 1) * float.PositiveInfinity, new Vector3(1, 1, 1) * float.NegativeInfinity);

#if UNITY_5_3_OR_NEWER
        public static implicit operator Aabb(Bounds bounds) => new Aabb(bounds.min, bounds.max);
#else
        public static implicit operator Aabb(Bounds bounds) => new Aabb(bounds.Center - bounds.Extents, bounds.Center + bounds.Extents);
#endif
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Sphere
    {
        public Vector3 Center;
        public float Radius;

        public Sphere(Vector3 center, float radius) => (Center, Radius) = (center, radius);
    }

    /// <summary>All that is within a radius of the segment from A to B.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Capsule
    {
        public Vector3 A, B;
        public float Radius;

        public Capsule(Vector3 a, Vector3 b, float radius) => (A, B, Radius) = (a, b, radius);
    }

    /// <summary>A position in a large world.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Double3
    {
        public double X, Y, Z;

        public Double3(double x, double y, double z) => (X, Y, Z) = (x, y, z);
    }

#if !UNITY_5_3_OR_NEWER
    /// <summary>A box as a centre and half its size, as Unity has it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Bounds
    {
        public Vector3 Center, Extents;
    }

    /// <summary>A ray. Distances along it count in lengths of its direction.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Ray
    {
        public Vector3 Origin, Direction;

        public Ray(Vector3 origin, Vector3 direction) => (Origin, Direction) = (origin, direction);
    }
#endif
}
