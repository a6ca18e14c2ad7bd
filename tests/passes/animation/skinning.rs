use swathe::{
    Affine3, MorphTarget, Quat, Skeleton, Skin, Skinned, SkinnedMesh, Transform, Vec3, Vec4,
    Vertices,
};
use swathe_catalogue::Random;

use crate::support::all_kernels;

/// Returns the positions, normals and tangents, once every backend has agreed on them.
fn skinned(
    vertices: &Vertices,
    palette: &[Affine3],
    morph_weights: &[f32],
) -> (Vec<Vec3>, Vec<Vec3>, Vec<Vec4>) {
    let (mesh, len) =
        (SkinnedMesh::new(vertices, palette.len()).unwrap(), vertices.positions.len());
    let results = Vec::from_iter(all_kernels().map(|kernels| {
        let mut all = (
            vec![Vec3::NAN; len],
            vec![Vec3::NAN; vertices.normals.len()],
            vec![Vec4::NAN; vertices.tangents.len()],
        );
        let out = Skinned::new(&mut all.0);
        let out = if mesh.has_normals() {
            out.with_normals(&mut all.1).with_tangents(&mut all.2)
        } else {
            out
        };
        kernels.skin(&mesh, palette, morph_weights, out);
        all
    }));
    assert!(results.iter().all(|it| format!("{it:?}") == format!("{:?}", results[0])));
    results[0].clone()
}

fn one(position: Vec3, joints: [u16; 4], weights: [f32; 4]) -> Vertices {
    Vertices::new(vec![position], joints.into(), weights.into())
}

#[test]
fn weights_short_of_one_none_and_unused_slots() {
    let far = [Affine3::from_translation(Vec3::X * 1000.0); 2];
    assert_eq!(
        skinned(&one(Vec3::Y, [0, 1, 0, 0], [0.5, 0.48, 0.0, 0.0]), &far, &[]).0,
        [Vec3::new(1000.0, 1.0, 0.0)]
    );

    let (vertex, palette) = (Vec3::new(1.0, 2.0, 3.0), [Affine3::from_translation(Vec3::X * 5.0)]);
    let rigid = Vertices::new(vec![vertex], vec![], vec![]);
    for vertices in [
        one(vertex, [0; 4], [0.0; 4]),
        one(vertex, [0, 255, 255, 255], [1.0, 0.0, 0.0, 0.0]),
        rigid,
    ] {
        assert_eq!(skinned(&vertices, &palette, &[]).0, [Vec3::new(6.0, 2.0, 3.0)]);
    }
}

#[test]
fn normals_and_tangents_under_scale_and_mirror() {
    let mut vertices = one(Vec3::ZERO, [0; 4], [1.0; 4]);
    (vertices.normals, vertices.tangents) =
        (vec![Vec3::new(1.0, 1.0, 0.0)], vec![Vec4::new(1.0, -1.0, 0.0, 1.0)]);
    for side in [1.0, -1.0] {
        let (_, normals, tangents) =
            skinned(&vertices, &[Affine3::from_scale(Vec3::new(2.0 * side, 1.0, 1.0))], &[]);
        assert!(normals[0].abs_diff_eq(Vec3::new(0.447_213_6 * side, 0.894_427_2, 0.0), 1e-7));
        assert!(
            tangents[0].abs_diff_eq(Vec4::new(0.894_427_2 * side, -0.447_213_6, 0.0, side), 1e-7)
        );
    }
}

#[test]
fn eight_joints_and_morph_targets_in_the_meshs_own_order() {
    let random = &mut Random::new(1, false);
    let mut palette = Vec::from_iter((0..12).map(|_| Affine3::from_mat4(random.matrix())));
    let mut vertices = Vertices::default();
    vertices.joints = (0..800).map(|_| (random.bits() % 12) as u16).collect();
    vertices.weights = (0..800).map(|_| random.between(0.0, 1.0)).collect();
    let mut points = || Vec::from_iter((0..100).map(|_| random.direction()));
    (vertices.positions, vertices.morph_targets) =
        (points(), vec![MorphTarget::new(points()), MorphTarget::new(points())]);

    // A joint that is NaN reaches its own vertices, and no neighbour.
    for matrix in [palette[0], Affine3::from_translation(Vec3::NAN)] {
        palette[0] = matrix;
        for (vertex, &found) in skinned(&vertices, &palette, &[0.5, -2.0]).0.iter().enumerate() {
            let offset = |target: usize| vertices.morph_targets[target].positions[vertex];
            let (point, slots) = (
                vertices.positions[vertex] + offset(0) * 0.5 - offset(1) * 2.0,
                8 * vertex..8 * vertex + 8,
            );
            let term = |slot: usize| {
                palette[usize::from(vertices.joints[slot])].transform_point3(point)
                    * vertices.weights[slot]
            };
            let expected = slots.clone().map(term).fold(Vec3::ZERO, |a, b| a + b)
                / vertices.weights[slots].iter().sum::<f32>();
            assert!(
                found.abs_diff_eq(expected, 3e-5) || found.is_nan() && expected.is_nan(),
                "{vertex}"
            );
        }
    }
}

#[test]
fn bad_data_is_named() {
    let error = |change: fn(&mut Vertices)| {
        let mut vertices = Vertices::new(vec![Vec3::ZERO; 2], vec![0; 4], vec![0.5; 4]);
        change(&mut vertices);
        SkinnedMesh::new(&vertices, 3).unwrap_err().to_string()
    };
    assert_eq!(error(|it| it.joints[3] = 3), "vertex 1: there is no joint 3: there are 3");
    assert_eq!(error(|it| it.weights[2] = -0.1), "vertex 1: a weight is negative or not finite");
    assert_eq!(error(|it| it.positions[0].y = f32::NAN), "vertex 0: its position is not finite");
    assert_eq!(error(|it| it.weights.truncate(3)), "the number of weights is 3, but must be 4");
    assert_eq!(
        error(|it| it.positions.push(Vec3::X)),
        "the number of joints is 4, but must be a multiple of 3"
    );
    assert_eq!(
        error(|it| it.morph_targets.push(MorphTarget::new(vec![Vec3::X]))),
        "morph target 0: the number of positions is 1, but must be 2"
    );
}

/// The first mesh is skinned in its own order, and the second is sorted by its joints.
#[test]
fn the_order_of_vertices_changes_no_bit() {
    let random = &mut Random::new(2, false);
    let palette = Vec::from_iter((0..40).map(|_| Affine3::from_mat4(random.matrix())));
    let source = Vec::from_iter((0..1003).map(|_| [(); 3].map(|()| random.direction())));
    let skinned_in = |order: &[usize]| {
        let source = &source;
        let values = |list: usize| order.iter().map(move |&vertex| source[vertex][list]);
        let joints = order.iter().flat_map(|vertex| [0, 1, 2].map(|it| (vertex / 30 + it) as u16));
        let weights = values(2).flat_map(|weights| weights.abs().to_array());
        let mut vertices = Vertices::new(values(0).collect(), joints.collect(), weights.collect());
        vertices.normals = values(1).collect();
        vertices.tangents = values(2).map(|tangent| tangent.extend(1.0)).collect();
        let mut target = MorphTarget::new(values(1).collect());
        (target.normals, target.tangents) = (values(2).collect(), values(0).collect());
        vertices.morph_targets = vec![target];
        let (positions, normals, tangents) = skinned(&vertices, &palette, &[0.25]);
        Vec::from_iter((0..order.len()).map(|it| (positions[it], normals[it], tangents[it])))
    };
    let in_order = skinned_in(&Vec::from_iter(0..1003));
    let shuffled = Vec::from_iter((0..1003).map(|it| it * 131 % 1003));
    assert_eq!(skinned_in(&shuffled), Vec::from_iter(shuffled.iter().map(|&it| in_order[it])));
}

#[test]
fn a_long_chain_is_bound_at_rest() {
    const JOINTS: usize = 5000;
    let link =
        Transform { rotation: Quat::from_rotation_z(0.01), ..Transform::from_xyz(0.01, 0.0, 0.0) };
    let parents = (1..=JOINTS).map(|next| (next < JOINTS).then_some(next));
    let rope = Skeleton::new(parents, vec![link; JOINTS]).unwrap();
    let skin = Skin::at_rest(&rope, 0..JOINTS).unwrap();
    for (joint, inverse_bind) in skin.joints().skip(99).step_by(100) {
        let at_rest = rope.model_transform(rope.rest_pose(), joint);
        assert!((at_rest * inverse_bind).abs_diff_eq(Affine3::IDENTITY, 1e-4), "{joint}");
        assert!(JOINTS - joint > 128 || inverse_bind == at_rest.inverse());
        assert!(Skin::at_rest(&rope, [joint]).unwrap().joints().eq([(joint, inverse_bind)]));
    }
}

#[test]
fn empty_morph_targets_keep_their_places() {
    let mut vertices = Vertices::new(vec![Vec3::ZERO], vec![], vec![]);
    vertices.morph_targets = vec![MorphTarget::default(), MorphTarget::new(vec![Vec3::X])];
    assert_eq!(skinned(&vertices, &[Affine3::IDENTITY], &[5.0, 2.0]).0, [Vec3::X * 2.0]);
}

#[test]
fn a_morph_that_overflows_is_enclosed_by_an_infinite_box() {
    let skeleton = super::chain(1);
    let mut vertices = Vertices::new(vec![Vec3::ZERO], vec![0], vec![1.0]);
    vertices.morph_targets = vec![MorphTarget::new(vec![Vec3::X * 4.0])];
    let (mesh, mut boxes) = (SkinnedMesh::new(&vertices, 1).unwrap(), [swathe::Aabb::EMPTY]);
    Skin::at_rest(&skeleton, 0..1).unwrap().enclose(&mesh, 0.0..=3e38, &mut boxes);
    assert_eq!(boxes[0].max.x, f32::INFINITY);
}
