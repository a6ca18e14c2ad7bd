//! Finding what has changed, and marking `TransformTreeChanged` from there up to the root.

use std::collections::HashMap;
use std::ops::Range;

use bevy_ecs::change_detection::Tick;
use bevy_ecs::component::ComponentId;
use bevy_ecs::entity::Entities;
use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::lifecycle::{RemovedComponentEntity, RemovedComponentMessages};
use bevy_ecs::message::MessageCursor;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::Columns;
use crate::tables::{Place, Recently, STRETCH, Tables};
use crate::threads::Pool;

#[derive(SystemParam)]
pub(super) struct Removals<'w, 's> {
    orphaned: RemovedComponents<'w, 's, ChildOf>,
    filters: Option<Res<'w, DefaultQueryFilters>>,
    all: &'w RemovedComponentMessages,
    /// One for each component that disables entities.
    cursors: Local<'s, HashMap<ComponentId, MessageCursor<RemovedComponentEntity>>>,
}

impl Removals<'_, '_> {
    fn for_each_enabled(&mut self, mut visit: impl FnMut(Entity)) {
        for id in self.filters.iter().flat_map(|filters| filters.disabling_ids()) {
            let Some(messages) = self.all.get(id) else { continue };
            self.cursors
                .entry(id)
                .or_default()
                .read(messages)
                .for_each(|it| visit(it.clone().into()));
        }
    }
}

/// Some of a table's changed rows.
#[derive(Default)]
pub(super) struct Changed {
    pub(super) table: usize,
    pub(super) rows: Vec<u32>,
    /// Those whose descendants were out of reach, and may have changed unseen.
    revived: Vec<u32>,
}

pub(super) struct Changes(pub(super) Vec<Changed>);

impl Changes {
    pub(super) fn find(
        tables: &Tables<'_, Columns<'_>>,
        removals: &mut Removals,
        locations: &Entities,
    ) -> Self {
        let (mut stretches, mut total) = (Vec::new(), 0);
        for (table, found) in tables.iter().enumerate() {
            let Some((entities, columns)) = found else { continue };
            total += entities.len();
            stretches.extend((0..entities.len()).step_by(STRETCH).map(|first| {
                let rows = first..entities.len().min(first + STRETCH);
                (Changed { table, ..Changed::default() }, columns, rows)
            }));
        }
        Pool::for_entities(total)
            .for_each(stretches.iter_mut(), |(changed, columns, rows)| changed.scan(columns, rows));
        let mut lists = Vec::from_iter(stretches.into_iter().map(|(changed, ..)| changed));

        let mut others = Vec::new();
        let mut add = |entity, is_revived: bool| {
            let Some((table, row)) = Place::of(entity, locations).map(Place::split) else { return };
            if others.len() <= table {
                others.extend(
                    (others.len()..=table).map(|table| Changed { table, ..Changed::default() }),
                );
            }
            others[table].rows.push(row as u32);
            others[table].revived.extend(is_revived.then_some(row as u32));
        };
        removals.orphaned.read().for_each(|entity| add(entity, false));
        removals.for_each_enabled(|entity| add(entity, true));
        lists.append(&mut others);
        lists.retain(|it| !it.rows.is_empty());
        Self(lists)
    }

    pub(super) fn mark(
        &self,
        tables: &mut Tables<'_, Columns<'_>>,
        locations: &Entities,
        now: Tick,
    ) {
        let mut marker = Marker { tables, locations, now, open: Vec::new() };
        // This comes first, since it takes a marked entity to have a marked subtree.
        for Changed { table, revived, .. } in &self.0 {
            revived.iter().for_each(|&row| marker.mark_subtree(Place::new(*table, row as usize)));
        }
        self.0.iter().for_each(|changed| marker.mark_rows(changed));
        marker.mark_ancestors();
    }
}

impl Changed {
    fn scan(&mut self, columns: &Columns<'_>, stretch: &Range<usize>) {
        let Columns { transforms, globals, parents, children, .. } = columns;
        let (recently, mut rows) = (Recently::of(transforms), Vec::new());
        let parents = parents.as_ref().map(|it| it.changed_ticks_slice());
        let ticks = [transforms.changed_ticks_slice(), globals.added_ticks_slice()];
        for ticks in ticks.into_iter().chain(parents) {
            recently.for_each(&ticks[stretch.clone()], |it| rows.push((stretch.start + it) as u32));
        }
        if let Some(children) = children {
            let (placed, adopted) = (transforms.added_ticks_slice(), children.added_ticks_slice());
            let is_back = |row: usize| recently.has(placed[row]) && !recently.has(adopted[row]);
            self.revived = rows.iter().copied().filter(|&row| is_back(row as usize)).collect();
        }
        self.rows = rows;
    }
}

struct Marker<'a, 'b, 'c> {
    tables: &'a mut Tables<'b, Columns<'c>>,
    locations: &'a Entities,
    now: Tick,
    /// The parents of marked entities, which have yet to be marked themselves.
    open: Vec<Entity>,
}

impl<'c> Marker<'_, '_, 'c> {
    /// Marks an entity and returns its table and row, unless it was marked or cannot be.
    #[inline]
    fn mark(&mut self, place: Place) -> Option<(&Columns<'c>, usize)> {
        let (table, row) = place.split();
        let (_, columns) = self.tables.get_mut(table)?.as_mut()?;
        let mark = &mut columns.marks.as_mut()?.changed_ticks_slice_mut()[row];
        (*mark != self.now).then(|| *mark = self.now)?;
        Some((columns, row))
    }

    fn mark_subtree(&mut self, top: Place) {
        let (mut below, locations) = (vec![top], self.locations);
        while let Some(place) = below.pop() {
            let Some((columns, row)) = self.mark(place) else { continue };
            let children = columns.children.iter().flat_map(|it| &it[row]);
            below.extend(children.filter_map(|&child| Place::of(child, locations)));
        }
    }

    fn mark_rows(&mut self, changed: &Changed) {
        let Some(Some((_, columns))) = self.tables.get_mut(changed.table) else { return };
        if let Some(marks) = &mut columns.marks {
            let marks = marks.changed_ticks_slice_mut();
            changed.rows.iter().for_each(|&row| marks[row as usize] = self.now);
        }
        if let Some(parents) = &columns.parents {
            self.open.extend(changed.rows.iter().map(|&row| parents[row as usize].parent()));
        }
    }

    /// Climbs from all entities a level at a time, so that the waits for memory overlap.
    fn mark_ancestors(&mut self) {
        let (mut level, mut places) = (std::mem::take(&mut self.open), Vec::new());
        while !level.is_empty() {
            places.extend(level.drain(..).filter_map(|it| Place::of(it, self.locations)));
            level.extend(places.drain(..).filter_map(|place| {
                let (columns, row) = self.mark(place)?;
                Some(columns.parents.as_ref()?[row].parent())
            }));
        }
    }
}
