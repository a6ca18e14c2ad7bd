//! Posing and skinning, beside fused glam loops.
//!
//! `cargo bench --bench animation -- [BACKEND] [MODEL]`
//!
//! Given a glTF model, it also packs its clips. If that has normals and four joints a vertex, it skins it.

#[path = "../harness/mod.rs"]
mod harness;
mod plain;
mod playing;
mod posing;
mod rig;

use std::hint::black_box;

use bytemuck::cast_slice;
use harness::{arguments, compare};
use rig::{Play, Rig};
use swathe::{
    Affine3, Animator, Kernels, PoseLayer, PoseOutput, Skeleton, Skin, Skinned, SkinnedMesh, Vec3,
    Vertices,
};

fn main() {
    let (models, kernels, rig) = (arguments::files(), arguments::kernels(), Rig::new());
    println!("Nanoseconds at best on {}.", kernels.backend());
    posing::run(kernels, &rig);
    playing::advancing(kernels, &rig);
    let layers = Play { clips: [0, 1], times: [0.3, 0.6], fade: 0.5 }.layers(&rig.clips);
    skinning(
        kernels,
        "the made-up mesh",
        (&rig.vertices, &rig.mesh),
        &palette(&rig.skeleton, &rig.skin, &layers),
    );

    for path in models {
        let model =
            swathe_gltf::Model::open(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
        let (body, layers) =
            (&model.primitives[0], [PoseLayer::new(&model.animations[0].clip, 1.0)]);
        posing::sizes(&model);
        if !body.mesh.has_normals() {
            continue;
        }
        skinning(
            kernels,
            "the model",
            (&body.vertices, &body.mesh),
            &palette(&model.skeleton, &body.skin, &layers),
        );
    }
}

fn palette(skeleton: &Skeleton, skin: &Skin, layers: &[PoseLayer<'_>]) -> Vec<Affine3> {
    let mut palette = vec![Affine3::IDENTITY; skin.len()];
    Animator::new(arguments::kernels()).pose(
        skeleton,
        layers,
        [PoseOutput::palettes(skin, &mut palette)],
    );
    palette
}

fn assert_close(ours: &[f32], plain: &[f32]) {
    let difference = ours.iter().zip(plain).find(|(a, b)| !(0.0..1e-3).contains(&(*a - *b).abs()));
    assert_eq!(difference, None, "the two sides disagree");
}

fn skinning(
    kernels: Kernels,
    name: &str,
    (vertices, mesh): (&Vertices, &SkinnedMesh),
    palette: &[Affine3],
) {
    let (len, vertices) = (mesh.len(), plain::vertices(vertices));
    let glam_palette: Vec<_> = palette.iter().copied().map(plain::to_glam).collect();
    let (mut positions, mut normals) = (vec![Vec3::ZERO; len], vec![Vec3::ZERO; len]);
    let [mut exact, mut turned] =
        [(); 2].map(|()| (vec![glam::Vec3::ZERO; len], vec![glam::Vec3::ZERO; len]));
    compare(
        &format!("skinning positions and normals, for each of {len} vertices of {name}"),
        len,
        &mut [
            ("swathe", &mut || {
                kernels.skin(
                    mesh,
                    black_box(palette),
                    &[],
                    Skinned::new(&mut positions).with_normals(&mut normals),
                )
            }),
            ("glam", &mut || {
                plain::skin::<true>(&vertices, black_box(&glam_palette), &mut exact.0, &mut exact.1)
            }),
            ("glam, normals only turned", &mut || {
                plain::skin::<false>(
                    &vertices,
                    black_box(&glam_palette),
                    &mut turned.0,
                    &mut turned.1,
                )
            }),
        ],
    );
    assert_close(cast_slice(&positions), cast_slice(&exact.0));
    assert_close(cast_slice(&normals), cast_slice(&exact.1));
}
