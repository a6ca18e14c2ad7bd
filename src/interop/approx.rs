//! approx's comparisons. Two batches are close if they have one length, and each pair of values is.

use approx::{AbsDiffEq, RelativeEq, UlpsEq};

use crate::Batch;
use crate::data::Element;

fn all_pairs<T: Element>(a: &Batch<T>, b: &Batch<T>, close: impl Fn(&T, &T) -> bool) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| close(&a, &b))
}

impl<T: Element + AbsDiffEq<Epsilon = f32>> AbsDiffEq for Batch<T> {
    type Epsilon = f32;

    fn default_epsilon() -> f32 {
        T::default_epsilon()
    }

    fn abs_diff_eq(&self, other: &Self, epsilon: f32) -> bool {
        all_pairs(self, other, |a, b| a.abs_diff_eq(b, epsilon))
    }
}

impl<T: Element + RelativeEq<Epsilon = f32>> RelativeEq for Batch<T> {
    fn default_max_relative() -> f32 {
        T::default_max_relative()
    }

    fn relative_eq(&self, other: &Self, epsilon: f32, max_relative: f32) -> bool {
        all_pairs(self, other, |a, b| a.relative_eq(b, epsilon, max_relative))
    }
}

impl<T: Element + UlpsEq<Epsilon = f32>> UlpsEq for Batch<T> {
    fn default_max_ulps() -> u32 {
        T::default_max_ulps()
    }

    fn ulps_eq(&self, other: &Self, epsilon: f32, max_ulps: u32) -> bool {
        all_pairs(self, other, |a, b| a.ulps_eq(b, epsilon, max_ulps))
    }
}
