//! Filling the world, and changing it between frames.

use glam::Affine3;
use hecs::{Entity, EntityBuilder, World};
use swathe::{Kernels, Mask};

use crate::components::*;
use crate::frame::{Host, Kind, Outcome, Script, Sight, Systems};
use crate::{gathered, passes, plain};

/// With fewer rows than this in an archetype, one gather beats a call for each.
const FEWEST_FOR_A_CALL: usize = 64;

pub struct Game {
    pub world: World,
    pub sight: Sight,
    pub kernels: Kernels,
    /// Kept from frame to frame, so that culling allocates nothing.
    pub mask: Mask,
    systems: [fn(&mut Self); 5],
    script: Script,
    slots: Vec<Entity>,
}

impl Game {
    pub fn new(mut script: Script, systems: Systems) -> Self {
        let mut world = World::new();
        let slots = (0..script.len).map(|slot| spawn(&mut world, &mut script, slot)).collect();
        let systems = match systems {
            Systems::Plain => plain::SYSTEMS,
            Systems::Swathe if script.len / world.archetypes().len() < FEWEST_FOR_A_CALL => {
                gathered::SYSTEMS
            }
            Systems::Swathe => passes::SYSTEMS,
        };
        let (sight, kernels, mask) = (Sight::at(0.0), Kernels::detect(), Mask::new(0));
        Self { world, sight, kernels, mask, systems, script, slots }
    }
}

impl Host for Game {
    fn edit(&mut self, sight: &Sight) {
        self.sight.clone_from(sight);
        for slot in self.script.casualties() {
            self.world.despawn(self.slots[slot]).expect("every slot holds a live entity");
            self.slots[slot] = spawn(&mut self.world, &mut self.script, slot);
        }
        for (heading, wanted) in
            self.world.query_mut::<(&mut Heading, Option<&mut WantedVelocity>)>()
        {
            let Some((rotation, velocity)) = self.script.orders() else { continue };
            heading.0 = rotation;
            if let Some(wanted) = wanted {
                wanted.0 = velocity;
            }
        }
    }

    fn run(&mut self, stage: usize) {
        self.systems[stage](self);
    }

    fn outcomes(&mut self) -> Vec<Outcome> {
        let query = self.world.query_mut::<(&Model, &Bounds, &Visible, Option<&SeenBy>)>();
        let outcomes = query.into_iter().map(|(model, bounds, visible, seen_by)| Outcome {
            model: model.0.into(),
            bounds: bounds.0,
            visible: visible.0,
            seen_by: seen_by.map(|seen_by| seen_by.0),
        });
        outcomes.collect()
    }
}

fn spawn(world: &mut World, script: &mut Script, slot: usize) -> Entity {
    fn tag<const BIT: usize>(entity: &mut EntityBuilder) {
        entity.add(Tag::<BIT>);
    }

    let (body, mut entity) = (script.body(slot), EntityBuilder::new());
    let model = Affine3::from_scale_rotation_translation(body.scale, body.rotation, body.position);
    entity.add_bundle((Model(model), Bounds(body.bounds), Visible(false)));
    if body.kind != Kind::Scenery {
        entity.add_bundle((Position(body.position), Rotation(body.rotation), Scale(body.scale)));
    }
    if matches!(body.kind, Kind::Projectile | Kind::Agent) {
        entity.add(Velocity(body.velocity));
    }
    if matches!(body.kind, Kind::Turret | Kind::Agent) {
        entity.add_bundle((Heading(body.rotation.inverse()), SeenBy(0)));
    }
    if body.kind == Kind::Agent {
        entity.add(WantedVelocity(-body.velocity));
    }
    let tags = [tag::<0>, tag::<1>, tag::<2>, tag::<3>, tag::<4>, tag::<5>, tag::<6>, tag::<7>];
    for (_, tag) in tags.iter().enumerate().filter(|(bit, _)| body.tags >> bit & 1 == 1) {
        tag(&mut entity);
    }
    world.spawn(entity.build())
}
