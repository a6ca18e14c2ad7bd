//! The cone of vision.

pub(crate) mod flat;
pub(crate) mod sphere;

use core::f32::consts::PI;
use core::fmt;

pub use flat::FlatCone;
use sphere::TOUCH_SLACK;

use crate::math::coefficients::SHRINK;
use crate::{Vec3, math};

/// Everything within a range of an apex and within an angle of an axis: a field of view, or a
/// spot light. Its far end is round.
///
/// ```
/// # use swathe_scalar::{Cone, Vec3};
/// let view = Cone::new(Vec3::ZERO, Vec3::Z, 45_f32.to_radians(), 10.0)?;
/// assert!(view.contains(Vec3::new(3.0, 0.0, 3.0)));
/// assert!(!view.contains(Vec3::new(3.0, 0.0, 2.9)));
/// # Ok::<(), swathe_scalar::ConeError>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Cone {
    half_angle: f32,
    range: f32,
    test: ConeTest,
}

/// Rounding must not push the boundary out of the cone, so the angle grows by this many radians.
pub const ANGLE_SLACK: f32 = 2e-6;
/// The same for the squared range, as a factor.
pub const RANGE_SLACK: f32 = 1.0 + 4.0 * f32::EPSILON;
/// Within this many radians of 0 or pi, the cosine is too flat to resolve [`ANGLE_SLACK`].
pub const FLAT_COSINE: f32 = 0.25;

impl Cone {
    /// A point this near the apex has no meaningful direction, and counts as inside.
    pub const APEX_RADIUS: f32 = 0.001;

    /// Creates a cone. The axis may have any length, the half-angle runs from 0 to pi, and the range
    /// may be infinite.
    ///
    /// # Errors
    ///
    /// Returns a [`ConeError`] that names the argument which makes no sense.
    pub fn new(apex: Vec3, axis: Vec3, half_angle: f32, range: f32) -> Result<Self, ConeError> {
        if !apex.is_finite() {
            return Err(ConeError::Apex(apex));
        }
        let axis = axis.try_normalize().ok_or(ConeError::Axis(axis))?;
        if !(0.0..=PI).contains(&half_angle) {
            return Err(ConeError::HalfAngle(half_angle));
        }
        if !(0.0..).contains(&range) {
            return Err(ConeError::Range(range));
        }
        let square = |length: f32| math::min(length * length * RANGE_SLACK, f32::MAX);
        let half_angle_with_slack = half_angle + ANGLE_SLACK;
        let (sin, cos) = math::sin_cos(half_angle_with_slack);
        // The slack can carry the angle past pi, where the sine is negative.
        let sin = math::max(sin, 0.0);
        let test = ConeTest {
            apex,
            axis,
            sin,
            cos,
            reach: range * TOUCH_SLACK,
            opening: Opening::new(half_angle_with_slack, sin, cos),
            apex_radius_squared: square(Self::APEX_RADIUS),
            range_squared: square(range),
            shrunk_range_squared: (square(range) == f32::MAX).then(|| square(range * SHRINK)),
        };
        Ok(Self { half_angle, range, test })
    }

    /// Like [`new`](Self::new), but an axis that was normalised before keeps its bits.
    #[cfg(feature = "serde")]
    pub(crate) fn restore(
        apex: Vec3,
        axis: Vec3,
        half_angle: f32,
        range: f32,
    ) -> Result<Self, ConeError> {
        let mut cone = Self::new(apex, axis, half_angle, range)?;
        if crate::interop::serde::is_rounded_unit(axis) {
            cone.test.axis = axis;
        }
        Ok(cone)
    }

    /// Returns the tip of the cone.
    #[inline]
    #[must_use]
    pub fn apex(&self) -> Vec3 {
        self.test.apex
    }

    /// Returns the axis, at unit length.
    #[inline]
    #[must_use]
    pub fn axis(&self) -> Vec3 {
        self.test.axis
    }

    /// Returns the angle between the axis and the side, in radians.
    #[inline]
    #[must_use]
    pub fn half_angle(&self) -> f32 {
        self.half_angle
    }

    /// Returns the greatest distance from the apex.
    #[inline]
    #[must_use]
    pub fn range(&self) -> f32 {
        self.range
    }

    /// Returns whether `point` is in the cone.
    ///
    /// The boundary is inside, and so is any point in range within [`APEX_RADIUS`](Self::APEX_RADIUS)
    /// of the apex. Any other point is outside once it is `4e-6` radians past the side or a
    /// millionth past the range. A point that is not finite is outside.
    #[inline(always)]
    #[must_use]
    pub fn contains(&self, point: Vec3) -> bool {
        let test = &self.test;
        let offset = point - test.apex;
        let distance_squared = offset.length_squared();
        if distance_squared == f32::INFINITY {
            return test.holds_distant(point.x, point.y, point.z);
        }
        // No short circuits: which way they would go is as good as random.
        let at_apex = distance_squared <= test.apex_radius_squared;
        (distance_squared <= test.range_squared) & (at_apex | test.faces(offset, distance_squared))
    }
}

impl fmt::Debug for Cone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cone")
            .field("apex", &self.apex())
            .field("axis", &self.axis())
            .field("half_angle", &self.half_angle)
            .field("range", &self.range)
            .finish()
    }
}

/// What the tests against a [`Cone`] need, worked out once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ConeTest {
    /// The tip of the cone.
    pub apex: Vec3,
    /// The axis, at unit length.
    pub axis: Vec3,
    /// The sine of the half-angle.
    pub sin: f32,
    /// Its cosine.
    pub cos: f32,
    /// The range, with slack.
    pub reach: f32,
    /// The half-angle.
    pub opening: Opening,
    /// The square of [`Cone::APEX_RADIUS`].
    pub apex_radius_squared: f32,
    /// Always finite, so that an infinite point is out of range.
    pub range_squared: f32,
    /// For a cone that reaches points too far away to square: its squared range at the scale `SHRINK`.
    pub shrunk_range_squared: Option<f32>,
}

/// Returns the prepared test of `cone`.
#[inline]
#[must_use]
pub fn cone_test(cone: &Cone) -> &ConeTest {
    &cone.test
}

impl ConeTest {
    /// Tests a point too far away to square. It comes as three floats, which stay in registers.
    #[cold]
    fn holds_distant(&self, x: f32, y: f32, z: f32) -> bool {
        let offset = Vec3::new(x, y, z) * SHRINK - self.apex * SHRINK;
        let distance_squared = offset.length_squared();
        self.shrunk_range_squared.is_some_and(|range_squared| distance_squared <= range_squared)
            && self.faces(offset, distance_squared)
    }

    /// Returns whether `offset` is within the half-angle of the axis.
    #[inline(always)]
    fn faces(&self, offset: Vec3, distance_squared: f32) -> bool {
        let along = offset.dot(self.axis);
        let across_squared = || offset.cross(self.axis).length_squared();
        match self.opening {
            Opening::Narrow { sin_squared } => {
                (along > 0.0) & (across_squared() <= distance_squared * sin_squared)
            }
            Opening::Ordinary { signed_cos_squared } => {
                along * along.abs() >= distance_squared * signed_cos_squared
            }
            Opening::Wide { sin_squared } => {
                (along > 0.0) | (across_squared() >= distance_squared * sin_squared)
            }
        }
    }
}

/// A half-angle, in the form that resolves it best. None of the forms needs a square root.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opening {
    /// Near zero.
    Narrow {
        /// `sin^2`.
        sin_squared: f32,
    },
    /// Neither near zero nor near pi.
    Ordinary {
        /// `cos * |cos|`, which falls as the angle grows.
        signed_cos_squared: f32,
    },
    /// Near pi: everything but a narrow cone behind.
    Wide {
        /// `sin^2`.
        sin_squared: f32,
    },
}

impl Opening {
    fn new(half_angle: f32, sin: f32, cos: f32) -> Self {
        if half_angle < FLAT_COSINE {
            Self::Narrow { sin_squared: sin * sin }
        } else if half_angle <= PI - FLAT_COSINE {
            Self::Ordinary { signed_cos_squared: cos * cos.abs() }
        } else {
            Self::Wide { sin_squared: sin * sin }
        }
    }
}

/// Why [`Cone::new`] or [`Cone::flatten`] refused its arguments. Each variant holds the offending value.
///
/// ```
/// # use swathe_scalar::{Cone, ConeError, Vec3};
/// assert_eq!(Cone::new(Vec3::ZERO, Vec3::Z, 45.0, 10.0), Err(ConeError::HalfAngle(45.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ConeError {
    /// The apex is not finite.
    Apex(Vec3),
    /// The axis is zero or not finite.
    Axis(Vec3),
    /// The half-angle is outside 0 to pi, or NaN.
    HalfAngle(f32),
    /// The range is negative or NaN.
    Range(f32),
    /// The ground's normal is zero or not finite.
    Up(Vec3),
    /// The axis points straight up or down, so it has no direction on the ground.
    NoHeading(Vec3),
}

impl fmt::Display for ConeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Apex(apex) => write!(f, "a cone's apex must be finite, not {apex}"),
            Self::Axis(axis) => write!(f, "a cone's axis must be finite and non-zero, not {axis}"),
            Self::HalfAngle(angle) => {
                write!(f, "a cone's half-angle must be from 0 to pi radians, not {angle}")
            }
            Self::Range(range) => write!(f, "a cone's range must be zero or more, not {range}"),
            Self::Up(up) => write!(f, "a flat cone's up must be finite and non-zero, not {up}"),
            Self::NoHeading(axis) => {
                write!(f, "a flat cone's axis must not be vertical, as {axis} is")
            }
        }
    }
}

impl core::error::Error for ConeError {}
