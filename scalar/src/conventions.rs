//! The choices on which engines differ. A call that depends on one takes it as an argument.

/// Which way a camera or an object faces, with +Y up and +X to its right.
///
/// ```
/// # use swathe_scalar::{Handedness, Vec3};
/// assert_eq!(Handedness::Left.forward(), Vec3::Z);
/// assert_eq!(Handedness::Right.forward(), -Vec3::Z);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Handedness {
    /// Left-handed, with +Z forward, as in Unity and Direct3D.
    Left,
    /// Right-handed, with -Z forward, as in Bevy, Godot and OpenGL.
    Right,
}

impl Handedness {
    /// Returns the forward axis.
    #[inline]
    #[must_use]
    pub const fn forward(self) -> crate::Vec3 {
        match self {
            Self::Left => crate::Vec3::Z,
            Self::Right => crate::Vec3::new(0.0, 0.0, -1.0),
        }
    }
}

/// The order of three Euler angles.
///
/// The letters are the factors of a product: `YXZ` is `Ry(a) * Rx(b) * Rz(c)`. Read from the left,
/// each turn is about the object's own axis, as the turns before it have left it.
///
/// ```
/// # use swathe_scalar::{EulerRot, Quat};
/// let (yaw, pitch) = (0.5, 0.25);
/// let by_hand = Quat::from_rotation_y(yaw) * Quat::from_rotation_x(pitch);
/// assert!(Quat::from_euler(EulerRot::YXZ, yaw, pitch, 0.0).abs_diff_eq(by_hand, 1e-6));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EulerRot {
    /// `Rx(a) * Ry(b) * Rz(c)`.
    XYZ,
    /// `Rx(a) * Rz(b) * Ry(c)`.
    XZY,
    /// `Ry(a) * Rx(b) * Rz(c)`: yaw, pitch and roll with +Y up. This is Unity's order.
    YXZ,
    /// `Ry(a) * Rz(b) * Rx(c)`.
    YZX,
    /// `Rz(a) * Rx(b) * Ry(c)`.
    ZXY,
    /// `Rz(a) * Ry(b) * Rx(c)`: yaw, pitch and roll with +Z up.
    ZYX,
}

/// Returns the indices of the three axes, and 1 if they are in cyclic order or else -1.
#[inline]
#[must_use]
pub const fn euler_axes(order: EulerRot) -> ([usize; 3], f32) {
    match order {
        EulerRot::XYZ => ([0, 1, 2], 1.0),
        EulerRot::XZY => ([0, 2, 1], -1.0),
        EulerRot::YXZ => ([1, 0, 2], -1.0),
        EulerRot::YZX => ([1, 2, 0], 1.0),
        EulerRot::ZXY => ([2, 0, 1], 1.0),
        EulerRot::ZYX => ([2, 1, 0], -1.0),
    }
}
