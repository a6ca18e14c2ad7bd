use serde_json::{Value, json};
use swathe_gltf::Model;

use crate::builder::{Builder, path, pointer, posed, slide, triangle};
use crate::reference::Rig;

#[test]
fn the_cause_is_named() {
    let cases = [
        ("/asset/version", json!("1.0"), "it is glTF \"1.0\""),
        (
            "/extensionsRequired",
            json!(["ACME_\u{1b}[2J"]),
            "it requires the extension \"ACME_\\u{1b}[2J\"",
        ),
        ("/bufferViews/0/byteLength", json!(9999), "buffer view 0: it reaches past"),
        (
            "/accessors/0/count",
            json!(99),
            "node 2: mesh 0: primitive 0: accessor 0: its count is 99",
        ),
        (
            "/accessors/0",
            json!({ "componentType": 5126, "type": "VEC3", "count": 4e9 as u64 }),
            "mesh 0: the file expands to more than the limit",
        ),
        ("/accessors/1/count", json!(2), "it has 3 positions, but joints for 2 and weights for 3"),
        ("/accessors/3/count", json!(1), "skin 0: it has 2 joints, but 1 inverse"),
        ("/accessors/4/type", json!("VEC2"), "it holds \"VEC2\", where SCALAR is needed"),
        (
            "/accessors/4/byteOffset",
            json!(12),
            "animation 0: channel 0: key 1 is earlier than key 0",
        ),
        ("/nodes/0", json!({ "children": [1] }), "node 0 is its own ancestor"),
        ("/nodes/0", json!({ "weights": [1e39] }), "node 0: weight 0 is not finite"),
        ("/meshes/0", json!({ "weights": [0, -1e39] }), "mesh 0: weight 1 is not finite"),
        ("/nodes/0", json!({ "scale": [1, 1e39, 1] }), "node 0: its rest transform is not finite"),
        ("/nodes/2/mesh", json!(1_u64 << 32), "node 2: there is no mesh 4294967"),
        ("/nodes/1/children/0", json!(1_u64 << 32), "there is no node 4294967"),
        ("/skins/0/joints/0", json!(1_u64 << 32), "there is no node 4294967"),
        ("/nodes/2/mesh", json!(0.5), "expected a whole number"),
        ("/nodes/2/mesh", json!(-1), "expected a whole number"),
        ("/accessors/0/componentType", json!((1_u64 << 32) + 5126), "is not one of glTF's"),
        ("/accessors/0/count", json!(null), "accessor 0: it has no count"),
        ("/asset", json!({ "version": "2.1", "minVersion": "2.1" }), "it needs glTF \"2.1\""),
        ("/nodes/2", json!({ "children": [0] }), "node 0 is a child of both 1 and 2"),
        ("/nodes/1/matrix/3", json!(0.005), "node 1: its matrix has a last row"),
        ("/skins/0/joints", json!([1]), "primitive 0: vertex 2: there is no joint 1"),
        (
            "/animations/0/samplers/0/interpolation",
            json!("SMOOTH"),
            "its interpolation is not one of glTF's",
        ),
    ];
    for (pointer, value, cause) in cases {
        let mut file = slide();
        file.document["extensionsRequired"] = json!([]);
        *file.document.pointer_mut(pointer).unwrap() = value;
        let error = file.load().unwrap_err().to_string();
        assert!(error.contains(cause), "{pointer}: {error}");
    }
}

#[test]
fn a_file_that_is_cut_anywhere_says_so() {
    for whole in [slide().glb(), slide().document.to_string().into_bytes()] {
        for len in 4..whole.len() {
            let error = Model::from_bytes(&whole[..len]).unwrap_err().to_string();
            assert!(error.contains("cut short"), "{len}: {error}");
        }
    }
}

#[test]
fn text_from_a_file_stays_one_short_line() {
    let text = json!(format!("\u{1b}]0;\n\u{9b}\u{202e}{}", "x".repeat(9999)));
    let (whole, mut places, mut refused) = (slide().document, Vec::new(), 0);
    pointers(&whole, String::new(), &mut places);
    for place in places {
        let mut file = slide();
        *file.document.pointer_mut(&place).unwrap() = text.clone();
        refused += usize::from(file.load().is_err());
        for line in file.load().map_or_else(|error| vec![error.to_string()], |model| model.mended) {
            assert!(
                line.len() < 700 && line.bytes().all(|it| (b' '..=b'~').contains(&it)),
                "{line:?}"
            );
        }
    }
    assert!(refused > 50);
}

#[test]
fn a_spline_of_weights_that_leaves_the_range_of_f32_causes_no_panic() {
    let mut file = triangle();
    file.primitive()["targets"] = json!([{ "POSITION": 0 }]);
    file.animate(path("weights"), "CUBICSPLINE", &[0.0, 1e30], "SCALAR", &[3e38; 6]);
    assert!(file.load().unwrap().joint_boxes()[0].max.x > 1e38);
}

pub fn use_if_it_loads(bytes: &[u8]) -> bool {
    Model::from_bytes(bytes).map(|model| (posed(&model, 2.0), model.joint_boxes())).is_ok()
}

fn pointers(value: &Value, path: String, all: &mut Vec<String>) {
    match value {
        Value::Array(items) => items
            .iter()
            .enumerate()
            .for_each(|(key, it)| pointers(it, format!("{path}/{key}"), all)),
        Value::Object(fields) => {
            fields.iter().for_each(|(key, it)| pointers(it, format!("{path}/{key}"), all))
        }
        _ => all.push(path),
    }
}

fn with_extensions() -> Builder {
    let mut file = triangle();
    file.primitive()["targets"] = json!([{ "POSITION": 0, "NORMAL": 0 }, { "POSITION": 0 }]);
    file.animate(pointer("/nodes/0/weights/1"), "CUBICSPLINE", &[-1.0, 1.0], "SCALAR", &[0.5; 6]);
    file.animate(pointer("/nodes/0/rotation"), "LINEAR", &[-1.0, 1.0], "VEC4", &[0.5; 8]);
    let instancing = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "SCALE": 0 } } });
    file.document["nodes"] = json!([
        { "mesh": 0, "weights": [1, 2], "extensions": instancing },
        { "children": [0], "matrix": [1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] },
    ]);
    (file.document["scene"], file.document["scenes"]) = (json!(0), json!([{ "nodes": [1] }]));
    file
}

#[test]
fn no_damage_causes_a_panic() {
    let (mut random, mut loaded) = (fastrand::Rng::with_seed(1), 0);
    let hostile = json!([
        0,
        1,
        2,
        3,
        7,
        255,
        5121,
        5125,
        -1,
        1e38,
        1e300,
        u32::MAX,
        u64::MAX,
        null,
        "VEC4",
        "weights",
        []
    ]);
    for mut file in [slide(), Rig::new(0, 3).file(), with_extensions()] {
        let (glb, whole, mut places) = (file.glb(), file.document.clone(), Vec::new());
        pointers(&whole, String::new(), &mut places);
        for _ in 0..1000 {
            let mut bytes = glb.clone();
            file.document = whole.clone();
            for _ in 0..random.usize(1..4) {
                bytes[random.usize(..glb.len())] = random.choice(*b"\0\x7f\x80\xff079").unwrap();
                let value = random.choice(hostile.as_array().unwrap()).unwrap().clone();
                *file.document.pointer_mut(random.choice(&places).unwrap()).unwrap() = value;
            }
            loaded +=
                usize::from(use_if_it_loads(&bytes)) + usize::from(use_if_it_loads(&file.glb()));
        }
    }
    assert!((300..5700).contains(&loaded), "{loaded} of 6,000 loaded");
}
