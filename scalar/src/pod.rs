//! Which types are plain data. This is all of the crate's `unsafe` code.
//!
//! bytemuck can derive these impls, but its macro would add `syn` to every user's cold build. The
//! macros here make the same checks while compiling.

use core::mem::offset_of;

use bytemuck::{Pod, Zeroable};

use crate::geometry::curve::cubic::Cubic;
use crate::geometry::curve::track::Span;
use crate::*;

/// Returns the size of the field that `_field` picks. It compiles only if the field is `Pod`.
const fn size_of_pod_field<Whole, Field: Pod>(_field: fn(Whole) -> Field) -> usize {
    size_of::<Field>()
}

/// Implements `Pod` for structs whose fields, as listed, are `Pod` and fill them from end to end.
macro_rules! plain_structs {
    ($($type:ident { $($field:tt),+ })+) => {$(
        const _: () = {
            let mut end = 0;
            $(
                assert!(offset_of!($type, $field) == end, "a field is out of order or padded");
                end += size_of_pod_field(|$type { $field: field, .. }| field);
            )+
            assert!(size_of::<$type>() == end, "a field is missing, or the struct is padded");
        };

        // SAFETY: every byte belongs to a `Pod` field, as checked above, so zeros are a value.
        unsafe impl Zeroable for $type {}
        // SAFETY: for the same reason there is no padding, and any bytes are a value.
        unsafe impl Pod for $type {}
    )+};
}

/// Implements `Pod` for generic structs that are nothing but an array of their parameter.
macro_rules! plain_arrays {
    ($($type:ident { $field:tt: [V; $len:literal] })+) => {$(
        const _: () = {
            // The pattern has no `..`, so a second field would not compile.
            const fn _only_field<V>($type { $field: array }: &$type<V>) -> &[V; $len] {
                array
            }
            assert!(size_of::<$type<u8>>() == $len && align_of::<$type<u8>>() == 1);
        };

        // SAFETY: the struct is an array of `V` with no alignment of its own, as checked above.
        unsafe impl<V: Zeroable> Zeroable for $type<V> {}
        // SAFETY: as above, and an array has no padding.
        unsafe impl<V: Pod> Pod for $type<V> {}
    )+};
}

plain_structs! {
    Vec2 { x, y }
    Vec3 { x, y, z }
    Vec4 { x, y, z, w }
    DVec3 { x, y, z }
    Quat { x, y, z, w }
    Mat2 { x_axis, y_axis }
    Mat3 { x_axis, y_axis, z_axis }
    Mat4 { x_axis, y_axis, z_axis, w_axis }
    Affine3 { matrix3, translation }
    Transform { translation, rotation, scale }

    Aabb { min, max }
    Aabb2 { min, max }
    Circle { center, radius }
    Sphere { center, radius }
    Capsule { a, b, radius }
    Obb { center, rotation, half_size }
    Line { origin, direction }
    Line2 { origin, direction }
    Ray { origin, direction }
    Ray2 { origin, direction }
    Segment { start, end }
    Segment2 { start, end }
    Plane { normal, d }
    Triangle { a, b, c }
    Keyframe { time, value, in_tangent, out_tangent }
    Span { from, to }

    Flags { 0 }
}

plain_arrays! {
    CubicBezier { points: [V; 4] }
    QuadraticBezier { points: [V; 3] }
    Cubic { 0: [V; 4] }
}
