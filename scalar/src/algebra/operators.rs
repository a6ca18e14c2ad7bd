//! The operator boilerplate of the value types.

/// Implements `a op= b` as `a = a op b`.
macro_rules! assign_operator {
    ($type:ty, $rhs:ty, $trait:ident :: $method:ident, $op:tt) => {
        impl core::ops::$trait<$rhs> for $type {
            #[inline]
            fn $method(&mut self, rhs: $rhs) {
                *self = *self $op rhs;
            }
        }
    };
}

/// Implements one operator component by component: between two vectors, and with an `f32` on
/// either side.
macro_rules! componentwise_operator {
    ($type:ident { $($field:ident),+ }, $trait:ident :: $method:ident, $assign:ident :: $assign_method:ident, $op:tt) => {
        impl core::ops::$trait for $type {
            type Output = Self;
            #[inline]
            fn $method(self, rhs: Self) -> Self {
                Self { $($field: self.$field $op rhs.$field),+ }
            }
        }

        impl core::ops::$trait<f32> for $type {
            type Output = Self;
            #[inline]
            fn $method(self, rhs: f32) -> Self {
                Self { $($field: self.$field $op rhs),+ }
            }
        }

        impl core::ops::$trait<$type> for f32 {
            type Output = $type;
            #[inline]
            fn $method(self, rhs: $type) -> $type {
                $type { $($field: self $op rhs.$field),+ }
            }
        }

        $crate::algebra::operators::assign_operator!($type, $type, $assign::$assign_method, $op);
        $crate::algebra::operators::assign_operator!($type, f32, $assign::$assign_method, $op);
    };
}

/// Implements arithmetic, indexing, `Sum` and [`Vector`](crate::algebra::vector::Vector) for a vector.
macro_rules! vector_operators {
    ($type:ident { $($field:ident),+ }) => {
        $crate::algebra::operators::componentwise_operator!($type { $($field),+ }, Add::add, AddAssign::add_assign, +);
        $crate::algebra::operators::componentwise_operator!($type { $($field),+ }, Sub::sub, SubAssign::sub_assign, -);
        $crate::algebra::operators::componentwise_operator!($type { $($field),+ }, Mul::mul, MulAssign::mul_assign, *);
        $crate::algebra::operators::componentwise_operator!($type { $($field),+ }, Div::div, DivAssign::div_assign, /);

        impl core::ops::Neg for $type {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                Self { $($field: -self.$field),+ }
            }
        }

        impl core::ops::Index<usize> for $type {
            type Output = f32;
            #[inline]
            fn index(&self, index: usize) -> &f32 {
                [$(&self.$field),+][index]
            }
        }

        impl core::ops::IndexMut<usize> for $type {
            #[inline]
            fn index_mut(&mut self, index: usize) -> &mut f32 {
                &mut bytemuck::must_cast_slice_mut(core::slice::from_mut(self))[index]
            }
        }

        impl core::iter::Sum for $type {
            #[inline]
            fn sum<I: Iterator<Item = Self>>(vectors: I) -> Self {
                vectors.fold(Self::ZERO, |sum, vector| sum + vector)
            }
        }

        impl<'a> core::iter::Sum<&'a Self> for $type {
            #[inline]
            fn sum<I: Iterator<Item = &'a Self>>(vectors: I) -> Self {
                vectors.copied().sum()
            }
        }

        impl $crate::algebra::vector::Vector for $type {
            const ZERO: Self = Self::ZERO;

            #[inline]
            fn dot(self, rhs: Self) -> f32 {
                self.dot(rhs)
            }

            #[inline]
            fn zip(self, rhs: Self, f: impl Fn(f32, f32) -> f32) -> Self {
                Self { $($field: f(self.$field, rhs.$field)),+ }
            }

            #[inline]
            fn reduce(self, f: impl Fn(f32, f32) -> f32) -> f32 {
                let [first, rest @ ..] = self.to_array();
                rest.into_iter().fold(first, f)
            }

            #[inline]
            fn all(self, test: impl Fn(f32) -> bool) -> bool {
                $(test(self.$field))&+
            }
        }
    };
}

/// Implements `From` both ways with `[f32; N]`, and `Display` as that array.
macro_rules! array_conversions {
    ($type:ident, $len:literal) => {
        impl From<[f32; $len]> for $type {
            #[inline]
            fn from(array: [f32; $len]) -> Self {
                Self::from_array(array)
            }
        }

        impl From<$type> for [f32; $len] {
            #[inline]
            fn from(value: $type) -> Self {
                value.to_array()
            }
        }

        impl core::fmt::Display for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                $crate::algebra::operators::write_list(f, &self.to_array())
            }
        }
    };
}

pub(crate) use array_conversions;
pub(crate) use assign_operator;
pub(crate) use componentwise_operator;
pub(crate) use vector_operators;

/// Writes `[a, b, c]`, applying the caller's width and precision to each item.
pub(crate) fn write_list(
    f: &mut core::fmt::Formatter<'_>,
    items: &[impl core::fmt::Display],
) -> core::fmt::Result {
    f.write_str("[")?;
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            f.write_str(", ")?;
        }
        item.fmt(f)?;
    }
    f.write_str("]")
}
