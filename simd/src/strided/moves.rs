//! Moving one part of each entity in a group between memory and registers.

use core::ptr;

use bytemuck::{Pod, must_cast, must_cast_slice, must_cast_slice_mut};
use wide::f32x4;

use crate::backend::{LANE_INDICES, opaque, quads};
use crate::{Lanes, layout};

/// Loads `count` floats from each of `L::WIDTH` parts, and returns them as that many columns.
///
/// # Safety
///
/// Those floats must be readable.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "an iterator might not be unrolled")]
pub(super) unsafe fn load_parts<L: Lanes>(first: *const u8, stride: usize, count: usize) -> [L; 4] {
    let mut parts = [f32x4::ZERO; LANE_INDICES.len()];
    for lane in 0..L::WIDTH {
        let address = first.wrapping_add(lane.wrapping_mul(stride));
        // SAFETY: each arm reads `count` floats.
        parts[lane] = unsafe {
            match count {
                1 => must_cast([read::<u32>(address), 0, 0, 0]),
                2 => must_cast([read::<u64>(address), 0]),
                3 => L::load_three(address),
                _ => read(address),
            }
        };
    }
    layout::load_gathered::<L, _>(must_cast_slice(&parts[..L::WIDTH]))
}

/// The inverse of [`load_parts`].
///
/// # Safety
///
/// A float for each column must be writable.
#[inline(always)]
pub(super) unsafe fn store_parts<L: Lanes>(first: *mut u8, stride: usize, columns: &[L]) {
    let (count, mut rows) = (columns.len(), [f32x4::ZERO; LANE_INDICES.len()]);
    let floats = must_cast_slice_mut(&mut rows);
    match *columns {
        [x, y, z, w] => quads::store_rows::<L, _>(&[x, y, z, w], floats),
        [x, y, ..] => quads::store_rows::<L, _>(&[x, y], floats),
        _ => {}
    }
    let last = columns[count - 1];
    for lane in 0..L::WIDTH {
        let address = first.wrapping_add(lane.wrapping_mul(stride));
        // SAFETY: these write `count` floats, and `last` has this lane.
        unsafe {
            if count == 4 {
                write(address, rows[lane]);
            } else if count >= 2 {
                write(address, must_cast::<_, [f64; 2]>(opaque(rows[lane / 2]))[lane % 2]);
            }
            if count % 2 == 1 {
                // By way of memory it is an integer, whose store does not wait for the vector unit's one port.
                let bits = ptr::from_ref(&last).cast::<u32>().wrapping_add(lane).read_volatile();
                write(address.wrapping_add(4 * (count - 1)), bits);
            }
        }
    }
}

/// Makes the compiler work out a stride's multiples for each group. Kept from one group to the next,
/// they would crowd everything else out of x86's few registers.
#[inline(always)]
#[cfg_attr(any(miri, not(target_arch = "x86_64")), expect(unused_mut))]
pub(super) fn afresh(mut stride: usize) -> usize {
    #[cfg(all(target_arch = "x86_64", not(miri)))]
    // SAFETY: it is only a comment.
    unsafe {
        core::arch::asm!("/* {} */", inout(reg) stride, options(nomem, nostack, preserves_flags));
    }
    stride
}

/// `read_unaligned` would bring a check into debug builds that the optimiser cannot remove.
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Unaligned<V>(V);

/// # Safety
///
/// A `V` at `address` must be readable.
#[inline(always)]
pub(crate) unsafe fn read<V: Pod>(address: *const u8) -> V {
    // SAFETY: the caller's promise.
    unsafe { (*address.cast::<Unaligned<V>>()).0 }
}

/// # Safety
///
/// A `V` at `address` must be writable.
#[inline(always)]
pub(super) unsafe fn write<V: Pod>(address: *mut u8, value: V) {
    // SAFETY: the caller's promise.
    unsafe { *address.cast() = Unaligned(value) }
}
