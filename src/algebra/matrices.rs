//! Many matrices, multiplied or inverted.

use crate::engine::{Compiled, Current, compile, formula};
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
        let (pass, a, b, out) = ("mul_matrices", a.view(), b.view(), out.view_mut());
        match a.as_shared() {
            Some(a) => T::run(self, pass, MulShared(a), b, out),
            None => T::run(self, pass, MulMatrices, (a, b), out),
        }
    }

    /// [`mul_matrices`](Self::mul_matrices), writing over `a`: it puts `b` behind, as when a joint's
    /// transform takes on an attachment's offset.
    #[track_caller]
    pub fn mul_matrices_in_place<T: Matrix>(
        self,
        a: &mut (impl Output<T> + ?Sized),
        b: impl Input<T>,
    ) {
        T::run(self, "mul_matrices_in_place", MulMatrices, (Current, b.view()), a.view_mut());
    }

    /// [`mul_matrices`](Self::mul_matrices), writing over `b`: it puts `a` in front, as when a local
    /// transform becomes a world one.
    #[track_caller]
    pub fn premul_matrices_in_place<T: Matrix>(
        self,
        a: impl Input<T>,
        b: &mut (impl Output<T> + ?Sized),
    ) {
        let (pass, a, b) = ("premul_matrices_in_place", a.view(), b.view_mut());
        match a.as_shared() {
            Some(a) => T::run(self, pass, MulShared(a), Current, b),
            None => T::run(self, pass, MulMatrices, (a, Current), b),
        }
    }

    /// Applies [`Affine3::inverse`] to each map, so one with no inverse gives zero.
    ///
    /// A map that `f32` arithmetic cannot invert well takes about twenty times as long as the rest:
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
struct MulMatrices;

/// One matrix on the left of many. As an input, it would be spread over the lanes anew for each group.
#[derive(Clone, Copy)]
struct MulShared<T>(T);

type MulSharedAffine3 = MulShared<Affine3>;
type MulSharedMat4 = MulShared<Mat4>;

#[derive(Clone, Copy)]
struct InvertAffines;

formula! { MulMatrices: |_, a: Affine3, b: Affine3| -> Affine3 { a * b } }
formula! { bulky MulMatrices: |_, a: Mat4, b: Mat4| -> Mat4 { a * b } }
formula! { MulSharedAffine3: |this, b: Affine3| -> Affine3 { this.0 * b } }
formula! { MulSharedMat4: |this, b: Mat4| -> Mat4 { this.0 * b } }
formula! { heavy InvertAffines: |_, map: Affine3| -> Affine3 { map.inverse() } }

compile! {
    /// A value that [`Kernels::mul_matrices`] can multiply: [`Affine3`] or [`Mat4`].
    pub trait Matrix for [Affine3, Mat4]:
        Compiled<MulMatrices, (Self, Self), Self> + Compiled<MulMatrices, (Self, Current), Self>
        + Compiled<MulMatrices, (Current, Self), Self>
        + Compiled<MulShared<Self>, Self, Self> + Compiled<MulShared<Self>, Current, Self>
}

compile! {
    Affine3: Compiled<InvertAffines, Affine3, Affine3> + Compiled<InvertAffines, Current, Affine3>
}
