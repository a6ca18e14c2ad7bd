//! Searching with no tree: every box is tested, in lanes.

use swathe::{Aabb, Frustum, Kernels, Mask};

use super::index::SceneIndex;
use crate::threads::Pool;

/// The entities that the last scan kept.
#[derive(Default)]
pub(super) struct Scan {
    pub(super) indices: Vec<u32>,
    boxes: Vec<Aabb>,
    kept: Mask,
}

impl Scan {
    /// Keeps the boxes whose bits `test` sets. It is given a table at a time.
    pub(super) fn keep(&mut self, scene: &SceneIndex, test: impl Fn(&[Aabb], &mut Mask)) {
        self.indices.clear();
        self.boxes.clear();
        for &table in &scene.bounds.culled {
            let (boxes, entities) = (&scene.bounds.tables[table], &scene.roster.lists[table]);
            self.kept.resize(boxes.len(), false);
            test(boxes, &mut self.kept);
            for row in self.kept.iter_ones() {
                self.indices.push(entities[row].index_u32());
                self.boxes.push(boxes[row]);
            }
        }
    }

    pub(super) fn in_frustum(&mut self, scene: &SceneIndex, frustum: &Frustum, pool: Pool) {
        let kernels = pool.kernels();
        self.keep(scene, |boxes, kept| kernels.aabbs_in_frustum(frustum, boxes, kept));
    }

    /// Lists those that it kept and that are in `frustum` too.
    pub(super) fn narrow(&mut self, frustum: &Frustum, found: &mut Vec<u32>) {
        self.kept.resize(self.boxes.len(), false);
        Kernels::detect().aabbs_in_frustum(frustum, &self.boxes[..], &mut self.kept);
        found.clear();
        found.extend(self.kept.iter_ones().map(|at| self.indices[at]));
    }
}
