//! One field of each instance in a buffer.

use core::fmt;

use bytemuck::{Pod, cast_slice_mut};

/// Where in a buffer each instance has one of its fields: instance `i` at byte
/// `i * stride + offset`. A pass writes just that field, as `f32`s or `u32`s in the CPU's byte order.
///
/// One shared value goes to every instance that the buffer has.
///
/// The buffer may hold bytes at any alignment, or any other plain type. No pass reads it, so it may
/// be write-combined memory. A pass panics, before it writes anything, if the field reaches past
/// the stride, or the buffer has too few whole instances.
///
/// ```
/// # use swathe::{Affine3, Kernels, MatrixLayout, Picked, Slots, Vec3};
/// let (kernels, list) = (Kernels::detect(), [1, 0]);
/// let world = [Vec3::X, Vec3::Y].map(Affine3::from_translation);
///
/// // Vulkan's ray-tracing instances: a matrix, and then an index and a mask in one word.
/// let mut instances = [[0_u32; 16]; 2];
/// let slots = Slots::new(&mut instances, 64, 0);
/// kernels.pack_transforms(MatrixLayout::Rows3x4, Picked::new(&world, &list), Vec3::ZERO, slots);
/// kernels.pack_values(&list.map(|entity| entity | 0xff << 24), Slots::new(&mut instances, 64, 48));
/// assert_eq!([instances[0][7], instances[0][12]], [1.0_f32.to_bits(), 0xff00_0001]);
/// ```
#[doc(alias = "stride", alias = "interleaved", alias = "instance buffer")]
pub struct Slots<'a> {
    bytes: &'a mut [u8],
    stride: usize,
    offset: usize,
}

impl<'a> Slots<'a> {
    /// Borrows a buffer. `stride` and `offset` are in bytes.
    #[inline]
    pub fn new(buffer: &'a mut [impl Pod], stride: usize, offset: usize) -> Self {
        Self { bytes: cast_slice_mut(buffer), stride, offset }
    }

    /// Returns how many whole instances the buffer holds.
    #[inline]
    pub(super) fn capacity(&self) -> usize {
        self.bytes.len() / self.stride.max(1)
    }

    #[track_caller]
    pub(crate) fn check(&self, pass: &str, count: usize, size: usize) {
        let Self { bytes, stride, offset } = self;
        assert!(
            offset.saturating_add(size) <= *stride,
            "{pass}: {size} bytes at offset {offset} do not fit in a stride of {stride}"
        );
        assert!(
            count <= self.capacity(),
            "{pass}: the buffer is too small: it has {} bytes, for {count} instances of {stride}",
            bytes.len()
        );
    }

    /// Iterates over the fields of `size` bytes, from the `first` instance's on.
    #[inline(always)]
    pub(super) fn fields(&mut self, first: usize, size: usize) -> impl Iterator<Item = &mut [u8]> {
        let (instances, offset) = (&mut self.bytes[first * self.stride..], self.offset);
        instances.chunks_exact_mut(self.stride).map(move |instance| &mut instance[offset..][..size])
    }
}

impl fmt::Debug for Slots<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Slots")
            .field("bytes", &self.bytes.len())
            .field("stride", &self.stride)
            .field("offset", &self.offset)
            .finish()
    }
}
