//! One entry of the catalogue.

use swathe::Kernels;

use crate::plan::Setup;
use crate::{Layout, Plan, Trial};

/// A pass, with a way to set it up and check it.
#[derive(Clone, Copy, Debug)]
pub struct Pass {
    /// The method's name. A suffix after a slash tells its value types or its modes apart.
    pub name: &'static str,
    /// What [`hash`](Self::hash) gives on every target and backend.
    pub committed_hash: u64,
    build: fn(&mut Setup) -> Trial,
}

impl Pass {
    pub(crate) const fn new(
        name: &'static str,
        build: fn(&mut Setup) -> Trial,
        committed_hash: u64,
    ) -> Self {
        Self { name, committed_hash, build }
    }

    /// Draws inputs, lays them out, and works out what the results must be.
    #[must_use]
    pub fn trial(&self, plan: Plan) -> Trial {
        (self.build)(&mut Setup::new(plan))
    }

    /// Returns the number of arguments that have a value for each entity.
    #[must_use]
    pub fn argument_count(&self) -> usize {
        let mut setup = Setup::new(Plan::new(0, Layout::Rows));
        (self.build)(&mut setup);
        setup.drawn
    }

    /// Runs the pass on fixed inputs, ordinary and hostile, and returns the FNV-1a hash of its results.
    #[must_use]
    pub fn hash(&self, kernels: Kernels) -> u64 {
        let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
        for seed in 0..16 {
            let mut trial =
                self.trial(Plan { seed, hostile: seed >= 4, ..Plan::new(250, Layout::Columns) });
            trial.run(kernels);
            for byte in trial.results().into_iter().flat_map(u32::to_le_bytes) {
                hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
            }
        }
        hash
    }
}
