//! The box around a set of points.

use core::marker::PhantomData;

use super::{Dimension, Point};
use crate::data::{Element, View};
use crate::engine::{Fold, Packet, compiled};
use crate::lanes::AabbxN;
use crate::{Aabb, Aabb2, Input, Kernels, Lanes, Vec2, Vec2xN, Vec3, Vec3xN};

impl Kernels {
    /// Returns [`Aabb::from_points`] or [`Aabb2::from_points`]: the smallest box around the finite
    /// points, if there are any.
    ///
    /// ```
    /// # use swathe::{Kernels, Vec3};
    /// let bounds = Kernels::detect().bounds(&[Vec3::X, Vec3::INFINITY, Vec3::Y]).unwrap();
    /// assert_eq!(bounds.size(), Vec3::new(1.0, 1.0, 0.0));
    /// ```
    #[must_use]
    pub fn bounds<T: Point>(self, points: impl Input<T>) -> Option<T::Aabb> {
        find_bounds(self, points.view())
    }
}

compiled! {
    fn find_bounds<T: Point>(kernels: Kernels, points: View<'_, T>) -> Option<<T as Dimension>::Aabb>
    where T in [Vec2] {
        let bounds = Bounds::EMPTY.over(kernels, "bounds", points).found()?;
        Some(Aabb2::new(bounds.min.truncate(), bounds.max.truncate()))
    }
    where T in [Vec3] {
        Bounds::EMPTY.over(kernels, "bounds", points).found()
    }
}

/// A point of either dimension, as one in space.
trait InSpace: Element {
    fn lifted(self) -> Vec3;
    fn lifted_lanes<L: Lanes>(points: Packet<Self, L>) -> Vec3xN<L>;
}

impl InSpace for Vec3 {
    #[inline(always)]
    fn lifted(self) -> Self {
        self
    }

    #[inline(always)]
    fn lifted_lanes<L: Lanes>(points: Vec3xN<L>) -> Vec3xN<L> {
        points
    }
}

impl InSpace for Vec2 {
    #[inline(always)]
    fn lifted(self) -> Vec3 {
        self.extend(0.0)
    }

    #[inline(always)]
    fn lifted_lanes<L: Lanes>(points: Vec2xN<L>) -> Vec3xN<L> {
        points.extend(0.0)
    }
}

#[derive(Clone, Copy)]
struct Bounds<T>(Aabb, PhantomData<T>);

impl<T> Bounds<T> {
    const EMPTY: Self = Self(Aabb::EMPTY, PhantomData);

    fn found(self) -> Option<Aabb> {
        Some(self.0).filter(|bounds| !bounds.is_empty())
    }
}

impl<T: InSpace> Fold for Bounds<T> {
    type Item = T;
    type Partial<L: Lanes> = AabbxN<L>;

    const HELD: usize = 6;

    #[inline(always)]
    fn single(&mut self, _: usize, point: T) {
        self.0 = self.0.stretched_to(point.lifted());
    }

    #[inline(always)]
    fn open<L: Lanes>(&self, _: usize) -> AabbxN<L> {
        Aabb::EMPTY.into()
    }

    #[inline(always)]
    fn lanes<L: Lanes>(&mut self, bounds: &mut AabbxN<L>, _: usize, points: Packet<T, L>) {
        *bounds = bounds.stretched_to(T::lifted_lanes::<L>(points));
    }

    #[inline(always)]
    fn close<L: Lanes>(&mut self, bounds: AabbxN<L>) {
        // Adding zero turns -0 into +0, as the scalar form does.
        let bounds = AabbxN::new(bounds.min + L::splat(0.0), bounds.max + L::splat(0.0));
        for lane in 0..L::WIDTH {
            self.0 = self.0.union(bounds.lane(lane));
        }
    }

    fn join(&mut self, later: Self) {
        self.0 = self.0.union(later.0);
    }
}
