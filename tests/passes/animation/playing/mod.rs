mod crowds;
mod events;
mod fades;
mod in_step;
mod packed;
mod travel;

use swathe::{
    Channel, Clip, ClipSet, Interpolation, Keys, Playable, Playhead, Quat, RootMotion, Vec3, Wrap,
};

use super::chain;

const A: u32 = 0;
const B: u32 = 1;
const GAIT: u32 = 5;

/// The root goes `distance` along Z and turns by `angle`, and the joint below it stands at that height.
fn stride(seconds: f32, distance: f32, angle: f32, wrap: Wrap) -> Clip {
    let channel =
        |joint, keys| Channel::new(joint, Interpolation::Linear, vec![0.0, seconds], keys);
    let channels = [
        channel(0, Keys::Translations(vec![Vec3::X, Vec3::X + Vec3::Z * distance])),
        channel(0, Keys::Rotations(vec![Quat::IDENTITY, Quat::from_rotation_y(angle)])),
        channel(1, Keys::Translations(vec![Vec3::Y * distance; 2])),
    ];
    let clip = Clip::new(&chain(2), channels).unwrap().with_wrap(wrap);
    clip.with_root_motion(&chain(2), 0, RootMotion::GroundAndTurn { up: Vec3::Y }).unwrap()
}

fn lap(seconds: f32, distance: f32) -> Playable {
    stride(seconds, distance, 0.0, Wrap::Loop).into()
}

fn set_of(playables: impl IntoIterator<Item = Playable>) -> ClipSet {
    let mut clips = ClipSet::new(&chain(2));
    for (index, playable) in playables.into_iter().enumerate() {
        assert_eq!(clips.add(playable), Ok(index));
    }
    clips
}

/// Takes a step, and returns the ids of its events.
fn passed<const N: usize>(playhead: &mut Playhead<N>, clips: &ClipSet, dt: f32) -> Vec<u32> {
    let mut ids = Vec::new();
    playhead.advance(clips, dt, |event| ids.push(event.id));
    ids
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!(
        (found - expected).abs() <= 1e-5 * expected.abs().max(1.0),
        "{found} is not {expected}"
    );
}
