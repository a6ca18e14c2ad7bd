//! Fields of the caller's structs, by name, where they lie.

use bytemuck::Pod;
pub use swathe_simd::shared::{Lender, Offsets, Strided};

use swathe_simd::shared::Part;

use super::{Element, Row};

/// Views fields of a slice of structs, for passes to read or write where they lie.
///
/// Name the slice, the struct and its fields. It gives a [`View`](crate::data::View) of each field, or
/// after `&mut` a [`ViewMut`](crate::data::ViewMut), and a tuple if there are several. The struct needs
/// no `repr(C)`, and its padding and its other fields are neither read nor written.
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
/// A field may be nested, as in `body.position`, or have a number for its name. It holds one of swathe's
/// values, an array of its floats, or with the `glam` feature glam's. For one that needs converting,
/// use a [`Field`](crate::Field) or [`Structs`](crate::Structs). A generic struct is named with its
/// arguments, as in `Body<T> { position }`.
///
/// With `as`, the fields join into one [`Transform`](crate::Transform), [`Aabb`](crate::Aabb),
/// [`Segment`](crate::Segment) or [`Triangle`](crate::Triangle). Where yours has another name than the
/// value's, write it as in a pattern: `position: translation`.
///
/// ```
/// use swathe::{Affine3, Kernels, Quat, Transform, Vec3, fields};
///
/// struct Placement { scale: Vec3, rotation: Quat, position: Vec3 }
///
/// let placements = [Placement { scale: Vec3::ONE, rotation: Quat::IDENTITY, position: Vec3::X }];
/// let mut maps = [Affine3::ZERO];
/// let locals = fields!(&placements, Placement { position: translation, rotation, scale } as Transform);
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
    (@offsets $struct:path, $($field:tt).+) => {
        $crate::data::strides::whole(
            ::core::mem::offset_of!($struct, $($field).+),
            |it: &$struct| &it.$($field).+,
        )
    };
    (@offsets $struct:path, $($($field:tt).+: $name:ident),+ as $value:path) => {{
        let _ = |$value { $($name: _),+ }: $value| "each field is named once";
        $crate::data::strides::Offsets::<$value>::joined([$($crate::data::strides::part(
            $crate::fields!(@offsets $struct, $($field).+),
            ::core::mem::offset_of!($value, $name),
            |it: &$value| &it.$name,
        )),+])
    }};

    // Each view's fields are in brackets. A `match` keeps the slice's temporaries alive.
    (@view [&mut $slice:expr] $struct:path, $([$($($field:tt).+ $(: $name:ident)?),+ $(as $value:path)?])+) => {
        match $crate::data::strides::Lender::<$struct>::new(&mut $slice[..]) {
            lender => {
                let _ = |it: &mut $struct| { let _apart = ($($(&mut it.$($field).+,)+)+); };
                ($({
                    let offsets = $crate::fields!(@offsets $struct, $($($field).+ $(: $name)?),+ $(as $value)?);
                    // SAFETY: the offsets are those of `Pod` fields, which the closure above borrows at once.
                    $crate::data::ViewMut::from_strided(unsafe { lender.field(offsets) })
                }),+)
            }
        }
    };
    (@view [$slice:expr] $struct:path, $([$($fields:tt)+])+) => {
        match &$slice[..] {
            structs => ($({
                let offsets = $crate::fields!(@offsets $struct, $($fields)+);
                // SAFETY: the offsets are those of `Pod` fields.
                let values = unsafe { $crate::data::strides::Strided::field::<$struct>(structs, offsets) };
                $crate::data::View::from_strided(values)
            }),+),
        }
    };

    // A field that is joined under its own name gets that name.
    (@name $slice:tt $struct:path, $value:path, [$($done:tt)*] $field:ident $(, $($rest:tt)*)?) => {
        $crate::fields!(@name $slice $struct, $value, [$($done)* [$field: $field]] $($($rest)*)?)
    };
    (@name $slice:tt $struct:path, $value:path, [$($done:tt)*] $($field:tt).+: $name:ident $(, $($rest:tt)*)?) => {
        $crate::fields!(@name $slice $struct, $value, [$($done)* [$($field).+: $name]] $($($rest)*)?)
    };
    (@name $slice:tt $struct:path, $value:path, [$([$($done:tt)+])+]) => {
        $crate::fields!(@view $slice $struct, [$($($done)+),+ as $value])
    };
    (@start $slice:tt $struct:path { $($fields:tt)+ } as $value:path) => {
        $crate::fields!(@name $slice $struct, $value, [] $($fields)+)
    };
    (@start $slice:tt $struct:path { $($($field:tt).+),+ $(,)? }) => {
        $crate::fields!(@view $slice $struct, $([$($field).+])+)
    };
    (@$($other:tt)*) => {
        ::core::compile_error!(
            "write `fields!(&slice, Struct { a, b.c })`, or to join them `fields!(&slice, Struct { a, b.c: d } as Value)`"
        )
    };

    (&mut $slice:expr, $($rest:tt)+) => { $crate::fields!(@start [&mut $slice] $($rest)+) };
    ($slice:expr, $($rest:tt)+) => { $crate::fields!(@start [$slice] $($rest)+) };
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
