//! A mask that a trial writes.

use std::ops::{Deref, DerefMut};

use swathe::data::MaskMut;
use swathe::{Mask, MaskOutput};

use crate::store::Store;

pub(crate) struct Bits {
    current: Mask,
    drawn: Mask,
    /// The entities that a pass may write, if not all.
    limit: Option<Mask>,
}

impl Bits {
    pub(crate) fn new(drawn: Mask, limit: Option<Mask>) -> Self {
        Self { current: drawn.clone(), drawn, limit }
    }
}

impl MaskOutput for Bits {
    #[inline(always)]
    fn view_mut(&mut self) -> MaskMut<'_> {
        match &self.limit {
            Some(rows) => self.current.view_mut().only(rows),
            None => self.current.view_mut(),
        }
    }
}

impl Deref for Bits {
    type Target = Mask;

    fn deref(&self) -> &Mask {
        &self.current
    }
}

impl DerefMut for Bits {
    fn deref_mut(&mut self) -> &mut Mask {
        &mut self.current
    }
}

impl Store for Bits {
    type Value = bool;

    fn len(&self) -> usize {
        self.current.len()
    }

    fn get(&self, index: usize) -> bool {
        self.current.contains(index)
    }

    fn is_spared(&self, index: usize) -> bool {
        self.limit.as_ref().is_some_and(|rows| !rows.contains(index))
    }

    fn write_bits(value: &bool, bits: &mut Vec<u32>) {
        bits.push(u32::from(*value));
    }

    fn restore(&mut self) {
        self.current.copy_from(&self.drawn);
    }

    fn guards_hold(&self) -> bool {
        self.current.iter_ones().all(|index| index < self.current.len())
    }
}
