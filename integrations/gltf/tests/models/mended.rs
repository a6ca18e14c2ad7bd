//! Flaws that viewers put up with.

use serde_json::json;
use swathe::{Vec3, Vec4};
use swathe_gltf::Model;

use crate::builder::{
    Builder, CORNERS, assert_near, path, pointer, posed, shifted, slide, triangle,
};

#[track_caller]
fn mended(file: &Builder, flaw: &str) -> Model {
    let model = file.load().unwrap();
    assert!(model.mended.len() == 1 && model.mended[0].contains(flaw), "{:?}", model.mended);
    model
}

#[test]
fn keys_before_zero_change_no_later_pose() {
    let random = &mut fastrand::Rng::with_seed(5);
    for (name, shape, width) in
        [("translation", "VEC3", 3), ("rotation", "VEC4", 4), ("weights", "SCALAR", 1)]
    {
        for (interpolation, per_key) in [("STEP", 1), ("LINEAR", 1), ("CUBICSPLINE", 3)] {
            for times in
                [[-0.5, 0.5, 1.5], [-1.0, -0.25, 1.0], [-1.0, 0.0, 1.0], [-2.0, -1.5, -1.0]]
            {
                let values = Vec::from_iter((0..3 * per_key * width).map(|_| random.f32() - 0.3));
                let [early, late] = [0.0, 2.0].map(|delay| {
                    let mut file = triangle();
                    file.primitive()["targets"] = json!([{ "POSITION": 0 }]);
                    file.animate(
                        path(name),
                        interpolation,
                        &times.map(|it| it + delay),
                        shape,
                        &values,
                    );
                    file
                });
                let (early, late) = (
                    mended(&early, "animation 0: channel 0: its keys start at -"),
                    late.load().unwrap(),
                );
                for time in [0.0, 0.125, 0.5, 0.75, 2.0] {
                    assert_near(&posed(&early, time), &posed(&late, time + 2.0), 1e-5);
                }
            }
        }
    }
}

#[test]
fn flawed_channels_play() {
    let along_x = |values: &[f32]| Vec::from_iter(values.iter().flat_map(|&x| [x, 0.0, 0.0]));
    let cases: [(_, &[f32], &[f32], _); 3] = [
        ("LINEAR", &[0.0, 2.0, 1.9999], &[0.0, 4.0, 4.0], "just earlier"),
        ("LINEAR", &[0.0, 2.0], &[0.0, 4.0, 9.0], "more values than keys"),
        (
            "CUBICSPLINE",
            &[0.0, 2.0],
            &[f32::INFINITY, 0.0, f32::NAN, 0.0, 4.0, 0.0],
            "tangents that are not finite",
        ),
    ];
    for (interpolation, times, values, flaw) in cases {
        let mut file = triangle();
        file.animate(path("translation"), interpolation, times, "VEC3", &along_x(values));
        assert_eq!(posed(&mended(&file, flaw), 1.0), shifted(2.0));
    }

    let others: [(_, &[f32], _, &[f32], _); 7] = [
        (
            path("translation"),
            &[0.0],
            "VEC3",
            &[7.0; 3],
            "channel 1: it replaces an earlier channel",
        ),
        (pointer("/nodes/0/translation"), &[0.0], "VEC3", &[7.0; 3], "it replaces"),
        (path("rotation"), &[0.0], "VEC4", &[0.0; 4], "a rotation is zero"),
        (path("scale"), &[], "VEC3", &[], "it has no keys"),
        (path("weights"), &[0.0], "SCALAR", &[1.0], "no morph targets"),
        (path("colour"), &[0.0], "SCALAR", &[1.0], "its path is not one of glTF's"),
        (
            pointer("/nodes/0/extensions/KHR_node_visibility/visible"),
            &[0.0],
            "SCALAR",
            &[1.0],
            "show or hide",
        ),
    ];
    for (target, times, shape, values, flaw) in others {
        let mut file = triangle();
        file.animate(target, "STEP", times, shape, values);
        file.animate(path("translation"), "LINEAR", &[0.0, 2.0], "VEC3", &along_x(&[0.0, 4.0]));
        assert_eq!(posed(&mended(&file, flaw), 1.0), shifted(2.0));
    }
}

#[test]
fn flawed_normals_and_tangents_are_replaced_or_left_out() {
    let mut file = triangle();
    let mut tangents = [0.0, 0.0, 1.0, -1.0].repeat(3);
    tangents[4] = f32::NAN;
    let tangents = file.floats("VEC4", &tangents);
    let bad = file.floats("VEC3", &[f32::INFINITY; 9]);
    let short = file.floats("VEC3", &[1.0; 6]);

    file.primitive()["attributes"] = json!({ "POSITION": 0, "NORMAL": 0, "TANGENT": tangents });
    let model = mended(
        &file,
        "node 0: mesh 0: primitive 0: tangents that are not finite were replaced (1 in all)",
    );
    let [kept, replaced, _] = model.primitives[0].vertices.tangents[..] else { panic!() };
    assert_eq!(
        (kept, replaced.y, replaced.truncate().length(), replaced.w),
        (Vec4::new(0.0, 0.0, 1.0, -1.0), 0.0, 1.0, -1.0)
    );

    for (name, accessor, flaw) in [
        ("NORMAL", bad, "(3 in all)"),
        ("NORMAL", short, "2 values for 3"),
        ("TANGENT", 0, "wrong type"),
    ] {
        file.primitive()["attributes"] = json!({ "POSITION": 0, name: accessor });
        assert_eq!(posed(&mended(&file, flaw), 0.0), CORNERS);
    }
    *file.primitive() = json!({ "attributes": { "POSITION": 0 }, "targets": [{ "NORMAL": bad }] });
    mended(&file, "target 0: normals that are not finite");
    file.primitive()["attributes"]["POSITION"] = json!(bad);
    assert!(file.refusal().contains("vertex 0: its position is not finite"));
}

#[test]
fn flawed_weights_skin_as_clean_ones() {
    let with = |weights: [f32; 4]| {
        let mut file = slide();
        file.primitive()["attributes"]["WEIGHTS_0"] =
            json!(file.floats("VEC4", &weights.repeat(3)));
        file
    };
    let clean = posed(&slide().load().unwrap(), 2.0);
    for (weights, flaw) in [
        ([1.0, -3e-8, 0.0, 0.0], "became 0"),
        ([1.0, 0.0, f32::NAN, 0.0], "became 0"),
        ([0.0; 4], "add up to 1"),
    ] {
        assert_eq!(posed(&mended(&with(weights), flaw), 2.0), clean);
    }
    assert!(with([1.5, 0.0, -0.5, 0.0]).refusal().contains("a weight is negative"));

    let mut file = slide();
    file.primitive()["attributes"] =
        json!({ "POSITION": 0, "JOINTS_0": 1, "JOINTS_2": 1, "WEIGHTS_2": 2 });
    assert_eq!(posed(&mended(&file, "lacks its other half"), 2.0), clean);
}

#[test]
fn flawed_nodes_are_drawn() {
    let moved = swathe::Mat4::from_translation(Vec3::X).to_cols_array();
    for (node, x, flaw) in [
        (json!({ "mesh": 0, "rotation": [0, 0, 0, 0] }), 0.0, "node 0: its rotation is zero"),
        (json!({ "mesh": 0, "rotation": [0, 0, 0, 2] }), 0.0, "was normalised"),
        (json!({ "mesh": 0, "matrix": moved, "scale": [2, 2, 2] }), 1.0, "the matrix was taken"),
        (json!({ "mesh": 0, "weights": [1] }), 0.0, "to fit 0 morph targets"),
        (json!({ "mesh": 0, "skin": 0 }), 0.0, "it follows its node"),
    ] {
        let mut file = triangle();
        (file.document["nodes"], file.document["skins"]) =
            (json!([node]), json!([{ "joints": [0] }]));
        assert_eq!(posed(&mended(&file, flaw), 0.0), shifted(x));
    }
}

#[test]
fn a_name_in_another_encoding_is_kept_as_far_as_it_can_be() {
    let text = slide().document.to_string().replace("tip", "t~p");
    let model = Model::from_bytes(&Vec::from_iter(
        text.bytes().map(|it| if it == b'~' { 0xef } else { it }),
    ))
    .unwrap();
    assert_eq!((model.joint("t\u{fffd}p"), model.mended.len()), (Some(0), 1));
}

#[test]
fn the_list_has_an_end() {
    let mut file = triangle();
    file.document["nodes"] = json!(vec![json!({ "rotation": [0, 0, 0, 0] }); 2000]);
    let mended = file.load().unwrap().mended;
    assert!(
        mended.len() == 1001
            && mended[999].starts_with("node 999")
            && mended[1000].contains("more flaws")
    );
}
