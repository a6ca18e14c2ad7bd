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

/// The bytes of a pass's arguments, for each entity. A bit of a mask is an eighth of a byte.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Traffic {
    /// What one call reads.
    pub read: f64,
    /// What one call writes.
    pub written: f64,
    /// What the arguments occupy: one that is both read and written counts once.
    pub held: f64,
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

    /// Returns the bytes that the pass moves for each entity.
    #[must_use]
    pub fn traffic(&self) -> Traffic {
        const LEN: usize = 256;
        let mut setup = Setup::new(Plan::new(LEN, Layout::Rows));
        let results = (self.build)(&mut setup).results();
        // A reduction could write its argument, but its results do not grow with the batch.
        let result_bytes = (size_of_val(&results[..]) / LEN) as f64;
        Traffic { written: setup.traffic.written.min(result_bytes), ..setup.traffic }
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
