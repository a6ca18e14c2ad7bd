//! What came of a move.

use crate::Vec3;
use crate::spatial::mesh::Touch;

/// Where a character ended up, and what it met.
#[doc(alias = "CollisionFlags")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// Where its feet are now.
    pub position: Vec3,
    /// What it stands on, or `None` if it is rising, in the air or sliding down a slope that is too steep.
    ///
    /// On the edge of a stair, the normal is that of the tread. A character that is wedged between steep
    /// slopes stands there too, with a normal that points straight up.
    #[doc(alias = "isGrounded")]
    pub ground: Option<Surface>,
    /// The last wall or steep slope that turned it aside.
    pub wall: Option<Surface>,
    /// What it hit its head on: a surface that would be ground if the level were upside down.
    pub ceiling: Option<Surface>,
    /// Whether it started in an overlap with no room to get out, as under a press. It can then move any
    /// way that takes it no deeper. Take back the move of whatever pins it, or that will pass through it.
    pub is_squeezed: bool,
}

/// A place where a character touches a level.
#[doc(alias = "ControllerColliderHit")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// Which of the [`Level`](crate::Level)'s meshes it is on.
    pub mesh: usize,
    /// The triangle of that mesh.
    pub index: usize,
    /// The point that is touched.
    pub point: Vec3,
    /// The unit vector that leads away from the surface.
    pub normal: Vec3,
}

impl Surface {
    #[inline]
    pub(super) fn of(Touch { mesh, index, found, .. }: Touch) -> Self {
        Self { mesh, index, point: found.point, normal: found.normal }
    }
}
