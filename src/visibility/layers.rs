//! Choosing entities by a `u32` of theirs: layer flags, or a level of detail.

use crate::engine::{Compiled, compile, formula};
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
        let test = BitsAre { among: wanted.into().to_bits(), value: 0, negated: true };
        u32::run(self, "in_any_layer", test, layers.view(), chosen.view_mut());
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
        let test = BitsAre { among: wanted, value: wanted, negated: false };
        u32::run(self, "in_all_layers", test, layers.view(), chosen.view_mut());
    }

    /// Sets each entity's bit to whether its level is `level`, as for the draw list of one of the
    /// [`levels_of_detail`](Self::levels_of_detail).
    #[track_caller]
    pub fn at_level(self, levels: impl Input<u32>, level: u32, chosen: &mut impl MaskOutput) {
        let test = BitsAre { among: u32::MAX, value: level, negated: false };
        u32::run(self, "at_level", test, levels.view(), chosen.view_mut());
    }
}

/// One kernel serves all three passes.
#[derive(Clone, Copy)]
struct BitsAre {
    among: u32,
    value: u32,
    negated: bool,
}

formula! {
    BitsAre: |this, bits: u32| -> bool { (bits & this.among == this.value) != this.negated }
    lanes {
        let equal = (bits & L::Bits::splat(this.among)).cmpeq(L::Bits::splat(this.value));
        equal ^ L::Mask::splat(this.negated)
    }
}

compile!(u32: Compiled<BitsAre, u32, bool>);
