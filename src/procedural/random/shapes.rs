//! The draws that have a block each.

use swathe_scalar::shared::{Draw, Palette, random_shapes as single};
use swathe_simd::shared::{own_block, pick_color, random_shapes as lanes};

use super::draws_for;
use crate::engine::{Index, Indices, passes};
use crate::{HsvRanges, Kernels, Output, Quat, Random, Vec2, Vec3, Vec4};

impl Kernels {
    /// Fills `out` with draws of [`Random::on_unit_circle`].
    #[track_caller]
    pub fn fill_on_unit_circle(self, random: &mut Random, out: &mut (impl Output<Vec2> + ?Sized)) {
        let first = draws_for("fill_on_unit_circle", random, out.view_mut().len());
        self.draw_on_unit_circle(first, Indices::ALL, out);
    }

    /// Fills `out` with draws of [`Random::in_unit_circle`].
    #[track_caller]
    pub fn fill_in_unit_circle(self, random: &mut Random, out: &mut (impl Output<Vec2> + ?Sized)) {
        let first = draws_for("fill_in_unit_circle", random, out.view_mut().len());
        self.draw_in_unit_circle(first, Indices::ALL, out);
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
        let first = draws_for("fill_on_unit_sphere", random, out.view_mut().len());
        self.draw_on_unit_sphere(first, Indices::ALL, out);
    }

    /// Fills `out` with draws of [`Random::in_unit_sphere`].
    #[track_caller]
    pub fn fill_in_unit_sphere(self, random: &mut Random, out: &mut (impl Output<Vec3> + ?Sized)) {
        let first = draws_for("fill_in_unit_sphere", random, out.view_mut().len());
        self.draw_in_unit_sphere(first, Indices::ALL, out);
    }

    /// Fills `out` with draws of [`Random::rotation`].
    #[track_caller]
    pub fn fill_rotation(self, random: &mut Random, out: &mut (impl Output<Quat> + ?Sized)) {
        let first = draws_for("fill_rotation", random, out.view_mut().len());
        self.draw_rotation(first, Indices::ALL, out);
    }

    /// Fills `out` with draws of [`Random::color_hsv`].
    #[track_caller]
    pub fn fill_color_hsv(
        self,
        random: &mut Random,
        ranges: &HsvRanges,
        out: &mut (impl Output<Vec4> + ?Sized),
    ) {
        let first = draws_for("fill_color_hsv", random, out.view_mut().len());
        self.draw_color(first, &Palette::new(ranges), Indices::ALL, out);
    }
}

passes! {
    fn draw_on_unit_circle(first: Draw, index: view Index, out: out Vec2) {
        Heavy => single::on_unit_circle(first.after(index.into()).own_block()),
        lanes => lanes::on_unit_circle::<L>(own_block::<L>(first, index));
    }

    fn draw_in_unit_circle(first: Draw, index: view Index, out: out Vec2) {
        Heavy => single::in_unit_circle(first.after(index.into()).own_block()),
        lanes => lanes::in_unit_circle::<L>(own_block::<L>(first, index));
    }

    fn draw_on_unit_sphere(first: Draw, index: view Index, out: out Vec3) {
        Heavy => single::on_unit_sphere(first.after(index.into()).own_block()),
        lanes => lanes::on_unit_sphere::<L>(own_block::<L>(first, index));
    }

    fn draw_in_unit_sphere(first: Draw, index: view Index, out: out Vec3) {
        Heavy => single::in_unit_sphere(first.after(index.into()).own_block()),
        lanes => lanes::in_unit_sphere::<L>(own_block::<L>(first, index));
    }

    fn draw_rotation(first: Draw, index: view Index, out: out Quat) {
        Heavy => single::rotation(first.after(index.into()).own_block()),
        lanes => lanes::rotation::<L>(own_block::<L>(first, index));
    }

    fn draw_color(first: Draw, palette: &Palette, index: view Index, out: out Vec4) {
        Heavy => palette.pick(first.after(index.into()).own_block()),
        lanes => pick_color(palette, own_block::<L>(first, index));
    }
}
