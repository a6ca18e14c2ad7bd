//! Finding out about this machine and this build.

mod caches;
mod pool;

use std::thread::available_parallelism;

use swathe::{Backend, BuildInfo};
use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

pub use self::pool::Pool;
use crate::report::{Build, Machine};

pub fn machine() -> Machine {
    let system = System::new_with_specifics(memory().with_cpu(CpuRefreshKind::nothing()));
    let brand = system.cpus().first().map(|cpu| cpu.brand().trim());
    Machine {
        cpu: brand.filter(|brand| !brand.is_empty()).unwrap_or("unknown CPU").to_owned(),
        os: System::long_os_version().unwrap_or_else(|| std::env::consts::OS.to_owned()),
        threads: threads(),
        memory_bytes: system.total_memory(),
        caches: caches::detect(),
        backends: Backend::available().map(|backend| backend.to_string()).collect(),
    }
}

pub fn build() -> Build {
    let build = BuildInfo::CURRENT;
    Build {
        version: build.version.to_owned(),
        target: build.target.to_owned(),
        compiler: build.compiler.to_owned(),
        opt_level: build.opt_level.to_owned(),
        cpu_features: build.cpu_features.split_terminator(',').map(str::to_owned).collect(),
    }
}

/// Returns how many threads this program can run at once.
pub fn threads() -> usize {
    available_parallelism().map_or(1, usize::from)
}

/// Returns the bytes that this program can use without swapping, if the system says.
pub fn free_memory() -> Option<u64> {
    let system = System::new_with_specifics(memory());
    // A container's file cache counts as used, but gives way.
    let container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    Some(system.available_memory()).filter(|&free| free > 0).into_iter().chain(container).min()
}

fn memory() -> RefreshKind {
    RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram())
}
