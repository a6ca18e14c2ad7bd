//! Thresholds: from numbers to a mask.

use crate::engine::{Compiled, compile, formula};
use crate::{Input, Kernels, MaskOutput};

impl Kernels {
    /// Sets each entity's bit to `value < threshold`. Either may be shared. NaN gives false, as it
    /// does for [`at_most`](Self::at_most), [`greater_than`](Self::greater_than) and [`at_least`](Self::at_least).
    #[doc(alias = "threshold", alias = "cmplt")]
    #[track_caller]
    pub fn less_than(
        self,
        values: impl Input<f32>,
        thresholds: impl Input<f32>,
        chosen: &mut impl MaskOutput,
    ) {
        f32::run(self, "less_than", Less, (values.view(), thresholds.view()), chosen.view_mut());
    }

    /// Sets each entity's bit to `value <= threshold`. See [`less_than`](Self::less_than).
    #[doc(alias = "cmple")]
    #[track_caller]
    pub fn at_most(
        self,
        values: impl Input<f32>,
        thresholds: impl Input<f32>,
        chosen: &mut impl MaskOutput,
    ) {
        f32::run(
            self,
            "at_most",
            LessOrEqual,
            (values.view(), thresholds.view()),
            chosen.view_mut(),
        );
    }

    /// Sets each entity's bit to `value > threshold`. See [`less_than`](Self::less_than).
    #[doc(alias = "cmpgt")]
    #[track_caller]
    pub fn greater_than(
        self,
        values: impl Input<f32>,
        thresholds: impl Input<f32>,
        chosen: &mut impl MaskOutput,
    ) {
        f32::run(self, "greater_than", Less, (thresholds.view(), values.view()), chosen.view_mut());
    }

    /// Sets each entity's bit to `value >= threshold`. See [`less_than`](Self::less_than).
    ///
    /// ```
    /// # use swathe::{Kernels, Mask};
    /// let (ages, lifetimes) = ([0.5, 2.0, 3.0], [1.0, 2.0, 9.0]);
    /// let mut expired = Mask::new(3);
    /// Kernels::detect().at_least(&ages, &lifetimes, &mut expired);
    /// assert!(expired.iter_ones().eq([1]));
    /// ```
    #[doc(alias = "cmpge")]
    #[track_caller]
    pub fn at_least(
        self,
        values: impl Input<f32>,
        thresholds: impl Input<f32>,
        chosen: &mut impl MaskOutput,
    ) {
        f32::run(
            self,
            "at_least",
            LessOrEqual,
            (thresholds.view(), values.view()),
            chosen.view_mut(),
        );
    }
}

#[derive(Clone, Copy)]
struct Less;

#[derive(Clone, Copy)]
struct LessOrEqual;

formula! { Less: |_, a: f32, b: f32| -> bool { a < b } lanes { a.cmplt(b) } }
formula! { LessOrEqual: |_, a: f32, b: f32| -> bool { a <= b } lanes { a.cmple(b) } }

compile!(f32: Compiled<Less, (f32, f32), bool> + Compiled<LessOrEqual, (f32, f32), bool>);
