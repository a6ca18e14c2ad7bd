//! The instruction sets: naming them, detecting them, and running code on one.

mod baseline;
mod dispatch;
mod name;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod prefetch;
mod primitives;
pub(crate) mod quads;
#[cfg(target_feature = "sse2")]
mod x86;

pub use baseline::Maskx8;
pub(crate) use baseline::four::{opaque, shuffle_quad};
pub use dispatch::{Dispatcher, Extension, Task, UnsupportedBackend, Width};
pub use name::{Backend, ParseBackendError};
pub use prefetch::{prefetch, prefetch_after};
use primitives::grouping;
pub(crate) use primitives::{Grouping, LANE_INDICES, Primitives, Sealed, picks, read, write};

/// Implements `Pod` for a `repr(C)` struct whose fields are all made of its lane type.
macro_rules! plain_lanes {
    ($packet:ident, $value:ty) => {
        const _: () = assert!(size_of::<$packet<wide::f32x8>>() == 8 * size_of::<$value>());

        #[allow(unsafe_code)]
        // SAFETY: the struct holds only `L`s, which are `Zeroable`.
        unsafe impl<L: $crate::Lanes> bytemuck::Zeroable for $packet<L> {}
        #[allow(unsafe_code)]
        // SAFETY: the struct is `repr(C)` and holds only `L`s, which are `Pod`; fields of one
        // type need no padding.
        unsafe impl<L: $crate::Lanes> bytemuck::Pod for $packet<L> {}
    };
}

pub(crate) use plain_lanes;
