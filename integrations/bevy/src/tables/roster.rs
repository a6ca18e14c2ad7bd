//! Which entities a query matches, and where they lie.
//!
//! An entity that is spawned, despawned, disabled or enabled, or that gains or loses a component,
//! changes the list of entities of some table. So the roster keeps a copy of each list, and compares
//! it in every frame. That needs no hook or observer, and misses nothing if a system skips frames.

use bevy_ecs::entity::{Entities, Entity};

use super::index_of;
use super::room::{lengthen, make_room, recycle};

/// The rows that are compared at once.
const RUN: usize = 256;

/// A row of a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Place {
    table: u32,
    row: u32,
}

impl Place {
    const NOWHERE: Self = Self { table: u32::MAX, row: u32::MAX };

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
        let Some(Ok(location)) = entities.first().map(|&first| locations.get_spawned(first)) else {
            continue;
        };
        let number = location.table_id.as_usize();
        if numbered.len() <= number {
            numbered.resize_with(number + 1, || None);
        }
        numbered[number] = Some((entities, columns));
    }
    numbered
}

#[derive(Default)]
pub(crate) struct Roster {
    /// Each table's entities, as of the last update.
    lists: Vec<Vec<Entity>>,
    /// By index, the member or the last one that had it.
    entities: Vec<Entity>,
    places: Vec<Place>,
    /// Each entity that the last update found gone from its row, with that row.
    pub(crate) vacated: Vec<(Entity, Place)>,
    /// The indices that joined in the last update. One may have passed straight from a despawned entity.
    pub(crate) joined: Vec<u32>,
    /// Those that were members already, and have gained or lost a component.
    pub(crate) reshaped: Vec<u32>,
    /// Those that no member has any more.
    pub(crate) left: Vec<u32>,
    /// How many updates there have been.
    pub(crate) updates: u64,
}

impl Roster {
    /// Returns one more than the highest index that a member has had.
    pub(crate) fn len(&self) -> usize {
        self.places.len()
    }

    /// Returns where the member with this index is, if there is one.
    #[inline]
    pub(crate) fn place(&self, index: usize) -> Option<Place> {
        self.places.get(index).copied().filter(|place| place.table != Place::NOWHERE.table)
    }

    #[inline]
    pub(crate) fn entity(&self, index: usize) -> Entity {
        self.entities[index]
    }

    /// Catches up with `tables`, which come from [`by_table`].
    pub(crate) fn update<C>(&mut self, tables: &Tables<'_, C>) {
        for list in [&mut self.joined, &mut self.reshaped, &mut self.left] {
            recycle(list);
        }
        recycle(&mut self.vacated);
        self.updates += 1;
        if self.lists.len() < tables.len() {
            self.lists.resize_with(tables.len(), Vec::new);
        }
        for table in 0..self.lists.len() {
            let columns = tables.get(table).and_then(Option::as_ref);
            self.compare(table, columns.map_or(&[], |(entities, _)| entities));
        }
        for &(entity, place) in &self.vacated {
            // If it went to another row, or its index to another entity, the place is a new one.
            let index = index_of(entity);
            if self.entities[index] == entity && self.places[index] == place {
                self.places[index] = Place::NOWHERE;
                self.left.push(index as u32);
            }
        }
    }

    fn compare(&mut self, table: usize, now: &[Entity]) {
        let mut list = std::mem::take(&mut self.lists[table]);
        let place = |row: usize| Place { table: table as u32, row: row as u32 };
        let common = list.len().min(now.len());
        let runs = list[..common].chunks_mut(RUN).zip(now.chunks(RUN));
        for (run, (before, now)) in runs.enumerate() {
            let pairs = before.iter().zip(now);
            if pairs.fold(0, |bits, (a, b)| bits | (a.to_bits() ^ b.to_bits())) == 0 {
                continue;
            }
            for (row, (before, &now)) in (run * RUN..).zip(before.iter_mut().zip(now)) {
                if *before != now {
                    self.vacated.push((std::mem::replace(before, now), place(row)));
                    self.seat(now, place(row));
                }
            }
        }
        self.vacated.extend(list.drain(common..).zip((common..).map(place)));
        (common..now.len()).for_each(|row| self.seat(now[row], place(row)));
        make_room(&mut list, now.len());
        list.extend_from_slice(&now[common..]);
        // An entity may pass through many tables while a level loads.
        if list.len() < list.capacity() / 4 {
            list.shrink_to(2 * list.len());
        }
        self.lists[table] = list;
    }

    fn seat(&mut self, entity: Entity, place: Place) {
        let index = index_of(entity);
        if index >= self.len() {
            lengthen(&mut self.entities, index + 1, Entity::PLACEHOLDER);
            lengthen(&mut self.places, index + 1, Place::NOWHERE);
        }
        if self.entities[index] != entity || self.places[index] == Place::NOWHERE {
            self.joined.push(index as u32);
        } else if self.places[index].table != place.table {
            self.reshaped.push(index as u32);
        }
        (self.entities[index], self.places[index]) = (entity, place);
    }
}
