//! The box around a set of points.

use crate::driver::{Compiled, Fold, compile};
use crate::{Aabb, AabbxN, Input, Kernels, Lanes, Vec3, Vec3xN};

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
        let Bounds(bounds) = Vec3::evaluate(self, "bounds", Bounds(Aabb::EMPTY), points.view());
        Some(bounds).filter(|bounds| !bounds.is_empty())
    }
}

compile!(Vec3: Compiled<Bounds, Vec3, ()>);

#[derive(Clone, Copy)]
struct Bounds(Aabb);

impl Fold for Bounds {
    type Item = Vec3;
    type Partial<L: Lanes> = AabbxN<L>;

    #[inline(always)]
    fn single(&mut self, _: usize, point: Vec3) {
        self.0 = self.0.stretched_to(point);
    }

    #[inline(always)]
    fn open<L: Lanes>(&self, _: usize) -> AabbxN<L> {
        Aabb::EMPTY.into()
    }

    #[inline(always)]
    fn lanes<L: Lanes>(&mut self, bounds: &mut AabbxN<L>, _: usize, points: Vec3xN<L>) {
        *bounds = bounds.stretched_to(points);
    }

    #[inline(always)]
    fn close<L: Lanes>(&mut self, bounds: AabbxN<L>) {
        for lane in 0..L::WIDTH {
            self.0 = self.0.union(bounds.lane(lane));
        }
    }

    fn join(&mut self, later: Self) {
        self.0 = self.0.union(later.0);
    }
}
