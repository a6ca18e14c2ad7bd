//! Change detection, a column at a time.

use bevy_ecs::change_detection::{ContiguousRef, MAX_CHANGE_AGE, Tick};

/// The ticks that are tested together, with no branch between them.
const RUN: usize = 32;
const LISTED: usize = 128;

/// The time since a system last ran.
#[derive(Clone, Copy)]
pub(crate) struct Recently {
    pub(crate) now: Tick,
    age: u32,
}

impl Recently {
    pub(crate) fn of<T>(column: &ContiguousRef<'_, T>) -> Self {
        let now = column.this_run_tick();
        Self { now, age: now.get().wrapping_sub(column.last_run_tick().get()).min(MAX_CHANGE_AGE) }
    }

    #[inline]
    pub(crate) fn has(self, tick: Tick) -> bool {
        self.now.get().wrapping_sub(tick.get()) < self.age
    }

    /// Visits the position of each tick that it has.
    #[inline]
    pub(crate) fn for_each(self, ticks: &[Tick], mut visit: impl FnMut(usize)) {
        let (runs, rest) = ticks.as_chunks::<RUN>();
        // Rows are listed and then visited, so that the visits' waits for memory can overlap.
        let (mut listed, mut count) = ([0; LISTED + RUN], 0);
        for (run, ticks) in runs.iter().enumerate() {
            if ticks.iter().fold(false, |any, &tick| any | self.has(tick)) {
                for (row, &tick) in (run * RUN..).zip(ticks) {
                    listed[count] = row as u32;
                    count += usize::from(self.has(tick));
                }
                if count >= LISTED {
                    listed[..std::mem::take(&mut count)].iter().for_each(|&it| visit(it as usize));
                }
            }
        }
        for (row, &tick) in (runs.len() * RUN..).zip(rest) {
            listed[count] = row as u32;
            count += usize::from(self.has(tick));
        }
        listed[..count].iter().for_each(|&row| visit(row as usize));
    }
}

/// Visits the rows that `Changed<T>` would.
#[cfg(feature = "camera")]
#[inline]
pub(crate) fn for_each_changed<T>(column: &ContiguousRef<'_, T>, visit: impl FnMut(usize)) {
    Recently::of(column).for_each(column.changed_ticks_slice(), visit);
}
