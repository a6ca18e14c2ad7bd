//! Which side of an observer a 3D point is on.

use swathe_scalar::Handedness;
#[cfg(doc)]
use swathe_scalar::Vec3;

use super::Vec3xN;
use crate::Lanes;
use crate::algebra::vector::length;

impl<L: Lanes> Vec3xN<L> {
    /// [`Vec3::is_in_front_of`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_in_front_of(self, origin: Self, forward: Self) -> L::Mask {
        length::alignment::<L, _>(self - origin, forward).cmpgt(0.0)
    }

    /// [`Vec3::is_behind`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_behind(self, origin: Self, forward: Self) -> L::Mask {
        self.is_in_front_of(origin, -forward)
    }

    /// [`Vec3::is_left_of`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_left_of(
        self,
        origin: Self,
        forward: Self,
        up: Self,
        handedness: Handedness,
    ) -> L::Mask {
        let (forward, up) = length::moderate(forward, up);
        self.is_in_front_of(origin, forward.cross(up) * handedness.forward().z)
    }

    /// [`Vec3::is_right_of`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_right_of(
        self,
        origin: Self,
        forward: Self,
        up: Self,
        handedness: Handedness,
    ) -> L::Mask {
        self.is_left_of(origin, -forward, up, handedness)
    }
}
