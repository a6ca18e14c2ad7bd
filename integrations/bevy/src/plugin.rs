//! The plugin and its options.

use bevy_app::{App, MainScheduleOrder, Plugin, PostStartup, PostUpdate};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};

use crate::takeover::Takeover;
use crate::transforms;

/// Replaces Bevy's transform propagation, camera culling and shadow culling with faster systems
/// that write the same components.
///
/// Add it before or after Bevy's own plugins. It replaces only the systems that the app has.
///
/// ```
/// # use swathe_bevy::SwathePlugin;
/// # let mut app = bevy_app::App::new();
/// // Another plugin places this game's entities.
/// app.add_plugins(SwathePlugin::default().with_propagation(false));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SwathePlugin {
    propagation: bool,
    #[cfg(feature = "camera")]
    pub(crate) camera_culling: bool,
    #[cfg(feature = "light")]
    pub(crate) shadow_culling: bool,
}

impl Default for SwathePlugin {
    fn default() -> Self {
        Self {
            propagation: true,
            #[cfg(feature = "camera")]
            camera_culling: true,
            #[cfg(feature = "light")]
            shadow_culling: true,
        }
    }
}

impl SwathePlugin {
    /// With `false`, leaves transform propagation to Bevy.
    #[must_use]
    pub fn with_propagation(mut self, replace: bool) -> Self {
        self.propagation = replace;
        self
    }

    /// With `false`, leaves culling for cameras to Bevy. [`SpatialQuery`](crate::SpatialQuery)
    /// works either way.
    #[cfg(feature = "camera")]
    #[must_use]
    pub fn with_camera_culling(mut self, replace: bool) -> Self {
        self.camera_culling = replace;
        self
    }

    /// With `false`, leaves culling for the shadows of all lights to Bevy.
    #[cfg(feature = "light")]
    #[must_use]
    pub fn with_shadow_culling(mut self, replace: bool) -> Self {
        self.shadow_culling = replace;
        self
    }
}

impl Plugin for SwathePlugin {
    // Removing a system initialises its whole schedule, which may need resources that other
    // plugins or the game have yet to insert. So each schedule is edited just before its first run,
    // and the order of the plugins does not matter.
    fn build(&self, app: &mut App) {
        let plugin = *self;
        #[cfg(feature = "camera")]
        app.init_resource::<crate::culling::SceneIndex>();

        let mut order = app.world_mut().get_resource_mut::<MainScheduleOrder>().expect(
            "SwathePlugin needs Bevy's main schedules: use `App::new`, or add `MainSchedulePlugin` first",
        );
        order.insert_startup_before(PostStartup, Edit::PostStartup);
        order.insert_before(PostUpdate, Edit::PostUpdate);

        run_once_in(app, Edit::PostStartup, move |world| {
            if plugin.propagation {
                Takeover::edit(world, PostStartup, |takeover| _ = transforms::install(takeover));
            }
        });
        run_once_in(app, Edit::PostUpdate, move |world| {
            Takeover::edit(world, PostUpdate, |takeover| {
                if plugin.propagation && !transforms::install(takeover) {
                    log::warn!(
                        "SwathePlugin is not propagating transforms. If Bevy's `TransformPlugin` \
                         is missing, add it. Otherwise use `with_propagation(false)`."
                    );
                }
                #[cfg(feature = "camera")]
                crate::culling::install(takeover, plugin);
            });
        });
    }
}

/// The schedules in which Bevy's are edited.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Edit {
    PostStartup,
    PostUpdate,
}

fn run_once_in(app: &mut App, label: Edit, edit: impl Fn(&mut World) + Send + Sync + 'static) {
    let mut schedule = Schedule::new(label);
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.add_systems((move |world: &mut World| edit(world)).run_if(run_once));
    app.add_schedule(schedule);
}
