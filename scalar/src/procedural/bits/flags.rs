//! A set of up to 32 things.

use core::fmt;
use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

/// Thirty-two flags, such as the layers that an entity is on. A pass reads a slice of them as `u32`s.
///
/// ```
/// # use swathe_scalar::Flags;
/// const WATER: Flags = Flags::bit(4);
/// const SHIPS: Flags = Flags::bit(9);
///
/// let mut layers = WATER | SHIPS;
/// layers.clear(WATER);
/// assert!(layers.contains(SHIPS) && !layers.intersects(WATER));
/// ```
#[doc(alias = "LayerMask")]
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
#[repr(transparent)]
pub struct Flags(pub(crate) u32);

impl Flags {
    /// No flag.
    pub const NONE: Self = Self(0);
    /// Every flag.
    pub const ALL: Self = Self(u32::MAX);

    /// Returns flag number `index` alone.
    ///
    /// # Panics
    ///
    /// If `index` is 32 or more. In a constant, that is an error at compile time.
    #[inline]
    #[must_use]
    #[track_caller]
    pub const fn bit(index: u32) -> Self {
        Self::try_bit(index).expect("a flag's index must be below 32")
    }

    /// Returns flag number `index` alone, or `None` if `index` is 32 or more.
    #[inline]
    #[must_use]
    pub const fn try_bit(index: u32) -> Option<Self> {
        if index < u32::BITS { Some(Self(1 << index)) } else { None }
    }

    /// Makes flag `i` from bit `i`.
    #[inline]
    #[must_use]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// Returns flag `i` as bit `i`.
    #[inline]
    #[must_use]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// Turns `flags` on.
    #[inline]
    pub const fn set(&mut self, flags: Self) {
        self.0 |= flags.0;
    }

    /// Turns `flags` off.
    #[inline]
    pub const fn clear(&mut self, flags: Self) {
        self.0 &= !flags.0;
    }

    /// Turns each of `flags` off if it is on, and on if it is off.
    #[inline]
    pub const fn toggle(&mut self, flags: Self) {
        self.0 ^= flags.0;
    }

    /// Turns `flags` on or off.
    #[inline]
    pub const fn set_to(&mut self, flags: Self, on: bool) {
        if on { self.set(flags) } else { self.clear(flags) }
    }

    /// Returns the flags of either: `|`, for constants.
    #[inline]
    #[must_use]
    pub const fn union(self, flags: Self) -> Self {
        Self(self.0 | flags.0)
    }

    /// Returns whether all of `flags` are on, which is true of [`NONE`](Self::NONE).
    #[doc(alias = "HasFlag")]
    #[inline]
    #[must_use]
    pub const fn contains(self, flags: Self) -> bool {
        self.0 & flags.0 == flags.0
    }

    /// Returns whether any of `flags` is on, which is false of [`NONE`](Self::NONE).
    #[inline]
    #[must_use]
    pub const fn intersects(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    /// Returns whether no flag is on.
    #[inline]
    #[must_use]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Returns the number of flags that are on.
    #[inline]
    #[must_use]
    pub const fn count_ones(self) -> u32 {
        self.0.count_ones()
    }

    /// Returns the indices of the flags that are on, lowest first.
    #[inline]
    pub fn iter_ones(self) -> impl Iterator<Item = u32> {
        (0..u32::BITS).filter(move |&index| self.contains(Self::bit(index)))
    }
}

impl From<u32> for Flags {
    #[inline]
    fn from(bits: u32) -> Self {
        Self(bits)
    }
}

impl From<Flags> for u32 {
    #[inline]
    fn from(flags: Flags) -> Self {
        flags.0
    }
}

macro_rules! set_operator {
    ($trait:ident :: $method:ident, $assign_trait:ident :: $assign:ident) => {
        impl $trait for Flags {
            type Output = Self;
            #[inline]
            fn $method(self, rhs: Self) -> Self {
                Self(self.0.$method(rhs.0))
            }
        }

        impl $assign_trait for Flags {
            #[inline]
            fn $assign(&mut self, rhs: Self) {
                self.0.$assign(rhs.0);
            }
        }
    };
}

set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign);
set_operator!(BitOr::bitor, BitOrAssign::bitor_assign);
set_operator!(BitXor::bitxor, BitXorAssign::bitxor_assign);

impl Not for Flags {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl fmt::Debug for Flags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Flags({:#b})", self.0)
    }
}
