//! The draws that need one word. Four of them share a block, so they have a loop of their own.

use core::ops::Range;

use bytemuck::must_cast_slice;
use swathe_scalar::shared::{Draw, FloatRange, below, unit};
use swathe_simd::layout;
use swathe_simd::shared::{self as lanes, Below, WordBuffer};

use super::draws_for;
use crate::engine::{
    Argument, Cost, Formula, Index, Indices, Layouts, Loop, Mixed, Packet, Tail, Whole, Write,
    Writing, compiled,
};
use crate::{IntLanes, Kernels, Lanes, MaskOutput, Output, Random};

impl Kernels {
    /// Fills `out` with draws of [`Random::next_f32`].
    ///
    /// Every `fill_` pass gives the values of one single draw for each entity in turn, and leaves
    /// `random` where those would. An entity that a mask leaves out still uses up its draw.
    ///
    /// ```
    /// # use swathe::{Kernels, Random};
    /// let (mut in_bulk, mut singly) = (Random::new(7), Random::new(7));
    /// let mut phases = [0.0; 100];
    /// Kernels::detect().fill_f32(&mut in_bulk, &mut phases);
    /// assert_eq!(phases, [(); 100].map(|()| singly.next_f32()));
    /// assert_eq!(in_bulk, singly);
    /// ```
    ///
    /// # Panics
    ///
    /// Every `fill_` pass panics if there are 2^32 entities or more.
    #[track_caller]
    pub fn fill_f32(self, random: &mut Random, out: &mut (impl Output<f32> + ?Sized)) {
        let mut out = out.view_mut();
        let first = draws_for("fill_f32", random, out.len());
        fill_units(self, first, Unit, &mut out);
    }

    /// Fills `out` with draws of [`Random::range_f32`].
    #[track_caller]
    pub fn fill_range_f32(
        self,
        random: &mut Random,
        range: Range<f32>,
        out: &mut (impl Output<f32> + ?Sized),
    ) {
        let mut out = out.view_mut();
        let first = draws_for("fill_range_f32", random, out.len());
        fill_floats(self, first, Floats(FloatRange::new(&range)), &mut out);
    }

    /// Fills `out` with draws of [`Random::next_u32`].
    #[track_caller]
    pub fn fill_u32(self, random: &mut Random, out: &mut (impl Output<u32> + ?Sized)) {
        let mut out = out.view_mut();
        let first = draws_for("fill_u32", random, out.len());
        fill_words(self, first, Word, &mut out);
    }

    /// Fills `out` with draws of [`Random::range_u32`].
    ///
    /// For a range of `n` values, up to `n` draws in 2^32 are finished one at a time.
    #[track_caller]
    pub fn fill_range_u32(
        self,
        random: &mut Random,
        range: Range<u32>,
        out: &mut (impl Output<u32> + ?Sized),
    ) {
        let mut out = out.view_mut();
        let first = draws_for("fill_range_u32", random, out.len());
        let below = Below::new(range.end.saturating_sub(range.start));
        fill_integers(self, first, Integers { first, start: range.start, below }, &mut out);
    }

    /// Sets each bit to a draw of [`Random::chance`].
    #[track_caller]
    pub fn fill_chance(self, random: &mut Random, probability: f32, out: &mut impl MaskOutput) {
        let mut out = out.view_mut();
        let first = draws_for("fill_chance", random, out.len());
        fill_bits(self, first, Chance(probability), &mut out);
    }
}

#[derive(Clone, Copy)]
struct Unit;

#[derive(Clone, Copy)]
struct Floats(FloatRange);

#[derive(Clone, Copy)]
struct Word;

#[derive(Clone, Copy)]
struct Integers {
    first: Draw,
    start: u32,
    below: Below,
}

#[derive(Clone, Copy)]
struct Chance(f32);

/// Declares how each kind makes its result of an entity's word and index, and the function that fills with it.
macro_rules! kinds {
    ($($fill:ident: $kind:ty => $out:ty, |$this:tt, $word:tt, $index:tt| $single:expr, lanes => $lanes:expr;)+) => {$(
        impl Formula<(u32, u32), $out> for $kind {
            #[inline(always)]
            fn single(&self, ($word, $index): (u32, u32)) -> $out {
                let $this = self;
                $single
            }

            #[inline(always)]
            fn lanes<L: Lanes>(&self, ($word, $index): (L::Bits, L::Bits)) -> Packet<$out, L> {
                let $this = self;
                $lanes
            }
        }

        compiled! {
            fn $fill(kernels: Kernels, first: Draw, kind: $kind, out: &mut <$out as Argument<Writing>>::View<'_>) {
                let (fill, mut indices) = (Fill(first, kind), Indices::ALL);
                Loop::<Index, $out>::drive(&fill, kernels, "fill", &mut (), &mut indices, out);
            }
        }
    )+};
}

kinds! {
    fill_units: Unit => f32, |_, word, _| unit(word), lanes => lanes::unit(word);
    fill_words: Word => u32, |_, word, _| word, lanes => word;
    fill_floats: Floats => f32, |this, word, _| this.0.pick(word),
        lanes => lanes::pick_float(&this.0, word);
    fill_integers: Integers => u32,
        |this, word, index| this.start + below(this.below.count, word, this.first.after(index.into())),
        lanes => L::Bits::splat(this.start) + this.below.pick::<L>(word, this.first, index);
    fill_bits: Chance => bool, |this, word, _| unit(word) < this.0,
        lanes => lanes::unit::<L>(word).cmplt(this.0);
}

/// The pass that gives a formula each entity's word and index, from this first draw on.
#[derive(Clone, Copy)]
struct Fill<F>(Draw, F);

/// Fewer draws than this are done before the lanes would have their first words.
const FEWEST: usize = 24;

macro_rules! fills {
    ($($out:ty),+) => {$(
        impl<F: Formula<(u32, u32), $out>> Loop<Index, $out> for Fill<F> {
            type State = ();

            const COST: Cost = Cost::Broad;

            #[inline(always)]
            fn singly<S: Layouts>(&self, (): &mut (), indices: Indices<'_>, output: <$out as Argument<Writing>>::Cursor<'_>, len: usize) {
                self.fill_singly::<$out>(indices, output, len);
            }

            #[inline(always)]
            fn in_groups<L: Lanes, S: Layouts>(&self, (): &mut (), indices: Indices<'_>, output: <$out as Argument<Writing>>::Cursor<'_>, len: usize, groups: Range<usize>) {
                self.fill_in_groups::<L, $out>(indices, output, len, groups);
            }
        }
    )+};
}

// One impl for every output would overlap with that of all formulas.
fills!(f32, u32, bool);

impl<F> Fill<F> {
    #[inline(never)]
    fn fill_singly<Out: Write>(&self, indices: Indices<'_>, mut output: Out::Cursor<'_>, len: usize)
    where
        F: Formula<(u32, u32), Out>,
    {
        let Self(first, formula) = *self;
        let (mut block, mut block_number) = ([0; 4], u64::MAX);
        Out::fill::<Mixed>(&mut output, len, |_, position| {
            let index = indices.at(position);
            let draw = first.after(index as u64);
            if draw.position / 4 != block_number {
                (block, block_number) = (draw.shared_block(), draw.position / 4);
            }
            formula.single((block[(draw.position % 4) as usize], index as u32))
        });
    }

    #[inline(always)]
    fn fill_in_groups<L: Lanes, Out: Write>(
        &self,
        indices: Indices<'_>,
        mut output: Out::Cursor<'_>,
        len: usize,
        groups: Range<usize>,
    ) where
        F: Formula<(u32, u32), Out>,
    {
        if len < FEWEST || !indices.are_neighbours() {
            return self.fill_singly::<Out>(indices, output, len);
        }
        let Self(first, formula) = *self;
        let (start, mut buffer) = (indices.at(0), WordBuffer::<L>::zeroed());
        for done in groups.clone().step_by(WordBuffer::<L>::GROUPS) {
            let run = done..groups.end.min(done + WordBuffer::<L>::GROUPS);
            let words = buffer.fill(first.after((start + done * L::WIDTH) as u64), run.len());
            for (group, words) in run.zip(words.chunks_exact(L::WIDTH)) {
                let words = layout::load::<L>(must_cast_slice(words)).to_bits();
                let indices =
                    layout::lane_indices::<L>() + L::Bits::splat((start + group * L::WIDTH) as u32);
                let results = formula.lanes::<L>((words, indices));
                if group < len / L::WIDTH {
                    Out::store::<L, Whole<Mixed>>(&mut output, group, &results);
                } else {
                    Out::store::<L, Tail<Mixed>>(&mut output, group, &results);
                }
            }
        }
    }
}
