//! The driver for passes that test each entity against many regions, with a mask for each.
//!
//! It loads a block of entities once, and runs every region's test over it while it is in the
//! nearest cache.

mod bank;

use core::marker::PhantomData;

pub(crate) use bank::{Bank, BankBits};
use swathe_simd::Lanes;
use swathe_simd::shared::Task;

use super::{Kernel, Packet, Read, Written, spread};
use crate::checks::{check_lengths, lengths_differ};
use crate::view::Mixed;
use crate::{Element, Kernels, MaskOutput};

/// Enough groups to pay for loading a region's constants.
const BLOCK: usize = 16;

/// An entity, with the work that all regions share already done.
pub(crate) trait Target {
    /// What it is made from.
    type Input: Read<BankBits>;
    type Lanes<L: Lanes>: Copy;

    fn single(input: Value<Self>) -> Self;
    fn lanes<L: Lanes>(input: Packet<Value<Self>, L>) -> Self::Lanes<L>;
}

type Value<T> = <<T as Target>::Input as Read<BankBits>>::Value;
pub(crate) type Views<'a, T> = <<T as Target>::Input as Read<BankBits>>::View<'a>;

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

/// A [`Kernel`] from a target to a `bool`.
pub(crate) trait Test<T: Target> {
    fn single(&self, target: T) -> bool;
    fn lanes<L: Lanes>(&self, targets: &T::Lanes<L>) -> L::Mask;
}

impl<T: Element, K: Kernel<T, bool>> Test<T> for K {
    #[inline(always)]
    fn single(&self, target: T) -> bool {
        Kernel::single(self, target)
    }

    #[inline(always)]
    fn lanes<L: Lanes>(&self, targets: &Packet<T, L>) -> L::Mask {
        Kernel::lanes::<L>(self, *targets)
    }
}

/// Something that can hold a `T`. [`regions!`] implements it.
pub(crate) trait Region<T: Target>: Sized + Sync {
    fn test(&self) -> impl Test<T>;

    /// Calls [`fill_bank`]. It is not generic, so the loops are compiled in this crate.
    fn fill(kernels: Kernels, regions: &[Self], input: &Views<'_, T>, bank: &mut Bank<'_>);

    /// Checks the lengths, and writes each region's mask.
    #[track_caller]
    fn run(
        kernels: Kernels,
        pass: &str,
        regions: &[Self],
        input: Views<'_, T>,
        masks: &mut [impl MaskOutput],
    ) {
        let (wanted, given) = (regions.len(), masks.len());
        assert!(
            wanted == given,
            "{pass}: lengths differ: it writes {wanted} masks, but has {given}"
        );
        let Some(len) = masks.first_mut().map(|mask| mask.view_mut().len()) else { return };
        for mask in &mut *masks {
            check_lengths(pass, len, mask.view_mut().len());
        }
        if let Some(other) = T::Input::other_len(&input, len) {
            lengths_differ(pass, len, other);
        }

        let mut done = 0;
        while done < wanted {
            let mut bank = Bank::take(&mut masks[done..]);
            let count = bank.masks().count();
            Self::fill(kernels, &regions[done..done + count], &input, &mut bank);
            done += count;
        }
    }
}

/// Implements [`Region`] for each of some targets, from the way to make a region's test.
macro_rules! regions {
    ($region:ty: $test:expr, for $($target:ty),+) => {$(
        impl $crate::driver::Region<$target> for $region {
            #[inline(always)]
            fn test(&self) -> impl $crate::driver::Test<$target> {
                ($test)(self)
            }

            #[inline(never)]
            fn fill(
                kernels: $crate::Kernels,
                regions: &[Self],
                input: &$crate::driver::Views<'_, $target>,
                bank: &mut $crate::driver::Bank<'_>,
            ) {
                $crate::driver::fill_bank::<$target, Self>(kernels, regions, input, bank);
            }
        }
    )+};
}

pub(crate) use regions;

#[inline(always)]
pub(crate) fn fill_bank<T: Target, R: Region<T>>(
    kernels: Kernels,
    regions: &[R],
    input: &Views<'_, T>,
    bank: &mut Bank<'_>,
) {
    spread::<T::Input, BankBits>(kernels, input, bank, &|input, bank| {
        let blocks = Blocks::<T, R> { regions, input, bank, target: PhantomData };
        let done = kernels.dispatcher.run(blocks).unwrap_or(0);
        let len = BankBits::len(bank);
        let input = T::Input::for_loop::<Mixed>(input, len);
        for (slot, region) in regions.iter().enumerate().filter(|_| done < len) {
            let test = region.test();
            for index in done..len {
                let inside = test.single(T::single(T::Input::get(&input, bank, index)));
                bool::set(bank.mask(slot), index, inside);
            }
        }
    });
}

struct Blocks<'call, 'input, 'output, T: Target, R> {
    regions: &'call [R],
    input: &'call Views<'input, T>,
    bank: &'call mut Bank<'output>,
    target: PhantomData<T>,
}

impl<T: Target, R: Region<T>> Task for Blocks<'_, '_, '_, T, R> {
    /// The number of entities done.
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(&mut self) -> usize {
        let len = BankBits::len(self.bank);
        let input = T::Input::for_loop::<Mixed>(self.input, len);
        let groups = len / L::WIDTH;
        let mut block = [None; BLOCK];
        for first in (0..groups).step_by(BLOCK) {
            let block = &mut block[..BLOCK.min(groups - first)];
            for (group, slot) in (first..).zip(&mut *block) {
                *slot = Some(T::lanes::<L>(T::Input::load::<L, Mixed>(&input, self.bank, group)));
            }
            for (region, mask) in self.regions.iter().zip(self.bank.masks()) {
                let (test, mut mask) = (region.test(), bool::for_loop::<Mixed>(mask, len));
                for (group, slot) in (first..).zip(&*block) {
                    if let Some(targets) = slot {
                        bool::store::<L, Mixed>(&mut mask, group, &test.lanes::<L>(targets));
                    }
                }
            }
        }
        groups * L::WIDTH
    }
}
