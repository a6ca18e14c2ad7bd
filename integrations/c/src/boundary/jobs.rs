//! The host's job system, as swathe's [`Threads`].

use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};

use swathe::Threads;

use super::flags;
use crate::basics::{Job, ReleaseJobs};

pub(crate) struct Jobs {
    pub threads: usize,
    pub run: unsafe extern "C" fn(*mut c_void, usize, Job, *mut c_void),
    pub release: ReleaseJobs,
    pub context: *mut c_void,
}

// SAFETY: the header says that the callbacks are called from any thread that uses the handles.
unsafe impl Send for Jobs {}
// SAFETY: as above.
unsafe impl Sync for Jobs {}

impl Threads for Jobs {
    fn count(&self) -> usize {
        self.threads
    }

    fn run(&self, count: usize, job: &(dyn Fn() + Sync)) {
        let data = (&raw const job).cast_mut().cast();
        // While it waits, the host may run jobs of its own on this thread.
        // SAFETY: the host returns only when its calls of `work` have.
        flags::with_hosts(|| unsafe { (self.run)(self.context, count, work, data) });
    }
}

unsafe extern "C" fn work(data: *mut c_void) {
    // SAFETY: this is the `job` of a `run` that has not returned.
    let job = unsafe { *data.cast::<&(dyn Fn() + Sync)>() };
    // swathe notices the part that a panic leaves undone, and fails the call.
    flags::with_default(|| _ = catch_unwind(AssertUnwindSafe(job)));
}

impl Drop for Jobs {
    fn drop(&mut self) {
        if let Some(release) = self.release {
            // SAFETY: the host gave the two together.
            flags::with_hosts(|| unsafe { release(self.context) });
        }
    }
}
