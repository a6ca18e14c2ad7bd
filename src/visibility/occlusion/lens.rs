//! Projecting boxes and spheres, in lanes, to rectangles that err outwards.
//!
//! Each coordinate of a projected corner is moved outwards by a bound on its rounding. That bound only
//! grows with the box. So with four times the margin, the footprint of a box holds the footprint of
//! every box inside it, however either was rounded, and a tree can skip what lies under a hidden node.

use swathe_simd::shared::truncate;

use super::projection::{AHEAD, FAR, Projection, X, Y};
use crate::lanes::{AabbxN, SpherexN};
use crate::{LaneMask, Lanes, Vec2, Vec3, Vec3xN, Vec4};

/// The rounding of a projected coordinate, as a share of its terms. Its twelve steps lose at most
/// `7.2e-7`, and the rest is for the renderer's own.
const ROUNDING: f32 = 2e-6;
/// How much of a coordinate the caller's rounding may have taken off a box: two units in the last place.
const PLACING: f32 = 2.4e-7;
/// More than underflow can lose. Its reciprocal is still far from overflow.
pub(super) const TINY: f32 = 1e-30;
/// Where a bound on rounding is below this, nothing has overflowed.
pub(super) const HUGE: f32 = 1e24;

/// The margin for an entity's own box.
pub(super) const OWN: f32 = 1.0;
/// The margin for a box around other boxes.
pub(super) const ENCLOSING: f32 = 4.0;

/// A [`Projection`] in `f32`, for offsets from `anchor`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lens {
    anchor: Vec3,
    /// For `X`, `Y`, `AHEAD` and `FAR`.
    rows: [Vec4; 4],
    pub(super) is_perspective: bool,
    half_size: Vec2,
}

/// Where shapes may appear in the buffer.
pub(super) struct Footprints<L: Lanes> {
    /// A bit for each shape that may be in view. The other lanes may have anything.
    pub(super) in_view: u32,
    /// The first and the last pixel, across and then down.
    pub(super) spans: [[L::Bits; 2]; 2],
    /// No point of the shape has more.
    pub(super) nearness: L,
    /// The pixels in the rectangle, counting those beyond the buffer's edges.
    pub(super) area: L,
}

/// Bounds on the rounding of each row.
struct Errors<L> {
    axes: [L; 2],
    ahead: L,
    far: L,
    sum: L,
}

/// A lower and an upper bound.
type Span<L> = [L; 2];

/// What a shape's geometry says, before the cases that make it meaningless are seen to.
struct Bounds<L: Lanes> {
    /// In pixels from the middle of the buffer.
    spans: [Span<L>; 2],
    nearest: L,
    is_outside: L::Mask,
    is_empty: L::Mask,
    /// It is NaN or huge if any step may have been.
    error: L,
}

impl Lens {
    /// Makes a lens through which everything that is not empty is seen.
    #[inline]
    pub(super) fn undrawn(half_size: Vec2) -> Self {
        Self { anchor: Vec3::ZERO, rows: [Vec4::NAN; 4], is_perspective: false, half_size }
    }

    #[inline]
    pub(super) fn new(projection: &Projection, anchor: Vec3) -> Self {
        let Projection { is_perspective, half_size, .. } = *projection;
        let rows = [X, Y, AHEAD, FAR].map(|row| projection.rounded(row, anchor));
        Self { anchor, rows, is_perspective, half_size }
    }

    /// Returns about the most pixels that a unit of area fills, one unit ahead.
    #[inline]
    pub(super) fn zoom(&self) -> f32 {
        self.rows[X].truncate().length() * self.rows[Y].truncate().length()
    }

    /// Returns about how far ahead of the eye `points` are.
    #[inline(always)]
    pub(super) fn distance<L: Lanes>(&self, points: Vec3xN<L>) -> L {
        value(self.rows[AHEAD], points - self.anchor)
    }

    #[inline(always)]
    pub(super) fn boxes<L: Lanes>(&self, boxes: AabbxN<L>, margin: f32) -> Footprints<L> {
        let [x, y, ahead, far] = self.rows;
        let ends = [boxes.min - self.anchor, boxes.max - self.anchor];
        let (reach, coordinates) =
            (ends[0].abs().max(ends[1].abs()), boxes.min.abs().max(boxes.max.abs()));
        let errors = self.errors(reach, coordinates, margin);
        let [nearest, farthest] = span(ahead, &ends);
        let nearest = nearest - errors.ahead;
        let mut is_outside = span(far, &ends)[1].cmplt(-errors.far);

        let mut spans = [[L::splat(f32::INFINITY), L::splat(f32::NEG_INFINITY)]; 2];
        if self.is_perspective {
            let terms = [terms(x, &ends), terms(y, &ends), terms(ahead, &ends)];
            for corner in 0..8 {
                let scale = L::splat(1.0) / at_corner(&terms[2], corner);
                for axis in 0..2 {
                    let (value, [low, high]) = (at_corner(&terms[axis], corner), spans[axis]);
                    spans[axis] = [
                        low.min((value - errors.axes[axis]) * scale),
                        high.max((value + errors.axes[axis]) * scale),
                    ];
                }
            }
            is_outside |= farthest.cmplt(-errors.ahead);
            let is_around_eye = !(nearest.cmpgt(TINY) | is_outside);
            if is_around_eye.any() {
                for (side, axis) in self.sides() {
                    is_outside |= is_around_eye & span(side, &ends)[1].cmplt(-errors.axes[axis]);
                }
            }
        } else {
            for (axis, pixels) in spans.iter_mut().enumerate() {
                let [low, high] = span(self.rows[axis], &ends);
                *pixels = [low - errors.axes[axis], high + errors.axes[axis]];
            }
        }
        // A maximum may have dropped a NaN.
        let error = errors.sum + (ends[0] + ends[1]).element_sum() * 0.0;
        self.settle(Bounds { spans, nearest, is_outside, is_empty: boxes.is_empty(), error })
    }

    #[inline(always)]
    pub(super) fn spheres<L: Lanes>(&self, spheres: SpherexN<L>) -> Footprints<L> {
        let [_, _, ahead, far] = self.rows;
        let (center, radius) = (spheres.center - self.anchor, spheres.radius);
        let radii = Vec3xN::new(radius, radius, radius);
        let errors = self.errors(center.abs() + radii, spheres.center.abs() + radii, OWN);
        let distance = value(ahead, center);
        let nearest = distance - radius - errors.ahead;
        let mut is_outside = highest(far, center, radius).cmplt(-errors.far);

        let mut spans = [[L::splat(0.0); 2]; 2];
        for (axis, pixels) in spans.iter_mut().enumerate() {
            let row = self.rows[axis];
            let mut middle = value(row, center);
            let mut half = radius * row.truncate().length() + errors.axes[axis];
            if self.is_perspective {
                // Measure from the plane through the eye and the centre, and divide by the least distance.
                middle /= distance;
                let normal = Vec3xN::<L>::splat(ahead.truncate()) * middle - row.truncate();
                half = (radius * normal.length() + errors.axes[axis] + middle.abs() * errors.ahead)
                    / nearest;
            }
            *pixels = [middle - half, middle + half];
        }
        if self.is_perspective {
            is_outside |= (distance + radius).cmplt(-errors.ahead);
            for (side, axis) in self.sides() {
                is_outside |= highest(side, center, radius).cmplt(-errors.axes[axis]);
            }
        }
        let is_empty = spheres.is_empty();
        self.settle(Bounds { spans, nearest, is_outside, is_empty, error: errors.sum })
    }

    /// Returns a perspective's side planes, which face inwards, and the axis of each.
    #[inline(always)]
    fn sides(&self) -> [(Vec4, usize); 4] {
        let [x, y, ahead, _] = self.rows;
        let (across, down) = (ahead * self.half_size.x, ahead * self.half_size.y);
        [(across + x, 0), (across - x, 0), (down + y, 1), (down - y, 1)]
    }

    /// Bounds each row's rounding, for offsets up to `reach`. Those for `X` and `Y` also cover what
    /// dividing by a rounded distance does to a point in the buffer.
    #[inline(always)]
    fn errors<L: Lanes>(&self, reach: Vec3xN<L>, coordinates: Vec3xN<L>, margin: f32) -> Errors<L> {
        let doubt = reach * (ROUNDING * margin) + coordinates * (PLACING * margin);
        let mut errors = [L::splat(0.0); 4];
        for (error, row) in errors.iter_mut().zip(self.rows) {
            let constant = (row.w.abs() * ROUNDING + TINY) * margin;
            *error = value(row.truncate().abs().extend(constant), doubt);
        }
        let [x, y, ahead, far] = errors;
        let divisor = if self.is_perspective { ahead } else { L::splat(ROUNDING * margin) };
        let axes = [x + divisor * self.half_size.x, y + divisor * self.half_size.y];
        Errors { axes, ahead, far, sum: (axes[0] + axes[1]) + (ahead + far) }
    }

    /// A shape that reaches the eye's plane, or is not finite, fills the buffer and is before all else.
    #[inline(always)]
    fn settle<L: Lanes>(&self, bounds: Bounds<L>) -> Footprints<L> {
        let Bounds { nearest, mut is_outside, .. } = bounds;
        let is_sound = bounds.error.cmplt(HUGE);
        let (mut is_projected, mut nearness) = (is_sound, -nearest);
        if self.is_perspective {
            (is_projected, nearness) = (is_sound & nearest.cmpgt(TINY), L::splat(1.0) / nearest);
        }
        let mut spans = [[L::splat(0.0).to_bits(); 2]; 2];
        for (axis, span) in spans.iter_mut().enumerate() {
            let (half, [low, high]) = (self.half_size[axis], bounds.spans[axis]);
            let (low, high) = (is_projected.select(low, -half), is_projected.select(high, half));
            is_outside |= low.cmpgt(half) | high.cmplt(-half);
            // NaN loses as the first operand, and so gives the buffer's edge.
            let last = 2.0 * half - 1.0;
            let (low, high) = ((low + half).max(0.0).min(last), (high + half).min(last).max(0.0));
            *span = [truncate(low), truncate(high)];
        }
        let in_view = !(bounds.is_empty | is_outside & is_sound);
        let nearness = is_projected.select(nearness, f32::INFINITY);
        let [[left, right], [top, bottom]] = bounds.spans;
        let area = is_projected.select((right - left) * (bottom - top), f32::INFINITY);
        Footprints { in_view: in_view.bitmask(), spans, nearness, area }
    }
}

#[inline(always)]
pub(super) fn value<L: Lanes>(row: Vec4, point: Vec3xN<L>) -> L {
    (point.x * row.x + row.w) + point.y * row.y + point.z * row.z
}

#[inline(always)]
fn highest<L: Lanes>(row: Vec4, center: Vec3xN<L>, radius: L) -> L {
    value(row, center) + radius * row.truncate().length()
}

/// Returns each axis's share of a row's value, at both ends of a box.
#[inline(always)]
fn terms<L: Lanes>(row: Vec4, [low, high]: &[Vec3xN<L>; 2]) -> [[L; 2]; 3] {
    [
        [low.x * row.x + row.w, high.x * row.x + row.w],
        [low.y * row.y, high.y * row.y],
        [low.z * row.z, high.z * row.z],
    ]
}

#[inline(always)]
fn at_corner<L: Lanes>([x, y, z]: &[[L; 2]; 3], corner: usize) -> L {
    x[corner & 1] + y[corner >> 1 & 1] + z[corner >> 2]
}

/// Returns the least and the greatest value of a row over a box.
#[inline(always)]
fn span<L: Lanes>(row: Vec4, ends: &[Vec3xN<L>; 2]) -> Span<L> {
    let [[a, b], [c, d], [e, f]] = terms(row, ends);
    [a.min(b) + c.min(d) + e.min(f), a.max(b) + c.max(d) + e.max(f)]
}
