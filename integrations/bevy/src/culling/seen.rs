//! Setting entities visible, which Bevy needs anew in every frame.
//!
//! Looking up the row of each would take longer than finding them did. But nearly the same ones are
//! seen from frame to frame. So the set is kept twice, by index and by row, and only an entity that
//! enters it, leaves it or changes its row is looked up.

use std::panic::Location;

use bevy_camera::visibility::{SetViewVisibility, ViewVisibility};
use bevy_ecs::change_detection::{MaybeLocation, Tick};
use bevy_ecs::entity::Entities;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::finder::falling;
use crate::tables::{Place, Roster, WHOLE_TABLES, by_table, index_of};

#[derive(SystemParam)]
pub(super) struct Visibilities<'w, 's> {
    pub(super) query: Query<'w, 's, (Entity, &'static mut ViewVisibility)>,
    locations: &'w Entities,
    last: Local<'s, Seen>,
}

/// The entities that were last set visible, 64 to a word.
#[derive(Default)]
pub(super) struct Seen {
    by_index: Vec<u64>,
    by_table_and_row: Vec<Vec<u64>>,
    /// The roster's count of updates at that time.
    updates: u64,
}

impl Visibilities<'_, '_> {
    /// Sets the indices of `seen` visible. The roster must be up to date.
    pub(super) fn set(&mut self, roster: &Roster, seen: &[u64]) {
        self.last.follow(roster, seen);
        self.set_rows(|_, _| true);
    }

    /// [`set`](Self::set), where commands may have moved entities since the roster was updated.
    #[cfg(feature = "light")]
    pub(super) fn set_later(&mut self, roster: &Roster, seen: &[u64]) {
        self.last.follow(roster, seen);
        let mut left: u32 =
            seen.iter().filter(|&&word| word != 0).map(|word| word.count_ones()).sum();
        self.set_rows(|entities, row| {
            let index = entities.get(row).map_or(usize::MAX, |&entity| index_of(entity));
            let is_seen = seen.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1);
            left -= u32::from(is_seen);
            is_seen
        });
        if left != 0 {
            *self.last = Seen::default();
            for index in seen.iter().enumerate().flat_map(|(at, &word)| falling(at, word)) {
                if let Ok((_, mut visibility)) = self.query.get_mut(roster.entity(index)) {
                    visibility.set_visible();
                }
            }
        }
    }

    #[inline]
    fn set_rows(&mut self, mut is_right: impl FnMut(&[Entity], usize) -> bool) {
        let tables =
            by_table(self.locations, self.query.contiguous_iter_mut().expect(WHOLE_TABLES));
        for (table, rows) in tables.into_iter().zip(&self.last.by_table_and_row) {
            let Some((entities, mut column)) = table else { continue };
            for (position, mut word) in rows.iter().copied().enumerate() {
                while word != 0 {
                    let row = position * 64 + word.trailing_zeros() as usize;
                    word &= word - 1;
                    if is_right(entities, row)
                        && set_visible(&mut column.bypass_change_detection()[row])
                    {
                        column.changed_ticks_slice_mut()[row] = column.this_run_tick();
                        column.changed_by_ticks_slice_mut().map(|it| it[row] = Location::caller());
                    }
                }
            }
        }
    }
}

impl Seen {
    fn follow(&mut self, roster: &Roster, seen: &[u64]) {
        // The roster tells only of the rows that its last update found vacated.
        if roster.updates > self.updates + 1 {
            *self = Self::default();
        }
        self.updates = roster.updates;
        self.by_index.resize(seen.len(), 0);
        for &(entity, place) in &roster.vacated {
            self.by_index[index_of(entity) / 64] &= !(1 << (index_of(entity) % 64));
            self.set_row(place, false);
        }
        for (position, &word) in seen.iter().enumerate() {
            let flipped = word ^ self.by_index[position];
            if flipped != 0 {
                self.by_index[position] = word;
                for index in falling(position, flipped) {
                    let Some(place) = roster.place(index) else { continue };
                    self.set_row(place, word >> (index % 64) & 1 == 1);
                }
            }
        }
    }

    fn set_row(&mut self, place: Place, is_seen: bool) {
        let (table, row) = place.split();
        if self.by_table_and_row.len() <= table {
            self.by_table_and_row.resize_with(table + 1, Vec::new);
        }
        let rows = &mut self.by_table_and_row[table];
        if rows.len() <= row / 64 {
            rows.resize(row / 64 + 1, 0);
        }
        rows[row / 64] = rows[row / 64] & !(1 << (row % 64)) | u64::from(is_seen) << (row % 64);
    }
}

/// Returns whether Bevy counts it as a change. Its setter is only for a `Mut`, so this makes one
/// with ticks of its own.
#[inline]
pub(super) fn set_visible(visibility: &mut ViewVisibility) -> bool {
    let (before, now) = (Tick::new(0), Tick::new(1));
    let (mut added, mut changed, mut caller) = (before, before, MaybeLocation::caller());
    Mut::new(visibility, &mut added, &mut changed, None, before, now, caller.as_mut())
        .set_visible();
    changed == now
}
