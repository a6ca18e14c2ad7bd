//! Who is in the game when it opens, and where they patrol. It finds open ground in any level.

use std::f32::consts::{FRAC_PI_2, TAU};

use anyhow::{Context, Result};
use swathe::{Playhead, Quat, Random, Ray, Sphere, Transform, Vec3};

use super::components::{Body, Guard, Patrol, Thief};
use super::gait::WALK;
use super::rules::{RELOAD, THIEVES};
use super::{Game, Person, Snapshot};

/// How far a post may be from the middle of its patrol.
const GUARD_BEAT: f32 = 10.0;
const THIEF_BEAT: f32 = 25.0;
const TRIES: usize = 1000;

pub fn opening(game: &Game, guards: usize) -> Result<Snapshot> {
    let (mut snapshot, random) = (Snapshot::default(), &mut Random::new(1));
    for _ in 0..THIEVES {
        snapshot.thieves.push((person(game, THIEF_BEAT, random)?, Thief::default()));
    }
    for _ in 0..guards {
        let (reload, dice) = (random.range_f32(0.0..RELOAD), Random::new(random.next_u64()));
        snapshot
            .guards
            .push((person(game, GUARD_BEAT, random)?, Guard { quarry: None, reload, dice }));
    }
    Ok(snapshot)
}

fn person(game: &Game, beat: f32, random: &mut Random) -> Result<Person> {
    let posts = (0..TRIES).find_map(|_| posts(game, beat, random));
    let mut patrol =
        Patrol { posts: posts.context("the level has no open ground")?, underway: 0.0 };
    let mut playhead = Playhead::new(&game.figure.clips, WALK);
    playhead.set_time(&game.figure.clips, WALK, random.next_f32());
    let place = Transform::from_translation(patrol.advance());
    Ok(Person { place, playhead, body: Body::default(), patrol })
}

/// Drops on to the level somewhere, and looks for a post in each of four directions from there.
fn posts(game: &Game, beat: f32, random: &mut Random) -> Option<[Vec3; 4]> {
    let bounds = game.stage.mesh.bounds();
    let sky = bounds.min + bounds.size() * Vec3::new(random.next_f32(), 1.0, random.next_f32());
    let chest = standing_room(game, sky + Vec3::Y, f32::INFINITY)? + Vec3::Y * 1.3;

    let (mut posts, first) = ([chest; 4], random.range_f32(0.0..TAU));
    for (quarter, post) in posts.iter_mut().enumerate() {
        let way = Quat::from_rotation_y(first + quarter as f32 * FRAC_PI_2) * Vec3::X;
        let wall = game.stage.mesh.cast_sphere(Sphere::new(chest, 0.6), way, beat);
        let distance = Some(wall.map_or(beat, |hit| hit.distance)).filter(|&it| it > 1.5)?;
        *post = standing_room(game, chest + way * distance, 3.0)?;
    }
    Some(posts)
}

/// Returns the ground below a point, if there is room to stand on it.
fn standing_room(game: &Game, above: Vec3, depth: f32) -> Option<Vec3> {
    let hit = game.stage.mesh.cast_ray(&Ray { origin: above, direction: Vec3::NEG_Y }, depth)?;
    Some(hit.point + Vec3::Y * 0.05).filter(|&feet| game.walker.has_room(&game.stage.mesh, feet))
}
