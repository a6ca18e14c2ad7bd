//! What is drawn, where, and within which bounds.

use serde_json::json;
use swathe::{Aabb, Mat4, Quat, Vec3};
use swathe_gltf::{Loader, Scene};

use crate::builder::{
    Builder, CORNERS, assert_near, bounds, path, posed, shifted, slide, triangle,
};

fn drawn(file: &Builder, scene: Scene) -> Vec<usize> {
    Loader::new()
        .scene(scene)
        .load(&file.glb())
        .unwrap()
        .primitives
        .iter()
        .map(|it| it.joint)
        .collect()
}

#[test]
fn only_the_visible_nodes_of_one_scene_are_drawn() {
    let (mut file, hidden) = (triangle(), json!({ "KHR_node_visibility": { "visible": false } }));
    file.document["nodes"] = json!([
        { "mesh": 0, "children": [2] },
        { "mesh": 0, "translation": [50, 0, 0] },
        { "mesh": 0, "children": [3], "extensions": hidden },
        { "mesh": 0 },
        { "mesh": 0 },
    ]);
    assert_eq!(drawn(&file, Scene::Default), [0, 1, 4]);

    file.document["scenes"] = json!([{ "nodes": [0, 0] }, { "nodes": [1] }, {}]);
    assert_eq!(
        [Scene::Default, Scene::Index(1), Scene::All].map(|it| drawn(&file, it)),
        [&[0][..], &[1], &[0, 1, 2, 3, 4]]
    );
    assert!(bounds(&file.load().unwrap()).max.x < 1.1);
    for (scene, nodes) in [(1, &[1][..]), (2, &[])] {
        file.document["scene"] = json!(scene);
        assert_eq!(drawn(&file, Scene::Default), nodes);
    }
    file.document["scene"] = json!(3);
    assert_eq!(file.refusal(), "there is no scene 3: there are 3");
}

#[test]
fn each_instance_is_drawn_and_bounded() {
    let mut file = triangle();
    let places = file.floats("VEC3", &[5.0, 0.0, 0.0, 9.0, 0.0, 0.0]);
    let turns = file.accessor("VEC4", 5120, 8, &[0, 0, 0, 127, 0, 0, 90, 90]);
    let scales = file.floats("VEC3", &[1.0, 1.0, 1.0, -2.0, 3.0, 4.0]);
    file.document["accessors"][turns]["normalized"] = json!(true);
    let mut load = |node, attributes| {
        file.document["nodes"][0] = node;
        file.document["nodes"][0]["extensions"] =
            json!({ "EXT_mesh_gpu_instancing": { "attributes": attributes } });
        file.load()
    };

    let model = load(json!({ "mesh": 0 }), json!({ "TRANSLATION": places })).unwrap();
    assert_eq!(posed(&model, 0.0), [shifted(5.0), shifted(9.0)].concat());
    assert_eq!(model.primitives[1].instance, Some(1));
    assert_near(
        &[bounds(&model).min, bounds(&model).max],
        &[Vec3::X * 5.0, Vec3::new(10.0, 1.0, 1.0)],
        1e-3,
    );

    let all = json!({ "TRANSLATION": places, "ROTATION": turns, "SCALE": scales });
    let model = load(json!({ "mesh": 0, "scale": [2, 1, 1] }), all).unwrap();
    let wanted = [[18.0, -2.0, 0.0], [12.0, 0.0, 0.0], [18.0, 0.0, 4.0]].map(Vec3::from);
    assert_near(&posed(&model, 0.0)[3..], &wanted, 1e-5);
    assert!(posed(&model, 0.0).iter().all(|&it| bounds(&model).contains(it)));

    assert_eq!(load(json!({ "mesh": 0 }), json!({ "_ID": 0 })).unwrap().primitives.len(), 3);
    let uneven = load(json!({ "mesh": 0 }), json!({ "TRANSLATION": places, "SCALE": 0 }));
    assert_eq!(
        uneven.unwrap_err().to_string(),
        "node 0: it has 3 instances, but a TRANSLATION for 2"
    );
}

#[test]
fn a_sheared_matrix_is_kept() {
    let random = &mut fastrand::Rng::with_seed(3);
    let mut matrices = vec![
        [[100.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.7, 1.0]],
        [[1.0, 0.0, 0.0], [0.002, 1.0, 0.0], [0.0, 0.0, -1.0]],
    ];
    matrices.push([[1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0; 3]]);
    for _ in 0..200 {
        let lengths = [(); 3].map(|()| 10_f32.powi(random.i32(-2..3)));
        matrices.push(lengths.map(|length| [(); 3].map(|()| (random.f32() - 0.5) * length)));
    }
    let mut slight = 0;
    for columns in matrices {
        let mut file = triangle();
        let [x, y, z] = columns.map(|it| Vec3::from(it).extend(0.0));
        let matrix = Mat4::from_cols(x, y, z, swathe::Vec4::W).to_cols_array();
        file.document["nodes"] =
            json!([{ "mesh": 0, "matrix": matrix }, { "children": [0], "scale": [2, 2, 2] }]);
        file.document["scenes"] = json!([{ "nodes": [1] }]);
        let model = file.load().unwrap();
        assert_eq!(
            (model.skeleton.len(), model.joint_names.len(), posed(&model, 0.0).len()),
            (3, 3, 3)
        );
        for (found, column) in posed(&model, 0.0).into_iter().zip(columns.map(Vec3::from)) {
            assert_near(&[found], &[column * 2.0], 2e-4 * column.length() + 1e-7);
        }

        file.animate(path("scale"), "STEP", &[0.0], "VEC3", &[1.0; 3]);
        match file.load() {
            Ok(model) => slight += usize::from(model.mended[0].contains("slight shear")),
            Err(error) => assert!(error.to_string().contains("its matrix is not just")),
        }
    }
    assert_eq!(slight, 1);

    let mut file = triangle();
    let turn = Mat4::from_quat(Quat::from_rotation_y(1.0));
    file.document["nodes"][0]["matrix"] = json!(turn.to_cols_array());
    let model = file.load().unwrap();
    assert!(model.skeleton.len() == 1 && model.mended.is_empty());
    assert_near(&posed(&model, 0.0), &CORNERS.map(|it| turn.transform_point3(it)), 1e-6);
}

#[test]
fn shared_meshes_get_the_boxes_that_each_would_get_alone() {
    let mut file = slide();
    file.document["skins"] = json!([
        { "joints": [1, 0], "inverseBindMatrices": 3 }, { "joints": [4, 3], "inverseBindMatrices": 3 }, { "joints": [5, 0] },
    ]);
    let more = [
        json!({ "mesh": 0 }),
        json!({ "mesh": 0 }),
        json!({ "mesh": 0, "skin": 1 }),
        json!({ "mesh": 0, "skin": 2 }),
    ];
    file.document["nodes"].as_array_mut().unwrap().extend(more);
    let model = file.load().unwrap();
    let mut boxes = vec![Aabb::EMPTY; model.skeleton.len()];
    model.primitives.iter().for_each(|it| it.skin.enclose(&it.mesh, 0.0..=1.0, &mut boxes));
    assert_eq!(model.joint_boxes(), boxes);
}

#[test]
fn an_instance_too_large_to_bound_is_not_taken_for_an_empty_one() {
    let mut file = triangle();
    let corners = file.floats("VEC3", &[f32::MAX, 0.0, 0.0].repeat(3));
    file.primitive()["attributes"]["POSITION"] = json!(corners);
    let attributes = json!({ "TRANSLATION": file.floats("VEC3", &[5.0, 0.0, 0.0]) });
    file.document["nodes"][0]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": attributes } });
    assert_eq!(file.load().unwrap().joint_boxes(), [Aabb::new(Vec3::NEG_INFINITY, Vec3::INFINITY)]);
}
