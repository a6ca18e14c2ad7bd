//! Writing the results to Bevy's tables.

use bevy_ecs::change_detection::{ContiguousMut, MaybeLocation, Tick};
use bevy_transform::components::GlobalTransform;

use super::Scene;
use crate::convert;
use crate::tables::{Place, Tables};
use crate::threads::Threads;

/// Writing a row mostly waits for memory, and takes as long as scanning this many.
const SCANS_FOR_A_WRITE: usize = 10;

/// The half of a table that one thread writes.
#[derive(Default)]
struct Half<'a> {
    first_row: usize,
    globals: &'a mut [GlobalTransform],
    ticks: &'a mut [Tick],
    now: Tick,
}

/// Gives each index of `written` its entry of `world`, and marks it if that is a change.
pub(super) fn write(scene: &Scene, tables: &mut Tables<'_, ContiguousMut<'_, GlobalTransform>>) {
    let mut columns = Vec::from_iter(tables.iter_mut().map(|table| {
        Some(ContiguousMut::bypass_change_detection_split(table.as_mut()?.1.reborrow()))
    }));
    let halves = columns.iter_mut().map(|column| {
        let Some((globals, ticks)) = column else { return Default::default() };
        let (middle, now) = (globals.len() / 2, ticks.this_run());
        let (globals, ticks) =
            (globals.split_at_mut(middle), ticks.changed_mut().split_at_mut(middle));
        (
            Half { first_row: 0, globals: globals.0, ticks: ticks.0, now },
            Half { first_row: middle, globals: globals.1, ticks: ticks.1, now },
        )
    });
    let (mut low, mut high): (Vec<_>, Vec<_>) = halves.unzip();
    Threads::for_entities(scene.written.count_ones() * SCANS_FOR_A_WRITE)
        .join(|| write_halves(scene, &mut low), || write_halves(scene, &mut high));

    // This runs only with Bevy's `track_location` feature.
    MaybeLocation::caller().map(|here| {
        for (table, row) in targets(scene).map(|(_, place)| place.split()) {
            if let Some((_, ticks)) = &mut columns[table]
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
        if *global != placed {
            (*global, half.ticks[row]) = (placed, half.now);
        }
    }
}
