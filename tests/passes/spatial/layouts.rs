//! Ways for entities to lie, most of them hard on an index.

use fastrand::Rng;
use swathe::{Aabb, Cone, Frustum, Handedness, Plane, Quat, Ray, Vec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Even,
    /// Whole numbers, so that much touches and ties.
    Lattice,
    Equal,
    Line,
    Clumps,
    Outliers,
    EverySize,
    Tiny,
    Vast,
    FarAway,
}

pub const LAYOUTS: [Layout; 10] = {
    use Layout::*;
    [Even, Lattice, Equal, Line, Clumps, Outliers, EverySize, Tiny, Vast, FarAway]
};

pub struct Scene {
    pub layout: Layout,
    pub random: Rng,
}

impl Scene {
    pub fn new(layout: Layout, seed: u64) -> Self {
        Self { layout, random: Rng::with_seed(seed) }
    }

    /// Returns about the size of an entity.
    pub fn unit(&self) -> f32 {
        match self.layout {
            Layout::Tiny => 1e-24,
            Layout::Vast => 1e37,
            _ => 1.0,
        }
    }

    pub fn in_cube(&mut self, half: f32) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.random.f32() * 2.0 - 1.0)) * half
    }

    fn magnitude(&mut self) -> f32 {
        f32::from_bits(self.random.u32(10..250) << 23)
    }

    pub fn point(&mut self) -> Vec3 {
        let even = self.in_cube(20.0);
        match self.layout {
            Layout::Lattice => (even * 0.4).round(),
            Layout::Equal => Vec3::splat(3.0),
            Layout::Line => Vec3::new(1.0, even.y * 20.0, -2.0),
            Layout::Clumps => (even * 0.05).round() * 500.0 + self.in_cube(3.0),
            Layout::Outliers if self.random.u8(..100) == 0 => even * self.magnitude(),
            Layout::EverySize if self.random.bool() => even * self.magnitude(),
            Layout::FarAway => even + Vec3::new(4e6, -3e4, 1e7),
            _ => even * self.unit(),
        }
    }

    /// Returns a length that is usually about a unit.
    pub fn length(&mut self) -> f32 {
        let factor = match self.random.u8(..16) {
            0 => return [0.0, -1.0, f32::NAN, f32::INFINITY][self.random.usize(..4)],
            1 => return self.magnitude(),
            2..6 => self.random.u8(1..4).into(),
            6 => 25.0,
            _ => self.random.f32() * 6.0,
        };
        factor * self.unit()
    }

    /// Returns a point that now and then is not finite.
    pub fn any_point(&mut self) -> Vec3 {
        let mut point = self.point();
        if self.random.u8(..60) == 0 {
            let hostile = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
            point[self.random.usize(..3)] = hostile[self.random.usize(..3)];
        }
        point
    }

    /// Returns a box that now and then is empty or not finite.
    pub fn aabb(&mut self) -> Aabb {
        let half = match self.layout {
            Layout::Lattice => self.in_cube(1.0).abs().round(),
            Layout::Equal => Vec3::ONE,
            Layout::EverySize if self.random.u8(..4) == 0 => {
                self.in_cube(1.0).abs() * self.magnitude()
            }
            _ => self.in_cube(self.unit()).abs(),
        };
        match self.random.u8(..100) {
            0 => Aabb::EMPTY,
            1 => Aabb::from_center_half_size(self.point(), -half),
            _ => Aabb::from_center_half_size(self.any_point(), half),
        }
    }

    fn direction(&mut self) -> Vec3 {
        let direction = self.in_cube(1.0);
        let direction = if self.random.bool() { direction.round() } else { direction };
        direction.normalize_or(-Vec3::Y)
    }

    fn eye(&mut self) -> Vec3 {
        let offset = self.in_cube(2.0).round() * self.unit();
        Some(self.point() + offset).filter(|eye| eye.is_finite()).unwrap_or(offset)
    }

    pub fn ray(&mut self) -> Ray {
        let origin = if self.random.bool() { self.eye() } else { self.any_point() };
        Ray { origin, direction: self.direction() }
    }

    pub fn cone(&mut self) -> Cone {
        let angles = [0.0, 0.1, std::f32::consts::FRAC_PI_4, 1.0, 2.0, std::f32::consts::PI];
        let (angle, range) = (angles[self.random.usize(..6)], (3.0 * self.length()).max(0.0));
        Cone::new(self.eye(), self.direction(), angle, range).unwrap()
    }

    pub fn frustum(&mut self) -> Frustum {
        if self.random.bool() {
            let (eye, rotation) = (self.eye(), Quat::from_rotation_arc(Vec3::Z, self.direction()));
            let far = 1.0 + self.random.f32() * 60.0;
            return Frustum::perspective(eye, rotation, 1.5, 1.3, 0.1, far, Handedness::Left)
                .unwrap();
        }
        let planes = (0..self.random.usize(..9)).map(|_| {
            let normal = self.direction();
            Plane { normal, d: 15.0 * self.unit() - normal.dot(self.eye()) }
        });
        Frustum::from_planes(planes.filter(|plane| plane.d.is_finite())).unwrap()
    }
}
