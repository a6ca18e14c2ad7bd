//! The choices on which engines differ. A call that depends on one takes it as an argument.

/// Which way a camera or an object faces, with +Y up and +X to its right.
///
/// ```
/// # use swathe_scalar::{Handedness, Vec3};
/// assert_eq!(Handedness::Left.forward(), Vec3::Z);
/// assert_eq!(Handedness::Right.forward(), -Vec3::Z);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

/// The depths that a projection gives to its near plane and its far plane, in that order.
///
/// ```
/// # use swathe_scalar::DepthRange;
/// assert_eq!(DepthRange::OneToZero.near(), 1.0);
/// assert_eq!(DepthRange::OneToZero.far(), 0.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum DepthRange {
    /// As in Direct3D, Metal, Vulkan and WebGPU. For Vulkan, see also
    /// [`Mat4::flip_clip_y`](crate::Mat4::flip_clip_y).
    ZeroToOne,
    /// Reversed Z, as in Bevy and Unreal. It gets the most from a floating-point depth buffer.
    #[doc(alias = "reversed")]
    OneToZero,
    /// As in OpenGL, and in the matrices of Unity's scripts.
    NegOneToOne,
    /// OpenGL's range, reversed.
    OneToNegOne,
}

impl DepthRange {
    /// Returns the depth of the near plane.
    #[inline]
    #[must_use]
    pub const fn near(self) -> f32 {
        match self {
            Self::ZeroToOne => 0.0,
            Self::NegOneToOne => -1.0,
            Self::OneToZero | Self::OneToNegOne => 1.0,
        }
    }

    /// Returns the depth of the far plane.
    #[inline]
    #[must_use]
    pub const fn far(self) -> f32 {
        match self {
            Self::OneToZero => 0.0,
            Self::OneToNegOne => -1.0,
            Self::ZeroToOne | Self::NegOneToOne => 1.0,
        }
    }
}

/// Which way a pixel's `y` runs on the screen.
///
/// ```
/// # use swathe_scalar::{Vec2, Viewport, YAxis};
/// let window = Viewport::new(Vec2::ZERO, Vec2::new(800.0, 600.0), YAxis::Down)?;
/// assert_eq!(window.ndc_to_pixel(Vec2::new(-1.0, 1.0)), Vec2::ZERO);
/// # Ok::<(), swathe_scalar::CameraError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum YAxis {
    /// From the bottom up, as in OpenGL and Unity's screen space.
    Up,
    /// From the top down, as in most window systems, Bevy and Direct3D.
    Down,
}

/// The axes along which a [`Transform`](crate::Transform) is moved or turned.
///
/// ```
/// # use swathe_scalar::{Quat, Space, Transform, Vec3};
/// let mut ship = Transform::from_rotation(Quat::from_rotation_y(90_f32.to_radians()));
/// ship.translate(Vec3::Z, Space::Local);
/// assert!(ship.translation.abs_diff_eq(Vec3::X, 1e-6));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Space {
    /// Its own axes, which turn with it.
    #[doc(alias = "Self")]
    Local,
    /// The axes of the space that it is placed in: its parent's, if it has one.
    World,
}
