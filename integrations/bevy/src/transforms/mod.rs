//! Transform propagation: changed `Transform`s are copied out of the tables, a `Forest` works out
//! what follows from them, and the results that differ are written back.
//!
//! Physics plugins run their own copies of Bevy's propagation, which skip any tree whose
//! `TransformTreeChanged` is not marked. So the plugin leaves the same marks as Bevy.

mod links;
mod write;

use bevy_app::App;
use bevy_ecs::entity::Entities;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_transform::TransformSystems;
use bevy_transform::components::{GlobalTransform, Transform, TransformTreeChanged};
use bevy_transform::systems::{
    StaticTransformOptimizations, mark_dirty_trees, propagate_parent_transforms,
    sync_simple_transforms,
};
use swathe::{Affine3, Mask};

use crate::convert;
use crate::tables::{
    Roster, Tables, WHOLE_TABLES, by_table, for_each_changed, index_of, lengthen, set_if_known,
};
use crate::takeover::{Takeover, copies_of};
use crate::threads::Pool;
use links::Links;

pub(crate) fn prepare(app: &mut App) {
    app.init_resource::<Scene>();
}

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

#[derive(QueryData)]
#[query_data(contiguous(mutable))]
struct Node {
    transform: Ref<'static, Transform>,
    global: Ref<'static, GlobalTransform>,
    tree: Option<Ref<'static, TransformTreeChanged>>,
    parent: Option<Ref<'static, ChildOf>>,
    has_children: Has<Children>,
}

type NodeColumns<'a> = NodeContiguousItem<'a, 'a>;
type Sources<'w, 's> = Query<'w, 's, (Entity, Node)>;
type Targets<'w, 's> = Query<'w, 's, (Entity, write::Target), With<Transform>>;

/// Every entity with a transform. The arrays go by index.
#[derive(Resource, Default)]
struct Scene {
    roster: Roster,
    links: Links,
    locals: Vec<swathe::Transform>,
    world: Vec<Affine3>,
    /// The indices whose transform or parent has changed and, after propagation, their ancestors.
    changed: Mask,
    /// Those whose `TransformTreeChanged` another system has marked.
    flagged: Mask,
    written: Mask,
    /// The children whose `GlobalTransform` another system wrote last.
    overwritten: Mask,
    /// The indices whose `ChildOf` may have changed.
    reparented: Mask,
}

fn propagate_transforms(
    mut scene: ResMut<Scene>,
    mut queries: ParamSet<(Sources, Targets)>,
    mut replaced: RemovedComponents<GlobalTransform>,
    mut orphaned: RemovedComponents<ChildOf>,
    optimizations: Option<Res<StaticTransformOptimizations>>,
    locations: &Entities,
) {
    let skips_static_trees = optimizations.is_none_or(|it| it.is_enabled());
    let sources = queries.p0();
    let nodes = by_table(locations, sources.contiguous_iter().expect(WHOLE_TABLES));
    scene.find_changes(&nodes, !skips_static_trees);
    // A component that was removed and added again may leave its entity in the same row.
    let edited = replaced.read().chain(orphaned.read()).filter(|&entity| sources.contains(entity));
    edited.for_each(|entity| scene.changed.set(index_of(entity), true));
    scene.follow_edits(&nodes);
    scene.propagate();

    let mut targets = queries.p1();
    let mut tables = by_table(locations, targets.contiguous_iter_mut().expect(WHOLE_TABLES));
    write::write(&scene, &mut tables, skips_static_trees);
    write::restore_overwritten(&mut scene, &mut targets);
    scene.changed.fill(false);
}

impl Scene {
    /// Updates the roster, and copies the transforms that have changed.
    fn find_changes(&mut self, tables: &Tables<'_, NodeColumns<'_>>, redo_all_trees: bool) {
        let Self { roster, locals, changed, flagged, overwritten, reparented, .. } = self;
        let pool = Pool::for_entities(roster.len());
        let scan = || {
            for (entities, columns) in tables.iter().flatten() {
                let mut copy = |row: usize| {
                    // An index past the end has just joined, and is copied for that reason.
                    let index = index_of(entities[row]);
                    if let Some(local) = locals.get_mut(index) {
                        *local = convert::local(&columns.transform[row]);
                        changed.set(index, true);
                    }
                };
                let is_in_a_tree = columns.parent.is_some() || columns.has_children;
                if redo_all_trees && is_in_a_tree {
                    (0..entities.len()).for_each(copy);
                } else {
                    for_each_changed(&columns.transform, &mut copy);
                }
                if let Some(parents) = &columns.parent {
                    for_each_changed(parents, |row| {
                        set_if_known(reparented, entities[row]);
                        set_if_known(changed, entities[row]);
                    });
                    for_each_changed(&columns.global, |row| {
                        set_if_known(overwritten, entities[row])
                    });
                }
                if let Some(trees) = columns.tree.as_ref().filter(|_| is_in_a_tree) {
                    for_each_changed(trees, |row| set_if_known(flagged, entities[row]));
                }
            }
        };
        pool.join(scan, || roster.update(tables));
        self.links.grow(self.roster.len());
        self.changed.resize(self.links.forest.len(), false);
    }

    /// Follows the entities that came, went or got another parent.
    fn follow_edits(&mut self, tables: &Tables<'_, NodeColumns<'_>>) {
        let Self { roster, links, locals, changed, reparented, .. } = self;
        lengthen(locals, links.forest.len(), swathe::Transform::IDENTITY);
        let read = |index: usize| {
            let (table, row) = roster.place(index)?.split();
            let (_, columns) = tables[table].as_ref()?;
            let parent = columns.parent.as_ref().map(|it| index_of(it[row].parent()));
            Some((&columns.transform[row], parent))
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
        let Self { roster, links, locals, world, changed, flagged, written, overwritten, .. } =
            self;
        let len = links.forest.len();
        lengthen(locals, len, swathe::Transform::IDENTITY);
        lengthen(world, len, Affine3::IDENTITY);
        written.resize(len, false);
        links.forest.propagate(&*locals, changed, world, written);

        // Bevy works out all that is in a marked tree too, whoever wrote it last.
        links.add_ancestors(changed);
        flagged.resize(len, false);
        overwritten.resize(len, false);
        for marked in [&*changed, &*flagged] {
            *written |= marked;
            *overwritten -= marked;
        }
        flagged.fill(false);
        roster.left.iter().for_each(|&index| overwritten.set(index as usize, false));
        *written -= &*overwritten;
        links.drop_unreachable(written);
    }
}
