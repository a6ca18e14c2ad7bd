//! Writing the results to Bevy's tables, with the marks that Bevy's systems would leave.

use bevy_ecs::change_detection::{ContiguousMut, MaybeLocation, Tick};
use bevy_ecs::prelude::*;
use bevy_transform::components::{GlobalTransform, TransformTreeChanged};

use super::{Links, Scene, Targets};
use crate::convert;
use crate::tables::{Place, Tables};
use crate::threads::Pool;

/// Writing a row mostly waits for memory, and takes as long as scanning this many.
const SCANS_FOR_A_WRITE: usize = 10;

pub(super) type Target =
    (&'static mut GlobalTransform, Option<&'static mut TransformTreeChanged>, Has<ChildOf>);
type Columns<'a> =
    (ContiguousMut<'a, GlobalTransform>, Option<ContiguousMut<'a, TransformTreeChanged>>, bool);

/// The half of a table that one thread writes.
#[derive(Default)]
struct Half<'a> {
    first_row: usize,
    globals: &'a mut [GlobalTransform],
    ticks: &'a mut [Tick],
    /// The ticks of `TransformTreeChanged`, or none if that is not to be marked.
    tree_ticks: &'a mut [Tick],
    holds_roots: bool,
    now: Tick,
}

/// Gives each index of `written` its entry of `world`, and marks the trees of those in `changed`.
pub(super) fn write(scene: &Scene, tables: &mut Tables<'_, Columns<'_>>, marks_trees: bool) {
    let mut columns = Vec::from_iter(tables.iter_mut().map(|table| {
        let (_, (globals, trees, has_parent)) = table.as_mut()?;
        let trees = trees.as_mut().filter(|_| marks_trees);
        let tree_ticks = trees.map_or(&mut [][..], ContiguousMut::changed_ticks_slice_mut);
        Some((
            ContiguousMut::bypass_change_detection_split(globals.reborrow()),
            tree_ticks,
            !*has_parent,
        ))
    }));
    let halves = columns.iter_mut().map(|column| {
        let Some(((globals, ticks), tree_ticks, holds_roots)) = column else {
            return Default::default();
        };
        let (middle, now, holds_roots) = (globals.len() / 2, ticks.this_run(), *holds_roots);
        let globals = globals.split_at_mut(middle);
        let ticks = ticks.changed_mut().split_at_mut(middle);
        let tree_ticks = tree_ticks.split_at_mut_checked(middle).unwrap_or_default();
        let half = |first_row, globals, ticks, tree_ticks| Half {
            first_row,
            globals,
            ticks,
            tree_ticks,
            holds_roots,
            now,
        };
        (half(0, globals.0, ticks.0, tree_ticks.0), half(middle, globals.1, ticks.1, tree_ticks.1))
    });
    let (mut low, mut high): (Vec<_>, Vec<_>) = halves.unzip();
    Pool::for_entities(scene.written.count_ones() * SCANS_FOR_A_WRITE)
        .join(|| write_halves(scene, &mut low), || write_halves(scene, &mut high));

    // This runs only with Bevy's `track_location` feature.
    MaybeLocation::caller().map(|here| {
        for (table, row) in targets(scene).map(|(_, place)| place.split()) {
            if let Some(((_, ticks), ..)) = &mut columns[table]
                && ticks.changed()[row] == ticks.this_run()
            {
                ticks.changed_by_mut().map(|callers| callers[row] = here);
            }
        }
    });
}

fn targets(scene: &Scene) -> impl Iterator<Item = (usize, Place)> {
    scene.written.iter_ones().filter_map(|index| Some((index, scene.roster.place(index)?)))
}

fn write_halves(scene: &Scene, halves: &mut [Half<'_>]) {
    for (index, place) in targets(scene) {
        let (table, row) = place.split();
        let half = &mut halves[table];
        let row = row.wrapping_sub(half.first_row);
        let Some(global) = half.globals.get_mut(row) else { continue };
        let placed = convert::global(&scene.world[index]);
        // Bevy marks a root whenever it works it out, and a child only if its value is new.
        if half.holds_roots || *global != placed {
            (*global, half.ticks[row]) = (placed, half.now);
        }
        if let Some(tick) = half.tree_ticks.get_mut(row).filter(|_| scene.changed.contains(index)) {
            *tick = half.now;
        }
    }
}

/// Puts back the overwritten children that Bevy would work out again: those whose parent it has
/// just worked out, and finds marked as changed.
pub(super) fn restore_overwritten(scene: &mut Scene, globals: &mut Targets) {
    let Scene { roster, links: Links { forest, .. }, world, written, overwritten, .. } = scene;
    let is_due = |&child: &usize| {
        let parent = forest.parent(child).filter(|&parent| written.contains(parent));
        let parent = parent.and_then(|parent| globals.get_mut(roster.entity(parent)).ok());
        parent.is_some_and(|(_, (global, ..))| global.is_changed())
    };
    let mut due = Vec::from_iter(overwritten.iter_ones().filter(is_due));
    while let Some(child) = due.pop() {
        overwritten.set(child, false);
        let Ok((_, (mut global, ..))) = globals.get_mut(roster.entity(child)) else { continue };
        global.set_if_neq(convert::global(&world[child]));
        if global.is_changed() {
            due.extend(forest.children(child).filter(|&it| overwritten.contains(it)));
        }
    }
}
