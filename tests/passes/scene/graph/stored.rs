//! Saving and loading.

use swathe::{Kernels, Node, Quat, Scene, Transform, Vec3};

use super::brute_force::check;
use super::model::{Pair, Shape};

fn save(scene: &Scene) -> Vec<u8> {
    postcard::to_allocvec(scene).unwrap()
}

#[test]
fn a_loaded_scene_goes_on_as_the_saved_one_does() {
    for shape in Shape::ALL {
        let mut first = Pair::new(Kernels::detect(), shape, 100, 5);
        for _ in 0..2 {
            check(&mut first);
            first.shift_origin();
            check(&mut first);
            (0..60).for_each(|_| first.edit());
        }
        let mut second = first.clone();
        second.scene = postcard::from_bytes(&save(&first.scene)).unwrap();
        assert!(save(&first.scene) == save(&second.scene), "though only one is up to date");
        for pair in [&mut first, &mut second] {
            (0..60).for_each(|_| pair.edit());
            check(pair);
        }
        assert!(first.scene.nodes().eq(second.scene.nodes()));
    }
}

const SAVED: &str = r#"{"origin":[0.0,0.0,0.0],"generation":4,"nodes":[null,{"generation":2,"parent":null,"translation":[1.0,0.0,0.0],"rotation":[0.0,0.0,0.0,2.0],"scale":[1.0,1.0,1.0],"bounds":{"min":[0.0,0.0,0.0],"max":[1.0,1.0,1.0]},"mesh":7,"layers":4294967295,"user":9,"hidden":false,"moved":true},{"generation":3,"parent":1,"translation":[0.0,0.0,0.0],"rotation":[0.0,0.0,0.0,1.0],"scale":[1.0,1.0,1.0],"bounds":{"min":["inf","inf","inf"],"max":["-inf","-inf","-inf"]},"mesh":null,"layers":4294967295,"user":0,"hidden":true,"moved":true}]}"#;

#[test]
fn the_form_is_fixed() {
    let mut scene = Scene::default();
    let gone = scene.spawn(Node::default()).unwrap();
    let local =
        Transform::from_xyz(1.0, 0.0, 0.0).with_rotation(Quat::from_xyzw(0.0, 0.0, 0.0, 2.0));
    let root = Node::new(local).with_mesh(7, swathe::Aabb::new(Vec3::ZERO, Vec3::ONE)).with_user(9);
    let root = scene.spawn(root).unwrap();
    scene.spawn(Node::default().with_parent(root).with_hidden(true)).unwrap();
    scene.despawn(gone).unwrap();
    assert_eq!(serde_json::to_string(&scene).unwrap(), SAVED);
    assert_eq!(save(&serde_json::from_str(SAVED).unwrap()), save(&scene));
    assert_eq!(serde_json::to_string(&root).unwrap(), r#"{"index":1,"generation":2}"#);
}

#[test]
fn a_spoiled_file_names_its_fault() {
    for (good, bad, message) in [
        (r#""parent":null"#, r#""parent":2"#, "is its own ancestor"),
        (r#""parent":1"#, r#""parent":0"#, "node 2 has the parent 0, which is free"),
        (r#""parent":1"#, r#""parent":9"#, "node 2 has the parent 9, but the last node is 2"),
        (r#""mesh":7"#, r#""mesh":16777216"#, "the mesh number 16777216 is past the highest"),
        (r#""origin":[0.0"#, r#""origin":["inf""#, "the origin is not finite"),
        (r#""generation":2"#, r#""generation":0"#, "nonzero"),
    ] {
        let error =
            serde_json::from_str::<Scene>(&SAVED.replace(good, bad)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
