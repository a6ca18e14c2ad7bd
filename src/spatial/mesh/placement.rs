//! A mesh under an affine map.
//!
//! Each triangle that a query reaches is moved to the world and tested there, so a sphere stays round
//! under any scale. Only the boxes are tested in the mesh's own space, which the query enters with
//! room to spare.

use swathe_scalar::shared::Precise;

use super::nodes::padding;
use crate::{Aabb, Affine3, Mat3, Vec3, math};

/// Below this part of its terms, a determinant is too rounded to divide by.
const SINGULAR: f64 = 1e-9;

#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    pub to_world: Affine3,
    /// The inverse of its matrix, or NaN.
    pub to_local: Mat3,
    /// How far a step of unit length in the world can go along each of the mesh's axes.
    pub stretch: Vec3,
    /// No number that goes into a vertex's place in the world is larger.
    extent: f32,
    pub is_mirrored: bool,
}

impl Placement {
    #[inline]
    pub fn new(to_world: Affine3, bounds: Aabb) -> Self {
        let Mat3 { x_axis, y_axis, z_axis } = to_world.matrix3;
        let [x, y, z] = [x_axis, y_axis, z_axis].map(Precise::of);
        let rows = [y.cross(z), z.cross(x), x.cross(y)];
        let determinant = x.dot(rows[0]);
        let terms = (x.x * rows[0].x).abs() + (x.y * rows[0].y).abs() + (x.z * rows[0].z).abs();
        let scale = if determinant.abs() > terms * SINGULAR { 1.0 / determinant } else { f64::NAN };
        let [u, v, w] = rows.map(|row| (row * scale).rounded());
        let far = bounds.max.max(-bounds.min);
        let turned = x_axis.abs() * far.x + y_axis.abs() * far.y + z_axis.abs() * far.z;
        Self {
            to_world,
            to_local: Mat3::from_rows(u, v, w),
            stretch: Vec3::new(u.length(), v.length(), w.length()),
            extent: (turned + to_world.translation.abs()).max_element(),
            is_mirrored: determinant < 0.0,
        }
    }

    #[inline(always)]
    pub fn point_to_local(&self, point: Vec3) -> Vec3 {
        self.to_local.mul_vec3(point - self.to_world.translation)
    }

    /// Returns the distance in the world that covers all rounding, for a query with coordinates of
    /// this size.
    #[inline(always)]
    pub fn slack(&self, size: f32) -> f32 {
        padding(self.extent + size) * 3.0
    }

    /// Returns weights for the parts of a step in the mesh's space, under which it is no longer than
    /// it is in the world. Without shear, it is just as long.
    #[inline]
    pub fn weights(&self) -> Vec3 {
        let (rows, stretch) = (self.to_local.transpose(), self.stretch);
        let (u, v, w) = (rows.x_axis / stretch.x, rows.y_axis / stretch.y, rows.z_axis / stretch.z);
        let skew = u.dot(v).abs() + v.dot(w).abs() + w.dot(u).abs();
        Vec3::splat(1.0 / math::sqrt(1.0 + skew)) / stretch
    }
}
