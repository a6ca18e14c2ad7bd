//! Packets of shapes against a frustum.
//!
//! The [`rough`] test comes first wherever it is the cheaper, and the twin of the scalar test decides the rest.

mod rough;

use swathe_scalar::shared::{CULLING_SLACK, FrustumTest, frustum_test};
use swathe_scalar::{Frustum, Plane};

use self::rough::Outline;
use crate::{AabbxN, Affine3xN, LaneMask, Lanes, Mat3xN, SpherexN, Vec3xN, math};

impl<L: Lanes> Vec3xN<L> {
    /// [`Frustum::contains`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_in_frustum(self, frustum: &Frustum) -> L::Mask {
        self.passes_frustum_test(&frustum_test(frustum))
    }

    #[doc(hidden)]
    #[inline(always)]
    #[must_use]
    pub fn passes_frustum_test(self, test: &FrustumTest<'_>) -> L::Mask {
        if L::FUSES
            && let Some(kept) = Outline::of_point(self).settle(test, 1.0)
        {
            return kept;
        }
        let point = self - test.anchor;
        !greatest(test, &point).cmpgt(taxicab(point) * CULLING_SLACK)
    }
}

impl<L: Lanes> SpherexN<L> {
    /// [`Frustum::intersects_sphere`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_in_frustum(self, frustum: &Frustum) -> L::Mask {
        self.passes_frustum_test(&frustum_test(frustum))
    }

    #[doc(hidden)]
    #[inline(always)]
    #[must_use]
    pub fn passes_frustum_test(self, test: &FrustumTest<'_>) -> L::Mask {
        if L::FUSES
            && let Some(kept) = Outline::of_sphere(self).settle(test, 1.0)
        {
            return kept;
        }
        let center = self.center - test.anchor;
        let reach = self.radius + taxicab(center) * CULLING_SLACK;
        !(self.is_empty() | greatest(test, &center).cmpgt(reach))
    }
}

impl<L: Lanes> AabbxN<L> {
    /// [`Frustum::intersects_aabb`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_in_frustum(self, frustum: &Frustum) -> L::Mask {
        self.passes_frustum_test(&frustum_test(frustum))
    }

    /// [`Frustum::intersects_local_aabb`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_in_frustum_local(self, frustum: &Frustum, transform: &Affine3xN<L>) -> L::Mask {
        PlacedBoxxN::new(transform, self).passes_frustum_test(&frustum_test(frustum))
    }

    #[doc(hidden)]
    #[inline(always)]
    #[must_use]
    pub fn passes_frustum_test(self, test: &FrustumTest<'_>) -> L::Mask {
        match Outline::of_doubled_box(self).settle(test, 2.0) {
            Some(kept) => kept,
            None => self.passes_exact_test(test),
        }
    }

    /// For boxes that are likely to be near a plane.
    #[doc(hidden)]
    #[inline(always)]
    #[must_use]
    pub fn passes_exact_test(self, test: &FrustumTest<'_>) -> L::Mask {
        let (min, max) = (self.min - test.anchor, self.max - test.anchor);
        let (center, half) = ((max + min) * 0.5, (max - min) * 0.5);
        let slack = (center.abs() + half).element_sum() * CULLING_SLACK;
        !(self.is_empty() | greatest(test, &AlignedBox { center, half }).cmpgt(slack))
    }
}

/// A `PlacedBox` in each lane.
#[derive(Clone, Copy, Debug)]
pub struct PlacedBoxxN<L: Lanes> {
    pivot: Vec3xN<L>,
    to_center: Vec3xN<L>,
    axes: Mat3xN<L>,
    edges: Vec3xN<L>,
    radius: L,
    size: L,
    is_empty: L::Mask,
}

impl<L: Lanes> PlacedBoxxN<L> {
    /// `PlacedBox::new` on each lane.
    #[inline(always)]
    #[must_use]
    pub fn new(transform: &Affine3xN<L>, aabb: AabbxN<L>) -> Self {
        let axes = transform.matrix3;
        let stretch = Vec3xN::new(taxicab(axes.x_axis), taxicab(axes.y_axis), taxicab(axes.z_axis));
        let (twice_center, edges) = (aabb.max + aabb.min, aabb.max - aabb.min);
        let radius = stretch.dot(edges) * 0.5;
        Self {
            pivot: transform.translation,
            to_center: axes * twice_center * 0.5,
            axes,
            edges,
            radius,
            size: stretch.dot(twice_center.abs()) * 0.5 + radius,
            is_empty: aabb.is_empty(),
        }
    }

    /// `FrustumTest::keeps_placed_box` on each lane.
    #[inline(always)]
    #[must_use]
    pub fn passes_frustum_test(&self, test: &FrustumTest<'_>) -> L::Mask {
        let pivot = self.pivot - test.anchor;
        let center = pivot + self.to_center;
        let slack = (taxicab(pivot) + self.size) * CULLING_SLACK;

        let beyond = greatest(test, &center);
        let center_is_out = beyond.cmpgt(slack);
        let unsettled = center_is_out & beyond.cmple(self.radius + slack);
        if !unsettled.any() {
            return !(self.is_empty | center_is_out);
        }
        let Mat3xN { x_axis, y_axis, z_axis } = self.axes;
        let edges = [x_axis * self.edges.x, y_axis * self.edges.y, z_axis * self.edges.z];
        let is_out = greatest(test, &TurnedBox { center, edges }).cmpgt(slack);
        !self.is_empty & (!center_is_out | (unsettled & !is_out))
    }
}

/// A shape whose distance beyond a plane can be measured. A closure might not be inlined.
trait Shape<L> {
    fn beyond(&self, side: &Plane) -> L;
}

impl<L: Lanes> Shape<L> for Vec3xN<L> {
    #[inline(always)]
    fn beyond(&self, side: &Plane) -> L {
        Self::splat(side.normal).dot(*self) + side.d
    }
}

struct AlignedBox<L> {
    center: Vec3xN<L>,
    half: Vec3xN<L>,
}

impl<L: Lanes> Shape<L> for AlignedBox<L> {
    #[inline(always)]
    fn beyond(&self, side: &Plane) -> L {
        self.center.beyond(side) - Vec3xN::splat(side.normal).abs().dot(self.half)
    }
}

struct TurnedBox<L> {
    center: Vec3xN<L>,
    edges: [Vec3xN<L>; 3],
}

impl<L: Lanes> Shape<L> for TurnedBox<L> {
    #[inline(always)]
    fn beyond(&self, side: &Plane) -> L {
        let (normal, [x, y, z]) = (Vec3xN::splat(side.normal), self.edges);
        let thickness = normal.dot(x).abs() + normal.dot(y).abs() + normal.dot(z).abs();
        self.center.beyond(side) - thickness * 0.5
    }
}

#[inline(always)]
fn greatest<L: Lanes>(test: &FrustumTest<'_>, shape: &impl Shape<L>) -> L {
    let [a, b, c, d, e, f] = &test.first;
    let first = math::max(shape.beyond(a), shape.beyond(b));
    let second = math::max(shape.beyond(c), shape.beyond(d));
    let third = math::max(shape.beyond(e), shape.beyond(f));
    let mut greatest = math::max(math::max(first, second), third);
    for side in test.rest {
        greatest = math::max(greatest, shape.beyond(side));
    }
    greatest
}

#[inline(always)]
fn taxicab<L: Lanes>(vector: Vec3xN<L>) -> L {
    vector.abs().element_sum()
}
