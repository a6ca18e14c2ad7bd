//! The turned box. What meets it is in `convex/`.

use super::convex::{Block, Hull};
use super::precise::Precise;
use crate::{Aabb, Capsule, Quat, Ray, Sphere, Transform, Vec3};

/// An oriented bounding box: a solid box that may be turned any way, such as a hitbox or a crate.
///
/// A negative half size makes it empty.
///
/// ```
/// # use swathe_scalar::{Obb, Quat, Ray, Vec3};
/// let door = Obb::new(Vec3::X * 5.0, Vec3::new(0.1, 1.0, 2.0), Quat::from_rotation_y(90_f32.to_radians()));
/// let distance = Ray::new(Vec3::ZERO, Vec3::X)?.intersect_obb(door).unwrap();
/// assert!((distance - 3.0).abs() < 1e-6);
/// # Ok::<(), swathe_scalar::ShapeError>(())
/// ```
#[doc(alias = "BoxCollider", alias = "OrientedBox", alias = "Cuboid")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Obb {
    /// The middle.
    pub center: Vec3,
    /// How the box is turned about its middle. It may have any length but zero.
    pub rotation: Quat,
    /// Half the lengths of the edges, along the box's own axes.
    pub half_size: Vec3,
}

impl Obb {
    /// Creates a box that reaches `half_size` each way from `center`, and is then turned.
    #[inline]
    #[must_use]
    pub const fn new(center: Vec3, half_size: Vec3, rotation: Quat) -> Self {
        Self { center, rotation, half_size }
    }

    /// Creates the box that `local` becomes under `transform`. An empty box stays empty.
    #[inline]
    #[must_use]
    pub fn from_aabb(local: Aabb, transform: &Transform) -> Self {
        if local.is_empty() {
            return Self::new(transform.translation, -Vec3::ONE, transform.rotation);
        }
        let half_size = local.half_size() * transform.scale.abs();
        Self::new(transform.transform_point(local.center()), half_size, transform.rotation)
    }

    /// Returns whether any half size is negative.
    #[inline]
    #[must_use]
    pub fn is_empty(self) -> bool {
        Aabb::new(Vec3::ZERO, self.half_size).is_empty()
    }

    /// Returns the axis-aligned box around this one, which is empty if this one is. Otherwise a box
    /// that is not finite gives NaN, which culling keeps.
    #[inline]
    #[must_use]
    pub fn bounds(self) -> Aabb {
        let Some(block) = Block::of_obb(self, Vec3::ZERO) else {
            return if self.is_empty() { Aabb::EMPTY } else { Aabb::new(Vec3::NAN, Vec3::NAN) };
        };
        let [x, y, z] = Vec3::AXES.map(|axis| block.span(Precise::of(axis)));
        Aabb::new(Precise::new(x.0, y.0, z.0).rounded(), Precise::new(x.1, y.1, z.1).rounded())
    }

    /// Returns whether `point` is inside or on the surface.
    #[inline]
    #[must_use]
    pub fn contains(self, point: Vec3) -> bool {
        Capsule::from(Sphere::new(point, 0.0)).overlaps(self)
    }

    /// Returns the point of the box nearest to `point`, which is `point` itself if that is inside.
    /// An empty box gives a point at infinity, and any other that is not finite gives NaN.
    #[inline]
    #[must_use]
    pub fn closest_point(self, point: Vec3) -> Vec3 {
        let Some(block) = Block::of_obb(self, point) else {
            return if self.is_empty() { Vec3::NEG_INFINITY } else { Vec3::NAN };
        };
        (Precise::of(point) + block.nearest(Precise::ZERO, Precise::ZERO).point).rounded()
    }
}

impl Ray {
    /// Returns the distance to the turned box, which is 0 from inside. One that is empty or not
    /// finite is missed. The distance is worked out in `f64` and rounded once.
    #[inline]
    #[must_use]
    pub fn intersect_obb(self, obb: Obb) -> Option<f32> {
        let block = Block::of_obb(obb, self.origin)?;
        let distance = block.entry(Precise::of(self.direction))? as f32;
        (distance.is_finite() && self.origin.is_finite() && self.direction.is_finite())
            .then_some(distance)
    }
}
