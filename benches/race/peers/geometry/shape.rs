//! glam has no shapes, so these are the textbook loops over its vectors. They do less than the
//! passes: far small spheres and shared edges are unreliable, and NaN and empty shapes go unchecked.

use std::hint::black_box;

use bytemuck::cast;
use glam::{Vec2, Vec3, Vec3A};
use swathe_catalogue::Random;

use crate::race::Race;
use crate::race::Team::Peer;
use crate::race::peers::Peers;

/// Runs the code with `V` as `Vec3`, and again as `Vec3A`.
macro_rules! both {
    (|$race:ident, $name:ident| $body:block) => {
        |$race: &mut Race| {
            {
                type V = Vec3;
                let $name = "glam Vec3";
                $body
            }
            {
                type V = Vec3A;
                let $name = "glam Vec3A";
                $body
            }
        }
    };
}

pub(crate) const PEERS: &[Peers] = &[
    ("ray_hits/sphere", SPHERE_HITS),
    ("ray_hits/aabb", AABB_HITS),
    ("nearest_hit/sphere", NEAREST_SPHERE),
    ("nearest_hit/aabb", NEAREST_AABB),
    ("nearest_hit/triangle", NEAREST_TRIANGLE),
    ("nearest_point/vec2", nearest_point_2d),
    ("nearest_point/vec3", NEAREST_POINT),
    ("shapes_in_sphere/sphere", SPHERES_ON_SPHERE),
    ("shapes_in_sphere/aabb", AABBS_ON_SPHERE),
    ("shapes_in_aabb/sphere", SPHERES_ON_AABB),
    ("shapes_in_aabb/aabb", AABBS_ON_AABB),
    ("points_in_aabb", POINTS_IN_AABB),
    ("signed_distance_to_plane", TO_PLANE),
    ("distance_to_segment", TO_SEGMENT),
    ("face_normals/u32", FACE_NORMALS),
    ("face_areas", FACE_AREAS),
];

type Entry = fn(&mut Race);

const SPHERE_HITS: Entry = both!(|race, name| {
    let ((origin, direction), spheres) = (ray::<V>(race), spheres::<V>(race));
    race.map(Peer, name, spheres, move |(center, radius)| {
        let offset = center - origin;
        let (along, outside) = (offset.dot(direction), offset.length_squared() - radius * radius);
        (along * along >= outside) & ((along > 0.0) | (outside <= 0.0))
    });
});

const NEAREST_SPHERE: Entry = both!(|race, name| {
    let ((origin, direction), spheres) = (ray::<V>(race), spheres::<V>(race));
    search(race, name, spheres, move |(center, radius)| {
        let offset = center - origin;
        let along = offset.dot(direction);
        let gap = along * along - (offset.length_squared() - radius * radius);
        (gap >= 0.0 && along + gap.sqrt() >= 0.0).then(|| (along - gap.sqrt()).max(0.0))
    });
});

/// The slab test. It compares, since `f32::max` would spend time on NaN.
macro_rules! slabs {
    ($ray:expr) => {{
        let (origin, direction): (V, V) = $ray;
        let pace = direction.recip();
        move |(min, max): (V, V)| {
            let (a, b) = ((min - origin) * pace, (max - origin) * pace);
            let (enter, exit) = (a.min(b).max_element(), a.max(b).min_element());
            let enter = if enter > 0.0 { enter } else { 0.0 };
            (enter <= exit).then_some(enter)
        }
    }};
}

const AABB_HITS: Entry = both!(|race, name| {
    let (hit, aabbs) = (slabs!(ray(race)), aabbs::<V>(race));
    race.map(Peer, name, aabbs, move |aabb| hit(aabb).is_some());
});

const NEAREST_AABB: Entry = both!(|race, name| {
    let (hit, aabbs) = (slabs!(ray(race)), aabbs::<V>(race));
    search(race, name, aabbs, hit);
});

/// Möller and Trumbore's test, with its early exit.
const NEAREST_TRIANGLE: Entry = both!(|race, name| {
    let (origin, direction) = ray::<V>(race);
    let triangles = each(race, |random| {
        let center = point(random);
        [(); 3].map(|()| V::from(center + point(random) * 0.03))
    });
    search(race, name, triangles, move |[a, b, c]| {
        let (first, second, offset) = (b - a, c - a, origin - a);
        let across = direction.cross(second);
        let scale = 1.0 / first.dot(across);
        let u = offset.dot(across) * scale;
        if (u - 0.5).abs() > 0.5 {
            return None;
        }
        let normal = offset.cross(first);
        let (v, distance) = (direction.dot(normal) * scale, second.dot(normal) * scale);
        ((v >= 0.0) & (u + v <= 1.0) & (distance >= 0.0)).then_some(distance)
    });
});

fn nearest_point_2d(race: &mut Race) {
    let (target, points) =
        (point(&mut race.random).truncate(), race.draw(Random::point::<swathe::Vec2>));
    search(race, "glam Vec2", points, move |point: Vec2| Some(point.distance_squared(target)));
}

const NEAREST_POINT: Entry = both!(|race, name| {
    let ((target, _), points) = (ray::<V>(race), points::<V>(race));
    search(race, name, points, move |point| Some(point.distance_squared(target)));
});

const SPHERES_ON_SPHERE: Entry = both!(|race, name| {
    let ((middle, _), spheres, reach) = (ray::<V>(race), spheres::<V>(race), black_box(50.0));
    race.map(Peer, name, spheres, move |(center, radius)| {
        center.distance_squared(middle) <= (radius + reach) * (radius + reach)
    });
});

const AABBS_ON_SPHERE: Entry = both!(|race, name| {
    let ((center, _), aabbs, square) = (ray::<V>(race), aabbs::<V>(race), black_box(2500.0));
    race.map(Peer, name, aabbs, move |(min, max)| {
        center.clamp(min, max).distance_squared(center) <= square
    });
});

const SPHERES_ON_AABB: Entry = both!(|race, name| {
    let ((min, max), spheres) = (region::<V>(), spheres::<V>(race));
    race.map(Peer, name, spheres, move |(center, radius)| {
        center.clamp(min, max).distance_squared(center) <= radius * radius
    });
});

const AABBS_ON_AABB: Entry = both!(|race, name| {
    let ((low, high), aabbs) = (region::<V>(), aabbs::<V>(race));
    race.map(Peer, name, aabbs, move |(min, max)| {
        (min.cmple(high) & low.cmple(max)).bitmask() == 7
    });
});

const POINTS_IN_AABB: Entry = both!(|race, name| {
    let ((min, max), points) = (region::<V>(), points::<V>(race));
    race.map(Peer, name, points, move |point| (min.cmple(point) & point.cmple(max)).bitmask() == 7);
});

const TO_PLANE: Entry = both!(|race, name| {
    let ((origin, normal), points) = (ray::<V>(race), points::<V>(race));
    race.map(Peer, name, points, move |point| point.dot(normal) + origin.x);
});

const TO_SEGMENT: Entry = both!(|race, name| {
    let ((start, direction), points, length) = (ray::<V>(race), points::<V>(race), black_box(90.0));
    race.map(Peer, name, points, move |point| {
        let (offset, along) = (point - start, (point - start).dot(direction));
        let along = if along > 0.0 { along } else { 0.0 };
        offset.distance(direction * if along < length { along } else { length })
    });
});

const FACE_NORMALS: Entry = both!(|race, name| {
    faces(race, name, |[a, b, c]: [V; 3]| (b - a).cross(c - a).normalize_or_zero());
});

const FACE_AREAS: Entry = both!(|race, name| {
    faces(race, name, |[a, b, c]: [V; 3]| (b - a).cross(c - a).length() * 0.5);
});

fn point(random: &mut Random) -> Vec3 {
    cast(random.point::<swathe::Vec3>())
}

fn each<T>(race: &mut Race, mut draw: impl FnMut(&mut Random) -> T) -> Vec<T> {
    (0..race.len).map(|_| draw(&mut race.random)).collect()
}

fn ray<V: From<Vec3>>(race: &mut Race) -> (V, V) {
    ((point(&mut race.random) * 0.5).into(), cast::<_, Vec3>(race.random.direction()).into())
}

fn region<V: From<Vec3>>() -> (V, V) {
    black_box((Vec3::splat(-50.0).into(), Vec3::splat(50.0).into()))
}

fn points<V: From<Vec3>>(race: &mut Race) -> Vec<V> {
    each(race, |random| point(random).into())
}

fn spheres<V: From<Vec3>>(race: &mut Race) -> Vec<(V, f32)> {
    each(race, |random| (point(random).into(), random.between(0.0, 3.0)))
}

fn aabbs<V: From<Vec3>>(race: &mut Race) -> Vec<(V, V)> {
    each(race, |random| {
        let (center, half_size) = (point(random), point(random).abs() * 0.03);
        ((center - half_size).into(), (center + half_size).into())
    })
}

/// Adds the loop that finds the least distance. Its branches are nearly always predicted.
fn search<T: Copy + 'static>(
    race: &mut Race,
    name: &str,
    items: Vec<T>,
    distance: impl Fn(T) -> Option<f32> + Copy + 'static,
) {
    race.add(Peer, name, move || {
        let (distance, mut best) = (distance, (usize::MAX, f32::INFINITY));
        for (index, &item) in black_box(&items[..]).iter().enumerate() {
            if let Some(distance) = distance(item)
                && distance < best.1
            {
                // Without this, the compiler would chain each entity to the last with a select.
                best = (black_box(index), distance);
            }
        }
        black_box(best);
    });
}

/// Adds the loop over a mesh like the catalogue's.
fn faces<V: From<Vec3> + Copy + 'static, R: Copy + 'static>(
    race: &mut Race,
    name: &str,
    f: impl Fn([V; 3]) -> R + Copy + 'static,
) {
    let vertices: &[V] = points(race).leak();
    let mut corners = |face: u32| {
        let steps = [0, 1 + race.random.bits() % 16, 17 + race.random.bits() % 16];
        steps.map(|step| (face + step) % vertices.len() as u32)
    };
    let faces = (0..vertices.len() as u32).map(&mut corners).collect();
    race.map(Peer, name, faces, move |[a, b, c]: [u32; 3]| {
        f([vertices[a as usize], vertices[b as usize], vertices[c as usize]])
    });
}
