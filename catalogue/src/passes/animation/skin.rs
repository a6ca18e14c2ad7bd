use swathe::{Affine3, Kernels, MorphTarget, Skinned, SkinnedMesh, Vec3, Vec4, Vertices};

use crate::passes::algebra::compose::affine;
use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("skin", skin, 0x1d15_8e7e_f890_b040),
];

const JOINTS: usize = 24;

/// Each vertex has one to four joints in a row. A hostile source also draws eight of any, and morph targets.
pub(crate) fn vertices(random: &mut Random, len: usize, joints: usize) -> Vertices {
    let (slots, mut vertices) = (if random.rarely(3) { 8 } else { 4 }, Vertices::default());
    for _ in 0..len {
        let (first, used) = (random.bits() as usize, 1 + random.bits() as usize % slots);
        for slot in 0..slots {
            let joint = if slots == 8 { random.bits() as usize } else { first % joints + slot };
            vertices.joints.push((joint % joints) as u16);
            vertices.weights.push(if slot < used && !random.rarely(8) {
                random.between(0.1, 1.0)
            } else {
                0.0
            });
        }
        vertices.positions.push(if random.rarely(8) { -Vec3::ZERO } else { random.direction() });
        vertices.normals.push(if random.rarely(8) { Vec3::ZERO } else { random.direction() });
        vertices.tangents.push(random.direction().extend(random.pick(&[1.0, -1.0])));
    }
    for _ in 0..if random.rarely(2) { 2 } else { 0 } {
        let mut offsets = || {
            (0..len)
                .map(|_| if random.rarely(9) { random.direction() } else { Vec3::ZERO })
                .collect()
        };
        let mut target = MorphTarget::new(offsets());
        (target.normals, target.tangents) = (offsets(), offsets());
        vertices.morph_targets.push(target);
    }
    vertices
}

/// The reference is the scalar backend, which takes one vertex at a time.
fn skin(setup: &mut Setup) -> Trial {
    let (positions, normals, tangents) =
        (setup.output::<Vec3>(), setup.output::<Vec3>(), setup.output::<Vec4>());
    let (len, random) = (positions.len().min(normals.len()), &mut setup.random);
    let mesh =
        SkinnedMesh::new(&vertices(random, len, JOINTS), JOINTS).expect("the vertices are sound");
    let is_finite = !random.rarely(4);
    let matrix = |_| {
        Some(affine(random)).filter(|it| it.is_finite() || !is_finite).unwrap_or(Affine3::IDENTITY)
    };
    let palette: Vec<_> = (0..JOINTS).map(matrix).collect();
    let weights: Vec<_> =
        (0..mesh.morph_target_count()).map(|_| random.number(-1.0, 2.0)).collect();

    let mut singly = (vec![Vec3::ZERO; len], vec![Vec3::ZERO; len], vec![Vec4::ZERO; len]);
    let out = Skinned::new(&mut singly.0).with_normals(&mut singly.1).with_tangents(&mut singly.2);
    Kernels::with_backend(swathe::Backend::Scalar)
        .expect("every CPU has it")
        .skin(&mesh, &palette, &weights, out);
    Trial::expect(([positions, normals], tangents), |i, _| {
        ([singly.0[i], singly.1[i]], singly.2[i])
    })
    .from(move |kernels, ([positions, normals], tangents)| {
        kernels.skin(
            &mesh,
            &palette,
            &weights,
            Skinned::new(positions).with_normals(normals).with_tangents(tangents),
        );
    })
}
