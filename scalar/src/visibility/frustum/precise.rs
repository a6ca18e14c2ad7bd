//! Planes in `f64`. A frustum is built in these, and rounded once.

use core::array::from_fn;
use core::ops::{Add, Mul};

use super::culling::CULLING_SLACK;
use crate::{Plane, Vec3, Vec4, math};

/// The points where `normal . point + d` is zero or more. The normal may have any length.
#[derive(Clone, Copy)]
pub(crate) struct HalfSpace {
    pub normal: [f64; 3],
    pub d: f64,
}

impl HalfSpace {
    pub fn at(self, point: Vec3) -> f64 {
        dot(self.normal, point.to_array().map(f64::from)) + self.d
    }

    pub fn abs(self) -> Self {
        Self { normal: self.normal.map(f64::abs), d: self.d.abs() }
    }

    /// Returns the size of the normal's largest component.
    pub fn steepness(self) -> f64 {
        self.abs().normal.into_iter().fold(0.0, f64::max)
    }

    /// Returns the boundary, facing outwards and moved out by its slack, if it shuts anything out.
    pub fn to_side(self) -> Option<Plane> {
        if self.steepness() == 0.0 {
            return None;
        }
        let scaled = self * (1.0 / self.steepness());
        // Without `std` there is no square root in `f64`. One step of Newton's makes up for it.
        let square = dot(scaled.normal, scaled.normal);
        let root = f64::from(math::sqrt(square as f32));
        let Self { normal, d } = scaled * (2.0 / (root + square / root));

        // The constant term covers products that underflow.
        let d = (d + d.abs() * f64::from(CULLING_SLACK) + f64::from(f32::MIN_POSITIVE)) as f32;
        let normal = Vec3::from_array(normal.map(|component| component as f32));
        (d < f32::INFINITY).then_some(Plane { normal: -normal, d: -math::max(d, f32::MIN) })
    }
}

impl From<Vec4> for HalfSpace {
    fn from(row: Vec4) -> Self {
        Self { normal: row.truncate().to_array().map(f64::from), d: f64::from(row.w) }
    }
}

impl Add for HalfSpace {
    type Output = Self;

    fn add(self, rhs: Self) -> Self {
        Self { normal: from_fn(|axis| self.normal[axis] + rhs.normal[axis]), d: self.d + rhs.d }
    }
}

impl Mul<f64> for HalfSpace {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { normal: self.normal.map(|component| component * factor), d: self.d * factor }
    }
}

pub(crate) fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub(super) fn cross(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}
