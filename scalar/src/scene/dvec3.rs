//! Positions in `f64`.

use core::fmt;
use core::ops::{Add, AddAssign, Sub, SubAssign};

use crate::Vec3;

/// A position in a large world. At 40 km an `f32` moves in steps of 4 mm, and this in steps of 7 pm.
///
/// Only positions need that. Keep velocities, rotations and sizes in `f32`, and take positions
/// [relative to](Self::relative_to) an origin near the camera for everything else.
///
/// To load every bit of one from JSON, turn on `serde_json`'s `float_roundtrip` feature.
///
/// ```
/// # use swathe_scalar::{DVec3, Vec3};
/// let start = DVec3::new(40_000.0, 0.0, 0.0);
/// let snail = start.advance(Vec3::X * 0.001, 0.5);
/// assert_eq!(snail.relative_to(start), Vec3::X * 0.0005);
/// ```
#[doc(alias = "double3", alias = "Vector3d")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct DVec3 {
    /// The first coordinate.
    pub x: f64,
    /// The second coordinate.
    pub y: f64,
    /// The third coordinate.
    pub z: f64,
}

impl DVec3 {
    /// The world's origin.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);

    /// Creates a position.
    #[inline]
    #[must_use]
    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    /// Returns the coordinates.
    #[inline]
    #[must_use]
    pub const fn to_array(self) -> [f64; 3] {
        [self.x, self.y, self.z]
    }

    /// Rounds each coordinate to the nearest `f32`.
    #[inline]
    #[must_use]
    pub const fn as_vec3(self) -> Vec3 {
        Vec3::new(self.x as f32, self.y as f32, self.z as f32)
    }

    /// Returns whether no coordinate is infinite or NaN.
    #[inline]
    #[must_use]
    pub const fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite() && self.z.is_finite()
    }

    /// Returns the offset from `origin`, within `6e-8` of its own size in each coordinate.
    #[inline]
    #[must_use]
    pub fn relative_to(self, origin: Self) -> Vec3 {
        (self - origin).as_vec3()
    }

    /// Returns the distance to `other`, with the precision of an `f32`.
    #[inline]
    #[must_use]
    pub fn distance(self, other: Self) -> f32 {
        self.relative_to(other).length()
    }

    /// Goes from `self` at 0 to `end` at 1, as between two fixed steps.
    ///
    /// ```
    /// # use swathe_scalar::DVec3;
    /// let (last, next) = (DVec3::new(1e9, 0.0, 0.0), DVec3::new(1e9 + 1.0, 0.0, 0.0));
    /// assert_eq!(last.lerp(next, 0.25).distance(last), 0.25);
    /// ```
    #[inline]
    #[must_use]
    pub fn lerp(self, end: Self, t: f32) -> Self {
        let between = |from: f64, to: f64| from + (to - from) * f64::from(t);
        Self::new(between(self.x, end.x), between(self.y, end.y), between(self.z, end.z))
    }

    /// Returns the position after `dt` seconds at `velocity`. The step is exact, and the sum is
    /// rounded once. If `dt` is zero, negative or NaN, the position stays.
    #[inline]
    #[must_use]
    pub fn advance(self, velocity: Vec3, dt: f32) -> Self {
        let step = |speed: f32| f64::from(speed) * f64::from(dt);
        let moved = self + Self::new(step(velocity.x), step(velocity.y), step(velocity.z));
        if dt > 0.0 { moved } else { self }
    }
}

impl From<Vec3> for DVec3 {
    #[inline]
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self::new(x.into(), y.into(), z.into())
    }
}

impl From<[f64; 3]> for DVec3 {
    #[inline]
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<DVec3> for [f64; 3] {
    #[inline]
    fn from(position: DVec3) -> Self {
        position.to_array()
    }
}

/// Implements an operator for a right side of `DVec3` or `Vec3`.
macro_rules! offset {
    ($trait:ident::$method:ident, $assign:ident::$assign_method:ident) => {
        impl<T: Into<Self>> $trait<T> for DVec3 {
            type Output = Self;

            #[inline]
            fn $method(self, rhs: T) -> Self {
                let Self { x, y, z } = rhs.into();
                Self::new(self.x.$method(x), self.y.$method(y), self.z.$method(z))
            }
        }

        impl<T: Into<Self>> $assign<T> for DVec3 {
            #[inline]
            fn $assign_method(&mut self, rhs: T) {
                *self = self.$method(rhs);
            }
        }
    };
}

offset!(Add::add, AddAssign::add_assign);
offset!(Sub::sub, SubAssign::sub_assign);

impl fmt::Display for DVec3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (before, coordinate) in ["[", ", ", ", "].into_iter().zip(self.to_array()) {
            f.write_str(before)?;
            coordinate.fmt(f)?;
        }
        f.write_str("]")
    }
}
