//! Everyone's clips are blended and their feet planted, and guards point their pistols.

use swathe::{Field, IkTarget, Playhead, PoseOutput, Transform};

use crate::game::Game;
use crate::game::components::{Body, Guard, Pose, Targets, column, tables};
use crate::game::figure::LEGS;

pub fn run(game: &mut Game) {
    place_joints(game);
    for (place, pose, body) in game.world.query_mut::<(&Transform, &Pose, &mut Body)>() {
        body.ankles = LEGS.map(|[.., ankle]| pose[ankle].translation - place.translation);
    }
}

/// It changes nothing that is saved.
pub fn place_joints(Game { world, stage, figure, walker, animator, .. }: &mut Game) {
    for (place, body, guard, targets) in
        world.query_mut::<(&Transform, &Body, Option<&Guard>, &mut Targets)>()
    {
        let [feet @ .., pistol] = targets;
        for (foot, ankle) in feet.iter_mut().zip(body.ankles) {
            *foot = walker.foothold(&stage.mesh, place.translation, place.translation + ankle);
        }
        *pistol = guard.and_then(|guard| guard.quarry).map_or(IkTarget::NONE, IkTarget::at);
    }

    for table in tables(world) {
        let (playheads, targets) = (column::<Playhead>(table), column::<Targets>(table));
        let (places, mut poses) = (column::<Transform>(table), column::<Pose>(table));
        let places = Field::new(&places, Transform::to_affine3);
        let crowd = figure.clips.crowd(&playheads).placed(&places);
        let crowd = crowd.with_ik(&figure.ik, targets.as_flattened());
        animator.pose_crowd(
            &figure.skeleton,
            &crowd,
            [PoseOutput::joints(poses.as_flattened_mut())],
        );
    }
}
