//! Thresholds: from numbers to a mask.

use crate::engine::passes;

passes! {
    /// Sets each entity's bit to `value < threshold`. Either may be shared. NaN gives false, as it
    /// does for [`at_most`](Self::at_most), [`greater_than`](Self::greater_than) and [`at_least`](Self::at_least).
    #[doc(alias = "threshold", alias = "cmplt")]
    pub fn less_than(values: in f32, thresholds: in f32, chosen: out bool) {
        Light => values < thresholds,
        lanes => values.cmplt(thresholds);
    }

    /// Sets each entity's bit to `value <= threshold`. See [`less_than`](Self::less_than).
    #[doc(alias = "cmple")]
    pub fn at_most(values: in f32, thresholds: in f32, chosen: out bool) {
        Light => values <= thresholds,
        lanes => values.cmple(thresholds);
    }

    /// Sets each entity's bit to `value > threshold`. See [`less_than`](Self::less_than).
    #[doc(alias = "cmpgt")]
    pub fn greater_than(values: in f32, thresholds: in f32, chosen: out bool) {
        Light => values > thresholds,
        lanes => values.cmpgt(thresholds);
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
    pub fn at_least(values: in f32, thresholds: in f32, chosen: out bool) {
        Light => values >= thresholds,
        lanes => values.cmpge(thresholds);
    }
}
