//! `+=` and its kin, for the private lane types.

/// Gives a type the assigning form of each operator that it has, with any right side.
macro_rules! assigning_operators {
    ([$($generics:tt)*] $type:ty) => {
        assigning_operators!(@one [$($generics)*] $type, Add::add, AddAssign::add_assign);
        assigning_operators!(@one [$($generics)*] $type, Sub::sub, SubAssign::sub_assign);
        assigning_operators!(@one [$($generics)*] $type, Mul::mul, MulAssign::mul_assign);
        assigning_operators!(@one [$($generics)*] $type, Div::div, DivAssign::div_assign);
        assigning_operators!(@one [$($generics)*] $type, BitAnd::bitand, BitAndAssign::bitand_assign);
        assigning_operators!(@one [$($generics)*] $type, BitOr::bitor, BitOrAssign::bitor_assign);
        assigning_operators!(@one [$($generics)*] $type, BitXor::bitxor, BitXorAssign::bitxor_assign);
        assigning_operators!(@one [$($generics)*] $type, Shl::shl, ShlAssign::shl_assign);
        assigning_operators!(@one [$($generics)*] $type, Shr::shr, ShrAssign::shr_assign);
    };
    (@one [$($generics:tt)*] $type:ty, $plain:ident::$operate:ident, $trait:ident::$method:ident) => {
        impl<Rhs, $($generics)*> core::ops::$trait<Rhs> for $type
        where
            Self: Copy + core::ops::$plain<Rhs, Output = Self>,
        {
            #[cfg_attr(debug_assertions, inline)]
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn $method(&mut self, rhs: Rhs) {
                *self = core::ops::$plain::$operate(*self, rhs);
            }
        }
    };
}

pub(super) use assigning_operators;
