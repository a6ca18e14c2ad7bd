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
        /// made for.
        /// </summary>
        public Viewpoint(Vector3 position, Quaternion rotation, Matrix4x4 projection, Handedness handedness, DepthRange depth)
        {
            CameraHandle* made = null;
            Own(swathe_camera_new(&position, &rotation, &projection, handedness, depth, &made), made);
        }

        /// <summary>Moves a camera and gives it a lens, in the conventions that it has.</summary>
        public void Set(Vector3 position, Quaternion rotation, Matrix4x4 projection) =>
            Check(swathe_camera_set(Raw, &position, &rotation, &projection), this);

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
