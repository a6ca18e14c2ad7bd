//! Small files that ask for much.

use std::sync::Arc;

use serde_json::{Value, json};
use swathe_gltf::Loader;

use crate::builder::{Builder, path, pointer, triangle};
use crate::compressed;
use crate::reference::Rig;

fn many(count: usize, item: Value) -> Value {
    vec![item; count].into()
}

/// Each way to multiply a file, with `len` elements that are not stored and `uses` uses of them.
fn expansions(len: usize, uses: usize) -> Vec<(&'static str, Builder)> {
    let with = |edit: &dyn Fn(&mut Builder)| {
        let mut file = triangle();
        let unstored = |shape| json!({ "componentType": 5126, "type": shape, "count": len });
        file.document["accessors"] = ["VEC3", "SCALAR", "VEC4", "MAT4"].map(unstored).into();
        edit(&mut file);
        file
    };
    let primitive = json!({ "attributes": { "POSITION": 0 } });
    let instanced = json!({ "mesh": 0, "extensions": { "EXT_mesh_gpu_instancing": { "attributes": { "SCALE": 0 } } } });
    let channel = json!({ "sampler": 0, "target": path("translation") });
    let animation = json!({ "channels": [channel], "samplers": [{ "input": 1, "output": 0 }] });
    let each = |item: &dyn Fn(usize) -> Value| Value::from_iter((0..uses).map(item));
    vec![
        ("targets", with(&|it| it.primitive()["targets"] = many(uses, json!({ "POSITION": 0 })))),
        ("empty targets", with(&|it| it.primitive()["targets"] = many(uses, json!({})))),
        (
            "primitives",
            with(&|it| it.document["meshes"][0]["primitives"] = many(uses, primitive.clone())),
        ),
        ("instances", with(&|it| it.document["nodes"] = many(uses / 8, instanced.clone()))),
        ("clips", with(&|it| it.document["animations"] = many(uses, animation.clone()))),
        (
            "sets of joints",
            with(&|it| {
                (it.document["nodes"][0]["skin"], it.document["skins"]) =
                    (json!(0), json!([{ "joints": [0] }]));
                for name in
                    (0..uses).flat_map(|set| [format!("JOINTS_{set}"), format!("WEIGHTS_{set}")])
                {
                    it.primitive()["attributes"][name] = json!(2);
                }
            }),
        ),
        (
            "skins",
            with(&|it| {
                it.document["skins"] =
                    many(uses, json!({ "joints": [0], "inverseBindMatrices": 3 }));
                it.document["nodes"] = each(&|skin| json!({ "mesh": 0, "skin": skin }));
            }),
        ),
        (
            "nodes times primitives",
            with(&|it| {
                it.document["meshes"][0]["primitives"] = many(uses, json!({}));
                it.document["nodes"] = many(uses, json!({ "mesh": 0 }));
            }),
        ),
    ]
}

/// Returns the most memory that loading took, and its error.
fn peak(loader: Loader, bytes: &[u8]) -> (usize, Option<String>) {
    let mut error = None;
    let counts =
        allocation_counter::measure(|| error = loader.load(bytes).err().map(|it| it.to_string()));
    (counts.bytes_max as usize, error)
}

#[test]
fn too_much_is_refused_before_the_memory_is_taken() {
    let mut files = expansions(1 << 20, 4000);
    files.push(expansions(1 << 20, 300).swap_remove(0));
    let mut file = compressed::meshopt("KHR_meshopt_compression", 1);
    file.document["bufferViews"][1]["extensions"]["KHR_meshopt_compression"]["count"] =
        json!(1_u64 << 40);
    files.push(("meshopt", file));
    let mut file = compressed::draco(5);
    file.document["accessors"][0]["count"] = json!(1 << 30);
    files.push(("Draco", file));

    for (name, file) in files {
        let (bytes, error) = peak(Loader::new(), &file.glb());
        assert!(
            error.is_some_and(|it| it.contains("the limit of 2048 MiB")) && bytes < 8 << 20,
            "{name}: {bytes}"
        );
    }
}

#[test]
fn what_loads_takes_less_memory_than_the_limit() {
    let mut files = expansions(600, 40);
    files.extend([("rig", Rig::new(1, 40).file()), ("Draco", compressed::draco(0))]);
    files.push(("meshopt", compressed::meshopt("EXT_meshopt_compression", 0)));
    let mut file = triangle();
    file.document["nodes"] = many(1025, json!({}));
    files.push(("nodes", file));
    let mut file = triangle();
    file.primitive()["targets"] = many(50, json!({ "POSITION": 0 }));
    for target in 0..50 {
        let times = [0.0, 1.0, 2.0, 3.0].map(|it| it + target as f32 / 64.0);
        file.animate(
            pointer(&format!("/nodes/0/weights/{target}")),
            "STEP",
            &times,
            "SCALAR",
            &times,
        );
    }
    files.push(("single weights", file));

    for (name, file) in files {
        let glb = file.glb();
        let (taken, error) = peak(Loader::new(), &glb);
        assert_eq!(error, None, "{name}");
        assert!(Loader::new().limit(taken).load(&glb).is_err(), "{name} took {taken}");
    }
}

#[test]
fn primitives_with_the_same_attributes_share_their_vertices() {
    let mut file = triangle();
    let indices = file.accessor("SCALAR", 5121, 3, &[2, 1, 0]);
    file.document["accessors"][0] =
        json!({ "componentType": 5126, "type": "VEC3", "count": 20_000 });
    file.document["meshes"][0]["primitives"] =
        many(2000, json!({ "attributes": { "POSITION": 0 }, "indices": indices }));
    let primitives = file.load().unwrap().primitives;
    assert!(Arc::ptr_eq(&primitives[0].mesh, &primitives[1999].mesh));
}
