//! What treats every component of a vector alike.

use super::Vector;
use crate::{Vec2, Vec3, Vec4, math};

macro_rules! component_methods {
    ($($vector:ident),+) => {$(
        impl $vector {
            /// All zeros.
            pub const ZERO: Self = Self::splat(0.0);
            /// All ones.
            pub const ONE: Self = Self::splat(1.0);
            /// All minus one.
            pub const NEG_ONE: Self = Self::splat(-1.0);
            /// All positive infinity.
            pub const INFINITY: Self = Self::splat(f32::INFINITY);
            /// All negative infinity.
            pub const NEG_INFINITY: Self = Self::splat(f32::NEG_INFINITY);
            /// All NaN.
            pub const NAN: Self = Self::splat(f32::NAN);

            /// Returns whether no component is infinite or NaN.
            #[inline]
            #[must_use]
            pub fn is_finite(self) -> bool {
                self.all(f32::is_finite)
            }

            /// Returns whether any component is NaN.
            #[inline]
            #[must_use]
            pub fn is_nan(self) -> bool {
                !self.all(|component| !component.is_nan())
            }

            /// Returns whether each component is within `max_abs_diff` of its twin in `rhs`. NaN and
            /// infinity are near nothing.
            #[inline]
            #[must_use]
            pub fn abs_diff_eq(self, rhs: Self, max_abs_diff: f32) -> bool {
                (self - rhs).all(|gap| gap.abs() <= max_abs_diff)
            }

            /// Returns the magnitude of each component.
            #[inline]
            #[must_use]
            pub fn abs(self) -> Self {
                self.map(f32::abs)
            }

            /// Returns the [`math::min`] of each pair of components.
            #[inline]
            #[must_use]
            pub fn min(self, rhs: Self) -> Self {
                self.zip(rhs, math::min)
            }

            /// Returns the [`math::max`] of each pair of components.
            #[inline]
            #[must_use]
            pub fn max(self, rhs: Self) -> Self {
                self.zip(rhs, math::max)
            }

            /// Applies [`math::clamp`] to each component.
            #[inline]
            #[must_use]
            pub fn clamp(self, min: Self, max: Self) -> Self {
                max.min(min.max(self))
            }

            /// Applies [`math::floor`] to each component.
            #[inline]
            #[must_use]
            pub fn floor(self) -> Self {
                self.map(math::floor)
            }

            /// Applies [`math::ceil`] to each component.
            #[inline]
            #[must_use]
            pub fn ceil(self) -> Self {
                self.map(math::ceil)
            }

            /// Applies [`math::round`] to each component.
            #[inline]
            #[must_use]
            pub fn round(self) -> Self {
                self.map(math::round)
            }

            /// Returns the least component, by [`math::min`] from `x` on.
            #[inline]
            #[must_use]
            pub fn min_element(self) -> f32 {
                self.reduce(math::min)
            }

            /// Returns the greatest component, by [`math::max`] from `x` on.
            #[inline]
            #[must_use]
            pub fn max_element(self) -> f32 {
                self.reduce(math::max)
            }

            /// Returns the dot product.
            #[inline]
            #[must_use]
            pub fn dot(self, rhs: Self) -> f32 {
                (self * rhs).element_sum()
            }
        }
    )+};
}

component_methods!(Vec2, Vec3, Vec4);
