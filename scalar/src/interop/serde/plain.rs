//! Types with public fields, which are stored by name.
//!
//! Any code can set those fields, so whatever was saved must load: nothing is refused. A direction, a normal or a
//! rotation is brought to unit length, and keeps its bits if it is there already.

use core::array::from_fn;
use core::ops::Range;

use super::flat::Numbers;
use super::{Number, stored};
use crate::*;

stored!("Transform", |transform: Transform| {
    translation: Vec3 = transform.translation,
    rotation: Quat = transform.rotation,
    scale: Vec3 = transform.scale,
} => {
    let is_kept = rotation.is_normalized() || !rotation.is_finite();
    Ok(Transform { translation, rotation: if is_kept { rotation } else { rotation.normalize() }, scale })
});

macro_rules! straight {
    ($($name:literal: $type:ident of $vector:ty),+) => {$(
        stored!($name, |straight: $type| {
            origin: $vector = straight.origin,
            direction: $vector = straight.direction,
        } => {
            let normalized = $type::new(origin, direction).ok().filter(|_| !direction.is_normalized());
            Ok(normalized.unwrap_or($type { origin, direction }))
        });
    )+};
}

straight!("Ray": Ray of Vec3, "Line": Line of Vec3, "Ray2": Ray2 of Vec2, "Line2": Line2 of Vec2);

stored!("Plane", |plane: Plane| {
    normal: Vec3 = plane.normal,
    d: Number = plane.d.into(),
} => Ok(Plane { normal, d: d.into() }.normalized()));

stored!("Sphere", |sphere: Sphere| {
    center: Vec3 = sphere.center,
    radius: Number = sphere.radius.into(),
} => Ok(Sphere::new(center, radius.extent())));

stored!("Capsule", |capsule: Capsule| {
    a: Vec3 = capsule.a,
    b: Vec3 = capsule.b,
    radius: Number = capsule.radius.into(),
} => Ok(Capsule::new(a, b, radius.extent())));

stored!("Circle", |circle: Circle| {
    center: Vec2 = circle.center,
    radius: Number = circle.radius.into(),
} => Ok(Circle::new(center, radius.extent())));

stored!("Aabb", |aabb: Aabb| {
    min: Numbers<3> = aabb.min.to_array().into(),
    max: Numbers<3> = aabb.max.to_array().into(),
} => Ok(corners(min, max).map_or(Aabb::EMPTY, |[min, max]| Aabb::new(min.into(), max.into()))));

stored!("Aabb2", |aabb: Aabb2| {
    min: Numbers<2> = aabb.min.to_array().into(),
    max: Numbers<2> = aabb.max.to_array().into(),
} => Ok(corners(min, max).map_or(Aabb2::EMPTY, |[min, max]| Aabb2::new(min.into(), max.into()))));

/// Returns `None` for a box that is all `null`, as the empty one was saved. In any other box, a `null` is a
/// side that has no end.
fn corners<const N: usize>(
    Numbers(min): Numbers<N>,
    Numbers(max): Numbers<N>,
) -> Option<[[f32; N]; 2]> {
    let corner = |numbers: [Number; N], end| from_fn(|axis| numbers[axis].0.unwrap_or(end));
    let has_number = min.iter().chain(&max).any(|number| number.0.is_some());
    has_number.then(|| [corner(min, f32::NEG_INFINITY), corner(max, f32::INFINITY)])
}

stored!("Keyframe", |key: Keyframe| {
    time: Number = key.time.into(),
    value: Number = key.value.into(),
    in_tangent: Number = key.in_tangent.into(),
    out_tangent: Number = key.out_tangent.into(),
} => Ok(Keyframe::new(time.into(), value.into(), in_tangent.into(), out_tangent.into())));

stored!("Octaves", |octaves: Octaves| {
    count: u32 = octaves.count,
    frequency: Number = octaves.frequency.into(),
    lacunarity: Number = octaves.lacunarity.into(),
    gain: Number = octaves.gain.into(),
} => Ok(Octaves { count, frequency: frequency.into(), lacunarity: lacunarity.into(), gain: gain.into() }));

stored!("HsvRanges", |ranges: HsvRanges| {
    hue: Range<Number> = convert(&ranges.hue),
    saturation: Range<Number> = convert(&ranges.saturation),
    value: Range<Number> = convert(&ranges.value),
    alpha: Range<Number> = convert(&ranges.alpha),
} => {
    let [hue, saturation, value, alpha] = [hue, saturation, value, alpha].each_ref().map(convert);
    Ok(HsvRanges { hue, saturation, value, alpha })
});

fn convert<T: Copy + Into<U>, U>(range: &Range<T>) -> Range<U> {
    range.start.into()..range.end.into()
}
