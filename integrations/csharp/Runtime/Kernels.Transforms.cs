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
        /// <summary>Applies one matrix to each point. It does not divide by w.</summary>
        public void TransformPoints(Matrix4x4 matrix, Source<Vector3> points, Target<Vector3> results)
        {
            var count = (nuint)results.Length;
            fixed (Vector3* pointsAt = points, resultsAt = results)
                Check(swathe_transform_points(Raw, count, &matrix, pointsAt, points.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Applies one matrix to each vector, without its translation.</summary>
        public void TransformVectors(Matrix4x4 matrix, Source<Vector3> vectors, Target<Vector3> results)
        {
            var count = (nuint)results.Length;
            fixed (Vector3* vectorsAt = vectors, resultsAt = results)
                Check(swathe_transform_vectors(Raw, count, &matrix, vectorsAt, vectors.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Gets the unit normals that a surface has after one matrix is applied to it.</summary>
        public void TransformNormals(Matrix4x4 matrix, Source<Vector3> normals, Target<Vector3> results)
        {
            var count = (nuint)results.Length;
            fixed (Vector3* normalsAt = normals, resultsAt = results)
                Check(swathe_transform_normals(Raw, count, &matrix, normalsAt, normals.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Applies one matrix to each point, and divides by w.</summary>
        public void ProjectPoints(Matrix4x4 matrix, Source<Vector3> points, Target<Vector3> results)
        {
            var count = (nuint)results.Length;
            fixed (Vector3* pointsAt = points, resultsAt = results)
                Check(swathe_project_points(Raw, count, &matrix, pointsAt, points.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Applies each entity's own matrix to its point.</summary>
        public void PointsToWorld(Source<Affine3> matrices, Source<Vector3> points, Target<Vector3> results)
        {
            var count = (nuint)results.Length;
            fixed (Affine3* matricesAt = matrices)
            fixed (Vector3* pointsAt = points, resultsAt = results)
                Check(swathe_points_to_world(
                    Raw, count, matricesAt, matrices.Stride(count), pointsAt, points.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Undoes <c>PointsToWorld</c>.</summary>
        public void PointsToLocal(Source<Affine3> matrices, Source<Vector3> points, Target<Vector3> results)
        {
            var count = (nuint)results.Length;
            fixed (Affine3* matricesAt = matrices)
            fixed (Vector3* pointsAt = points, resultsAt = results)
                Check(swathe_points_to_local(
                    Raw, count, matricesAt, matrices.Stride(count), pointsAt, points.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Makes the matrices that scale, then rotate, and then translate.</summary>
        public void ComposeAffines(Source<Vector3> scales, Source<Quaternion> rotations, Source<Vector3> translations, Target<Affine3> results)
        {
            var count = (nuint)results.Length;
            fixed (Vector3* scalesAt = scales, translationsAt = translations)
            fixed (Quaternion* rotationsAt = rotations)
            fixed (Affine3* resultsAt = results)
                Check(swathe_compose_affines(
                    Raw, count, scalesAt, scales.Stride(count), rotationsAt, rotations.Stride(count), translationsAt, translations.Stride(count),
                    resultsAt, results.Stride(count)), this);
        }

        /// <summary>Makes each transform's matrix.</summary>
        public void TransformsToAffines(Source<Trs> transforms, Target<Affine3> results)
        {
            var count = (nuint)results.Length;
            fixed (Trs* transformsAt = transforms)
            fixed (Affine3* resultsAt = results)
                Check(swathe_transforms_to_affines(Raw, count, transformsAt, transforms.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Drops each matrix's last row. <c>PackMatrices</c> puts it back.</summary>
        public void MatricesToAffines(Source<Matrix4x4> matrices, Target<Affine3> results)
        {
            var count = (nuint)results.Length;
            fixed (Matrix4x4* matricesAt = matrices)
            fixed (Affine3* resultsAt = results)
                Check(swathe_matrices_to_affines(Raw, count, matricesAt, matrices.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Makes the matrices that apply <c>inner</c> and then <c>outer</c>, such as a child's and its parent's.</summary>
        public void Combine(Source<Affine3> outer, Source<Affine3> inner, Target<Affine3> results)
        {
            var count = (nuint)results.Length;
            fixed (Affine3* outerAt = outer, innerAt = inner, resultsAt = results)
                Check(swathe_mul_affines(Raw, count, outerAt, outer.Stride(count), innerAt, inner.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>
        /// Makes the matrices that apply <c>inner</c> and then <c>outer</c>, such as each entity's and one view-projection. That is
        /// <c>outer * inner</c> in Unity, and <c>inner * outer</c> in System.Numerics.
        /// </summary>
        public void Combine(Source<Matrix4x4> outer, Source<Matrix4x4> inner, Target<Matrix4x4> results)
        {
            var count = (nuint)results.Length;
            fixed (Matrix4x4* outerAt = outer, innerAt = inner, resultsAt = results)
                Check(swathe_mul_matrices(Raw, count, outerAt, outer.Stride(count), innerAt, inner.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Splits each matrix into a transform, which loses any shear.</summary>
        public void AffinesToTransforms(Source<Affine3> matrices, Target<Trs> results)
        {
            var count = (nuint)results.Length;
            fixed (Affine3* matricesAt = matrices)
            fixed (Trs* resultsAt = results)
                Check(swathe_affines_to_transforms(Raw, count, matricesAt, matrices.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Inverts each matrix.</summary>
        public void InvertAffines(Source<Affine3> matrices, Target<Affine3> results)
        {
            var count = (nuint)results.Length;
            fixed (Affine3* matricesAt = matrices, resultsAt = results)
                Check(swathe_invert_affines(Raw, count, matricesAt, matrices.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Gets the box around each box under its matrix.</summary>
        public void TransformAabbs(Source<Affine3> matrices, Source<Aabb> aabbs, Target<Aabb> results)
        {
            var count = (nuint)results.Length;
            fixed (Affine3* matricesAt = matrices)
            fixed (Aabb* aabbsAt = aabbs, resultsAt = results)
                Check(swathe_transform_aabbs(
                    Raw, count, matricesAt, matrices.Stride(count), aabbsAt, aabbs.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Gets a sphere around each sphere under its matrix.</summary>
        public void TransformSpheres(Source<Affine3> matrices, Source<Sphere> spheres, Target<Sphere> results)
        {
            var count = (nuint)results.Length;
            fixed (Affine3* matricesAt = matrices)
            fixed (Sphere* spheresAt = spheres, resultsAt = results)
                Check(swathe_transform_spheres(
                    Raw, count, matricesAt, matrices.Stride(count), spheresAt, spheres.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Turns boxes that are a centre and extents, as Unity's are, into two corners.</summary>
        public void BoundsToAabbs(Source<Bounds> bounds, Target<Aabb> results)
        {
            var count = (nuint)results.Length;
            fixed (Bounds* boundsAt = bounds)
            fixed (Aabb* resultsAt = results)
                Check(swathe_bounds_to_aabbs(Raw, count, boundsAt, bounds.Stride(count), resultsAt, results.Stride(count)), this);
        }

        /// <summary>Turns boxes that are two corners into a centre and extents.</summary>
        public void AabbsToBounds(Source<Aabb> aabbs, Target<Bounds> results)
        {
            var count = (nuint)results.Length;
            fixed (Aabb* aabbsAt = aabbs)
            fixed (Bounds* resultsAt = results)
                Check(swathe_aabbs_to_bounds(Raw, count, aabbsAt, aabbs.Stride(count), resultsAt, results.Stride(count)), this);
        }
    }
}
