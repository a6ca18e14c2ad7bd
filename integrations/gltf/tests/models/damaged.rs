use serde_json::{Value, json};
use swathe_gltf::Model;

use crate::builder::{posed, slide};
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
        ("/bufferViews/0/byteLength", json!(9999), "buffer view 0 reaches past"),
        (
            "/accessors/0/count",
            json!(u64::MAX),
            "node 2: mesh 0: primitive 0: accessor 0: its count is 1844",
        ),
        (
            "/accessors/0",
            json!({ "componentType": 5126, "type": "VEC3", "count": 4e9 as u64 }),
            "no buffer view",
        ),
        ("/accessors/1/count", json!(2), "it has 3 positions, but joints for 2 and weights for 3"),
        ("/accessors/3/count", json!(1), "skin 0: it has 2 joints, but 1 inverse"),
        ("/accessors/4/type", json!("VEC2"), "it holds Vec2, where Scalar is needed"),
        (
            "/accessors/4/byteOffset",
            json!(12),
            "animation 0: channel 0: key 1 is earlier than key 0",
        ),
        ("/nodes/0", json!({ "children": [1] }), "node 0 is its own ancestor"),
        ("/nodes/0", json!({ "rotation": [0, 0, 0, 0] }), "node 0: its rotation is zero"),
        ("/nodes/2", json!({ "children": [0] }), "node 0 is a child of both 1 and 2"),
        ("/nodes/1/matrix/4", json!(1), "node 1: its matrix is not just"),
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

fn use_if_it_loads(bytes: &[u8]) -> bool {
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
    for mut file in [slide(), Rig::new(0, 3).file()] {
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
    assert!((200..3800).contains(&loaded), "{loaded} of 4,000 loaded");
}
