//! Choices by distance: range tests, and levels of detail.

use alloc::vec::Vec;
use core::fmt;

use crate::{Vec2, Vec3, math};

impl Vec3 {
    /// Returns whether the [`distance`](Self::distance) to `center` is finite and at most `range`,
    /// which may be infinite. So a point that is not finite is out of every range.
    #[inline]
    #[must_use]
    pub fn is_in_range(self, center: Self, range: f32) -> bool {
        self.distance(center) <= math::min(f32::MAX, range)
    }
}

impl Vec2 {
    /// [`Vec3::is_in_range`] in the plane.
    #[inline]
    #[must_use]
    pub fn is_in_range(self, center: Self, range: f32) -> bool {
        self.distance(center) <= math::min(f32::MAX, range)
    }
}

/// The distances at which each level of detail gives way to the next. Level 0 is the finest.
///
/// ```
/// # use swathe_scalar::{LodBands, Vec3};
/// let bands = LodBands::new([10.0, 50.0, 200.0])?;
/// let levels = [3.0, 10.0, 11.0, 999.0].map(|x| bands.level(Vec3::ZERO, Vec3::X * x));
/// assert_eq!(levels, [0, 0, 1, 3]);
/// # Ok::<(), swathe_scalar::LodError>(())
/// ```
#[doc(alias = "LODGroup", alias = "SetBoundingDistances")]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LodBands {
    limits: Vec<f32>,
}

impl LodBands {
    /// Creates the bands from the greatest distance of each level. Past the last there is one more
    /// level, which may stand for drawing nothing. A limit may be infinite, or equal the one before.
    ///
    /// # Errors
    ///
    /// Returns a [`LodError`] for the first limit that is negative, NaN or below the one before.
    pub fn new(limits: impl IntoIterator<Item = f32>) -> Result<Self, LodError> {
        let limits: Vec<f32> = limits.into_iter().collect();
        let mut least = 0.0;
        for (level, &limit) in limits.iter().enumerate() {
            if !(least..).contains(&limit) {
                return Err(LodError { level, limit, least });
            }
            least = limit;
        }
        Ok(Self { limits })
    }

    /// Returns the greatest distance of each level but the last.
    #[inline]
    #[must_use]
    pub fn limits(&self) -> &[f32] {
        &self.limits
    }

    /// Returns how many limits the [`distance`](Vec3::distance) from `eye` to `point` is beyond.
    /// If that distance is not finite, the level is 0, which hides nothing.
    #[inline]
    #[must_use]
    pub fn level(&self, eye: Vec3, point: Vec3) -> u32 {
        let distance = point.distance(eye);
        let distance = if distance.is_finite() { distance } else { 0.0 };
        self.limits.iter().map(|&limit| u32::from(distance > limit)).sum()
    }
}

/// The limit that [`LodBands::new`] refused.
///
/// ```
/// let error = swathe_scalar::LodBands::new([50.0, 10.0]).unwrap_err();
/// assert_eq!(error.to_string(), "the limit of level of detail 1 must be 50 or more, not 10");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LodError {
    /// Its place in the list.
    pub level: usize,
    /// Its value.
    pub limit: f32,
    /// The least that it may be: the limit before it, or zero.
    pub least: f32,
}

impl fmt::Display for LodError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { level, limit, least } = self;
        write!(f, "the limit of level of detail {level} must be {least} or more, not {limit}")
    }
}

impl core::error::Error for LodError {}
