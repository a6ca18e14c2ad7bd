//! Sharing work among the threads of Bevy's compute pool.

use bevy_tasks::{ComputeTaskPool, TaskPool};

/// With fewer entities than this, waking a thread takes longer than its share of the work.
const WORTH_SHARING: usize = 50_000;

/// The pool, if there is one and the work is worth sharing.
#[derive(Clone, Copy)]
pub(crate) struct Threads(Option<&'static TaskPool>);

impl Threads {
    pub(crate) fn for_entities(count: usize) -> Self {
        let pool = ComputeTaskPool::try_get().filter(|_| count >= WORTH_SHARING);
        Self(pool.map(|pool| &**pool))
    }

    /// Runs both, at the same time if it can.
    pub(crate) fn join(self, here: impl FnOnce() + Send, there: impl FnOnce() + Send) {
        let Some(pool) = self.0 else {
            here();
            return there();
        };
        pool.scope(|scope| {
            scope.spawn(async { there() });
            here();
        });
    }

    /// Does each job, on whichever thread is free.
    #[cfg(feature = "camera")]
    pub(crate) fn for_each<J: Send>(self, jobs: impl Iterator<Item = J>, work: impl Fn(J) + Sync) {
        self.share(&mut Vec::new(), jobs.collect(), |(), job| work(job));
    }

    /// Does each job, with the one of `workers` that belongs to the thread which takes it.
    #[cfg(feature = "camera")]
    pub(crate) fn share<W: Default + Send, J: Send>(
        self,
        workers: &mut Vec<W>,
        jobs: Vec<J>,
        work: impl Fn(&mut W, J) + Sync,
    ) {
        // The caller works too, and need not be one of the pool's threads.
        let count = self.0.map_or(1, |pool| pool.thread_num().max(2)).min(jobs.len());
        if workers.len() < count {
            workers.resize_with(count, W::default);
        }
        let Some((own, others)) = workers[..count].split_first_mut() else { return };
        let jobs = std::sync::Mutex::new(jobs.into_iter());
        let next = || jobs.lock().ok()?.next();
        let drain = &|worker: &mut W| std::iter::from_fn(next).for_each(|job| work(worker, job));
        match self.0 {
            Some(pool) if !others.is_empty() => {
                pool.scope(|scope| {
                    for worker in others {
                        scope.spawn(async move { drain(worker) });
                    }
                    drain(own);
                });
            }
            _ => drain(own),
        }
    }
}
