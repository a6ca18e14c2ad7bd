//! The way from a point to the buffer, in `f64`.

use crate::{Affine3, Camera, Cascade, DepthRange, Mat4, Vec2, Vec3, Vec4};

/// How much of its depth a renderer's rounding may move the near plane or the far plane.
const DEPTH_ROUNDING: f64 = 5e-7;

/// What an [`OcclusionBuffer`](super::OcclusionBuffer) can be drawn for: a [`Camera`], or a
/// [`Cascade`] of shadows.
pub trait Viewpoint {
    #[doc(hidden)]
    fn projection(&self, half_size: Vec2) -> Projection;
}

impl Viewpoint for Camera {
    #[inline]
    fn projection(&self, half_size: Vec2) -> Projection {
        let matrix = self.relative_view_projection();
        Projection::new(self.position(), self.forward(), &matrix, self.depth_range(), half_size)
    }
}

impl Viewpoint for Cascade {
    #[inline]
    fn projection(&self, half_size: Vec2) -> Projection {
        let matrix = self.relative_view_projection();
        Projection::new(self.eye(), self.direction(), &matrix, self.depth_range(), half_size)
    }
}

/// A linear function of a point: three factors and a constant.
pub(super) type Row = [f64; 4];

/// The rows for a point's position: pixels right and down from the middle of the buffer. In a
/// perspective they are still to be divided by `AHEAD`.
pub(super) const X: usize = 0;
pub(super) const Y: usize = 1;
/// The row for the distance ahead of the eye.
pub(super) const AHEAD: usize = 2;
/// The rows that are positive beyond the near plane, and before the far plane.
pub(super) const NEAR: usize = 3;
pub(super) const FAR: usize = 4;

/// A view, as it acts on offsets from `origin`.
#[derive(Clone, Copy, Debug)]
pub struct Projection {
    pub(super) origin: Vec3,
    pub(super) rows: [Row; 5],
    /// What each entry would be if none of its terms had cancelled. Its rounding grows with that.
    pub(super) magnitudes: [Row; 5],
    pub(super) is_perspective: bool,
    /// Whether a front face runs clockwise in the buffer.
    pub(super) is_clockwise: bool,
    pub(super) half_size: Vec2,
}

impl Projection {
    #[inline]
    fn new(eye: Vec3, forward: Vec3, matrix: &Mat4, range: DepthRange, half_size: Vec2) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| widen(matrix.row(row)));
        let is_perspective = w[..3] != [0.0; 3];
        let unit = if is_perspective { f64::from(matrix.row(3).truncate().length()) } else { w[3] };
        let scaled = |row: Row, factor: f32| row.map(|entry| entry * f64::from(factor) / unit);
        let ahead = if is_perspective { scaled(w, 1.0) } else { widen(forward.extend(0.0)) };
        let away = 1_f32.copysign(range.far() - range.near());
        let inside = |depth: f32, sign: f32| {
            scaled(core::array::from_fn(|it| z[it] - f64::from(depth) * w[it]), sign)
        };
        let (mut near, mut far) = (inside(range.near(), away), inside(range.far(), -away));
        // Nothing checks that a camera's depth range was named the right way round. The eye of a
        // perspective settles that. Otherwise it is not known what is in front, so nothing is drawn.
        if is_perspective && w[3] == 0.0 && near[3] > 0.0 {
            (near, far) = (far, near);
        } else if !is_perspective && dot(near, ahead) <= 0.0 {
            near = [0.0, 0.0, 0.0, -1.0];
        }
        let moved = |row: Row, by: f64| core::array::from_fn(|it| row[it] + by * w[it] / unit);
        let (near, far) = (moved(near, -DEPTH_ROUNDING), moved(far, DEPTH_ROUNDING));
        let rows = [scaled(x, half_size.x), scaled(y, -half_size.y), ahead, near, far];
        let is_clockwise = determinant([rows[X], rows[Y], rows[AHEAD]]) < 0.0;
        let magnitudes = rows.map(|row| row.map(f64::abs));
        Self { origin: eye, rows, magnitudes, is_perspective, is_clockwise, half_size }
    }

    /// Returns the same view of a mesh's own space, where `placement` takes that into this one.
    #[inline]
    pub(super) fn placed(&self, placement: &Affine3) -> Self {
        let matrix = &placement.matrix3;
        let axes = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(|it| widen(it.extend(0.0)));
        let columns = [axes[0], axes[1], axes[2], self.offset(placement.translation)];
        let sizes = columns.map(|column| column.map(f64::abs));
        Self {
            origin: Vec3::ZERO,
            rows: self.rows.map(|row| columns.map(|column| dot(row, column))),
            magnitudes: self.magnitudes.map(|row| sizes.map(|column| dot(row, column))),
            is_clockwise: self.is_clockwise != (determinant(axes) < 0.0),
            ..*self
        }
    }

    /// Returns what the rows are to be multiplied by for `point`.
    #[inline]
    pub(super) fn offset(&self, point: Vec3) -> Row {
        let (point, origin) = (widen(point.extend(1.0)), widen(self.origin.extend(0.0)));
        core::array::from_fn(|axis| point[axis] - origin[axis])
    }

    /// Returns a row in `f32`, for offsets from `anchor`.
    #[inline]
    pub(super) fn rounded(&self, row: usize, anchor: Vec3) -> Vec4 {
        let row @ [x, y, z, _] = self.rows[row];
        Vec4::new(x as f32, y as f32, z as f32, dot(row, self.offset(anchor)) as f32)
    }
}

#[inline]
pub(super) fn widen(vector: Vec4) -> Row {
    vector.to_array().map(f64::from)
}

#[inline]
pub(super) fn dot(a: Row, b: Row) -> f64 {
    (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3])
}

/// Returns the determinant of the first three entries of each row.
#[inline]
pub(super) fn determinant([a, b, c]: [Row; 3]) -> f64 {
    a[0] * (b[1] * c[2] - b[2] * c[1])
        + a[1] * (b[2] * c[0] - b[0] * c[2])
        + a[2] * (b[0] * c[1] - b[1] * c[0])
}
