use swathe::{
    Animator, Channel, Clip, Interpolation, Kernels, Keys, Playable, Playback, Playhead,
    PoseOutput, Quat, RootMotion, Tolerance, Transform, Vec3, Wrap,
};

use super::{A, B, GAIT, chain, set_of};

/// Its first key is late. The root goes along a curve, and the joint below it swings.
fn gait(frames: u8) -> Clip {
    let times = Vec::from_iter((1..=frames).map(|frame| f32::from(frame) / 30.0));
    let turns = |turn: fn(f32) -> Quat| Keys::Rotations(times.iter().map(|&it| turn(it)).collect());
    let places = Keys::Translations(times.iter().map(|&it| Vec3::new(it * it, 1.0, it)).collect());
    let keys = [(0, places), (0, turns(Quat::from_rotation_y)), (1, turns(Quat::from_rotation_x))];
    let channels = keys.map(|it| Channel::new(it.0, Interpolation::Linear, times.clone(), it.1));
    Clip::new(&chain(2), channels).unwrap().with_wrap(Wrap::Loop)
}

#[test]
fn packed_clips_play_as_their_sources_do() {
    let (skeleton, motion) = (&chain(2), RootMotion::GroundAndTurn { up: Vec3::Y });
    let trim = |clip: Clip| clip.trimmed(1.0 / 30.0..).unwrap();
    let root = |clip: Clip| clip.with_root_motion(skeleton, 0, motion).unwrap();
    let pack = |clip: Clip| {
        let packed = clip.packed(skeleton, Tolerance::new(1e-5)).unwrap();
        assert!(packed.is_packed());
        packed
    };
    let play = |prepare: &dyn Fn(Clip) -> Clip| {
        let clips = &set_of([31, 19].map(|frames| {
            let playable = Playable::new(prepare(gait(frames)));
            playable.with_events([(0.1, A), (0.4, B)]).in_step_at(GAIT, [A, B])
        }));
        let mut playheads = [Playhead::new(clips, 0); 9];
        for (it, playhead) in playheads.iter_mut().enumerate() {
            playhead.cross_fade(clips, 1, it as f32);
        }
        let (mut playback, mut locals) =
            (Playback::new(Kernels::detect()), [Transform::IDENTITY; 18]);
        let advanced = playback.advance(clips, &mut playheads, 2.2);
        let outputs = [PoseOutput::locals(&mut locals)];
        Animator::new(Kernels::detect()).pose_crowd(skeleton, &clips.crowd(&playheads), outputs);
        let ids = Vec::from_iter(advanced.events().map(|it| (it.character, it.id)));
        (ids, [advanced.travels(), &locals].concat())
    };

    let (ids, expected) = play(&|clip| root(trim(clip)));
    for (packed_ids, found) in
        [play(&|clip| pack(root(trim(clip)))), play(&|clip| trim(pack(root(clip))))]
    {
        assert!(packed_ids == ids && ids.len() > 36);
        for (found, expected) in found.iter().zip(&expected) {
            let is_near = found.to_affine3().abs_diff_eq(expected.to_affine3(), 2e-3);
            assert!(is_near, "{found:?} is not {expected:?}");
        }
    }
}
