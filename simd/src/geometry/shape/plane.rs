//! The packet of planes.

use swathe_scalar::Plane;

use crate::packet::packet;
use crate::{LaneMask, Lanes, Vec3xN, f32x8};

/// A [`Plane`] in each lane. Its methods give the bits of their namesakes there.
///
/// ```
/// # use swathe_scalar::{Plane, Vec3};
/// # use swathe_simd::{Planex8, Vec3x8, f32x8};
/// let water = Planex8::splat(Plane { normal: Vec3::Y, d: -2.0 });
/// assert_eq!(water.signed_distance(Vec3x8::splat(Vec3::Y)), f32x8::splat(-1.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct PlanexN<L> {
    /// The normals.
    pub normal: Vec3xN<L>,
    /// The signed distances of the origin, times the lengths of the normals.
    pub d: L,
}

/// Eight [`Plane`]s. See [`Vec3x8`](crate::Vec3x8) for the instructions that it uses.
pub type Planex8 = PlanexN<f32x8>;

packet!(PlanexN of Plane);

impl<L: Lanes> PlanexN<L> {
    /// [`Plane::normalized`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn normalized(self) -> Self {
        let is_unit = self.normal.is_normalized();
        if is_unit.all() {
            return self;
        }
        let (normal, has_direction) = self.normal.try_normalize();
        Self::select(
            has_direction & !is_unit,
            Self { normal, d: self.d / self.normal.length() },
            self,
        )
    }

    #[inline(always)]
    pub(crate) fn height(self, point: Vec3xN<L>) -> L {
        self.normal.dot(point) + self.d
    }

    /// [`Plane::signed_distance`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn signed_distance(self, point: Vec3xN<L>) -> L {
        self.normalized().height(point)
    }

    /// [`Plane::flipped`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, d: -self.d }
    }

    /// [`Plane::has_in_front`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn has_in_front(self, point: Vec3xN<L>) -> L::Mask {
        self.height(point).cmpgt(0.0)
    }

    /// [`Plane::has_behind`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn has_behind(self, point: Vec3xN<L>) -> L::Mask {
        self.height(point).cmplt(0.0)
    }

    /// [`Plane::closest_point`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn closest_point(self, point: Vec3xN<L>) -> Vec3xN<L> {
        let plane = self.normalized();
        point - plane.normal * plane.height(point)
    }
}
