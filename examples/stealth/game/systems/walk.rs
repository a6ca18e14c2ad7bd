//! The clips say how far everyone goes, and the level has the last word.

use swathe::{NodeId, Playhead, Transform, Vec3};

use crate::game::Game;
use crate::game::components::{Body, Patrol, column, tables};
use crate::game::rules::{DT, GRAVITY};

pub fn run(Game { world, scene, stage, figure, walker, .. }: &mut Game) {
    let abyss = stage.mesh.bounds().min.y - 10.0;
    for (place, playhead, body, patrol) in
        world.query_mut::<(&mut Transform, &mut Playhead, &mut Body, &mut Patrol)>()
    {
        let travel = playhead.advance(&figure.clips, DT, |_event| {});
        body.fall += GRAVITY * DT;
        let motion = place.rotation * travel.translation - Vec3::Y * (body.fall * DT);

        let step = walker.walk(&stage.mesh, place.translation, motion);
        place.translation = if step.position.y < abyss { patrol.advance() } else { step.position };
        if step.ground.is_some() {
            body.fall = 0.0;
        }
    }

    for table in tables(world) {
        let (nodes, places) = (column::<NodeId>(table), column::<Transform>(table));
        scene.set_locals(&nodes[..], &places[..]).expect("everyone's node is in the scene");
    }
}
