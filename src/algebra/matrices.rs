//! Many matrices, multiplied or inverted.

use crate::engine::{passes, sealed};
use crate::{Affine3, Input, Kernels, Mat4, Output};

impl Kernels {
    /// Works out `a * b` for each entity. Either side may be one matrix for all.
    ///
    /// ```
    /// # use swathe::{Affine3, Kernels, Vec3};
    /// let parent = Affine3::from_scale(Vec3::splat(2.0));
    /// let children = [Vec3::X, Vec3::Y].map(Affine3::from_translation);
    /// let mut world = [Affine3::IDENTITY; 2];
    /// Kernels::detect().mul_matrices(parent, &children, &mut world);
    /// assert_eq!(world[1].translation, Vec3::new(0.0, 2.0, 0.0));
    /// ```
    #[track_caller]
    pub fn mul_matrices<T: Matrix>(
        self,
        a: impl Input<T>,
        b: impl Input<T>,
        out: &mut (impl Output<T> + ?Sized),
    ) {
        match a.view().as_shared() {
            Some(a) => self.mul_by_one("mul_matrices", &a, b, out),
            None => self.mul_pairs("mul_matrices", a, b, out),
        }
    }

    /// [`mul_matrices`](Self::mul_matrices), writing over `b`: it puts `a` in front, as when a local
    /// transform becomes a world one.
    #[track_caller]
    pub fn premul_matrices_in_place<T: Matrix>(
        self,
        a: impl Input<T>,
        b: &mut (impl Output<T> + ?Sized),
    ) {
        match a.view().as_shared() {
            Some(a) => self.mul_by_one_in_place("premul_matrices_in_place", &a, b),
            None => self.mul_pairs_in_place("premul_matrices_in_place", a, b),
        }
    }
}

passes! {
    /// [`mul_matrices`](Self::mul_matrices), writing over `a`: it puts `b` behind, as when a joint's
    /// transform takes on an attachment's offset.
    pub fn mul_matrices_in_place<T: Matrix>(a: inout T, b: in T),
    fn mul_pairs<T: Matrix>(name: &str, a: in T, b: in T, out: out T),
    fn mul_pairs_in_place<T: Matrix>(name: &str, a: in T, b: inout T) {
        Light for [Affine3] => a * b;
        Bulky for [Mat4] => a * b;
    }

    /// As an input, the one matrix would be spread over the lanes anew for each group.
    fn mul_by_one<T: Matrix>(name: &str, a: &T, b: in T, out: out T),
    fn mul_by_one_in_place<T: Matrix>(name: &str, a: &T, b: inout T) {
        Light for [Affine3, Mat4] => *a * b;
    }

    /// Applies [`Affine3::inverse`] to each map, so one with no inverse gives zero.
    ///
    /// A map that `f32` arithmetic cannot invert well takes about twenty times as long as the rest:
    /// one with extreme shear, a determinant below `1e-15`, or entries past `1e7`.
    pub fn invert_affines(maps: in Affine3, out: out Affine3),
    /// [`invert_affines`](Self::invert_affines), writing over its input.
    pub fn invert_affines_in_place(maps: inout Affine3) {
        Heavy => maps.inverse();
    }
}

sealed! {
    /// A value that [`Kernels::mul_matrices`] can multiply.
    pub trait Matrix for [Affine3, Mat4]:
        mul_matrices_in_place + mul_pairs + mul_pairs_in_place + mul_by_one + mul_by_one_in_place {}
}
