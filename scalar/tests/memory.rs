//! Curves that do not fit in memory. This is a program of its own because it replaces the allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use swathe_scalar::{AnimationCurve, CurveError, Ends, Spline, Vec3};

thread_local! {
    /// How many more allocations this thread may make.
    static ALLOWANCE: Cell<usize> = const { Cell::new(usize::MAX) };
}

struct Rationed;

#[global_allocator]
static ALLOCATOR: Rationed = Rationed;

// SAFETY: every block comes from the system's allocator and goes back to it.
unsafe impl GlobalAlloc for Rationed {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if ALLOWANCE.replace(ALLOWANCE.get().saturating_sub(1)) == 0 {
            return std::ptr::null_mut();
        }
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(block, layout) }
    }
}

/// Runs out of memory at each allocation that `make` needs, in turn.
fn fails_cleanly<T>(make: impl Fn() -> Result<T, CurveError>) {
    for allowance in 0.. {
        ALLOWANCE.set(allowance);
        let outcome = make();
        ALLOWANCE.set(usize::MAX);
        match outcome {
            Ok(_) => return assert!(allowance > 0),
            Err(error) => assert_eq!(error, CurveError::OutOfMemory),
        }
    }
}

#[test]
fn running_out_of_memory_is_an_error() {
    let points = [Vec3::ZERO, Vec3::X, Vec3::X, Vec3::Y, Vec3::Z, Vec3::ONE, Vec3::X];
    for make in [Spline::catmull_rom, Spline::centripetal_catmull_rom, Spline::bezier] {
        fails_cleanly(|| make(&points, Ends::Open));
    }
    fails_cleanly(|| AnimationCurve::smooth(&[(0.0, 0.0), (1.0, 3.0), (2.0, 1.0)]));
}
