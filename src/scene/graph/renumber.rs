//! Laying all the pages out afresh, after a scene has grown or shrunk by much.
//!
//! Pages that are near each other in space get numbers and memory that are too. A view then reads a
//! few long stretches, which the CPU fetches far faster than as many bytes from everywhere.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::{mem, ptr};

use super::Scene;
use super::page::{Group, Page, Slot, groups_of};
use super::pages::Pages;
use super::regions::{InRegion, TakePage};
use crate::data::mask::ones_of;
use crate::spatial::bits::lanes_of;
use crate::{Aabb, Flags, Lanes, Vec3, f32x8};

impl TakePage for &mut Vec<usize> {
    #[inline(always)]
    fn take<L: Lanes>(&mut self, page: usize, _: bool) {
        self.push(page);
    }
}

impl Scene {
    /// Every page with a node must have a home, and no edit may be waiting.
    #[inline]
    pub(super) fn renumber_pages(&mut self) {
        let mut old = mem::replace(&mut self.pages, Pages::new(self.kernels));
        let (mut order, everywhere) = (Vec::new(), Aabb::new(Vec3::NEG_INFINITY, Vec3::INFINITY));
        old.index_homes();
        old.homes.walk::<f32x8>(None, &mut InRegion(&everywhere, &mut order));

        let pages = &mut self.pages;
        pages.list.reserve_exact(order.len());
        pages.bounds.reserve_exact(order.len());
        for was in order {
            let (page, number) = (mem::replace(&mut old[was], Page::EMPTY), pages.open());
            for seat in ones_of(page.seats.used) {
                self.table[page.unnamed(seat).index].set_slot(Slot::new(number, seat));
            }
            (pages[number], pages.bounds[number]) = (page, old.bounds[was]);
            for (mask, old) in pages.masks().into_iter().zip(old.masks()) {
                mask.set(number, old.contains(was));
            }
        }
        pages.index_homes();
        pages.tree.rebuild(&pages.bounds);
        for (number, page) in pages.list.iter().enumerate() {
            pages.tree.set_layers(number, Flags::from_bits(page.layers));
        }

        let taken =
            pages.list.iter_mut().flat_map(|page| &mut page.groups).filter_map(Option::take);
        let mut groups = to_rising_addresses(taken.collect()).into_iter();
        for page in &mut pages.list {
            lanes_of(groups_of(page.seats.used))
                .for_each(|group| page.groups[group] = groups.next());
        }
    }
}

/// Returns the same groups in the same order, after trading their memory so that it rises.
#[inline]
#[allow(clippy::vec_box, reason = "the boxes go to pages")]
fn to_rising_addresses(mut groups: Vec<Box<Group>>) -> Vec<Box<Group>> {
    let address = |group: &Group| ptr::from_ref(group).addr();
    // The box that the contents of each are to go to.
    let mut targets = Vec::from_iter(0..groups.len());
    targets.sort_unstable_by_key(|&index| address(&groups[index]));
    for index in 0..groups.len() {
        while let Ok([here, there]) = groups.get_disjoint_mut([index, targets[index]]) {
            mem::swap(&mut **here, &mut **there);
            let settled = targets[index];
            targets.swap(index, settled);
        }
    }
    groups.sort_unstable_by_key(|group| address(group));
    groups
}
