//! Removing the same entities from several arrays.
//!
//! The mask is read once, into short lists of moves, and each array then makes the moves of a list.

use alloc::vec::Vec;
use core::iter;

use crate::checks::check_lengths;
use crate::data::Element;
use crate::data::mask::WORD_BITS;
use crate::spatial::{BoxTree, TreeBox};
use crate::{Batch, Kernels, Mask};

/// The most moves in a list.
const MOVES: usize = 256;
/// If fewer than one in this many are dead, the living are moved a run at a time.
const RARE: usize = 24;

impl Kernels {
    /// Removes the entities of `dead` from each of some [`Arrays`], and returns how many are left.
    /// They keep their order. `dead` stays as it is.
    ///
    /// ```
    /// # use swathe::{Kernels, Mask, Vec3, Vec3Batch};
    /// let (mut positions, mut ages) = (Vec3Batch::filled(4, Vec3::ONE), vec![9.0, 1.0, 2.0, 3.0]);
    /// let dead: Mask = ages.iter().map(|&age| age > 5.0).collect();
    /// Kernels::detect().remove(&dead, (&mut positions, &mut ages));
    /// assert_eq!((positions.len(), ages), (3, vec![1.0, 2.0, 3.0]));
    /// ```
    ///
    /// # Panics
    ///
    /// Before it changes anything, if an array is not as long as `dead`.
    #[doc(alias = "retain", alias = "kill")]
    #[track_caller]
    pub fn remove(self, dead: &Mask, mut arrays: impl Arrays) -> usize {
        arrays.check("remove", dead.len());
        let left = close_up(dead, &mut |moves| arrays.make(moves));
        arrays.cut(left);
        left
    }

    /// [`remove`](Self::remove), filling each gap from the end, so that it takes time only for the
    /// dead. The result is that of `Vec::swap_remove` at each dead index, from the highest down.
    ///
    /// ```
    /// # use swathe::{Kernels, Mask};
    /// let (dead, mut ids) = (Mask::from_iter([true, false, false, false]), vec![0, 1, 2, 3]);
    /// Kernels::detect().swap_remove(&dead, &mut ids);
    /// assert_eq!(ids, [3, 1, 2]);
    /// ```
    #[doc(alias = "RemoveAtSwapBack")]
    #[track_caller]
    pub fn swap_remove(self, dead: &Mask, mut arrays: impl Arrays) -> usize {
        arrays.check("swap_remove", dead.len());
        let left = fill_from_end(dead, &mut |moves| arrays.make(moves));
        arrays.cut(left);
        left
    }
}

/// Copies to make in an array, in their order. It is not exported, which seals [`Arrays`].
#[derive(Clone, Copy, Debug)]
pub enum Moves<'a> {
    /// From one index to another.
    Singles(&'a [[usize; 2]]),
    /// From one index to another, with the number of values.
    Runs(&'a [[usize; 3]]),
    /// From the indices of a list, which count from `first`, to `to` and those after it.
    Listed { first: usize, list: &'a [u32], to: usize },
}

impl Moves<'_> {
    #[inline]
    fn make<T: Copy>(self, values: &mut [T]) {
        if let Self::Runs(runs) = self {
            runs.iter().for_each(|&[from, to, len]| values.copy_within(from..from + len, to));
        } else {
            self.singly(|from, to| values[to] = values[from]);
        }
    }

    #[inline(always)]
    fn singly(self, mut copy: impl FnMut(usize, usize)) {
        match self {
            Self::Singles(moves) => moves.iter().for_each(|&[from, to]| copy(from, to)),
            Self::Runs(runs) => {
                for &[from, to, len] in runs {
                    (0..len).for_each(|step| copy(from + step, to + step));
                }
            }
            Self::Listed { first, list, to } => {
                list.iter().zip(to..).for_each(|(&from, to)| copy(first + from as usize, to));
            }
        }
    }
}

/// Gives `make` a series of lists that together hold all of `moves`.
#[inline(always)]
fn in_lists<const N: usize>(
    moves: impl Iterator<Item = [usize; N]>,
    mut make: impl FnMut(&[[usize; N]]),
) {
    let (mut list, mut count) = ([[0; N]; MOVES], 0);
    moves.for_each(|next| {
        list[count] = next;
        count += 1;
        if count == MOVES {
            make(&list);
            count = 0;
        }
    });
    make(&list[..count]);
}

fn close_up(dead: &Mask, make: &mut dyn FnMut(Moves<'_>)) -> usize {
    let (len, count) = (dead.len(), dead.count_ones());
    if count * RARE < len {
        let gaps = dead.iter_ones().zip(dead.iter_ones().skip(1).chain([len]));
        let runs =
            (1..).zip(gaps).map(|(gone, (gap, next))| [gap + 1, gap + 1 - gone, next - gap - 1]);
        in_lists(runs, |moves| make(Moves::Runs(moves)));
    } else {
        let mut to = 0;
        dead.for_each_list(false, &mut |first, list| {
            make(Moves::Listed { first, list, to });
            to += list.len();
        });
    }
    len - count
}

fn fill_from_end(dead: &Mask, make: &mut dyn FnMut(Moves<'_>)) -> usize {
    let mut len = dead.len();
    let gaps = dead.words().iter().enumerate().rev().flat_map(|(index, &word)| {
        let mut rest = word;
        iter::from_fn(move || {
            let bit = rest.checked_ilog2()?;
            rest ^= 1 << bit;
            Some(index * WORD_BITS + bit as usize)
        })
    });
    let moves = gaps.map(|gap| {
        len -= 1;
        [len, gap]
    });
    in_lists(moves, |moves| make(Moves::Singles(moves)));
    len
}

/// What [`Kernels::remove`] and [`Kernels::swap_remove`] work on: `&mut` a `Vec` of any `Copy` type,
/// a [`Batch`], a [`Mask`], a [`BoxTree`] or a slice, or a tuple of up to eight of these, which may nest.
///
/// A slice keeps its length, and has the entities that are left at its start. For values that are
/// not `Copy`, `Vec::retain` and `Vec::swap_remove` give the same orders.
#[diagnostic::on_unimplemented(
    message = "entities cannot be removed from `{Self}`",
    note = "give `&mut` a `Vec` or slice of a `Copy` type, a `Batch`, a `Mask` or a tree, or a tuple of those"
)]
pub trait Arrays {
    #[doc(hidden)]
    #[track_caller]
    fn check(&self, pass: &str, len: usize);
    #[doc(hidden)]
    fn make(&mut self, moves: Moves<'_>);
    #[doc(hidden)]
    fn cut(&mut self, len: usize);
}

macro_rules! array {
    ([$($generics:tt)*] $type:ty, |$this:ident, $moves:ident| $make:expr $(, $truncate:ident)?) => {
        impl<$($generics)*> Arrays for &mut $type {
            fn check(&self, pass: &str, len: usize) {
                check_lengths(pass, self.len(), len);
            }

            fn make(&mut self, $moves: Moves<'_>) {
                let $this = self;
                $make
            }

            fn cut(&mut self, _len: usize) {
                $(self.$truncate(_len);)?
            }
        }
    };
}

array!([T: Copy] [T], |values, moves| moves.make(values));
array!([T: Copy] Vec<T>, |values, moves| moves.make(values), truncate);
array!([T: Element] Batch<T>, |batch, moves| {
    batch.slice_mut(..).slices.as_mut().iter_mut().for_each(|column| moves.make(column));
}, truncate);
array!([B: TreeBox] BoxTree<B>, |tree, moves| moves.singly(|from, to| tree.swap(from, to)), resize);
array!([] Mask, |mask, moves| moves.singly(|from, to| mask.set(to, mask.contains(from))), truncate);

macro_rules! tuples {
    ($(($($part:ident $field:tt),+))+) => {$(
        impl<$($part: Arrays),+> Arrays for ($($part,)+) {
            fn check(&self, pass: &str, len: usize) {
                $(self.$field.check(pass, len);)+
            }

            fn make(&mut self, moves: Moves<'_>) {
                $(self.$field.make(moves);)+
            }

            fn cut(&mut self, len: usize) {
                $(self.$field.cut(len);)+
            }
        }
    )+};
}

tuples! {
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7)
}
