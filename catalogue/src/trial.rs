//! A pass with its arguments, ready to run, time or check.

use std::error::Error;
use std::fmt;

use swathe::Kernels;

use crate::store::Store;

/// A pass with its arguments and the results that it must give.
pub struct Trial {
    outcome: Box<dyn Outcome>,
}

impl Trial {
    /// Works out the right results. `reference` gets an entity's index and what `store` holds for it.
    pub(crate) fn expect<S: Store>(
        store: S,
        mut reference: impl FnMut(usize, S::Value) -> S::Value,
    ) -> Expectation<S> {
        Expectation::new(store, &mut reference)
    }

    /// Runs the pass, and nothing else.
    #[inline]
    pub fn run(&mut self, kernels: Kernels) {
        self.outcome.run(kernels);
    }

    /// Runs the pass from its starting state, and compares every bit with the single-value function's.
    ///
    /// # Errors
    ///
    /// Returns the first difference.
    pub fn check(&mut self, kernels: Kernels) -> Result<(), Mismatch> {
        self.outcome.check(kernels)
    }

    /// Returns the bits that the output holds now, with every NaN made the same.
    #[must_use]
    pub fn results(&self) -> Vec<u32> {
        self.outcome.results()
    }
}

impl fmt::Debug for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trial").finish_non_exhaustive()
    }
}

/// A trial that lacks only its call.
pub(crate) struct Expectation<S: Store> {
    store: S,
    expected: Vec<S::Value>,
}

type Call<S> = Box<dyn FnMut(Kernels, &mut S)>;

impl<S: Store> Expectation<S> {
    fn new(store: S, reference: &mut dyn FnMut(usize, S::Value) -> S::Value) -> Self {
        let expect = |index| {
            let result = reference(index, store.get(index));
            if store.is_spared(index) { store.get(index) } else { result }
        };
        let expected = (0..store.len()).map(expect).collect();
        Self { store, expected }
    }

    /// Completes the trial with the call that must meet the expectation.
    pub(crate) fn from(self, call: impl FnMut(Kernels, &mut S) + 'static) -> Trial {
        Trial { outcome: Box::new((self, Box::new(call) as Call<S>)) }
    }

    /// [`from`](Self::from) for a structure, which gets a run to grow in.
    #[expect(clippy::wrong_self_convention, reason = "it reads as a sentence, like `from`")]
    pub(crate) fn from_warm(mut self, mut call: impl FnMut(Kernels, &mut S) + 'static) -> Trial {
        call(Kernels::detect(), &mut self.store);
        self.store.restore();
        self.from(call)
    }
}

/// A trial without its types.
trait Outcome {
    fn run(&mut self, kernels: Kernels);
    fn check(&mut self, kernels: Kernels) -> Result<(), Mismatch>;
    fn results(&self) -> Vec<u32>;
}

impl<S: Store> Outcome for (Expectation<S>, Call<S>) {
    fn run(&mut self, kernels: Kernels) {
        let (expectation, call) = self;
        call(kernels, &mut expectation.store);
    }

    fn check(&mut self, kernels: Kernels) -> Result<(), Mismatch> {
        let (Expectation { store, expected }, call) = self;
        store.restore();
        call(kernels, store);

        let (mut expected_bits, mut actual_bits) = (Vec::new(), Vec::new());
        for (entity, expected) in expected.iter().enumerate() {
            let actual = store.get(entity);
            expected_bits.clear();
            actual_bits.clear();
            S::write_bits(expected, &mut expected_bits);
            S::write_bits(&actual, &mut actual_bits);
            if expected_bits != actual_bits {
                let (expected, actual) = (format!("{expected:?}"), format!("{actual:?}"));
                return Err(Mismatch::Value { entity, expected, actual });
            }
        }
        if store.guards_hold() { Ok(()) } else { Err(Mismatch::StrayWrite) }
    }

    fn results(&self) -> Vec<u32> {
        let store = &self.0.store;
        let mut bits = Vec::new();
        (0..store.len()).for_each(|entity| S::write_bits(&store.get(entity), &mut bits));
        bits
    }
}

/// How a pass went wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mismatch {
    /// An entity's result differs from the single-value function's.
    Value {
        /// The entity's index.
        entity: usize,
        /// What the single-value function gives.
        expected: String,
        /// What the pass gave.
        actual: String,
    },
    /// Something outside the output changed.
    StrayWrite,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value { entity, expected, actual } => {
                write!(f, "entity {entity} should be {expected}, but is {actual}")
            }
            Self::StrayWrite => f.write_str("it wrote outside its output"),
        }
    }
}

impl Error for Mismatch {}

#[cfg(test)]
mod tests {
    use swathe::{Mat4, Output, Vec3};

    use super::*;
    use crate::plan::Setup;
    use crate::{Layout, Plan, Random};

    #[test]
    fn a_wrong_sign_of_zero_is_caught() {
        let mut setup = Setup::new(Plan::new(20, Layout::Packets));
        let expect = |index, _| if index == 11 { -0.0 } else { 0.0 };
        let mut trial = Trial::expect(setup.state(|_| 1.0_f32), expect)
            .from(|kernels, state| kernels.damp_half_life(state, 0.0, 0.0, 1.0));
        let mismatch = trial.check(Kernels::detect()).unwrap_err();
        assert_eq!(mismatch.to_string(), "entity 11 should be -0.0, but is 0.0");
    }

    #[test]
    fn a_skipped_entity_is_caught() {
        let mut setup = Setup::new(Plan::new(20, Layout::Rows));
        let points = setup.input(Random::point);
        let mut trial = Trial::expect(setup.output::<Vec3>(), |index, _| points[index]).from(
            move |kernels, out| {
                kernels.transform_points(
                    &Mat4::IDENTITY,
                    &points.drawn()[..19],
                    &mut out.view_mut().truncate(19),
                );
            },
        );
        assert!(matches!(trial.check(Kernels::detect()), Err(Mismatch::Value { entity: 19, .. })));
    }
}
