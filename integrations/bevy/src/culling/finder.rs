//! From a view to its sorted lists.
//!
//! 1. The tree or a scan lists all that may be in the view, and those become bits.
//! 2. The bits of those that fail Bevy's own test are cleared: see `edges.rs`.
//! 3. One pass over the bits applies visibility, layers and ranges, 64 entities at a time.
//!
//! Bevy orders entities by generation, and then by *falling* index. Reading the bits backwards
//! therefore leaves to be sorted only the entities whose index has been used before.

use bevy_ecs::prelude::*;
use swathe::{Field, Kernels, Mask, OcclusionBuffer, SortOrder, Sorter};

use super::edges::{Edges, Shapes};
use super::index::SceneIndex;
use super::scan::Scan;
use super::view::{View, Volume};
use crate::threads::Pool;

/// So many entities are sorted quicker by comparing them than by their digits.
const FEW: usize = 128;

/// The working memory for one view at a time, and the last result.
pub(super) struct Finder {
    listed: Vec<u32>,
    scan: Scan,
    edges: Edges,
    /// A bit for each index. All are clear between views.
    bits: Vec<u64>,
    /// The words of the result that are not zero, with their positions, from the last to the first.
    pub(super) found: Vec<(usize, u64)>,
    generations: Vec<u32>,
    sorter: Sorter<u32>,
}

impl Default for Finder {
    fn default() -> Self {
        Self {
            listed: Vec::new(),
            scan: Scan::default(),
            edges: Edges::default(),
            bits: Vec::new(),
            found: Vec::new(),
            generations: Vec::new(),
            sorter: Sorter::new(Kernels::detect()),
        }
    }
}

impl Finder {
    /// Finds what `view` sees in `volume`. The indices of `also` count as inside it.
    pub(super) fn find(
        &mut self,
        (scene, shapes): (&SceneIndex, &Shapes),
        (view, volume): (&View<'_>, Volume<'_>),
        also: &[u32],
        pool: Pool,
    ) {
        let Self { listed, scan, edges, bits, .. } = self;
        let (frustum, wanted) = (volume.frustum(None), (volume, view.eligible));
        bits.resize(view.eligible.words().len(), 0);
        set_listed(bits, also);
        if let Some(tree) = scene.bounds.tree_for_view() {
            let search =
                |frustum: &_, found: &mut _| tree.in_any_order().in_frustum(frustum, found);
            let list = || {
                search(&frustum, listed);
                set_listed(bits, listed);
            };
            pool.join(list, || edges.settle((scene, shapes), wanted, search));
        } else {
            scan.in_frustum(scene, &frustum, pool);
            set_listed(bits, &scan.indices);
            edges.settle((scene, shapes), wanted, |frustum, cut| scan.narrow(frustum, cut));
        }
        edges.dropped.iter().for_each(|index| bits[index / 64] &= !(1 << (index % 64)));
        self.admit(scene, view);
    }

    /// Finds what `view` sees of the entities that a lamp may reach.
    #[cfg(feature = "light")]
    pub(super) fn find_near(
        &mut self,
        scene: &SceneIndex,
        view: &View<'_>,
        reach: super::reach::Reach,
    ) {
        self.bits.resize(view.eligible.words().len(), 0);
        if let Some(tree) = scene.bounds.tree_for_view() {
            reach.search(tree, &mut self.listed);
            set_listed(&mut self.bits, &self.listed);
        } else {
            self.scan.keep(scene, |boxes, kept| Kernels::detect().run(&reach, boxes, kept));
            set_listed(&mut self.bits, &self.scan.indices);
        }
        self.admit(scene, view);
    }

    /// Returns whether the last result holds an entity.
    pub(super) fn has_found(&self, index: usize) -> bool {
        let at = self.found.binary_search_by(|(position, _)| (index / 64).cmp(position));
        at.is_ok_and(|at| self.found[at].1 >> (index % 64) & 1 == 1)
    }

    /// Takes out of the last result what `buffer` hides, but for the indices that are `spared`.
    pub(super) fn drop_hidden(
        &mut self,
        scene: &SceneIndex,
        buffer: &OcclusionBuffer,
        spared: Option<impl Fn(usize) -> bool>,
    ) {
        let Self { listed, bits, found, .. } = self;
        if let Some(tree) = scene.bounds.tree_for_view() {
            tree.in_any_order().in_view(buffer, listed);
        } else {
            listed.clear();
            listed
                .extend(found.iter().flat_map(|&(at, word)| falling(at, word)).map(|it| it as u32));
            let boxes = Field::new(&scene.roster.places, |&place| scene.bounds.get(place));
            buffer.retain_visible_aabbs(boxes, listed);
        }
        set_listed(bits, listed);
        found.retain_mut(|(position, word)| {
            let hidden = *word & scene.hideable.words()[*position] & !bits[*position];
            *word ^= hidden;
            if let Some(spared) = &spared {
                falling(*position, hidden)
                    .filter(|&it| spared(it))
                    .for_each(|it| *word |= 1 << (it % 64));
            }
            *word != 0
        });
        bits.fill(0);
    }

    /// Moves from `bits` to `found` the entities that the view may show, and adds the unculled.
    fn admit(&mut self, scene: &SceneIndex, view: &View<'_>) {
        self.found.clear();
        let words = self.bits.iter_mut().zip(view.unculled.words()).enumerate().rev();
        for (position, (bits, unculled)) in words {
            if *bits | unculled != 0 {
                self.found.push((position, std::mem::take(bits) | unculled));
            }
        }

        let shares = |layer| view.layers.iter().any(|own| own == layer);
        let layers: Vec<_> =
            scene.layers.iter().filter(|it| shares(it.0)).map(|it| it.1.words()).collect();
        let (eligible, ranged) = (view.eligible.words(), scene.ranged.words());
        self.found.retain_mut(|(position, word)| {
            *word &= eligible[*position] & layers.iter().fold(0, |any, it| any | it[*position]);
            for index in falling(*position, *word & ranged[*position]) {
                if !view.has_in_range(scene.roster.entity(index)) {
                    *word ^= 1 << (index % 64);
                }
            }
            *word != 0
        });
    }

    /// Makes `list` the sorted entities of the last result that are in `among`.
    pub(super) fn write(&mut self, scene: &SceneIndex, among: &Mask, list: &mut Vec<Entity>) {
        let Self { found, listed: later, generations, sorter, .. } = self;
        let (among, reborn) = (among.words(), scene.reborn.words());
        list.clear();
        later.clear();
        for &(position, word) in &*found {
            let word = word & among[position];
            // The first entity to have an index needs no looking up.
            let first = falling(position, word & !reborn[position]);
            list.extend(
                first
                    .map(|index| Entity::from_raw_u32(index as u32).unwrap_or(Entity::PLACEHOLDER)),
            );
            later.extend(falling(position, word & reborn[position]).map(|index| index as u32));
        }
        let entity = |&index: &u32| scene.roster.entity(index as usize);
        if later.len() <= FEW {
            let start = list.len();
            list.extend(later.iter().map(entity));
            return list[start..].sort_unstable();
        }
        generations.clear();
        generations.extend(later.iter().map(|index| entity(index).generation().to_bits()));
        sorter.sort(&*generations, SortOrder::Ascending, later);
        list.extend(later.iter().map(entity));
    }
}

fn set_listed(bits: &mut [u64], listed: &[u32]) {
    listed.iter().for_each(|&index| bits[index as usize / 64] |= 1 << (index % 64));
}

/// Iterates over the indices in the word at `position`, from the highest.
#[inline]
pub(super) fn falling(position: usize, word: u64) -> impl Iterator<Item = usize> {
    // Clearing the lowest bit is quicker than clearing the highest.
    let mut reversed = word.reverse_bits();
    (0..word.count_ones()).map(move |_| {
        let step = reversed.trailing_zeros() as usize;
        reversed &= reversed.wrapping_sub(1);
        position * 64 + 63 - step
    })
}
