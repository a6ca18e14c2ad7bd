//! Everyone chooses a way and a pace, and turns a little towards that way.

use swathe::{Field, Playhead, Quat, Structs, Transform, Vec3};

use crate::game::Game;
use crate::game::components::{Guard, Heading, Patrol, Thief, column, tables};
use crate::game::gait::{RUN, WALK};
use crate::game::rules::*;

pub fn run(Game { world, figure, kernels, .. }: &mut Game) {
    for (place, patrol, thief) in world.query_mut::<(&mut Transform, &mut Patrol, &mut Thief)>() {
        if std::mem::take(&mut thief.is_caught) {
            place.translation = patrol.advance();
        }
    }

    for (place, patrol, guard, heading, playhead) in
        world.query_mut::<(&Transform, &mut Patrol, Option<&Guard>, &mut Heading, &mut Playhead)>()
    {
        let way_to = |point: Vec3| Vec3 { y: 0.0, ..point - place.translation };
        patrol.underway += DT;
        if way_to(patrol.posts[0]).length() < ARRIVAL || patrol.underway > PATIENCE {
            patrol.advance();
        }
        let (goal, pace) = match guard {
            Some(&Guard { quarry: Some(thief), .. }) => (thief, CHASE_PACE),
            Some(_) => (patrol.posts[0], PATROL_PACE),
            None => (patrol.posts[0], THIEF_PACE),
        };
        heading.0 = Quat::look_rotation(way_to(goal), Vec3::Y, HAND);
        playhead.blend(&figure.clips, &[(WALK, 1.0 - pace), (RUN, pace)], PACE_FADE);
    }

    for table in tables(world) {
        let (mut places, headings) = (column::<Transform>(table), column::<Heading>(table));
        let places = Structs::new(&mut places);
        let mut rotations = places.field(|place| &mut place.rotation);
        kernels.damp(&mut rotations, Field::new(&headings, |it| it.0), TURN_SHARPNESS, DT);
    }
}
