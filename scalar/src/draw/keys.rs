//! Keys that put draws in order.

use core::marker::PhantomData;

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

/// The recipe for one view's sort keys, each of which holds a material and a depth. Draw in the
/// rising order of the keys.
///
/// A material is any number that tells draws apart, such as one for each mesh and level of detail.
/// Depth is measured from `eye` along `forward`, and a NaN depth sorts after all others.
/// [`opaque`](Self::opaque) keys are `u32`s, and [`blended`](Self::blended) ones `u64`s.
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
pub struct DrawKeys<K = u32>(KeyRecipe, PhantomData<K>);

/// The numbers behind an opaque key, or behind the high half of a blended one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyRecipe {
    /// Where depth is zero.
    pub eye: Vec3,
    /// The direction in which keys rise.
    pub later: Vec3,
    /// How many materials there are.
    pub materials: u32,
    /// The bits of a key that hold the material.
    pub material_mask: u32,
    /// How far the material moves up to reach them.
    pub material_shift: u32,
    /// How far the depth's rank moves down to leave them.
    pub depth_shift: u32,
}

impl KeyRecipe {
    /// Returns the 32 bits, for a material that has been checked.
    #[inline]
    #[must_use]
    pub fn bits(&self, material: u32, point: Vec3) -> u32 {
        self.join(material, rank((point - self.eye).dot(self.later)))
    }

    /// The same, from the rank of the depth.
    #[inline]
    #[must_use]
    pub fn join(&self, material: u32, depth: u32) -> u32 {
        let mask = self.material_mask;
        material << self.material_shift & mask | depth >> self.depth_shift & !mask
    }

    #[inline]
    #[track_caller]
    fn check(&self, material: u32) {
        let materials = self.materials;
        assert!(
            material < materials,
            "DrawKeys::key: the material is {material}, but the keys were made for {materials} materials"
        );
    }
}

impl DrawKeys<u32> {
    /// Creates keys that group draws by material, nearest first within each.
    ///
    /// That order only saves overdraw, so the depth makes do with the bits that the material leaves.
    /// With 256 materials, depths are told apart if they differ by one part in 32,768, and with
    /// 65,536 by one in 128.
    #[must_use]
    pub fn opaque(eye: Vec3, forward: Vec3, materials: u32) -> Self {
        let bits = u32::BITS - materials.saturating_sub(1).leading_zeros();
        let recipe = KeyRecipe {
            eye,
            later: forward,
            materials,
            material_mask: !u32::MAX.unbounded_shr(bits),
            material_shift: (u32::BITS - bits) % u32::BITS,
            depth_shift: bits % u32::BITS,
        };
        Self(recipe, PhantomData)
    }

    /// Returns the key of a draw at `point`.
    ///
    /// # Panics
    ///
    /// If `material` is not below the number of materials.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn key(&self, material: u32, point: Vec3) -> u32 {
        self.0.check(material);
        self.0.bits(material, point)
    }

    /// Returns the material that a key was made from.
    #[inline]
    #[must_use]
    pub fn material(&self, key: u32) -> u32 {
        (key & self.0.material_mask) >> self.0.material_shift
    }
}

impl DrawKeys<u64> {
    /// Creates keys that put the farthest first, as blending needs, and equal depths by material.
    /// The high half of a key has every bit of the depth, and the low half is the material.
    #[doc(alias = "transparent")]
    #[must_use]
    pub fn blended(eye: Vec3, forward: Vec3, materials: u32) -> Self {
        Self(KeyRecipe { materials, ..DrawKeys::opaque(eye, -forward, 1).0 }, PhantomData)
    }

    /// Returns the key of a draw at `point`.
    ///
    /// # Panics
    ///
    /// If `material` is not below the number of materials.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn key(&self, material: u32, point: Vec3) -> u64 {
        self.0.check(material);
        u64::from(self.0.bits(material, point)) << 32 | u64::from(material)
    }

    /// Returns the material that a key was made from.
    #[inline]
    #[must_use]
    pub fn material(&self, key: u64) -> u32 {
        key as u32
    }
}

/// Returns the numbers behind the keys.
#[inline]
#[must_use]
pub fn key_recipe<K>(keys: &DrawKeys<K>) -> KeyRecipe {
    keys.0
}
