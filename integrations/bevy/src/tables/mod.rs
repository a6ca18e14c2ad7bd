//! Reading and writing Bevy's tables in bulk.
//!
//! Outside the tables, an entity is known by its *index*: the number in its `Entity`, without the
//! generation. Bevy keeps those small, so they serve for swathe's arrays and masks as they are.

#[cfg(feature = "camera")]
mod room;
#[cfg(feature = "camera")]
mod roster;
mod ticks;

use bevy_ecs::entity::Entities;
use bevy_ecs::prelude::*;
pub(crate) use ticks::Recently;
#[cfg(feature = "camera")]
pub(crate) use {
    room::set_len,
    roster::{Roster, index_of},
    ticks::for_each_changed,
};

/// Why a query can be read as slices: the plugin installs no system otherwise.
pub(crate) const WHOLE_TABLES: &str = "every disabling component is stored in tables";

/// The rows that a thread takes at a time.
pub(crate) const STRETCH: usize = 8192;

/// Returns whether queries can be read a table at a time, as all of the plugin's systems do.
pub(crate) fn can_be_read_whole(world: &mut World) -> bool {
    world.query::<Entity>().contiguous_iter(world).is_ok()
}

/// A row of a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Place {
    table: u32,
    row: u32,
}

impl Place {
    #[inline]
    pub(crate) fn new(table: usize, row: usize) -> Self {
        Self { table: table as u32, row: row as u32 }
    }

    /// Returns where an entity is, if it is spawned.
    #[inline]
    pub(crate) fn of(entity: Entity, locations: &Entities) -> Option<Self> {
        let location = locations.get_spawned(entity).ok()?;
        Some(Self::new(location.table_id.as_usize(), location.table_row.index()))
    }

    /// Returns the table's position in the result of [`by_table`], and the row.
    #[inline]
    pub(crate) fn split(self) -> (usize, usize) {
        (self.table as usize, self.row as usize)
    }
}

/// Each table's entities and columns, if it has any that a query matches.
pub(crate) type Tables<'a, C> = [Option<(&'a [Entity], C)>];

/// Puts the columns of each table at the table's number, which it keeps from frame to frame.
pub(crate) fn by_table<'a, C>(
    locations: &Entities,
    tables: impl Iterator<Item = (&'a [Entity], C)>,
) -> Vec<Option<(&'a [Entity], C)>> {
    let mut numbered = Vec::new();
    for (entities, columns) in tables {
        let Some(place) = entities.first().and_then(|&it| Place::of(it, locations)) else {
            continue;
        };
        let (number, _) = place.split();
        if numbered.len() <= number {
            numbered.resize_with(number + 1, || None);
        }
        numbered[number] = Some((entities, columns));
    }
    numbered
}
