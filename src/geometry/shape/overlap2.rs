//! One circle or rectangle against many.

use crate::engine::{Compiled, compile, formula};
use crate::lanes::{Aabb2xN, CirclexN};
use crate::{Aabb2, Circle, Input, Kernels, MaskOutput, Vec2};

impl Kernels {
    /// Sets each shape's bit to [`Circle::overlaps`] or [`Circle::overlaps_aabb`]. For points, there is
    /// [`points_in_range`](Self::points_in_range).
    ///
    /// ```
    /// # use swathe::{Circle, Kernels, Mask, Vec2};
    /// let coins = [2.0, 4.0, 6.0].map(|x| Circle::new(Vec2::X * x, 1.0));
    /// let mut taken = Mask::new(3);
    /// Kernels::detect().shapes_in_circle(&Circle::new(Vec2::ZERO, 3.0), &coins, &mut taken);
    /// assert!(taken.iter_ones().eq([0, 1]));
    /// ```
    #[doc(alias = "OverlapCircle")]
    #[track_caller]
    pub fn shapes_in_circle<T: Solid2>(
        self,
        circle: &Circle,
        shapes: impl Input<T>,
        overlap: &mut impl MaskOutput,
    ) {
        T::run(self, "shapes_in_circle", WithCircle(*circle), shapes.view(), overlap.view_mut());
    }

    /// Sets each shape's bit to [`Aabb2::overlaps`] or [`Aabb2::overlaps_circle`].
    #[doc(alias = "OverlapArea")]
    #[track_caller]
    pub fn shapes_in_aabb2<T: Solid2>(
        self,
        aabb: &Aabb2,
        shapes: impl Input<T>,
        overlap: &mut impl MaskOutput,
    ) {
        T::run(self, "shapes_in_aabb2", WithAabb(*aabb), shapes.view(), overlap.view_mut());
    }

    /// Sets each point's bit to [`Aabb2::contains`].
    #[doc(alias = "points_in_rect")]
    #[track_caller]
    pub fn points_in_aabb2(
        self,
        aabb: &Aabb2,
        points: impl Input<Vec2>,
        inside: &mut impl MaskOutput,
    ) {
        Vec2::run(self, "points_in_aabb2", WithAabb(*aabb), points.view(), inside.view_mut());
    }
}

#[derive(Clone, Copy)]
struct WithCircle(Circle);
#[derive(Clone, Copy)]
struct WithAabb(Aabb2);

formula! {
    WithCircle: |this, other: Circle| -> bool { this.0.overlaps(other) }
    lanes { CirclexN::splat(this.0).overlaps(other) }
}

formula! {
    WithCircle: |this, aabb: Aabb2| -> bool { this.0.overlaps_aabb(aabb) }
    lanes { CirclexN::splat(this.0).overlaps_aabb(aabb) }
}

formula! {
    WithAabb: |this, other: Aabb2| -> bool { this.0.overlaps(other) }
    lanes { Aabb2xN::splat(this.0).overlaps(other) }
}

formula! {
    WithAabb: |this, circle: Circle| -> bool { this.0.overlaps_circle(circle) }
    lanes { Aabb2xN::splat(this.0).overlaps_circle(circle) }
}

formula! {
    WithAabb: |this, point: Vec2| -> bool { this.0.contains(point) }
    lanes { Aabb2xN::splat(this.0).contains(point) }
}

compile!(Vec2: Compiled<WithAabb, Vec2, bool>);
compile! {
    /// A 2D shape that a pass can test for overlap: a [`Circle`] or an [`Aabb2`].
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is not a `Circle` or an `Aabb2`",
        note = "for points, use `points_in_range` or `points_in_aabb2`"
    )]
    pub trait Solid2 for [Circle, Aabb2]:
        Compiled<WithCircle, Self, bool> + Compiled<WithAabb, Self, bool>
}
