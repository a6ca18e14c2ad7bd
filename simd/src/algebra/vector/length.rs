//! Lengths and directions, at any finite magnitude.

use swathe_scalar::shared::{GROW, MODERATE_PRODUCT, SHRINK, TINY_SQUARE, UNIT_SLACK};

use super::Vector;
use crate::algebra::operators::twin_of;
use crate::{LaneMask, Lanes, Vec2xN, Vec3xN, Vec4xN, math};

macro_rules! length_methods {
    ($($packet:ident of $vector:ident),+) => {$(
        impl<L: Lanes> $packet<L> {
            #[doc = twin_of!($vector::length_squared)]
            #[inline(always)]
            #[must_use]
            pub fn length_squared(self) -> L {
                self.dot(self)
            }

            #[doc = twin_of!($vector::length)]
            #[inline(always)]
            #[must_use]
            pub fn length(self) -> L {
                length(self)
            }

            #[doc = twin_of!($vector::distance_squared)]
            #[inline(always)]
            #[must_use]
            pub fn distance_squared(self, rhs: Self) -> L {
                (self - rhs).length_squared()
            }

            #[doc = twin_of!($vector::distance)]
            #[inline(always)]
            #[must_use]
            pub fn distance(self, rhs: Self) -> L {
                (self - rhs).length()
            }

            #[doc = twin_of!($vector::normalize)]
            #[inline(always)]
            #[must_use]
            pub fn normalize(self) -> Self {
                self.normalize_and_length().0
            }

            #[doc = twin_of!($vector::normalize_and_length)]
            #[inline(always)]
            #[must_use]
            pub fn normalize_and_length(self) -> (Self, L) {
                split(self, Self::default())
            }

            #[doc = twin_of!($vector::try_normalize)]
            /// The mask holds the lanes that are `Some`.
            #[inline(always)]
            #[must_use]
            pub fn try_normalize(self) -> (Self, L::Mask) {
                try_normalize(self)
            }

            #[doc = twin_of!($vector::normalize_or)]
            #[inline(always)]
            #[must_use]
            pub fn normalize_or(self, fallback: Self) -> Self {
                let (direction, usable) = self.try_normalize();
                Self::select(usable, direction, fallback)
            }

            #[doc = twin_of!($vector::normalize_or_zero)]
            #[inline(always)]
            #[must_use]
            pub fn normalize_or_zero(self) -> Self {
                self.normalize_or(Self::default())
            }

            #[doc = twin_of!($vector::is_normalized)]
            #[inline(always)]
            #[must_use]
            pub fn is_normalized(self) -> L::Mask {
                (self.length_squared() - 1.0).abs().cmple(UNIT_SLACK)
            }

            #[doc = twin_of!($vector::clamp_length)]
            #[inline(always)]
            #[must_use]
            pub fn clamp_length(self, min: impl Into<L>, max: impl Into<L>) -> Self {
                clamp(self, min.into(), max.into())
            }

            #[doc = twin_of!($vector::clamp_length_max)]
            #[inline(always)]
            #[must_use]
            pub fn clamp_length_max(self, max: impl Into<L>) -> Self {
                self.clamp_length(0.0, max)
            }

            #[doc = twin_of!($vector::clamp_length_min)]
            #[inline(always)]
            #[must_use]
            pub fn clamp_length_min(self, min: impl Into<L>) -> Self {
                self.clamp_length(min, f32::INFINITY)
            }
        }
    )+};
}

length_methods!(Vec2xN of Vec2, Vec3xN of Vec3, Vec4xN of Vec4);

#[inline(always)]
pub(crate) fn is_ordinary<L: Lanes>(size: L) -> L::Mask {
    size.cmpge(TINY_SQUARE) & size.cmplt(f32::INFINITY)
}

#[inline(always)]
pub(super) fn is_nan<L: Lanes>(size: L) -> L::Mask {
    size.cmpne(size)
}

/// Returns the directions, or `if_zero`, the lengths, and the lanes that have a direction.
#[inline(always)]
fn measure<L: Lanes, V: Vector<L>>(vector: V, if_zero: V) -> (V, L, L::Mask) {
    let one = L::splat(1.0);
    let square = vector.dot(vector);
    // NaN is neither, since no scale would rescue it.
    let (tiny, huge) = (square.cmplt(TINY_SQUARE), square.cmpeq(f32::INFINITY));
    if !(tiny | huge).any() {
        let length = square.sqrt();
        return (vector * (one / length), length, !is_nan(square));
    }
    let scaled = vector * tiny.select(GROW, huge.select(SHRINK, one));
    let unscale = tiny.select(1.0 / GROW, huge.select(1.0 / SHRINK, one));
    let length = scaled.dot(scaled).sqrt();
    let direction = V::select(length.cmpeq(0.0), if_zero, scaled * (one / length));
    (direction, length * unscale, length.cmpgt(0.0) & length.cmplt(f32::INFINITY))
}

#[inline(always)]
pub(crate) fn split<L: Lanes, V: Vector<L>>(vector: V, if_zero: V) -> (V, L) {
    let (direction, length, _) = measure(vector, if_zero);
    (direction, length)
}

#[inline(always)]
pub(crate) fn length<L: Lanes, V: Vector<L>>(vector: V) -> L {
    split(vector, V::zeroed()).1
}

#[inline(always)]
pub(crate) fn try_normalize<L: Lanes, V: Vector<L>>(vector: V) -> (V, L::Mask) {
    let (direction, _, usable) = measure(vector, V::zeroed());
    (direction, usable)
}

#[inline(always)]
pub(crate) fn clamp<L: Lanes, V: Vector<L>>(vector: V, min: L, max: L) -> V {
    let length = length(vector);
    let allowed = math::max(L::splat(0.0), math::clamp(length, min, max));
    let ratio = allowed / length;
    let ordinary = is_ordinary(length) & is_ordinary(ratio);
    if ordinary.all() || (ordinary | is_nan(length)).all() {
        return vector * ratio;
    }
    let rescued = V::select(allowed.cmpeq(length), vector, split(vector, V::zeroed()).0 * allowed);
    V::select(ordinary, vector * ratio, rescued)
}

#[inline(always)]
pub(crate) fn moderate<L: Lanes, V: Vector<L>>(a: V, b: V) -> (V, V) {
    let product = a.dot(a) * b.dot(b);
    let moderate = product.cmpge(MODERATE_PRODUCT.start) & product.cmplt(MODERATE_PRODUCT.end);
    if moderate.all() {
        return (a, b);
    }
    let (unit_a, unit_b) = (split(a, V::zeroed()).0, split(b, V::zeroed()).0);
    (V::select(moderate, a, unit_a), V::select(moderate, b, unit_b))
}

#[inline(always)]
pub(crate) fn alignment<L: Lanes, V: Vector<L>>(a: V, b: V) -> L {
    let (a, b) = moderate(a, b);
    a.dot(b)
}

/// It has no branch, so that a loop works it out only once for a direction that all entities share.
#[inline(always)]
pub(crate) fn per_square<L: Lanes, V: Vector<L>>(direction: V) -> L {
    let square = direction.dot(direction);
    ((square - 1.0).abs().cmpgt(UNIT_SLACK) & is_ordinary(square))
        .select(L::splat(1.0) / square, 1.0)
}
