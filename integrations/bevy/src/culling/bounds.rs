//! The tree of the entities' boxes in the world.

use bevy_camera::primitives::Aabb;
use bevy_transform::components::GlobalTransform;
use swathe::{AabbTree, Kernels};

use crate::convert::vector;
use crate::tables::{lengthen, recycle};

/// How much a box is widened, as a share of its coordinates: several times the rounding in Bevy's
/// test of a box against a plane. What the tree finds wholly on one side, Bevy does too.
const SLACK: f32 = 1e-6;

/// Building the tree is quicker than adding more than one entity in this many.
const BUILT_FOR_ADDING: usize = 8;

pub(crate) struct Bounds {
    pub(crate) tree: AabbTree,
    /// By index. An entity with no box has an empty one.
    pub(super) boxes: Vec<swathe::Aabb>,
    /// The changes that the tree has yet to hear of.
    moved: Vec<u32>,
    added: Vec<u32>,
}

impl Default for Bounds {
    fn default() -> Self {
        let tree = AabbTree::empty(Kernels::detect());
        Self { tree, boxes: Vec::new(), moved: Vec::new(), added: Vec::new() }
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

impl Bounds {
    pub(super) fn resize(&mut self, len: usize) {
        lengthen(&mut self.boxes, len, swathe::Aabb::EMPTY);
    }

    /// Moves an entity's box. One that is new to the tree also needs [`set`](Self::set).
    #[inline]
    pub(super) fn shift(&mut self, index: usize, aabb: swathe::Aabb) {
        if index < self.tree.len() {
            self.boxes[index] = aabb;
            self.moved.push(index as u32);
        }
    }

    /// Gives an entity a box, or takes it out. This is for once in a frame, after any `shift`.
    pub(super) fn set(&mut self, index: usize, aabb: Option<swathe::Aabb>) {
        self.boxes[index] = aabb.unwrap_or(swathe::Aabb::EMPTY);
        match aabb {
            None => _ = self.tree.remove(index),
            Some(_) if self.tree.get(index).is_some() => self.moved.push(index as u32),
            Some(_) => self.added.push(index as u32),
        }
    }

    /// Brings the tree up to date.
    pub(super) fn settle(&mut self) {
        let Self { tree, boxes, moved, added } = self;
        if added.len() > boxes.len() / BUILT_FOR_ADDING {
            tree.rebuild(&*boxes);
            let absent = (0..boxes.len()).filter(|&index| boxes[index] == swathe::Aabb::EMPTY);
            absent.for_each(|index| _ = tree.remove(index));
        } else {
            if moved.len() > tree.len() / 2 {
                tree.update_all(&boxes[..tree.len()]);
            } else if !moved.is_empty() {
                tree.update_indices(&boxes[..tree.len()], moved);
            }
            added.iter().for_each(|&index| tree.insert(index as usize, boxes[index as usize]));
        }
        recycle(moved);
        recycle(added);
    }
}
