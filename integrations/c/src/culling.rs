//! Frusta and cones
//!
//! Make each once, and set it in every frame. A frustum's tests err only towards keeping: they keep a shape
//! that is not finite, and may keep a large one just outside an edge. A cone's are exact up to rounding.

use swathe::lanes::{AabbxN, Packet};
use swathe::{Aabb, Affine3, Kernel, Lanes, Mat4, Plane, Sphere, Vec3};

use crate::cameras::{Camera, DepthRange};
use crate::transforms::Bounds;

handle! {
    /// The space inside some planes: what a camera or a light can see.
    struct Frustum(swathe::Frustum), swathe_frustum_free
}

handle! {
    /// What a guard can see, or a spot light can reach.
    struct Cone(swathe::Cone), swathe_cone_free
}

#[derive(Clone, Copy)]
struct BoundsInFrustum<'a>(&'a swathe::Frustum);

impl Kernel for BoundsInFrustum<'_> {
    type In = Bounds;
    type Out = bool;

    #[inline(always)]
    fn apply<L: Lanes>(&self, bounds: AabbxN<L>, visible: &mut Packet<bool, L>) {
        let (min, max) = (bounds.min - bounds.max, bounds.min + bounds.max);
        *visible = AabbxN { min, max }.is_in_frustum(self.0);
    }
}

export! {
    /// Makes a frustum with no planes, which holds everything until it is set.
    fn swathe_frustum_new(out: new Frustum) {
        out.set(swathe::Frustum::from_planes([])?)
    }

    /// Sets a frustum to a camera's. It culls as tightly far from the origin as near it.
    fn swathe_frustum_set_camera(frustum: &mut Frustum, camera: &Camera) {
        **frustum = swathe::Frustum::from_camera(camera)
    }

    /// Sets a frustum to that of any matrix from the world to clip space.
    fn swathe_frustum_set_matrix(frustum: &mut Frustum, view_projection: one Mat4, depth: choice DepthRange) {
        **frustum = swathe::Frustum::from_view_projection(&view_projection, depth)?
    }

    /// Sets a frustum to the space in front of any number of planes, whose normals point inwards.
    fn swathe_frustum_set_planes(frustum: &mut Frustum, count: count, planes: in Plane) {
        **frustum = swathe::Frustum::from_planes(planes.limited()?.iter())?
    }

    /// Sets each point's bit to whether it may be visible.
    fn swathe_points_in_frustum(kernels: kernels, count: count, frustum: &Frustum, points: in Vec3, visible: bits) {
        kernels.points_in_frustum(frustum, points, visible)
    }

    /// Sets each sphere's bit to whether it may be visible.
    fn swathe_spheres_in_frustum(kernels: kernels, count: count, frustum: &Frustum, spheres: in Sphere, visible: bits) {
        kernels.spheres_in_frustum(frustum, spheres, visible)
    }

    /// Sets each box's bit to whether it may be visible.
    fn swathe_aabbs_in_frustum(kernels: kernels, count: count, frustum: &Frustum, aabbs: in Aabb, visible: bits) {
        kernels.aabbs_in_frustum(frustum, aabbs, visible)
    }

    /// Sets the bit of each box, which is a centre and extents, to whether it may be visible.
    fn swathe_bounds_in_frustum(kernels: kernels, count: count, frustum: &Frustum, bounds: in Bounds, visible: bits) {
        kernels.run(&BoundsInFrustum(frustum), bounds, visible)
    }

    /// Sets each box's bit to whether it may be visible under its matrix. That is tighter than the box around it.
    fn swathe_local_aabbs_in_frustum(
        kernels: kernels, count: count, frustum: &Frustum, matrices: in Affine3, aabbs: in Aabb, visible: bits,
    ) {
        kernels.local_aabbs_in_frustum(frustum, matrices, aabbs, visible)
    }

    /// Makes the cone of all within `half_angle` of the axis and within `range` of the apex.
    fn swathe_cone_new(apex: one Vec3, axis: one Vec3, half_angle: f32, range: f32, out: new Cone) {
        out.set(swathe::Cone::new(apex, axis, half_angle, range)?)
    }

    /// Replaces a cone.
    fn swathe_cone_set(cone: &mut Cone, apex: one Vec3, axis: one Vec3, half_angle: f32, range: f32) {
        **cone = swathe::Cone::new(apex, axis, half_angle, range)?
    }

    /// Sets each point's bit to whether it is in the cone.
    fn swathe_points_in_cone(kernels: kernels, count: count, cone: &Cone, points: in Vec3, inside: bits) {
        kernels.points_in_cone(cone, points, inside)
    }

    /// Sets each sphere's bit to whether some of it is in the cone.
    fn swathe_spheres_in_cone(kernels: kernels, count: count, cone: &Cone, spheres: in Sphere, inside: bits) {
        kernels.spheres_in_cone(cone, spheres, inside)
    }

    /// Sets each observer's bit to whether its own cone holds its target: which guards see the thief.
    fn swathe_cones_containing(
        kernels: kernels, count: count, apexes: in Vec3, axes: in Vec3, half_angles: in f32, ranges: in f32,
        targets: in Vec3, sees: bits,
    ) {
        kernels.cones_containing(apexes, axes, half_angles, ranges, targets, sees)
    }

    /// Sets each point's bit to whether it is within `ranges` of `centers`.
    fn swathe_points_in_range(kernels: kernels, count: count, points: in Vec3, centers: in Vec3, ranges: in f32, inside: bits) {
        kernels.points_in_range::<Vec3>(points, centers, ranges, inside)
    }
}
