use swathe::{ClipSet, Playable, Playhead, Wrap};

use super::{A, B, GAIT, lap, passed, set_of, stride};

/// A second with A at 0 and B at 0.5: at its own pace, in step by phase, and in step by markers.
fn loops() -> [ClipSet; 3] {
    let plain = || lap(1.0, 1.0).with_events([(0.5, B), (0.0, A)]);
    [plain(), plain().in_step(GAIT), plain().in_step_at(GAIT, [B])].map(|it| set_of([it]))
}

fn at(clips: &ClipSet, time: f32) -> Playhead {
    let mut playhead = Playhead::new(clips, 0);
    assert!(playhead.set_time(clips, 0, time));
    playhead
}

#[test]
fn events_at_a_seam_come_once() {
    for clips in &loops() {
        assert_eq!(passed(&mut at(clips, 0.75), clips, 2.5), [A, B, A, B, A]);
        assert_eq!(passed(&mut at(clips, 0.75), clips, -1.0), [B, A]);
        assert_eq!(passed(&mut Playhead::new(clips, 0), clips, 0.01), [A]);

        let playhead = &mut at(clips, 0.75);
        let steps = [0.25, 0.25, -0.25, -0.25, 0.25, -0.25].map(|dt| passed(playhead, clips, dt));
        assert_eq!(steps.map(|ids| ids.len()), [1, 0, 1, 0, 1, 0]);
    }
}

#[test]
fn a_step_that_is_no_step_changes_nothing() {
    for clips in &loops() {
        let (mut playhead, fresh) = (Playhead::new(clips, 0), Playhead::new(clips, 0));
        for dt in [f32::NAN, 0.0, -0.0, f32::INFINITY, f32::NEG_INFINITY] {
            assert!(passed(&mut playhead, clips, dt).is_empty() && playhead == fresh);
        }
        assert!(!playhead.set_time(clips, 0, f32::NAN) && !playhead.set_speed(clips, 0, f32::NAN));
        assert_eq!(playhead, fresh);

        playhead.set_speed(clips, 0, 0.0);
        assert!(passed(&mut playhead, clips, 1.0).is_empty());
        playhead.set_speed(clips, 0, -2.0);
        assert_eq!(passed(&mut playhead, clips, 0.25), [A, B]);
    }
}

#[test]
fn events_at_the_ends_follow_the_wrap() {
    let clips = |seconds, wrap| {
        let events = [(0.0, 0), (0.25 * seconds, 1), (0.25 * seconds, 2), (seconds, 3)];
        set_of([Playable::new(stride(seconds, 1.0, 0.0, wrap)).with_events(events)])
    };
    let play = |clips: ClipSet, steps: &[f32]| {
        let playhead = &mut Playhead::new(&clips, 0);
        Vec::from_iter(steps.iter().flat_map(|&dt| passed(playhead, &clips, dt)))
    };
    assert_eq!(play(clips(1.0, Wrap::Clamp), &[0.5, 9.0, 1.0, -9.0, -1.0]), [0, 1, 2, 3, 2, 1, 0]);
    assert_eq!(play(clips(1.0, Wrap::Loop), &[1.0, 0.25]), [0, 1, 2, 3, 0, 1, 2]);
    assert_eq!(play(clips(1.0, Wrap::PingPong), &[1.0, 1.0, 0.25]), [0, 1, 2, 3, 2, 1, 0, 1, 2]);
    assert_eq!(play(clips(0.0, Wrap::Loop), &[1.0, 1.0]), [0, 1, 2, 3]);
}

#[test]
fn any_division_of_a_time_gives_the_same_events() {
    let mut random = fastrand::Rng::with_seed(1);
    for wrap in [Wrap::Loop, Wrap::PingPong, Wrap::Clamp].repeat(20) {
        let seconds = 0.1 + random.f32();
        let events =
            Vec::from_iter((0..4).map(|id| (seconds * f32::from(random.u8(0..=8)) / 8.0, id)));
        let clips = &set_of([Playable::new(stride(seconds, 1.0, 0.0, wrap)).with_events(events)]);
        let sign = if random.bool() { 1.0 } else { -1.0 };
        let steps = Vec::from_iter((0..30).map(|_| sign * f32::from(random.u8(..)) / 512.0));

        let (mut whole, mut parts) = (at(clips, seconds / 2.0), at(clips, seconds / 2.0));
        let ids = Vec::from_iter(steps.iter().flat_map(|&dt| passed(&mut parts, clips, dt)));
        assert_eq!(passed(&mut whole, clips, steps.iter().sum()), ids);
        assert_eq!(whole, parts);
    }
}

#[test]
fn the_layers_events_are_merged_by_time_and_end_with_their_fade() {
    let clips = &set_of([
        lap(1.0, 1.0).with_events([(0.25, 0), (0.75, 1)]),
        lap(2.0, 1.0).with_events([(0.5, 2), (1.5, 3)]),
    ]);
    let (mut playhead, mut events) = (Playhead::new(clips, 0), Vec::new());
    playhead.cross_fade(clips, 1, 1.0);
    playhead.advance(clips, 3.0, |it| events.push((it.id, it.clip, it.delay, it.weight)));
    let during = [(0, 0, 0.25, 0.5), (2, 1, 0.5, 0.5), (1, 0, 0.75, 0.5)];
    assert_eq!(events, [&during[..], &[(3, 1, 1.5, 1.0), (2, 1, 2.5, 1.0)]].concat());
}

#[test]
fn steps_stay_even_after_days() {
    const FRAME: f32 = 1.0 / 144.0;
    for clips in &loops() {
        let mut playhead = Playhead::new(clips, 0);
        assert_eq!(passed(&mut playhead, clips, 86_400.0).len(), 2 * 86_400 + 1);
        let mut at_once = playhead;
        for _ in 0..4096 {
            let before = playhead.time(clips, 0).unwrap();
            let travel = playhead.advance(clips, FRAME, |_| {});
            let step = (playhead.time(clips, 0).unwrap() - before).rem_euclid(1.0);
            assert!([step, travel.translation.z].iter().all(|it| (it / FRAME - 1.0).abs() < 1e-4));
        }
        at_once.advance(clips, 4096.0 * FRAME, |_| {});
        assert_eq!(playhead, at_once, "no step was rounded");
    }
}

#[test]
fn a_set_refuses_what_it_cannot_play() {
    let steps = |a, b| lap(1.0, 1.0).with_events([(a, A), (b, B)]);
    let mut clips = set_of([steps(0.0, 0.5).in_step_at(GAIT, [A, B])]);
    let other_rig = swathe::Clip::new(&super::chain(3), []).unwrap();
    for (playable, cause) in [
        (steps(0.0, 1.1), "event 1: its time"),
        (steps(f32::NAN, 0.5), "event 0: its time"),
        (other_rig.into(), "the clip's joints is 3"),
        (lap(1.0, 1.0).masked(&[1.0]), "the mask's weights is 1"),
        (lap(1.0, 1.0).masked(&[1.0, f32::NAN]), "joint 1"),
        (lap(1e7, 1.0), "48 days"),
        (Playable::new(stride(1.0, 1.0, 0.0, Wrap::Clamp)).in_step(0), "Wrap::Loop"),
        (steps(0.0, 0.5).in_step_at(0, [9]), "not among its events"),
        (steps(0.0, 1.0).in_step_at(0, [A, B]), "same moment"),
        (steps(0.0, 0.5).in_step(GAIT), "same markers"),
        (steps(0.0, 0.5).with_events([(0.7, B)]).in_step_at(GAIT, [A, B]), "same markers"),
    ] {
        let error = clips.add(playable).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(clips.add(steps(0.0, 0.5).in_step(0)), Ok(1));
}
