//! One pose of a model, as a Wavefront file.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use swathe::{Affine3, Animator, Clip, Kernels, PoseLayer, PoseOutput, Skinned, Vec3};
use swathe_gltf::{Model, Primitive};

/// Writes every primitive as an object, in world space.
pub fn write(model: &Model, clip: &Clip, time: f32, path: &Path) -> io::Result<()> {
    let (kernels, layers) = (Kernels::detect(), [PoseLayer::new(clip, time)]);
    let mut joints = vec![Affine3::IDENTITY; model.skeleton.len()];
    Animator::new(kernels).pose(&model.skeleton, &layers, [PoseOutput::joints(&mut joints)]);

    let (mut file, mut palette, mut first_vertex) =
        (BufWriter::new(File::create(path)?), Vec::new(), 1);
    for Primitive { joint, source, instance, skin, mesh, triangles, morph_weights, .. } in
        &model.primitives
    {
        crate::fill_palette(skin, &joints, &mut palette);
        let mut weights = morph_weights.clone();
        model.skeleton.morph_weights(&layers, *joint, &mut weights);
        let mut positions = vec![Vec3::ZERO; mesh.len()];
        kernels.skin(mesh, &palette, &weights, Skinned::new(&mut positions));

        let instance = instance.map(|it| format!("_instance_{it}")).unwrap_or_default();
        writeln!(file, "o node_{joint}{instance}_primitive_{}", source[1])?;
        for Vec3 { x, y, z } in positions {
            writeln!(file, "v {x} {y} {z}")?;
        }
        // glTF winds the faces of a mirrored node the other way.
        let is_mirrored = matches!(palette[..], [matrix] if matrix.determinant() < 0.0);
        for corners in triangles.iter() {
            let [a, b, c] = corners.map(|corner| first_vertex + corner as usize);
            let [b, c] = if is_mirrored { [c, b] } else { [b, c] };
            writeln!(file, "f {a} {b} {c}")?;
        }
        first_vertex += mesh.len();
    }
    file.flush()
}
