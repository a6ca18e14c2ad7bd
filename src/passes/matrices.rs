//! Many matrices, multiplied or inverted.

use crate::driver::{Compiled, Current, compile, kernel};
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
        T::run(self, "mul_matrices", MulMatrices, (a.view(), b.view()), out.view_mut());
    }

    /// [`mul_matrices`](Self::mul_matrices), writing over `b`, as when a local transform becomes a
    /// world one.
    #[track_caller]
    pub fn mul_matrices_in_place<T: Matrix>(
        self,
        a: impl Input<T>,
        b: &mut (impl Output<T> + ?Sized),
    ) {
        T::run(self, "mul_matrices_in_place", MulMatrices, (a.view(), Current), b.view_mut());
    }

    /// Applies [`Affine3::inverse`] to each map, so one with no inverse gives zero.
    ///
    /// A map that `f32` arithmetic cannot invert well takes about fifty times as long as the rest:
    /// one with extreme shear, a determinant below `1e-15`, or entries past `1e7`.
    #[track_caller]
    pub fn invert_affines(
        self,
        maps: impl Input<Affine3>,
        out: &mut (impl Output<Affine3> + ?Sized),
    ) {
        Affine3::run(self, "invert_affines", InvertAffines, maps.view(), out.view_mut());
    }

    /// [`invert_affines`](Self::invert_affines), writing over its input.
    pub fn invert_affines_in_place(self, maps: &mut (impl Output<Affine3> + ?Sized)) {
        Affine3::run(self, "invert_affines_in_place", InvertAffines, Current, maps.view_mut());
    }
}

#[derive(Clone, Copy)]
pub struct MulMatrices;

#[derive(Clone, Copy)]
pub struct InvertAffines;

kernel! { MulMatrices for [Affine3, Mat4]: |_, a: T, b: T| -> T { a * b } }
kernel! { InvertAffines: |_, map: Affine3| -> Affine3 { map.inverse() } }

compile! {
    /// A value that [`Kernels::mul_matrices`] can multiply: [`Affine3`] or [`Mat4`].
    pub trait Matrix for [Affine3, Mat4]:
        Compiled<MulMatrices, (Self, Self), Self> + Compiled<MulMatrices, (Self, Current), Self>
}

compile! {
    Affine3: Compiled<InvertAffines, Affine3, Affine3> + Compiled<InvertAffines, Current, Affine3>
}
