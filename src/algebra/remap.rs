//! Carrying numbers from one range to another.

use crate::data::{View, ViewMut};
use crate::engine::{Compiled, Current, compile, formula};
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
        self.remap_by("remap", false, Some(values.view()), ends, out.view_mut());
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
        self.remap_by("remap_in_place", false, None, ends, values.view_mut());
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
        self.remap_by("remap_clamped", true, Some(values.view()), ends, out.view_mut());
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
        self.remap_by("remap_clamped_in_place", true, None, ends, values.view_mut());
    }

    /// Without `values`, works in place.
    #[track_caller]
    fn remap_by<'a>(
        self,
        pass: &str,
        clamped: bool,
        values: Option<View<'a, f32>>,
        ends: [View<'a, f32>; 4],
        out: ViewMut<'_, f32>,
    ) {
        let own = OwnRanges { clamped };
        let shared = match ends.map(|end| end.as_shared()) {
            [Some(a), Some(b), Some(c), Some(d)] => Some(SharedRanges([a, b, c, d], own)),
            _ => None,
        };
        let [a, b, c, d] = ends;
        match (shared, values) {
            (Some(shared), Some(values)) => f32::run(self, pass, shared, values, out),
            (Some(shared), None) => f32::run(self, pass, shared, Current, out),
            (None, Some(values)) => f32::run(self, pass, own, (values, a, b, c, d), out),
            (None, None) => f32::run(self, pass, own, (Current, a, b, c, d), out),
        }
    }
}

#[derive(Clone, Copy)]
struct OwnRanges {
    clamped: bool,
}

#[derive(Clone, Copy)]
struct SharedRanges([f32; 4], OwnRanges);

formula! {
    OwnRanges: |this, x: f32, a: f32, b: f32, c: f32, d: f32| -> f32 {
        if this.clamped { math::remap_clamped(x, a, b, c, d) } else { math::remap(x, a, b, c, d) }
    }
}

formula! {
    SharedRanges: |this, x: f32| -> f32 {
        let SharedRanges([a, b, c, d], OwnRanges { clamped }) = *this;
        if clamped { math::remap_clamped(x, a, b, c, d) } else { math::remap(x, a, b, c, d) }
    }
}

compile!(f32: Compiled<SharedRanges, f32, f32> + Compiled<SharedRanges, Current, f32>);
compile!(f32: Compiled<OwnRanges, (f32, f32, f32, f32, f32), f32>);
compile!(f32: Compiled<OwnRanges, (Current, f32, f32, f32, f32), f32>);
