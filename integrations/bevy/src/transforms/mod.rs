//! Transform propagation, in Bevy's own tables.
//!
//! It takes Bevy's two steps: `marks.rs` marks the trees in which something has changed, and
//! `descent.rs` works them out from their roots down. The marks must be Bevy's too, since physics
//! plugins run their own copies of its second step. The speed comes from reading whole columns, and
//! from taking each step for many entities at once. Nothing is kept between frames.

mod descent;
mod marks;

use std::panic::Location;

use bevy_ecs::change_detection::{ContiguousMut, ContiguousRef};
use bevy_ecs::entity::Entities;
use bevy_ecs::prelude::*;
use bevy_transform::TransformSystems;
use bevy_transform::components::{GlobalTransform, Transform, TransformTreeChanged};
use bevy_transform::systems::{
    StaticTransformOptimizations, mark_dirty_trees, propagate_parent_transforms,
    sync_simple_transforms,
};

use crate::tables::{Recently, WHOLE_TABLES, by_table};
use crate::takeover::{Takeover, copies_of};
use marks::{Changes, Removals};

/// Replaces Bevy's three systems, and returns whether it could.
pub(crate) fn install(takeover: &mut Takeover<'_, '_>) -> bool {
    let functions = [
        copies_of(mark_dirty_trees),
        copies_of(propagate_parent_transforms),
        copies_of(sync_simple_transforms),
    ];
    let nodes = takeover.find(TransformSystems::Propagate, functions);
    nodes.is_some_and(|nodes| takeover.replace(&nodes, propagate_transforms))
}

type Node = (
    Entity,
    Ref<'static, Transform>,
    &'static mut GlobalTransform,
    Option<&'static mut TransformTreeChanged>,
    Option<Ref<'static, ChildOf>>,
    Option<Ref<'static, Children>>,
);

struct Columns<'a> {
    transforms: ContiguousRef<'a, Transform>,
    globals: ContiguousMut<'a, GlobalTransform>,
    marks: Option<ContiguousMut<'a, TransformTreeChanged>>,
    parents: Option<ContiguousRef<'a, ChildOf>>,
    children: Option<ContiguousRef<'a, Children>>,
}

fn propagate_transforms(
    mut nodes: Query<Node>,
    mut removals: Removals,
    optimizations: Option<Res<StaticTransformOptimizations>>,
    locations: &Entities,
) {
    let tables = nodes.contiguous_iter_mut().expect(WHOLE_TABLES);
    let tables = tables.map(|(entities, transforms, globals, marks, parents, children)| {
        (entities, Columns { transforms, globals, marks, parents, children })
    });
    let mut tables = by_table(locations, tables);
    let Some((_, any)) = tables.iter().flatten().next() else { return };
    let recently = Recently::of(&any.transforms);

    let changes = Changes::find(&tables, &mut removals, locations);
    let skips_static_trees = optimizations.is_none_or(|it| it.is_enabled());
    if skips_static_trees {
        changes.mark(&mut tables, locations, recently.now);
    }
    descent::work_out(&mut tables, &changes, (locations, recently), skips_static_trees);

    for (_, Columns { globals, .. }) in tables.into_iter().flatten() {
        let (_, mut ticks) = ContiguousMut::bypass_change_detection_split(globals);
        // This runs only with Bevy's `track_location` feature.
        for row in 0..ticks.changed_by().into_option().map_or(0, <[_]>::len) {
            if ticks.changed()[row] == recently.now {
                ticks.changed_by_mut().map(|callers| callers[row] = Location::caller());
            }
        }
    }
}
