//! The box around a set of points.

use crate::driver::{Fold, fold};
use crate::{Aabb, AabbxN, Input, Kernels, Lanes, Vec3, Vec3xN, View};

impl Kernels {
    /// Returns [`Aabb::from_points`]: the smallest box around the finite points, if there are any.
    ///
    /// ```
    /// # use swathe::{Kernels, Vec3};
    /// let bounds = Kernels::detect().bounds(&[Vec3::X, Vec3::INFINITY, Vec3::Y]).unwrap();
    /// assert_eq!(bounds.size(), Vec3::new(1.0, 1.0, 0.0));
    /// ```
    #[must_use]
    pub fn bounds(self, points: impl Input<Vec3>) -> Option<Aabb> {
        bounds(self, &points.view())
    }
}

/// Not generic, so that the loops are compiled in this crate.
#[inline(never)]
fn bounds(kernels: Kernels, points: &View<'_, Vec3>) -> Option<Aabb> {
    let mut bounds = Aabb::EMPTY;
    points.for_each_block(&mut |_, block| bounds = bounds.union(fold::<Bounds>(kernels, block)));
    Some(bounds).filter(|bounds| !bounds.is_empty())
}

struct Bounds;

impl Fold for Bounds {
    type Item = Vec3;
    type Total = Aabb;

    const START: Aabb = Aabb::EMPTY;

    #[inline(always)]
    fn single(bounds: Aabb, point: Vec3) -> Aabb {
        bounds.including(point)
    }

    #[inline(always)]
    fn lanes<L: Lanes>(bounds: AabbxN<L>, point: Vec3xN<L>) -> AabbxN<L> {
        bounds.including(point)
    }

    #[inline(always)]
    fn merge(a: Aabb, b: Aabb) -> Aabb {
        a.union(b)
    }
}
