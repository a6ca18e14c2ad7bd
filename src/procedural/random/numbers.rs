//! The draws that need one word. Four of them share a block, so they have a loop of their own.

use core::ops::Range;

use bytemuck::must_cast_slice;
use swathe_scalar::shared::{Draw, FloatRange, below, unit};
use swathe_simd::layout;
use swathe_simd::shared::{self as lanes, Below, Task, WordBuffer};

use super::draws_for;
use crate::driver::{Index, Kernel, Read, Written, kernel, spread};
use crate::view::AllRows;
use crate::{IntLanes, Kernels, Lanes, MaskMut, MaskOutput, Output, Random, ViewMut};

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
        let out = out.view_mut();
        fill_f32(self, draws_for("fill_f32", random, out.len()), out);
    }

    /// Fills `out` with draws of [`Random::range_f32`].
    #[track_caller]
    pub fn fill_range_f32(
        self,
        random: &mut Random,
        range: Range<f32>,
        out: &mut (impl Output<f32> + ?Sized),
    ) {
        let out = out.view_mut();
        fill_range_f32(self, draws_for("fill_range_f32", random, out.len()), range, out);
    }

    /// Fills `out` with draws of [`Random::next_u32`].
    #[track_caller]
    pub fn fill_u32(self, random: &mut Random, out: &mut (impl Output<u32> + ?Sized)) {
        let out = out.view_mut();
        fill_u32(self, draws_for("fill_u32", random, out.len()), out);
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
        let out = out.view_mut();
        fill_range_u32(self, draws_for("fill_range_u32", random, out.len()), range, out);
    }

    /// Sets each bit to a draw of [`Random::chance`].
    #[track_caller]
    pub fn fill_chance(self, random: &mut Random, probability: f32, out: &mut impl MaskOutput) {
        let out = out.view_mut();
        fill_chance(self, draws_for("fill_chance", random, bool::len(&out)), probability, out);
    }
}

// These are not generic, which keeps their loops in this crate.

#[inline(never)]
fn fill_f32(kernels: Kernels, first: Draw, out: ViewMut<'_, f32>) {
    fill::<_, f32>(kernels, first, Unit, out);
}

#[inline(never)]
fn fill_range_f32(kernels: Kernels, first: Draw, range: Range<f32>, out: ViewMut<'_, f32>) {
    fill::<_, f32>(kernels, first, Floats(FloatRange::new(&range)), out);
}

#[inline(never)]
fn fill_u32(kernels: Kernels, first: Draw, out: ViewMut<'_, u32>) {
    fill::<_, u32>(kernels, first, Word, out);
}

#[inline(never)]
fn fill_range_u32(kernels: Kernels, first: Draw, range: Range<u32>, out: ViewMut<'_, u32>) {
    let below = Below::new(range.end.saturating_sub(range.start));
    fill::<_, u32>(kernels, first, Integers { first, start: range.start, below }, out);
}

#[inline(never)]
fn fill_chance(kernels: Kernels, first: Draw, probability: f32, out: MaskMut<'_>) {
    fill::<_, bool>(kernels, first, Chance(probability), out);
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

kernel! { Unit: |_, word: u32, _: u32| -> f32 { unit(word) } lanes { lanes::unit(word) } }
kernel! { Word: |_, word: u32, _: u32| -> u32 { word } }

kernel! {
    Floats: |this, word: u32, _: u32| -> f32 { this.0.pick(word) }
    lanes { lanes::pick_float(&this.0, word) }
}

kernel! {
    Integers: |this, word: u32, index: u32| -> u32 {
        this.start + below(this.below.count, word, this.first.after(index.into()))
    }
    lanes { L::Bits::splat(this.start) + this.below.pick::<L>(word, this.first, index) }
}

kernel! {
    Chance: |this, word: u32, _: u32| -> bool { unit(word) < this.0 }
    lanes { lanes::unit::<L>(word).cmplt(this.0) }
}

/// Gives `kernel` each entity's word and index.
#[inline(always)]
fn fill<K, Out>(kernels: Kernels, first: Draw, kernel: K, mut output: Out::View<'_>)
where
    K: Kernel<(u32, u32), Out>,
    Out: Written,
{
    spread::<Index, Out>(kernels, &Index(0), &mut output, &|&start, output| {
        let (first, len) = (first.after(start.0.into()), Out::len(output));
        let groups = Groups::<K, Out> { kernel, first, start, output };
        let done = if len < FEWEST { 0 } else { kernels.dispatcher.run(groups).unwrap_or(0) };

        let mut output = Out::for_loop::<AllRows>(output, len);
        let mut random =
            Random::new(first.seed).with_stream(first.stream).with_position(first.position);
        random.skip(done as u64);
        for index in done..len {
            Out::set(
                &mut output,
                index,
                kernel.single((random.next_u32(), start.0 + index as u32)),
            );
        }
    });
}

/// Fewer draws than this are done before the lanes would have their first words.
const FEWEST: usize = 24;

struct Groups<'call, 'output, K, Out: Written> {
    kernel: K,
    /// The draw and the index of the first entity of `output`.
    first: Draw,
    start: Index,
    output: &'call mut Out::View<'output>,
}

impl<K: Kernel<(u32, u32), Out>, Out: Written> Task for Groups<'_, '_, K, Out> {
    /// The number of entities done.
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(&mut self) -> usize {
        let Self { kernel, first, start, .. } = *self;
        let len = Out::len(self.output);
        let mut output = Out::for_loop::<AllRows>(self.output, len);
        let mut buffer = WordBuffer::<L>::zeroed();

        let groups = len / L::WIDTH;
        for done in (0..groups).step_by(WordBuffer::<L>::GROUPS) {
            let run = done..groups.min(done + WordBuffer::<L>::GROUPS);
            let words = buffer.fill(first.after((done * L::WIDTH) as u64), run.len());
            for (group, words) in run.zip(words.chunks_exact(L::WIDTH)) {
                let words = layout::load::<L>(must_cast_slice(words)).to_bits();
                let indices = <Index as Read<Out>>::load::<L, AllRows>(&start, &output, group);
                Out::store::<L, AllRows>(&mut output, group, &kernel.lanes::<L>((words, indices)));
            }
        }
        groups * L::WIDTH
    }
}
