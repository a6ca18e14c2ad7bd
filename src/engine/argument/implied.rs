//! Inputs that the caller does not supply.

use swathe_simd::shared::components_mut;
use swathe_simd::{IntLanes, Lanes, layout};

use super::{Argument, Read, Reading, Write, Writing};
use crate::data::view::Entities;
use crate::engine::{Block, Layouts, Room};

/// The input that makes a pass work in place: what its output holds now.
#[derive(Clone, Copy, Debug)]
pub struct Current;

impl Argument<Reading> for Current {
    type View<'a> = Self;
    type Cursor<'a> = ();

    #[inline]
    fn reborrow<'a>(_: &'a mut Self::View<'_>) -> Self::View<'a> {
        Self
    }

    #[inline]
    fn take_front<'a>(_: &mut Self::View<'a>, _: usize) -> Self::View<'a> {
        Self
    }

    #[inline]
    fn stage<'a>(_: &'a mut Self::View<'_>, _: &'a Block<'a>, _: &mut Room<'a>) -> Self::View<'a> {
        Self
    }

    #[inline(always)]
    fn cursor<'a, S: Layouts>(_: &'a mut Self::View<'_>, _: usize) -> Self::Cursor<'a> {}
}

impl<Out: Write> Read<Out> for Current {
    type Value = Out;

    const READS_OUTPUT: bool = true;

    #[inline(always)]
    fn get<S: Layouts>((): &(), output: &Out::Cursor<'_>, index: usize) -> Out {
        Out::current::<S>(output, index)
    }

    #[inline(always)]
    fn load<L: Lanes, S: Layouts>(
        (): &(),
        output: &Out::Cursor<'_>,
        group: usize,
    ) -> Out::Packet<L> {
        Out::current_group::<L, S>(output, group)
    }
}

/// The input that is each entity's own index. A formula gets its low 32 bits.
#[derive(Clone, Copy, Debug)]
pub struct Index;

/// The view of [`Index`].
#[derive(Clone, Copy, Debug)]
pub struct Indices<'a> {
    /// The index of the part's first entity.
    first: usize,
    /// The entities of a block that are not neighbours, counted from `first`.
    picked: Option<&'a [usize]>,
}

impl Indices<'_> {
    /// The indices of a whole pass.
    pub(crate) const ALL: Self = Self { first: 0, picked: None };

    /// Returns the index of the entity at `position` in this part or block.
    #[inline(always)]
    pub(crate) fn at(self, position: usize) -> usize {
        self.first + self.picked.map_or(position, |picked| picked[position])
    }

    #[inline(always)]
    pub(crate) fn are_neighbours(self) -> bool {
        self.picked.is_none()
    }
}

impl Argument<Reading> for Index {
    type View<'a> = Indices<'a>;
    type Cursor<'a> = Indices<'a>;

    #[inline]
    fn reborrow<'a>(view: &'a mut Self::View<'_>) -> Self::View<'a> {
        *view
    }

    #[inline]
    fn take_front<'a>(view: &mut Self::View<'a>, count: usize) -> Self::View<'a> {
        let front = *view;
        view.first += count;
        front
    }

    #[inline]
    fn stage<'a>(
        view: &'a mut Self::View<'_>,
        block: &'a Block<'a>,
        _: &mut Room<'a>,
    ) -> Self::View<'a> {
        match &block.entities {
            Entities::Run(run) => Indices { first: view.first + run.start, picked: None },
            Entities::Picked(indices) => Indices { first: view.first, picked: Some(indices) },
        }
    }

    #[inline(always)]
    fn cursor<'a, S: Layouts>(view: &'a mut Self::View<'_>, _: usize) -> Self::Cursor<'a> {
        *view
    }
}

impl<Out: Argument<Writing>> Read<Out> for Index {
    type Value = u32;

    #[inline(always)]
    fn get<S: Layouts>(cursor: &Indices<'_>, _: &Out::Cursor<'_>, index: usize) -> u32 {
        cursor.at(index) as u32
    }

    /// In the tail of neighbours, the spare lanes count on.
    #[inline(always)]
    fn load<L: Lanes, S: Layouts>(
        cursor: &Indices<'_>,
        _: &Out::Cursor<'_>,
        group: usize,
    ) -> L::Bits {
        let position = group * L::WIDTH;
        match cursor.picked {
            None => layout::lane_indices::<L>() + L::Bits::splat(cursor.at(position) as u32),
            Some(picked) => {
                let mut indices = L::Bits::splat(0);
                for (lane, index) in components_mut(&mut indices).iter_mut().enumerate() {
                    *index = cursor.at((position + lane).min(picked.len() - 1)) as u32;
                }
                indices
            }
        }
    }
}
