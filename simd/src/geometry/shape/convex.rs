//! Capsules and rays against convex shapes.
//!
//! The answers need `f64`, which only the scalar formulas have. But most shapes are nowhere near, so
//! the lanes rule those out (see `sweep.rs`), and each that is left is settled on its own.

use swathe_scalar::Convex;
#[cfg(doc)]
use swathe_scalar::{Capsule, Ray};

use super::cast::MISS;
use super::precise::or_precise;
use super::sweep::{SweepxN, Window};
use crate::{AabbxN, CapsulexN, Lanes, ObbxN, RayxN, SpherexN, TrianglexN, Vec3xN};

/// A packet of [`Convex`] shapes, for the methods of [`CapsulexN`].
///
/// ```
/// # use swathe_simd::{CapsulexN, ConvexxN, Lanes};
/// fn is_clear<L: Lanes>(body: CapsulexN<L>, obstacles: impl ConvexxN<L>) -> L::Mask {
///     !body.overlaps(obstacles)
/// }
/// ```
#[expect(private_bounds, reason = "it seals the trait")]
pub trait ConvexxN<L: Lanes>: Copy + Target<L> {}

pub(super) trait Target<L: Lanes> {
    fn single(&self, lane: usize) -> impl Convex;
    /// Returns a box around each shape, to within rounding.
    fn around(&self) -> AabbxN<L>;
    /// Narrows the window by the shape's own axes, if they are worth it.
    #[inline(always)]
    fn narrow(&self, _: &SweepxN<L>, _: &mut Window<L>) {}
}

macro_rules! convex {
    ($($packet:ident: |$this:ident| $around:expr $(, $narrow:ident)?;)+) => {$(
        impl<L: Lanes> ConvexxN<L> for $packet<L> {}

        impl<L: Lanes> Target<L> for $packet<L> {
            #[inline(always)]
            fn single(&self, lane: usize) -> impl Convex {
                self.lane(lane)
            }

            #[inline(always)]
            fn around(&self) -> AabbxN<L> {
                let $this = self;
                $around
            }

            $(
                #[inline(always)]
                fn narrow(&self, sweep: &SweepxN<L>, window: &mut Window<L>) {
                    sweep.$narrow(self, window);
                }
            )?
        }
    )+};
}

convex! {
    AabbxN: |aabb| *aabb;
    SpherexN: |sphere| sphere.bounds();
    CapsulexN: |capsule| capsule.bounds();
    ObbxN: |obb| SpherexN::new(obb.center, obb.half_size.length()).bounds();
    TrianglexN: |it| AabbxN::new(it.a.min(it.b).min(it.c), it.a.max(it.b).max(it.c)), narrow_to_triangle;
}

impl<L: Lanes> CapsulexN<L> {
    /// The distance of [`Capsule::cast`] on each lane. The mask holds the lanes that hit.
    #[inline(always)]
    #[must_use]
    pub fn cast(
        self,
        direction: Vec3xN<L>,
        max_distance: impl Into<L>,
        target: impl ConvexxN<L>,
    ) -> (L, L::Mask) {
        let max_distance = max_distance.into();
        let (_, near) = SweepxN::new(self, direction).earliest(&target, max_distance);
        let inputs = (self, direction, max_distance, target);
        hits(or_precise::<L, _, _, L>(near, MISS.into(), inputs, |(it, way, max, target), i| {
            it.lane(i)
                .cast(way.lane(i), max.lane(i), target.single(i))
                .map_or(MISS, |hit| hit.distance)
        }))
    }

    /// [`Capsule::overlaps`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn overlaps(self, target: impl ConvexxN<L>) -> L::Mask {
        self.distance_within(0.0, target).1
    }

    /// [`Capsule::distance_to`] on each lane, if it is no more than `max_distance`, which may be
    /// infinite. The mask holds those lanes, and only they cost much.
    #[inline(always)]
    #[must_use]
    pub fn distance_within(
        self,
        max_distance: impl Into<L>,
        target: impl ConvexxN<L>,
    ) -> (L, L::Mask) {
        let max_distance = max_distance.into();
        let grown = Self { radius: self.radius + max_distance, ..self };
        let (_, near) = SweepxN::new(grown, Vec3xN::default()).earliest(&target, L::splat(0.0));
        let distance =
            or_precise::<L, _, _, L>(near, MISS.into(), (self, target), |(it, target), i| {
                it.lane(i).distance_to(target.single(i))
            });
        (distance, distance.cmple(max_distance) & distance.cmplt(MISS))
    }
}

impl<L: Lanes> RayxN<L> {
    /// [`Ray::intersect_capsule`] on each lane. The mask holds the lanes that hit.
    #[inline(always)]
    #[must_use]
    pub fn intersect_capsule(self, capsule: CapsulexN<L>) -> (L, L::Mask) {
        let near = self.passes_near(&capsule);
        hits(or_precise::<L, _, _, L>(near, MISS.into(), (self, capsule), |(ray, capsule), i| {
            ray.lane(i).intersect_capsule(capsule.lane(i)).unwrap_or(MISS)
        }))
    }

    /// [`Ray::intersect_obb`] on each lane. The mask holds the lanes that hit.
    #[inline(always)]
    #[must_use]
    pub fn intersect_obb(self, obb: ObbxN<L>) -> (L, L::Mask) {
        let near = self.passes_near(&obb);
        hits(or_precise::<L, _, _, L>(near, MISS.into(), (self, obb), |(ray, obb), i| {
            ray.lane(i).intersect_obb(obb.lane(i)).unwrap_or(MISS)
        }))
    }

    #[inline(always)]
    fn passes_near(self, target: &impl ConvexxN<L>) -> L::Mask {
        let point = CapsulexN::new(self.origin, self.origin, L::splat(0.0));
        SweepxN::new(point, self.direction).earliest(target, L::splat(MISS)).1
    }
}

#[inline(always)]
fn hits<L: Lanes>(distance: L) -> (L, L::Mask) {
    (distance, distance.cmplt(MISS))
}
