//! Each guard finds the nearest thief that is in its cone of sight, with no wall between.

use swathe::{Mask, Transform, Vec3};

use crate::game::Game;
use crate::game::components::{Guard, Pose, Thief, column, tables};
use crate::game::figure::{CHEST, HEAD};
use crate::game::rules::{HAND, SIGHT_HALF_ANGLE, SIGHT_RANGE};

/// The guards' cones, gathered once because every thief is tested against them all.
#[derive(Default)]
pub struct Lookout {
    eyes: Vec<Vec3>,
    facings: Vec<Vec3>,
    in_cone: Mask,
}

pub fn run(Game { world, stage, kernels, lookout, .. }: &mut Game) {
    let Lookout { eyes, facings, in_cone } = lookout;
    for table in tables(world).filter(|table| table.has::<Guard>()) {
        eyes.clear();
        eyes.extend(column::<Pose>(table).iter().map(|pose| pose[HEAD].translation));
        facings.clear();
        facings.extend(column::<Transform>(table).iter().map(|place| place.forward(HAND)));
        in_cone.resize(eyes.len(), false);

        let mut guards = column::<Guard>(table);
        guards.iter_mut().for_each(|guard| guard.quarry = None);
        for pose in world.query::<&Pose>().with::<&Thief>().iter() {
            let thief = pose[CHEST].translation;
            kernels.cones_containing(
                &*eyes,
                &*facings,
                SIGHT_HALF_ANGLE,
                SIGHT_RANGE,
                thief,
                in_cone,
            );
            for row in in_cone.iter_ones() {
                let (eye, quarry) = (eyes[row], &mut guards[row].quarry);
                let is_further = |other: Vec3| eye.distance(other) > eye.distance(thief);
                if quarry.is_none_or(is_further) && !stage.mesh.any_hit_between(eye, thief) {
                    *quarry = Some(thief);
                }
            }
        }
    }
}
