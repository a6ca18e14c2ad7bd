//! The paths of projectiles, on every lane at once.

#[cfg(doc)]
use swathe_scalar::ballistics;

use crate::{Lanes, Vec3xN};

/// [`ballistics::position`] on each lane.
#[inline(always)]
#[must_use]
pub fn position<L: Lanes>(
    origin: Vec3xN<L>,
    launch: Vec3xN<L>,
    gravity: Vec3xN<L>,
    time: impl Into<L>,
) -> Vec3xN<L> {
    let time: L = time.into();
    origin + (launch + gravity * (time * 0.5)) * time
}

/// [`ballistics::velocity`] on each lane.
#[inline(always)]
#[must_use]
pub fn velocity<L: Lanes>(launch: Vec3xN<L>, gravity: Vec3xN<L>, time: impl Into<L>) -> Vec3xN<L> {
    launch + gravity * time.into()
}
