use fastrand::Rng;
use swathe::{
    Animator, ClipSet, Kernels, Playable, Playback, Playhead, PoseOutput, Transform, Wrap,
};

use super::{A, B, GAIT, chain, lap, set_of, stride};
use crate::support::{Spawn, all_kernels, panic_of};

fn every_kind() -> ClipSet {
    set_of([
        lap(1.1, 1.0).with_events([(0.1, A), (0.7, B)]).in_step_at(GAIT, [A, B]),
        Playable::new(stride(0.6, 2.0, 0.4, Wrap::Loop))
            .with_events([(0.2, B), (0.5, A)])
            .in_step_at(GAIT, [A, B]),
        Playable::new(stride(0.9, 3.0, -2.0, Wrap::Clamp)).with_events([(0.9, 2)]),
        Playable::new(stride(0.3, 0.5, 0.1, Wrap::PingPong))
            .with_events([(0.1, 3)])
            .masked(&[0.25, 1.0])
            .overriding(),
    ])
}

/// Gives a playhead an order, and returns its next step.
fn direct(playhead: &mut Playhead, clips: &ClipSet, random: &mut Rng) -> f32 {
    let (clip, mut number) = (random.u8(..4).into(), || f32::from(random.u8(..)) / 255.0);
    match (number() * 8.0) as u8 {
        0 | 1 => playhead.cross_fade(clips, clip, number()),
        2 => playhead.blend(clips, &[(0, number()), (1, number())], number()),
        3 => playhead.restart(clips, clip, number()),
        4 => _ = playhead.set_speed(clips, clip, 3.0 * number() - 1.0),
        _ => {}
    }
    if number() < 0.05 { f32::NAN } else { (number() - 0.2) * number() * 2.0 }
}

#[test]
fn a_crowd_is_its_characters_on_every_backend_and_thread() {
    let (clips, mut random) = (&every_kind(), Rng::with_seed(5));
    let mut playheads = vec![Playhead::new(clips, 0); 1100];
    let hosts = all_kernels().chain([Kernels::detect().with_threads(&Spawn(3))]);
    let (mut playbacks, mut hash) = (Vec::from_iter(hosts.map(Playback::new)), 0_u64);
    for _ in 0..6 {
        let steps = Vec::from_iter(playheads.iter_mut().map(|it| direct(it, clips, &mut random)));
        let (before, mut events) = (playheads.clone(), Vec::new());
        let travels =
            Vec::from_iter(playheads.iter_mut().enumerate().map(|(character, playhead)| {
                playhead.advance(clips, steps[character], |mut event| {
                    event.character = character;
                    events.push(event);
                })
            }));
        for playback in &mut playbacks {
            let mut crowd = before.clone();
            let advanced = playback.advance(clips, &mut crowd, &steps);
            assert!(crowd == playheads && advanced.travels() == travels);
            assert!(advanced.events().eq(events.iter().copied()));
        }
        let numbers = events.iter().flat_map(|it| [it.id, it.delay.to_bits(), it.weight.to_bits()]);
        for number in numbers.chain(bytemuck::cast_slice(&travels).iter().copied()) {
            hash = (hash ^ u64::from(number)).wrapping_mul(0x100_0000_01b3);
        }
    }
    assert_eq!(hash, 0xfb5c_9ed6_2281_8bb7, "every target must give these bits");
}

#[test]
fn a_frame_allocates_nothing_however_long_it_is() {
    let (clips, skeleton, mut random) = (&every_kind(), chain(2), Rng::with_seed(6));
    let (mut playback, mut animator) =
        (Playback::new(Kernels::detect()), Animator::new(Kernels::detect()));
    let (mut playheads, mut locals) = ([Playhead::new(clips, 0); 40], [Transform::IDENTITY; 80]);
    let mut frame = |dt: f32| {
        playheads.iter_mut().for_each(|it| _ = direct(it, clips, &mut random));
        let events = playback.advance(clips, &mut playheads, dt).events().take(1000).count();
        animator.pose_crowd(&skeleton, &clips.crowd(&playheads), [PoseOutput::locals(&mut locals)]);
        assert_eq!(locals[79], skeleton.local_transform(&playheads[39].layers(clips), 1));
        events
    };
    assert_eq!(frame(0.0), 0);
    let allocations = allocation_counter::measure(|| {
        assert_eq!([0.01, 0.3, -5.0, 1e4, f32::MAX, f32::MIN].map(&mut frame)[3..], [1000; 3]);
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_crowd_is_checked_before_it_moves() {
    struct Guard(Playhead);
    impl AsMut<Playhead> for Guard {
        fn as_mut(&mut self) -> &mut Playhead {
            &mut self.0
        }
    }
    let (all, few) = (&every_kind(), &set_of([lap(1.0, 1.0)]));
    let mut guards = [0, 2].map(|clip| Guard(Playhead::new(all, clip)));
    let mut playback = Playback::new(Kernels::detect());
    assert!(panic_of(|| _ = playback.advance(few, &mut guards, 0.1)).contains("no clip 2"));
    assert!(
        panic_of(|| _ = playback.advance(all, &mut guards, [0.1; 3])).contains("lengths differ")
    );
    assert!(
        guards[0].0 == Playhead::new(all, 0) && guards[0].0.suits(few) && !guards[1].0.suits(few)
    );
    assert_eq!(size_of::<Playhead>(), 136);
}

#[cfg(feature = "serde")]
#[test]
fn a_stored_playhead_plays_on_alike() {
    let (clips, mut random) = (&every_kind(), Rng::with_seed(7));
    let mut playhead = Playhead::new(clips, 0);
    for _ in 0..200 {
        let dt = direct(&mut playhead, clips, &mut random);
        playhead.advance(clips, dt, |_| {});
        let (text, bytes) = (serde_json::to_string(&playhead), postcard::to_allocvec(&playhead));
        assert_eq!(playhead, serde_json::from_str(&text.unwrap()).unwrap());
        assert_eq!(playhead, postcard::from_bytes(&bytes.unwrap()).unwrap());
    }

    const LAYER: &str = r#"{"clip":2,"position":34359738368,"speed":1.0,"weight":0.5,"target":1.0,"fade":0.25,"fresh":false,"speaks":false}"#;
    let text = |layers: &[&str]| format!(r#"{{"layers":[{}]}}"#, layers.join(","));
    let load = |layers: &[&str]| serde_json::from_str::<Playhead>(&text(layers));
    let loaded = load(&[LAYER]).unwrap();
    assert_eq!((loaded.time(clips, 2), loaded.weight(2)), (Some(0.5), 0.5));
    assert_eq!(serde_json::to_string(&loaded).unwrap(), text(&[LAYER]));
    assert!(load(&[LAYER; 5]).unwrap_err().to_string().contains("no room for 5 layers"));
    assert!(load(&[&LAYER.replace("0.25", "-1.0")]).unwrap_err().to_string().contains("layer 0"));

    // The game's clips may have changed since it was saved.
    for clip in ["0", "1", "2", "3"] {
        let far = LAYER.replace("34359738368", &i64::MAX.to_string()).replacen('2', clip, 1);
        let mut playhead = load(&[&far, LAYER, &far]).unwrap();
        assert!(
            playhead.layers(clips).len() == 3 && playhead.advance(clips, 0.1, |_| {}).is_finite()
        );
    }
}
