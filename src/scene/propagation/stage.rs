//! The first half of a block's work: its local transforms, as packets of matrices.

use bytemuck::{cast_slice_mut, must_cast_slice, must_cast_slice_mut};
use swathe_simd::shared::{Task, Width};
use swathe_simd::{Lanes, layout};

use super::block::{Block, Nodes, STEPS};
use super::locals::LocalViews;
use crate::data::view::Entities;
use crate::data::{Element, View};
use crate::engine::{Mixed, Reader, affordable};
use crate::lanes::Affine3x8;
use crate::{Affine3, Affine3xN, Quat, Vec3};

/// The local matrices of a block.
pub(super) type Staged = [Affine3x8; STEPS / 8];

/// Room for the local transforms of a block, in any form.
pub(super) type Room = [f32; STEPS * Affine3::COMPONENTS];

pub(super) struct Stage<'call, 'views> {
    pub(super) block: &'call Block<'call>,
    pub(super) locals: &'call LocalViews<'views>,
    pub(super) room: &'call mut Room,
    pub(super) staged: &'call mut Staged,
}

impl Task for Stage<'_, '_> {
    type Output = ();

    const WIDTH: Width = affordable(Width::Natural);

    #[inline(always)]
    fn run<L: Lanes>(&mut self) {
        let (block, staged) = (self.block, &mut *self.staged);
        let groups = (0..STEPS / L::WIDTH).filter(|&group| block.wanted_in::<L>(group) != 0);
        match self.locals {
            LocalViews::Affines(maps) => {
                let maps = Source::new(maps, block, self.room);
                for group in groups {
                    store(&maps.load::<L>(group), group, staged);
                }
            }
            LocalViews::Transforms(transforms) => {
                let transforms = Source::new(transforms, block, self.room);
                for group in groups {
                    store(&transforms.load::<L>(group).to_affine3(), group, staged);
                }
            }
            LocalViews::Parts(scales, rotations, translations) => {
                let (for_scales, rest) = self.room.split_at_mut(STEPS * Vec3::COMPONENTS);
                let (for_rotations, rest) = rest.split_at_mut(STEPS * Quat::COMPONENTS);
                let scales = Source::new(scales, block, for_scales);
                let rotations = Source::new(rotations, block, for_rotations);
                let translations = Source::new(translations, block, rest);
                for group in groups {
                    let maps = Affine3xN::from_scale_rotation_translation(
                        scales.load::<L>(group),
                        rotations.load::<L>(group),
                        translations.load::<L>(group),
                    );
                    store(&maps, group, staged);
                }
            }
        }
    }
}

#[inline(always)]
fn store<L: Lanes>(maps: &Affine3xN<L>, group: usize, staged: &mut Staged) {
    let packets = &mut staged[layout::eights_of_group::<L>(group)];
    layout::store_packets::<L, _>(maps, must_cast_slice_mut(packets));
}

/// One input's values for the steps of a block.
enum Source<'call, T: Element> {
    /// They lie in the view, from this index on.
    InPlace(Reader<'call, T>, usize),
    Gathered(&'call [T]),
}

impl<'call, T: Element> Source<'call, T> {
    #[inline(always)]
    fn new(view: &'call View<'_, T>, block: &Block<'_>, room: &'call mut [f32]) -> Self {
        if let Nodes::From(first) = block.nodes
            && view.is_direct()
            && view.len().is_none_or(|len| first + STEPS <= len)
        {
            return Self::InPlace(view.reader::<Mixed>(first + STEPS), first);
        }
        let values = cast_slice_mut(&mut room[..STEPS * T::COMPONENTS]);
        match block.nodes {
            Nodes::From(first) => {
                let end = first + block.wanted.ilog2() as usize + 1;
                view.read(&Entities::Run(first..end), values);
            }
            Nodes::Listed(nodes) => view.gather(0, nodes, values),
        }
        Self::Gathered(values)
    }

    /// Loads a group of steps. Lanes that are not wanted may hold anything.
    #[inline(always)]
    fn load<L: Lanes>(&self, group: usize) -> T::Packet<L> {
        match self {
            Self::InPlace(view, first) => view.load::<L, Mixed>(first / L::WIDTH + group),
            Self::Gathered(values) => {
                layout::load_rows::<L, _>(must_cast_slice(L::groups(values)[group].as_ref()))
            }
        }
    }
}
