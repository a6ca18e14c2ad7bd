use fastrand::Rng;
use swathe::Interpolation::{Cubic, Linear, Step};
use swathe::{Channel, Clip, Keys, PoseLayer, Quat, RootMotion, Transform, Vec3, Wrap};

use super::chain;

/// Every kind of channel, each with its own times, some of which are equal.
fn ragged(random: &mut Rng) -> Clip {
    let channels = (0..8).map(|index| {
        let interpolation = random.choice([Step, Linear, Cubic]).unwrap();
        let mut times =
            Vec::from_iter((0..random.u8(1..6)).map(|_| f32::from(random.u8(..=16)) / 8.0));
        times.sort_by(f32::total_cmp);
        let values = 0..times.len() * if interpolation == Cubic { 3 } else { 1 };
        let points = values.map(|_| Vec3::new(random.f32(), random.f32(), random.f32()) - 0.5);
        let keys = match index % 4 {
            0 => Keys::Translations(points.collect()),
            1 => Keys::Rotations(points.map(Quat::from_scaled_axis).collect()),
            2 => Keys::Scales(points.collect()),
            _ => Keys::MorphWeights(points.flat_map(|it| [it.x, it.y]).collect()),
        };
        Channel::new(index / 4, interpolation, times, keys)
    });
    Clip::new(&chain(2), channels).unwrap()
}

#[test]
fn a_trimmed_clip_plays_as_the_whole_one_does() {
    let (mut random, skeleton, up) = (Rng::with_seed(1), chain(2), Vec3::Y);
    let motions = [RootMotion::Whole, RootMotion::Ground { up }, RootMotion::GroundAndTurn { up }];
    for case in 0..200 {
        let mut whole = ragged(&mut random);
        if let Some(&motion) = motions.get(case % 5) {
            whole = whole.with_root_motion(&skeleton, 0, motion).unwrap();
        }
        let first = random.u8(..=(whole.duration() * 16.0) as u8);
        let [start, end] = [first, random.u8(first..40)].map(|it| f32::from(it) / 16.0);
        let part = whole.trimmed(start..end).unwrap();
        assert_eq!(part.duration(), end.min(whole.duration()) - start);

        for time in (0..=(part.duration() * 64.0) as u8).map(|it| f32::from(it) / 64.0) {
            let state = |clip: &Clip, from: f32| {
                let mut weights = [0.0; 2];
                skeleton.morph_weights(&[PoseLayer::new(clip, from + time)], 1, &mut weights);
                let [root, child] =
                    [0, 1].map(|it| clip.sample(it, from + time, Transform::IDENTITY));
                let maps = [root, child, clip.travel(from, from + time)].map(|it| it.to_affine3());
                [bytemuck::cast_slice(&maps), &weights[..]].concat()
            };
            let (found, expected) = (state(&part, 0.0), state(&whole, start));
            let is_near = found.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 2e-5);
            assert!(is_near, "case {case} at {time}: {found:?} is not {expected:?}");
        }
    }
}

#[test]
fn a_loop_with_a_late_first_key_is_trimmed_to_play_evenly() {
    let times = Vec::from_iter((1..=31).map(|frame| frame as f32 / 30.0));
    let places = Keys::Translations(times.iter().map(|&time| Vec3::Z * time).collect());
    let still = Channel::new(1, Step, vec![0.0], Keys::Scales(vec![Vec3::ONE]));
    let late = Clip::new(&chain(2), [Channel::new(0, Linear, times, places), still]).unwrap();
    for motion in [RootMotion::Whole, RootMotion::SteadyGround { up: Vec3::Y }] {
        let late =
            late.clone().with_wrap(Wrap::Loop).with_root_motion(&chain(2), 0, motion).unwrap();
        let prompt = late.trimmed(late.first_key_time()..).unwrap();
        assert!((prompt.duration() - 1.0).abs() < 1e-6 && prompt.wrap() == Wrap::Loop);
        for frame in 0..150 {
            let step = prompt.travel(frame as f32 / 60.0, (frame + 1) as f32 / 60.0);
            assert!((step.translation.z * 60.0 - 1.0).abs() < 1e-3, "frame {frame}");
        }
    }
    for range in [-0.1..1.0, 0.5..0.4, 2.0..3.0, f32::NAN..1.0, 0.0..f32::NAN] {
        assert!(late.trimmed(range).is_err());
    }
}
