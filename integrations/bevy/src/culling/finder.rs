//! From a view to its sorted lists.
//!
//! The tree holds boxes along the world's axes, and Bevy tests each entity's own, turned box. The
//! two can only disagree about a box that one of the view's planes cuts. So:
//!
//! 1. The tree lists all that may be in the view, and those become bits.
//! 2. For each plane, it lists the boxes that are cut: those in the view that also reach behind the
//!    plane. They are few, and get Bevy's own test.
//! 3. One pass over the bits applies visibility, layers and ranges, 64 entities at a time.
//!
//! Bevy orders entities by generation, and then by *falling* index. Reading the bits backwards
//! therefore leaves to be sorted only the entities whose index has been used before.

use bevy_camera::primitives::Aabb;
use bevy_ecs::prelude::*;
use bevy_transform::components::GlobalTransform;
use swathe::{AabbTree, Frustum, Kernels, Mask, Plane, SortOrder, Sorter};

use super::index::SceneIndex;
use super::view::{View, Volume};
use crate::tables::index_of;

pub(super) type Shapes<'w, 's> = Query<'w, 's, (&'static Aabb, &'static GlobalTransform)>;

/// Giving this many entities Bevy's test is quicker than asking which of them need it.
const FEW: usize = 128;

/// One thread's working memory, and its last result.
pub(super) struct Finder {
    planes: Vec<Plane>,
    listed: Vec<u32>,
    doubtful: Vec<u32>,
    cut: Vec<u32>,
    entities: Vec<Entity>,
    shapes: Vec<(usize, Aabb, GlobalTransform)>,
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
            planes: Vec::new(),
            listed: Vec::new(),
            doubtful: Vec::new(),
            cut: Vec::new(),
            entities: Vec::new(),
            shapes: Vec::new(),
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
        scene: &SceneIndex,
        shapes: &Shapes,
        view: &View<'_>,
        volume: Volume<'_>,
        also: impl IntoIterator<Item = u32>,
    ) {
        self.search(&scene.bounds.tree, volume);
        self.listed.extend(also);
        self.set_listed(view);
        // Each step is taken for many entities at once, so that their waits for memory overlap.
        for indices in self.doubtful.chunks(FEW) {
            let indices = indices.iter().map(|&index| index as usize);
            let eligible = indices.filter(|&index| view.eligible.contains(index));
            self.entities.extend(eligible.map(|index| scene.roster.entity(index)));
            self.shapes.extend(self.entities.drain(..).filter_map(|entity| {
                let (aabb, global) = shapes.get(entity).ok()?;
                Some((index_of(entity), *aabb, *global))
            }));
            for (index, aabb, global) in self.shapes.drain(..) {
                self.bits[index / 64] &=
                    !(u64::from(!volume.keeps(&aabb, &global)) << (index % 64));
            }
        }
        self.admit(scene, view);
    }

    /// Finds what `view` sees, if it reaches just the indices that `list` gives.
    #[cfg(feature = "light")]
    pub(super) fn find_listed(
        &mut self,
        scene: &SceneIndex,
        view: &View<'_>,
        list: impl FnOnce(&mut Vec<u32>),
    ) {
        list(&mut self.listed);
        self.set_listed(view);
        self.admit(scene, view);
    }

    /// Fills `listed` with the boxes that may be in `volume`, and `doubtful` with those that may not.
    fn search(&mut self, tree: &AabbTree, volume: Volume<'_>) {
        let Self { planes, listed, doubtful, cut, .. } = self;
        let has_all_planes = volume.planes(planes);
        let frustum = |extra: Option<Plane>| {
            Frustum::from_planes(planes.iter().copied().chain(extra)).expect("the planes are sound")
        };
        tree.in_frustum(&frustum(None), listed);
        doubtful.clear();
        if listed.len() <= FEW || !has_all_planes || planes.is_empty() {
            return doubtful.extend_from_slice(listed);
        }
        for plane in planes.iter() {
            tree.in_frustum(&frustum(Some(Plane { normal: -plane.normal, d: -plane.d })), cut);
            doubtful.extend_from_slice(cut);
        }
    }

    fn set_listed(&mut self, view: &View<'_>) {
        self.bits.resize(view.eligible.words().len(), 0);
        let bits = &mut self.bits[..];
        self.listed.iter().for_each(|&index| bits[index as usize / 64] |= 1 << (index % 64));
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
