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
        /// <summary>Scales each vector to unit length. One that has no direction becomes zero.</summary>
        public void Normalize(Source<Vector3> vectors, Target<Vector3> results)
        {
            var count = (nuint)results.Length;
            fixed (Vector3* vectorsAt = vectors, resultsAt = results)
                Check(swathe_normalize3(Raw, count, vectorsAt, vectors.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Gets each vector's length.</summary>
        public void Length(Source<Vector3> vectors, Target<float> results)
        {
            var count = (nuint)results.Length;
            fixed (Vector3* vectorsAt = vectors)
            fixed (float* resultsAt = results)
                Check(swathe_length3(Raw, count, vectorsAt, vectors.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Gets the distance between each pair of points.</summary>
        public void Distance(Source<Vector3> a, Source<Vector3> b, Target<float> results)
        {
            var count = (nuint)results.Length;
            fixed (Vector3* aAt = a, bAt = b)
            fixed (float* resultsAt = results)
                Check(swathe_distance3(Raw, count, aAt, a.Stride(count), bAt, b.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Gets each pair's dot product.</summary>
        public void Dot(Source<Vector3> a, Source<Vector3> b, Target<float> results)
        {
            var count = (nuint)results.Length;
            fixed (Vector3* aAt = a, bAt = b)
            fixed (float* resultsAt = results)
                Check(swathe_dot3(Raw, count, aAt, a.Stride(count), bAt, b.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Gets each pair's cross product.</summary>
        public void Cross(Source<Vector3> a, Source<Vector3> b, Target<Vector3> results)
        {
            var count = (nuint)results.Length;
            fixed (Vector3* aAt = a, bAt = b, resultsAt = results)
                Check(swathe_cross3(Raw, count, aAt, a.Stride(count), bAt, b.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Goes the share <c>t</c> of the way from <c>a</c> to <c>b</c>, or beyond them.</summary>
        public void Lerp(Source<Vector3> a, Source<Vector3> b, Source<float> t, Target<Vector3> results)
        {
            var count = (nuint)results.Length;
            fixed (Vector3* aAt = a, bAt = b, resultsAt = results)
            fixed (float* tAt = t)
                Check(swathe_lerp3(
                    Raw, count, aAt, a.Stride(count), bAt, b.Stride(count), tAt, t.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Keeps each vector's length between <c>min</c> and <c>max</c>.</summary>
        public void ClampLength(Source<Vector3> vectors, Source<float> min, Source<float> max, Target<Vector3> results)
        {
            var count = (nuint)results.Length;
            fixed (Vector3* vectorsAt = vectors, resultsAt = results)
            fixed (float* minAt = min, maxAt = max)
                Check(swathe_clamp_length3(
                    Raw, count, vectorsAt, vectors.Stride(count), minAt, min.Stride(count), maxAt, max.Stride(count), resultsAt,
                    results.Stride(count)), this);
        }

        /// <summary>Gets the box around the finite points. With none, it is empty: its least corner is above its greatest.</summary>
        public Aabb AabbOfPoints(Source<Vector3> points)
        {
            nuint count = CountOf(points.Length);
            Aabb aabb;
            fixed (Vector3* pointsAt = points)
                Check(swathe_aabb_of_points(Raw, count, pointsAt, points.Stride(count), &aabb), this);
            return aabb;
        }
    }
}
