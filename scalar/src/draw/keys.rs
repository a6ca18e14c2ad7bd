//! Keys that put draws in order.

use crate::Vec3;

/// The rank of zero.
pub const MIDDLE_RANK: u32 = 1 << 31;

/// Returns a number that sorts as `x` does. The two zeros are equal, and NaN is last.
#[inline]
#[must_use]
pub fn rank(x: f32) -> u32 {
    let magnitude = x.abs().to_bits();
    if x.is_nan() {
        u32::MAX
    } else if x.is_sign_negative() {
        MIDDLE_RANK - magnitude
    } else {
        MIDDLE_RANK + magnitude
    }
}

/// The recipe for one view's sort keys, each of which holds a material and a depth in 32 bits.
/// Draw in the rising order of the keys.
///
/// A material is any number that tells draws apart, such as one for each mesh and level of detail.
/// It takes the bits that it needs, and the depth keeps the leading bits of its `f32` in the rest.
/// So with 256 materials, depths are told apart if they differ by one part in 32,768, and with
/// 65,536 by one in 128. A NaN depth sorts after all others.
///
/// ```
/// # use swathe_scalar::{DrawKeys, Vec3};
/// let (near, far) = (Vec3::Z, Vec3::Z * 9.0);
/// let opaque = DrawKeys::opaque(Vec3::ZERO, Vec3::Z, 100);
/// assert!(opaque.key(3, near) < opaque.key(3, far) && opaque.key(3, far) < opaque.key(4, near));
/// let blended = DrawKeys::blended(Vec3::ZERO, Vec3::Z, 100);
/// assert!(blended.key(4, far) < blended.key(3, near));
/// assert_eq!(blended.material(blended.key(4, far)), 4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawKeys(KeyRecipe);

/// What the lanes need of [`DrawKeys`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyRecipe {
    /// Where depth is zero.
    pub eye: Vec3,
    /// The direction in which keys rise.
    pub later: Vec3,
    /// The bits of a key that hold the material.
    pub material_mask: u32,
    /// How far the material moves up to reach them.
    pub material_shift: u32,
    /// How far the depth's rank moves down to leave them.
    pub depth_shift: u32,
}

impl DrawKeys {
    /// Creates keys that group draws by material, nearest first within each. Depth is measured
    /// from `eye` along `forward`. Every material must be below `materials`.
    #[must_use]
    pub fn opaque(eye: Vec3, forward: Vec3, materials: u32) -> Self {
        let bits = bits_for(materials);
        Self(KeyRecipe {
            eye,
            later: forward,
            material_mask: low_bits(bits).reverse_bits(),
            material_shift: (u32::BITS - bits) % u32::BITS,
            depth_shift: bits % u32::BITS,
        })
    }

    /// Creates keys that put the farthest first, as blending needs, and equal depths by material.
    #[doc(alias = "transparent")]
    #[must_use]
    pub fn blended(eye: Vec3, forward: Vec3, materials: u32) -> Self {
        let material_mask = low_bits(bits_for(materials));
        Self(KeyRecipe { eye, later: -forward, material_mask, material_shift: 0, depth_shift: 0 })
    }

    /// Returns the key of a draw at `point`. A material that is too large loses its high bits.
    #[inline]
    #[must_use]
    pub fn key(&self, material: u32, point: Vec3) -> u32 {
        let KeyRecipe { eye, later, material_mask, material_shift, depth_shift } = self.0;
        let depth = rank((point - eye).dot(later));
        material << material_shift & material_mask | depth >> depth_shift & !material_mask
    }

    /// Returns the material that a key was made from.
    #[inline]
    #[must_use]
    pub fn material(&self, key: u32) -> u32 {
        (key & self.0.material_mask) >> self.0.material_shift
    }
}

/// Returns the numbers behind the keys.
#[inline]
#[must_use]
pub fn key_recipe(keys: &DrawKeys) -> KeyRecipe {
    keys.0
}

fn bits_for(count: u32) -> u32 {
    u32::BITS - count.saturating_sub(1).leading_zeros()
}

fn low_bits(count: u32) -> u32 {
    ((1_u64 << count) - 1) as u32
}
