use std::f32::consts::FRAC_PI_2;

use swathe::Interpolation::{Cubic, Linear, Step};
use swathe::{
    Channel, Clip, Interpolation, Keys, PoseLayer, Quat, Skeleton, Transform, Vec3, Wrap,
};

use super::{chain, posed};

pub(super) fn slide(
    joint: usize,
    interpolation: Interpolation,
    times: &[f32],
    xs: &[f32],
) -> Channel {
    Channel::new(
        joint,
        interpolation,
        times.into(),
        Keys::Translations(xs.iter().map(|&x| Vec3::X * x).collect()),
    )
}

pub(super) fn turn(interpolation: Interpolation, times: &[f32], rotations: &[Quat]) -> Channel {
    Channel::new(0, interpolation, times.into(), Keys::Rotations(rotations.into()))
}

fn clip(channel: Channel) -> Clip {
    Clip::new(&chain(1), [channel]).unwrap()
}

pub(super) fn at(clip: &Clip, time: f32) -> Transform {
    posed(&chain(1), &[PoseLayer::new(clip, time)])[0]
}

#[test]
fn the_three_interpolations() {
    let xs = |kind, keys: &[f32]| {
        [0.0, 1.5, 3.0, 9.0]
            .map(|time| at(&clip(slide(0, kind, &[1.0, 3.0], keys)), time).translation.x)
    };
    assert_eq!(xs(Step, &[0.0, 8.0]), [0.0, 0.0, 8.0, 8.0]);
    assert_eq!(xs(Linear, &[0.0, 8.0]), [0.0, 2.0, 8.0, 8.0]);
    // A spline through the values and slopes of the cube of time is that cube.
    assert_eq!(xs(Cubic, &[99.0, 1.0, 3.0, 27.0, 27.0, 99.0]), [1.0, 3.375, 27.0, 27.0]);
}

#[test]
fn rotations_go_at_an_even_pace_on_arcs_of_any_length() {
    for (degrees, step) in (0..180).flat_map(|degrees| (0..8).map(move |step| (degrees, step))) {
        let (angle, time) = ((degrees as f32).to_radians(), step as f32 / 8.0);
        let end = Quat::from_rotation_y(angle) * if degrees % 2 == 0 { 1.0 } else { -1.0 };
        let sampled = clip(turn(Linear, &[0.0, 1.0], &[Quat::IDENTITY, end])).sample(
            0,
            time,
            Transform::IDENTITY,
        );
        assert!(
            sampled.rotation.abs_diff_eq(Quat::from_rotation_y(angle * time), 5e-7),
            "{degrees} at {time}"
        );
    }
}

#[test]
fn cubic_rotation_keys() {
    let (zero, slope) = (Quat::from_array([0.0; 4]), Quat::from_xyzw(0.0, 0.0, 1.0, 0.0));
    let keys = [zero, Quat::IDENTITY, slope, zero, Quat::from_rotation_z(FRAC_PI_2), zero];
    let rotation = at(&clip(turn(Cubic, &[0.0, 2.0], &keys)), 1.0).rotation;
    assert!(rotation.abs_diff_eq(Quat::from_xyzw(0.0, 0.0, 0.577_350_3, 0.816_496_6), 2e-7));
}

#[test]
fn equal_times_one_key_and_wrapping() {
    let jump = clip(slide(0, Linear, &[0.0, 1.0, 1.0], &[0.0, 4.0, 9.0]));
    assert_eq!(
        [0.5, 1.0, 7.0, f32::NAN].map(|time| at(&jump, time).translation.x),
        [2.0, 9.0, 9.0, 0.0]
    );
    assert_eq!(
        at(&clip(slide(0, Linear, &[0.0], &[7.0])).with_wrap(Wrap::Loop), 5.0).translation.x,
        7.0
    );

    let ramp = |wrap, time| {
        at(&clip(slide(0, Linear, &[0.0, 4.0], &[0.0, 4.0])).with_wrap(wrap), time).translation.x
    };
    assert_eq!([5.0, -1.0, f32::INFINITY].map(|time| ramp(Wrap::Clamp, time)), [4.0, 0.0, 4.0]);
    assert_eq!([5.0, -1.0, f32::INFINITY].map(|time| ramp(Wrap::Loop, time)), [1.0, 3.0, 0.0]);
    assert_eq!([5.0, -1.0, 9.0].map(|time| ramp(Wrap::PingPong, time)), [3.0, 1.0, 1.0]);
}

#[test]
fn weights_masks_and_overrides() {
    let skeleton =
        Skeleton::new([None, Some(0)], [Transform::from_xyz(100.0, 0.0, 0.0); 2]).unwrap();
    let [low, high] = [0.0, 8.0]
        .map(|x| Clip::new(&skeleton, [0, 1].map(|it| slide(it, Step, &[0.0], &[x]))).unwrap());
    let ([low, high], tip) =
        ([&low, &high].map(|clip| PoseLayer::new(clip, 0.0)), skeleton.subtree_mask(1));
    let xs = |layers: &[PoseLayer<'_>]| {
        Vec::from_iter(posed(&skeleton, layers).iter().map(|it| it.translation.x))
    };
    assert_eq!(xs(&[]), [100.0; 2]);
    assert_eq!(
        xs(&[low.weighted(3.0), high, high.weighted(f32::NAN), high.weighted(-1.0)]),
        [2.0; 2]
    );
    assert_eq!(xs(&[low.weighted(0.25), high.weighted(0.25)]), [52.0; 2]);
    assert_eq!(xs(&[high.masked(&tip)]), [100.0, 8.0]);
    assert_eq!(xs(&[high.masked(&tip).overriding().weighted(0.75), low]), [0.0, 6.0]);
}

#[test]
fn additive_rotation() {
    let (base, delta) = (
        clip(turn(Step, &[0.0], &[Quat::from_rotation_x(FRAC_PI_2)])),
        Quat::from_rotation_y(FRAC_PI_2),
    );
    for delta in [delta, -delta].map(|delta| clip(turn(Step, &[0.0], &[delta]))) {
        let pose = posed(
            &chain(1),
            &[PoseLayer::new(&base, 0.0), PoseLayer::new(&delta, 0.0).additive().weighted(0.5)],
        );
        assert!(pose[0].rotation.abs_diff_eq(
            Quat::from_xyzw(0.653_281_5, 0.270_598_1, 0.270_598_1, 0.653_281_5),
            3e-7
        ));
    }
}

#[test]
fn a_difference_added_to_its_reference_is_the_clip() {
    let reference = [Transform {
        translation: Vec3::ONE,
        rotation: Quat::from_rotation_x(1.0),
        scale: Vec3::new(2.0, 1.0, 4.0),
    }];
    let scales =
        Channel::new(0, Linear, vec![0.0, 1.0], Keys::Scales(vec![Vec3::ONE, Vec3::splat(3.0)]));
    let turns =
        turn(Linear, &[0.0, 1.0], &[Quat::from_rotation_y(0.3), Quat::from_rotation_z(2.0)]);
    let whole = Clip::new(
        &chain(1),
        [slide(0, Cubic, &[0.0, 1.0], &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]), turns, scales],
    )
    .unwrap();
    let difference = whole.relative_to(&reference).unwrap();
    let sum = posed(
        &chain(1),
        &[PoseLayer::from_pose(&reference), PoseLayer::new(&difference, 0.3).additive()],
    );
    assert!(sum[0].to_affine3().abs_diff_eq(at(&whole, 0.3).to_affine3(), 2e-6));
    assert_eq!(
        whole.relative_to(&[Transform { scale: Vec3::ZERO, ..reference[0] }]).unwrap_err().joint(),
        Some(0)
    );
}

#[test]
fn morph_weights_blend_like_joints() {
    let face = |keys: Vec<f32>| {
        Clip::new(&chain(2), [Channel::new(1, Linear, vec![0.0, 1.0], Keys::MorphWeights(keys))])
            .unwrap()
    };
    let (smile, blink) = (face(vec![0.0, 0.0, 1.0, 0.0]), face(vec![0.0, 0.0, 0.0, 1.0]));
    let layers =
        [PoseLayer::new(&smile, 1.0).weighted(0.5), PoseLayer::new(&blink, 0.5).additive()];
    let blended = |joint| {
        let mut weights = [0.25, 0.5];
        chain(2).morph_weights(&layers, joint, &mut weights);
        weights
    };
    assert_eq!([blended(0), blended(1)], [[0.25, 0.5], [0.625, 0.75]]);

    let (mut weights, wider) = ([0.0; 2], smile.relative_to_clip(&chain(2), &smile, 0.25).unwrap());
    chain(2).morph_weights(&[PoseLayer::new(&wider, 1.0).additive()], 1, &mut weights);
    assert_eq!(weights, [0.75, 0.0]);
}

#[test]
fn bad_data_is_named() {
    let good = slide(1, Step, &[0.0], &[1.0]);
    let cases = [
        (slide(0, Linear, &[], &[]), "it has no keys"),
        (slide(2, Linear, &[0.0], &[1.0]), "there is no joint 2: there are 2"),
        (slide(0, Linear, &[0.0, 2.0, 1.0], &[1.0; 3]), "key 2 is earlier than key 1"),
        (
            slide(0, Linear, &[0.0, f32::NAN], &[1.0; 2]),
            "key 1 has a time that is negative or not finite",
        ),
        (slide(0, Cubic, &[0.0, 1.0], &[1.0; 2]), "the number of values is 2, but must be 6"),
        (slide(0, Cubic, &[0.0, 1.0], &[1.0, 1.0, 1.0, f32::NAN, 1.0, 1.0]), "key 1 is not finite"),
        (turn(Step, &[0.0], &[Quat::from_array([0.0; 4])]), "key 0 is a rotation of zero"),
        (good.clone(), "an earlier channel animates the same part of its joint"),
    ];
    for (bad, reason) in cases {
        assert_eq!(
            Clip::new(&chain(2), [good.clone(), bad]).unwrap_err().to_string(),
            format!("channel 1: {reason}")
        );
    }
    let error = |parents: &[_], rest: &[Transform]| {
        Skeleton::new(parents.to_vec(), rest.to_vec()).unwrap_err().to_string()
    };
    assert_eq!(error(&[None], &[]), "the number of rest transforms is 0, but must be 1");
    assert_eq!(
        error(&[None], &[Transform::from_xyz(f32::NAN, 0.0, 0.0)]),
        "joint 0: its rest transform is not finite"
    );
    assert!(error(&[Some(0)], &[Transform::IDENTITY]).contains("its own ancestor"));
}

/// Every other joint has two keys at times of its own, so nothing can be shared.
fn scattered(skeleton: &Skeleton) -> Vec<Channel> {
    (0..skeleton.len())
        .step_by(2)
        .map(|joint| slide(joint, Linear, &[0.0, 1.0 + joint as f32], &[1.0, 2.0]))
        .collect()
}

#[test]
fn a_clip_gives_its_channels_back_and_takes_under_twice_their_memory() {
    let (skeleton, mut clip) = (chain(64), None);
    let bytes =
        allocation_counter::measure(|| clip = Clip::new(&skeleton, scattered(&skeleton)).ok())
            .bytes_current;
    assert!((32 * 32..2 * 32 * 32).contains(&bytes), "{bytes}");
    assert!(clip.unwrap().channels().eq(scattered(&skeleton)));
}

#[cfg(feature = "serde")]
#[test]
fn the_stored_forms() {
    let skeleton = Skeleton::new([None], [Transform::from_xyz(1.0, 0.0, 0.0)]).unwrap();
    let walk = clip(slide(0, Linear, &[0.5], &[2.0]))
        .with_root_motion(&skeleton, 0, swathe::RootMotion::Whole)
        .unwrap();
    let all =
        (swathe::Skin::at_rest(&skeleton, [0]).unwrap(), skeleton, walk.with_wrap(Wrap::Loop));
    let transform =
        |x| format!(r#"{{"translation":[{x},0,0],"rotation":[0,0,0,1],"scale":[1,1,1]}}"#);
    let (rest, start) = (transform(1), transform(2));
    let stored = format!(
        r#"[{{"joint_count":1,"joints":[[0,[1,0,0,0,1,0,0,0,1,-1,0,0]]]}},{{"parents":[null],"rest_pose":[{rest}]}},
        {{"joint_count":1,"channels":[{{"joint":0,"interpolation":"Linear","times":[0.5],"keys":{{"Translations":[[2,0,0]]}}}}],
        "wrap":"Loop","root_motion":{{"joint":0,"motion":"Whole","start":{start},"parent":[1,0,0,0,1,0,0,0,1,0,0,0]}}}}]"#
    );
    assert_eq!(all, serde_json::from_str(&stored).unwrap());
    assert_eq!(all, postcard::from_bytes(&postcard::to_allocvec(&all).unwrap()).unwrap());
    // A compact format has no names, so the fields and the kinds of keys must keep their order.
    let kinds = [
        Keys::Translations(vec![Vec3::X]),
        Keys::Rotations(vec![Quat::IDENTITY]),
        Keys::Scales(vec![Vec3::Y]),
        Keys::MorphWeights(vec![0.5]),
    ];
    let channels = kinds.map(|keys| Channel::new(0, Interpolation::Step, vec![0.5], keys)).to_vec();
    let bytes = postcard::to_allocvec(&(1_usize, &channels, Wrap::Clamp, None::<()>)).unwrap();
    assert_eq!(
        postcard::from_bytes::<Clip>(&bytes).unwrap(),
        Clip::new(&chain(1), channels).unwrap()
    );
    let error =
        serde_json::from_str::<(swathe::Skin, Skeleton, Clip)>(&stored.replace("[0.5]", "[-1]"))
            .unwrap_err();
    assert!(error.to_string().starts_with("channel 0: key 0 has a time"));
}

#[cfg(feature = "serde")]
#[test]
fn channels_and_vertices_load_from_json_whatever_their_numbers() {
    let floats = vec![0.5, f32::INFINITY, f32::NEG_INFINITY, f32::NAN];
    let channel = Channel::new(0, Linear, floats.clone(), Keys::MorphWeights(floats.clone()));
    let both = (channel, swathe::Vertices::new(vec![Vec3::NAN], vec![0; 4], floats));
    let (json, list) = (serde_json::to_string(&both).unwrap(), r#"[0.5,"inf","-inf","NaN"]"#);
    assert_eq!(json.matches(list).count(), 3, "{json}");
    let load = |json: &str| serde_json::from_str::<(Channel, swathe::Vertices)>(json).unwrap();
    assert_eq!(format!("{:?}", load(&json)), format!("{both:?}"));

    // Older files have `null`, and what is built from them names the fault.
    let (channel, vertices) = load(&json.replace(list, "[0.5,null,null,null]"));
    assert!(vertices.weights[1].is_nan());
    assert!(Clip::new(&chain(1), [channel]).unwrap_err().to_string().contains("key 1 has a time"));
}
