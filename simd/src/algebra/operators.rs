//! The operator boilerplate of the packet types.

/// Implements `a op= b` as `a = a op b`.
macro_rules! assign_operator {
    ($packet:ident, $rhs:ty, $trait:ident :: $method:ident, $op:tt) => {
        impl<L: $crate::Lanes> core::ops::$trait<$rhs> for $packet<L> {
            #[inline(always)]
            fn $method(&mut self, rhs: $rhs) {
                *self = *self $op rhs;
            }
        }
    };
}

/// Implements one operator component by component. The right side is a packet, a value for all
/// lanes, a number for each lane or a number for all; a number may stand on the left too.
macro_rules! componentwise_operator {
    ($packet:ident of $value:ty { $($field:ident),+ }, $trait:ident :: $method:ident, $assign:ident :: $assign_method:ident, $op:tt) => {
        impl<L: $crate::Lanes> core::ops::$trait for $packet<L> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, rhs: Self) -> Self {
                Self { $($field: self.$field $op rhs.$field),+ }
            }
        }

        impl<L: $crate::Lanes> core::ops::$trait<$value> for $packet<L> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, rhs: $value) -> Self {
                Self { $($field: self.$field $op rhs.$field),+ }
            }
        }

        impl<L: $crate::Lanes> core::ops::$trait<L> for $packet<L> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, rhs: L) -> Self {
                Self { $($field: self.$field $op rhs),+ }
            }
        }

        impl<L: $crate::Lanes> core::ops::$trait<f32> for $packet<L> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, rhs: f32) -> Self {
                self $op L::splat(rhs)
            }
        }

        impl<L: $crate::Lanes> core::ops::$trait<$packet<L>> for f32 {
            type Output = $packet<L>;
            #[inline(always)]
            fn $method(self, rhs: $packet<L>) -> $packet<L> {
                $packet { $($field: L::splat(self) $op rhs.$field),+ }
            }
        }

        impl core::ops::$trait<$packet<Self>> for wide::f32x8 {
            type Output = $packet<Self>;
            #[inline(always)]
            fn $method(self, rhs: $packet<Self>) -> $packet<Self> {
                $packet { $($field: self $op rhs.$field),+ }
            }
        }

        $crate::algebra::operators::assign_operator!($packet, Self, $assign::$assign_method, $op);
        $crate::algebra::operators::assign_operator!($packet, $value, $assign::$assign_method, $op);
        $crate::algebra::operators::assign_operator!($packet, L, $assign::$assign_method, $op);
        $crate::algebra::operators::assign_operator!($packet, f32, $assign::$assign_method, $op);
    };
}

/// Implements arithmetic and [`Vector`](crate::algebra::vector::Vector) for a packet of vectors.
macro_rules! vector_operators {
    ($packet:ident of $value:ty { $($field:ident),+ }) => {
        $crate::algebra::operators::componentwise_operator!($packet of $value { $($field),+ }, Add::add, AddAssign::add_assign, +);
        $crate::algebra::operators::componentwise_operator!($packet of $value { $($field),+ }, Sub::sub, SubAssign::sub_assign, -);
        $crate::algebra::operators::componentwise_operator!($packet of $value { $($field),+ }, Mul::mul, MulAssign::mul_assign, *);
        $crate::algebra::operators::componentwise_operator!($packet of $value { $($field),+ }, Div::div, DivAssign::div_assign, /);

        impl<L: $crate::Lanes> core::ops::Neg for $packet<L> {
            type Output = Self;
            #[inline(always)]
            fn neg(self) -> Self {
                Self { $($field: -self.$field),+ }
            }
        }

        impl<L: $crate::Lanes> $crate::algebra::vector::Vector<L> for $packet<L> {
            #[inline(always)]
            fn dot(self, rhs: Self) -> L {
                self.dot(rhs)
            }
        }
    };
}

pub(crate) use assign_operator;
pub(crate) use componentwise_operator;
pub(crate) use vector_operators;

/// The docs of a method that a macro writes: a link to the single-value method of the same name.
macro_rules! twin_of {
    ($value:ident :: $method:ident) => {
        concat!(
            "[`",
            stringify!($value),
            "::",
            stringify!($method),
            "`]",
            "(swathe_scalar::",
            stringify!($value),
            "::",
            stringify!($method),
            ") on each lane."
        )
    };
}

pub(crate) use twin_of;
