//! The constants of the scalar and the lane formulas for shapes.

/// A factor that lifts a squared distance clear of its own rounding errors.
pub const SQUARE_SLACK: f32 = 1.0 + 16.0 * f32::EPSILON;

/// A factor that covers the three roundings in each of two distances to a box's faces.
pub const SLAB_SLACK: f32 = 1.0 + 4.0 * f32::EPSILON;

/// Below this squared sine between its edges, a triangle's cross product loses over six bits.
pub const SLIVER_SINE_SQUARED: f32 = 1.0 / 4096.0;
