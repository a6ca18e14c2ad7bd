//! The data caches that one core sees. Each source is empty where it does not apply.

use std::fs;
use std::process::Command;

use crate::report::Cache;

pub fn detect() -> Vec<Cache> {
    let sources = [from_sysfs, from_cpuid, from_sysctl];
    sources.into_iter().map(|source| source()).find(|found| !found.is_empty()).unwrap_or_default()
}

fn from_sysfs() -> Vec<Cache> {
    let cache = |index| {
        let path = |name| format!("/sys/devices/system/cpu/cpu0/cache/index{index}/{name}");
        let read = |name| Some(fs::read_to_string(path(name)).ok()?.trim().to_owned());
        let kib: u64 = read("size")?.strip_suffix('K')?.parse().ok()?;
        let cache = Cache { level: read("level")?.parse().ok()?, bytes: kib << 10 };
        (read("type")? != "Instruction").then_some(cache)
    };
    (0..8).filter_map(cache).collect()
}

#[cfg(target_arch = "x86_64")]
fn from_cpuid() -> Vec<Cache> {
    use raw_cpuid::{CacheType, CpuId};

    let all = CpuId::new().get_cache_parameters().into_iter().flatten();
    all.filter(|cache| cache.cache_type() != CacheType::Instruction)
        .map(|cache| {
            let lines = cache.associativity() * cache.physical_line_partitions() * cache.sets();
            Cache { level: cache.level(), bytes: (lines * cache.coherency_line_size()) as u64 }
        })
        .collect()
}

#[cfg(not(target_arch = "x86_64"))]
fn from_cpuid() -> Vec<Cache> {
    Vec::new()
}

/// The performance cores of Apple's chips.
fn from_sysctl() -> Vec<Cache> {
    if !cfg!(target_os = "macos") {
        return Vec::new();
    }
    let cache = |(level, name)| {
        let key = format!("hw.perflevel0.{name}cachesize");
        let output = Command::new("/usr/sbin/sysctl").args(["-n", &key]).output().ok()?;
        Some(Cache { level, bytes: str::from_utf8(&output.stdout).ok()?.trim().parse().ok()? })
    };
    [(1, "l1d"), (2, "l2")].into_iter().filter_map(cache).collect()
}
