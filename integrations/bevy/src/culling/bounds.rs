//! The tree of the entities' boxes in the world.

use bevy_camera::primitives::Aabb;
use bevy_transform::components::GlobalTransform;
use swathe::AabbTree;

use crate::convert::vector;
use crate::tables::{lengthen, recycle};
use crate::threads::kernels;

/// How much a box is widened, as a share of its coordinates: several times the rounding in Bevy's
/// test of a box against a plane. What the tree finds wholly on one side, Bevy does too.
const SLACK: f32 = 1e-6;

/// Building the tree is quicker than adding more than one entity in this many.
const BUILT_FOR_ADDING: usize = 8;

pub(crate) struct Bounds {
    pub(crate) tree: AabbTree,
    /// By index. An entity with no box has an empty one.
    boxes: Vec<swathe::Aabb>,
    /// The changes that the tree has yet to hear of. Each half of the indices has a list of moves.
    moved: [Moved; 2],
    added: Vec<u32>,
    /// Whether so many moved last time that working out their boxes is worth two threads.
    pub(super) is_busy: bool,
}

/// Two threads push to these at once, so each has its own cache lines.
#[repr(align(128))]
#[derive(Default)]
struct Moved(Vec<u32>);

impl Default for Bounds {
    fn default() -> Self {
        let tree = AabbTree::empty(kernels());
        Self {
            tree,
            boxes: Vec::new(),
            moved: Default::default(),
            added: Vec::new(),
            is_busy: false,
        }
    }
}

#[inline]
pub(super) fn world_box(aabb: &Aabb, global: &GlobalTransform) -> swathe::Aabb {
    let affine = global.affine();
    let center = affine.transform_point3a(aabb.center);
    let half = affine.matrix3.abs() * aabb.half_extents.abs();
    let half = half + (center.abs() + half) * SLACK;
    swathe::Aabb { min: vector(center - half), max: vector(center + half) }
}

/// The boxes of a range of indices, for one thread to move.
pub(super) struct Stretch<'a> {
    first: usize,
    boxes: &'a mut [swathe::Aabb],
    moved: &'a mut Moved,
}

impl Stretch<'_> {
    /// Moves an entity's box, if it is in the range. One that is new also needs [`Bounds::set`].
    #[inline]
    pub(super) fn shift(&mut self, index: usize, aabb: &Aabb, global: &GlobalTransform) {
        if let Some(own) = self.boxes.get_mut(index.wrapping_sub(self.first)) {
            *own = world_box(aabb, global);
            self.moved.0.push(index as u32);
        }
    }
}

impl Bounds {
    pub(super) fn resize(&mut self, len: usize) {
        lengthen(&mut self.boxes, len, swathe::Aabb::EMPTY);
    }

    pub(super) fn whole(&mut self) -> Stretch<'_> {
        Stretch { first: 0, boxes: &mut self.boxes[..self.tree.len()], moved: &mut self.moved[0] }
    }

    pub(super) fn halves(&mut self) -> [Stretch<'_>; 2] {
        let (middle, [low_moved, high_moved]) = (self.tree.len() / 2, &mut self.moved);
        let (low, high) = self.boxes[..self.tree.len()].split_at_mut(middle);
        [
            Stretch { first: 0, boxes: low, moved: low_moved },
            Stretch { first: middle, boxes: high, moved: high_moved },
        ]
    }

    /// Tells the tree of the boxes that were shifted.
    pub(super) fn refit(&mut self) {
        let Self { tree, boxes, moved, is_busy, .. } = self;
        let (boxes, count) = (&boxes[..tree.len()], moved[0].0.len() + moved[1].0.len());
        *is_busy = count > tree.len() / 8;
        let is_most = count > tree.len() / 2;
        if is_most {
            tree.update_all(boxes);
        }
        for Moved(indices) in moved {
            if !is_most && !indices.is_empty() {
                tree.update_indices(boxes, indices);
            }
            recycle(indices);
        }
    }

    /// Gives an entity a box, or takes it out. It takes effect by [`settle`](Self::settle).
    pub(super) fn set(&mut self, index: usize, aabb: Option<swathe::Aabb>) {
        self.boxes[index] = aabb.unwrap_or(swathe::Aabb::EMPTY);
        match aabb {
            None => _ = self.tree.remove(index),
            Some(_) if self.tree.get(index) == aabb => {}
            Some(_) => self.added.push(index as u32),
        }
    }

    pub(super) fn settle(&mut self) {
        let Self { tree, boxes, added, .. } = self;
        if added.len() > boxes.len() / BUILT_FOR_ADDING {
            tree.rebuild(&*boxes);
            let absent = (0..boxes.len()).filter(|&index| boxes[index] == swathe::Aabb::EMPTY);
            absent.for_each(|index| _ = tree.remove(index));
        } else {
            added.iter().for_each(|&index| tree.insert(index as usize, boxes[index as usize]));
        }
        recycle(added);
    }
}
