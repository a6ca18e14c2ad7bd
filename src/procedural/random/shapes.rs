//! The draws that have a block each.

use swathe_scalar::shared::{Draw, Palette, random_shapes as single};
use swathe_simd::shared::{own_block, pick_color, random_shapes as lanes};

use super::draws_for;
use crate::data::{Element, ViewMut};
use crate::engine::{Compiled, Index, Indices, compile, formula};
use crate::{HsvRanges, Kernels, Output, Quat, Random, Vec2, Vec3, Vec4};

impl Kernels {
    /// Fills `out` with draws of [`Random::on_unit_circle`].
    #[track_caller]
    pub fn fill_on_unit_circle(self, random: &mut Random, out: &mut (impl Output<Vec2> + ?Sized)) {
        self.fill_from_blocks("fill_on_unit_circle", random, OnCircle, out.view_mut());
    }

    /// Fills `out` with draws of [`Random::in_unit_circle`].
    #[track_caller]
    pub fn fill_in_unit_circle(self, random: &mut Random, out: &mut (impl Output<Vec2> + ?Sized)) {
        self.fill_from_blocks("fill_in_unit_circle", random, InCircle, out.view_mut());
    }

    /// Fills `out` with draws of [`Random::on_unit_sphere`].
    ///
    /// ```
    /// # use swathe::{Kernels, Random, Vec3Batch};
    /// let mut sparks = Vec3Batch::zeros(500);
    /// Kernels::detect().fill_on_unit_sphere(&mut Random::new(7), &mut sparks);
    /// assert_eq!(sparks.get(321), Some(Random::new(7).with_position(321).on_unit_sphere()));
    /// ```
    #[track_caller]
    pub fn fill_on_unit_sphere(self, random: &mut Random, out: &mut (impl Output<Vec3> + ?Sized)) {
        self.fill_from_blocks("fill_on_unit_sphere", random, OnSphere, out.view_mut());
    }

    /// Fills `out` with draws of [`Random::in_unit_sphere`].
    #[track_caller]
    pub fn fill_in_unit_sphere(self, random: &mut Random, out: &mut (impl Output<Vec3> + ?Sized)) {
        self.fill_from_blocks("fill_in_unit_sphere", random, InSphere, out.view_mut());
    }

    /// Fills `out` with draws of [`Random::rotation`].
    #[track_caller]
    pub fn fill_rotation(self, random: &mut Random, out: &mut (impl Output<Quat> + ?Sized)) {
        self.fill_from_blocks("fill_rotation", random, Rotation, out.view_mut());
    }

    /// Fills `out` with draws of [`Random::color_hsv`].
    #[track_caller]
    pub fn fill_color_hsv(
        self,
        random: &mut Random,
        ranges: &HsvRanges,
        out: &mut (impl Output<Vec4> + ?Sized),
    ) {
        let formula = |first| Color(first, Palette::new(ranges));
        self.fill_from_blocks("fill_color_hsv", random, formula, out.view_mut());
    }

    #[inline]
    #[track_caller]
    fn fill_from_blocks<K, T: Element + Compiled<K, Index, T>>(
        self,
        pass: &str,
        random: &mut Random,
        formula: impl FnOnce(Draw) -> K,
        out: ViewMut<'_, T>,
    ) {
        T::run(self, pass, formula(draws_for(pass, random, out.len())), Indices::ALL, out);
    }
}

/// Declares the formula that maps each entity's block with a function of `random_shapes`.
macro_rules! shape {
    ($formula:ident, $function:ident, $type:ty) => {
        #[derive(Clone, Copy)]
        struct $formula(Draw);

        formula! {
            heavy $formula: |this, index: u32| -> $type { single::$function(this.0.after(index.into()).own_block()) }
            lanes { lanes::$function::<L>(own_block::<L>(this.0, index)) }
        }
        compile!($type: Compiled<$formula, Index, $type>);
    };
}

shape!(OnCircle, on_unit_circle, Vec2);
shape!(InCircle, in_unit_circle, Vec2);
shape!(OnSphere, on_unit_sphere, Vec3);
shape!(InSphere, in_unit_sphere, Vec3);
shape!(Rotation, rotation, Quat);

#[derive(Clone, Copy)]
struct Color(Draw, Palette);

formula! {
    heavy Color: |this, index: u32| -> Vec4 { this.1.pick(this.0.after(index.into()).own_block()) }
    lanes { pick_color(&this.1, own_block::<L>(this.0, index)) }
}
compile!(Vec4: Compiled<Color, Index, Vec4>);
