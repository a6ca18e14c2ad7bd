//! Small files made here, whole and broken.

use std::f32::consts::FRAC_1_SQRT_2;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};
use swathe::{Kernels, Mat4, Quat, Transform, Vec3};

use crate::file::File;
use crate::model::Model;
use crate::{Result, run};

/// A triangle skinned to two joints, of which the child is stored first and is animated.
fn sample(path: &str, interpolation: &str, keys: &[f32]) -> (Value, Vec<u8>) {
    let inverse_binds = [Vec3::NEG_Y, Vec3::NEG_Y * 3.0].map(Mat4::from_translation);
    let arrays: [(&str, usize, &[f32]); 6] = [
        ("VEC3", 3, &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 4.0, 0.0]),
        ("VEC4", 4, &[0.0, 0.0, 0.0, 0.0, 0.0, 9.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0]),
        ("VEC4", 4, &[1.0, 0.0, 0.0, 0.0].repeat(3)),
        ("MAT4", 16, bytemuck::cast_slice(&inverse_binds)),
        ("SCALAR", 1, &[1.0, 3.0]),
        if path == "rotation" { ("VEC4", 4, keys) } else { ("VEC3", 3, keys) },
    ];
    let (mut binary, mut accessors) = (Vec::new(), Vec::new());
    for (shape, width, numbers) in arrays {
        accessors.push(json!({
            "bufferView": 0, "byteOffset": binary.len(), "componentType": 5126,
            "count": numbers.len() / width, "type": shape,
        }));
        binary.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    }
    (accessors[0]["min"], accessors[0]["max"]) = (json!([0, 0, 0]), json!([1, 4, 0]));
    let document = json!({
        "asset": { "version": "2.0" },
        "buffers": [{ "uri": format!("data:;base64,{}", STANDARD.encode(&binary)), "byteLength": binary.len() }],
        "bufferViews": [{ "buffer": 0, "byteLength": binary.len() }],
        "accessors": accessors,
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2 } }] }],
        "nodes": [
            { "translation": [0, 2, 0] },
            { "children": [0], "matrix": Mat4::from_translation(Vec3::Y).to_cols_array() },
            { "mesh": 0, "skin": 0 },
        ],
        "skins": [{ "joints": [1, 0], "inverseBindMatrices": 3 }],
        "animations": [{
            "channels": [{ "sampler": 0, "target": { "node": 0, "path": path } }],
            "samplers": [{ "input": 4, "output": 5, "interpolation": interpolation }],
        }],
    });
    (document, binary)
}

fn slide() -> (Value, Vec<u8>) {
    sample("translation", "LINEAR", &[0.0, 0.0, 0.0, 8.0, 0.0, 0.0])
}

fn glb() -> Vec<u8> {
    let (mut document, binary) = slide();
    document["buffers"] = json!([{ "byteLength": binary.len() }]);
    let sized = |bytes: &[u8], extra: usize| ((bytes.len() + extra) as u32).to_le_bytes();
    let chunk = |kind: &[u8], bytes: &[u8]| [&sized(bytes, 0), kind, bytes].concat();
    let chunks =
        [chunk(b"JSON", document.to_string().as_bytes()), chunk(b"BIN\0", &binary)].concat();
    [b"glTF\x02\0\0\0", &sized(&chunks, 12)[..], &chunks].concat()
}

fn load(bytes: impl AsRef<[u8]>) -> Result<Model> {
    Model::read(Kernels::detect(), &File::parse(bytes.as_ref(), Path::new("."))?)
}

fn report(bytes: impl AsRef<[u8]>) -> Result<String> {
    let mut lines = Vec::new();
    run(&File::parse(bytes.as_ref(), Path::new("."))?, &mut |line| lines.push(line))?;
    Ok(lines.join("\n"))
}

fn posed(path: &str, interpolation: &str, keys: &[f32], time: f32) -> Transform {
    let Model { animation, mut rest, .. } =
        load(sample(path, interpolation, keys).0.to_string()).unwrap();
    animation.pose(time, &mut rest);
    rest[0]
}

#[test]
fn a_gltf_and_a_glb_give_the_same_answers() {
    for bytes in [format!("\u{feff}{}", slide().0).into_bytes(), glb()] {
        let report = report(bytes).unwrap();
        assert!(report.contains("1.000, 4.000, 0.000"), "{report}");
        assert!(report.contains("vertices: 3, with the bounds that the file states"), "{report}");
        assert!(report.contains("agree with their joints to 0.0e0"), "{report}");
        assert!(report.contains("frame 120"), "{report}");
        // At the end the crowd is on its ring, of which the cone takes in a radian.
        let last =
            report.lines().rfind(|line| line.ends_with("vertices in the view cone")).unwrap();
        let count: f32 = last.split_whitespace().next().unwrap().parse().unwrap();
        assert!((count / (400.0 * 3.0) - 1.0 / std::f32::consts::TAU).abs() < 0.01, "{report}");
    }
}

#[test]
fn each_part_of_a_model_may_be_missing() {
    let (mut document, _) = slide();
    document["nodes"][0]["translation"][1] = json!(2.5);
    assert!(report(document.to_string()).unwrap().contains("differ from their joints by 5.0e-1"));

    (document["animations"], document["skins"]) = (json!([]), json!([]));
    for nodes in [json!([{ "mesh": 0 }]), json!([]), json!([{}])] {
        document["nodes"] = nodes;
        assert!(report(document.to_string()).unwrap().contains("animation: none"));
    }
}

#[test]
fn the_three_interpolations() {
    let keys = [0.0, 0.0, 0.0, 8.0, 0.0, 0.0];
    let xs = |interpolation, keys: &[f32]| {
        [0.0, 1.5, 3.0, 9.0]
            .map(|time| posed("translation", interpolation, keys, time).translation.x)
    };
    assert_eq!(xs("STEP", &keys), [0.0, 0.0, 8.0, 8.0]);
    assert_eq!(xs("LINEAR", &keys), [0.0, 2.0, 8.0, 8.0]);
    // A spline through the values and slopes of the cube of time is that cube.
    let cube = [99.0, 1.0, 3.0, 27.0, 27.0, 99.0].map(|x| [x, 0.0, 0.0]);
    assert_eq!(xs("CUBICSPLINE", cube.as_flattened()), [1.0, 3.375, 27.0, 27.0]);
    assert_eq!(posed("scale", "LINEAR", &keys, 2.0).scale.x, 4.0);
}

#[test]
fn rotations_take_the_short_arc_at_an_even_pace() {
    let keys = [0.0, 0.0, 0.0, 1.0, 0.0, -FRAC_1_SQRT_2, 0.0, -FRAC_1_SQRT_2];
    let rotation = posed("rotation", "LINEAR", &keys, 1.5).rotation;
    assert!(rotation.angle_between(Quat::from_rotation_y(22.5_f32.to_radians())) < 1e-5);
}

#[test]
fn strided_normalised_and_sparse_numbers() {
    let document = json!({
        "asset": { "version": "2.0" },
        "buffers": [{ "uri": format!("data:;base64,{}", STANDARD.encode([127, 9, 128, 9, 0, 2, 127])), "byteLength": 7 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 5, "byteStride": 2 }, { "buffer": 0, "byteLength": 7 }],
        "accessors": [{
            "bufferView": 0, "componentType": 5120, "normalized": true, "count": 3, "type": "SCALAR",
            "sparse": {
                "count": 1,
                "indices": { "bufferView": 1, "byteOffset": 5, "componentType": 5121 },
                "values": { "bufferView": 1, "byteOffset": 6 },
            },
        }],
    });
    let file = File::parse(document.to_string().as_bytes(), Path::new(".")).unwrap();
    assert_eq!(file.read(gltf::json::Index::new(0)), Ok(vec![[1.0], [-1.0], [1.0]]));
}

#[test]
fn a_broken_file_has_its_cause_named() {
    let cases = [
        ("/asset/version", json!("1.0"), "it is glTF 1.0"),
        ("/buffers/0/uri", json!("no%20such.bin"), "no such.bin"),
        ("/bufferViews/0/byteLength", json!(9999), "buffer view 0 reaches past"),
        (
            "/accessors/0/count",
            json!(4_000_000_000_u32),
            "mesh 0: primitive 0: accessor 0: element",
        ),
        ("/accessors/3/count", json!(1), "skin 0: it has 2 joints, but 1 inverse"),
        ("/accessors/4/type", json!("VEC2"), "it holds Vec2, where Scalar is needed"),
        ("/accessors/5/count", json!(1), "channel 0: it has 1 values, where its times need 2"),
        ("/nodes/0", json!({ "children": [1] }), "node 0 is its own ancestor"),
        ("/nodes/2", json!({ "children": [0] }), "node 0 is a child of both 1 and 2"),
        ("/nodes/1/matrix/4", json!(1), "node 1: its matrix has shear"),
        ("/nodes/1/matrix/0", json!(1e35), "beyond the range of f32"),
        ("/skins/0/joints", json!([1]), "node 2: there is no joint 1"),
        (
            "/animations/0/samplers/0/interpolation",
            json!("SMOOTH"),
            "its interpolation is not one of glTF's",
        ),
    ];
    for (pointer, value, cause) in cases {
        let (mut document, _) = slide();
        *document.pointer_mut(pointer).unwrap() = value;
        let error = report(document.to_string()).unwrap_err();
        assert!(error.contains(cause), "{pointer}: {error}");
    }
}

#[test]
fn no_cut_or_changed_byte_causes_a_panic() {
    let whole = glb();
    for place in 0..whole.len() {
        assert!(load(&whole[..place]).is_err());
        for byte in [0, b'0', b'7', 0xff] {
            let mut bytes = whole.clone();
            bytes[place] = byte;
            if let Ok(mut model) = load(bytes) {
                model.animation.pose(2.0, &mut model.rest);
                let world = model.rest_pose(Kernels::detect());
                model.skins.iter().for_each(|skin| _ = skin.strain(&world));
            }
        }
    }
}
