use swathe::{
    Channel, Clip, Interpolation, Kernels, Keys, Mask, Output, Playable, Playback, Playhead, Quat,
    RootMotion, Transform, Vec3, Wrap,
};

use super::{assert_near, chain, lap, set_of, stride};

#[track_caller]
fn assert_same_place(found: Transform, expected: Transform, within: f32) {
    let distance = found.translation.distance(expected.translation);
    let angle = found.rotation.angle_between(expected.rotation);
    assert!(distance < within && angle < within, "{found:?} is not {expected:?}");
}

fn then(so_far: Transform, step: Transform) -> Transform {
    let rotation = (so_far.rotation * step.rotation).normalize();
    Transform { translation: so_far.transform_point(step.translation), rotation, ..so_far }
}

#[test]
fn one_clip_travels_as_it_does_alone() {
    let mut random = fastrand::Rng::with_seed(4);
    let up = Vec3::Y;
    let motions = [RootMotion::Whole, RootMotion::GroundAndTurn { up }, RootMotion::Ground { up }];
    for motion in motions.into_iter().chain([RootMotion::SteadyGround { up }]) {
        for (interpolation, wrap) in
            [Interpolation::Linear, Interpolation::Step, Interpolation::Cubic]
                .into_iter()
                .flat_map(|it| [Wrap::Loop, Wrap::Clamp, Wrap::PingPong].map(|wrap| (it, wrap)))
        {
            let (times, is_cubic) =
                (vec![0.1, 0.11, 0.12, 0.5, 1.0], interpolation == Interpolation::Cubic);
            let mut point = |_| Vec3::new(random.f32(), random.f32(), random.f32()) * 0.5;
            let points = Vec::from_iter((0..if is_cubic { 15 } else { 5 }).map(&mut point));
            let turns = points.iter().map(|&it| Quat::from_scaled_axis(it)).collect();
            let channels = [Keys::Translations(points), Keys::Rotations(turns)]
                .map(|keys| Channel::new(0, interpolation, times.clone(), keys));
            let clip = Clip::new(&chain(2), channels).unwrap().with_wrap(wrap);
            let clip = clip.with_root_motion(&chain(2), 0, motion).unwrap();

            let clips = &set_of([clip.clone().into()]);
            let (mut playhead, mut time, mut place) =
                (Playhead::new(clips, 0), 0.0, Transform::IDENTITY);
            for _ in 0..40 {
                let dt = f32::from(random.i8(..)) / random.choice([64.0, 1024.0]).unwrap();
                place = then(place, playhead.advance(clips, dt, |_| {}));
                time = if wrap == Wrap::Clamp { (time + dt).clamp(0.0, 1.0) } else { time + dt };
                assert_same_place(
                    place,
                    clip.travel(0.0, time),
                    if is_cubic { 3e-3 } else { 3e-4 },
                );
            }
        }
    }
}

#[test]
fn each_clip_counts_as_it_does_in_the_roots_pose() {
    let clips = &set_of([
        lap(1.0, 1.0),
        lap(1.0, 5.0),
        Clip::new(&chain(2), []).unwrap().into(),
        lap(1.0, 10.0).masked(&[0.5, 1.0]).overriding(),
        lap(1.0, 100.0).additive(),
    ]);
    let speed = |weights: &[(usize, f32)]| {
        let mut playhead: Playhead = Playhead::default();
        playhead.blend(clips, weights, 0.0);
        playhead.advance(clips, 2.5, |_| {}).translation.z / 2.5
    };
    assert_near(speed(&[(0, 0.75), (1, 0.25)]), 2.0);
    assert_near(speed(&[(0, 3.0), (1, 1.0)]), 2.0);
    assert_near(speed(&[(1, 0.5)]), 2.5);
    assert_near(speed(&[(1, 1.0), (2, 1.0)]), 2.5);
    assert_near(speed(&[(0, 2.0), (3, 0.5), (4, 1.0)]), 0.75 + 2.5);
    assert_near(speed(&[]), 0.0);
}

#[test]
fn the_frame_rate_hardly_changes_where_a_fade_ends() {
    let curve = |distance, angle| Playable::new(stride(1.0, distance, angle, Wrap::Loop));
    let clips = &set_of([curve(1.0, 1.5), curve(3.0, -0.5)]);
    let place_after = |frames: usize| {
        let mut playhead = Playhead::new(clips, 0);
        playhead.blend(clips, &[(0, 0.25), (1, 0.75)], 1.3);
        let steps = (0..frames).map(|_| playhead.advance(clips, 4.0 / frames as f32, |_| {}));
        steps.fold(Transform::IDENTITY, then)
    };
    for frames in [1, 7, 120] {
        assert_same_place(place_after(frames), place_after(1000), 0.05);
    }
}

#[test]
fn characters_move_in_their_own_space() {
    let clips = &set_of([stride(1.0, 2.0, 0.7, Wrap::Loop).into()]);
    let (mut playback, mut playheads) =
        (Playback::new(Kernels::detect()), [Playhead::new(clips, 0); 3]);
    let before = [Vec3::splat(2.0), Vec3::new(-1.0, 1.0, 1.0), Vec3::ONE].map(|scale| Transform {
        translation: Vec3::X,
        rotation: Quat::from_rotation_x(0.3),
        scale,
    });
    let (mut after, mut chosen) = (before, Mask::new(3));
    (0..2).for_each(|it| chosen.set(it, true));
    let advanced = playback.advance(clips, &mut playheads, 0.5);
    advanced.move_characters(&mut after.view_mut().only(&chosen));
    for it in 0..2 {
        let expected = before[it].to_affine3() * advanced.travels()[it].to_affine3();
        assert!(after[it].to_affine3().abs_diff_eq(expected, 1e-5));
    }
    assert_eq!(after[2], before[2]);
}
