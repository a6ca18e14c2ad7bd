//! Copying the matrices of sorted instances from their pages to the caller's buffer.
//!
//! They lie all over the view, so this waits for memory. While it writes one block of instances, it
//! therefore finds the matrices of the next, and asks for them.

use core::ops::Range;

use swathe_simd::shared::prefetch;

use super::Scene;
use super::lists::List;
use super::page::{Page, Slot};
use crate::draw::pack_scattered;
use crate::spatial::bits::LANES;
use crate::{Affine3, MatrixLayout, Slots, Vec3};

/// The matrices of so many nodes that are near each other stay in the CPU's cache and its TLB.
const BAND: usize = 8192;
const BLOCK: usize = 32;

/// Packs some instances that follow each other.
pub(super) struct Packer<'a> {
    pages: &'a [Page],
    slots: &'a [u32],
    bytes: &'a mut [u8],
    /// With the stride and the offset.
    layout: (MatrixLayout, usize, usize),
    /// The block that is to be written next, and its matrices.
    waiting: Range<usize>,
    maps: [&'a Affine3; BLOCK],
}

impl<'a> Packer<'a> {
    #[inline]
    pub(super) fn new(
        scene: &'a Scene,
        slots: &'a [u32],
        bytes: &'a mut [u8],
        layout: (MatrixLayout, usize, usize),
    ) -> Self {
        Self {
            pages: &scene.pages.list,
            slots,
            bytes,
            layout,
            waiting: 0..0,
            maps: [&Affine3::ZERO; BLOCK],
        }
    }

    /// Packs those of a list's instances that are its own, which start at the `first` of all.
    ///
    /// One draw ranges over the whole view, but its first part lies where every other draw's first
    /// part does. So a long list is taken in bands: the first part of each draw, then the second, and so on.
    #[inline]
    pub(super) fn pack(&mut self, list: &List, first: usize, eye: Vec3) {
        let (len, own) = (list.instances.len(), self.slots.len());
        let mut take = |piece: [usize; 2]| {
            let [start, end] = piece.map(|it| it.saturating_sub(first).min(own));
            (start..end)
                .step_by(BLOCK)
                .for_each(|start| self.turn_to(start..end.min(start + BLOCK), eye));
        };
        let bands = (len / BAND).min(len / 4 / list.draws.len().max(1));
        if bands < 2 {
            take([list.instances.start, list.instances.end]);
        } else {
            for band in 0..bands {
                for draw in &list.draws {
                    let [start, end] =
                        [draw.instances.start, draw.instances.end].map(|it| it as usize);
                    let size = (end - start).div_ceil(bands).next_multiple_of(BLOCK);
                    take([start + band * size, end.min(start + (band + 1) * size)]);
                }
            }
        }
        self.turn_to(0..0, eye);
    }

    /// Writes the block that is waiting, and makes `next` that.
    #[inline]
    fn turn_to(&mut self, next: Range<usize>, eye: Vec3) {
        let (pages, slots, maps) = (self.pages, &self.slots[next.clone()], &mut self.maps);
        let find = |slot: Slot| {
            let map = &pages[slot.page()].group(slot.seat() / LANES).world[slot.lane()];
            prefetch(map);
            map
        };
        let (Range { start, end }, (layout, stride, offset)) = (self.waiting.clone(), self.layout);
        let into = Slots::new(&mut self.bytes[start * stride..end * stride], stride, offset);
        pack_scattered(
            layout,
            #[inline(always)]
            |step| {
                let map = maps[step % BLOCK];
                if let Some(&slot) = slots.get(step) {
                    maps[step % BLOCK] = find(Slot(slot));
                }
                map
            },
            eye,
            into,
        );
        maps.iter_mut()
            .zip(slots)
            .skip(end - start)
            .for_each(|(map, &slot)| *map = find(Slot(slot)));
        self.waiting = next;
    }
}
