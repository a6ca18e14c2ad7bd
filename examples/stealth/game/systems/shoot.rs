//! Guards shoot at the thieves that they see. A bullet stops at the first wall or limb.

use hecs::Entity;
use swathe::scene::NodeRef;
use swathe::{NodeId, Ray};

use crate::game::Game;
use crate::game::components::{Guard, Pose, Thief, entity_of};
use crate::game::figure::{HEAD, capsules};
use crate::game::rules::{DT, HITS_TO_CATCH, RELOAD, SCATTER, SHOT_RANGE};
use crate::game::stage::PEOPLE;

pub fn run(Game { world, scene, stage, kernels, .. }: &mut Game) {
    let people = scene.update().in_layers(PEOPLE);
    let poses = world.view::<&Pose>();
    let mut thieves = world.view::<&mut Thief>();

    for (guard, pose, &shooter) in world.query::<(&mut Guard, &Pose, &NodeId)>().iter() {
        let Some(shot) = fire(guard, pose) else { continue };
        let reach = stage.mesh.cast_ray(&shot, SHOT_RANGE).map_or(SHOT_RANGE, |wall| wall.distance);

        // The scene finds the boxes along the ray, and asks for the limbs of only those.
        let to_limb = |node: NodeRef<'_>| {
            let limbs = capsules(poses.get(entity_of(node)?)?);
            Some(kernels.nearest_hit(&shot, reach, limbs)?.distance)
        };
        let hit = people.except(shooter).nearest_hit_refined(&shot, reach, to_limb);
        let victim = hit.and_then(|hit| Entity::from_bits(people.scene().get(hit.node).ok()?.user));

        if let Some(thief) = victim.and_then(|victim| thieves.get_mut(victim)) {
            thief.hits += 1;
            thief.is_caught |= thief.hits.is_multiple_of(HITS_TO_CATCH);
        }
    }
}

/// Returns the path of a bullet, if the guard is ready and has a thief in sight.
fn fire(guard: &mut Guard, pose: &Pose) -> Option<Ray> {
    guard.reload -= DT;
    let (eye, thief) = (pose[HEAD].translation, guard.quarry.filter(|_| guard.reload <= 0.0)?);
    guard.reload = RELOAD;
    Ray::new(eye, (thief - eye).normalize() + guard.dice.in_unit_sphere() * SCATTER).ok()
}
