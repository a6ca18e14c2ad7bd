//! The cone of vision, with height ignored.

use core::fmt;

use super::{Cone, ConeError, ConeTest};
use crate::algebra::vector::thresholds::PARALLEL_SINE_SQUARED;
use crate::math::coefficients::SHRINK;
use crate::{Vec2, Vec3, math};

/// A [`Cone`] flattened onto the ground: a slice of a circle, at every height.
///
/// It is the field of view of a guard who cannot be escaped by jumping. The angle and the range are
/// both measured on the ground.
///
/// ```
/// # use swathe_scalar::{Cone, Vec3};
/// let guard = Cone::new(Vec3::ZERO, Vec3::new(0.0, -1.0, 1.0), 0.5, 10.0)?.flatten(Vec3::Y)?;
/// assert!(guard.contains(Vec3::new(0.0, 500.0, 9.0)));
/// assert!(!guard.contains(Vec3::new(9.0, 0.0, 1.0)));
/// # Ok::<(), swathe_scalar::ConeError>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct FlatCone {
    /// Its axis lies on the ground.
    cone: Cone,
    /// The other unit vector on the ground.
    across: Vec3,
    /// What it was made from, so that a loaded one works out the very same axes.
    tilted_axis: Vec3,
    pub(crate) up: Vec3,
}

impl Cone {
    /// Flattens the cone onto the ground that `up`, of any length, is the normal of. The half-angle
    /// and the range stay as they are.
    ///
    /// # Errors
    ///
    /// Returns a [`ConeError`] if `up` is zero or not finite, or the axis is along it.
    pub fn flatten(&self, up: Vec3) -> Result<FlatCone, ConeError> {
        let unit_up = up.try_normalize().ok_or(ConeError::Up(up))?;
        let across = unit_up.cross(self.axis());
        if across.length_squared() < PARALLEL_SINE_SQUARED {
            return Err(ConeError::NoHeading(self.axis()));
        }
        // For a steep axis, rounding tilts `across` off the ground. A second product does not.
        let axis = across.cross(unit_up).normalize();
        let cone = Self { test: ConeTest { axis, ..self.test }, ..*self };
        Ok(FlatCone { cone, across: unit_up.cross(axis).normalize(), tilted_axis: self.axis(), up })
    }
}

impl FlatCone {
    /// Returns the cone that was flattened.
    #[cfg(feature = "serde")]
    pub(crate) fn tilted_cone(&self) -> Cone {
        Cone { test: ConeTest { axis: self.tilted_axis, ..self.cone.test }, ..self.cone }
    }

    /// Returns the cone of the same apex, half-angle and range whose axis lies on the ground.
    #[inline]
    #[must_use]
    pub const fn level_cone(&self) -> &Cone {
        &self.cone
    }

    /// Returns whether `point` is over or under the slice of ground.
    ///
    /// The boundary is inside, and so is any point in range within [`Cone::APEX_RADIUS`] of the
    /// apex. Any other is outside once it is `4e-6` radians past a side or `3e-6` past the range, or
    /// if it is not finite. Where up is not along a coordinate axis, the edges blur by `1e-6` of
    /// the point's height, and the heading is less sure the steeper the axis was.
    #[inline(always)]
    #[must_use]
    pub fn contains(&self, point: Vec3) -> bool {
        let test = &self.cone.test;
        let ground = self.on_ground(point - test.apex);
        let distance_squared = ground.length_squared();
        if distance_squared < f32::INFINITY {
            let at_apex = distance_squared <= test.apex_radius_squared;
            (distance_squared <= test.reach * test.reach) & (at_apex | self.faces(ground))
        } else {
            self.holds_distant(point.x, point.y, point.z)
        }
    }

    #[cold]
    fn holds_distant(&self, x: f32, y: f32, z: f32) -> bool {
        let test = &self.cone.test;
        let ground = self.on_ground(Vec3::new(x, y, z) * SHRINK - test.apex * SHRINK);
        let distance = ground.length();
        distance <= math::min(test.reach * SHRINK, f32::MAX)
            && (distance <= Cone::APEX_RADIUS * SHRINK || self.faces(ground))
    }

    /// Returns how far `offset` is along the axis, and how far to either side.
    #[inline(always)]
    fn on_ground(&self, offset: Vec3) -> Vec2 {
        Vec2::new(offset.dot(self.cone.axis()), offset.dot(self.across).abs())
    }

    #[inline(always)]
    fn faces(&self, ground: Vec2) -> bool {
        ground.y * self.cone.test.cos <= ground.x * self.cone.test.sin
    }
}

impl fmt::Debug for FlatCone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FlatCone").field("cone", &self.cone).field("up", &self.up).finish()
    }
}

/// Returns the unit vector on the ground that is square to the cone's axis.
#[inline]
#[must_use]
pub const fn flat_cone_across(cone: &FlatCone) -> Vec3 {
    cone.across
}
