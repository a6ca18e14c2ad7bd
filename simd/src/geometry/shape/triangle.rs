//! The packet of triangles.

use swathe_scalar::Triangle;
use swathe_scalar::shared::SLIVER_SINE_SQUARED;

use super::precise::or_precise;
use crate::algebra::vector::length::is_ordinary;
use crate::packet::packet;
use crate::{LaneMask, Lanes, Vec3xN, Vec4xN, f32x8};

/// A [`Triangle`] in each lane. Its methods give the bits of their namesakes there.
///
/// ```
/// # use swathe_scalar::{Triangle, Vec3};
/// # use swathe_simd::Trianglex8;
/// let sails = Trianglex8::from_fn(|lane| Triangle::new(Vec3::ZERO, Vec3::X, Vec3::Y * lane as f32));
/// assert_eq!(sails.area().to_array()[..3], [0.0, 0.5, 1.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct TrianglexN<L> {
    /// The first corners.
    pub a: Vec3xN<L>,
    /// The second corners.
    pub b: Vec3xN<L>,
    /// The third corners.
    pub c: Vec3xN<L>,
}

/// Eight [`Triangle`]s. See [`Vec3x8`](crate::Vec3x8) for the instructions that it uses.
pub type Trianglex8 = TrianglexN<f32x8>;

packet!(TrianglexN of Triangle);

impl<L: Lanes> TrianglexN<L> {
    /// Creates a packet from its fields.
    #[inline(always)]
    #[must_use]
    pub const fn new(a: Vec3xN<L>, b: Vec3xN<L>, c: Vec3xN<L>) -> Self {
        Self { a, b, c }
    }

    /// [`Triangle::normal`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn normal(self) -> Vec3xN<L> {
        self.normal_and_area().0
    }

    /// [`Triangle::area`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn area(self) -> L {
        let (_, length, common) = self.measure();
        if common.all() { length * 0.5 } else { self.normal_and_area().1 }
    }

    /// [`Triangle::normal_and_area`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn normal_and_area(self) -> (Vec3xN<L>, L) {
        let (cross, length, common) = self.measure();
        let mut both = (cross * (L::splat(1.0) / length)).extend(length * 0.5);
        if !common.all() {
            // Unused slots and NaN have the same answer at any precision.
            let is_flat = self.has_doubled_corner() & length.cmpeq(0.0);
            let rare = !(common | is_flat | self.a.is_nan() | self.b.is_nan() | self.c.is_nan());
            let quick = Vec4xN::select(is_flat, Vec4xN::default(), both);
            both = or_precise::<L, _, _, _>(rare, quick, self, |triangle, i| {
                let (normal, area) = triangle.lane(i).normal_and_area();
                normal.extend(area)
            });
        }
        (both.truncate(), both.w)
    }

    /// Returns the cross product of two edges, its length, and the lanes in which `f32` is enough.
    #[inline(always)]
    fn measure(self) -> (Vec3xN<L>, L, L::Mask) {
        let (u, v) = (self.b - self.a, self.c - self.a);
        let cross = u.cross(v);
        let square = cross.length_squared();
        let sliver = u.length_squared() * v.length_squared() * SLIVER_SINE_SQUARED;
        (cross, square.sqrt(), is_ordinary(square) & square.cmpge(sliver))
    }

    #[inline(always)]
    pub(super) fn has_doubled_corner(self) -> L::Mask {
        are_equal(self.a, self.b) | are_equal(self.b, self.c) | are_equal(self.c, self.a)
    }
}

#[inline(always)]
fn are_equal<L: Lanes>(a: Vec3xN<L>, b: Vec3xN<L>) -> L::Mask {
    a.x.cmpeq(b.x) & a.y.cmpeq(b.y) & a.z.cmpeq(b.z)
}
