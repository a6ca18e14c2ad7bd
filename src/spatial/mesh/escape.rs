//! Getting a capsule out of the triangles that it overlaps.
//!
//! The deepest overlap gives a plane to get in front of. The capsule goes to the nearest place that
//! all the planes so far allow, and looks again. Taking only the deepest matters: a capsule that has
//! sunk into a floor also overlaps the edges of the triangles around, which would push it sideways.

use swathe_scalar::shared::Precise;

use super::hit::Touch;
use super::level::Level;
use super::nodes::extent;
use super::planes::Planes;
use super::touches::contacts;
use crate::{Capsule, Triangle, Vec3};

/// A capsule is put this far clear, as a part of its coordinates, so that rounding cannot undo it.
const MARGIN: f32 = 4e-7;

/// Returns the move that leaves a capsule touching nothing.
#[inline]
pub(super) fn push_out(level: &(impl Level + ?Sized), capsule: Capsule) -> Option<Vec3> {
    let Some(overlap) = deepest(level, capsule) else { return Some(Vec3::ZERO) };
    let margin = (extent(capsule.bounds()) - overlap.found.distance) * MARGIN + f32::MIN_POSITIVE;
    escape(level, Capsule { radius: capsule.radius + 2.0 * margin, ..capsule }, margin)
        .map(Precise::rounded)
}

/// Returns a move after which no overlap is deeper than `tolerance`, unless it finds no room.
#[inline]
pub(crate) fn escape(
    level: &(impl Level + ?Sized),
    capsule: Capsule,
    tolerance: f32,
) -> Option<Precise> {
    let mut is_pierced = false;
    let by_shortest_ways = search(level, capsule, tolerance, |overlap, _| {
        is_pierced |= pierces(overlap, capsule);
        (Precise::of(overlap.found.normal), f64::from(-overlap.found.distance))
    });
    if !is_pierced {
        return by_shortest_ways;
    }
    // The shortest way off one triangle of a floor may lead only onto the next.
    let by_faces = search(level, capsule, tolerance, |overlap, moved| {
        let shortest = (Precise::of(overlap.found.normal), f64::from(-overlap.found.distance));
        off_face(overlap.triangle, moved).filter(|_| pierces(overlap, capsule)).unwrap_or(shortest)
    });
    [by_faces, by_shortest_ways]
        .into_iter()
        .flatten()
        .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
}

#[inline]
fn deepest(level: &(impl Level + ?Sized), capsule: Capsule) -> Option<Touch> {
    let mut deepest = None;
    contacts(level, capsule, |touch, _| {
        touch.keep_if_least(&mut deepest, |contact| contact.distance)
    });
    deepest
}

/// Returns whether the capsule's axis goes through the triangle.
#[inline]
fn pierces(overlap: &Touch, capsule: Capsule) -> bool {
    -overlap.found.distance >= capsule.radius
}

/// Returns the direction and the length of the shortest move off a triangle's whole plane.
#[inline]
fn off_face(triangle: Triangle, Capsule { a, b, radius }: Capsule) -> Option<(Precise, f64)> {
    let normal = Precise::of(triangle.try_normal()?);
    let [a, b] = [a, b].map(|end| Precise::between(triangle.a, end).dot(normal));
    let (normal, lowest) = if a + b >= 0.0 { (normal, a.min(b)) } else { (-normal, -a.max(b)) };
    Some((normal, f64::from(radius) - lowest))
}

/// `way_out` gives the direction and the length of the move that ends one overlap.
#[inline]
fn search(
    level: &(impl Level + ?Sized),
    capsule: Capsule,
    tolerance: f32,
    mut way_out: impl FnMut(&Touch, Capsule) -> (Precise, f64),
) -> Option<Precise> {
    let (mut planes, mut offset) = (Planes::default(), Precise::ZERO);
    for _ in 0..Planes::CAPACITY {
        let moved = capsule.translated(offset.rounded());
        let overlap = deepest(level, moved).filter(|overlap| -overlap.found.distance > tolerance);
        let Some(overlap) = overlap else { return Some(offset) };
        let (normal, depth) = way_out(&overlap, moved);
        planes.add(normal, offset + normal * depth);
        // A narrow wedge can send the capsule far, so it goes in steps too short to jump a wall.
        let step = planes.nearest(Precise::ZERO)? - offset;
        let longest = depth.max(f64::from(capsule.radius) * 0.5);
        offset = offset + step * (longest / step.length()).min(1.0);
    }
    None
}
