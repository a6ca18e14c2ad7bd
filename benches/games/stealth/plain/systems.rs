//! The steps of the rival's frame.

use std::f32::consts::{FRAC_1_SQRT_2, PI, TAU};

use glam::{Affine3A, FloatExt, Mat3A, Vec3A};
use hecs::Entity;
use parry3d::query::{Ray, RayCast};
use parry3d::shape::{Capsule, TriMesh};

use super::limbs::{plant_feet, point_arm};
use super::rig::Play;
use super::{Body, Game, Guard, Patrol, Pose, Thief, from_parry, to_parry, wide};
use crate::game::System;
use crate::game::figure::{ARMS, BONES, CHEST, HEAD, LEGS};
use crate::game::gait::{GAITS, RUN, WALK};
use crate::game::rules::*;

pub const SYSTEMS: [System<Game>; 5] =
    [("steer", steer), ("walk", walk), ("pose", pose), ("see", see), ("shoot", shoot)];

/// A ball of this radius about a chest holds every limb.
const BODY_RADIUS: f32 = 1.8;
/// How far above and below the feet to look for the ground.
const FOOT_REACH: f32 = 0.8;

fn ray(origin: Vec3A, direction: Vec3A) -> Ray {
    Ray::new(to_parry(origin), to_parry(direction))
}

fn steer(Game { world, .. }: &mut Game) {
    for (body, patrol, thief) in world.query_mut::<(&mut Body, &mut Patrol, &mut Thief)>() {
        if std::mem::take(&mut thief.is_caught) {
            body.position = patrol.advance();
        }
    }

    let (turn, fade) =
        (1.0 - (-TURN_SHARPNESS * DT).exp(), (CHASE_PACE - PATROL_PACE) / PACE_FADE * DT);
    for (body, patrol, guard) in world.query_mut::<(&mut Body, &mut Patrol, Option<&Guard>)>() {
        patrol.underway += DT;
        let to_post = (patrol.posts[0] - body.position).with_y(0.0);
        if to_post.length_squared() < ARRIVAL * ARRIVAL || patrol.underway > PATIENCE {
            patrol.advance();
        }
        let (goal, pace) = match guard {
            Some(&Guard { quarry: Some(thief), .. }) => (thief, CHASE_PACE),
            Some(_) => (patrol.posts[0], PATROL_PACE),
            None => (patrol.posts[0], THIEF_PACE),
        };
        let (way, facing) = (goal - body.position, body.facing);
        body.yaw += turn
            * f32::atan2(facing.z * way.x - facing.x * way.z, facing.x * way.x + facing.z * way.z);
        if body.yaw.abs() > PI {
            body.yaw -= TAU.copysign(body.yaw);
        }
        let (sin, cos) = body.yaw.sin_cos();
        body.facing = Vec3A::new(-sin, 0.0, -cos);
        body.pace += (pace - body.pace).clamp(-fade, fade);
    }
}

fn walk(Game { world, level, physics, controller, capsule, .. }: &mut Game) {
    let (queries, abyss) = (physics.query_pipeline(), level.local_aabb().mins.y - 10.0);
    for (body, patrol) in world.query_mut::<(&mut Body, &mut Patrol)>() {
        let cycles = DT / GAITS[WALK].seconds.lerp(GAITS[RUN].seconds, body.pace);
        let stride = cycles * GAITS[WALK].metres.lerp(GAITS[RUN].metres, body.pace);
        body.phase = (body.phase + cycles).fract();
        body.fall += GRAVITY * DT;
        let motion = to_parry(body.facing * stride - Vec3A::Y * (body.fall * DT));

        let place = parry3d::math::Pose::from_translation(to_parry(body.position));
        let moved = controller.move_shape(DT, &queries, &*capsule, &place, motion, |_| ());
        body.position += from_parry(moved.translation);
        if body.position.y < abyss {
            body.position = patrol.advance();
        }
        if moved.grounded {
            body.fall = 0.0;
        }
    }
}

pub fn placement(body: &Body) -> Affine3A {
    let matrix3 = Mat3A::from_cols(body.facing.cross(Vec3A::Y), Vec3A::Y, -body.facing);
    Affine3A { matrix3, translation: body.position }
}

fn pose(Game { world, level, poser, .. }: &mut Game) {
    for (body, pose, guard) in world.query_mut::<(&mut Body, &mut Pose, Option<&Guard>)>() {
        let times = GAITS.map(|gait| gait.seconds * body.phase);
        let play = Play { clips: [WALK, RUN], times, fade: body.pace };
        poser.pose(play, placement(body), |joint, map| pose[joint] = *map);

        let grounds =
            body.ankles.map(|it| ground_under(level, body.position + it.with_y(FOOT_REACH)));
        plant_feet(pose, body.position.y, grounds);
        if let Some(thief) = guard.and_then(|guard| guard.quarry) {
            point_arm(pose, ARMS[1], thief);
        }
        body.ankles = LEGS.map(|[.., ankle]| pose[ankle].translation - body.position);
    }
}

fn ground_under(level: &TriMesh, above: Vec3A) -> Option<(Vec3A, Vec3A)> {
    let hit =
        level.cast_local_ray_and_get_normal(&ray(above, Vec3A::NEG_Y), 2.0 * FOOT_REACH, false)?;
    let normal = from_parry(hit.normal);
    (normal.y >= FRAC_1_SQRT_2).then_some((above - Vec3A::Y * hit.time_of_impact, normal))
}

fn see(Game { world, level, chests, .. }: &mut Game) {
    chests.clear();
    let thieves = world.query_mut::<&Pose>().with::<&Thief>();
    chests.extend(thieves.into_iter().map(|pose| pose[CHEST].translation));
    let cosine = SIGHT_HALF_ANGLE.cos();
    for (body, pose, guard) in world.query_mut::<(&Body, &Pose, &mut Guard)>() {
        let (eye, mut least) = (pose[HEAD].translation, SIGHT_RANGE * SIGHT_RANGE);
        guard.quarry = None;
        for &chest in &*chests {
            let (way, square) = (chest - eye, chest.distance_squared(eye));
            if square < least
                && way.dot(body.facing) >= square.sqrt() * cosine
                && !level.intersects_local_ray(&ray(eye, way), 1.0)
            {
                (guard.quarry, least) = (Some(chest), square);
            }
        }
    }
}

fn shoot(Game { world, level, .. }: &mut Game) {
    let mut thieves = world.view::<&mut Thief>();
    for (shooter, guard, pose) in world.query::<(Entity, &mut Guard, &Pose)>().iter() {
        guard.reload -= DT;
        let Some(thief) = guard.quarry.filter(|_| guard.reload <= 0.0) else { continue };
        guard.reload = RELOAD;
        let (eye, scatter) = (pose[HEAD].translation, wide(guard.dice.in_unit_sphere()) * SCATTER);
        let way = ((thief - eye).normalize() + scatter).normalize();

        let (shot, mut victim) = (ray(eye, way), None);
        let mut reach = level.cast_local_ray(&shot, SHOT_RANGE, false).unwrap_or(SHOT_RANGE);
        for (person, pose) in world.query::<(Entity, &Pose)>().iter() {
            let offset = pose[CHEST].translation - eye;
            let miss = offset - way * offset.dot(way).clamp(0.0, reach);
            if miss.length_squared() > BODY_RADIUS * BODY_RADIUS || person == shooter {
                continue;
            }
            for (joint, bone) in pose.iter().zip(&BONES) {
                let (from, to) = (joint.translation, joint.transform_point3a(wide(bone.tip)));
                // parry's test of a capsule is iterative, so a ball rules most of them out first.
                let (offset, radius) =
                    (from.midpoint(to) - eye, bone.radius + from.distance(to) / 2.0);
                let limb = Capsule::new(to_parry(from), to_parry(to), bone.radius);
                if offset.reject_from_normalized(way).length_squared() <= radius * radius
                    && let Some(distance) = limb.cast_local_ray(&shot, reach, true)
                {
                    (reach, victim) = (distance, Some(person));
                }
            }
        }
        if let Some(thief) = victim.and_then(|victim| thieves.get_mut(victim)) {
            thief.hits += 1;
            thief.is_caught |= thief.hits.is_multiple_of(HITS_TO_CATCH);
        }
    }
}
