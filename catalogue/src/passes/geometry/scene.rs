//! What the entries for shapes share, in 2D and in 3D.

use swathe::data::Element;
use swathe::geometry::{Nearest, RayTarget};
use swathe::{Aabb, Capsule, Obb, Ray, Segment, Sphere, Triangle, Vec3};

use crate::Random;
use crate::data::Data;
use crate::plan::Setup;

/// Where a trial's shapes are drawn.
///
/// An ordinary one has small shapes spread wide, so a ray hits a few in ten thousand. A hostile one
/// crowds them together, often on a grid where they touch and tie exactly, and at any scale.
#[derive(Clone, Copy)]
pub(super) struct Scene {
    reach: f32,
    on_grid: bool,
    scale: f32,
}

impl Scene {
    pub(super) fn new(random: &mut Random) -> Self {
        let scale =
            if random.rarely(3) { random.pick(&[1e-40, 1e-22, 1e-15, 1e19, 1e30]) } else { 1.0 };
        Self { reach: if random.rarely(1) { 6.0 } else { 100.0 }, on_grid: random.rarely(2), scale }
    }

    fn length(self, random: &mut Random, low: f32, high: f32) -> f32 {
        let length = random.between(low, high);
        self.scale * if self.on_grid { swathe::math::round(length) } else { length }
    }

    fn vector(self, random: &mut Random, low: f32, high: f32) -> Vec3 {
        Vec3::from_array([(); 3].map(|()| self.length(random, low, high)))
    }

    fn place(self, random: &mut Random) -> Vec3 {
        self.vector(random, -self.reach, self.reach)
    }

    pub(super) fn point(self, random: &mut Random) -> Vec3 {
        let point = self.place(random);
        random.spoil(point)
    }

    pub(super) fn segment(self, random: &mut Random) -> Segment {
        let start = self.point(random);
        Segment::new(start, if random.rarely(5) { start } else { self.point(random) })
    }

    pub(super) fn ray(self, random: &mut Random) -> Ray {
        let direction = if self.on_grid {
            random.pick(&Vec3::AXES) * random.pick(&[1.0, -1.0])
        } else {
            random.direction()
        };
        let ray = Ray { origin: self.place(random) * 0.5, direction };
        if random.rarely(3) { random.spoil(ray) } else { ray }
    }

    pub(super) fn max_distance(self, random: &mut Random) -> f32 {
        let finite = self.length(random, 0.0, 5.0);
        if random.rarely(3) { random.spoil(finite) } else { f32::INFINITY }
    }

    /// Draws the one shape that many are tested against.
    pub(super) fn large<T: Shape>(self, random: &mut Random) -> T {
        T::around(self.place(random) * 0.5, self, self.reach, random)
    }

    pub(super) fn small<T: Shape>(self, random: &mut Random) -> T {
        T::around(self.place(random), self, 3.0, random)
    }
}

pub(super) trait Shape: RayTarget<Ray = Ray, Sphere = Sphere, Aabb = Aabb> {
    fn around(center: Vec3, scene: Scene, size: f32, random: &mut Random) -> Self;
    fn hit_by(self, ray: Ray) -> Option<f32>;
}

impl Shape for Sphere {
    fn around(center: Vec3, scene: Scene, size: f32, random: &mut Random) -> Self {
        let sphere = Self::new(center, scene.length(random, 0.0, size));
        random.spoil(sphere)
    }

    fn hit_by(self, ray: Ray) -> Option<f32> {
        ray.intersect_sphere(self)
    }
}

impl Shape for Aabb {
    fn around(center: Vec3, scene: Scene, size: f32, random: &mut Random) -> Self {
        let aabb = Self::from_center_half_size(center, scene.vector(random, 0.0, size));
        if random.rarely(30) { Self::EMPTY } else { random.spoil(aabb) }
    }

    fn hit_by(self, ray: Ray) -> Option<f32> {
        ray.intersect_aabb(self)
    }
}

impl Shape for Triangle {
    fn around(center: Vec3, scene: Scene, size: f32, random: &mut Random) -> Self {
        let [a, b, c] = [(); 3].map(|()| center + scene.vector(random, -size, size));
        let triangle = Self::new(a, b, if random.rarely(10) { a.lerp(b, 0.25) } else { c });
        random.spoil(triangle)
    }

    fn hit_by(self, ray: Ray) -> Option<f32> {
        ray.intersect_triangle(self)
    }
}

impl Shape for Capsule {
    fn around(center: Vec3, scene: Scene, size: f32, random: &mut Random) -> Self {
        let half = if random.rarely(5) { Vec3::ZERO } else { scene.vector(random, -size, size) };
        let capsule =
            Self::new(center - half, center + half, scene.length(random, 0.0, size * 0.5));
        random.spoil(capsule)
    }

    fn hit_by(self, ray: Ray) -> Option<f32> {
        ray.intersect_capsule(self)
    }
}

impl Shape for Obb {
    fn around(center: Vec3, scene: Scene, size: f32, random: &mut Random) -> Self {
        let obb = Self::new(center, scene.vector(random, 0.0, size), random.rotation());
        random.spoil(obb)
    }

    fn hit_by(self, ray: Ray) -> Option<f32> {
        ray.intersect_obb(self)
    }
}

/// Draws a ray, its greatest distance, and the shapes to cast it at.
pub(super) fn shooting_range<T: Shape>(setup: &mut Setup) -> (Ray, f32, Data<T>) {
    let scene = Scene::new(&mut setup.random);
    let (ray, max_distance) = (scene.ray(&mut setup.random), scene.max_distance(&mut setup.random));
    (ray, max_distance, setup.state(|random| scene.small(random)))
}

/// Returns the least finite distance and its index, as the floats that a trial can store.
pub(super) fn least<T: Element>(
    items: &Data<T>,
    max_distance: f32,
    distance: impl Fn(usize, T) -> Option<f32>,
) -> Option<[f32; 2]> {
    let found = (0..items.len()).filter_map(|i| Some([distance(i, items[i])?, i as f32]));
    found
        .filter(|[distance, _]| distance.is_finite() && *distance <= max_distance)
        .reduce(|best, next| if next[0] < best[0] { next } else { best })
}

pub(super) fn stored(found: Option<Nearest>) -> Option<[f32; 2]> {
    found.map(|found| [found.distance, found.index as f32])
}
