use std::f32::consts::{FRAC_PI_2, PI, TAU};

use swathe::Interpolation::{Cubic, Linear, Step};
use swathe::{
    Channel, Clip, Interpolation, Keys, PoseLayer, Quat, RootMotion, Skeleton, Transform, Vec3,
    Wrap,
};

use super::clips::{at, slide, turn};
use super::{chain, posed};

const GROUND: RootMotion = RootMotion::Ground { up: Vec3::Y };
const TURNING: RootMotion = RootMotion::GroundAndTurn { up: Vec3::Y };
const STEADY: RootMotion = RootMotion::SteadyGround { up: Vec3::Y };

/// One second of turning, in `spans` even steps.
fn tumble(interpolation: Interpolation, spans: u8, rotation: impl Fn(f32) -> Quat) -> Clip {
    let times = Vec::from_iter((0..=spans).map(|key| f32::from(key) / f32::from(spans)));
    let key = |&time: &f32| {
        let slope = (rotation(time + 1e-3) - rotation(time - 1e-3)) * 500.0;
        if interpolation == Cubic {
            vec![slope, rotation(time), slope]
        } else {
            vec![rotation(time)]
        }
    };
    let keys = Vec::from_iter(times.iter().flat_map(key));
    Clip::new(&chain(1), [turn(interpolation, &times, &keys)]).unwrap()
}

/// Plays a clip at 60 Hz, and checks that the character faces within `degrees` of `heading`.
fn assert_faces(keyed: &Clip, heading: impl Fn(f32) -> f32, degrees: f32) {
    let clip = keyed.clone().with_root_motion(&chain(1), 0, TURNING).unwrap();
    let mut facing = Quat::IDENTITY;
    for frame in 1..=70 {
        let time = frame as f32 / 60.0;
        facing *= clip.travel((frame - 1) as f32 / 60.0, time).rotation;
        let error = facing.angle_between(Quat::from_rotation_y(heading(time.min(1.0))));
        assert!(error.to_degrees() < degrees, "{} degrees at frame {frame}", error.to_degrees());
        assert!((facing * at(&clip, time).rotation).angle_between(at(keyed, time).rotation) < 1e-4);
    }
}

#[test]
fn a_roll_or_a_cartwheel_keeps_the_heading() {
    for axis in [[1.0, 0.05, 0.0], [1.0, 0.0, 0.0], [0.0, -0.05, 1.0], [-0.7, 1e-4, 0.7]] {
        let axis = Vec3::from(axis).normalize();
        for (interpolation, spans) in [(Linear, 3), (Linear, 60), (Cubic, 4), (Step, 2), (Step, 8)]
        {
            let roll = |turns: f32| {
                tumble(interpolation, spans, |time| Quat::from_axis_angle(axis, TAU * turns * time))
            };
            assert_faces(&roll(1.0), |_| 0.0, 12.0);
            // This ends upside down.
            assert_faces(&roll(0.5), |_| 0.0, 12.0);
            let laps = roll(1.0).with_wrap(Wrap::Loop).with_root_motion(&chain(1), 0, TURNING);
            assert!(laps.unwrap().travel(0.0, 9.0).rotation.angle_between(Quat::IDENTITY) < 1e-4);
        }
    }
}

#[test]
fn turns_count_while_upside_down() {
    let curved_roll = |time| Quat::from_rotation_y(2.0 * time) * Quat::from_rotation_x(TAU * time);
    assert_faces(&tumble(Linear, 60, curved_roll), |time| 2.0 * time, 0.5);

    let spin = |time: f32| 20.0 * (time - 0.25).max(0.0);
    let head_spin = |time| {
        Quat::from_rotation_y(spin(time)) * Quat::from_rotation_z(PI * (4.0 * time).min(1.0))
    };
    assert_faces(&tumble(Linear, 60, head_spin), spin, 0.5);
}

fn path(joint: usize, places: &[Vec3]) -> Channel {
    let times = (0..places.len()).map(|key| key as f32 / (places.len() - 1) as f32);
    Channel::new(joint, Linear, times.collect(), Keys::Translations(places.into()))
}

#[test]
fn the_sway_travels_or_stays_in_the_hips() {
    let swayed = Vec3::new(0.25, 1.5, 1.25);
    let walk =
        Clip::new(&chain(1), [path(0, &[Vec3::Y, swayed, Vec3::new(0.0, 1.0, 2.0)])]).unwrap();
    for (motion, travel) in [(GROUND, Vec3::new(0.25, 0.0, 1.25)), (STEADY, Vec3::Z)] {
        let walk = walk.clone().with_root_motion(&chain(1), 0, motion).unwrap();
        assert_eq!(walk.travel(0.0, 0.5).translation, travel);
        assert_eq!(at(&walk, 0.5).translation, swayed - travel);
        assert_eq!(at(&walk, f32::INFINITY).translation, Vec3::Y);
        assert_eq!(walk.travel(0.0, 7.0).translation, Vec3::Z * 2.0);
        let travelled = walk.with_wrap(Wrap::Loop).travel(0.0, 3.5).translation;
        assert_eq!(travelled, Vec3::Z * 6.0 + travel);
    }
}

#[test]
fn a_joint_that_cannot_stand_for_the_character_is_refused() {
    let refusal = |scale: Vec3, motion, other: Channel| {
        let rest = [Transform::from_scale(scale), Transform::IDENTITY, Transform::IDENTITY];
        let skeleton = Skeleton::new([None, Some(0), Some(0)], rest).unwrap();
        let clip = Clip::new(&skeleton, [path(1, &[Vec3::ZERO, Vec3::Z * 2.0]), other]).unwrap();
        clip.with_root_motion(&skeleton, 1, motion).err().map(|error| error.joint().unwrap())
    };
    let turning = |joint, end| {
        Channel::new(joint, Linear, vec![0.0, 1.0], Keys::Rotations(vec![Quat::IDENTITY, end]))
    };
    let (yaw, even) = (Quat::from_rotation_y(1.0), Vec3::ONE);
    for motion in [RootMotion::Whole, GROUND, TURNING, STEADY] {
        let growing = Keys::Scales(vec![even, even * 2.0]);
        assert_eq!(refusal(even, motion, turning(0, yaw)), Some(0));
        assert_eq!(refusal(even, motion, Channel::new(0, Step, vec![0.0, 1.0], growing)), Some(0));
        let bulge = slide(0, Cubic, &[0.0, 1.0], &[0.0, 0.0, 1.0, 0.0, 0.0, 0.0]);
        assert_eq!(refusal(even, motion, bulge), Some(0));
        assert_eq!(refusal(Vec3::X, motion, turning(2, yaw)), Some(1));
        assert_eq!(refusal(even, motion, path(2, &[Vec3::X, Vec3::new(1.0, 0.0, 2.0)])), Some(2));

        // Exporters bake channels for still joints too, and a pet may hop beside the hips.
        assert_eq!(refusal(even, motion, turning(0, -Quat::from_rotation_x(1e-6))), None);
        assert_eq!(refusal(even, motion, path(2, &[Vec3::X, Vec3::ONE, Vec3::X])), None);
    }
    let (wide, tall) = (Vec3::new(2.0, 1.0, 1.0), Vec3::new(1.0, 2.0, 1.0));
    assert_eq!(refusal(wide, TURNING, turning(1, yaw)), Some(1));
    assert_eq!(refusal(tall, RootMotion::Whole, turning(1, yaw)), Some(1));
    assert_eq!(refusal(tall, TURNING, turning(1, yaw)), None);
    assert_eq!(refusal(wide, GROUND, turning(1, yaw)), None);
}

#[test]
fn hips_bob_upright_under_a_slanted_uneven_scale() {
    let (rotation, scale) = (Quat::from_rotation_z(0.7), Vec3::new(3.0, 1.0, 0.5));
    let rest = [Transform { rotation, scale, ..Transform::IDENTITY }, Transform::IDENTITY];
    let skeleton = Skeleton::new([None, Some(0)], rest).unwrap();
    let walk = Clip::new(&skeleton, [path(1, &[Vec3::ZERO, Vec3::ONE])]).unwrap();
    let walk = walk.with_root_motion(&skeleton, 1, GROUND).unwrap();
    let hips = skeleton.model_transform(&posed(&skeleton, &[PoseLayer::new(&walk, 1.0)]), 1);
    let end = rotation * scale;
    assert!(hips.translation.abs_diff_eq(Vec3::Y * end.y, 1e-5));
    assert!(walk.travel(0.0, 1.0).translation.abs_diff_eq(end - Vec3::Y * end.y, 1e-5));
}

#[test]
fn an_additive_layer_does_not_walk_away() {
    let tilted = Quat::from_rotation_y(1.0) * Quat::from_rotation_x(0.5);
    let channels = [
        path(0, &[Vec3::Y, Vec3::ONE * 2.0]),
        turn(Linear, &[0.0, 1.0], &[Quat::IDENTITY, tilted]),
    ];
    let keyed = Clip::new(&chain(1), channels).unwrap();
    for motion in [RootMotion::Whole, GROUND, TURNING, STEADY] {
        let walk = keyed.clone().with_root_motion(&chain(1), 0, motion).unwrap();
        let difference = walk.relative_to_clip(&chain(1), &walk, 0.25).unwrap();
        let layers = [PoseLayer::new(&walk, 0.25), PoseLayer::new(&difference, 0.8).additive()];
        let sum = posed(&chain(1), &layers)[0].to_affine3();
        assert!(sum.abs_diff_eq(at(&walk, 0.8).to_affine3(), 2e-4), "{motion:?}");
    }

    // A part with no channel adds nothing, also at the root.
    let rest = [Transform { translation: Vec3::ONE, rotation: tilted, scale: Vec3::ONE }];
    let skeleton = Skeleton::new([None], rest).unwrap();
    let still = Clip::new(&skeleton, []).unwrap();
    let still = still.with_root_motion(&skeleton, 0, RootMotion::Whole).unwrap();
    let sum = posed(&skeleton, &[PoseLayer::new(&still, 0.0).additive()])[0];
    assert!(sum.to_affine3().abs_diff_eq(rest[0].to_affine3(), 1e-6));
}

#[cfg(feature = "serde")]
#[test]
fn a_stored_roll_plays_the_same() {
    let roll = tumble(Linear, 5, |time| Quat::from_scaled_axis(Vec3::new(6.0, 0.3, 0.0) * time));
    for motion in [TURNING, STEADY] {
        let roll = roll.clone().with_root_motion(&chain(1), 0, motion).unwrap();
        assert_eq!(roll, postcard::from_bytes(&postcard::to_allocvec(&roll).unwrap()).unwrap());
    }
}

#[test]
fn travel_times_the_pose_is_the_clip_and_adds_up_over_loops() {
    let places =
        Keys::Translations(vec![Vec3::ONE, Vec3::new(1.0, 2.0, 3.0), Vec3::new(3.0, 1.0, 3.0)]);
    let rotations =
        [0.0, 0.5, FRAC_PI_2].map(|yaw| Quat::from_rotation_y(yaw) * Quat::from_rotation_x(0.4));
    let times = [0.0, 0.5, 1.0];
    let corner = Clip::new(
        &chain(1),
        [Channel::new(0, Linear, times.into(), places), turn(Linear, &times, &rotations)],
    )
    .unwrap();
    let up = Vec3::Y * 3.0;
    for motion in [RootMotion::Whole, RootMotion::Ground { up }, RootMotion::GroundAndTurn { up }] {
        let on_the_spot =
            corner.clone().with_wrap(Wrap::Loop).with_root_motion(&chain(1), 0, motion).unwrap();
        let (pose, travel) =
            (at(&on_the_spot, 0.7), |from, to| on_the_spot.travel(from, to).to_affine3());
        assert!(
            (travel(0.0, 0.7) * pose.to_affine3()).abs_diff_eq(at(&corner, 0.7).to_affine3(), 2e-6)
        );
        assert_eq!(
            (pose.translation.x, pose.translation.z, pose.translation.y > 1.5),
            (1.0, 1.0, motion != RootMotion::Whole)
        );
        assert!((travel(-1.3, 0.2) * travel(0.2, 5.9)).abs_diff_eq(travel(-1.3, 5.9), 1e-5));
        assert!((travel(0.2, 2.5) * travel(2.5, 0.2)).abs_diff_eq(swathe::Affine3::IDENTITY, 1e-5));
        // Two corners turn it round, unless it only slides.
        let yaw = if motion == (RootMotion::Ground { up }) { 0.0 } else { PI };
        assert!(
            on_the_spot.travel(0.0, 2.0).rotation.angle_between(Quat::from_rotation_y(yaw)) < 1e-5
        );
    }
}

#[test]
fn travel_is_in_model_space_under_a_turned_scaled_or_mirrored_parent() {
    for scale in [Vec3::splat(0.01), Vec3::new(-2.0, 2.0, 2.0)] {
        let z_up = Transform {
            translation: Vec3::ONE,
            rotation: Quat::from_rotation_x(-FRAC_PI_2),
            scale,
        };
        let skeleton = Skeleton::new([None, Some(0)], [z_up, Transform::IDENTITY]).unwrap();
        let keys = [
            Keys::Translations(vec![Vec3::X, Vec3::new(2.0, -3.0, 1.0)]),
            Keys::Rotations(vec![Quat::IDENTITY, Quat::from_rotation_z(1.0)]),
        ];
        let keyed =
            Clip::new(&skeleton, keys.map(|keys| Channel::new(1, Linear, vec![0.0, 1.0], keys)))
                .unwrap();
        let walk = keyed
            .clone()
            .with_root_motion(&skeleton, 1, RootMotion::GroundAndTurn { up: Vec3::Y })
            .unwrap();
        let hips = |clip, time| {
            skeleton.model_transform(&posed(&skeleton, &[PoseLayer::new(clip, time)]), 1)
        };
        assert!(
            (walk.travel(0.0, 0.6).to_affine3() * hips(&walk, 0.6))
                .abs_diff_eq(hips(&keyed, 0.6), 1e-5)
        );
        assert!(
            (hips(&walk, 1.0).translation - hips(&walk, 0.0).translation)
                .abs_diff_eq(Vec3::Y * scale.y, 1e-5)
        );
        assert_eq!(
            [f32::NAN, f32::INFINITY].map(|time| walk.travel(0.5, time)),
            [Transform::IDENTITY; 2]
        );
    }
}
