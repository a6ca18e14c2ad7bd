//! Translation, rotation and scale, kept apart.

use core::fmt;
use core::ops::Mul;

use crate::{Affine3, Handedness, Mat4, Quat, Space, Vec3};

/// Where an object is: it is scaled, then rotated, then translated.
///
/// "World" here is the space that the object is placed in, which is its parent's if it has one.
/// `parent * child` is an [`Affine3`], because it may have shear, which no `Transform` can hold.
///
/// ```
/// # use swathe_scalar::{Handedness, Transform, Vec3};
/// let mut turret = Transform::from_xyz(10.0, 0.0, 0.0).with_scale(Vec3::splat(2.0));
/// turret.look_at(Vec3::new(20.0, 0.0, 0.0), Vec3::Y, Handedness::Left);
/// let muzzle = turret.transform_point(Vec3::Z);
/// assert!(muzzle.abs_diff_eq(Vec3::new(12.0, 0.0, 0.0), 1e-6));
/// assert!(turret.inverse_transform_point(muzzle).abs_diff_eq(Vec3::Z, 1e-6));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Transform {
    /// Where the object's origin is.
    #[doc(alias = "position")]
    pub translation: Vec3,
    /// How it is turned. It must be of unit length.
    pub rotation: Quat,
    /// How it is stretched along each of its own axes.
    #[doc(alias = "localScale")]
    pub scale: Vec3,
}

impl Transform {
    /// The transform that changes nothing.
    pub const IDENTITY: Self = Self::from_translation(Vec3::ZERO);

    /// Creates a transform from its parts.
    #[inline]
    #[must_use]
    pub const fn from_scale_rotation_translation(
        scale: Vec3,
        rotation: Quat,
        translation: Vec3,
    ) -> Self {
        Self { translation, rotation, scale }
    }

    /// Creates a transform that translates.
    #[inline]
    #[must_use]
    pub const fn from_translation(translation: Vec3) -> Self {
        Self { translation, rotation: Quat::IDENTITY, scale: Vec3::ONE }
    }

    /// Creates a transform that translates.
    #[inline]
    #[must_use]
    pub const fn from_xyz(x: f32, y: f32, z: f32) -> Self {
        Self::from_translation(Vec3::new(x, y, z))
    }

    /// Creates a transform that rotates.
    #[inline]
    #[must_use]
    pub const fn from_rotation(rotation: Quat) -> Self {
        Self::IDENTITY.with_rotation(rotation)
    }

    /// Creates a transform that scales.
    #[inline]
    #[must_use]
    pub const fn from_scale(scale: Vec3) -> Self {
        Self::IDENTITY.with_scale(scale)
    }

    /// Splits an affine map as [`Affine3::to_scale_rotation_translation`] does. Shear is lost.
    #[inline]
    #[must_use]
    pub fn from_affine3(affine: Affine3) -> Self {
        let (scale, rotation, translation) = affine.to_scale_rotation_translation();
        Self { translation, rotation, scale }
    }

    /// Splits a matrix as [`Mat4::to_scale_rotation_translation`] does. Shear is lost.
    #[inline]
    #[must_use]
    pub fn from_mat4(matrix: Mat4) -> Self {
        Self::from_affine3(Affine3::from_mat4(matrix))
    }

    /// Creates a transform from 10 numbers: the translation, the rotation and the scale.
    #[inline]
    #[must_use]
    pub const fn from_array(array: [f32; 10]) -> Self {
        bytemuck::must_cast(array)
    }

    /// Returns 10 numbers: the translation, the rotation and the scale.
    #[inline]
    #[must_use]
    pub const fn to_array(&self) -> [f32; 10] {
        bytemuck::must_cast(*self)
    }

    /// Returns the map from local space to the world.
    #[inline]
    #[must_use]
    pub fn to_affine3(&self) -> Affine3 {
        Affine3::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    /// Returns the matrix from local space to the world.
    #[doc(alias = "localToWorldMatrix")]
    #[inline]
    #[must_use]
    pub fn to_mat4(&self) -> Mat4 {
        self.to_affine3().into()
    }

    /// Returns the transform with another translation.
    #[inline]
    #[must_use]
    pub const fn with_translation(self, translation: Vec3) -> Self {
        Self { translation, ..self }
    }

    /// Returns the transform with another rotation.
    #[inline]
    #[must_use]
    pub const fn with_rotation(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// Returns the transform with another scale.
    #[inline]
    #[must_use]
    pub const fn with_scale(self, scale: Vec3) -> Self {
        Self { scale, ..self }
    }

    /// Returns whether no number is infinite or NaN.
    #[inline]
    #[must_use]
    pub fn is_finite(&self) -> bool {
        self.translation.is_finite() && self.rotation.is_finite() && self.scale.is_finite()
    }

    /// Takes a point from local space to the world: scales, rotates and translates it.
    #[doc(alias = "TransformPoint")]
    #[inline]
    #[must_use]
    pub fn transform_point(&self, point: Vec3) -> Vec3 {
        self.transform_vector(point) + self.translation
    }

    /// Takes a vector from local space to the world: scales and rotates it, within `1e-6` of the
    /// result's length.
    #[doc(alias = "TransformVector")]
    #[inline]
    #[must_use]
    pub fn transform_vector(&self, vector: Vec3) -> Vec3 {
        self.transform_direction(vector * self.scale)
    }

    /// Takes a direction from local space to the world: only rotates it.
    #[doc(alias = "TransformDirection")]
    #[inline]
    #[must_use]
    pub fn transform_direction(&self, direction: Vec3) -> Vec3 {
        self.rotation * direction
    }

    /// Takes a point from the world to local space. Along an axis of zero scale it gives zero.
    #[doc(alias = "InverseTransformPoint")]
    #[inline]
    #[must_use]
    pub fn inverse_transform_point(&self, point: Vec3) -> Vec3 {
        self.inverse_transform_vector(point - self.translation)
    }

    /// Takes a vector from the world to local space. Along an axis of zero scale it gives zero.
    #[doc(alias = "InverseTransformVector")]
    #[inline]
    #[must_use]
    pub fn inverse_transform_vector(&self, vector: Vec3) -> Vec3 {
        let unscale = |length: f32, scale: f32| if scale == 0.0 { 0.0 } else { length / scale };
        let (Vec3 { x, y, z }, scale) = (self.inverse_transform_direction(vector), self.scale);
        Vec3::new(unscale(x, scale.x), unscale(y, scale.y), unscale(z, scale.z))
    }

    /// Takes a direction from the world to local space: only rotates it back.
    #[doc(alias = "InverseTransformDirection")]
    #[inline]
    #[must_use]
    pub fn inverse_transform_direction(&self, direction: Vec3) -> Vec3 {
        self.rotation.inverse() * direction
    }

    /// Returns the object's +X in the world, at unit length. Scale plays no part.
    #[inline]
    #[must_use]
    pub fn right(&self) -> Vec3 {
        self.rotation.to_axes()[0]
    }

    /// Returns the object's +Y in the world, at unit length. Scale plays no part.
    #[inline]
    #[must_use]
    pub fn up(&self) -> Vec3 {
        self.rotation.to_axes()[1]
    }

    /// Returns the object's forward axis in the world, at unit length. Scale plays no part.
    #[inline]
    #[must_use]
    pub fn forward(&self, handedness: Handedness) -> Vec3 {
        self.rotation.to_axes()[2] * handedness.forward().z
    }

    /// Moves the object along its own axes or the world's. Scale plays no part.
    #[doc(alias = "Translate")]
    #[inline]
    pub fn translate(&mut self, offset: Vec3, space: Space) {
        self.translation += match space {
            Space::Local => self.transform_direction(offset),
            Space::World => offset,
        };
    }

    /// Turns the object where it stands, about its own axes or the world's. The result is
    /// normalized, so turning every frame does not build up an error in its length.
    #[doc(alias = "Rotate")]
    #[inline]
    pub fn rotate(&mut self, rotation: Quat, space: Space) {
        let turned = match space {
            Space::Local => self.rotation * rotation,
            Space::World => rotation * self.rotation,
        };
        self.rotation = turned.normalize();
    }

    /// Swings the object round a point of the world, and turns it by as much.
    #[doc(alias = "RotateAround")]
    #[inline]
    pub fn rotate_around(&mut self, pivot: Vec3, rotation: Quat) {
        self.translation = pivot + rotation * (self.translation - pivot);
        self.rotate(rotation, Space::World);
    }

    /// Turns the object to face a point of the world, as [`look_to`](Self::look_to) does. A target
    /// at the object's own position leaves it as it was.
    #[doc(alias = "LookAt")]
    #[inline]
    pub fn look_at(&mut self, target: Vec3, up: Vec3, handedness: Handedness) {
        self.look_to(target - self.translation, up, handedness);
    }

    /// Turns the object to face along `direction`, by [`Quat::look_rotation`]. A direction that is
    /// zero or not finite leaves it as it was.
    #[inline]
    pub fn look_to(&mut self, direction: Vec3, up: Vec3, handedness: Handedness) {
        self.rotation = Quat::try_look_rotation(direction, up, handedness).unwrap_or(self.rotation);
    }

    /// Blends each part by its own `lerp`, as for drawing between two ticks: `self` at 0, `rhs` at 1,
    /// and on beyond them. The rotation takes the shorter arc, and is normalized.
    #[doc(alias = "interpolate")]
    #[inline]
    #[must_use]
    pub fn lerp(self, rhs: Self, t: f32) -> Self {
        Self {
            translation: self.translation.lerp(rhs.translation, t),
            rotation: self.rotation.lerp(rhs.rotation, t),
            scale: self.scale.lerp(rhs.scale, t),
        }
    }

    /// Blends each part by its own `lerp_clamped`, so the result is never beyond either end.
    #[inline]
    #[must_use]
    pub fn lerp_clamped(self, rhs: Self, t: f32) -> Self {
        Self {
            translation: self.translation.lerp_clamped(rhs.translation, t),
            rotation: self.rotation.lerp_clamped(rhs.rotation, t),
            scale: self.scale.lerp_clamped(rhs.scale, t),
        }
    }
}

impl Default for Transform {
    #[inline]
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Transform {
    type Output = Affine3;
    #[inline]
    fn mul(self, child: Self) -> Affine3 {
        self.to_affine3() * child
    }
}

impl Mul<Transform> for Affine3 {
    type Output = Self;
    #[inline]
    fn mul(self, child: Transform) -> Self {
        self * child.to_affine3()
    }
}

impl From<Transform> for Affine3 {
    #[inline]
    fn from(transform: Transform) -> Self {
        transform.to_affine3()
    }
}

impl From<Transform> for Mat4 {
    #[inline]
    fn from(transform: Transform) -> Self {
        transform.to_mat4()
    }
}

impl From<[f32; 10]> for Transform {
    #[inline]
    fn from(array: [f32; 10]) -> Self {
        Self::from_array(array)
    }
}

impl From<Transform> for [f32; 10] {
    #[inline]
    fn from(transform: Transform) -> Self {
        transform.to_array()
    }
}

impl fmt::Display for Transform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("translation ")?;
        self.translation.fmt(f)?;
        f.write_str(", rotation ")?;
        self.rotation.fmt(f)?;
        f.write_str(", scale ")?;
        self.scale.fmt(f)
    }
}
