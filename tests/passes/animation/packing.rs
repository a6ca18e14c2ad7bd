use swathe::*;
use swathe_catalogue::Random as Draws;

use super::{chain, hash_of, posed};
use crate::support::{Cases, cases};

/// A branching rig with a box of skin at each joint, about `2 * size` across.
fn rig(random: &mut Draws, joints: usize, size: f32) -> (Skeleton, Vec<Aabb>) {
    let parents = Vec::from_iter((0..joints).map(|joint| {
        joint.checked_sub(1).map(|last| last.saturating_sub(random.bits() as usize % 4))
    }));
    let mut bone = |_| Transform {
        translation: random.direction() * 0.3 * size,
        rotation: random.rotation(),
        scale: Vec3::ONE + random.direction() * 0.1,
    };
    let skin = Aabb::from_center_half_size(Vec3::X * 0.1 * size, Vec3::splat(0.1 * size));
    (Skeleton::new(parents, (0..joints).map(&mut bone)).unwrap(), vec![skin; joints])
}

/// It is baked, or else its channels have their own times and kinds, and some are missing or still.
fn clip(random: &mut Draws, skeleton: &Skeleton, is_baked: bool) -> Clip {
    let mut channels = Vec::new();
    for (joint, part) in (0..skeleton.len()).flat_map(|joint| [0, 1, 2].map(|part| (joint, part))) {
        let (rest, kind) =
            (skeleton.rest_pose()[joint], if is_baked { 0 } else { random.bits() % 8 });
        let mut times = Vec::from_iter((0..6).map(|key| key as f32 * 0.2));
        if !is_baked {
            times.iter_mut().for_each(|time| *time = (random.bits() % 41) as f32 / 40.0);
            times.sort_by(f32::total_cmp);
        }
        let (interpolation, per_key, swing) = match kind {
            3 => continue,
            4 => (Interpolation::Step, 1, 1.0),
            5 => (Interpolation::Cubic, 3, 0.3),
            6 => (Interpolation::Linear, 1, 0.0),
            7 if part == 1 => (Interpolation::Linear, 1, 6.0),
            _ => (Interpolation::Linear, 1, 1.0),
        };
        let swings = (0..times.len() * per_key).map(|_| random.direction() * swing);
        let keys = match part {
            0 => Keys::Translations(swings.map(|it| rest.translation * (it * 0.1 + 1.0)).collect()),
            1 => Keys::Rotations(
                swings.map(|it| rest.rotation * Quat::from_scaled_axis(it * 0.4)).collect(),
            ),
            _ => Keys::Scales(swings.map(|it| rest.scale + it * 0.05).collect()),
        };
        channels.push(Channel::new(joint, interpolation, times, keys));
    }
    Clip::new(skeleton, channels).unwrap()
}

/// Returns the furthest that a corner of a box is from where the first layers have it.
fn skin_error(skeleton: &Skeleton, boxes: &[Aabb], both: [&[PoseLayer<'_>]; 2]) -> f32 {
    let mut joints = vec![Affine3::ZERO; 2 * skeleton.len()];
    let crowd = Crowd::new(2, |it| both[it]);
    Animator::new(Kernels::detect()).pose_crowd(
        skeleton,
        &crowd,
        [PoseOutput::joints(&mut joints)],
    );
    let errors = boxes.iter().enumerate().flat_map(|(joint, skin)| {
        let [a, b] = [joints[joint], joints[joint + boxes.len()]];
        (0..8)
            .map(|corner| {
                Vec3::from(
                    [0, 1, 2].map(|axis| [skin.min, skin.max][corner >> axis & 1].to_array()[axis]),
                )
            })
            .map(move |it| a.transform_point3(it).distance(b.transform_point3(it)))
    });
    errors.max_by(f32::total_cmp).unwrap()
}

fn clip_error(skeleton: &Skeleton, boxes: &[Aabb], clips: [&Clip; 2]) -> f32 {
    let on_keys = (0..=40).map(|key| key as f32 / 40.0).flat_map(|time| [time.next_down(), time]);
    let errors = (0..120)
        .map(|step| step as f32 * 0.00873)
        .chain(on_keys)
        .step_by(if cases() == Cases::Few { 9 } else { 1 })
        .map(|time| {
            let [a, b] = clips.map(|clip| [PoseLayer::new(clip, time)]);
            skin_error(skeleton, boxes, [&a, &b])
        });
    errors.max_by(f32::total_cmp).unwrap()
}

#[test]
fn the_skin_stays_within_the_tolerance_between_keys() {
    for (seed, joints, size, distance) in
        [(0, 17, 1.0, 1e-3), (1, 11, 100.0, 1.0), (2, 9, 1.0, 1e-4), (3, 1, 0.01, 1e-5)]
    {
        for is_baked in [true, false] {
            let random = &mut Draws::new(seed, false);
            let (skeleton, boxes) = rig(random, joints, size);
            let clip = clip(random, &skeleton, is_baked).with_wrap(Wrap::Loop);
            let packed = clip.packed(&skeleton, Tolerance::new(distance).for_skin(&boxes)).unwrap();
            assert!(packed.is_packed() && !clip.is_packed(), "seed {seed}");
            assert_eq!((packed.duration(), packed.wrap()), (clip.duration(), Wrap::Loop));
            let error = clip_error(&skeleton, &boxes, [&clip, &packed]);
            assert!(error <= distance, "seed {seed}: {error}");
            for time in [-0.3, 0.0, 0.41, 0.5, 1.0, f32::NAN] {
                posed(&skeleton, &[PoseLayer::new(&packed, time)]);
                posed(
                    &skeleton,
                    &[PoseLayer::new(&clip, 0.3), PoseLayer::new(&packed, time).additive()],
                );
            }
        }
    }
}

#[test]
fn packing_gives_the_same_bits_everywhere() {
    let random = &mut Draws::new(9, false);
    let (skeleton, _) = rig(random, 19, 1.0);
    let clips = [true, false]
        .map(|it| clip(random, &skeleton, it).packed(&skeleton, Tolerance::default()).unwrap());
    let poses = [0.13, 0.52, 0.99]
        .map(|time| posed(&skeleton, &clips.each_ref().map(|it| PoseLayer::new(it, time))));
    assert_eq!(hash_of(&poses.concat()), 0xcf1c_19a8_0c4e_234a);
}

#[test]
fn the_default_scales_with_the_rig_and_a_baked_clip_shrinks() {
    for size in [0.01, 1.0, 100.0] {
        let random = &mut Draws::new(4, false);
        let (skeleton, boxes) = rig(random, 16, size);
        let clip = clip(random, &skeleton, true);
        let packed = clip.packed(&skeleton, Tolerance::default()).unwrap();
        let error = clip_error(&skeleton, &boxes, [&clip, &packed]) / size;
        assert!((1e-5..1e-3).contains(&error), "{error}");
        assert!(packed.size_in_bytes() * 3 < clip.size_in_bytes() * 2);
    }
}

#[test]
fn a_difference_is_packed_for_the_pose_that_it_is_added_to() {
    let random = &mut Draws::new(5, false);
    let (skeleton, boxes) = rig(random, 12, 1.0);
    let difference = clip(random, &skeleton, true).relative_to(skeleton.rest_pose()).unwrap();
    let packed = difference.packed(&skeleton, Tolerance::new(1e-3).for_skin(&boxes)).unwrap();
    for time in (0..50).map(|step| step as f32 / 49.0) {
        let [a, b] = [&difference, &packed].map(|clip| [PoseLayer::new(clip, time).additive()]);
        assert!(skin_error(&skeleton, &boxes, [&a, &b]) <= 1e-3);
    }
}

#[test]
fn steps_stay_steps_and_still_channels_keep_one_exact_key() {
    let (skeleton, jump) = (chain(3), 0.337);
    let heights = |of: [f32; 3]| Keys::Translations(of.map(|it| Vec3::Y * it).into());
    let channel = |joint, kind, of| Channel::new(joint, kind, vec![0.0, jump, 1.0], heights(of));
    let channels = [
        channel(0, Interpolation::Step, [1.0, 2.0, 3.0]),
        channel(1, Interpolation::Linear, [0.123; 3]),
        channel(2, Interpolation::Linear, [0.0, 0.5, 0.0]),
    ];
    let packed =
        Clip::new(&skeleton, channels).unwrap().packed(&skeleton, Tolerance::new(1e-3)).unwrap();
    let height = |joint, time| packed.sample(joint, time, Transform::IDENTITY).translation.y;
    for (from, until, expected) in [(0.0, jump, 1.0), (jump, 1.0, 2.0), (1.0, 2.0_f32, 3.0)] {
        assert_eq!(height(0, from), height(0, until.next_down()));
        assert!((height(0, from) - expected).abs() < 1e-3);
    }
    let still = packed.channels().find(|it| it.joint == 1).unwrap();
    assert_eq!((still.times.len(), height(1, 0.6)), (1, 0.123));
}

#[test]
fn one_channel_that_steps_does_not_swell_the_others() {
    let (skeleton, times) = (chain(17), Vec::from_iter((0..=30).map(|key| key as f32 / 30.0)));
    let random = &mut Draws::new(10, false);
    let mut size = |stepping: usize| {
        let channel = |joint| {
            let kind = if joint < stepping { Interpolation::Step } else { Interpolation::Linear };
            let places = times.iter().map(|_| random.direction() * 0.01).collect();
            Channel::new(joint, kind, times.clone(), Keys::Translations(places))
        };
        let clip = Clip::new(&skeleton, (0..17).map(channel)).unwrap();
        let packed = clip.packed(&skeleton, Tolerance::new(1e-3)).unwrap();
        let place = |time| packed.sample(0, time, Transform::IDENTITY).translation;
        assert_eq!(place(times[7]) == place(times[8].next_down()), stepping > 0);
        packed.size_in_bytes() as f32 / clip.size_in_bytes() as f32
    };
    let sizes = [0, 1, 17].map(&mut size);
    assert!(sizes[1] < 1.25 * sizes[0] && sizes[2] < 0.8, "{sizes:?}");
}

#[test]
fn wide_turns_keep_their_pace_and_their_length_in_any_layer() {
    const JOINTS: usize = 9;
    let skeleton = Skeleton::new([None; JOINTS], [Transform::IDENTITY; JOINTS]).unwrap();
    let boxes = [Aabb::new(-Vec3::ONE, Vec3::ONE); JOINTS];
    let spin = |joint: usize| {
        let turns = (0..6).map(|key| Quat::from_rotation_y((key * (joint + 1)) as f32 * 0.17));
        let times = (0..6).map(|key| key as f32 * 0.2).collect();
        Channel::new(joint, Interpolation::Linear, times, Keys::Rotations(turns.collect()))
    };
    let clip = Clip::new(&skeleton, (0..JOINTS).map(spin)).unwrap();
    for distance in [0.1, 1e-3, 2e-5] {
        let packed = clip.packed(&skeleton, Tolerance::new(distance).for_skin(&boxes)).unwrap();
        assert!(packed.is_packed() && clip_error(&skeleton, &boxes, [&clip, &packed]) <= distance);
        let layer = PoseLayer::new(&packed, 0.7);
        let poses = [layer, layer.overriding(), layer.additive()].map(|it| posed(&skeleton, &[it]));
        for joint in 0..JOINTS {
            let sampled = packed.sample(joint, 0.7, Transform::IDENTITY).rotation;
            assert!((sampled.length() - 1.0).abs() < 1e-6);
            for pose in &poses {
                assert!((pose[joint].rotation.dot(sampled).abs() - 1.0).abs() < 1e-6);
            }
        }
    }
}

#[test]
fn root_motion_and_morph_weights_go_through_packing() {
    let (skeleton, times) = (chain(2), vec![0.0, 0.5, 1.0]);
    let linear = |joint, keys| Channel::new(joint, Interpolation::Linear, times.clone(), keys);
    let channels = [
        linear(
            0,
            Keys::Translations(vec![Vec3::Y, Vec3::new(0.1, 1.2, 0.7), Vec3::new(0.0, 1.0, 2.0)]),
        ),
        linear(0, Keys::Rotations([0.0, 0.5, 0.7].map(Quat::from_rotation_y).into())),
        linear(1, Keys::MorphWeights(vec![0.0, 0.3, 1.0])),
    ];
    let clip = Clip::new(&skeleton, channels).unwrap().with_wrap(Wrap::Loop);
    let pack = |clip: &Clip| clip.packed(&skeleton, Tolerance::new(1e-4)).unwrap();
    let take =
        |clip: Clip| clip.with_root_motion(&skeleton, 0, RootMotion::GroundAndTurn { up: Vec3::Y });
    let walk = take(clip.clone()).unwrap();
    assert_eq!(pack(&walk).travel(0.2, 7.9), walk.travel(0.2, 7.9));
    assert_eq!(
        take(pack(&clip)).unwrap_err().to_string(),
        "root motion must be taken before the clip is packed"
    );
    let packed = pack(&walk);
    posed(&skeleton, &[PoseLayer::new(&packed, 0.3)]);

    let mut weight = [0.0];
    skeleton.morph_weights(&[PoseLayer::new(&packed, 0.5)], 1, &mut weight);
    assert_eq!(weight, [0.3]);
}

#[test]
fn what_cannot_be_packed_is_refused_or_kept_exact() {
    let random = &mut Draws::new(6, false);
    let (skeleton, mut boxes) = rig(random, 3, 1.0);
    let clip = clip(random, &skeleton, true);
    let refusal = |skeleton, tolerance| clip.packed(skeleton, tolerance).unwrap_err().to_string();
    for distance in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert_eq!(
            refusal(&skeleton, Tolerance::new(distance)),
            "the tolerance must be positive and finite"
        );
    }
    let other = chain(2);
    assert_eq!(
        refusal(&other, Tolerance::default()),
        "the number of the skeleton's joints is 2, but must be 3"
    );
    boxes[2].max.x = f32::NAN;
    assert_eq!(
        refusal(&skeleton, Tolerance::default().for_skin(&boxes)),
        "joint 2: its box is not finite"
    );
    assert_eq!(
        refusal(&skeleton, Tolerance::default().for_skin(&[])),
        "the number of boxes is 0, but must be 3"
    );
    assert_eq!(clip.packed(&skeleton, Tolerance::new(1e-9)).unwrap(), clip);
    let empty = Clip::new(&skeleton, []).unwrap().packed(&skeleton, Tolerance::default()).unwrap();
    assert_eq!(empty.sample(1, 0.5, Transform::IDENTITY), Transform::IDENTITY);
}

#[cfg(feature = "serde")]
mod stored {
    use serde_json::{Value, json};

    use super::*;

    fn packed() -> (Skeleton, Clip) {
        let random = &mut Draws::new(7, false);
        let (skeleton, _) = rig(random, 9, 1.0);
        let packed =
            clip(random, &skeleton, false).packed(&skeleton, Tolerance::new(0.05)).unwrap();
        (skeleton, packed)
    }

    #[test]
    fn a_packed_clip_comes_back_with_its_bits() {
        let (_, clip) = packed();
        let bytes = postcard::to_allocvec(&clip).unwrap();
        assert!(bytes.len() < clip.size_in_bytes());
        assert_eq!(postcard::from_bytes::<Clip>(&bytes).unwrap(), clip);
        assert_eq!(
            serde_json::from_str::<Clip>(&serde_json::to_string(&clip).unwrap()).unwrap(),
            clip
        );
    }

    #[test]
    fn version_1_keeps_opening() {
        // The ranges of x, y and z, and then two keys of a word each.
        let words = [0x4000_3000_u32, 0, 0, 0xc000_0000, 0x4000_0000];
        let track =
            json!({"group": 0, "part": "Translation", "lanes": 2, "words": 1, "masks": [3, 1]});
        let keys = json!({"version": 1, "tracks": [track], "bytes": words.map(u32::to_le_bytes).as_flattened()});
        let channel = json!({"joint": 0, "interpolation": "Linear", "times": [0.0, 2.0], "keys": {"Packed": keys}});
        let clip =
            json!({"joint_count": 2, "channels": [channel], "wrap": "Clamp", "root_motion": null});
        let clip: Clip = serde_json::from_value(clip).unwrap();
        let x = |time| {
            clip.sample(1, time, Transform::IDENTITY).translation.x - f32::from_bits(words[0])
        };
        assert_eq!([0.0, 1.5, 2.0].map(x), [-0.5, 0.25, 0.5]);
    }

    #[test]
    fn damage_is_named_or_harmless() {
        let (skeleton, clip) = packed();
        let sound = serde_json::to_value(&clip).unwrap();
        let last = sound["channels"].as_array().unwrap().len() - 1;
        let cases: [(&str, Value, &str); 7] = [
            ("keys/Packed/version", json!(2), "of version 2, but only 1 can be read"),
            ("keys/Packed/bytes", json!([1, 2]), "the number of packed bytes is 2"),
            ("keys/Packed/bytes/1", json!(0x7f), "a packed range is too wide"),
            ("keys/Packed/tracks/0/words", json!(4), "no such format"),
            ("keys/Packed/tracks/0/group", json!(9), "there is no joint"),
            ("times/1", json!(9.0), "key 2 is earlier than key 1"),
            ("times", json!([]), "it has no keys"),
        ];
        for (place, value, expected) in cases {
            let mut damaged = sound.clone();
            *damaged.pointer_mut(&format!("/channels/{last}/{place}")).unwrap() = value;
            let message = serde_json::from_value::<Clip>(damaged).unwrap_err().to_string();
            assert!(message.contains(expected), "{place}: {message}");
        }

        let (bytes, random) = (postcard::to_allocvec(&clip).unwrap(), &mut Draws::new(8, false));
        for _ in 0..100 {
            let mut bytes = bytes.clone();
            let place = 1 + random.bits() as usize % (bytes.len() / 4);
            bytes[place] = random.bits() as u8;
            if let Ok(clip) = postcard::from_bytes::<Clip>(&bytes) {
                assert!(
                    posed(&skeleton, &[PoseLayer::new(&clip, 0.4)]).iter().all(|it| it.is_finite())
                );
            }
        }
    }
}
