//! What `wide` lacks on NEON, such as the loads and stores that transpose.

use core::arch::aarch64::{float32x4_t, float32x4x3_t, vld3q_f32, vst3q_f32};

use bytemuck::must_cast;
use wide::f32x4;

/// Loads four `x y z` as one vector for each component.
#[inline]
pub(super) fn load_triples(floats: &[f32]) -> [f32x4; 3] {
    // SAFETY: the target has NEON, and the slice has the twelve floats that this reads.
    let float32x4x3_t(x, y, z) = unsafe { vld3q_f32(floats[..12].as_ptr()) };
    [must_cast(x), must_cast(y), must_cast(z)]
}

/// The inverse of [`load_triples`].
#[inline]
pub(super) fn store_triples([x, y, z]: [f32x4; 3], floats: &mut [f32]) {
    let vectors = float32x4x3_t(must_cast(x), must_cast(y), must_cast(z));
    // SAFETY: the target has NEON, and the slice has the twelve floats that this writes.
    unsafe { vst3q_f32(floats[..12].as_mut_ptr(), vectors) }
}

/// Hides from the compiler which comparison a mask came from. It would join two into one `fmaxnm`,
/// in which a signalling NaN wipes out the other lane.
#[inline]
pub(super) fn apart(mask: f32x4) -> f32x4 {
    let mut register: float32x4_t = must_cast(mask);
    // SAFETY: it is only a comment.
    unsafe {
        core::arch::asm!("/* {:v} */", inout(vreg) register, options(pure, nomem, nostack, preserves_flags));
    }
    must_cast(register)
}
