//! The operator boilerplate of the matrix types.

/// Implements `a * b` where the result has the type of `b`.
macro_rules! product_operator {
    ($type:ty, $rhs:ty, |$a:ident, $b:ident| $product:expr) => {
        impl core::ops::Mul<$rhs> for $type {
            type Output = $rhs;
            #[inline(always)]
            fn mul(self, $b: $rhs) -> $rhs {
                let $a = self;
                $product
            }
        }
    };
}

/// Implements the operators that act entry by entry, `*=` and `Product`, given `*` between two
/// matrices.
macro_rules! matrix_operators {
    ($type:ident { $($field:ident),+ }) => {
        $crate::algebra::matrix::matrix_operators!(@pair $type { $($field),+ }, Add::add, AddAssign::add_assign, +);
        $crate::algebra::matrix::matrix_operators!(@pair $type { $($field),+ }, Sub::sub, SubAssign::sub_assign, -);
        $crate::algebra::matrix::matrix_operators!(@number $type { $($field),+ }, Mul::mul, MulAssign::mul_assign, *);
        $crate::algebra::matrix::matrix_operators!(@number $type { $($field),+ }, Div::div, DivAssign::div_assign, /);
        $crate::algebra::operators::assign_operator!($type, $type, MulAssign::mul_assign, *);
        $crate::algebra::matrix::product_operator!(f32, $type, |factor, matrix| matrix * factor);

        impl core::ops::Neg for $type {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                Self { $($field: -self.$field),+ }
            }
        }

        impl core::iter::Sum for $type {
            #[inline]
            fn sum<I: Iterator<Item = Self>>(matrices: I) -> Self {
                matrices.fold(Self::ZERO, |sum, matrix| sum + matrix)
            }
        }

        impl core::iter::Product for $type {
            #[inline]
            fn product<I: Iterator<Item = Self>>(matrices: I) -> Self {
                matrices.reduce(|product, matrix| product * matrix).unwrap_or(Self::IDENTITY)
            }
        }
    };
    (@pair $type:ident { $($field:ident),+ }, $trait:ident :: $method:ident, $assign:ident :: $assign_method:ident, $op:tt) => {
        impl core::ops::$trait for $type {
            type Output = Self;
            #[inline]
            fn $method(self, rhs: Self) -> Self {
                Self { $($field: self.$field $op rhs.$field),+ }
            }
        }
        $crate::algebra::operators::assign_operator!($type, $type, $assign::$assign_method, $op);
    };
    (@number $type:ident { $($field:ident),+ }, $trait:ident :: $method:ident, $assign:ident :: $assign_method:ident, $op:tt) => {
        impl core::ops::$trait<f32> for $type {
            type Output = Self;
            #[inline]
            fn $method(self, rhs: f32) -> Self {
                Self { $($field: self.$field $op rhs),+ }
            }
        }
        $crate::algebra::operators::assign_operator!($type, f32, $assign::$assign_method, $op);
    };
}

/// Implements changes of basis for a square matrix, from its inverse.
macro_rules! change_of_basis {
    ($type:ident) => {
        impl $type {
            /// Returns the matrix that takes coordinates along the columns of `from` to coordinates
            /// along the columns of `to`. It is zero if `to` has no inverse.
            #[inline]
            #[must_use]
            pub fn change_of_basis(from: &Self, to: &Self) -> Self {
                to.inverse() * *from
            }

            /// Returns the same map, acting on coordinates along the columns of `basis`. It is zero
            /// if `basis` has no inverse.
            #[inline]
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
