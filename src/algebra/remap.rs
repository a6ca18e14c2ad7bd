//! Carrying numbers from one range to another.

use crate::data::View;
use crate::engine::passes;
use crate::{Input, Kernels, Output};

impl Kernels {
    /// Applies [`math::remap`](crate::math::remap) to each value.
    ///
    /// Each end can be shared or per entity. It is fastest when all four are shared.
    ///
    /// ```
    /// # use swathe::Kernels;
    /// let (health, full_health) = ([30.0, 50.0], [40.0, 200.0]);
    /// let mut bar_widths = [0.0; 2];
    /// Kernels::detect().remap(&health, 0.0, &full_health, 0.0, 64.0, &mut bar_widths);
    /// assert_eq!(bar_widths, [48.0, 16.0]);
    /// ```
    #[track_caller]
    pub fn remap(
        self,
        values: impl Input<f32>,
        in_start: impl Input<f32>,
        in_end: impl Input<f32>,
        out_start: impl Input<f32>,
        out_end: impl Input<f32>,
        out: &mut (impl Output<f32> + ?Sized),
    ) {
        let ends = [in_start.view(), in_end.view(), out_start.view(), out_end.view()];
        self.remap_between("remap", false, Some(values.view()), ends, out);
    }

    /// Like [`remap`](Self::remap), but overwrites its input.
    #[track_caller]
    pub fn remap_in_place(
        self,
        values: &mut (impl Output<f32> + ?Sized),
        in_start: impl Input<f32>,
        in_end: impl Input<f32>,
        out_start: impl Input<f32>,
        out_end: impl Input<f32>,
    ) {
        let ends = [in_start.view(), in_end.view(), out_start.view(), out_end.view()];
        self.remap_between("remap_in_place", false, None, ends, values);
    }

    /// Like [`remap`](Self::remap), by [`math::remap_clamped`](crate::math::remap_clamped).
    #[track_caller]
    pub fn remap_clamped(
        self,
        values: impl Input<f32>,
        in_start: impl Input<f32>,
        in_end: impl Input<f32>,
        out_start: impl Input<f32>,
        out_end: impl Input<f32>,
        out: &mut (impl Output<f32> + ?Sized),
    ) {
        let ends = [in_start.view(), in_end.view(), out_start.view(), out_end.view()];
        self.remap_between("remap_clamped", true, Some(values.view()), ends, out);
    }

    /// Like [`remap_clamped`](Self::remap_clamped), but overwrites its input.
    #[track_caller]
    pub fn remap_clamped_in_place(
        self,
        values: &mut (impl Output<f32> + ?Sized),
        in_start: impl Input<f32>,
        in_end: impl Input<f32>,
        out_start: impl Input<f32>,
        out_end: impl Input<f32>,
    ) {
        let ends = [in_start.view(), in_end.view(), out_start.view(), out_end.view()];
        self.remap_between("remap_clamped_in_place", true, None, ends, values);
    }

    /// Without `values`, works in place.
    #[track_caller]
    fn remap_between(
        self,
        name: &str,
        clamped: bool,
        values: Option<View<'_, f32>>,
        ends: [View<'_, f32>; 4],
        out: &mut (impl Output<f32> + ?Sized),
    ) {
        let shared = match ends.map(|end| end.as_shared()) {
            [Some(a), Some(b), Some(c), Some(d)] => Some([a, b, c, d]),
            _ => None,
        };
        let [a, b, c, d] = ends;
        match (shared, values) {
            (Some(ends), Some(values)) => self.remap_all(name, clamped, values, ends, out),
            (Some(ends), None) => self.remap_all_in_place(name, clamped, out, ends),
            (None, Some(values)) => self.remap_each(name, clamped, values, a, b, c, d, out),
            (None, None) => self.remap_each_in_place(name, clamped, out, a, b, c, d),
        }
    }
}

passes! {
    fn remap_all(name: &str, clamped: bool, x: in f32, ends: [f32; 4], out: out f32),
    fn remap_all_in_place(name: &str, clamped: bool, x: inout f32, ends: [f32; 4]) {
        Light => {
            let [a, b, c, d] = ends;
            if clamped { math::remap_clamped(x, a, b, c, d) } else { math::remap(x, a, b, c, d) }
        };
    }

    fn remap_each(
        name: &str,
        clamped: bool,
        x: in f32,
        a: in f32,
        b: in f32,
        c: in f32,
        d: in f32,
        out: out f32,
    ),
    fn remap_each_in_place(
        name: &str,
        clamped: bool,
        x: inout f32,
        a: in f32,
        b: in f32,
        c: in f32,
        d: in f32,
    ) {
        Light => {
            if clamped { math::remap_clamped(x, a, b, c, d) } else { math::remap(x, a, b, c, d) }
        };
    }
}
