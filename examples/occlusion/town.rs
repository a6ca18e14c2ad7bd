//! A made-up town: streets of houses on rolling ground, with crates all about.

use anyhow::Result;
use swathe::{Aabb, Vec3, math};

use crate::site::{Site, View};

pub fn town() -> Result<Site> {
    let (mut site, mut random) = (Site::default(), fastrand::Rng::with_seed(3));
    let mut between = |low: f32, high: f32| low + (high - low) * random.f32();
    let on_ground = |x: f32, z: f32| Vec3::new(x, math::sin(x * 0.05) * math::cos(z * 0.04), z);
    for (x, z) in (-20..20).flat_map(|x| (-30..2).map(move |z| (x as f32 * 5.0, z as f32 * 5.0))) {
        let corners = [(x, z), (x, z + 5.0), (x + 5.0, z + 5.0), (x + 5.0, z)];
        add_polygon(&mut site, &corners.map(|(x, z)| on_ground(x, z)));
    }
    for (x, z) in (-4..4).flat_map(|x| (1..7).map(move |z| (x as f32 + 0.5, z as f32))) {
        let place = on_ground(x * 20.0, z * -20.0 - 8.0);
        let size = Vec3::new(between(4.0, 7.0), between(4.0, 11.0), between(4.0, 6.0));
        add_house(&mut site, place, size);
        for _ in 0..4 {
            let (sin, cos) = math::sin_cos(between(0.0, std::f32::consts::TAU));
            let (place, half) =
                (on_ground(place.x + cos * 10.0, place.z + sin * 10.0), between(0.5, 1.0));
            site.boxes.push(Aabb::from_center_half_size(place + Vec3::Y * half, Vec3::splat(half)));
        }
    }
    site.views.push(View::new(Vec3::new(-3.0, 13.0, 2.0), Vec3::new(0.15, -0.25, -1.0))?);
    Ok(site)
}

/// Adds four walls and a pointed roof. `size` has half the width, the height, and half the depth.
fn add_house(site: &mut Site, place: Vec3, size: Vec3) {
    let corners = [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)];
    let eaves = corners.map(|(x, z)| place + size * Vec3::new(x, 1.0, z));
    let (down, peak) = (Vec3::Y * -(size.y + 2.0), place + Vec3::Y * (size.y + 4.0));
    for (left, right) in (0..4).map(|side| (eaves[side], eaves[(side + 1) % 4])) {
        add_polygon(site, &[left, left + down, right + down, right]);
        add_polygon(site, &[left, right, peak]);
    }
}

/// Adds a convex polygon whose corners run anticlockwise.
fn add_polygon(site: &mut Site, corners: &[Vec3]) {
    let first = site.vertices.len() as u32;
    site.vertices.extend(corners);
    site.triangles.extend((2..corners.len() as u32).map(|it| [first, first + it - 1, first + it]));
}
