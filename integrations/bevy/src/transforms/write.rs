//! Writing the results to Bevy's tables.

use bevy_ecs::change_detection::ContiguousMut;
use bevy_transform::components::GlobalTransform;
use swathe::{Affine3, Mask};

use crate::convert;
use crate::tables::{Place, Roster, Tables, mark_changed, recycle};
use crate::threads::Threads;

/// Writing a row mostly waits for memory, and takes as long as scanning this many.
const SCANS_FOR_A_WRITE: usize = 10;

#[derive(Default)]
pub(super) struct Writer {
    targets: Vec<(u32, Place)>,
    /// The rows that got a new value, in each half of the tables.
    altered: [Vec<Place>; 2],
}

impl Writer {
    /// Gives each index of `written` its entry of `world`, and marks it if that is a change.
    pub(super) fn write(
        &mut self,
        (world, written): (&[Affine3], &Mask),
        roster: &Roster,
        tables: &mut Tables<'_, ContiguousMut<'_, GlobalTransform>>,
    ) {
        let Self { targets, altered: [low_altered, high_altered] } = self;
        targets.extend(written.iter_ones().filter_map(|it| Some((it as u32, roster.place(it)?))));

        // Each half of a table comes with the number of its first row.
        let (mut low, mut high) = (Vec::new(), Vec::new());
        for table in tables.iter_mut() {
            let rows = table.as_mut().map_or(&mut [][..], |it| it.1.bypass_change_detection());
            let (first, second) = rows.split_at_mut(rows.len() / 2);
            high.push((first.len(), second));
            low.push((0, first));
        }
        let write = |halves: &mut [(usize, &mut [GlobalTransform])], altered: &mut Vec<Place>| {
            for &(index, place) in &*targets {
                let (table, row) = place.split();
                let (first_row, rows) = &mut halves[table];
                let Some(global) = rows.get_mut(row.wrapping_sub(*first_row)) else { continue };
                let placed = convert::global(&world[index as usize]);
                if *global != placed {
                    *global = placed;
                    altered.push(place);
                }
            }
        };
        Threads::for_entities(targets.len() * SCANS_FOR_A_WRITE)
            .join(|| write(&mut low, low_altered), || write(&mut high, high_altered));

        for altered in [low_altered, high_altered] {
            for (table, row) in altered.iter().map(|place| place.split()) {
                if let Some((_, column)) = &mut tables[table] {
                    mark_changed(column, row);
                }
            }
            recycle(altered);
        }
        recycle(targets);
    }
}
