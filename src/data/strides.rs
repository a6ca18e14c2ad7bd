//! Fields of the caller's structs, by name, where they lie.

use bytemuck::Pod;
pub use swathe_simd::shared::{Lender, Offsets, Strided};

use swathe_simd::shared::Part;

use super::{Element, Row};

/// Views fields of a slice of structs, for passes to read or write where they lie.
///
/// Name the slice, the struct and its fields. It gives a [`View`](crate::data::View) of each field, or
/// after `&mut` a [`ViewMut`](crate::data::ViewMut), and a tuple if there are several. The struct may
/// have any layout: its padding and its other fields are neither read nor written.
///
/// ```
/// use swathe::{Kernels, fields};
///
/// struct Follower { id: u8, position: [f32; 3], goal: [f32; 3] }
///
/// let mut followers = [Follower { id: 7, position: [0.0; 3], goal: [8.0; 3] }];
/// let (mut positions, goals) = fields!(&mut followers, Follower { position, goal });
/// Kernels::detect().damp_half_life(&mut positions, goals, 1.0, 1.0);
/// assert_eq!(followers[0].position, [4.0; 3]);
/// ```
///
/// A field may be nested, as in `body.position`, or have a number for its name. Its type is any that
/// a pass takes [in a slice](crate::data::Row). For one that needs converting, use a
/// [`Field`](crate::Field) or [`Structs`](crate::Structs).
///
/// With `as`, the fields join into one value of a type that has fields of the same names: a
/// [`Transform`](crate::Transform), an [`Aabb`](crate::Aabb), a [`Segment`](crate::Segment) or a
/// [`Triangle`](crate::Triangle).
///
/// ```
/// use swathe::{Affine3, Kernels, Quat, Transform, Vec3, fields};
///
/// struct Placement { scale: Vec3, rotation: Quat, translation: Vec3 }
///
/// let placements = [Placement { scale: Vec3::ONE, rotation: Quat::IDENTITY, translation: Vec3::X }];
/// let mut maps = [Affine3::ZERO];
/// let locals = fields!(&placements, Placement { translation, rotation, scale } as Transform);
/// Kernels::detect().to_affines(locals, &mut maps);
/// assert_eq!(maps[0].translation, Vec3::X);
/// ```
///
/// The borrow checker sees to it that no field is lent twice:
///
/// ```compile_fail,E0499
/// # use swathe::{Vec3, fields};
/// struct Body { position: Vec3 }
/// let mut bodies = [Body { position: Vec3::X }];
/// let (a, b) = fields!(&mut bodies, Body { position, position });
/// ```
///
/// A field behind a pointer has no stride:
///
/// ```compile_fail,E0609
/// # use swathe::{Sphere, fields};
/// struct Body { ball: Box<Sphere> }
/// let bodies: [Body; 0] = [];
/// let centers = fields!(&bodies, Body { ball.center });
/// ```
#[doc(alias = "stride", alias = "strided", alias = "AoS")]
#[macro_export]
macro_rules! fields {
    (@whole $struct:path, $($name:tt).+) => {
        $crate::data::strides::whole(
            ::core::mem::offset_of!($struct, $($name).+),
            |it: &$struct| &it.$($name).+,
        )
    };
    (@joined $struct:path, $value:path, $($name:ident)+) => {
        $crate::data::strides::Offsets::<$value>::joined([$($crate::data::strides::part(
            $crate::fields!(@whole $struct, $name),
            ::core::mem::offset_of!($value, $name),
            |it: &$value| &it.$name,
        )),+])
    };
    (&mut $slice:expr, $struct:path { $($name:ident),+ $(,)? } as $value:path) => {{
        let lender = $crate::data::strides::Lender::<$struct>::new(&mut $slice[..]);
        let offsets = $crate::fields!(@joined $struct, $value, $($name)+);
        // SAFETY: the offsets are those of `Pod` fields, and `joined` takes none twice.
        $crate::data::ViewMut::from_strided(unsafe { lender.field(offsets) })
    }};
    (&mut $slice:expr, $struct:path { $($($name:tt).+),+ $(,)? }) => {{
        let _ = |it: &mut $struct| { let _apart = ($(&mut it.$($name).+,)+); };
        let lender = $crate::data::strides::Lender::<$struct>::new(&mut $slice[..]);
        ($({
            let offsets = $crate::fields!(@whole $struct, $($name).+);
            // SAFETY: the offsets are those of `Pod` fields, which the closure above borrows at once.
            $crate::data::ViewMut::from_strided(unsafe { lender.field(offsets) })
        }),+)
    }};
    ($slice:expr, $struct:path { $($name:ident),+ $(,)? } as $value:path) => {{
        let structs: &[$struct] = &$slice[..];
        let offsets = $crate::fields!(@joined $struct, $value, $($name)+);
        // SAFETY: the offsets are those of `Pod` fields.
        $crate::data::View::from_strided(unsafe { $crate::data::strides::Strided::field(structs, offsets) })
    }};
    ($slice:expr, $struct:path { $($($name:tt).+),+ $(,)? }) => {{
        let structs: &[$struct] = &$slice[..];
        ($({
            let offsets = $crate::fields!(@whole $struct, $($name).+);
            // SAFETY: the offsets are those of `Pod` fields.
            $crate::data::View::from_strided(unsafe { $crate::data::strides::Strided::field(structs, offsets) })
        }),+)
    }};
}

/// Returns the offsets of a field at `offset`. The closure only tells its type.
#[inline]
#[must_use]
pub fn whole<T: Element, S, V: Row<T> + Pod>(offset: usize, _: fn(&S) -> &V) -> Offsets<T> {
    Offsets::of::<V>(offset)
}

/// Returns a field as the part of a `T` that is `within` bytes into it. The closure only tells its type.
#[inline]
#[must_use]
pub fn part<T, P: Element>(field: Offsets<P>, within: usize, _: fn(&T) -> &P) -> Part {
    field.as_part(within)
}
