//! Which entities a query matches, and where they lie.
//!
//! An entity that is spawned, despawned, disabled or enabled, or that gains or loses a component,
//! changes the list of entities of some table. So the roster keeps a copy of each list, and compares
//! it in every frame. That needs no hook or observer, and misses nothing if a system skips frames.

use bevy_ecs::entity::Entity;

use super::room::{recycle, set_len};
use super::{Place, Tables};

/// The rows that are compared at once.
const RUN: usize = 256;

const NOWHERE: Place = Place { table: u32::MAX, row: u32::MAX };

#[inline]
pub(crate) fn index_of(entity: Entity) -> usize {
    entity.index_u32() as usize
}

#[derive(Default)]
pub(crate) struct Roster {
    /// Each table's entities, as of the last update.
    pub(crate) lists: Vec<Vec<Entity>>,
    /// By index, the member or the last one that had it.
    entities: Vec<Entity>,
    pub(crate) places: Vec<Place>,
    /// Each entity that the last update found gone from its row, with that row.
    pub(crate) vacated: Vec<(Entity, Place)>,
    /// The indices that joined in the last update. One may have passed straight from a despawned entity.
    pub(crate) joined: Vec<u32>,
    /// Those that were members already, and have gained or lost a component.
    pub(crate) reshaped: Vec<u32>,
    /// Those that have only gone to another row of their table.
    pub(crate) shifted: Vec<u32>,
    /// Those that no member has any more.
    pub(crate) left: Vec<u32>,
    /// How many updates there have been.
    pub(crate) updates: u64,
}

impl Roster {
    /// Returns one more than the highest index that a member has had lately.
    pub(crate) fn len(&self) -> usize {
        self.places.len()
    }

    pub(crate) fn count(&self) -> usize {
        self.lists.iter().map(Vec::len).sum()
    }

    /// Returns where the member with this index is, if there is one.
    #[inline]
    pub(crate) fn place(&self, index: usize) -> Option<Place> {
        self.places.get(index).copied().filter(|place| place.table != NOWHERE.table)
    }

    #[inline]
    pub(crate) fn entity(&self, index: usize) -> Entity {
        self.entities[index]
    }

    /// Catches up with `tables`, which come from [`by_table`](super::by_table).
    pub(crate) fn update<C>(&mut self, tables: &Tables<'_, C>) {
        if !self.left.is_empty() {
            self.trim();
        }
        for list in [&mut self.joined, &mut self.reshaped, &mut self.shifted, &mut self.left] {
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
                self.places[index] = NOWHERE;
                self.left.push(index as u32);
            }
        }
    }

    /// Forgets the highest indices, if many of them are no longer in use.
    fn trim(&mut self) {
        let len = self.places.iter().rposition(|&place| place != NOWHERE).map_or(0, |it| it + 1);
        if len < self.len() / 2 {
            self.resize(len);
        }
    }

    fn resize(&mut self, len: usize) {
        set_len(&mut self.entities, len, Entity::PLACEHOLDER);
        set_len(&mut self.places, len, NOWHERE);
    }

    fn compare(&mut self, table: usize, now: &[Entity]) {
        let mut list = std::mem::take(&mut self.lists[table]);
        let place = |row: usize| Place::new(table, row);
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
        set_len(&mut list, now.len(), Entity::PLACEHOLDER);
        list[common..].copy_from_slice(&now[common..]);
        self.lists[table] = list;
    }

    fn seat(&mut self, entity: Entity, place: Place) {
        let index = index_of(entity);
        if index >= self.len() {
            self.resize(index + 1);
        }
        if self.entities[index] != entity || self.places[index] == NOWHERE {
            self.joined.push(index as u32);
        } else if self.places[index].table != place.table {
            self.reshaped.push(index as u32);
        } else {
            self.shifted.push(index as u32);
        }
        (self.entities[index], self.places[index]) = (entity, place);
    }
}
