use swathe_scalar::{
    Aabb, Aabb2, Capsule, Circle, Obb, Plane, Ray, Ray2, Segment, Segment2, Sphere, Triangle, Vec2,
    Vec3,
};

use crate::support::Random;

twin_type!(Plane => swathe_simd::PlanexN<L>);
twin_type!(Sphere => swathe_simd::SpherexN<L>);
twin_type!(Ray => swathe_simd::RayxN<L>);
twin_type!(Segment => swathe_simd::SegmentxN<L>);
twin_type!(Triangle => swathe_simd::TrianglexN<L>);
twin_type!(Capsule => swathe_simd::CapsulexN<L>);
twin_type!(Obb => swathe_simd::ObbxN<L>);
twin_type!(Ray2 => swathe_simd::Ray2xN<L>);
twin_type!(Segment2 => swathe_simd::Segment2xN<L>);
twin_type!(Circle => swathe_simd::CirclexN<L>);
twin_type!(Aabb2 => swathe_simd::Aabb2xN<L>);

/// Draws the shapes of one entity, all at one scale, so that tiny and huge ones meet too.
struct Scene<'a> {
    random: &'a mut Random,
    scale: f32,
    /// Whole coordinates make shapes touch exactly.
    on_grid: bool,
}

fn scenes<T>(draw: impl Fn(&mut Scene) -> T) -> impl FnMut(&mut Random) -> T {
    move |random| {
        let scale = if random.rarely(2) { random.around(1e-25, 1e-24) } else { 1.0 };
        let scale = if random.rarely(6) { 1e24 } else { scale };
        draw(&mut Scene { on_grid: random.rarely(2), scale, random })
    }
}

impl Scene<'_> {
    fn number(&mut self, low: f32, high: f32) -> f32 {
        if self.random.rarely(40) {
            return self.random.any();
        }
        let number = self.random.between(low, high);
        self.scale * if self.on_grid { number.round() } else { number }
    }

    fn point(&mut self) -> Vec3 {
        Vec3::from_array([(); 3].map(|()| self.number(-2.0, 2.0)))
    }

    fn direction(&mut self) -> Vec3 {
        if self.random.rarely(20) { self.random.any() } else { self.point().normalize() }
    }

    /// Now and then, a direction or a normal is not of unit length.
    fn length(&mut self) -> f32 {
        let length = self.number(0.0, 8.0);
        if length < 2.0 { length } else { 1.0 }
    }

    fn ray(&mut self) -> Ray {
        Ray { origin: self.point(), direction: self.direction() * self.length() }
    }

    fn plane(&mut self) -> Plane {
        Plane { normal: self.direction() * self.length(), d: self.number(-2.0, 2.0) }
    }

    fn sphere(&mut self) -> Sphere {
        Sphere::new(self.point(), self.number(-0.2, 2.0))
    }

    fn aabb(&mut self) -> Aabb {
        let half_size = Vec3::from_array([(); 3].map(|()| self.number(-0.1, 2.0)));
        Aabb::from_center_half_size(self.point(), half_size)
    }

    fn segment(&mut self) -> Segment {
        let start = self.point();
        Segment::new(start, if self.random.rarely(8) { start } else { self.point() })
    }

    fn triangle(&mut self) -> Triangle {
        let edge = self.segment();
        let corner = if self.random.rarely(4) { edge.point_at(0.3) } else { self.point() };
        let mut corners = [edge.start, edge.end, corner];
        corners.rotate_left(self.random.bits() as usize % 3);
        bytemuck::cast(corners)
    }

    fn capsule(&mut self) -> Capsule {
        let axis = self.segment();
        Capsule::new(axis.start, axis.end, self.number(-0.1, 1.0))
    }

    fn obb(&mut self) -> Obb {
        let aabb = self.aabb();
        Obb::new(aabb.center(), aabb.half_size(), self.random.any())
    }

    fn ray2(&mut self) -> Ray2 {
        Ray2 { origin: self.point().truncate(), direction: self.direction().truncate().normalize() }
    }

    fn segment2(&mut self) -> Segment2 {
        let segment = self.segment();
        Segment2::new(segment.start.truncate(), segment.end.truncate())
    }

    /// Now and then it starts within rounding of `point`.
    fn segment2_from(&mut self, point: Vec2) -> Segment2 {
        let segment = self.segment2();
        if self.random.rarely(2) { Segment2 { start: point, ..segment } } else { segment }
    }

    fn circle(&mut self) -> Circle {
        Circle::new(self.point().truncate(), self.number(-0.2, 2.0))
    }

    fn aabb2(&mut self) -> Aabb2 {
        let aabb = self.aabb();
        Aabb2::new(aabb.min.truncate(), aabb.max.truncate())
    }
}

#[test]
fn rays_hit_alike() {
    twins!(scenes(|s| (s.ray(), s.plane())), |ray: Ray, plane: Plane| -> Option<f32> {
        ray.intersect_plane(plane)
    });
    twins!(scenes(|s| (s.ray(), s.sphere())), |ray: Ray, sphere: Sphere| -> Option<f32> {
        ray.intersect_sphere(sphere)
    });
    twins!(scenes(|s| (s.ray(), s.aabb())), |ray: Ray, aabb: Aabb| -> Option<f32> {
        ray.intersect_aabb(aabb)
    });
    twins!(scenes(|s| (s.ray(), s.triangle())), |ray: Ray, triangle: Triangle| -> Option<f32> {
        ray.intersect_triangle(triangle)
    });
}

#[test]
fn solids_overlap_alike() {
    twins!(scenes(|s| (s.sphere(), s.sphere())), |a: Sphere, b: Sphere| -> (bool, bool) {
        (a.overlaps(b), a.contains(b.center))
    });
    twins!(scenes(|s| (s.aabb(), s.sphere())), |a: Aabb, b: Sphere| -> (bool, bool) {
        (a.overlaps_sphere(b), a.contains(b.center))
    });
    twins!(scenes(|s| (s.aabb(), s.aabb())), |a: Aabb, b: Aabb| -> (bool, bool, bool) {
        (a.overlaps(b), a.contains_aabb(b), a.is_empty())
    });
    twins!(scenes(|s| (s.circle(), s.circle())), |a: Circle, b: Circle| -> (bool, bool) {
        (a.overlaps(b), a.contains(b.center))
    });
    twins!(scenes(|s| (s.aabb2(), s.circle())), |a: Aabb2, b: Circle| -> (bool, bool) {
        (a.overlaps_circle(b), a.contains(b.center))
    });
    twins!(scenes(|s| (s.aabb2(), s.aabb2())), |a: Aabb2, b: Aabb2| -> bool { a.overlaps(b) });
}

#[test]
fn closest_points_are_alike() {
    twins!(scenes(|s| (s.sphere(), s.point())), |shape: Sphere, point: Vec3| -> (Vec3, f32) {
        (shape.closest_point(point), shape.distance(point))
    });
    twins!(scenes(|s| (s.aabb(), s.point())), |shape: Aabb, point: Vec3| -> (Vec3, f32) {
        (shape.closest_point(point), shape.distance(point))
    });
    twins!(scenes(|s| (s.ray(), s.point())), |shape: Ray, point: Vec3| -> (Vec3, f32) {
        (shape.closest_point(point), shape.distance(point))
    });
    twins!(scenes(|s| (s.segment(), s.point())), |shape: Segment, point: Vec3| -> (Vec3, f32) {
        (shape.closest_point(point), shape.distance(point))
    });
    twins!(scenes(|s| (s.circle(), s.aabb2())), |a: Circle, b: Aabb2| -> (Vec2, f32, Vec2, f32) {
        (a.closest_point(b.min), a.distance(b.min), b.closest_point(a.center), b.distance(a.center))
    });
    twins!(scenes(|s| (s.plane(), s.point())), |plane: Plane,
                                                p: Vec3|
     -> (Vec3, f32, bool, bool) {
        let behind = plane.flipped().signed_distance(p);
        (plane.closest_point(p), behind, plane.has_in_front(p), plane.has_behind(p))
    });
}

#[test]
fn shapes_measure_alike() {
    twins!(scenes(|s| (s.triangle(),)), |triangle: Triangle| -> (Vec3, f32, (Vec3, f32)) {
        (triangle.normal(), triangle.area(), triangle.normal_and_area())
    });
    twins!(scenes(|s| (s.aabb(), s.point())), |aabb: Aabb,
                                               margin: Vec3|
     -> (Vec3, Vec3, Vec3, Aabb) {
        (aabb.center(), aabb.size(), aabb.half_size(), aabb.expanded(margin))
    });
    twins!(scenes(|s| (s.sphere(), s.segment())), |sphere: Sphere, edge: Segment| -> (Aabb, f32) {
        (sphere.bounds(), edge.length())
    });
}

#[test]
fn flat_rays_and_segments_hit_alike() {
    twins!(scenes(|s| (s.ray2(), s.circle(), s.aabb2())), |ray: Ray2,
                                                           circle: Circle,
                                                           aabb: Aabb2|
     -> (Option<f32>, Option<f32>) {
        (ray.intersect_circle(circle), ray.intersect_aabb(aabb))
    });
    let ray_and_wall = scenes(|s| {
        let (ray, distance) = (s.ray2(), s.number(-1.0, 2.0));
        (ray, s.segment2_from(ray.point_at(distance)))
    });
    twins!(ray_and_wall, |ray: Ray2, wall: Segment2| -> Option<f32> { ray.intersect(wall) } lanes {
        ray.intersect_segment(wall)
    });
    let step_and_wall = scenes(|s| {
        let step = s.segment2();
        (step, s.segment2_from(step.point_at(0.3)))
    });
    twins!(step_and_wall, |a: Segment2, b: Segment2| -> (Option<f32>, Option<f32>) {
        (a.intersect(b), b.intersect(a))
    } lanes {
        (a.intersect_segment(b), b.intersect_segment(a))
    });
}

#[test]
fn flat_shapes_measure_alike() {
    twins!(scenes(|s| (s.ray2(), s.circle())), |ray: Ray2,
                                                c: Circle|
     -> (Vec2, Vec2, f32, Aabb2) {
        (ray.point_at(c.radius), ray.closest_point(c.center), ray.distance(c.center), c.bounds())
    });
    twins!(scenes(|s| (s.segment2(), s.circle())), |s: Segment2,
                                                    c: Circle|
     -> (f32, Vec2, f32, Vec2, f32) {
        let p = c.center;
        (s.length(), s.point_at(c.radius), s.closest_fraction(p), s.closest_point(p), s.distance(p))
    });
    twins!(scenes(|s| (s.aabb2(), s.aabb2())), |a: Aabb2,
                                                b: Aabb2|
     -> (Aabb2, Aabb2, Aabb2, bool, bool) {
        (a.union(b), a.including(b.min), a.expanded(b.max), a.contains_aabb(b), a.is_empty())
    });
    twins!(scenes(|s| (s.aabb2(),)), |a: Aabb2| -> (Aabb2, Vec2) {
        (Aabb2::from_center_half_size(a.center(), a.half_size()), a.size())
    } lanes {
        (swathe_simd::Aabb2xN::from_center_half_size(a.center(), a.half_size()), a.size())
    });
}

#[test]
fn capsules_meet_shapes_alike() {
    macro_rules! against {
        ($($draw:ident: $shape:ident),+) => {$(
            twins!(
                scenes(|s| (s.capsule(), s.point(), s.number(-0.1, 3.0), s.$draw())),
                |capsule: Capsule, way: Vec3, max: f32, shape: $shape| -> (Option<f32>, Option<f32>, bool) {
                    let distance = Some(capsule.distance_to(shape)).filter(|it| *it <= max && it.is_finite());
                    (capsule.cast(way, max, shape).map(|hit| hit.distance), distance, capsule.overlaps(shape))
                } lanes {
                    (capsule.cast(way, max, shape), capsule.distance_within(max, shape), capsule.overlaps(shape))
                }
            );
        )+};
    }
    against!(sphere: Sphere, capsule: Capsule, aabb: Aabb, obb: Obb, triangle: Triangle);
    twins!(scenes(|s| (s.ray(), s.capsule(), s.obb())), |ray: Ray,
                                                         capsule: Capsule,
                                                         obb: Obb|
     -> (Option<f32>, Option<f32>, Aabb) {
        (ray.intersect_capsule(capsule), ray.intersect_obb(obb), capsule.bounds())
    });
}
