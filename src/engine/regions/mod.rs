//! Passes that test each entity against many regions, with a mask for each.
//!
//! The loop loads a few groups of entities once, and runs every region's test over them while they
//! are in the nearest cache.

mod bank;

use core::marker::PhantomData;
use core::ops::Range;

pub(crate) use bank::Bank;
use bank::{Masks, take_alike};
use swathe_simd::Lanes;

use super::{Argument, Compiled, Cost, Formula, Loop, Packet, Pass, Read, Reading, Write};
use crate::checks::check_lengths;
use crate::data::Element;
use crate::data::view::Layouts;
use crate::{Kernels, MaskOutput};

/// Enough groups to pay for loading a region's constants.
const GROUPS: usize = 16;

/// An entity, with the work that all regions share already done.
pub(crate) trait Target: Sync {
    /// What it is made from.
    type Input: Read<()>;
    type Lanes<L: Lanes>: Copy;

    fn single(input: Value<Self>) -> Self;
    fn lanes<L: Lanes>(input: Packet<Value<Self>, L>) -> Self::Lanes<L>;
}

type Value<T> = <<T as Target>::Input as Read<()>>::Value;
type Views<'a, T> = <<T as Target>::Input as Argument<Reading>>::View<'a>;
type Cursors<'a, T> = <<T as Target>::Input as Argument<Reading>>::Cursor<'a>;

impl<T: Element> Target for T {
    type Input = T;
    type Lanes<L: Lanes> = Packet<T, L>;

    #[inline(always)]
    fn single(input: T) -> T {
        input
    }

    #[inline(always)]
    fn lanes<L: Lanes>(input: Packet<T, L>) -> Packet<T, L> {
        input
    }
}

/// A [`Formula`] from a target to a `bool`.
pub(crate) trait Test<T: Target> {
    fn single(&self, target: T) -> bool;
    fn lanes<L: Lanes>(&self, targets: &T::Lanes<L>) -> L::Mask;
}

impl<T: Element, F: Formula<T, bool>> Test<T> for F {
    #[inline(always)]
    fn single(&self, target: T) -> bool {
        Formula::single(self, target)
    }

    #[inline(always)]
    fn lanes<L: Lanes>(&self, targets: &Packet<T, L>) -> L::Mask {
        Formula::lanes::<L>(self, *targets)
    }
}

/// Something that can hold a `T`.
pub(crate) trait Region<T: Target>: Sync {
    fn test(&self) -> impl Test<T>;
}

/// The pass that tests `T`s against the regions of one bank.
pub(crate) struct InRegions<'a, R, T>(&'a [R], PhantomData<T>);

/// Checks the lengths, and writes each region's mask.
#[track_caller]
pub(crate) fn in_regions<T: Target, R>(
    kernels: Kernels,
    name: &str,
    regions: &[R],
    mut input: Views<'_, T>,
    masks: &mut [impl MaskOutput],
) where
    R: for<'a> Compiled<InRegions<'a, R, T>, T::Input, Bank>,
{
    let (wanted, given) = (regions.len(), masks.len());
    assert!(wanted == given, "{name}: lengths differ: it writes {wanted} masks, but has {given}");
    let mut lengths = masks.iter_mut().map(|mask| mask.view_mut().len());
    let Some(len) = lengths.next() else { return };
    for other in lengths {
        check_lengths(name, len, other);
    }

    let mut done = 0;
    while done < wanted {
        let mut bank = take_alike(&mut masks[done..]);
        let count = bank.iter().flatten().count();
        let mut pass = InRegions(&regions[done..done + count], PhantomData);
        R::run_compiled(kernels, name, &mut pass, &mut input, &mut bank);
        done += count;
    }
}

impl<T: Target, R: Region<T>> Pass<T::Input, Bank> for InRegions<'_, R, T> {
    #[inline(always)]
    fn run(
        &mut self,
        kernels: Kernels,
        name: &str,
        input: &mut Views<'_, T>,
        masks: &mut Masks<'_>,
    ) {
        self.drive(kernels, name, &mut (), input, masks);
    }
}

impl<T: Target, R: Region<T>> Loop<T::Input, Bank> for InRegions<'_, R, T> {
    type State = ();

    const COST: Cost = Cost::Broad;

    #[inline(always)]
    fn singly<S: Layouts>(
        &self,
        (): &mut (),
        input: Cursors<'_, T>,
        mut masks: Masks<'_>,
        len: usize,
    ) {
        for (region, mask) in self.0.iter().zip(masks.iter_mut().flatten()) {
            let test = region.test();
            bool::fill::<S>(
                mask,
                len,
                #[inline(always)]
                |_, index| test.single(T::single(T::Input::get::<S>(&input, &(), index))),
            );
        }
    }

    #[inline(always)]
    fn in_groups<L: Lanes, S: Layouts>(
        &self,
        (): &mut (),
        input: Cursors<'_, T>,
        mut masks: Masks<'_>,
        _: usize,
        groups: Range<usize>,
    ) {
        let mut loaded = [None; GROUPS];
        for first in groups.clone().step_by(GROUPS) {
            let loaded = &mut loaded[..GROUPS.min(groups.end - first)];
            for (group, slot) in (first..).zip(&mut *loaded) {
                *slot = Some(T::lanes::<L>(T::Input::load::<L, S>(&input, &(), group)));
            }
            for (region, mask) in self.0.iter().zip(masks.iter_mut().flatten()) {
                let (test, mut mask) = (region.test(), mask.view_mut());
                for (group, slot) in (first..).zip(&*loaded) {
                    if let Some(targets) = slot {
                        bool::store::<L, S>(&mut mask, group, &test.lanes::<L>(targets));
                    }
                }
            }
        }
    }
}
