//! Inverses and determinants for the matrices that `f32` arithmetic cannot be trusted with.
//!
//! A product of four `f32`s neither overflows nor underflows in `f64`, so one formula serves every
//! scale. Smaller matrices come here padded with the identity.

use core::array::from_fn;

use crate::{Mat3, Mat4, Vec4};

#[cold]
pub(crate) fn precise_inverse(matrix: Mat4) -> Option<Mat4> {
    // Games hide things by scaling them to nothing, so that case must be cheap.
    if [matrix.x_axis, matrix.y_axis, matrix.z_axis].contains(&Vec4::ZERO) {
        return None;
    }
    Cofactors::of(matrix).inverse()
}

/// The cofactor of each entry of a 4x4 matrix, and its determinant.
pub(crate) struct Cofactors {
    columns: [[f64; 4]; 4],
    determinant: f64,
    is_invertible: bool,
}

impl Cofactors {
    #[cold]
    pub fn of(matrix: Mat4) -> Self {
        let entries = matrix.to_cols_array_2d().map(|column| column.map(f64::from));
        let sums: [[Sum; 4]; 4] = from_fn(|col| from_fn(|row| cofactor(&entries, col, row)));
        let columns = sums.map(|column| column.map(|sum| sum.value));

        let first_column = || entries[0].iter().zip(sums[0]);
        let determinant: f64 = first_column().map(|(entry, sum)| entry * sum.value).sum();
        let terms: f64 = first_column().map(|(entry, sum)| entry.abs() * sum.terms).sum();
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

#[derive(Clone, Copy)]
struct Sum {
    value: f64,
    /// The sum of the terms' magnitudes, which bounds the rounding error.
    terms: f64,
}

#[inline]
fn cofactor(entries: &[[f64; 4]; 4], col: usize, row: usize) -> Sum {
    let others = |step: usize| [1, 2, 3].map(|down| entries[(col + step) % 4][(row + down) % 4]);
    let [a, b, c] = [1, 2, 3].map(others);
    // The inner products are exact, so their differences do not suffer from cancellation.
    let [x, y, z] = [
        a[0] * (b[1] * c[2] - b[2] * c[1]),
        a[1] * (b[2] * c[0] - b[0] * c[2]),
        a[2] * (b[0] * c[1] - b[1] * c[0]),
    ];
    let minor = x + y + z;
    let value = if (col + row).is_multiple_of(2) { minor } else { -minor };
    Sum { value, terms: x.abs() + y.abs() + z.abs() }
}
