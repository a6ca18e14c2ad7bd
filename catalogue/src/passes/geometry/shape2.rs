use swathe::geometry::{RayTarget, Segment2, Solid};
use swathe::{Aabb, Aabb2, Circle, Mask, Ray, Ray2, Segment, Sphere, Triangle, Vec2};

use super::scene::{Scene, Shape, least, stored};
use crate::data::Data;
use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("ray_hits2/circle", ray_hits2::<Circle>, 0x39f6_1941_ff0a_0a34),
    Pass::new("ray_hits2/aabb2", ray_hits2::<Aabb2>, 0xde29_9a02_0111_5574),
    Pass::new("ray_hits2/segment2", ray_hits2::<Segment2>, 0x2587_3f79_c37d_6854),
    Pass::new("nearest_hit/circle", nearest_hit2::<Circle>, 0xbfa9_225b_581d_00f9),
    Pass::new("nearest_hit/aabb2", nearest_hit2::<Aabb2>, 0xa20a_6e79_4ece_47ef),
    Pass::new("nearest_hit/segment2", nearest_hit2::<Segment2>, 0x6587_5d58_ca29_2e24),
    Pass::new("nearest_hit_among/2d", nearest_hit2_among, 0x84d5_3249_d5ac_7325),
    Pass::new("shapes_in_sphere/circle", |setup| shapes_in_circle(setup, Circle::overlaps), 0x8563_efa1_21dc_bde4),
    Pass::new("shapes_in_sphere/aabb2", |setup| shapes_in_circle(setup, Circle::overlaps_aabb), 0x8c9a_a5d1_c756_1295),
    Pass::new("shapes_in_aabb/circle", |setup| shapes_in_aabb2(setup, Aabb2::overlaps_circle), 0x24af_748b_47ce_a645),
    Pass::new("shapes_in_aabb/aabb2", |setup| shapes_in_aabb2(setup, Aabb2::overlaps), 0x1601_7ff7_4516_0444),
    Pass::new("points_in_aabb/vec2", points_in_aabb2, 0xb2fa_f2ff_0c69_8664),
    Pass::new("distance_to_segment/vec2", distance_to_segment2, 0x5014_865b_37b1_1697),
    Pass::new("closest_point_on_segment/vec2", closest_point_on_segment2, 0xffae_84a4_6185_638f),
    Pass::new("intersect_segments", intersect_segments, 0x9ec1_278c_d65f_5957),
];

/// A 2D shape, drawn as the shadow of one in space.
trait Shadow: RayTarget<Ray = Ray2, Sphere = Circle, Aabb = Aabb2> {
    type Of: Shape;

    fn of(shape: Self::Of) -> Self;
    fn hit_by(self, ray: Ray2) -> Option<f32>;
}

impl Shadow for Circle {
    type Of = Sphere;

    fn of(sphere: Sphere) -> Self {
        Self::new(sphere.center.truncate(), sphere.radius)
    }

    fn hit_by(self, ray: Ray2) -> Option<f32> {
        ray.intersect_circle(self)
    }
}

impl Shadow for Aabb2 {
    type Of = Aabb;

    fn of(aabb: Aabb) -> Self {
        Self::new(aabb.min.truncate(), aabb.max.truncate())
    }

    fn hit_by(self, ray: Ray2) -> Option<f32> {
        ray.intersect_aabb(self)
    }
}

impl Shadow for Segment2 {
    type Of = Triangle;

    fn of(triangle: Triangle) -> Self {
        Self::new(triangle.a.truncate(), triangle.b.truncate())
    }

    fn hit_by(self, ray: Ray2) -> Option<f32> {
        ray.intersect(self)
    }
}

fn segment(scene: Scene, random: &mut Random) -> Segment2 {
    let Segment { start, end } = scene.segment(random);
    Segment2::new(start.truncate(), end.truncate())
}

fn shooting_range<T: Shadow>(setup: &mut Setup) -> (Ray2, f32, Data<T>) {
    let scene = Scene::new(&mut setup.random);
    let Ray { origin, direction } = scene.ray(&mut setup.random);
    let ray = Ray2 { origin: origin.truncate(), direction: direction.truncate().normalize() };
    (ray, scene.max_distance(&mut setup.random), setup.state(|random| T::of(scene.small(random))))
}

fn ray_hits2<T: Shadow>(setup: &mut Setup) -> Trial {
    let (ray, max, shapes) = shooting_range::<T>(setup);
    Trial::expect(setup.mask(), |i, _| shapes[i].hit_by(ray).is_some_and(|at| at <= max))
        .from(move |kernels, hit| kernels.ray_hits2(&ray, max, &shapes, hit))
}

fn nearest_hit2<T: Shadow>(setup: &mut Setup) -> Trial {
    let (ray, max, shapes) = shooting_range::<T>(setup);
    Trial::expect(None, |_, _| least(&shapes, max, |_, shape| shape.hit_by(ray)))
        .from(move |kernels, hit| *hit = stored(kernels.nearest_hit(&ray, max, &shapes)))
}

fn nearest_hit2_among(setup: &mut Setup) -> Trial {
    let (ray, max, shapes) = shooting_range::<Circle>(setup);
    let among = Mask::clone(&setup.mask());
    let distance = |i, shape: Circle| shape.hit_by(ray).filter(|_| among.contains(i));
    Trial::expect(None, |_, _| least(&shapes, max, distance)).from(move |kernels, hit| {
        *hit = stored(kernels.nearest_hit_among(&ray, max, &shapes, &among))
    })
}

fn one_and_many<One: Shadow, Many: Shadow>(setup: &mut Setup) -> (One, Data<Many>) {
    let scene = Scene::new(&mut setup.random);
    (One::of(scene.large(&mut setup.random)), setup.input(|random| Many::of(scene.small(random))))
}

fn shapes_in_circle<T: Shadow + Solid>(
    setup: &mut Setup,
    overlaps: fn(Circle, T) -> bool,
) -> Trial {
    let (circle, shapes) = one_and_many::<Circle, T>(setup);
    Trial::expect(setup.mask(), |i, _| overlaps(circle, shapes[i]))
        .from(move |kernels, overlap| kernels.shapes_in_sphere(&circle, &shapes, overlap))
}

fn shapes_in_aabb2<T: Shadow + Solid>(setup: &mut Setup, overlaps: fn(Aabb2, T) -> bool) -> Trial {
    let (aabb, shapes) = one_and_many::<Aabb2, T>(setup);
    Trial::expect(setup.mask(), |i, _| overlaps(aabb, shapes[i]))
        .from(move |kernels, overlap| kernels.shapes_in_aabb(&aabb, &shapes, overlap))
}

fn scattered(setup: &mut Setup) -> (Scene, Data<Vec2>) {
    let scene = Scene::new(&mut setup.random);
    (scene, setup.input(|random| scene.point(random).truncate()))
}

fn points_in_aabb2(setup: &mut Setup) -> Trial {
    let (scene, points) = scattered(setup);
    let aabb = Aabb2::of(scene.large(&mut setup.random));
    Trial::expect(setup.mask(), |i, _| aabb.contains(points[i]))
        .from(move |kernels, inside| kernels.points_in_aabb(&aabb, &points, inside))
}

fn distance_to_segment2(setup: &mut Setup) -> Trial {
    let (scene, points) = scattered(setup);
    let segment = segment(scene, &mut setup.random);
    Trial::expect(setup.output(), |i, _| segment.distance(points[i]))
        .from(move |kernels, out| kernels.distance_to_segment(&segment, &points, out))
}

fn closest_point_on_segment2(setup: &mut Setup) -> Trial {
    let (scene, points) = scattered(setup);
    let segments = setup.input(|random| segment(scene, random));
    Trial::expect(setup.output(), |i, _| segments[i].closest_point(points[i]))
        .from(move |kernels, out| kernels.closest_point_on_segment(&segments, &points, out))
}

fn intersect_segments(setup: &mut Setup) -> Trial {
    let scene = Scene::new(&mut setup.random);
    let [paths, walls] = [(); 2].map(|()| setup.input(|random| segment(scene, random)));
    Trial::expect(setup.output(), |i, _| paths[i].intersect(walls[i]).unwrap_or(f32::INFINITY))
        .from(move |kernels, out| kernels.intersect_segments(&paths, &walls, out))
}
