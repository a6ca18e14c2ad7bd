//! Reductions of the caller's own.

use core::any::type_name;
use core::ops::Range;

use swathe_simd::layout;

use super::Seal;
use crate::engine::{Argument, Cost, Layouts, Loop, Read, Reading};
use crate::lanes::{KernelInputs, Operand, Packet};
use crate::{Kernels, Lanes, f32x8};

/// A way of your own to reduce all entities to one value, such as a sum, a count or a greatest.
///
/// [`Kernels::reduce`] combines the values in one order, which depends on nothing but their number.
/// So even a sum of floats has the same bits on every backend, in every layout and on any threads.
/// Implement it inside [`inlined!`](crate::inlined).
///
/// ```
/// use swathe::{Kernels, Lanes, Reduction, Vec3, Vec3xN, inlined};
///
/// /// The sum of mass times position, and the sum of the masses.
/// #[derive(Clone, Copy)]
/// struct Moments;
///
/// inlined! {
///     impl Reduction for Moments {
///         type In = (Vec3, f32);
///         type Out = (Vec3, f32);
///
///         fn map<L: Lanes>(&self, (position, mass): (Vec3xN<L>, L)) -> (Vec3xN<L>, L) {
///             (position * mass, mass)
///         }
///
///         fn combine<L: Lanes>(&self, a: (Vec3xN<L>, L), b: (Vec3xN<L>, L)) -> (Vec3xN<L>, L) {
///             (a.0 + b.0, a.1 + b.1)
///         }
///     }
/// }
///
/// let (positions, masses) = ([Vec3::ZERO, Vec3::X * 4.0], [3.0, 1.0]);
/// let (moment, mass) = Kernels::detect().reduce(&Moments, (&positions, &masses), (Vec3::ZERO, 0.0));
/// assert_eq!(moment / mass, Vec3::X);
/// ```
pub trait Reduction: Copy + Sync {
    /// What it reads for each entity: a value type, `bool` for a mask, or a tuple of them.
    type In: Operand + Read<(), Value = Self::In>;
    /// The result: a value type, `bool`, or a tuple of them.
    type Out: Operand + Send + Sync;

    /// Returns what the entity in each lane contributes.
    fn map<L: Lanes>(&self, input: Packet<Self::In, L>) -> Packet<Self::Out, L>;
    /// Makes one result of two, in each lane. Either may cover the earlier entities.
    fn combine<L: Lanes>(
        &self,
        a: Packet<Self::Out, L>,
        b: Packet<Self::Out, L>,
    ) -> Packet<Self::Out, L>;
}

impl Kernels {
    /// Runs a [`Reduction`] of your own over every entity.
    ///
    /// `identity` is the result for no entities, and must change nothing that it is combined with:
    /// 0 for a sum, infinity for a least value. Inputs that are all shared count as one entity.
    ///
    /// The loops are compiled in your crate, at its optimisation level.
    #[doc(alias = "fold", alias = "sum")]
    #[must_use]
    #[track_caller]
    pub fn reduce<R: Reduction>(
        self,
        reduction: &R,
        inputs: impl KernelInputs<R::In, ()>,
        identity: R::Out,
    ) -> R::Out {
        let (reducing, mut totals) = (Reducing(*reduction), [identity; TOTALS]);
        reducing.drive(self, type_name::<R>(), &mut totals, &mut inputs.views(Seal), &mut ());
        let mut count = TOTALS;
        while count > 1 {
            count /= 2;
            for index in 0..count {
                totals[index] = reducing.combine(totals[index], totals[index + count]);
            }
        }
        totals[0]
    }
}

/// Each entity goes into the running total of its index modulo this, whatever the lanes' width.
const TOTALS: usize = 16;

struct Reducing<R>(R);

impl<R: Reduction> Reducing<R> {
    /// There is no scalar form, so one value fills every lane of the baseline.
    #[inline]
    fn combine(&self, a: R::Out, b: R::Out) -> R::Out {
        let both = self.0.combine::<f32x8>(a.splat_lanes::<f32x8>(), b.splat_lanes::<f32x8>());
        R::Out::from_lane::<f32x8>(&both, 0)
    }
}

type Cursor<'a, R> = <<R as Reduction>::In as Argument<Reading>>::Cursor<'a>;

impl<R: Reduction> Loop<R::In, ()> for Reducing<R> {
    type State = [R::Out; TOTALS];

    const COST: Cost = Cost::Light;
    const IS_ORDERED: bool = true;

    #[inline(always)]
    fn singly<S: Layouts>(
        &self,
        totals: &mut Self::State,
        input: Cursor<'_, R>,
        (): (),
        len: usize,
    ) {
        for index in 0..len {
            let input = R::In::get::<S>(&input, &(), index).splat_lanes::<f32x8>();
            let value = R::Out::from_lane::<f32x8>(&self.0.map::<f32x8>(input), 0);
            totals[index % TOTALS] = self.combine(totals[index % TOTALS], value);
        }
    }

    #[inline(always)]
    fn in_groups<L: Lanes, S: Layouts>(
        &self,
        totals: &mut Self::State,
        input: Cursor<'_, R>,
        (): (),
        len: usize,
        groups: Range<usize>,
    ) {
        let (reduction, takes_turns) = (self.0, L::WIDTH < TOTALS);
        // With eight lanes the totals are two vectors, which change places after each group.
        let place = |group: usize, lane: usize| (group * L::WIDTH + lane) % TOTALS;
        let mut next = R::Out::lanes_from_fn::<L>(|lane| totals[place(groups.start, lane)]);
        let mut other = R::Out::lanes_from_fn::<L>(|lane| totals[place(groups.start + 1, lane)]);
        for group in groups.clone() {
            let mut total = reduction
                .combine::<L>(next, reduction.map::<L>(R::In::load::<L, S>(&input, &(), group)));
            if S::TAIL && group >= len / L::WIDTH {
                total = R::Out::select_lanes::<L>(
                    layout::first_lanes::<L>(len % L::WIDTH),
                    total,
                    next,
                );
            }
            (next, other) = if takes_turns { (other, total) } else { (total, total) };
        }
        for lane in 0..L::WIDTH {
            totals[place(groups.end + 1, lane)] = R::Out::from_lane::<L>(&other, lane);
            totals[place(groups.end, lane)] = R::Out::from_lane::<L>(&next, lane);
        }
    }

    fn join(&self, totals: &mut Self::State, later: Self::State) {
        for (total, later) in totals.iter_mut().zip(later) {
            *total = self.combine(*total, later);
        }
    }
}
