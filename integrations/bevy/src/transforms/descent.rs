//! Working out the marked trees, from their roots down.
//!
//! Each *worker* may write one stripe of every table: the first worker the first rows, and so on.
//! A tree's entities are mostly spawned together, so a worker finds most of its roots' descendants
//! in its own stripes. The others are *strays*, and go to their owners in the next round.

use bevy_ecs::change_detection::{ContiguousMut, Tick};
use bevy_ecs::entity::Entities;
use bevy_ecs::prelude::*;
use bevy_transform::components::{GlobalTransform, Transform};
use swathe::Threads;
use swathe_simd::shared::prefetch;

use super::{Changes, Columns};
use crate::tables::{Place, Recently, Tables};
use crate::threads::Pool;

/// Working out an entity takes as long as scanning this many.
const SCANS_FOR_A_WRITE: usize = 20;
/// Every worker looks through all the strays, and memory is the limit before long.
const MOST_WORKERS: usize = 8;
/// The children of this many are looked up together, so that the waits for memory overlap.
const BATCH: usize = 64;

/// What a worker sees of a table. Only `globals` and `ticks` are cut down to its stripe.
#[derive(Default)]
struct Stripe<'a> {
    first_row: usize,
    globals: &'a mut [GlobalTransform],
    ticks: &'a mut [Tick],
    entities: &'a [Entity],
    transforms: &'a [Transform],
    /// These are empty if the table lacks the component.
    marks: &'a [Tick],
    parents: &'a [ChildOf],
    children: &'a [Children],
}

/// An entity that has been worked out.
#[derive(Clone, Copy)]
struct Parent {
    global: GlobalTransform,
    entity: Entity,
    /// Whether all its children are to be worked out, marked or not.
    has_moved: bool,
}

// Threads write to neighbouring workers, so each has its own cache lines.
#[repr(align(128))]
struct Worker<'a> {
    stripes: Vec<Stripe<'a>>,
    locations: &'a Entities,
    recently: Recently,
    skips_static_trees: bool,
    /// The parents whose children are still to be visited.
    open: Vec<(Parent, &'a [Entity])>,
    strays: Vec<(Place, Parent)>,
}

pub(super) fn work_out(
    tables: &mut Tables<'_, Columns<'_>>,
    changes: &Changes,
    (locations, recently): (&Entities, Recently),
    skips_static_trees: bool,
) {
    let total: usize = tables.iter().flatten().map(|(entities, _)| entities.len()).sum();
    let changed: usize = changes.0.iter().map(|it| it.rows.len()).sum();
    let pool = Pool::for_entities(total + changed * SCANS_FOR_A_WRITE);
    let count = pool.count().min(MOST_WORKERS);

    let mut split = Vec::from_iter(tables.iter_mut().map(|table| {
        let (entities, Columns { transforms, globals, marks, parents, children }) =
            table.as_mut()?;
        let shared = Stripe {
            entities,
            transforms,
            marks: marks.as_ref().map_or(&[], |it| it.changed_ticks_slice()),
            parents: parents.as_deref().unwrap_or_default(),
            children: children.as_deref().unwrap_or_default(),
            ..Stripe::default()
        };
        Some((shared, ContiguousMut::bypass_change_detection_split(globals.reborrow())))
    }));
    let mut workers = Vec::from_iter((0..count).map(|_| {
        let stripes = Vec::from_iter(split.iter().map(|_| Stripe::default()));
        Worker { stripes, locations, recently, skips_static_trees, open: vec![], strays: vec![] }
    }));
    for (table, split) in split.iter_mut().enumerate() {
        let Some((shared, (globals, ticks))) = split else { continue };
        let len = globals.len().div_ceil(count);
        let mut stripes = globals.chunks_mut(len).zip(ticks.changed_mut().chunks_mut(len));
        for (number, worker) in workers.iter_mut().enumerate() {
            let (globals, ticks) = stripes.next().unwrap_or_default();
            worker.stripes[table] = Stripe { first_row: number * len, globals, ticks, ..*shared };
        }
    }

    pool.for_each(workers.iter_mut(), |worker| {
        worker.place_loners(changes);
        worker.place_roots();
    });
    while workers.iter().any(|worker| !worker.strays.is_empty()) {
        let strays = Vec::from_iter(workers.iter_mut().map(|it| std::mem::take(&mut it.strays)));
        Pool::for_entities(strays.iter().map(Vec::len).sum::<usize>() * SCANS_FOR_A_WRITE)
            .for_each(workers.iter_mut(), |it| strays.iter().for_each(|list| it.take_in(list)));
    }
}

impl Stripe<'_> {
    /// Returns a row's position in the stripe, if it is in it.
    #[inline]
    fn own(&self, row: usize) -> Option<usize> {
        Some(row.wrapping_sub(self.first_row)).filter(|&own| own < self.globals.len())
    }

    /// Asks for the memory that it takes to work out a row, if that is in the stripe.
    #[inline(always)]
    fn prefetch(&self, row: usize) {
        let Some(own) = self.own(row) else { return };
        prefetch(&self.transforms[row]);
        prefetch(&self.globals[own]);
        prefetch(&self.ticks[own]);
        self.parents.get(row).into_iter().for_each(prefetch);
        if let Some(children) = self.children.get(row) {
            prefetch(children);
            prefetch(&self.entities[row]);
        }
    }

    /// Works out an entity that has no parent. Bevy marks that as changed even if it is the same.
    #[inline]
    fn place(&mut self, own: usize, now: Tick) -> GlobalTransform {
        let global = GlobalTransform::from(self.transforms[self.first_row + own].compute_affine());
        (self.globals[own], self.ticks[own]) = (global, now);
        global
    }
}

impl Worker<'_> {
    /// Works out the changed entities that have neither parent nor children.
    fn place_loners(&mut self, changes: &Changes) {
        for changed in &changes.0 {
            let Some(stripe) = self.stripes.get_mut(changed.table) else { continue };
            if stripe.parents.is_empty() && stripe.children.is_empty() {
                for &row in &changed.rows {
                    stripe.own(row as usize).map(|own| stripe.place(own, self.recently.now));
                }
            }
        }
    }

    fn place_roots(&mut self) {
        let (recently, mut roots) = (self.recently, Vec::new());
        for table in 0..self.stripes.len() {
            let Stripe { first_row, entities, marks, parents, children, .. } = self.stripes[table];
            let rows = first_row..first_row + self.stripes[table].globals.len();
            let is_of_roots = parents.is_empty() && !children.is_empty();
            let Some(marks) = marks.get(rows).filter(|_| is_of_roots) else { continue };
            roots.clear();
            if self.skips_static_trees {
                recently.for_each(marks, |own| roots.push(own));
            } else {
                roots.extend(0..marks.len());
            }
            for batch in roots.chunks(BATCH) {
                let stripe = &mut self.stripes[table];
                batch.iter().for_each(|&own| stripe.prefetch(first_row + own));
                self.open.extend(batch.iter().map(|&own| {
                    let (global, row) = (stripe.place(own, recently.now), first_row + own);
                    children[row].first().into_iter().for_each(prefetch);
                    (Parent { global, entity: entities[row], has_moved: true }, &children[row][..])
                }));
                self.descend();
            }
        }
    }

    fn take_in(&mut self, strays: &[(Place, Parent)]) {
        for batch in strays.chunks(BATCH) {
            batch.iter().for_each(|&(place, _)| self.prefetch(place));
            for (place, parent) in batch {
                let (table, row) = place.split();
                if self.stripes[table].own(row).is_some() {
                    self.visit(*place, parent);
                }
            }
            self.descend();
        }
    }

    fn descend(&mut self) {
        let mut batch = Vec::with_capacity(BATCH);
        let mut places = Vec::with_capacity(2 * BATCH);
        while !self.open.is_empty() {
            batch.extend(self.open.drain(self.open.len().saturating_sub(BATCH)..));
            for (number, &(_, children)) in batch.iter().enumerate() {
                for &child in children {
                    places.extend(Place::of(child, self.locations).map(|it| (it, number)));
                }
            }
            places.iter().for_each(|&(place, _)| self.prefetch(place));
            places.drain(..).for_each(|(place, number)| self.visit(place, &batch[number].0));
            batch.clear();
        }
    }

    #[inline(always)]
    fn prefetch(&self, place: Place) {
        let (table, row) = place.split();
        self.stripes.get(table).inspect(|stripe| stripe.prefetch(row));
    }

    #[inline(always)]
    fn visit(&mut self, place: Place, parent: &Parent) {
        let (table, row) = place.split();
        let Some(stripe) = self.stripes.get_mut(table) else { return };
        if !stripe.marks.get(row).is_some_and(|&mark| parent.has_moved || self.recently.has(mark)) {
            return;
        }
        let Some(own) = stripe.own(row) else { return self.strays.push((place, *parent)) };
        // A child that disowns its parent could lead round a cycle.
        if stripe.parents.get(row).is_none_or(|link| link.parent() != parent.entity) {
            return;
        }
        let (global, tick) = (&mut stripe.globals[own], &mut stripe.ticks[own]);
        let placed = parent.global.mul_transform(stripe.transforms[row]);
        if *global != placed {
            (*global, *tick) = (placed, self.recently.now);
        }
        if let Some(children) = stripe.children.get(row) {
            let has_moved = !self.skips_static_trees || self.recently.has(*tick);
            let parent = Parent { global: *global, entity: stripe.entities[row], has_moved };
            children.first().into_iter().for_each(prefetch);
            self.open.push((parent, children));
        }
    }
}
