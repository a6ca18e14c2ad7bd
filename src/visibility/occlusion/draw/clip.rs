//! Where `f32` is precise enough for a chunk, and clipping in `f64` for its other triangles.
//!
//! A vertex is *easy* if it is beyond the near plane, inside a guard band round the buffer, and so far
//! from the eye that rounding moves it by less than `DRIFT`. A triangle with any other vertex is clipped
//! to where the same holds in `f64`. Its easy vertices keep the positions that its neighbours use, and
//! an edge is cut at the same point from either side, so the outline stays closed.

use arrayvec::ArrayVec;

use super::canvas::MARGIN;
use crate::visibility::occlusion::lens::{HUGE, TINY};
use crate::visibility::occlusion::projection::{
    AHEAD, NEAR, Projection, Row, X, Y, determinant, dot, widen,
};
use crate::{Aabb, Vec3, Vec4};

/// How far projecting may move a vertex, in pixels. The rest of the margin is for painting.
const DRIFT: f64 = MARGIN as f64 / 2.0;
/// The rounding of a projected coordinate, as a share of its terms: eight steps in `f32`, or 64 in `f64`.
const SINGLE: f64 = 4.8e-7;
const DOUBLE: f64 = 7.2e-15;
/// The share of a nearness that is taken off. The divisor's rounding is at most `DRIFT / 256` of it.
pub(super) const DEPTH_MARGIN: f32 = 1e-4;

/// What keeps a chunk's vertices within their margins, at one precision.
pub(super) struct Limits {
    /// The least divisor: the distance ahead in a perspective, and otherwise 1.
    pub(super) divisor: f64,
    /// The least value of the `NEAR` row.
    pub(super) near: f64,
    /// The rounding of the distance ahead.
    pub(super) ahead: f64,
}

/// A view of one chunk.
pub(super) struct Clipper<'a> {
    pub(super) projection: &'a Projection,
    /// The rows from `X` to `NEAR` in `f32`, for offsets from `center`.
    pub(super) rows: [Vec4; 4],
    pub(super) center: Vec3,
    /// How far the guard band reaches from the middle of the buffer.
    pub(super) guard: f32,
    pub(super) single: Limits,
    double: Limits,
}

/// A corner of a clipped triangle.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    /// The values of the rows from `X` to `NEAR`.
    values: Row,
    /// Which corner of the triangle it is, if any.
    pub(super) original: Option<u8>,
    /// Which edge of the triangle leads to the next corner, unless a cut does.
    pub(super) edge: Option<u8>,
}

/// Each of six planes adds one corner to a convex polygon, but up to half as many again if rounding bent it.
pub(super) const MAX_CORNERS: usize = 28;

impl<'a> Clipper<'a> {
    /// Returns `None` if the chunk's coordinates could overflow.
    #[inline]
    pub(super) fn new(projection: &'a Projection, bounds: Aabb) -> Option<Self> {
        let center = bounds.center();
        let rows = [X, Y, AHEAD, NEAR].map(|row| projection.rounded(row, center));
        let half = widen((bounds.max - center).max(center - bounds.min).extend(1.0));
        let reach = widen(bounds.min.abs().max(bounds.max.abs()).extend(1.0));
        let double = [X, Y, AHEAD, NEAR]
            .map(|row| dot(projection.magnitudes[row], reach) * DOUBLE + f64::from(TINY));
        let single = [X, Y, AHEAD, NEAR]
            .map(|row| dot(widen(rows[row].abs()), half) * SINGLE + 2.0 * double[row]);

        let guard = (projection.half_size.max_element() * 2.0).max(256.0);
        let limits = |[x, y, ahead, near]: Row| {
            let divisor = if projection.is_perspective { ahead } else { 0.0 };
            Limits {
                divisor: (x.max(y) + f64::from(guard) * divisor) / DRIFT,
                near: 2.0 * near,
                ahead,
            }
        };
        (single.iter().sum::<f64>() < f64::from(HUGE)).then(|| Self {
            projection,
            rows,
            center,
            guard,
            single: limits(single),
            double: limits(double),
        })
    }

    #[inline]
    pub(super) fn faces_eye(&self, triangle: [Vec3; 3]) -> bool {
        let area =
            determinant(self.values(triangle).map(|it| [it[X], it[Y], self.divisor(it), 0.0]));
        if self.projection.is_clockwise { area > 0.0 } else { area < 0.0 }
    }

    #[inline]
    pub(super) fn clip(&self, triangle: [Vec3; 3]) -> ArrayVec<Corner, MAX_CORNERS> {
        let corner = |(values, index)| Corner { values, original: Some(index), edge: Some(index) };
        let mut polygon = self.values(triangle).into_iter().zip(0..).map(corner).collect();
        cut(&mut polygon, |it| it[NEAR] - self.double.near);
        // An easy vertex is inside these planes, whichever way it was rounded.
        let guard = f64::from(self.guard) + 1.0;
        for (axis, sign) in [(X, 1.0), (X, -1.0), (Y, 1.0), (Y, -1.0)] {
            cut(&mut polygon, |it| guard * self.divisor(it) + sign * it[axis]);
        }
        cut(&mut polygon, |it| self.divisor(it) - self.double.divisor);
        polygon
    }

    /// Returns a corner's position in the buffer, and its nearness.
    #[inline]
    pub(super) fn project(&self, Corner { values, .. }: &Corner) -> Vec3 {
        let Projection { is_perspective, half_size, .. } = self.projection;
        let scale = 1.0 / self.divisor(*values);
        let nearness =
            if *is_perspective { scale } else { -(values[AHEAD] + self.double.ahead) } as f32;
        let [x, y] = [X, Y].map(|axis| (values[axis] * scale + f64::from(half_size[axis])) as f32);
        Vec3::new(x, y, nearness - nearness.abs() * DEPTH_MARGIN)
    }

    #[inline]
    fn values(&self, triangle: [Vec3; 3]) -> [Row; 3] {
        triangle.map(|corner| {
            let offset = self.projection.offset(corner);
            [X, Y, AHEAD, NEAR].map(|row| dot(self.projection.rows[row], offset))
        })
    }

    #[inline]
    fn divisor(&self, values: Row) -> f64 {
        if self.projection.is_perspective { values[AHEAD] } else { 1.0 }
    }
}

/// Keeps the part of `polygon` where `height` is not negative.
#[inline]
fn cut(polygon: &mut ArrayVec<Corner, MAX_CORNERS>, height: impl Fn(Row) -> f64) {
    if polygon.iter().all(|corner| height(corner.values) >= 0.0) {
        return;
    }
    let whole = polygon.take();
    for (from, to) in whole.iter().zip(whole.iter().cycle().skip(1)) {
        // It goes from the inside out, so that both triangles at an edge get the same point.
        let crossing = |inside: Row, outside: Row, edge| {
            let share = height(inside) / (height(inside) - height(outside));
            let values =
                core::array::from_fn(|row| inside[row] + (outside[row] - inside[row]) * share);
            Corner { values, original: None, edge }
        };
        match (height(from.values) >= 0.0, height(to.values) >= 0.0) {
            (true, true) => polygon.push(*from),
            (true, false) => polygon.extend([*from, crossing(from.values, to.values, None)]),
            (false, true) => polygon.push(crossing(to.values, from.values, from.edge)),
            (false, false) => {}
        }
    }
}
