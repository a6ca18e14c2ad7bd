//! Taking Bevy's systems out of a schedule.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleCleanupPolicy, ScheduleLabel};

/// A schedule that is being edited, and its world.
pub(crate) struct Takeover<'a> {
    pub(crate) world: &'a mut World,
    pub(crate) schedule: &'a mut Schedule,
}

impl Takeover<'_> {
    pub(crate) fn edit(
        world: &mut World,
        label: impl ScheduleLabel,
        edit: impl FnOnce(&mut Takeover<'_>),
    ) {
        let label = label.intern();
        // All of the plugin's systems read a table at a time.
        if world.query::<Entity>().contiguous_iter(world).is_err() {
            return log::warn!(
                "SwathePlugin leaves {label:?} to Bevy, and `SpatialQuery` will find nothing: a \
                 component that disables entities is stored in a sparse set. Store it in tables."
            );
        }
        world.resource_mut::<Schedules>().entry(label);
        world.schedule_scope(label, |world, schedule| edit(&mut Takeover { world, schedule }));
    }

    /// Removes one of Bevy's systems, and returns whether it was there.
    pub(crate) fn remove<M>(&mut self, system: impl IntoSystemSet<M>) -> bool {
        let policy = ScheduleCleanupPolicy::RemoveSystemsOnly;
        self.schedule.remove_systems_in_set(system, self.world, policy).is_ok_and(|count| count > 0)
    }
}
