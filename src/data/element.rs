//! The value types that batches hold and passes work on.

use core::fmt::Debug;

use bytemuck::Pod;
use swathe_simd::{Lanes, f32x8};

use crate::data::{FieldValue, Row, View, ViewMut};
use crate::draw::Compact;
use crate::engine::compiled;
use crate::{Flags, Input};

/// A value that a [`Batch`](crate::Batch) can hold and a pass can work on: a `u32`, or one made of `f32`s.
///
/// ```
/// # use swathe::{data::Element, Vec3};
/// assert_eq!(Vec3::COMPONENTS, 3);
/// ```
#[diagnostic::on_unimplemented(
    message = "a pass cannot work on values of `{Self}`",
    note = "use `f32`, `u32`, or one of swathe's vectors, matrices and shapes; an `i32` goes as the `u32` with its bits"
)]
#[expect(private_bounds, reason = "its methods must not clash with those of a caller's traits")]
pub trait Element:
    copy_out<Self> + Input<Self> + Row<Self> + Pod + Debug + PartialEq + Send + Sync
{
    /// The number of components in the value.
    const COMPONENTS: usize = size_of::<Self>() / size_of::<f32>();

    /// The components as an array: `[f32; 3]` for a [`Vec3`](crate::Vec3).
    type Array: Pod;
    /// One such value in each lane of `L`.
    type Packet<L: Lanes>: Pod + Send + Sync;

    #[doc(hidden)]
    type Slices<'a>: Copy + Default + Send + Sync + AsRef<[&'a [f32]]> + AsMut<[&'a [f32]]>;
    #[doc(hidden)]
    type SlicesMut<'a>: Default + Send + Sync + AsRef<[&'a mut [f32]]> + AsMut<[&'a mut [f32]]>;
}

/// Keeps [`Row`] to this crate's types.
pub trait Sealed {}

/// Declares each value type with its components, its packet and its packet of eight. An array of
/// the components can stand for the value, unless it is listed after `without arrays`.
macro_rules! elements {
    (with arrays { $($first:ty: $array:tt => $a:ty, $b:ty;)+ } without arrays { $($second:ty: $other:tt => $c:ty, $d:ty;)+ }) => {
        elements!(@values $($first: $array => $a, $b;)+ $($second: $other => $c, $d;)+);
        elements!(@arrays $($first: $array;)+);

        compiled! {
            pub(crate) fn copy_out<T: Element>(job: Compact<'_, T>, values: &View<'_, T>)
            where T in [$($first,)+ $($second),+] {
                job.run(values);
            }
        }
    };
    (@values $($value:ty: [$component:ty; $count:literal] => $packet:ty, $eight:ty;)+) => {$(
        impl Sealed for $value {}

        impl Element for $value {
            type Array = [$component; $count];
            type Packet<L: Lanes> = $packet;
            type Slices<'a> = [&'a [f32]; $count];
            type SlicesMut<'a> = [&'a mut [f32]; $count];
        }

        impl Input<Self> for $value {
            #[inline]
            fn view(&self) -> View<'_, Self> {
                View::shared(*self)
            }
        }

        impl FieldValue<Self> for $value {
            #[inline(always)]
            fn into_value(self) -> Self {
                self
            }

            #[inline(always)]
            fn from_value(value: Self) -> Self {
                value
            }
        }

        impl Row<Self> for $value {
            #[inline]
            fn view_rows(rows: &[Self]) -> View<'_, Self> {
                View::from_slice(rows)
            }

            #[inline]
            fn view_rows_mut(rows: &mut [Self]) -> ViewMut<'_, Self> {
                ViewMut::from_slice(rows)
            }
        }

        impl Sealed for $eight {}

        impl Row<$value> for $eight {
            #[inline]
            fn view_rows(packets: &[Self]) -> View<'_, $value> {
                View::from_packets(packets)
            }

            #[inline]
            fn view_rows_mut(packets: &mut [Self]) -> ViewMut<'_, $value> {
                ViewMut::from_packets(packets)
            }
        }
    )+};
    (@arrays $($value:ty: [$component:ty; $count:literal];)+) => {$(
        impl FieldValue<$value> for [$component; $count] {
            #[inline(always)]
            fn into_value(self) -> $value {
                bytemuck::must_cast(self)
            }

            #[inline(always)]
            fn from_value(value: $value) -> Self {
                bytemuck::must_cast(value)
            }
        }

        impl Row<$value> for [$component; $count] {
            #[inline]
            fn view_rows(rows: &[Self]) -> View<'_, $value> {
                View::from_slice(bytemuck::must_cast_slice(rows))
            }

            #[inline]
            fn view_rows_mut(rows: &mut [Self]) -> ViewMut<'_, $value> {
                ViewMut::from_slice(bytemuck::must_cast_slice_mut(rows))
            }
        }
    )+};
}

impl<C, const N: usize> Sealed for [C; N] {}

elements! {
    with arrays {
        f32: [f32; 1] => L, f32x8;
        u32: [u32; 1] => L::Bits, crate::lanes::u32x8;
        crate::Vec2: [f32; 2] => crate::Vec2xN<L>, crate::lanes::Vec2x8;
        crate::Vec3: [f32; 3] => crate::Vec3xN<L>, crate::lanes::Vec3x8;
        crate::Vec4: [f32; 4] => crate::lanes::Vec4xN<L>, crate::lanes::Vec4x8;
        crate::Quat: [f32; 4] => crate::QuatxN<L>, crate::lanes::Quatx8;
        crate::Plane: [f32; 4] => crate::lanes::PlanexN<L>, crate::lanes::Planex8;
        crate::Sphere: [f32; 4] => crate::lanes::SpherexN<L>, crate::lanes::Spherex8;
        crate::Aabb2: [f32; 4] => crate::lanes::Aabb2xN<L>, crate::lanes::Aabb2x8;
        crate::Ray2: [f32; 4] => crate::lanes::Ray2xN<L>, crate::lanes::Ray2x8;
        crate::geometry::Segment2: [f32; 4] => crate::lanes::Segment2xN<L>, crate::lanes::Segment2x8;
        crate::Ray: [f32; 6] => crate::lanes::RayxN<L>, crate::lanes::Rayx8;
        crate::Segment: [f32; 6] => crate::lanes::SegmentxN<L>, crate::lanes::Segmentx8;
        crate::Triangle: [f32; 9] => crate::lanes::TrianglexN<L>, crate::lanes::Trianglex8;
        crate::Aabb: [f32; 6] => crate::lanes::AabbxN<L>, crate::lanes::Aabbx8;
        crate::Transform: [f32; 10] => crate::lanes::TransformxN<L>, crate::lanes::Transformx8;
        crate::CubicBezier<crate::Vec2>: [f32; 8] => crate::lanes::CubicBezierxN<crate::Vec2, L>, crate::lanes::CubicBezierx8<crate::Vec2>;
        crate::CubicBezier<crate::Vec3>: [f32; 12] => crate::lanes::CubicBezierxN<crate::Vec3, L>, crate::lanes::CubicBezierx8<crate::Vec3>;
        crate::Affine3: [f32; 12] => crate::Affine3xN<L>, crate::lanes::Affine3x8;
        crate::Mat4: [f32; 16] => crate::lanes::Mat4xN<L>, crate::lanes::Mat4x8;
    }
    // An array of a length that only one type has tells the compiler which type a call is for.
    without arrays {
        crate::Circle: [f32; 3] => crate::lanes::CirclexN<L>, crate::lanes::Circlex8;
        crate::Capsule: [f32; 7] => crate::lanes::CapsulexN<L>, crate::lanes::Capsulex8;
        crate::Obb: [f32; 10] => crate::lanes::ObbxN<L>, crate::lanes::Obbx8;
    }
}

impl Sealed for Flags {}

impl Row<u32> for Flags {
    #[inline]
    fn view_rows(rows: &[Self]) -> View<'_, u32> {
        View::from_slice(bytemuck::must_cast_slice(rows))
    }

    #[inline]
    fn view_rows_mut(rows: &mut [Self]) -> ViewMut<'_, u32> {
        ViewMut::from_slice(bytemuck::must_cast_slice_mut(rows))
    }
}

impl Input<u32> for Flags {
    #[inline]
    fn view(&self) -> View<'_, u32> {
        View::shared(self.to_bits())
    }
}

impl FieldValue<u32> for Flags {
    #[inline]
    fn into_value(self) -> u32 {
        self.to_bits()
    }

    #[inline]
    fn from_value(bits: u32) -> Self {
        Self::from_bits(bits)
    }
}
