//! Transform propagation: changed `Transform`s are copied out of the tables, a `Forest` works out
//! what follows from them, and the results that differ are written back.

mod links;
mod write;

use bevy_ecs::change_detection::ContiguousRef;
use bevy_ecs::entity::Entities;
use bevy_ecs::prelude::*;
use bevy_transform::TransformSystems;
use bevy_transform::components::{GlobalTransform, Transform};
use bevy_transform::systems::{
    StaticTransformOptimizations, mark_dirty_trees, propagate_parent_transforms,
    sync_simple_transforms,
};
use swathe::{Affine3, Mask};

use crate::convert;
use crate::tables::{
    Roster, Tables, WHOLE_TABLES, by_table, for_each_changed, index_of, lengthen, set_if_known,
};
use crate::takeover::Takeover;
use crate::threads::Threads;
use links::Links;

/// Replaces Bevy's three systems, and returns whether they were there.
pub(crate) fn install(takeover: &mut Takeover<'_>) -> bool {
    if !takeover.remove(propagate_parent_transforms) {
        return false;
    }
    takeover.remove(mark_dirty_trees);
    takeover.remove(sync_simple_transforms);
    takeover.world.init_resource::<Scene>();
    takeover.schedule.add_systems(
        propagate_transforms
            .in_set(TransformSystems::Propagate)
            // Whatever was ordered after Bevy's systems then runs after this one.
            .before(mark_dirty_trees)
            .before(propagate_parent_transforms)
            .before(sync_simple_transforms),
    );
    true
}

type Node = (Ref<'static, Transform>, Option<Ref<'static, ChildOf>>, Has<Children>);
type NodeColumns<'a> = (ContiguousRef<'a, Transform>, Option<ContiguousRef<'a, ChildOf>>, bool);

/// Every entity with a transform. The arrays go by index.
#[derive(Resource, Default)]
struct Scene {
    roster: Roster,
    links: Links,
    locals: Vec<swathe::Transform>,
    world: Vec<Affine3>,
    changed: Mask,
    written: Mask,
    /// The indices whose `ChildOf` may have changed.
    reparented: Mask,
}

fn propagate_transforms(
    mut scene: ResMut<Scene>,
    nodes: Query<(Entity, Node), With<GlobalTransform>>,
    mut globals: Query<(Entity, &mut GlobalTransform), With<Transform>>,
    mut replaced: RemovedComponents<GlobalTransform>,
    optimizations: Option<Res<StaticTransformOptimizations>>,
    locations: &Entities,
) {
    let nodes = by_table(locations, nodes.contiguous_iter().expect(WHOLE_TABLES));
    scene.find_changes(&nodes, optimizations.is_some_and(|it| !it.is_enabled()));
    // A `GlobalTransform` that was removed and added again may leave its entity in the same row.
    let replaced = replaced.read().filter(|&entity| globals.contains(entity));
    replaced.for_each(|entity| scene.changed.set(index_of(entity), true));
    scene.follow_edits(&nodes);
    scene.propagate();
    let mut globals = by_table(locations, globals.contiguous_iter_mut().expect(WHOLE_TABLES));
    write::write(&scene, &mut globals);
}

impl Scene {
    /// Updates the roster, and copies the transforms that have changed.
    fn find_changes(&mut self, tables: &Tables<'_, NodeColumns<'_>>, redo_all_trees: bool) {
        let Self { roster, locals, changed, reparented, .. } = self;
        let threads = Threads::for_entities(roster.len());
        let scan = || {
            for (entities, (transforms, parents, has_children)) in tables.iter().flatten() {
                let mut copy = |row: usize| {
                    // An index past the end has just joined, and is copied for that reason.
                    let index = index_of(entities[row]);
                    if let Some(local) = locals.get_mut(index) {
                        *local = convert::local(&transforms[row]);
                        changed.set(index, true);
                    }
                };
                if redo_all_trees && (parents.is_some() || *has_children) {
                    (0..entities.len()).for_each(copy);
                } else {
                    for_each_changed(transforms, &mut copy);
                }
                if let Some(parents) = parents {
                    for_each_changed(parents, |row| set_if_known(reparented, entities[row]));
                }
            }
        };
        threads.join(scan, || roster.update(tables));
        self.links.grow(self.roster.len());
        self.changed.resize(self.links.forest.len(), false);
    }

    /// Follows the entities that came, went or got another parent.
    fn follow_edits(&mut self, tables: &Tables<'_, NodeColumns<'_>>) {
        let Self { roster, links, locals, changed, reparented, .. } = self;
        lengthen(locals, links.forest.len(), swathe::Transform::IDENTITY);
        let read = |index: usize| {
            let (table, row) = roster.place(index)?.split();
            let (_, (transforms, parents, _)) = tables[table].as_ref()?;
            Some((&transforms[row], parents.as_ref().map(|it| index_of(it[row].parent()))))
        };

        roster.left.iter().for_each(|&index| links.vacate(index as usize));
        for index in roster.joined.iter().map(|&index| index as usize) {
            if let Some((transform, _)) = read(index) {
                locals[index] = convert::local(transform);
                changed.set(index, true);
            }
        }
        reparented.resize(roster.len(), false);
        roster
            .joined
            .iter()
            .chain(&roster.reshaped)
            .for_each(|&it| reparented.set(it as usize, true));
        for index in reparented.iter_ones() {
            if let Some((_, parent)) = read(index) {
                links.relink(index, parent);
            }
        }
        reparented.fill(false);
        links.settle(roster, changed);
    }

    fn propagate(&mut self) {
        let Self { links, locals, world, changed, written, .. } = self;
        let len = links.forest.len();
        lengthen(locals, len, swathe::Transform::IDENTITY);
        lengthen(world, len, Affine3::IDENTITY);
        written.resize(len, false);
        links.forest.propagate(&*locals, changed, world, written);
        links.drop_unreachable(written);
        changed.fill(false);
    }
}
