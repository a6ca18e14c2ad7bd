//! The formulas that are the same in two, three and four dimensions.

mod components;
pub(crate) mod length;
mod motion;
mod project;

use core::ops::{Add, Div, Mul, Sub};

use bytemuck::Pod;

use crate::{Lanes, packet};

/// What those formulas need of a packet of vectors.
pub(crate) trait Vector<L: Lanes>:
    Pod + Add<Output = Self> + Sub<Output = Self> + Mul<L, Output = Self> + Div<L, Output = Self>
{
    fn dot(self, rhs: Self) -> L;

    #[inline(always)]
    fn select(mask: L::Mask, if_true: Self, if_false: Self) -> Self {
        packet::select::<L, Self>(mask, &if_true, if_false)
    }
}
