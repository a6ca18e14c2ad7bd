use serde_json::json;
use swathe::{Aabb, Animator, Kernels, PoseLayer, PoseOutput, Vec3};
use swathe_gltf::Model;

use crate::builder::{Builder, posed, slide};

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
            .starts_with("animation 0: channel 2: the number of values is 1")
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
