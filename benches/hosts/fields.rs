//! Passes on the fields of components such as Bevy's, beside plain loops over the same structs.

use std::hint::black_box;

use glam::{Affine3A, Mat4, Quat, Vec3, Vec3A, Vec4};
use swathe::{Aabb, Field, Frustum, Handedness, Kernels, Mask, Structs, fields};
use swathe_catalogue::Random;

use crate::{compare, draw};

/// The structs of one side fit in a level-2 cache.
const LEN: usize = 4096;

#[derive(Clone, Copy)]
struct Transform {
    translation: Vec3,
    rotation: Quat,
    scale: Vec3,
}

#[derive(Clone, Copy)]
struct CentredBox {
    center: Vec3A,
    half_extents: Vec3A,
}

/// The same box as swathe has it. The plain loops are faster on the centred form.
struct Corners {
    min: Vec3A,
    max: Vec3A,
}

pub fn report(kernels: Kernels) {
    let transforms: Vec<Transform> = draw(LEN, 1, |random| Transform {
        translation: random.point::<swathe::Vec3>().into(),
        rotation: random.rotation().into(),
        scale: Vec3::splat(random.between(0.5, 2.0)),
    });
    light_pass(kernels, &transforms);
    to_matrices(kernels, &transforms);
    culling(kernels, &transforms);
}

/// As arguments, the slices are known not to overlap each other or `work`'s constants.
#[inline(never)]
fn each<A, B>(from: &[A], to: &mut [B], work: impl Fn(&A, &mut B)) {
    from.iter().zip(to).for_each(|(from, to)| work(from, to));
}

fn light_pass(kernels: Kernels, transforms: &[Transform]) {
    let matrix = Random::new(1, false).matrix();
    let glam_matrix = Mat4::from(matrix);
    let [mut plain, mut ours, mut staged] = [(); 3].map(|()| transforms.to_vec());
    compare(
        "transform_points, field to field",
        LEN,
        &mut [
            ("glam", &mut || {
                each(transforms, black_box(&mut plain), move |from, to| {
                    to.translation = glam_matrix.transform_point3(from.translation)
                })
            }),
            ("swathe, by strides", &mut || {
                let points = fields!(transforms, Transform { translation });
                let mut out = fields!(&mut ours, Transform { translation });
                kernels.transform_points(&matrix, points, &mut out);
            }),
            ("swathe, by closures", &mut || {
                let (points, out) =
                    (Field::new(transforms, |from| from.translation), Structs::new(&mut staged));
                kernels.transform_points(&matrix, points, &mut out.field(|to| &mut to.translation));
            }),
        ],
    );
}

fn to_affine(transform: &Transform) -> Affine3A {
    Affine3A::from_scale_rotation_translation(
        transform.scale,
        transform.rotation,
        transform.translation,
    )
}

fn to_matrices(kernels: Kernels, transforms: &[Transform]) {
    let [mut plain, mut staged, mut slice] = [(); 3].map(|()| vec![Affine3A::IDENTITY; LEN]);
    let locals = Field::new(transforms, |transform| swathe::Transform {
        translation: transform.translation.into(),
        rotation: transform.rotation.into(),
        scale: transform.scale.into(),
    });
    compare(
        "Transform structs to Affine3As",
        LEN,
        &mut [
            ("glam", &mut || {
                each(transforms, black_box(&mut plain), |from, to| *to = to_affine(from))
            }),
            ("swathe, by strides", &mut || {
                let locals = fields!(
                    transforms,
                    Transform { translation, rotation, scale } as swathe::Transform
                );
                kernels.to_affines(locals, &mut slice);
            }),
            ("swathe, from a closure", &mut || kernels.to_affines(locals, &mut staged)),
        ],
    );
}

fn culling(kernels: Kernels, transforms: &[Transform]) {
    let (eye, ahead) = (swathe::Vec3::ZERO, swathe::Quat::IDENTITY);
    let frustum = Frustum::perspective(eye, ahead, 1.2, 1.8, 0.1, 250.0, Handedness::Right)
        .expect("the lens is an ordinary one");
    let planes: Vec<Vec4> =
        frustum.planes().map(|plane| Vec3::from(plane.normal).extend(plane.d)).collect();
    let planes: [Vec4; 6] = planes.try_into().expect("it has six planes");
    let [a, b, c, d, e, f] = planes;
    let fours = [Mat4::from_cols(a, b, c, d).transpose(), Mat4::from_cols(e, f, e, f).transpose()];

    let maps: Vec<Affine3A> = transforms.iter().map(to_affine).collect();
    let boxes: Vec<CentredBox> = draw(LEN, 2, |random| CentredBox {
        center: Vec3A::Y * random.between(0.0, 1.0),
        half_extents: Vec3A::splat(random.between(0.5, 1.5)),
    });
    let corners: Vec<Corners> = boxes
        .iter()
        .map(|&CentredBox { center, half_extents }| Corners {
            min: center - half_extents,
            max: center + half_extents,
        })
        .collect();
    let [mut with_exits, mut without] = [(); 2].map(|()| vec![false; LEN]);
    let [mut mask, mut strided] = [(); 2].map(|()| Mask::new(LEN));
    compare(
        "culling Affine3As with boxes",
        LEN,
        &mut [
            ("glam, four planes at a time", &mut || {
                cull(&maps, &boxes, black_box(&mut without), move |map, bounds| {
                    shows_by_fours(&fours, map, bounds)
                })
            }),
            ("glam, with early exits", &mut || {
                cull(&maps, &boxes, black_box(&mut with_exits), move |map, bounds| {
                    shows_by_planes(&planes, map, bounds)
                })
            }),
            ("swathe, by strides", &mut || {
                let aabbs = fields!(&corners, Corners { min, max } as Aabb);
                kernels.local_aabbs_in_frustum(&frustum, &maps, aabbs, &mut strided);
            }),
            ("swathe, the boxes by a closure", &mut || {
                let aabbs = Field::new(&boxes, |bounds| {
                    Aabb::from_center_half_size(bounds.center.into(), bounds.half_extents.into())
                });
                kernels.local_aabbs_in_frustum(&frustum, &maps, aabbs, &mut mask);
            }),
        ],
    );
    assert!(
        mask.iter().eq(with_exits) && mask.iter().eq(without) && mask == strided,
        "the loops disagree"
    );
}

#[inline(never)]
fn cull(
    maps: &[Affine3A],
    boxes: &[CentredBox],
    visible: &mut [bool],
    shows: impl Fn(&Affine3A, &CentredBox) -> bool,
) {
    for ((map, bounds), visible) in maps.iter().zip(boxes).zip(visible) {
        *visible = shows(map, bounds);
    }
}

/// The way of most engines: a sphere against each plane, and then the turned box.
#[inline(always)]
fn shows_by_planes(planes: &[Vec4; 6], map: &Affine3A, bounds: &CentredBox) -> bool {
    let (center, axes) = (map.transform_point3a(bounds.center).extend(1.0), map.matrix3);
    let radius = (axes * bounds.half_extents).length();
    planes.iter().all(|plane| plane.dot(center) > -radius)
        && planes.iter().all(|plane| {
            let normal = Vec3A::from_vec4(*plane);
            let along = Vec3A::new(
                axes.x_axis.dot(normal),
                axes.y_axis.dot(normal),
                axes.z_axis.dot(normal),
            );
            plane.dot(center) > -along.abs().dot(bounds.half_extents)
        })
}

/// The same with no early exit. The sphere settles all but the few boxes at the edge.
#[inline(always)]
fn shows_by_fours([sides, ends]: &[Mat4; 2], map: &Affine3A, bounds: &CentredBox) -> bool {
    let (center, axes, half) =
        (map.transform_point3a(bounds.center).extend(1.0), map.matrix3, bounds.half_extents);
    let (to_sides, to_ends) = (sides.mul_vec4(center), ends.mul_vec4(center));
    let least = to_sides.min(to_ends).min_element();
    if least * least > (axes * half).length_squared() {
        return least > 0.0;
    }
    let reach = |planes: &Mat4| {
        let along = |axis: Vec3A| planes.mul_vec4(axis.extend(0.0)).abs();
        along(axes.x_axis) * half.x + along(axes.y_axis) * half.y + along(axes.z_axis) * half.z
    };
    (to_sides + reach(sides)).min(to_ends + reach(ends)).min_element() >= 0.0
}
