//! Two renderers of one scene, with the plugin and without it.

use std::time::Duration;

use bevy::animation::animate_targets;
use bevy::camera::visibility::check_visibility_cpu_culling;
use bevy::light::{check_dir_light_mesh_visibility, check_point_light_mesh_visibility};
use bevy::prelude::*;
use bevy::transform::systems::propagate_parent_transforms;
use swathe_bevy::SwathePlugin;

use crate::renderer::{Picture, Renderer};

pub struct Twins {
    name: &'static str,
    pub ours: Renderer,
    pub stock: Renderer,
}

impl Twins {
    pub fn new(name: &'static str, build: fn(&mut App, Handle<Image>)) -> Self {
        let [ours, stock] = [Some(SwathePlugin::default()), None].map(|plugin| {
            let mut renderer = Renderer::new(plugin);
            build(&mut renderer.app, renderer.target.clone());
            renderer.warm_up();
            renderer
        });
        // Had the plugin left its work to Bevy, equal pictures would prove nothing.
        assert_eq!(bevys_systems(&ours.app), [0; 5]);
        assert_eq!(bevys_systems(&stock.app), [1; 5]);
        Self { name, ours, stock }
    }

    /// Draws a frame in each, and returns the picture that they agree on.
    pub fn draw(&mut self, time: Duration, what: &str) -> Picture {
        let (ours, stock) = (self.ours.draw(time), self.stock.draw(time));
        assert!(
            ours == stock,
            "{what}: {} pixels differ between {} and {}",
            ours.difference(&stock),
            ours.save(&format!("{}-plugin", self.name)).display(),
            stock.save(&format!("{}-stock", self.name)).display(),
        );
        ours
    }

    /// Makes the same edit in each to the entity of that name.
    pub fn edit(&mut self, name: &str, edit: impl Fn(&mut EntityWorldMut)) {
        for world in [self.ours.app.world_mut(), self.stock.app.world_mut()] {
            let entity = find(world, name);
            edit(&mut world.entity_mut(entity));
        }
    }
}

pub fn find(world: &mut World, name: &str) -> Entity {
    let mut names = world.query::<(Entity, &Name)>();
    names.iter(world).find(|(_, it)| it.as_str() == name).expect(name).0
}

fn bevys_systems(app: &App) -> [usize; 5] {
    [
        copies(app, propagate_parent_transforms),
        copies(app, check_visibility_cpu_culling),
        copies(app, check_dir_light_mesh_visibility),
        copies(app, check_point_light_mesh_visibility),
        copies(app, animate_targets),
    ]
}

/// Counts the copies of a function that `PostUpdate` runs.
pub fn copies<M>(app: &App, function: impl IntoSystem<(), (), M>) -> usize {
    let wanted = IntoSystem::into_system(function).system_type();
    let systems = app.get_schedule(PostUpdate).unwrap().systems().unwrap();
    systems.filter(|(_, system)| system.system_type() == wanted).count()
}
