//! The handle that passes are called on.

use core::fmt;

use swathe_simd::shared::Dispatcher;

use crate::{Backend, UnsupportedBackend};

/// A [`Backend`] that this CPU has, with every pass as a method.
///
/// Make one at start-up and copy it to wherever it is needed. There is no global to set.
///
/// Every pass takes any length and alignment, allocates nothing, and gives each entity the bits of
/// the single-value function that its docs name. Arguments go in that function's order, and the
/// output comes last. An [`Input`](crate::Input) may be one value, which all entities then share.
///
/// # Panics
///
/// A pass panics, before it writes anything, if its arguments differ in length.
///
/// ```
/// # use swathe::{Backend, Kernels, Vec3};
/// let mut fast = [Vec3::ZERO; 100];
/// let mut plain = fast;
/// Kernels::detect().damp(&mut fast, Vec3::X, 5.0, 0.1);
/// Kernels::with_backend(Backend::Scalar)?.damp(&mut plain, Vec3::X, 5.0, 0.1);
/// assert_eq!(fast, plain);
/// # Ok::<(), swathe::UnsupportedBackend>(())
/// ```
#[derive(Clone, Copy)]
pub struct Kernels {
    pub(crate) dispatcher: Dispatcher,
    pub(crate) parallel: bool,
}

impl Kernels {
    /// Chooses the widest backend that this CPU has.
    #[must_use]
    pub fn detect() -> Self {
        Self { dispatcher: Dispatcher::detect(), parallel: false }
    }

    /// Chooses `backend`.
    ///
    /// # Errors
    ///
    /// If this CPU lacks it.
    pub fn with_backend(backend: Backend) -> Result<Self, UnsupportedBackend> {
        Dispatcher::new(backend).map(|dispatcher| Self { dispatcher, parallel: false })
    }

    /// Returns kernels that spread large passes over rayon's current thread pool.
    ///
    /// The results have the same bits at any number of threads. A pass stays on the calling thread
    /// if it has fewer than 32,768 entities. So do [`compact`](Self::compact) and the packing of
    /// matrices, which only copy.
    ///
    /// ```
    /// # use swathe::Kernels;
    /// let mut speeds = vec![8.0; 100_000];
    /// Kernels::detect().parallel().damp_half_life(&mut speeds, 0.0, 1.0, 1.0);
    /// assert!(speeds.iter().all(|&speed| speed == 4.0));
    /// ```
    #[cfg(feature = "rayon")]
    #[must_use]
    pub fn parallel(self) -> Self {
        Self { parallel: true, ..self }
    }

    /// Returns the backend in use.
    #[must_use]
    pub fn backend(self) -> Backend {
        self.dispatcher.backend()
    }
}

impl Default for Kernels {
    /// Returns [`detect`](Self::detect).
    fn default() -> Self {
        Self::detect()
    }
}

impl PartialEq for Kernels {
    fn eq(&self, other: &Self) -> bool {
        self.backend() == other.backend() && self.parallel == other.parallel
    }
}

impl Eq for Kernels {}

impl fmt::Debug for Kernels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Kernels")
            .field("backend", &self.backend())
            .field("parallel", &self.parallel)
            .finish()
    }
}
