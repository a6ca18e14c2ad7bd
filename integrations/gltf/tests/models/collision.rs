//! A model as one mesh.

use serde_json::json;
use swathe::{Kernels, Triangle, Vec3};

use crate::builder::{CORNERS, triangle};

#[test]
fn each_drawn_triangle_stands_in_the_world_with_its_front_outside() {
    let mut file = triangle();
    file.document["nodes"] = json!([
        { "mesh": 0, "translation": [5, 0, 0], "children": [1] },
        { "mesh": 0, "scale": [-2, 1, 1] },
    ]);
    let mesh = file.load().unwrap().tri_mesh(Kernels::detect()).unwrap();
    let placed = |x| CORNERS.map(|corner| corner * Vec3::new(x, 1.0, 1.0) + Vec3::X * 5.0);
    let ([a, b, c], [d, e, f]) = (placed(1.0), placed(-2.0));
    let expected = [Some(Triangle::new(a, b, c)), Some(Triangle::new(d, f, e)), None];
    assert_eq!([0, 1, 2].map(|index| mesh.triangle(index)), expected);
}

#[test]
fn instances_cannot_make_a_small_file_into_a_huge_mesh() {
    let mut model = triangle().load().unwrap();
    model.primitives[0].triangles = vec![[0, 1, 2]; 1 << 14].into();
    model.primitives = vec![model.primitives[0].clone(); 1025];
    let refusal = model.tri_mesh(Kernels::detect()).unwrap_err().to_string();
    assert!(refusal.ends_with("but the model has 16793600"), "{refusal}");
}
