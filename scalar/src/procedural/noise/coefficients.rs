//! The constants that define the noise. Changing one changes every seed's world.

/// The largest `f32` below 2^31. Coordinates are held within it, so that a cell is an `i32`.
pub const LATTICE_LIMIT: f32 = 2_147_483_520.0;

/// What one cell along each axis adds to that axis's code. Odd, so no two cells share a code.
pub const AXIS_STEPS: [u32; 3] = [0x9e37_79b1, 0x85eb_ca77, 0xc2b2_ae3d];
/// Carries every bit of a corner's code into the top bits, which choose its gradient.
pub const CORNER_FACTOR: u32 = 0x27d4_eb2f;

/// What each octave adds to the key of every axis.
pub const OCTAVE_KEY_STEP: u32 = 0x7f4a_7c15;
/// How far each octave's lattice is moved along every axis, in cells. Noise is zero on its lattice,
/// so without this all octaves would be zero together.
pub const OCTAVE_SHIFT: f32 = 0.381_966;

/// 2^-30, which takes an `i32` to a slope in `-2..=2`. Slopes of 1 reach one half at most.
pub const SLOPE_SCALE: f32 = 1.0 / 1_073_741_824.0;
/// The components of a gradient in the plane: 22.5 degrees off an axis, and `sqrt(2)` long.
///
/// A blend of unit gradients is at most the same blend of the distances to the corners. The blend
/// of their squares is at most a quarter for each axis, so this length keeps the noise within 1.
pub const PLANE_GRADIENT: [f32; 2] = [1.306_563, 0.541_196_1];
/// With the best of the cube's twelve edges at every corner, a blend reaches 1.0364.
pub const SPACE_SCALE: f32 = 0.96;
