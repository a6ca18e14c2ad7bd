//! Masks as sets.

use core::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign,
};

use super::Mask;
use crate::checks::check_lengths;

impl Mask {
    /// Replaces every bit with that of `other`, without allocating.
    ///
    /// # Panics
    ///
    /// If the lengths differ.
    #[track_caller]
    pub fn copy_from(&mut self, other: &Self) {
        self.combine("Mask::copy_from", other, |_, b| b);
    }

    /// `operation` must turn two clear bits into a clear one, to keep the spare bits zero.
    #[track_caller]
    fn combine(&mut self, name: &str, other: &Self, operation: impl Fn(u64, u64) -> u64) {
        check_lengths(name, self.len, other.len);
        for (word, &other) in self.words.iter_mut().zip(&other.words) {
            *word = operation(*word, other);
        }
    }
}

macro_rules! set_operator {
    ($name:literal, $trait:ident :: $method:ident, $assign:ident :: $assign_method:ident, $operation:expr) => {
        impl $assign<&Self> for Mask {
            #[track_caller]
            fn $assign_method(&mut self, rhs: &Self) {
                self.combine($name, rhs, $operation);
            }
        }

        impl $trait for &Mask {
            type Output = Mask;

            #[track_caller]
            fn $method(self, rhs: Self) -> Mask {
                let mut result = self.clone();
                result.$assign_method(rhs);
                result
            }
        }
    };
}

set_operator!("Mask & Mask", BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
set_operator!("Mask | Mask", BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
set_operator!("Mask ^ Mask", BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a ^ b);
set_operator!("Mask - Mask", Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

impl Not for Mask {
    type Output = Self;

    fn not(mut self) -> Self {
        self.invert();
        self
    }
}

impl Not for &Mask {
    type Output = Mask;

    fn not(self) -> Mask {
        !self.clone()
    }
}
