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
    /// <summary>A place, a rotation and a lens.</summary>
    public sealed unsafe class Viewpoint : Handle<CameraHandle>
    {
        /// <summary>
        /// Makes a camera that looks forward, turned by <c>rotation</c>. The projection may come from anywhere: name the conventions that it was
        /// made for. Without a viewport, pixels go from (0, 0) at the top left to (1, 1).
        /// </summary>
        public Viewpoint(Vector3 position, Quaternion rotation, Matrix4x4 projection, Handedness handedness, DepthRange depth, Viewport? viewport = null)
        {
            CameraHandle* made = null;
            Viewport given = viewport.GetValueOrDefault();
            Own(swathe_camera_new(&position, &rotation, &projection, handedness, depth, viewport.HasValue ? &given : null, &made), made);
        }

        /// <summary>Moves a camera and gives it a lens, in the conventions that it has. Without a viewport, it keeps its own.</summary>
        public void Set(Vector3 position, Quaternion rotation, Matrix4x4 projection, Viewport? viewport = null)
        {
            Viewport given = viewport.GetValueOrDefault();
            Check(swathe_camera_set(Raw, &position, &rotation, &projection, viewport.HasValue ? &given : null), this);
        }

        /// <summary>Gets the ray that picks what appears at a pixel, such as the one under the mouse.</summary>
        public Ray PixelToRay(Vector2 pixel)
        {
            Ray ray;
            Check(swathe_camera_pixel_to_ray(Raw, &pixel, &ray), this);
            return ray;
        }

        /// <summary>
        /// Fits a shadow cascade round what the camera sees between two distances ahead of it. It sets <c>casters</c> to the space of all that
        /// can throw a shadow on the map.
        /// </summary>
        public Cascade FitCascade(Sun sun, float near, float far, Frustum casters)
        {
            Cascade cascade;
            Check(swathe_cascade_fit(&sun, Raw, near, far, RawOf(casters), &cascade), this, casters);
            return cascade;
        }

        /// <summary>Divides a range of distances into slices for cascades. For n slices, it fills n + 1 borders.</summary>
        public static void CascadeBorders(float near, float far, Span<float> borders, float bias = 0.8f)
        {
            fixed (float* bordersAt = borders)
                Check(swathe_cascade_borders(near, far, bias, bordersAt, (nuint)borders.Length));
        }

        /// <summary>Gets the matrix from offsets from the camera's position to clip space, by which to draw a scene's lists.</summary>
        public Matrix4x4 RelativeViewProjection
        {
            get
            {
                Matrix4x4 matrix;
                Check(swathe_camera_relative_view_projection(Raw, &matrix), this);
                return matrix;
            }
        }

        /// <summary>Makes a perspective projection, with the same bits everywhere. <c>far</c> may be infinite.</summary>
        public static Matrix4x4 Perspective(float verticalFov, float aspectRatio, float near, float far, Handedness handedness, DepthRange depth)
        {
            Matrix4x4 projection;
            Check(swathe_perspective(verticalFov, aspectRatio, near, far, handedness, depth, &projection));
            return projection;
        }

        /// <summary>Makes the orthographic projection of a box.</summary>
        public static Matrix4x4 Orthographic(
            float left, float right, float bottom, float top, float near, float far, Handedness handedness, DepthRange depth)
        {
            Matrix4x4 projection;
            Check(swathe_orthographic(left, right, bottom, top, near, far, handedness, depth, &projection));
            return projection;
        }

        private protected override void Free(CameraHandle* handle) => swathe_camera_free(handle);
    }

    /// <summary>The space inside some planes: what a camera or a light can see.</summary>
    public sealed unsafe class Frustum : Handle<FrustumHandle>
    {
        /// <summary>Makes a frustum with no planes, which holds everything until it is set.</summary>
        public Frustum()
        {
            FrustumHandle* made = null;
            Own(swathe_frustum_new(&made), made);
        }

        /// <summary>Sets a frustum to a camera's. It culls as tightly far from the origin as near it.</summary>
        public void SetCamera(Viewpoint camera) => Check(swathe_frustum_set_camera(Raw, RawOf(camera)), this, camera);

        /// <summary>Sets a frustum to that of any matrix from the world to clip space.</summary>
        public void SetMatrix(Matrix4x4 viewProjection, DepthRange depth) => Check(swathe_frustum_set_matrix(Raw, &viewProjection, depth), this);

        /// <summary>Sets a frustum to the space in front of any number of planes, whose normals point inwards.</summary>
        public void SetPlanes(Source<Plane> planes)
        {
            nuint count = CountOf(planes.Length);
            fixed (Plane* planesAt = planes)
                Check(swathe_frustum_set_planes(Raw, count, planesAt, planes.Stride(count)), this);
        }

        private protected override void Free(FrustumHandle* handle) => swathe_frustum_free(handle);
    }

    /// <summary>What a guard can see, or a spot light can reach.</summary>
    public sealed unsafe class Cone : Handle<ConeHandle>
    {
        /// <summary>Makes the cone of all within <c>halfAngle</c> of the axis and within <c>range</c> of the apex.</summary>
        public Cone(Vector3 apex, Vector3 axis, float halfAngle, float range)
        {
            ConeHandle* made = null;
            Own(swathe_cone_new(&apex, &axis, halfAngle, range, &made), made);
        }

        /// <summary>Replaces a cone.</summary>
        public void Set(Vector3 apex, Vector3 axis, float halfAngle, float range) =>
            Check(swathe_cone_set(Raw, &apex, &axis, halfAngle, range), this);

        private protected override void Free(ConeHandle* handle) => swathe_cone_free(handle);
    }
}
