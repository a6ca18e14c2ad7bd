//! The handle that passes are called on.

use core::fmt;

use swathe_simd::shared::Dispatcher;

use crate::Backend;
use crate::lanes::UnsupportedBackend;
use crate::threads::Threads;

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
/// # Ok::<(), swathe::lanes::UnsupportedBackend>(())
/// ```
#[derive(Clone, Copy)]
pub struct Kernels {
    pub(crate) dispatcher: Dispatcher,
    pub(crate) threads: Option<&'static dyn Threads>,
}

impl Kernels {
    /// Chooses the widest backend that this CPU has.
    #[must_use]
    pub fn detect() -> Self {
        Self { dispatcher: Dispatcher::detect(), threads: None }
    }

    /// Chooses `backend`.
    ///
    /// # Errors
    ///
    /// If this CPU lacks it.
    pub fn with_backend(backend: Backend) -> Result<Self, UnsupportedBackend> {
        Dispatcher::new(backend).map(|dispatcher| Self { dispatcher, threads: None })
    }

    /// Returns kernels that spread large work over the threads of your own job system.
    ///
    /// Structures keep their kernels, so the job system has to last: keep it in a `static`, or leak one
    /// handle to it with `Box::leak`.
    ///
    /// The results have the same bits at any number of threads. A pass stays on the calling thread
    /// if it has fewer than 32,768 entities. So do [`compact`](Self::compact) and the packing of
    /// matrices, which only copy.
    #[cfg(feature = "std")]
    #[must_use]
    pub fn with_threads(self, threads: &'static dyn Threads) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// [`with_threads`](Self::with_threads), on rayon's current thread pool.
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
        self.with_threads(crate::threads::RAYON)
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
        let pool = |kernels: &Self| kernels.threads.map(|it| core::ptr::from_ref(it).addr());
        self.backend() == other.backend() && pool(self) == pool(other)
    }
}

impl Eq for Kernels {}

impl fmt::Debug for Kernels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Kernels")
            .field("backend", &self.backend())
            .field("parallel", &self.threads.is_some())
            .finish()
    }
}
