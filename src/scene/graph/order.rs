//! Putting what a view sees in order, and finding its draws.

use alloc::vec::Vec;
use core::iter;
use core::ops::Range;

use swathe_scalar::shared::key_recipe;

use super::cull::{MIRRORED, Seen};
use super::lists::{Draw, List};
use super::view::{DrawView, Order};
use crate::{DrawKeys, SortOrder};

impl Seen {
    /// Iterates over the material and the depth of each.
    #[inline]
    fn pairs(&self) -> impl Iterator<Item = (u32, u32)> {
        self.materials[..self.len].iter().copied().zip(self.depths.iter().copied())
    }
}

/// Returns the bits that any of some numbers has.
#[inline]
fn union(numbers: &[u32]) -> u32 {
    numbers.iter().fold(0, |all, number| all | number)
}

impl List {
    /// Fills `slots` with what a view has `seen`, in its order, and finds the draws.
    #[inline]
    pub(super) fn sort<'a>(
        &mut self,
        view: &DrawView<'_>,
        seen: impl Iterator<Item = &'a Seen> + Clone,
        slots: &mut [u32],
    ) {
        seen.clone().fold(0, |start, seen| {
            slots[start..][..seen.len].copy_from_slice(&seen.slots[..seen.len]);
            start + seen.len
        });
        let (levels, first) = (view.levels() as u32, self.instances.start as u32);
        let draw = |(material, run): (u32, Range<usize>)| Draw {
            mesh: material / levels,
            level: material % levels,
            is_mirrored: false,
            instances: first + run.start as u32..first + run.end as u32,
        };
        let (keys, radix) = &mut self.keys;
        keys.clear();
        match view.order {
            Order::ByMesh => {
                seen.for_each(|seen| keys.extend_from_slice(&seen.materials[..seen.len]));
                radix.sort(keys, slots);
                self.draws.extend(runs(keys, |material| material).map(draw));
            }
            Order::FrontToBack(forward) => {
                // The keys depend only on how many bits the highest material has.
                let bits =
                    seen.clone().fold(0, |all, seen| all | union(&seen.materials[..seen.len]));
                let opaque = DrawKeys::opaque(view.eye, forward, bits.saturating_add(1));
                let recipe = key_recipe(&opaque);
                seen.for_each(|seen| {
                    keys.extend(seen.pairs().map(|(material, depth)| recipe.join(material, depth)))
                });
                radix.sort(keys, slots);
                self.draws.extend(runs(keys, |key| opaque.material(key)).map(draw));
            }
            Order::BackToFront(_) => {
                let (keys, sorter) = &mut self.blended;
                let key = |(material, depth)| u64::from(depth) << 32 | u64::from(material);
                keys.clear();
                seen.for_each(|seen| keys.extend(seen.pairs().map(key)));
                sorter.sort(&*keys, SortOrder::Ascending, slots);
                self.draws.extend(sorter.runs(|key| key as u32).map(draw));
            }
        }
        if union(slots) & MIRRORED != 0 {
            self.split_mirrored(slots, !matches!(view.order, Order::BackToFront(_)));
        }
    }

    /// Cuts each draw wherever mirrored and plain instances meet, and clears their marks. If it `may_reorder`,
    /// a draw's mirrored instances first go to its end.
    #[inline]
    fn split_mirrored(&mut self, slots: &mut [u32], may_reorder: bool) {
        let (count, first) = (self.draws.len(), self.instances.start as u32);
        for number in 0..count {
            let draw = self.draws[number].clone();
            let Range { mut start, end } = draw.instances;
            let run = &mut slots[(start - first) as usize..(end - first) as usize];
            if may_reorder {
                mirrored_last(run, &mut self.keys.0);
            }
            for alike in run.chunk_by(|a, b| (a ^ b) & MIRRORED == 0) {
                let instances = start..start + alike.len() as u32;
                start = instances.end;
                self.draws.push(Draw { is_mirrored: alike[0] & MIRRORED != 0, instances, ..draw });
            }
            run.iter_mut().for_each(|slot| *slot &= !MIRRORED);
        }
        self.draws.drain(..count);
    }
}

/// Each kind keeps its order.
#[inline]
fn mirrored_last(slots: &mut [u32], room: &mut Vec<u32>) {
    room.clear();
    room.extend(slots.iter().filter(|&slot| slot & MIRRORED == 0));
    room.extend(slots.iter().filter(|&slot| slot & MIRRORED != 0));
    slots.copy_from_slice(room);
}

/// Iterates over the runs of sorted keys that have one material, which never falls as the key rises.
/// So a long run needs only a few looks, at steps that double.
#[inline]
fn runs(keys: &[u32], material: impl Fn(u32) -> u32) -> impl Iterator<Item = (u32, Range<usize>)> {
    let mut end = 0;
    iter::from_fn(move || {
        let (start, rest) = (end, &keys[end..]);
        let (value, mut reach) = (material(*rest.first()?), 1);
        while rest.get(reach).is_some_and(|&key| material(key) == value) {
            reach *= 2;
        }
        let unsure = &rest[reach / 2..reach.min(rest.len())];
        end += reach / 2 + unsure.partition_point(|&key| material(key) == value);
        Some((value, start..end))
    })
}
