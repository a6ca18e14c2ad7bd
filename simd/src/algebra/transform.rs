//! The packet of transforms.

use core::ops::Mul;

use swathe_scalar::{Handedness, Space, Transform};

use crate::packet::packet;
use crate::{Affine3xN, LaneMask, Lanes, Mat4xN, QuatxN, Vec3xN, f32x8};

/// A [`Transform`] in each lane. Its methods give the bits of their namesakes there.
///
/// ```
/// # use swathe_scalar::{Handedness, Space, Transform, Vec3};
/// # use swathe_simd::Transformx8;
/// let mut pack = Transformx8::from_fn(|lane| Transform::from_xyz(lane as f32, 0.0, 0.0));
/// pack.look_at(Vec3::new(0.0, 0.0, 4.0).into(), Vec3::Y.into(), Handedness::Left);
/// pack.translate(Vec3::Z.into(), Space::Local);
/// assert!(pack.lane(3).translation.abs_diff_eq(Vec3::new(2.4, 0.0, 0.8), 1e-6));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct TransformxN<L> {
    /// The translations.
    pub translation: Vec3xN<L>,
    /// The rotations.
    pub rotation: QuatxN<L>,
    /// The scales.
    pub scale: Vec3xN<L>,
}

/// Eight [`Transform`]s. See [`Vec3x8`](crate::Vec3x8) for the instructions that it uses.
pub type Transformx8 = TransformxN<f32x8>;

packet!(TransformxN of Transform);

impl<L: Lanes> TransformxN<L> {
    /// [`Transform::from_affine3`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_affine3(affine: Affine3xN<L>) -> Self {
        let (scale, rotation, translation) = affine.to_scale_rotation_translation();
        Self { translation, rotation, scale }
    }

    /// [`Transform::from_mat4`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_mat4(matrix: Mat4xN<L>) -> Self {
        Self::from_affine3(Affine3xN::from_mat4(matrix))
    }

    /// [`Transform::to_affine3`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn to_affine3(&self) -> Affine3xN<L> {
        Affine3xN::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    /// [`Transform::to_mat4`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn to_mat4(&self) -> Mat4xN<L> {
        self.to_affine3().into()
    }

    /// [`Transform::is_finite`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_finite(&self) -> L::Mask {
        self.translation.is_finite() & self.rotation.is_finite() & self.scale.is_finite()
    }

    /// [`Transform::transform_point`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn transform_point(&self, point: Vec3xN<L>) -> Vec3xN<L> {
        self.transform_vector(point) + self.translation
    }

    /// [`Transform::transform_vector`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn transform_vector(&self, vector: Vec3xN<L>) -> Vec3xN<L> {
        self.transform_direction(vector * self.scale)
    }

    /// [`Transform::transform_direction`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn transform_direction(&self, direction: Vec3xN<L>) -> Vec3xN<L> {
        self.rotation * direction
    }

    /// [`Transform::inverse_transform_point`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn inverse_transform_point(&self, point: Vec3xN<L>) -> Vec3xN<L> {
        self.inverse_transform_vector(point - self.translation)
    }

    /// [`Transform::inverse_transform_vector`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn inverse_transform_vector(&self, vector: Vec3xN<L>) -> Vec3xN<L> {
        let Vec3xN { x, y, z } = self.inverse_transform_direction(vector) / self.scale;
        Vec3xN::new(
            self.scale.x.cmpeq(0.0).select(0.0, x),
            self.scale.y.cmpeq(0.0).select(0.0, y),
            self.scale.z.cmpeq(0.0).select(0.0, z),
        )
    }

    /// [`Transform::inverse_transform_direction`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn inverse_transform_direction(&self, direction: Vec3xN<L>) -> Vec3xN<L> {
        self.rotation.inverse() * direction
    }

    /// [`Transform::right`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn right(&self) -> Vec3xN<L> {
        self.rotation.to_axes()[0]
    }

    /// [`Transform::up`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn up(&self) -> Vec3xN<L> {
        self.rotation.to_axes()[1]
    }

    /// [`Transform::forward`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn forward(&self, handedness: Handedness) -> Vec3xN<L> {
        self.rotation.to_axes()[2] * handedness.forward().z
    }

    /// [`Transform::translate`] on each lane.
    #[inline(always)]
    pub fn translate(&mut self, offset: Vec3xN<L>, space: Space) {
        self.translation += match space {
            Space::Local => self.transform_direction(offset),
            Space::World => offset,
        };
    }

    /// [`Transform::rotate`] on each lane.
    #[inline(always)]
    pub fn rotate(&mut self, rotation: QuatxN<L>, space: Space) {
        let turned = match space {
            Space::Local => self.rotation * rotation,
            Space::World => rotation * self.rotation,
        };
        self.rotation = turned.normalize();
    }

    /// [`Transform::rotate_around`] on each lane.
    #[inline(always)]
    pub fn rotate_around(&mut self, pivot: Vec3xN<L>, rotation: QuatxN<L>) {
        self.translation = pivot + rotation * (self.translation - pivot);
        self.rotate(rotation, Space::World);
    }

    /// [`Transform::look_at`] on each lane.
    #[inline(always)]
    pub fn look_at(&mut self, target: Vec3xN<L>, up: Vec3xN<L>, handedness: Handedness) {
        self.look_to(target - self.translation, up, handedness);
    }

    /// [`Transform::look_to`] on each lane.
    #[inline(always)]
    pub fn look_to(&mut self, direction: Vec3xN<L>, up: Vec3xN<L>, handedness: Handedness) {
        let (rotation, found) = QuatxN::try_look_rotation(direction, up, handedness);
        self.rotation = QuatxN::select(found, rotation, self.rotation);
    }

    /// [`Transform::lerp`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn lerp(self, rhs: Self, t: impl Into<L>) -> Self {
        let t: L = t.into();
        Self {
            translation: self.translation.lerp(rhs.translation, t),
            rotation: self.rotation.lerp(rhs.rotation, t),
            scale: self.scale.lerp(rhs.scale, t),
        }
    }

    /// [`Transform::lerp_clamped`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn lerp_clamped(self, rhs: Self, t: impl Into<L>) -> Self {
        let t: L = t.into();
        Self {
            translation: self.translation.lerp_clamped(rhs.translation, t),
            rotation: self.rotation.lerp_clamped(rhs.rotation, t),
            scale: self.scale.lerp_clamped(rhs.scale, t),
        }
    }
}

impl<L: Lanes> Mul for TransformxN<L> {
    type Output = Affine3xN<L>;
    #[inline(always)]
    fn mul(self, child: Self) -> Affine3xN<L> {
        self.to_affine3() * child
    }
}

impl<L: Lanes> Mul<TransformxN<L>> for Affine3xN<L> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, child: TransformxN<L>) -> Self {
        self * child.to_affine3()
    }
}
