use swathe::geometry::{Point, Solid, VertexIndex};
use swathe::{Aabb, Capsule, Mask, Obb, Plane, Ray, Sphere, Triangle, Vec2, Vec3};

use super::scene::{Scene, Shape, least, shooting_range, stored};
use crate::data::Data;
use crate::plan::Setup;
use crate::{Pass, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("ray_hits/sphere", ray_hits::<Sphere>, 0xe9e7_614d_e78d_f815),
    Pass::new("ray_hits/aabb", ray_hits::<Aabb>, 0x3678_8358_e3d6_8644),
    Pass::new("ray_hits/triangle", ray_hits::<Triangle>, 0xc299_18f7_930e_5445),
    Pass::new("ray_hits/capsule", ray_hits::<Capsule>, 0xaa84_a6af_b0cc_7894),
    Pass::new("ray_hits/obb", ray_hits::<Obb>, 0xe90d_71f6_f2d7_88b4),
    Pass::new("nearest_hit/sphere", nearest_hit::<Sphere>, 0x9983_6ffa_2a04_cb8a),
    Pass::new("nearest_hit/aabb", nearest_hit::<Aabb>, 0x5751_51d8_926b_7388),
    Pass::new("nearest_hit/triangle", nearest_hit::<Triangle>, 0xbe58_3069_2e2a_c631),
    Pass::new("nearest_hit/capsule", nearest_hit::<Capsule>, 0xa829_0094_0d2d_94ae),
    Pass::new("nearest_hit/obb", nearest_hit::<Obb>, 0x44cb_87bf_2657_63f3),
    Pass::new("nearest_hit_among", nearest_hit_among, 0x9266_6e73_7722_5a42),
    Pass::new("nearest_point/vec2", nearest_point_2d, 0xce96_3cc4_641a_0536),
    Pass::new("nearest_point/vec3", nearest_point_3d, 0x102c_6040_fa21_a7b2),
    Pass::new("nearest_point_among", nearest_point_among, 0xf9d4_bd76_2f55_974a),
    Pass::new("shapes_in_sphere/sphere", spheres_in_sphere, 0xc022_a7a2_836c_1335),
    Pass::new("shapes_in_sphere/aabb", aabbs_in_sphere, 0x9c54_e8fd_93dc_23d5),
    Pass::new("shapes_in_aabb/sphere", spheres_in_aabb, 0xf74a_a2f0_7c99_fd14),
    Pass::new("shapes_in_aabb/aabb", aabbs_in_aabb, 0x801f_ffe6_12b8_4134),
    Pass::new("points_in_aabb", points_in_aabb, 0x5ea9_0479_dd70_0bf4),
    Pass::new("signed_distance_to_plane", signed_distance_to_plane, 0x147b_f709_80f0_19a1),
    Pass::new("distance_to_segment", distance_to_segment, 0x2373_d100_a939_59b4),
    Pass::new("face_normals/u32", face_normals::<u32>, 0x7236_9367_6aff_3b1c),
    Pass::new("face_normals/u16", face_normals::<u16>, 0x7236_9367_6aff_3b1c),
    Pass::new("face_areas", face_areas, 0x36bc_3a79_5a26_712f),
    Pass::new("closest_point_on_plane", closest_point_on_plane, 0xc23c_ac57_efc8_2c63),
    Pass::new("closest_point_on_segment", closest_point_on_segment, 0x19ce_d880_bba4_3ad8),
    Pass::new("intersect_plane", intersect_plane, 0x9dd7_7115_21c6_5c33),
];

fn ray_hits<T: Shape>(setup: &mut Setup) -> Trial {
    let (ray, max_distance, shapes) = shooting_range::<T>(setup);
    Trial::expect(setup.mask(), |i, _| shapes[i].hit_by(ray).is_some_and(|at| at <= max_distance))
        .from(move |kernels, hit| kernels.ray_hits(&ray, max_distance, &shapes, hit))
}

fn nearest_hit<T: Shape>(setup: &mut Setup) -> Trial {
    let (ray, max, shapes) = shooting_range::<T>(setup);
    Trial::expect(None, |_, _| least(&shapes, max, |_, shape| shape.hit_by(ray)))
        .from(move |kernels, hit| *hit = stored(kernels.nearest_hit(&ray, max, &shapes)))
}

fn nearest_hit_among(setup: &mut Setup) -> Trial {
    let (ray, max, shapes) = shooting_range::<Sphere>(setup);
    let among = Mask::clone(&setup.mask());
    let distance = |i, shape: Sphere| shape.hit_by(ray).filter(|_| among.contains(i));
    Trial::expect(None, |_, _| least(&shapes, max, distance)).from(move |kernels, hit| {
        *hit = stored(kernels.nearest_hit_among(&ray, max, &shapes, &among))
    })
}

/// Draws a target, the greatest distance from it, and the points to search.
fn crowd<T: Point>(setup: &mut Setup, convert: fn(Vec3) -> T) -> (T, f32, Data<T>) {
    let scene = Scene::new(&mut setup.random);
    let (target, max_distance) =
        (scene.point(&mut setup.random), scene.max_distance(&mut setup.random));
    (convert(target), max_distance, setup.state(|random| convert(scene.point(random))))
}

fn nearest_point<T: Point>(
    setup: &mut Setup,
    convert: fn(Vec3) -> T,
    distance: fn(T, T) -> f32,
) -> Trial {
    let (target, max, points) = crowd(setup, convert);
    Trial::expect(None, |_, _| least(&points, max, |_, point| Some(distance(point, target))))
        .from(move |kernels, found| *found = stored(kernels.nearest_point(target, max, &points)))
}

fn nearest_point_2d(setup: &mut Setup) -> Trial {
    nearest_point(setup, Vec3::truncate, Vec2::distance)
}

fn nearest_point_3d(setup: &mut Setup) -> Trial {
    nearest_point(setup, Vec3::from, Vec3::distance)
}

fn nearest_point_among(setup: &mut Setup) -> Trial {
    let (target, max, points) = crowd::<Vec3>(setup, Vec3::from);
    let among = Mask::clone(&setup.mask());
    let distance = |i, point: Vec3| among.contains(i).then(|| point.distance(target));
    Trial::expect(None, |_, _| least(&points, max, distance)).from(move |kernels, found| {
        *found = stored(kernels.nearest_point_among(target, max, &points, &among));
    })
}

fn one_and_many<One: Shape, Many: Shape>(setup: &mut Setup) -> (One, Data<Many>) {
    let scene = Scene::new(&mut setup.random);
    (scene.large(&mut setup.random), setup.input(|random| scene.small(random)))
}

fn shapes_in_sphere<T: Shape + Solid>(setup: &mut Setup, overlaps: fn(Sphere, T) -> bool) -> Trial {
    let (sphere, shapes) = one_and_many::<Sphere, T>(setup);
    Trial::expect(setup.mask(), |i, _| overlaps(sphere, shapes[i]))
        .from(move |kernels, overlap| kernels.shapes_in_sphere(&sphere, &shapes, overlap))
}

fn shapes_in_aabb<T: Shape + Solid>(setup: &mut Setup, overlaps: fn(Aabb, T) -> bool) -> Trial {
    let (aabb, shapes) = one_and_many::<Aabb, T>(setup);
    Trial::expect(setup.mask(), |i, _| overlaps(aabb, shapes[i]))
        .from(move |kernels, overlap| kernels.shapes_in_aabb(&aabb, &shapes, overlap))
}

fn spheres_in_sphere(setup: &mut Setup) -> Trial {
    shapes_in_sphere(setup, Sphere::overlaps)
}

fn aabbs_in_sphere(setup: &mut Setup) -> Trial {
    shapes_in_sphere(setup, Sphere::overlaps_aabb)
}

fn spheres_in_aabb(setup: &mut Setup) -> Trial {
    shapes_in_aabb(setup, Aabb::overlaps_sphere)
}

fn aabbs_in_aabb(setup: &mut Setup) -> Trial {
    shapes_in_aabb(setup, Aabb::overlaps)
}

fn scattered(setup: &mut Setup) -> (Scene, Data<Vec3>) {
    let scene = Scene::new(&mut setup.random);
    (scene, setup.input(|random| scene.point(random)))
}

fn points_in_aabb(setup: &mut Setup) -> Trial {
    let (scene, points) = scattered(setup);
    let aabb: Aabb = scene.large(&mut setup.random);
    Trial::expect(setup.mask(), |i, _| aabb.contains(points[i]))
        .from(move |kernels, inside| kernels.points_in_aabb(&aabb, &points, inside))
}

fn signed_distance_to_plane(setup: &mut Setup) -> Trial {
    let (scene, points) = scattered(setup);
    let Ray { origin, direction } = scene.ray(&mut setup.random);
    let plane = Plane { normal: direction, d: origin.x };
    Trial::expect(setup.output(), |i, _| plane.signed_distance(points[i]))
        .from(move |kernels, out| kernels.signed_distance_to_plane(&plane, &points, out))
}

fn distance_to_segment(setup: &mut Setup) -> Trial {
    let (scene, points) = scattered(setup);
    let segment = scene.segment(&mut setup.random);
    Trial::expect(setup.output(), |i, _| segment.distance(points[i]))
        .from(move |kernels, out| kernels.distance_to_segment(&segment, &points, out))
}

fn closest_point_on_plane(setup: &mut Setup) -> Trial {
    let (scene, points) = scattered(setup);
    let Ray { origin, direction } = scene.ray(&mut setup.random);
    let plane = Plane { normal: direction, d: origin.x };
    Trial::expect(setup.output(), |i, _| plane.closest_point(points[i]))
        .from(move |kernels, out| kernels.closest_point_on_plane(&plane, &points, out))
}

fn closest_point_on_segment(setup: &mut Setup) -> Trial {
    let (scene, points) = scattered(setup);
    let segments = setup.input(|random| scene.segment(random));
    Trial::expect(setup.output(), |i, _| segments[i].closest_point(points[i]))
        .from(move |kernels, out| kernels.closest_point_on_segment(&segments, &points, out))
}

fn intersect_plane(setup: &mut Setup) -> Trial {
    let scene = Scene::new(&mut setup.random);
    let Ray { origin, direction } = scene.ray(&mut setup.random);
    let (plane, rays) =
        (Plane { normal: direction, d: origin.x }, setup.input(|random| scene.ray(random)));
    Trial::expect(setup.output(), |i, _| rays[i].intersect_plane(plane).unwrap_or(f32::INFINITY))
        .from(move |kernels, out| kernels.intersect_plane(&rays, &plane, out))
}

/// Draws as many faces as vertices. Like a real mesh's, each is made of vertices stored nearby.
fn mesh<I: TryFrom<usize> + Default>(
    setup: &mut Setup,
) -> (Data<Vec3>, Vec<[I; 3]>, Vec<Triangle>) {
    let scene = Scene::new(&mut setup.random);
    let vertices = setup.state(|random| scene.point(random));
    let (random, len) = (&mut setup.random, vertices.len());
    let count = if I::try_from(len).is_ok() { len } else { 1 << 16 };
    let mut corners = |face: usize| {
        let (second, third) = (1 + random.bits() as usize % 16, 17 + random.bits() as usize % 16);
        [0, if random.rarely(10) { 0 } else { second }, third].map(|step| (face + step) % count)
    };
    let faces: Vec<[usize; 3]> = (0..len).map(&mut corners).collect();
    let triangles =
        faces.iter().map(|face| bytemuck::cast(face.map(|index| vertices[index]))).collect();
    let narrow = faces.iter().map(|face| face.map(|index| I::try_from(index).unwrap_or_default()));
    (vertices, narrow.collect(), triangles)
}

const IN_RANGE: &str = "every index is in range";

fn face_normals<I: VertexIndex + TryFrom<usize> + Default + 'static>(setup: &mut Setup) -> Trial {
    let (vertices, faces, triangles) = mesh::<I>(setup);
    Trial::expect(setup.output(), |i, _| triangles.get(i).map_or(Vec3::ZERO, |face| face.normal()))
        .from(move |kernels, out| kernels.face_normals(&vertices, &faces, out).expect(IN_RANGE))
}

fn face_areas(setup: &mut Setup) -> Trial {
    let (vertices, faces, triangles) = mesh::<u32>(setup);
    Trial::expect(setup.output(), |i, _| triangles.get(i).map_or(0.0, |face| face.area()))
        .from(move |kernels, out| kernels.face_areas(&vertices, &faces, out).expect(IN_RANGE))
}
