use swathe::{ClipSet, Playhead};

use super::{A, B, GAIT, assert_near, lap, passed, set_of};

/// A walk, a jog that starts on the other foot, and a run of two strides.
fn marked() -> ClipSet {
    let gaits = [
        lap(1.0, 1.0).with_events([(0.0, A), (0.75, B)]),
        lap(0.5, 2.0).with_events([(0.125, B), (0.375, A)]),
        lap(1.0, 6.0).with_events([(0.1, B), (0.3, A), (0.6, B), (1.0, A)]),
    ];
    set_of(gaits.map(|it| it.in_step_at(GAIT, [A, B])))
}

/// The same but for the last, with footsteps at other phases, one of them across the seam.
fn phased() -> ClipSet {
    let gaits = [
        lap(1.0, 1.0).with_events([(0.05, A), (0.5, B)]),
        lap(0.5, 2.0).with_events([(0.48, A), (0.3, B)]),
        lap(0.4, 3.0).with_events([(0.0, A), (0.18, B)]),
    ];
    set_of(gaits.map(|it| it.in_step(GAIT)))
}

#[test]
fn a_blend_by_phase_takes_the_average_duration() {
    let (clips, mut playhead) = (&phased(), Playhead::new(&phased(), 0));
    playhead.advance(clips, 0.2, |_| {});
    playhead.blend(clips, &[(0, 0.5), (1, 0.5)], 0.0);
    assert_near(playhead.time(clips, 1).unwrap(), 0.1);

    assert_near(playhead.advance(clips, 3.5 * 0.75, |_| {}).translation.z, 3.5 * 1.5);
    assert_near(playhead.time(clips, 0).unwrap(), 0.7);
    assert_near(playhead.time(clips, 1).unwrap(), 0.35);
}

#[test]
fn markers_are_passed_together() {
    let (clips, mut playhead) = (&marked(), Playhead::new(&marked(), 0));
    playhead.blend(clips, &[(0, 0.5), (1, 0.5)], 0.0);
    let times = |playhead: Playhead| [0, 1].map(|clip| playhead.time(clips, clip).unwrap());
    assert_eq!(times(playhead), [0.0, 0.375]);
    // From A to B takes the average of 0.75 and 0.25, and on to A takes 0.25.
    assert_eq!((passed(&mut playhead, clips, 0.25), times(playhead)), (vec![A], [0.375, 0.0]));
    assert_eq!((passed(&mut playhead, clips, 0.25), times(playhead)), (vec![B], [0.75, 0.125]));
    assert_eq!((passed(&mut playhead, clips, 0.75), times(playhead)), (vec![A, B], [0.75, 0.125]));
    assert_eq!((passed(&mut playhead, clips, -0.5), times(playhead)), (vec![A], [0.0, 0.375]));

    for clip in 0..3 {
        assert!(Playhead::new(clips, clip).time(clips, clip).unwrap() < 1e-9);
    }
}

#[test]
fn a_long_step_in_step_is_many_short_ones() {
    let (clips, mut whole) = (&marked(), Playhead::new(&marked(), 2));
    whole.blend(clips, &[(0, 0.2), (1, 0.3), (2, 0.5)], 0.0);
    for sign in [1.0, -1.0] {
        let (mut parts, mut ids, mut distance) = (whole, Vec::new(), 0.0);
        for _ in 0..1000 {
            distance +=
                f64::from(parts.advance(clips, sign / 64.0, |it| ids.push(it.id)).translation.z);
        }
        let mut at_once = Vec::new();
        let travel = whole.advance(clips, sign * 1000.0 / 64.0, |it| at_once.push(it.id));
        assert!(at_once == ids && ids.len() > 40);
        assert_near(travel.translation.z, distance as f32);
        assert_near(whole.time(clips, 2).unwrap(), parts.time(clips, 2).unwrap());
    }
}

#[test]
fn footsteps_alternate_however_the_weights_change() {
    let mut random = fastrand::Rng::with_seed(2);
    for (clips, sign) in [marked(), phased()].iter().flat_map(|it| [(it, 1.0), (it, -1.0)]) {
        let (mut playhead, mut ids) = (Playhead::new(clips, 0), Vec::new());
        for _ in 0..4000 {
            let (clip, seconds) = (random.usize(..3), random.choice([0.0, 0.02, 0.3]).unwrap());
            match random.u8(..4) {
                0 => playhead.cross_fade(clips, clip, seconds),
                1 => playhead.blend(clips, &[0, 1, 2].map(|it| (it, random.f32())), seconds),
                _ => {}
            }
            ids.extend(passed(&mut playhead, clips, sign * 0.03 * random.f32()));
        }
        assert!(ids.len() > 100 && ids.windows(2).all(|pair| pair[0] != pair[1]), "{ids:?}");
    }
}

#[test]
fn arms_follow_the_legs_and_keep_their_own_events() {
    let arms = lap(4.0, 0.0).with_events([(2.0, B)]).masked(&[0.0, 1.0]).overriding();
    let clips = &set_of([arms, lap(1.0, 1.0).with_events([(0.25, A)])].map(|it| it.in_step(GAIT)));
    let mut playhead = Playhead::new(clips, 1);
    playhead.set_speed(clips, 1, 2.0);
    playhead.cross_fade(clips, 0, 0.0);
    assert_eq!(passed(&mut playhead, clips, 0.375), [A, B]);
    assert_eq!([0, 1].map(|clip| playhead.time(clips, clip)), [Some(3.0), Some(0.75)]);
}
