//! The triangle.

use super::precise::Precise;
use super::thresholds::SLIVER_SINE_SQUARED;
use crate::algebra::vector::length::is_ordinary;
use crate::{Vec3, math};

/// Three corners and the surface between them.
///
/// ```
/// # use swathe_scalar::{Triangle, Vec3};
/// let sail = Triangle::new(Vec3::ZERO, Vec3::X * 4.0, Vec3::Y * 3.0);
/// assert_eq!(sail.normal_and_area(), (Vec3::Z, 6.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Triangle {
    /// The first corner.
    pub a: Vec3,
    /// The second corner.
    pub b: Vec3,
    /// The third corner.
    pub c: Vec3,
}

impl Triangle {
    /// Creates a triangle.
    #[inline]
    #[must_use]
    pub const fn new(a: Vec3, b: Vec3, c: Vec3) -> Self {
        Self { a, b, c }
    }

    /// Returns the unit vector along `(b - a).cross(c - a)`, or zero if there is no area.
    ///
    /// Within `2e-5` at any size and however thin the triangle, and within `5e-7` if the angle at
    /// `a` is from 30 to 150 degrees.
    #[inline]
    #[must_use]
    pub fn normal(self) -> Vec3 {
        self.normal_and_area().0
    }

    /// Like [`normal`](Self::normal), but `None` if the triangle has no area or is not finite.
    #[inline]
    #[must_use]
    pub fn try_normal(self) -> Option<Vec3> {
        Some(self.normal()).filter(|normal| normal.is_normalized())
    }

    /// Returns the area. Its relative error has the bounds of [`normal`](Self::normal).
    #[inline]
    #[must_use]
    pub fn area(self) -> f32 {
        self.normal_and_area().1
    }

    /// Returns both [`normal`](Self::normal) and [`area`](Self::area), for the price of one.
    #[inline]
    #[must_use]
    pub fn normal_and_area(self) -> (Vec3, f32) {
        let (u, v) = (self.b - self.a, self.c - self.a);
        let cross = u.cross(v);
        let square = cross.length_squared();
        let sliver = u.length_squared() * v.length_squared() * SLIVER_SINE_SQUARED;
        if is_ordinary(square) && square >= sliver {
            let length = math::sqrt(square);
            (cross * (1.0 / length), length * 0.5)
        } else {
            self.precise_normal_and_area()
        }
    }

    #[inline]
    pub(super) fn has_area(self) -> bool {
        self.precise_cross().length_squared() > 0.0
    }

    #[inline]
    fn precise_cross(self) -> Precise {
        Precise::between(self.a, self.b).cross(Precise::between(self.a, self.c))
    }

    #[cold]
    #[inline]
    fn precise_normal_and_area(self) -> (Vec3, f32) {
        let cross = self.precise_cross();
        let length = cross.length();
        let normal = if length == 0.0 { Vec3::ZERO } else { (cross * (1.0 / length)).rounded() };
        (normal, (length * 0.5) as f32)
    }

    /// Returns the weights of `a`, `b` and `c` that give `point`, or its projection on the triangle's
    /// plane. They sum to 1, and none is negative inside the triangle.
    ///
    /// It is `None` if the triangle has no area, or a weight would not be finite.
    #[inline]
    #[must_use]
    pub fn barycentric(self, point: Vec3) -> Option<Vec3> {
        Some(self.precise_weights(point).rounded()).filter(|weights| weights.is_finite())
    }

    #[inline]
    fn precise_weights(self, point: Vec3) -> Precise {
        let (u, v) = (Precise::between(self.a, self.b), Precise::between(self.a, self.c));
        let (normal, offset) = (u.cross(v), Precise::between(self.a, point));
        let [y, z] = [offset.cross(v), u.cross(offset)]
            .map(|part| part.dot(normal) / normal.length_squared());
        Precise { x: 1.0 - y - z, y, z }
    }

    /// Returns the point of the triangle nearest to `point`, worked out in `f64` and rounded once.
    /// A triangle of no area counts as its edges.
    #[inline]
    #[must_use]
    pub fn closest_point(self, point: Vec3) -> Vec3 {
        // Space falls into seven regions, which are nearest to a corner, an edge or the face.
        let [a, b, c, target] = [self.a, self.b, self.c, point].map(Precise::of);
        let (ab, bc, ca) = (b - a, c - b, a - c);
        let (from_a, from_b, from_c) = (target - a, target - b, target - c);
        let (past_a, before_a) = (from_a.dot(ab), from_a.dot(ca));
        if (past_a <= 0.0) & (before_a >= 0.0) {
            return self.a;
        }
        let (past_b, before_b) = (from_b.dot(bc), from_b.dot(ab));
        if (past_b <= 0.0) & (before_b >= 0.0) {
            return self.b;
        }
        let (past_c, before_c) = (from_c.dot(ca), from_c.dot(bc));
        if (past_c <= 0.0) & (before_c >= 0.0) {
            return self.c;
        }
        let normal = ca.cross(ab);
        for (start, edge, offset, past_start, past_end) in [
            (a, ab, from_a, past_a, before_b),
            (b, bc, from_b, past_b, before_c),
            (c, ca, from_c, past_c, before_a),
        ] {
            if (past_start > 0.0) & (past_end < 0.0) & (offset.cross(edge).dot(normal) >= 0.0) {
                return (start + edge * (past_start / edge.length_squared())).rounded();
            }
        }
        let Precise { y, z, .. } = self.precise_weights(point);
        (a + ab * y + (c - a) * z).rounded()
    }
}
