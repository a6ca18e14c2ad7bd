//! What treats every component of a vector alike.

use crate::algebra::operators::twin_of;
use crate::{Lanes, Vec2xN, Vec3xN, Vec4xN, math};

macro_rules! component_methods {
    ($packet:ident of $value:ident { x, $($rest:ident),+ }) => {
        impl<L: Lanes> $packet<L> {
            #[doc = twin_of!($value::is_finite)]
            #[inline(always)]
            #[must_use]
            pub fn is_finite(self) -> L::Mask {
                // Zero times any finite number is zero, and times anything else is NaN.
                (self * 0.0).element_sum().cmpeq(0.0)
            }

            #[doc = twin_of!($value::is_nan)]
            #[inline(always)]
            #[must_use]
            pub fn is_nan(self) -> L::Mask {
                self.x.cmpne(self.x) $(| self.$rest.cmpne(self.$rest))+
            }

            #[doc = twin_of!($value::abs_diff_eq)]
            #[inline(always)]
            #[must_use]
            pub fn abs_diff_eq(self, rhs: Self, max_abs_diff: impl Into<L>) -> L::Mask {
                let (gap, limit) = ((self - rhs).abs(), max_abs_diff.into());
                gap.x.cmple(limit) $(& gap.$rest.cmple(limit))+
            }

            #[doc = twin_of!($value::abs)]
            #[inline(always)]
            #[must_use]
            pub fn abs(self) -> Self {
                Self::new(self.x.abs(), $(self.$rest.abs()),+)
            }

            #[doc = twin_of!($value::min)]
            #[inline(always)]
            #[must_use]
            pub fn min(self, rhs: Self) -> Self {
                Self::new(math::min(self.x, rhs.x), $(math::min(self.$rest, rhs.$rest)),+)
            }

            #[doc = twin_of!($value::max)]
            #[inline(always)]
            #[must_use]
            pub fn max(self, rhs: Self) -> Self {
                Self::new(math::max(self.x, rhs.x), $(math::max(self.$rest, rhs.$rest)),+)
            }

            #[doc = twin_of!($value::clamp)]
            #[inline(always)]
            #[must_use]
            pub fn clamp(self, min: Self, max: Self) -> Self {
                max.min(min.max(self))
            }

            #[doc = twin_of!($value::floor)]
            #[inline(always)]
            #[must_use]
            pub fn floor(self) -> Self {
                Self::new(math::floor(self.x), $(math::floor(self.$rest)),+)
            }

            #[doc = twin_of!($value::ceil)]
            #[inline(always)]
            #[must_use]
            pub fn ceil(self) -> Self {
                Self::new(math::ceil(self.x), $(math::ceil(self.$rest)),+)
            }

            #[doc = twin_of!($value::round)]
            #[inline(always)]
            #[must_use]
            pub fn round(self) -> Self {
                Self::new(math::round(self.x), $(math::round(self.$rest)),+)
            }

            #[doc = twin_of!($value::min_element)]
            #[inline(always)]
            #[must_use]
            pub fn min_element(self) -> L {
                let mut least = self.x;
                $(least = math::min(least, self.$rest);)+
                least
            }

            #[doc = twin_of!($value::max_element)]
            #[inline(always)]
            #[must_use]
            pub fn max_element(self) -> L {
                let mut greatest = self.x;
                $(greatest = math::max(greatest, self.$rest);)+
                greatest
            }

            #[doc = twin_of!($value::dot)]
            #[inline(always)]
            #[must_use]
            pub fn dot(self, rhs: Self) -> L {
                (self * rhs).element_sum()
            }
        }
    };
}

component_methods!(Vec2xN of Vec2 { x, y });
component_methods!(Vec3xN of Vec3 { x, y, z });
component_methods!(Vec4xN of Vec4 { x, y, z, w });
