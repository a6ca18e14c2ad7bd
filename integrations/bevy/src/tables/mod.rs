//! Reading and writing Bevy's tables in bulk.
//!
//! Outside the tables, an entity is known by its *index*: the number in its `Entity`, without the
//! generation. Bevy keeps those small, so they serve for swathe's arrays and masks as they are.

mod room;
mod roster;
mod ticks;

pub(crate) use room::{lengthen, recycle};
pub(crate) use roster::{Place, Roster, Tables, by_table};
pub(crate) use ticks::for_each_changed;

use bevy_ecs::prelude::*;
use swathe::Mask;

/// Why a query can be read as slices: the plugin installs no system otherwise.
pub(crate) const WHOLE_TABLES: &str = "every disabling component is stored in tables";

/// Returns whether queries can be read a table at a time, as all of the plugin's systems do.
pub(crate) fn can_be_read_whole(world: &mut World) -> bool {
    world.query::<Entity>().contiguous_iter(world).is_ok()
}

#[inline]
pub(crate) fn index_of(entity: Entity) -> usize {
    entity.index_u32() as usize
}

/// Sets an entity's bit, unless that is past the end. Such an entity is about to join the roster,
/// and is read in full for that reason.
#[inline]
pub(crate) fn set_if_known(mask: &mut Mask, entity: Entity) {
    if index_of(entity) < mask.len() {
        mask.set(index_of(entity), true);
    }
}
