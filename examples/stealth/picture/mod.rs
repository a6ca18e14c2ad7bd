//! A picture of a frame: what the camera sees, and a map beside it.

mod canvas;
mod map;
mod view;

use anyhow::Result;
use swathe::{Camera, Hit, TriMesh, Vec3};

use self::canvas::{Canvas, Ink};
use crate::game::Game;
use crate::game::screen::{SIZE, Screen};

/// The way to the sun.
const SUN: Vec3 = Vec3::new(0.48, 0.64, 0.6);

/// Returns a GIF.
pub fn paint(game: &Game, screen: &Screen, camera: &Camera) -> Result<Vec<u8>> {
    let (width, height) = (SIZE.x as u16, SIZE.y as u16);
    let (mut left, mut right) = (Canvas::new(width, height), Canvas::new(height, height));
    view::paint(&mut left, game, screen, camera);
    map::paint(&mut right, game, screen, camera);
    left.beside(&right).into_gif()
}

/// A level has no materials, so a surface goes by its slope.
fn ink_of(hit: &Hit) -> Ink {
    match hit.normal.y.abs() {
        0.8.. => Ink::Ground,
        0.2.. => Ink::Roof,
        _ => Ink::Wall,
    }
}

/// Returns the light on a surface, from 0 to 1.
fn light(normal: Vec3, is_in_shadow: bool) -> f32 {
    let sunlight = if is_in_shadow { 0.0 } else { normal.dot(SUN).max(0.0) };
    0.25 + 0.1 * normal.y + 0.05 * normal.x + 0.7 * sunlight
}

fn is_shaded(level: &TriMesh, hit: &Hit) -> bool {
    hit.ray_towards(SUN).is_ok_and(|ray| level.any_hit(&ray, f32::INFINITY))
}
