//! The one way that work is split among threads.
//!
//! The work is cut into parts, which wait in a queue. Each thread that the host lends takes parts from
//! it until none is left. So a host needs neither fork and join nor nested jobs, and no result can
//! depend on which thread took what.

use crate::Kernels;

/// Below this many entities, waking another thread takes about as long as the lightest pass.
const FEWEST_FOR_THREADS: usize = 32_768;

/// A job system that lends swathe its threads. Give one to [`Kernels::with_threads`].
///
/// ```
/// use swathe::{Kernels, Threads};
///
/// /// A real job system would keep its threads from one call to the next.
/// struct Spawn;
///
/// impl Threads for Spawn {
///     fn count(&self) -> usize {
///         4
///     }
///
///     fn run(&self, count: usize, job: &(dyn Fn() + Sync)) {
///         std::thread::scope(|scope| {
///             (1..count).for_each(|_| _ = scope.spawn(job));
///             job();
///         });
///     }
/// }
///
/// let mut speeds = vec![8.0; 100_000];
/// Kernels::detect().with_threads(&Spawn).damp_half_life(&mut speeds, 0.0, 1.0, 1.0);
/// assert!(speeds.iter().all(|&speed| speed == 4.0));
/// ```
#[doc(alias = "job system", alias = "thread pool", alias = "scheduler")]
#[cfg_attr(not(feature = "std"), expect(dead_code))]
pub trait Threads: Sync {
    /// Returns how many threads can work at once.
    fn count(&self) -> usize;

    /// Calls `job` on up to `count` threads at once, and returns when those calls have.
    ///
    /// The calls share one queue of work, so any number of them is right, in any order. Whatever
    /// they leave is done on the calling thread. If one panics, so does swathe's call, even if you catch it.
    fn run(&self, count: usize, job: &(dyn Fn() + Sync));
}

/// rayon's current thread pool.
#[cfg(feature = "rayon")]
pub(crate) static RAYON: &dyn Threads = &Rayon;

#[cfg(feature = "rayon")]
struct Rayon;

#[cfg(feature = "rayon")]
impl Threads for Rayon {
    fn count(&self) -> usize {
        rayon_core::current_num_threads()
    }

    /// Unlike a scope, `join` allocates nothing.
    fn run(&self, count: usize, job: &(dyn Fn() + Sync)) {
        if count < 2 {
            return job();
        }
        rayon_core::join(|| self.run(count / 2, job), || self.run(count - count / 2, job));
    }
}

impl Kernels {
    /// Returns how many threads should share the work of a light pass over `entities`. Asking the
    /// host may start its pool, so little work does not ask.
    #[inline(always)]
    pub(crate) fn threads_for(self, entities: usize) -> usize {
        match self.threads {
            Some(threads) if entities >= FEWEST_FOR_THREADS => threads.count().max(1),
            _ => 1,
        }
    }

    /// Returns the same backend without threads, for the work within a part.
    #[inline(always)]
    pub(crate) fn alone(self) -> Self {
        Self { threads: None, ..self }
    }

    /// Does `work` on each of `parts`: on the host's threads if there are any, and otherwise in order.
    ///
    /// The parts are made one at a time under a lock, so making one should be quick.
    #[inline]
    pub(crate) fn share<Part>(
        self,
        parts: impl ExactSizeIterator<Item = Part> + MaybeSend,
        work: impl Fn(Part) + MaybeSync,
    ) {
        #[cfg(feature = "std")]
        if let (Some(threads), count @ 2..) = (self.threads, parts.len()) {
            use core::sync::atomic::AtomicUsize;
            use core::sync::atomic::Ordering::Relaxed;

            let (queue, done) = (std::sync::Mutex::new(parts), AtomicUsize::new(0));
            let job = || {
                let taken = core::iter::from_fn(|| queue.lock().ok()?.next());
                done.fetch_add(
                    taken.fold(0, |done, part| {
                        work(part);
                        done + 1
                    }),
                    Relaxed,
                );
            };
            threads.run(threads.count().clamp(1, count), &job);
            job();
            // Some job systems catch a panic. The work that it cut short must not pass for done.
            return assert!(
                done.into_inner() == count,
                "a job panicked on a thread that was lent to swathe"
            );
        }
        parts.for_each(work);
    }
}

cfg_if::cfg_if! {
    if #[cfg(feature = "std")] {
        pub use core::marker::{Send as MaybeSend, Sync as MaybeSync};
    } else {
        /// Without `std` there is no lock, and so nothing goes to another thread.
        pub trait MaybeSend {}
        impl<T> MaybeSend for T {}
        /// See [`MaybeSend`].
        pub trait MaybeSync {}
        impl<T> MaybeSync for T {}
    }
}
