//! Switching the plugin off and on while the game runs.

use bevy_app::{App, PostUpdate, PreStartup, PreUpdate, SpawnScene};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;

use crate::takeover::build_again;

/// Whether the plugin does its work. With `false`, Bevy's own systems run again.
///
/// A change in `Update` takes effect in that frame. Switching on takes about as long as a first
/// frame, and likewise works out every `GlobalTransform` afresh. `SpatialQuery` works either way.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// use swathe_bevy::SwatheEnabled;
///
/// fn toggle(mut enabled: ResMut<SwatheEnabled>) {
///     enabled.0 = !enabled.0;
/// }
/// ```
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct SwatheEnabled(pub bool);

impl Default for SwatheEnabled {
    fn default() -> Self {
        Self(true)
    }
}

/// What the schedules go by. It changes just before `PostUpdate`, so that the index is up to date
/// before any other schedule relies on it again.
#[derive(Resource, Default)]
pub(crate) struct Switch {
    pub(crate) is_off: bool,
    #[cfg_attr(not(feature = "camera"), expect(dead_code, reason = "only the index asks"))]
    pub(crate) has_been_off: bool,
}

pub(crate) fn prepare(app: &mut App) {
    app.init_resource::<SwatheEnabled>().init_resource::<Switch>();
    app.add_systems(PreStartup, follow).add_systems(SpawnScene, follow);
}

fn follow(world: &mut World) {
    let is_off = world.get_resource::<SwatheEnabled>().is_some_and(|enabled| !enabled.0);
    if world.resource::<Switch>().is_off == is_off {
        return;
    }
    world.insert_resource(Switch { is_off, has_been_off: true });
    let mut schedules = world.resource_mut::<Schedules>();
    for label in [PreUpdate.intern(), PostUpdate.intern()] {
        schedules.get_mut(label).map(build_again);
    }
}
