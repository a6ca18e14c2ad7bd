//! Bevy's steps before and after culling, which each look at every entity.
//!
//! They hand `Visibility` down to children, clear `ViewVisibility`, and mark what is no longer seen.
//! These do the same a column at a time.

use std::panic::Location;

use bevy_camera::visibility::{
    InheritedVisibility, NoCpuCulling, ViewVisibility, Visibility, VisibilitySystems,
    calculate_bounds,
};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SystemKey;
use bevy_reflect::tuple_struct::GetTupleStructField;

use super::seen::set_visible;
use crate::tables::{WHOLE_TABLES, for_each_changed};
use crate::takeover::{Takeover, copies_of};

/// The rows that are tested together, with no branch between them.
const RUN: usize = 64;

/// Bevy's three functions are private, so they are known by their sets, and by lying next to
/// `culling` in the order in which the systems were added.
pub(super) fn install(takeover: &mut Takeover<'_, '_>, culling: SystemKey) {
    use VisibilitySystems::{
        CalculateBounds, MarkNewlyHiddenEntitiesInvisible as Mark, VisibilityPropagate as Propagate,
    };

    let bounds = takeover.find(CalculateBounds, [copies_of(calculate_bounds)]);
    let before = takeover.find(Propagate, [Propagate.intern(); 2]);
    let after = takeover.find(Mark, [Mark.intern()]);
    let (Some([bounds]), Some([inherit, reset]), Some([mark])) = (bounds, before, after) else {
        return;
    };
    if ![bounds, inherit, reset, culling, mark].is_sorted() {
        return;
    }
    takeover.put(inherit, inherit_visibility);
    if let Some(lapsed) = lapsed() {
        takeover.put(reset, move |all: Culled| reset_view_visibility(all, lapsed));
        takeover.put(mark, move |all: Culled| mark_newly_hidden(all, lapsed));
    }
}

/// Returns the state of an entity that was seen in the last frame, and not yet in this one. It is
/// private, so this makes it by reflection, and checks that it acts as it should.
fn lapsed() -> Option<ViewVisibility> {
    let mut lapsed = ViewVisibility::HIDDEN;
    *lapsed.get_field_mut::<u8>(0)? = 0b10;
    let mut seen = lapsed;
    let is_a_change = set_visible(&mut seen);
    (!lapsed.get() && !is_a_change && seen == ViewVisibility::VISIBLE).then_some(lapsed)
}

type Culled<'w, 's> = Query<'w, 's, &'static mut ViewVisibility, Without<NoCpuCulling>>;

fn reset_view_visibility(mut all: Culled, lapsed: ViewVisibility) {
    for mut column in all.contiguous_iter_mut().expect(WHOLE_TABLES) {
        for state in column.bypass_change_detection() {
            *state = if state.get() { lapsed } else { ViewVisibility::HIDDEN };
        }
    }
}

fn mark_newly_hidden(mut all: Culled, lapsed: ViewVisibility) {
    for mut column in all.contiguous_iter_mut().expect(WHOLE_TABLES) {
        for first in (0..column.len()).step_by(RUN) {
            let rows = first..column.len().min(first + RUN);
            if !column[rows.clone()].iter().fold(false, |any, &it| any | (it == lapsed)) {
                continue;
            }
            for row in rows {
                if column[row] == lapsed {
                    column.bypass_change_detection()[row] = ViewVisibility::HIDDEN;
                    column.changed_ticks_slice_mut()[row] = column.this_run_tick();
                    column.changed_by_ticks_slice_mut().map(|it| it[row] = Location::caller());
                }
            }
        }
    }
}

type Heirs<'w, 's> = Query<
    'w,
    's,
    (&'static Visibility, &'static mut InheritedVisibility, Option<&'static Children>),
>;
type Causes = (Entity, Ref<'static, Visibility>, Option<Ref<'static, ChildOf>>);

fn inherit_visibility(
    causes: Query<Causes, With<InheritedVisibility>>,
    mut heirs: Heirs,
    mut orphans: RemovedComponents<ChildOf>,
    mut has_run: Local<bool>,
) {
    let (mut rows, mut open) = (Vec::new(), Vec::new());
    for (entities, visibilities, parents) in causes.contiguous_iter().expect(WHOLE_TABLES) {
        for_each_changed(&visibilities, |row| rows.push(row));
        parents.iter().for_each(|parents| for_each_changed(parents, |row| rows.push(row)));
        rows.sort();
        rows.dedup();
        for row in rows.drain(..) {
            let parent = parents.as_ref().and_then(|it| heirs.get(it[row].parent()).ok());
            open.push((entities[row], parent.is_none_or(|(_, inherited, _)| inherited.get())));
            hand_down(&mut open, &mut heirs);
        }
    }
    // A first run has done every entity, and would also read of orphans from earlier frames.
    if !std::mem::replace(&mut *has_run, true) {
        orphans.clear();
    }
    for orphan in orphans.read() {
        open.push((orphan, true));
        hand_down(&mut open, &mut heirs);
    }
}

/// Takes entities, each with whether its parent is visible, and goes down as far as that changes any.
fn hand_down(open: &mut Vec<(Entity, bool)>, heirs: &mut Heirs) {
    while let Some((entity, from_parent)) = open.pop() {
        let Ok((own, mut inherited, children)) = heirs.get_mut(entity) else { continue };
        let is_visible = match own {
            Visibility::Inherited => from_parent,
            Visibility::Visible => true,
            Visibility::Hidden => false,
        };
        let new =
            if is_visible { InheritedVisibility::VISIBLE } else { InheritedVisibility::HIDDEN };
        if inherited.set_if_neq(new) {
            open.extend(children.into_iter().flatten().map(|&child| (child, is_visible)));
        }
    }
}
