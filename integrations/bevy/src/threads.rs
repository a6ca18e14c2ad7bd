//! Sharing work among the threads of Bevy's compute pool.

use std::sync::Mutex;

use bevy_tasks::ComputeTaskPool;
use swathe::Threads;

/// With fewer entities than this, waking a thread takes longer than its share of the work.
const WORTH_SHARING: usize = 50_000;

/// Returns how to cut up a parallel query. By default each thread gets one batch, and a query of
/// several tables then leaves one thread to finish alone.
#[cfg(any(feature = "animation", feature = "camera"))]
pub(crate) fn in_small_batches() -> bevy_ecs::batching::BatchingStrategy {
    bevy_ecs::batching::BatchingStrategy::new().batches_per_thread(8).min_batch_size(32)
}

/// The threads that some work may use.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pool {
    /// The caller's alone.
    Alone,
    /// Those of Bevy's compute pool too, if the app has one.
    Compute,
}

impl Threads for Pool {
    fn count(&self) -> usize {
        // The caller works too, and need not be one of the pool's threads.
        self.tasks().map_or(1, |pool| pool.thread_num().max(2))
    }

    fn run(&self, count: usize, job: &(dyn Fn() + Sync)) {
        let Some(pool) = self.tasks().filter(|_| count > 1) else { return job() };
        pool.scope(|scope| {
            (1..count).for_each(|_| scope.spawn(async { job() }));
            job();
        });
    }
}

impl Pool {
    pub(crate) fn for_entities(count: usize) -> Self {
        if count >= WORTH_SHARING { Self::Compute } else { Self::Alone }
    }

    /// Returns the kernels for this CPU, on these threads.
    #[cfg(feature = "camera")]
    pub(crate) fn kernels(self) -> swathe::Kernels {
        swathe::Kernels::detect().with_threads(if self == Self::Alone {
            &Self::Alone
        } else {
            &Self::Compute
        })
    }

    fn tasks(self) -> Option<&'static ComputeTaskPool> {
        ComputeTaskPool::try_get().filter(|_| self == Self::Compute)
    }

    /// Runs both, at the same time if it can.
    #[cfg(feature = "camera")]
    pub(crate) fn join(self, mut first: impl FnMut() + Send, mut second: impl FnMut() + Send) {
        let both: [&mut (dyn FnMut() + Send); 2] = [&mut first, &mut second];
        self.for_each(both.into_iter(), |job| job());
    }

    /// Does each job, on whichever thread is free.
    pub(crate) fn for_each<J>(
        self,
        jobs: impl ExactSizeIterator<Item = J> + Send,
        work: impl Fn(J) + Sync,
    ) {
        self.share(&mut Vec::new(), jobs, |(), job| work(job));
    }

    /// Does each job, with the one of `workers` that belongs to the thread which takes it.
    pub(crate) fn share<W: Default + Send, J>(
        self,
        workers: &mut Vec<W>,
        jobs: impl ExactSizeIterator<Item = J> + Send,
        work: impl Fn(&mut W, J) + Sync,
    ) {
        let count = self.count().min(jobs.len());
        workers.resize_with(count.max(workers.len()), W::default);
        let (workers, jobs) = (Mutex::new(workers.iter_mut()), Mutex::new(jobs));
        self.run(count, &|| {
            let Some(worker) = take(&workers) else { return };
            std::iter::from_fn(|| take(&jobs)).for_each(|job| work(worker, job));
        });
    }
}

fn take<I: Iterator>(queue: &Mutex<I>) -> Option<I::Item> {
    queue.lock().ok()?.next()
}
