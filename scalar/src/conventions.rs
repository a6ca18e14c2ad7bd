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
