//! Inverses and determinants for the matrices that `f32` arithmetic cannot be trusted with.
//!
//! A product of four `f32`s neither overflows nor underflows in `f64`, so one formula serves every
//! scale. Smaller matrices come here padded with the identity.

use core::array::from_fn;

use crate::{Affine3, Mat3, Mat4, Vec3, Vec4};

type Entries = [[f64; 4]; 4];

#[cold]
pub(crate) fn precise_inverse(matrix: Mat4) -> Option<Mat4> {
    // Games hide things by scaling them to nothing, so that case must be cheap.
    if [matrix.x_axis, matrix.y_axis, matrix.z_axis].contains(&Vec4::ZERO) {
        return None;
    }
    Cofactors::of(matrix).inverse()
}

/// `precise_inverse` for an affine map that surely has one, with the same bits.
///
/// A turned child of a long, thin parent is such a map, so whole scenes may consist of them. With no checks,
/// and a bottom row that is known, this is far less work. It has no branch and no closure, so that the
/// compiler can vectorise a loop over it.
#[inline(always)]
#[must_use]
pub fn thin_inverse(map: &Affine3) -> Affine3 {
    #[inline(always)]
    fn column(axis: Vec3, bottom: f64) -> [f64; 4] {
        [axis.x.into(), axis.y.into(), axis.z.into(), bottom]
    }
    #[inline(always)]
    fn row(entries: &Entries, row: usize) -> [f64; 3] {
        [cofactor(entries, 0, row).0, cofactor(entries, 1, row).0, cofactor(entries, 2, row).0]
    }
    #[inline(always)]
    fn scaled([x, y, z]: [f64; 3], factor: f64) -> Vec3 {
        Vec3::new((x * factor) as f32, (y * factor) as f32, (z * factor) as f32)
    }

    let Mat3 { x_axis, y_axis, z_axis } = map.matrix3;
    let entries = &[
        column(x_axis, 0.0),
        column(y_axis, 0.0),
        column(z_axis, 0.0),
        column(map.translation, 1.0),
    ];
    let [a, b, c, d] = [row(entries, 0), row(entries, 1), row(entries, 2), row(entries, 3)];
    let factor = 1.0 / (entries[0][0] * a[0] + entries[0][1] * b[0] + entries[0][2] * c[0]);
    Affine3::from_cols(scaled(a, factor), scaled(b, factor), scaled(c, factor), scaled(d, factor))
}

/// The cofactor of each entry of a 4x4 matrix, and its determinant.
pub(crate) struct Cofactors {
    columns: Entries,
    determinant: f64,
    is_invertible: bool,
}

impl Cofactors {
    #[cold]
    pub fn of(matrix: Mat4) -> Self {
        let entries = matrix.to_cols_array_2d().map(|column| column.map(f64::from));
        let sums: [[_; 4]; 4] = from_fn(|col| from_fn(|row| cofactor(&entries, col, row)));
        let columns = sums.map(|column| column.map(|(value, _)| value));

        let first_column = || entries[0].iter().zip(sums[0]);
        let determinant: f64 = first_column().map(|(entry, (value, _))| entry * value).sum();
        let terms: f64 = first_column().map(|(entry, (_, terms))| entry.abs() * terms).sum();
        let is_noise = determinant.abs() < terms * (8.0 * f64::EPSILON);
        let determinant = if is_noise { 0.0 } else { determinant };

        // How far the determinant can move when every entry changes by a given fraction of itself.
        let pairs = entries.as_flattened().iter().zip(columns.as_flattened());
        let sensitivity: f64 = pairs.map(|(entry, cofactor)| (entry * cofactor).abs()).sum();
        let is_invertible = determinant.abs() > sensitivity * f64::from(f32::EPSILON);
        Self { columns, determinant, is_invertible }
    }

    pub fn determinant(&self) -> f32 {
        self.determinant as f32
    }

    fn inverse(&self) -> Option<Mat4> {
        let inverse = self.is_invertible.then(|| self.divided_by(self.determinant).transpose());
        inverse.filter(Mat4::is_finite)
    }

    /// Returns the inverse transpose of a padded 3x3 matrix. Failing that, the cofactors point the
    /// same ways, and are scaled to fit `f32`.
    pub fn normal_matrix(&self) -> Mat3 {
        if let Some(inverse) = self.inverse() {
            return Mat3::from_mat4(inverse).transpose();
        }
        let sizes = self.columns[..3].iter().flat_map(|column| &column[..3]).map(|c| c.abs());
        let largest = sizes.fold(0.0, |a, b| if b > a { b } else { a });
        let mirrors = self.is_invertible && self.determinant < 0.0;
        let scaled = Mat3::from_mat4(self.divided_by(if mirrors { -largest } else { largest }));
        if scaled.is_finite() { scaled } else { Mat3::ZERO }
    }

    fn divided_by(&self, divisor: f64) -> Mat4 {
        let factor = 1.0 / divisor;
        Mat4::from_cols_array_2d(&self.columns.map(|column| column.map(|c| (c * factor) as f32)))
    }
}

/// Returns a cofactor, and the sum of the magnitudes of its terms, which bounds the rounding error.
#[inline(always)]
#[must_use]
pub fn cofactor(entries: &Entries, col: usize, row: usize) -> (f64, f64) {
    let (a, b, c) = (entries[(col + 1) % 4], entries[(col + 2) % 4], entries[(col + 3) % 4]);
    let (i, j, k) = ((row + 1) % 4, (row + 2) % 4, (row + 3) % 4);
    // The inner products are exact, so their differences do not suffer from cancellation.
    let x = a[i] * (b[j] * c[k] - b[k] * c[j]);
    let y = a[j] * (b[k] * c[i] - b[i] * c[k]);
    let z = a[k] * (b[i] * c[j] - b[j] * c[i]);
    let minor = x + y + z;
    (if (col + row).is_multiple_of(2) { minor } else { -minor }, x.abs() + y.abs() + z.abs())
}
