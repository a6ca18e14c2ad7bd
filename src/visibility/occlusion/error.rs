//! Why a buffer was refused.

use core::fmt;

use super::OcclusionBuffer;

/// A side of an [`OcclusionBuffer`] was zero, or more than [`OcclusionBuffer::MAX_SIZE`].
///
/// ```
/// # use swathe::{Kernels, OcclusionBuffer};
/// let error = OcclusionBuffer::new(Kernels::detect(), 512, 0).unwrap_err();
/// assert_eq!(error.to_string(), "an occlusion buffer has 1 to 8192 pixels each way, not 512 by 0");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BufferSizeError {
    /// The width that was asked for.
    pub width: u32,
    /// The height that was asked for.
    pub height: u32,
}

impl fmt::Display for BufferSizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { width, height }, most) = (self, OcclusionBuffer::MAX_SIZE);
        write!(f, "an occlusion buffer has 1 to {most} pixels each way, not {width} by {height}")
    }
}

impl core::error::Error for BufferSizeError {}
