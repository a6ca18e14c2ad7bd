//! Change detection, a column at a time.

use bevy_ecs::change_detection::{ContiguousRef, MAX_CHANGE_AGE, Tick};

/// The ticks that are tested together, with no branch between them.
const RUN: usize = 32;
const LISTED: usize = 128;

/// Visits the rows that `Changed<T>` would.
#[inline]
pub(crate) fn for_each_changed<T>(column: &ContiguousRef<'_, T>, mut visit: impl FnMut(usize)) {
    let now = column.this_run_tick().get();
    let since_last_run = now.wrapping_sub(column.last_run_tick().get()).min(MAX_CHANGE_AGE);
    let is_new = |tick: &Tick| now.wrapping_sub(tick.get()) < since_last_run;

    let (runs, rest) = column.changed_ticks_slice().as_chunks::<RUN>();
    // Rows are listed and then visited, so that the visits' waits for memory can overlap.
    let (mut listed, mut count) = ([0; LISTED + RUN], 0);
    for (run, ticks) in runs.iter().enumerate() {
        if ticks.iter().fold(false, |any, tick| any | is_new(tick)) {
            for (row, tick) in (run * RUN..).zip(ticks) {
                listed[count] = row as u32;
                count += usize::from(is_new(tick));
            }
            if count >= LISTED {
                listed[..std::mem::take(&mut count)].iter().for_each(|&row| visit(row as usize));
            }
        }
    }
    listed[..count].iter().for_each(|&row| visit(row as usize));
    (0..rest.len()).filter(|&row| is_new(&rest[row])).for_each(|row| visit(runs.len() * RUN + row));
}
