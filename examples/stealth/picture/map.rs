//! The level from above, with the camera's view and the guards' lines of sight.
//!
//! Those who are in the draw list have a white ring. The others in the view are hidden behind walls.

use hecs::Entity;
use swathe::{Camera, Frustum, Ray, Transform, Vec2, Vec3};

use super::canvas::{Canvas, Ink};
use super::{ink_of, is_shaded, light};
use crate::game::Game;
use crate::game::components::Guard;
use crate::game::screen::Screen;

pub fn paint(canvas: &mut Canvas, game: &Game, screen: &Screen, camera: &Camera) {
    let (level, bounds) = (&game.stage.mesh, game.stage.mesh.bounds());
    let (middle, scale) = (canvas.size() / 2.0, canvas.size().x / bounds.size().max_element());
    let flat = |point: Vec3| Vec2::new(point.x, point.z);
    let to_pixel = |point: Vec3| middle + flat(point - bounds.center()) * scale;

    let view = Frustum::from_camera(camera);
    canvas.fill(|pixel| {
        let Vec2 { x, y: z } = (pixel - middle) / scale;
        let origin = bounds.center() + Vec3::new(x, bounds.size().y + 1.0, z);
        let hit = level.cast_ray(&Ray { origin, direction: Vec3::NEG_Y }, f32::INFINITY);
        hit.map_or((Ink::Plain, 0.0), |hit| {
            let is_in_view = view.contains(Vec3 { y: camera.position().y, ..hit.point });
            let light = light(hit.normal, is_shaded(level, &hit));
            (ink_of(&hit), if is_in_view { light } else { 0.45 * light })
        })
    });

    for (person, place, guard) in game.world.query::<(Entity, &Transform, Option<&Guard>)>().iter()
    {
        let pixel = to_pixel(place.translation);
        if let Some(thief) = guard.and_then(|guard| guard.quarry) {
            canvas.line(pixel, to_pixel(thief), (Ink::Alert, 0.8));
        }
        let radius = if guard.is_some() { 1 } else { 2 };
        if screen.people.contains(&person) {
            canvas.dot(pixel, radius + 1, (Ink::Plain, 1.0));
        }
        canvas.dot(pixel, radius, (uniform(guard), 1.0));
    }
}

/// Thieves are green. Guards are blue, or red while they see one.
pub fn uniform(guard: Option<&Guard>) -> Ink {
    match guard {
        Some(Guard { quarry: Some(_), .. }) => Ink::Alert,
        Some(_) => Ink::Guard,
        None => Ink::Thief,
    }
}
