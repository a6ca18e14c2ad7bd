//! The plugin and its options.

use bevy_app::{App, Plugin, PostStartup, PostUpdate};

use crate::takeover::on_build;
use crate::{switch, tables, transforms};

/// Replaces Bevy's transform propagation, camera culling and shadow culling with faster systems
/// that write the same components.
///
/// Add it before or after any other plugin. It replaces only the systems that Bevy's own plugins
/// added, and the copies that a physics plugin adds keep running.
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
    #[cfg(feature = "animation")]
    animation: bool,
    #[cfg(feature = "camera")]
    pub(crate) skinned_bounds: bool,
    #[cfg(feature = "camera")]
    pub(crate) camera_culling: bool,
    #[cfg(feature = "light")]
    pub(crate) shadow_culling: bool,
    #[cfg(feature = "picking")]
    picking: bool,
}

impl Default for SwathePlugin {
    fn default() -> Self {
        Self {
            propagation: true,
            #[cfg(feature = "animation")]
            animation: true,
            #[cfg(feature = "camera")]
            skinned_bounds: true,
            #[cfg(feature = "camera")]
            camera_culling: true,
            #[cfg(feature = "light")]
            shadow_culling: true,
            #[cfg(feature = "picking")]
            picking: true,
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

    /// With `false`, leaves the sampling of animation clips to Bevy.
    #[cfg(feature = "animation")]
    #[must_use]
    pub fn with_animation(mut self, replace: bool) -> Self {
        self.animation = replace;
        self
    }

    /// With `false`, leaves the bounds of skinned meshes to Bevy.
    #[cfg(feature = "camera")]
    #[must_use]
    pub fn with_skinned_bounds(mut self, replace: bool) -> Self {
        self.skinned_bounds = replace;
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

    /// With `false`, leaves the backend of `MeshPickingPlugin` to Bevy.
    #[cfg(feature = "picking")]
    #[must_use]
    pub fn with_picking(mut self, replace: bool) -> Self {
        self.picking = replace;
        self
    }
}

impl Plugin for SwathePlugin {
    fn build(&self, app: &mut App) {
        let plugin = *self;
        switch::prepare(app);
        if plugin.propagation {
            app.edit_schedule(PostStartup, |schedule| {
                on_build(schedule, |takeover| {
                    if !takeover.is_off() && tables::can_be_read_whole(takeover.world) {
                        transforms::install(takeover);
                    }
                });
            });
        }
        #[cfg(feature = "camera")]
        crate::culling::prepare(app);
        #[cfg(feature = "camera")]
        crate::meshes::prepare(app);
        #[cfg(feature = "picking")]
        if plugin.picking {
            app.edit_schedule(bevy_app::PreUpdate, |it| on_build(it, crate::picking::install));
        }

        app.edit_schedule(PostUpdate, |schedule| {
            on_build(schedule, move |takeover| {
                if !tables::can_be_read_whole(takeover.world) {
                    log::warn!(
                        "SwathePlugin leaves transforms and culling to Bevy: a component that \
                         disables entities is stored in a sparse set. Store it in tables."
                    );
                    #[cfg(feature = "camera")]
                    crate::culling::install_index_alone(takeover);
                    return;
                }
                if takeover.is_off() {
                    #[cfg(feature = "camera")]
                    crate::spatial::keep_index_on_demand(takeover);
                    return;
                }
                if plugin.propagation && !transforms::install(takeover) {
                    log::warn!(
                        "SwathePlugin is not propagating transforms: Bevy's `TransformPlugin` is \
                         missing, or a system is ordered between two of its three. If that is \
                         intended, use `with_propagation(false)`."
                    );
                }
                #[cfg(feature = "animation")]
                if plugin.animation {
                    crate::animation::install(takeover);
                }
                #[cfg(feature = "camera")]
                crate::culling::install(takeover, plugin);
            });
        });
    }
}
