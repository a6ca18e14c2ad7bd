//! Propagation through Bevy's `ChildOf` trees.
//!
//! A tree's nodes lie in several tables, and a pass wants one array. So a few trees at a time are
//! gathered into a buffer that stays in the cache, and their results are scattered back. Only the
//! shape of the trees is kept between frames.

use std::ops::Range;

use bevy_ecs::change_detection::{ContiguousMut, ContiguousRef};
use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;
use swathe::{Affine3, Hierarchy, HierarchyError};

use crate::components::Simd;
use crate::convert::{from_transform, to_global};

/// A grove ends with the tree that takes it to this many nodes. Smaller ones follow changes more
/// closely, but their runs of rows end before the CPU's prefetcher has caught up.
const GROVE_NODES: usize = 4096;

type InTree = Or<(With<ChildOf>, With<Children>)>;
type Node<'a> = (Entity, Option<Ref<'a, ChildOf>>, Ref<'a, Transform>, &'a mut GlobalTransform);

/// The columns of one table.
struct Table<'a> {
    entities: &'a [Entity],
    parents: Option<ContiguousRef<'a, ChildOf>>,
    transforms: ContiguousRef<'a, Transform>,
    globals: ContiguousMut<'a, GlobalTransform>,
}

/// Neighbouring rows of one table. Copying by these goes through memory in the order it lies in.
struct Run {
    table: usize,
    first_row: u32,
    /// The node of the grove that each row is.
    nodes: Vec<u32>,
}

/// Some whole trees, numbered depth first.
struct Grove {
    hierarchy: Hierarchy,
    runs: Vec<Run>,
}

#[derive(Default)]
pub struct Forest {
    groves: Vec<Grove>,
    /// The rows of each table when the groves were made.
    entities: Vec<Vec<Entity>>,
    locals: Vec<swathe::Transform>,
    maps: Vec<Affine3>,
}

/// Redoes each grove in which some `Transform` has changed, and all of them when a tree has.
pub fn propagate(
    simd: Res<Simd>,
    mut forest: Local<Forest>,
    mut nodes: Query<Node, InTree>,
) -> Result {
    let mut tables: Vec<Table> = nodes
        .contiguous_iter_mut()?
        .map(|(entities, parents, transforms, globals)| Table {
            entities,
            parents,
            transforms,
            globals,
        })
        .collect();
    let reshaped = !tables.iter().map(|table| table.entities).eq(&forest.entities)
        || tables.iter().filter_map(|table| table.parents.as_ref()).any(any_changed);
    if reshaped {
        forest.groves = groves(&tables)?;
        forest.entities = tables.iter().map(|table| table.entities.to_vec()).collect();
    }

    let Forest { groves, locals, maps, .. } = &mut *forest;
    for Grove { hierarchy, runs } in groves {
        if reshaped || runs.iter().any(|run| any_changed(&run.transforms(&tables))) {
            locals.resize(hierarchy.len(), swathe::Transform::IDENTITY);
            maps.resize(hierarchy.len(), Affine3::IDENTITY);
            runs.iter().for_each(|run| run.gather(&tables, locals));
            simd.0.propagate(hierarchy, &*locals, maps);
            runs.iter().for_each(|run| run.scatter(maps, &mut tables));
        }
    }
    Ok(())
}

/// Returns whether some row has changed since the system last ran.
pub fn any_changed<T>(column: &ContiguousRef<T>) -> bool {
    let (last_run, this_run) = (column.last_run_tick(), column.this_run_tick());
    // Within a chunk there is no early exit, so the loop is vectorised.
    column.changed_ticks_slice().chunks(256).any(|ticks| {
        ticks.iter().fold(false, |any, tick| any | tick.is_newer_than(last_run, this_run))
    })
}

impl Run {
    fn rows(&self) -> Range<u32> {
        self.first_row..self.first_row + self.nodes.len() as u32
    }

    fn transforms<'a>(&self, tables: &[Table<'a>]) -> ContiguousRef<'a, Transform> {
        tables[self.table].transforms.clone().slice(self.rows())
    }

    fn gather(&self, tables: &[Table], locals: &mut [swathe::Transform]) {
        for (transform, &node) in self.transforms(tables).into_iter().zip(&self.nodes) {
            locals[node as usize] = from_transform(transform);
        }
    }

    fn scatter(&self, maps: &[Affine3], tables: &mut [Table]) {
        let mut globals = tables[self.table].globals.reborrow().slice(self.rows());
        for (global, &node) in globals.iter_mut().zip(&self.nodes) {
            *global = to_global(&maps[node as usize]);
        }
    }
}

/// Cuts the trees into groves, and finds the rows of each.
fn groves(tables: &[Table]) -> Result<Vec<Grove>, HierarchyError> {
    let whole = Hierarchy::from_indices(&parents(tables))?;
    let (mut groves, mut parents) = (Vec::new(), Vec::new());
    // The grove of each node, and its number there.
    let mut homes = vec![(0, 0); whole.len()];
    let mut roots = whole.roots().peekable();
    while let Some(root) = roots.next() {
        for &node in whole.subtree(root) {
            homes[node as usize] = (groves.len(), parents.len() as u32);
            let parent = whole.parent(node as usize);
            parents.push(parent.map_or(Hierarchy::NO_PARENT, |parent| homes[parent].1));
        }
        if parents.len() >= GROVE_NODES || roots.peek().is_none() {
            groves.push(Grove { hierarchy: Hierarchy::from_indices(&parents)?, runs: Vec::new() });
            parents.clear();
        }
    }

    let mut rest = &homes[..];
    for (table, columns) in tables.iter().enumerate() {
        let rows = rest.split_off(..columns.entities.len()).expect("every row is a node");
        let mut first_row = 0;
        for run in rows.chunk_by(|a, b| a.0 == b.0) {
            let nodes = run.iter().map(|&(_, node)| node).collect();
            groves[run[0].0].runs.push(Run { table, first_row, nodes });
            first_row += run.len() as u32;
        }
    }
    Ok(groves)
}

/// Numbers the rows of all tables in turn, and returns the parent of each. A node whose parent has
/// no transform counts as a root.
fn parents(tables: &[Table]) -> Vec<u32> {
    let index = |entity: &Entity| entity.index_u32() as usize;
    let entities = || tables.iter().flat_map(|table| table.entities).map(index);
    let mut node_of = vec![Hierarchy::NO_PARENT; entities().max().map_or(0, |last| last + 1)];
    entities().zip(0..).for_each(|(entity, node)| node_of[entity] = node);

    let node =
        |link: &ChildOf| *node_of.get(index(&link.parent())).unwrap_or(&Hierarchy::NO_PARENT);
    let mut parents = Vec::new();
    for table in tables {
        match &table.parents {
            Some(links) => parents.extend(links.iter().map(node)),
            None => parents.resize(parents.len() + table.entities.len(), Hierarchy::NO_PARENT),
        }
    }
    parents
}
