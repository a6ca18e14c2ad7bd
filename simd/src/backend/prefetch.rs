//! Asking for memory before it is needed.

const CACHE_LINE: usize = 64;

/// Starts to bring `value` into the cache, on a CPU that can be asked to. It changes no result.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    let start = core::ptr::from_ref(value).cast::<i8>();
    for line in 0..size_of::<T>().div_ceil(CACHE_LINE) {
        prefetch_line(start.wrapping_add(line * CACHE_LINE));
    }
    if const { align_of::<T>() < CACHE_LINE && align_of::<T>() < size_of::<T>() } {
        prefetch_line(start.wrapping_add(size_of::<T>() - 1));
    }
}

/// The same for the line that is `bytes` after the start of `value`. That memory need not exist.
#[inline(always)]
pub fn prefetch_after<T>(value: &T, bytes: usize) {
    prefetch_line(core::ptr::from_ref(value).cast::<i8>().wrapping_add(bytes));
}

#[inline(always)]
fn prefetch_line(address: *const i8) {
    cfg_if::cfg_if! {
        if #[cfg(all(target_arch = "x86_64", target_feature = "sse"))] {
            use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            // SAFETY: the target has SSE, and a prefetch never faults.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(address) }
        } else if #[cfg(all(target_arch = "aarch64", target_pointer_width = "64", not(miri)))] {
            // SAFETY: every such CPU has the instruction, which writes nothing and never faults.
            unsafe {
                core::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(readonly, nostack, preserves_flags));
            }
        } else {
            let _ = address;
        }
    }
}
