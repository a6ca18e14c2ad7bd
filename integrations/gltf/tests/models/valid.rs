use serde_json::json;
use swathe::{Aabb, Animator, Kernels, PoseLayer, PoseOutput, Vec3};
use swathe_gltf::Model;

use crate::builder::{
    Builder, CORNERS, assert_near, path, pointer, posed, shifted, slide, triangle,
};

const HALFWAY: [Vec3; 3] = [Vec3::ZERO, Vec3::X, Vec3::new(4.0, 4.0, 0.0)];

#[test]
fn every_container_gives_the_same_model() {
    let mut file = slide();
    let (text, glb) =
        (format!("\u{feff}{:#}\r\n", file.document), [file.glb(), b"trailing".into()].concat());
    let folder = tempfile::tempdir().unwrap();
    file.document["buffers"][0]["uri"] = json!("caf%C3%A9%20a.bin");
    std::fs::write(folder.path().join("café a.bin"), &file.binary).unwrap();
    std::fs::write(folder.path().join("model.gltf"), file.document.to_string()).unwrap();

    let separate = Model::open(folder.path().join("model.gltf"));
    for model in
        [Model::from_bytes(text.as_bytes()), Model::from_bytes(&glb), separate].map(Result::unwrap)
    {
        assert_eq!(posed(&model, 2.0), HALFWAY);
        assert_eq!((model.joint("tip"), model.clip("slide").unwrap().duration()), (Some(0), 3.0));
        assert_eq!(*model.primitives[0].triangles, [[0, 1, 2]]);
    }
    assert!(file.load().unwrap_err().to_string().contains("must be opened by its path"));
    let missing = Model::open(folder.path().join("other.gltf")).unwrap_err();
    assert_eq!(missing.io_error_kind(), Some(std::io::ErrorKind::NotFound));
}

#[test]
fn what_is_not_needed_is_passed_over() {
    let mut file = slide();
    file.document["scenes"] = json!([{}]);
    file.document["materials"] = json!("not even a list");
    file.document["extensionsRequired"] = json!(["KHR_materials_unlit", "KHR_mesh_quantization"]);
    let channels = file.document["animations"][0]["channels"].as_array_mut().unwrap();
    channels.insert(0, json!({ "sampler": 0, "target": { "path": "pointer" } }));
    channels.insert(0, json!({ "sampler": 0, "target": { "path": "rotation" } }));
    assert_eq!(posed(&file.load().unwrap(), 2.0), HALFWAY);

    file.document["accessors"][5]["count"] = json!(1);
    assert!(
        file.load()
            .unwrap_err()
            .to_string()
            .starts_with("animation 0: channel 2: it has 3 numbers, but its 2 keys need 6")
    );
    assert!(Builder::new().load().unwrap().skeleton.is_empty());
}

#[test]
fn a_mesh_with_no_skin_follows_its_node() {
    let mut file = slide();
    file.document["nodes"][0]["mesh"] = json!(0);
    let rigid = [Vec3::ZERO, Vec3::X, Vec3::Y * 4.0];
    assert_eq!(
        posed(&file.load().unwrap(), 2.0),
        [rigid.map(|it| it + Vec3::new(4.0, 3.0, 0.0)), HALFWAY].concat()
    );

    for part in ["nodes", "skins", "animations"] {
        file.document[part] = json!([]);
    }
    assert_eq!(posed(&file.load().unwrap(), 2.0), rigid);
}

#[test]
fn morph_targets_move_and_stay_within_the_bounds() {
    let mut file = slide();
    let offsets = file.floats("VEC3", &[0.0, 0.0, 1.0].repeat(3));
    let weights = file.floats("SCALAR", &[0.0, 2.0, 9.0, 0.0, 2.0, 0.0]);
    file.document["meshes"][0]["primitives"][0]["targets"] = json!([{ "POSITION": offsets }]);
    file.document["meshes"][0]["weights"] = json!([0.25]);
    assert_eq!(posed(&file.load().unwrap(), 2.0), HALFWAY.map(|it| it + Vec3::Z * 0.25));

    file.document["animations"][0]["channels"][0]["target"] =
        json!({ "node": 2, "path": "weights" });
    file.document["animations"][0]["samplers"][0] =
        json!({ "input": 4, "output": weights, "interpolation": "CUBICSPLINE" });
    let (model, mut bounds) = (file.load().unwrap(), [Aabb::EMPTY]);
    let (layers, boxes) = ([PoseLayer::new(&model.animations[0].clip, 2.0)], model.joint_boxes());
    Animator::new(Kernels::detect()).pose(
        &model.skeleton,
        &layers,
        [PoseOutput::bounds(&boxes, &mut bounds)],
    );
    assert!(posed(&model, 2.0).iter().all(|&it| it.z == 4.25 && bounds[0].contains(it)));
}

#[test]
fn strided_normalised_and_sparse_numbers() {
    let mut file = Builder::new();
    file.accessor("VEC3", 5120, 9, &[127, 0, 0, 9, 0, 128, 0, 9, 0, 0, 0, 9, 2, 0, 0, 127]);
    file.document["bufferViews"] = json!([{ "buffer": 0, "byteLength": 11, "byteStride": 4 }, { "buffer": 0, "byteLength": 16 }]);
    file.document["accessors"][0]["normalized"] = json!(true);
    file.document["accessors"][0]["sparse"] = json!({
        "count": 1,
        "indices": { "bufferView": 1, "byteOffset": 12, "componentType": 5121 },
        "values": { "bufferView": 1, "byteOffset": 13 },
    });
    file.document["meshes"] = json!([{ "primitives": [{ "attributes": { "POSITION": 0 } }] }]);
    assert_eq!(posed(&file.load().unwrap(), 0.0), [Vec3::X, Vec3::NEG_Y, Vec3::Z]);
}

#[test]
fn strips_and_fans_keep_their_winding() {
    let mut file = Builder::new();
    file.floats("VEC3", &[0.0; 12]);
    let primitives = [5, 6, 1].map(|mode| json!({ "attributes": { "POSITION": 0 }, "mode": mode }));
    file.document["meshes"] = json!([{ "primitives": primitives }]);
    let triangles =
        Vec::from_iter(file.load().unwrap().primitives.iter().map(|it| it.triangles.to_vec()));
    assert_eq!(triangles, [vec![[0, 1, 2], [1, 3, 2]], vec![[1, 2, 0], [2, 3, 0]], vec![]]);
}

#[test]
fn all_of_json_is_read() {
    let plain = slide().document.to_string();
    let deep = format!("{}1e999{}", "[".repeat(5000), "]".repeat(5000));
    let mut texts = Vec::from_iter(["null", "\"text\"", "[1]", "7", &deep].map(|it| {
        plain
            .replace("{\"b", &format!("{{\"extras\":{it},\"b"))
            .replace("\"mesh\"", &format!("\"extras\":{it},\"mesh\""))
    }));
    for (from, to) in [
        ("\"count\":3", "\"count\":3.0"),
        ("5126", "5.126e3"),
        ("\"mesh\":0", "\"mesh\":9,\"mesh\":-0.0"),
        ("\"mesh\"", "\"camera\":null,\"weights\":null,\"m\\u0065sh\""),
        ("\"tip\"", "\"\\ud83d\""),
        ("\"POSITION\"", "\"_HEAT\":0,\"ACME_x:Y\":0,\"POSITION\""),
        ("\"2.0\"", "\"2.7\",\"minVersion\":\"2.0\""),
    ] {
        texts.push(plain.replace(from, to));
    }
    for text in texts {
        let model = Model::from_bytes(text.as_bytes()).unwrap();
        assert!(
            text != plain && posed(&model, 2.0) == HALFWAY && model.mended.is_empty(),
            "{text}"
        );
    }
}

#[test]
fn a_required_extension_matters_only_if_it_may_move_a_vertex() {
    let mut file = triangle();
    file.document["extensionsRequired"] = json!([
        "ADOBE_materials_thin_transparency",
        "EXT_structural_metadata",
        "EXT_texture_webp",
        "KHR_audio_emitter",
        "KHR_interactivity",
        "KHR_node_selectability",
        "KHR_physics_rigid_bodies",
        "MSFT_lod",
        "VRMC_vrm",
        "ACME_gloss",
    ]);
    file.document["materials"] = json!([{ "extensions": { "ACME_gloss": {} } }]);
    assert_eq!(posed(&file.load().unwrap(), 0.0), CORNERS);
    file.primitive()["extensions"] = json!({ "ACME_gloss": {} });
    assert!(file.refusal().contains("it requires the extension \"ACME_gloss\""));
}

#[test]
fn pointers_animate_as_paths_do() {
    let parts: [(_, _, &[f32]); 4] = [
        ("translation", "VEC3", &[0.0, 0.0, 0.0, 4.0, 0.0, 0.0]),
        ("rotation", "VEC4", &[0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 0.0, 0.0]),
        ("scale", "VEC3", &[1.0, 1.0, 1.0, 2.0, 3.0, 4.0]),
        ("weights", "SCALAR", &[0.0, 1.0]),
    ];
    for (name, shape, values) in parts {
        let [by_path, by_pointer] =
            [path(name), pointer(&format!("/nodes/0/{name}"))].map(|target| {
                let mut file = triangle();
                file.primitive()["targets"] = json!([{ "POSITION": 0 }]);
                file.animate(target, "LINEAR", &[0.0, 2.0], shape, values);
                posed(&file.load().unwrap(), 1.0)
            });
        assert!(by_pointer == by_path && by_pointer != CORNERS, "{name}");
        assert!(name != "translation" || by_pointer == shifted(2.0));
    }
}

#[test]
fn pointers_to_single_weights_keep_their_own_keys() {
    for (interpolation, values, at_a_quarter) in [
        ("LINEAR", &[0.0, 1.0][..], 0.25),
        ("CUBICSPLINE", &[0.0, 0.0, 0.0, 0.0, 1.0, 0.0], 0.15625),
    ] {
        let mut file = triangle();
        file.primitive()["targets"] = json!(vec![json!({ "POSITION": 0 }); 3]);
        file.document["meshes"][0]["weights"] = json!([0, 0.5, 0]);
        file.animate(pointer("/nodes/0/weights/2"), interpolation, &[0.0, 4.0], "SCALAR", values);
        file.animate(pointer("/nodes/0/weights/0"), "STEP", &[0.5, 3.0], "SCALAR", &[7.0, 9.0]);
        let model = file.load().unwrap();
        for (time, wanted) in [
            (1.0, [7.0, 0.5, at_a_quarter]),
            (2.0, [7.0, 0.5, 0.5]),
            (3.0, [9.0, 0.5, 1.0 - at_a_quarter]),
        ] {
            let mut weights = [0.0; 3];
            model.skeleton.morph_weights(
                &[PoseLayer::new(&model.animations[0].clip, time)],
                0,
                &mut weights,
            );
            assert_near(&[weights.into()], &[wanted.into()], 1e-6);
        }
    }
}

#[test]
fn a_clip_lasts_as_long_as_the_channels_that_are_left_out() {
    let mut file = triangle();
    file.animate(
        path("translation"),
        "CUBICSPLINE",
        &[1.0],
        "VEC3",
        &[9.0, 0.0, 0.0, 2.0, 0.0, 0.0, 9.0, 0.0, 0.0],
    );
    file.animate(pointer("/materials/0/alphaCutoff"), "LINEAR", &[0.0, 5.0], "SCALAR", &[0.0, 1.0]);
    let model = file.load().unwrap();
    assert_eq!(
        (model.animations[0].clip.duration(), posed(&model, 3.0)),
        (5.0, shifted(2.0).into())
    );
}

#[test]
fn a_pointer_to_a_meshs_weights_moves_the_nodes_that_have_none_of_their_own() {
    for name in ["/meshes/0/weights", "/meshes/0/weights/0"] {
        let mut file = triangle();
        let offsets = file.floats("VEC3", &[4.0, 0.0, 0.0].repeat(3));
        file.primitive()["targets"] = json!([{ "POSITION": offsets }]);
        file.document["nodes"] =
            json!([{ "mesh": 0 }, { "mesh": 0 }, { "mesh": 0, "weights": [0.25] }, { "mesh": 0 }]);
        file.animate(path("weights"), "LINEAR", &[0.0], "SCALAR", &[0.75]);
        file.animate(pointer(name), "LINEAR", &[0.0, 2.0], "SCALAR", &[0.0, 1.0]);
        let model = file.load().unwrap();
        assert_near(&posed(&model, 1.0), [3.0, 2.0, 1.0, 2.0].map(shifted).as_flattened(), 1e-6);
        assert!(model.mended.is_empty(), "{:?}", model.mended);

        // Each node takes a copy of the keys.
        file.document["nodes"] = json!(vec![json!({ "mesh": 0 }); 1000]);
        let times = Vec::from_iter((0..1000).map(|key| key as f32));
        file.animate(pointer(name), "LINEAR", &times, "SCALAR", &times);
        let error = swathe_gltf::Loader::new().limit(8 << 20).load(&file.glb()).unwrap_err();
        assert!(error.to_string().starts_with("animation 0: the file expands"), "{error}");
    }
}
