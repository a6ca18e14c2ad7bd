//! The operator boilerplate of the packets of matrices.

/// Implements `a * b` where the result has the type of `b`. Either side may be one value for all lanes.
macro_rules! product_operator {
    ($packet:ident of $value:ty, $rhs:ident of $rhs_value:ty, |$a:ident, $b:ident| $product:expr) => {
        impl<L: $crate::Lanes> core::ops::Mul<$rhs<L>> for $packet<L> {
            type Output = $rhs<L>;
            #[inline(always)]
            fn mul(self, $b: $rhs<L>) -> $rhs<L> {
                let $a = self;
                $product
            }
        }

        impl<L: $crate::Lanes> core::ops::Mul<$rhs_value> for $packet<L> {
            type Output = $rhs<L>;
            #[inline(always)]
            fn mul(self, rhs: $rhs_value) -> $rhs<L> {
                self * $rhs::<L>::splat(rhs)
            }
        }

        impl<L: $crate::Lanes> core::ops::Mul<$rhs<L>> for $value {
            type Output = $rhs<L>;
            #[inline(always)]
            fn mul(self, rhs: $rhs<L>) -> $rhs<L> {
                $packet::<L>::splat(self) * rhs
            }
        }
    };
}

/// Implements what acts entry by entry, and `*=`, given `*` between two packets.
macro_rules! matrix_operators {
    ($packet:ident of $value:ident { $($field:ident),+ }) => {
        $crate::algebra::matrix::matrix_operators!(@pair $packet { $($field),+ }, Add::add, AddAssign::add_assign, +);
        $crate::algebra::matrix::matrix_operators!(@pair $packet { $($field),+ }, Sub::sub, SubAssign::sub_assign, -);
        $crate::algebra::matrix::matrix_operators!(@number $packet { $($field),+ }, Mul::mul, MulAssign::mul_assign, *, L);
        $crate::algebra::matrix::matrix_operators!(@number $packet { $($field),+ }, Mul::mul, MulAssign::mul_assign, *, f32);
        $crate::algebra::matrix::matrix_operators!(@number $packet { $($field),+ }, Div::div, DivAssign::div_assign, /, L);
        $crate::algebra::matrix::matrix_operators!(@number $packet { $($field),+ }, Div::div, DivAssign::div_assign, /, f32);
        $crate::algebra::operators::assign_operator!($packet, Self, MulAssign::mul_assign, *);
        $crate::algebra::operators::assign_operator!($packet, $value, MulAssign::mul_assign, *);

        impl<L: $crate::Lanes> core::ops::Neg for $packet<L> {
            type Output = Self;
            #[inline(always)]
            fn neg(self) -> Self {
                Self { $($field: -self.$field),+ }
            }
        }

        impl<L: $crate::Lanes> $packet<L> {
            #[doc = concat!("[`", stringify!($value), "::is_finite`] on each lane.")]
            #[inline(always)]
            #[must_use]
            pub fn is_finite(&self) -> L::Mask {
                $(self.$field.is_finite())&+
            }

            #[doc = concat!("[`", stringify!($value), "::is_nan`] on each lane.")]
            #[inline(always)]
            #[must_use]
            pub fn is_nan(&self) -> L::Mask {
                $(self.$field.is_nan())|+
            }

            #[doc = concat!("[`", stringify!($value), "::abs_diff_eq`] on each lane.")]
            #[inline(always)]
            #[must_use]
            pub fn abs_diff_eq(&self, rhs: Self, max_abs_diff: impl Into<L>) -> L::Mask {
                let max_abs_diff = max_abs_diff.into();
                $(self.$field.abs_diff_eq(rhs.$field, max_abs_diff))&+
            }
        }
    };
    (@pair $packet:ident { $($field:ident),+ }, $trait:ident :: $method:ident, $assign:ident :: $assign_method:ident, $op:tt) => {
        impl<L: $crate::Lanes> core::ops::$trait for $packet<L> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, rhs: Self) -> Self {
                Self { $($field: self.$field $op rhs.$field),+ }
            }
        }
        $crate::algebra::operators::assign_operator!($packet, Self, $assign::$assign_method, $op);
    };
    (@number $packet:ident { $($field:ident),+ }, $trait:ident :: $method:ident, $assign:ident :: $assign_method:ident, $op:tt, $number:ty) => {
        impl<L: $crate::Lanes> core::ops::$trait<$number> for $packet<L> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, rhs: $number) -> Self {
                Self { $($field: self.$field $op rhs),+ }
            }
        }
        $crate::algebra::operators::assign_operator!($packet, $number, $assign::$assign_method, $op);
    };
}

/// Implements changes of basis for a packet of square matrices.
macro_rules! change_of_basis {
    ($packet:ident of $value:ident) => {
        impl<L: $crate::Lanes> $packet<L> {
            #[doc = concat!("[`", stringify!($value), "::change_of_basis`] on each lane.")]
            #[inline(always)]
            #[must_use]
            pub fn change_of_basis(from: &Self, to: &Self) -> Self {
                to.inverse() * *from
            }

            #[doc = concat!("[`", stringify!($value), "::in_basis`] on each lane.")]
            #[inline(always)]
            #[must_use]
            pub fn in_basis(&self, basis: &Self) -> Self {
                basis.inverse() * (*self * *basis)
            }
        }
    };
}

pub(crate) use change_of_basis;
pub(crate) use matrix_operators;
pub(crate) use product_operator;
