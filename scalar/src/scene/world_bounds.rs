//! Boxes and spheres carried from local space to the world.

use crate::math::{max, sqrt};
use crate::{Aabb, Affine3, Mat3, Sphere, Vec3};

/// Sixteen roundings, as a share of the numbers rounded. A bound takes up to eight, and a point
/// that is carried along with it four.
pub const BOUNDS_SLACK: f32 = 1.0 / (1 << 20) as f32;
/// More than underflow can take from a length, and still far from the slow subnormals.
pub const BOUNDS_FLOOR: f32 = 1e-30;
/// More than underflow can take from the square of a scale.
pub const SQUARED_SCALE_FLOOR: f32 = 1e-36;

impl Affine3 {
    /// Returns the axis-aligned box around a transformed box.
    ///
    /// It is never too small: it holds the exact image of each point, and also what
    /// [`transform_point3`](Self::transform_point3) gives. For that, each face lies outside the
    /// exact one by up to `2e-6` of the summed sizes of the terms that make that coordinate, and
    /// `2e-30` for each unit of scale.
    ///
    /// An empty box gives [`Aabb::EMPTY`]. An infinite box, or a result past `1e38`, gives all of
    /// space. NaN, or a map that is not finite, gives NaN.
    ///
    /// ```
    /// # use swathe_scalar::{Aabb, Affine3, Vec3};
    /// let mirror = Affine3::from_scale(Vec3::new(-2.0, 1.0, 1.0));
    /// let bounds = mirror.transform_aabb(Aabb::new(Vec3::ZERO, Vec3::ONE));
    /// assert!(bounds.min.abs_diff_eq(Vec3::new(-2.0, 0.0, 0.0), 1e-5));
    /// ```
    #[inline]
    #[must_use]
    pub fn transform_aabb(&self, local: Aabb) -> Aabb {
        if local.is_empty() {
            return Aabb::EMPTY;
        }
        let Mat3 { x_axis, y_axis, z_axis } = self.matrix3;
        let (center, half_size) = (local.center(), local.half_size());
        let padded = half_size + ((center.abs() + half_size) * BOUNDS_SLACK + BOUNDS_FLOOR);
        let reach = Mat3::from_cols(x_axis.abs(), y_axis.abs(), z_axis.abs()).mul_vec3(padded)
            + (self.translation.abs() * BOUNDS_SLACK + BOUNDS_FLOOR);
        let world = Aabb::from_center_half_size(self.transform_point3(center), reach);

        if world.size().element_sum() < f32::INFINITY {
            world
        } else if self.is_finite() && !local.min.is_nan() && !local.max.is_nan() {
            Aabb::new(Vec3::NEG_INFINITY, Vec3::INFINITY)
        } else {
            Aabb::new(Vec3::NAN, Vec3::NAN)
        }
    }

    /// Returns a sphere around a transformed sphere.
    ///
    /// It is never too small, in the sense of [`transform_aabb`](Self::transform_aabb). Without
    /// shear the radius grows by the largest scale, and with shear by at most 1.17 times the
    /// greatest stretch. To that it adds up to `3e-6` of the summed sizes of the radius, the centre
    /// and the translation, all as scaled. A scale below `1e-18` counts as that much.
    ///
    /// A negative radius stays as it is. An infinite radius, a scale past `1e19` or a result past
    /// `1e38` gives an infinite sphere at the origin. NaN, or a map or centre that is not finite,
    /// gives a radius of NaN.
    ///
    /// ```
    /// # use swathe_scalar::{Affine3, Sphere, Vec3};
    /// let shear = Affine3::from_scale(Vec3::new(3.0, 1.0, 1.0)) * Affine3::from_rotation_z(0.785398);
    /// let radius = shear.transform_sphere(Sphere::new(Vec3::ZERO, 1.0)).radius;
    /// assert!((3.0..3.0001).contains(&radius));
    /// ```
    #[inline]
    #[must_use]
    pub fn transform_sphere(&self, local: Sphere) -> Sphere {
        let center = self.transform_point3(local.center);
        if local.radius < 0.0 {
            return Sphere::new(center, local.radius);
        }
        // The squared stretch is an eigenvalue of the columns' dot products, so by Gershgorin's
        // theorem no more than their largest row sum.
        let Mat3 { x_axis: x, y_axis: y, z_axis: z } = self.matrix3;
        let (xy, xz, yz) = (x.dot(y).abs(), x.dot(z).abs(), y.dot(z).abs());
        let sums = Vec3::new(x.dot(x) + (xy + xz), y.dot(y) + (xy + yz), z.dot(z) + (xz + yz));
        let stretch = sqrt(max(max(sums.x, sums.y), sums.z) + SQUARED_SCALE_FLOOR);

        let extent = local.center.abs().element_sum() + (local.radius + local.radius);
        let radius = stretch * (local.radius + (extent * BOUNDS_SLACK + BOUNDS_FLOOR))
            + (self.translation.abs().element_sum() * BOUNDS_SLACK + BOUNDS_FLOOR);

        if (sums + center.abs()).element_sum() + radius < f32::INFINITY {
            Sphere::new(center, radius)
        } else if self.is_finite() && local.center.is_finite() && !local.radius.is_nan() {
            Sphere::new(Vec3::ZERO, f32::INFINITY)
        } else {
            Sphere::new(center, f32::NAN)
        }
    }
}
