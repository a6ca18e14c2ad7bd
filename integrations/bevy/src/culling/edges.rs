//! Settling the boxes at the edge of a view.
//!
//! The index holds boxes along the world's axes, and Bevy tests each entity's own, turned box. The
//! two can only disagree about a box that one of the view's planes cuts. Those are the boxes in the
//! view that also reach behind the plane, so a search can list them. They are few, and get Bevy's
//! own test.

use bevy_camera::primitives::Aabb;
use bevy_ecs::prelude::*;
use bevy_transform::components::GlobalTransform;
use swathe::{Frustum, Mask, Plane};

use super::index::SceneIndex;
use super::view::Volume;
use crate::tables::index_of;

pub(super) type Shapes<'w, 's> = Query<'w, 's, (&'static Aabb, &'static GlobalTransform)>;

/// Each step is taken for this many entities at once, so that their waits for memory overlap.
const BATCH: usize = 128;

// A thread writes to it while another writes to its neighbours, so it has its own cache lines.
#[repr(align(128))]
#[derive(Default)]
pub(super) struct Edges {
    cut: Vec<u32>,
    entities: Vec<Entity>,
    shapes: Vec<(usize, Aabb, GlobalTransform)>,
    /// The indices that a search keeps and Bevy would not.
    pub(super) dropped: Vec<usize>,
}

impl Edges {
    /// `search` lists the entities of the view that are in a frustum.
    pub(super) fn settle(
        &mut self,
        (scene, shapes): (&SceneIndex, &Shapes),
        (volume, eligible): (Volume, &Mask),
        mut search: impl FnMut(&Frustum, &mut Vec<u32>),
    ) {
        self.dropped.clear();
        let mut test = |frustum: Frustum| {
            search(&frustum, &mut self.cut);
            for indices in self.cut.chunks(BATCH) {
                let indices = indices.iter().map(|&index| index as usize);
                let indices = indices.filter(|&index| eligible.contains(index));
                self.entities.extend(indices.map(|index| scene.roster.entity(index)));
                self.shapes.extend(self.entities.drain(..).filter_map(|entity| {
                    let (aabb, global) = shapes.get(entity).ok()?;
                    Some((index_of(entity), *aabb, *global))
                }));
                let dropped = self.shapes.drain(..).filter(|it| !volume.keeps(&it.1, &it.2));
                self.dropped.extend(dropped.map(|(index, ..)| index));
            }
        };
        // A plane that a search cannot use may cut any box.
        if volume.planes().any(|plane| plane.is_none()) {
            return test(volume.frustum(None));
        }
        for plane in volume.planes().flatten() {
            test(volume.frustum(Some(Plane { normal: -plane.normal, d: -plane.d })));
        }
    }
}
