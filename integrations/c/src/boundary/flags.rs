//! The CPU's floating-point flags: flush-to-zero, the rounding mode and the traps.
//!
//! Rust assumes the default ones, so it might move arithmetic past a change. All the work is therefore
//! in a call that is not inlined. This file uses only `std`, so that CI can test it alone on Arm.

use std::cell::Cell;

thread_local! {
    /// The host's flags, while this thread has the default ones in their place.
    static HOSTS: Cell<Option<cpu::Flags>> = const { Cell::new(None) };
}

/// Does `work`, which must not unwind, under the default flags.
#[inline(always)]
pub(crate) fn with_default<R>(work: impl FnOnce() -> R) -> R {
    let hosts = cpu::read();
    let differ = cpu::reset(hosts) != hosts;
    if differ {
        cpu::write(cpu::reset(hosts));
        remember(Some(hosts));
    }
    let result = apart(work);
    if differ {
        remember(None);
    }
    if differ || cpu::HAS_STATUS {
        cpu::write(hosts);
    }
    result
}

/// Calls back to the host under its own flags, and undoes any change that it makes to them.
pub(crate) fn with_hosts(callback: impl FnOnce()) {
    let (ours, hosts) = (cpu::read(), remember(None));
    cpu::write(hosts.unwrap_or(ours));
    apart(callback);
    cpu::write(ours);
    remember(hosts);
}

#[inline(never)]
fn apart<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// It is not inlined, since a fiber may come back from a callback on another thread.
#[inline(never)]
fn remember(hosts: Option<cpu::Flags>) -> Option<cpu::Flags> {
    HOSTS.replace(hosts)
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod cpu {
    use std::arch::asm;

    /// MXCSR.
    pub type Flags = u32;
    /// Its low six bits record the exceptions so far, so arithmetic changes it.
    pub const HAS_STATUS: bool = true;

    #[inline(always)]
    pub fn reset(flags: Flags) -> Flags {
        0x1f80 | flags & 0x3f
    }

    #[inline(always)]
    pub fn read() -> Flags {
        let mut flags = 0;
        // SAFETY: it writes only `flags`.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut flags, options(nostack, preserves_flags)) };
        flags
    }

    #[inline(always)]
    pub fn write(flags: Flags) {
        // SAFETY: no Rust arithmetic runs under any flags but the default ones.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const flags, options(nostack)) };
    }
}

#[cfg(any(target_arch = "aarch64", target_arch = "arm64ec"))]
mod cpu {
    use std::arch::asm;

    /// FPCR.
    pub type Flags = u64;
    pub const HAS_STATUS: bool = false;

    #[inline(always)]
    pub fn reset(_: Flags) -> Flags {
        0
    }

    #[inline(always)]
    pub fn read() -> Flags {
        let flags;
        // SAFETY: it only reads a register.
        unsafe { asm!("mrs {}, fpcr", out(reg) flags, options(nostack, preserves_flags)) };
        flags
    }

    #[inline(always)]
    pub fn write(flags: Flags) {
        // SAFETY: no Rust arithmetic runs under any flags but the default ones.
        unsafe { asm!("msr fpcr, {}", in(reg) flags, options(nostack, preserves_flags)) };
    }
}

/// WebAssembly has no flags. Those of other CPUs are left alone.
#[cfg(not(any(
    target_arch = "x86",
    target_arch = "x86_64",
    target_arch = "aarch64",
    target_arch = "arm64ec"
)))]
mod cpu {
    pub type Flags = u32;
    pub const HAS_STATUS: bool = false;

    pub fn reset(flags: Flags) -> Flags {
        flags
    }

    pub fn read() -> Flags {
        0
    }

    pub fn write(_: Flags) {}
}

#[cfg(test)]
mod tests {
    use std::hint::black_box;

    use super::*;

    /// Flush-to-zero, and rounding towards zero.
    const ODD: cpu::Flags = if cpu::HAS_STATUS { 0xffc0 } else { 0x01c0_0000 };

    #[inline(never)]
    fn tiny_and_third() -> [u32; 2] {
        [black_box(f32::MIN_POSITIVE) / 2.0, 1.0 / black_box(3.0)].map(|it| black_box(it).to_bits())
    }

    #[test]
    fn work_has_the_default_flags_and_the_host_keeps_its_own() {
        let (usual, odd) = ([0x0040_0000, 0x3eaa_aaab], [0, 0x3eaa_aaaa]);
        let (before, mut seen) = (cpu::read(), Vec::new());
        cpu::write(ODD);
        with_default(|| {
            seen.push(tiny_and_third());
            with_hosts(|| {
                seen.push(with_default(tiny_and_third));
                seen.push(tiny_and_third());
            });
            seen.push(tiny_and_third());
        });
        let after = cpu::read();
        seen.push(tiny_and_third());
        cpu::write(before);
        assert_eq!((seen, after), (vec![usual, usual, odd, usual, odd], ODD));
    }
}
