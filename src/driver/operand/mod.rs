//! What a kernel can take and return: values, `bool`s, and tuples of them.

mod bits;
mod element;
mod implied;
mod tuple;

use core::fmt::Debug;

pub(crate) use implied::{Current, Index};
use swathe_simd::Lanes;

use crate::view::{Rows, Slots};

/// What a [`Kernel`](crate::Kernel) reads or writes for each entity: an
/// [`Element`](crate::Element), or a tuple of up to six. It can also write a `bool`, which goes to a mask.
///
/// ```
/// # use swathe::{Packet, Vec3, Vec3x8, f32x8};
/// let _: Packet<(Vec3, f32), f32x8> = (Vec3x8::splat(Vec3::X), f32x8::splat(1.0));
/// ```
pub trait Operand: Sealed + Copy + Debug + 'static {
    /// One such value in each lane of `L`.
    type Packet<L: Lanes>: Copy;

    #[doc(hidden)]
    fn splat_lanes<L: Lanes>(self) -> Self::Packet<L>;
    #[doc(hidden)]
    fn first_lane<L: Lanes>(packet: &Self::Packet<L>) -> Self;
    #[doc(hidden)]
    fn same_bits(self, other: Self) -> bool;
}

/// A `T` in each lane of `L`: `L` for `f32`, `Vec3xN<L>` for `Vec3`, `L::Mask` for `bool`.
pub type Packet<T, L> = <T as Operand>::Packet<L>;

pub trait Sealed {}

cfg_if::cfg_if! {
    if #[cfg(feature = "rayon")] {
        use core::marker::Send as MaybeSend;
    } else {
        pub trait MaybeSend {}
        impl<T> MaybeSend for T {}
    }
}

/// An operand that a pass writes.
pub trait Written: Operand {
    /// Where it goes.
    type View<'a>: MaybeSend;

    /// The room that staging one entity takes.
    const FLOATS: usize;
    /// Whether columns and slices of it differ, as they do unless it is one number.
    const HAS_LAYOUTS: bool = false;

    /// Returns the number of entities.
    fn len(view: &Self::View<'_>) -> usize;
    /// Returns a length that is not `len`, if some part of the view has one.
    #[inline(always)]
    fn other_len(view: &Self::View<'_>, len: usize) -> Option<usize> {
        Some(Self::len(view)).filter(|&own| own != len)
    }

    /// Returns whether the view is reached under a lock, which threads would only queue for.
    fn is_locked(view: &Self::View<'_>) -> bool;
    /// Returns whether a loop can load and store the values itself, with no staging.
    fn is_direct(view: &Self::View<'_>) -> bool;
    /// Returns which of the `word`th 64 entities the pass is to visit.
    fn chosen(view: &Self::View<'_>, word: usize) -> u64;
    /// Divides the view at a multiple of 64.
    fn split<'a>(view: &'a mut Self::View<'_>, index: usize) -> (Self::View<'a>, Self::View<'a>);
    /// Returns a direct view of `rows`. It has their current values if `keep` is set.
    fn stage<'a>(
        view: &'a mut Self::View<'_>,
        rows: &Rows<'_>,
        room: &'a mut [f32],
        keep: bool,
    ) -> Self::View<'a>;
    /// Takes back whatever [`stage`](Self::stage) put in `room`.
    fn unstage(view: &mut Self::View<'_>, rows: &Rows<'_>, room: &mut [f32]);

    /// Returns whether a loop for `S` can use a direct view.
    fn suits<S: Slots>(view: &Self::View<'_>) -> bool;
    /// Returns a copy of a direct view, for a loop over `len` entities to keep in registers.
    fn for_loop<'a, S: Slots>(view: &'a mut Self::View<'_>, len: usize) -> Self::View<'a>;
    /// Reads one entity.
    fn get(view: &Self::View<'_>, index: usize) -> Self;
    /// Writes one entity.
    fn set(view: &mut Self::View<'_>, index: usize, value: Self);
    /// Reads the `group`th run of `L::WIDTH` entities.
    fn load<L: Lanes, S: Slots>(view: &Self::View<'_>, group: usize) -> Self::Packet<L>;
    /// Writes the `group`th run of `L::WIDTH` entities.
    fn store<L: Lanes, S: Slots>(view: &mut Self::View<'_>, group: usize, packet: &Self::Packet<L>);
}

/// What a pass that writes `Out` reads. The methods are those of [`Written`].
pub trait Read<Out: Written>: 'static {
    /// What the kernel gets.
    type Value: Operand;
    /// Where it comes from.
    type View<'a>: MaybeSend;

    const FLOATS: usize = 0;
    const HAS_LAYOUTS: bool = false;
    /// Whether [`Current`] is among the inputs.
    const READS_OUTPUT: bool = false;
    /// Whether [`Index`] is, so that a block must be of neighbours.
    const COUNTS: bool = false;

    #[inline(always)]
    fn other_len(_: &Self::View<'_>, _: usize) -> Option<usize> {
        None
    }

    #[inline(always)]
    fn is_locked(_: &Self::View<'_>) -> bool {
        false
    }

    #[inline(always)]
    fn is_direct(_: &Self::View<'_>) -> bool {
        true
    }

    #[inline(always)]
    fn suits<S: Slots>(_: &Self::View<'_>) -> bool {
        true
    }

    fn split<'a>(view: &'a Self::View<'_>, index: usize) -> (Self::View<'a>, Self::View<'a>);
    fn stage<'a>(view: &'a Self::View<'_>, rows: &Rows<'_>, room: &'a mut [f32]) -> Self::View<'a>;
    fn for_loop<'a, S: Slots>(view: &'a Self::View<'_>, len: usize) -> Self::View<'a>;
    fn get(view: &Self::View<'_>, output: &Out::View<'_>, index: usize) -> Self::Value;
    fn load<L: Lanes, S: Slots>(
        view: &Self::View<'_>,
        output: &Out::View<'_>,
        group: usize,
    ) -> Packet<Self::Value, L>;
}

/// The way back from [`Read::View`], by which the compiler infers what a call reads.
pub trait ViewOf {
    type Read;
}
