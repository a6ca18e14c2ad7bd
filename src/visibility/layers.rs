//! Choosing entities by a `u32` of theirs: layer flags, or a level of detail.

use crate::engine::passes;
use crate::{Flags, Input, IntLanes, Kernels, MaskOutput};

impl Kernels {
    /// Sets each entity's bit to whether it has at least one of the `wanted` flags. With none
    /// wanted, no entity has.
    ///
    /// ```
    /// # use swathe::{Kernels, Mask};
    /// const WATER: u32 = 1 << 4;
    /// const ENEMY: u32 = 1 << 31;
    /// let mut drawn = Mask::new(3);
    /// Kernels::detect().in_any_layer(&[ENEMY, WATER, WATER | ENEMY], !WATER, &mut drawn);
    /// assert!(drawn.iter_ones().eq([0, 2]));
    /// ```
    #[doc(alias = "cullingMask", alias = "LayerMask")]
    #[track_caller]
    pub fn in_any_layer(
        self,
        layers: impl Input<u32>,
        wanted: impl Into<Flags>,
        chosen: &mut impl MaskOutput,
    ) {
        self.bits_are("in_any_layer", layers, wanted.into().to_bits(), 0, true, chosen);
    }

    /// Sets each entity's bit to whether it has all of the `wanted` flags. With none wanted, every
    /// entity has.
    #[track_caller]
    pub fn in_all_layers(
        self,
        layers: impl Input<u32>,
        wanted: impl Into<Flags>,
        chosen: &mut impl MaskOutput,
    ) {
        let wanted = wanted.into().to_bits();
        self.bits_are("in_all_layers", layers, wanted, wanted, false, chosen);
    }

    /// Sets each entity's bit to whether its level is `level`, as for the draw list of one of the
    /// [`levels_of_detail`](Self::levels_of_detail).
    #[track_caller]
    pub fn at_level(self, levels: impl Input<u32>, level: u32, chosen: &mut impl MaskOutput) {
        self.bits_are("at_level", levels, u32::MAX, level, false, chosen);
    }
}

passes! {
    fn bits_are(name: &str, bits: in u32, among: u32, value: u32, negated: bool, chosen: out bool) {
        Light => (bits & among == value) != negated,
        lanes => {
            (bits & L::Bits::splat(among)).cmpeq(L::Bits::splat(value)) ^ L::Mask::splat(negated)
        };
    }
}
