use swathe::{ClipSet, Playable, Playhead, Wrap};

use super::{A, assert_near, chain, lap, passed, set_of, stride};
use crate::support::panic_of;

fn six_loops() -> ClipSet {
    set_of((0..6).map(|_| lap(1.0, 1.0)))
}

/// The height of joint 1 is the blend of the clips' distances.
fn height(playhead: &Playhead, clips: &ClipSet) -> f32 {
    chain(2).local_transform(&playhead.layers(clips), 1).translation.y
}

fn interrupt<const N: usize>() {
    let (clips, mut random) = (&six_loops(), fastrand::Rng::with_seed(3));
    let mut playhead = Playhead::<N>::default();
    playhead.cross_fade(clips, 0, 0.0);
    for _ in 0..2000 {
        let (clip, seconds, before) = (random.usize(..6), 0.01 + random.f32(), playhead);
        match random.u8(..3) {
            0 => playhead.restart(clips, clip, seconds),
            1 if N > 1 => {
                playhead.blend(clips, &[(clip, 0.25), (random.usize(..6), 0.75)], seconds)
            }
            _ => playhead.cross_fade(clips, clip, seconds),
        }
        if before.playing().count() + 2 <= N {
            assert!((0..6).all(|clip| playhead.weight(clip) == before.weight(clip)), "it popped");
        }
        playhead.advance(clips, 0.2 * random.f32(), |_| {});
        assert_near(playhead.playing().map(|(_, weight)| weight).sum(), 1.0);
    }
}

#[test]
fn interrupted_fades_never_show_the_rest_pose() {
    interrupt::<1>();
    interrupt::<2>();
    interrupt::<4>();
    interrupt::<16>();
}

#[test]
fn a_fade_ends_on_time_when_it_is_asked_for_in_every_frame() {
    let clips = &six_loops();
    let [mut fading, mut blending] = [Playhead::new(clips, 0); 2];
    for frame in 1..=8 {
        let pace = frame as f32 / 10.0;
        fading.cross_fade(clips, 1, 0.5);
        blending.blend(clips, &[(1, 1.0 - pace), (2, pace)], 0.5);
        for playhead in [&mut fading, &mut blending] {
            playhead.advance(clips, 0.0625, |_| {});
            assert_near(playhead.weight(0), 1.0 - frame as f32 / 8.0);
        }
    }
    assert!(fading.playing().eq([(1, 1.0)]) && !fading.is_fading());
    assert_eq!((fading.time(clips, 0), fading.time(clips, 1)), (None, Some(0.5)));
    assert_eq!(blending.weight(2), 0.8);
}

#[test]
fn a_clamped_clip_holds_its_end_until_it_is_started_again() {
    let blow = Playable::new(stride(1.0, 1.0, 0.0, Wrap::Clamp)).with_events([(0.0, A)]);
    let clips = &set_of([lap(1.0, 1.0), blow]);
    let mut playhead = Playhead::new(clips, 1);
    assert_eq!(passed(&mut playhead, clips, 0.5), [A]);
    assert!(!playhead.has_finished(clips, 1));
    playhead.advance(clips, 0.75, |_| {});
    playhead.cross_fade(clips, 1, 0.5);
    assert!(playhead.has_finished(clips, 1) && passed(&mut playhead, clips, 0.1).is_empty());

    let mut again = playhead;
    again.restart(clips, 1, 0.5);
    playhead.cross_fade(clips, 0, 0.5);
    playhead.advance(clips, 0.1, |_| {});
    playhead.cross_fade(clips, 1, 0.5);
    for mut playhead in [playhead, again] {
        assert_eq!(passed(&mut playhead, clips, 0.25), [A]);
        assert!(playhead.time(clips, 1) == Some(0.25) && !playhead.has_finished(clips, 1));
    }
}

#[test]
fn overlays_fade_among_themselves() {
    let arms = |height| lap(1.0, height).masked(&[0.0, 1.0]).overriding();
    let clips = &set_of([arms(8.0), arms(16.0), lap(1.0, 0.5).additive(), lap(1.0, 100.0)]);
    let mut playhead = Playhead::new(clips, 2);
    playhead.cross_fade(clips, 0, 0.0);
    playhead.cross_fade(clips, 3, 0.0);
    assert_eq!(height(&playhead, clips), 8.5);

    playhead.cross_fade(clips, 1, 1.0);
    assert_near(playhead.advance(clips, 0.5, |_| {}).translation.z, 50.0);
    assert_near(height(&playhead, clips), 12.5);
    playhead.advance(clips, 0.5, |_| {});
    playhead.fade_out(clips, 1, 1.0);
    playhead.advance(clips, -0.5, |_| {});
    assert_near(height(&playhead, clips), 58.5);
    playhead.advance(clips, 0.5, |_| {});
    assert!(playhead.playing().eq([(3, 1.0), (2, 1.0)]));
}

#[test]
fn misuse_panics_and_changes_nothing() {
    let clips = &six_loops();
    let mut playhead = Playhead::new(clips, 5);
    let five = [0, 1, 2, 3, 4].map(|clip| (clip, 0.2));
    assert!(panic_of(|| playhead.blend(clips, &five, 0.1)).contains("5 clips are to play at once"));
    assert!(panic_of(|| playhead.cross_fade(clips, 6, 0.1)).contains("there is no clip 6"));
    assert_eq!(playhead, Playhead::new(clips, 5));

    playhead.blend(clips, &[(0, f32::NAN), (1, -1.0), (2, 0.5), (2, 0.5)], f32::NAN);
    assert!(playhead.playing().eq([(2, 1.0)]));
}
