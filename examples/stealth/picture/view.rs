//! What the camera sees, by a ray for each pixel. Of the people, it has only those of the draw list.

use swathe::{AabbTree, Camera, Capsule, Kernels, Ray, Vec3};

use super::canvas::{Canvas, Ink};
use super::{SUN, ink_of, is_shaded, light, map};
use crate::game::Game;
use crate::game::components::{Guard, Pose};
use crate::game::figure::capsules;
use crate::game::screen::Screen;

pub fn paint(canvas: &mut Canvas, game: &Game, screen: &Screen, camera: &Camera) {
    let (limbs, level) = (Limbs::new(game, screen), &game.stage.mesh);
    canvas.fill(|pixel| {
        let ray = camera.pixel_to_ray(pixel);
        let wall = level.cast_ray(&ray, f32::INFINITY);
        let reach = wall.map_or(f32::INFINITY, |hit| hit.distance);
        match (limbs.cast_ray(&ray, reach), wall) {
            (Some((ink, normal)), _) => (ink, light(normal, false) + 0.15),
            (None, Some(hit)) => {
                let to_sun = Ray { origin: hit.point, direction: SUN };
                let is_dark = is_shaded(level, &hit) || limbs.cast_ray(&to_sun, 5.0).is_some();
                (ink_of(&hit), light(hit.normal, is_dark))
            }
            (None, None) => (Ink::Sky, 1.0 - 4.0 * ray.direction.y),
        }
    });
}

struct Limbs {
    limbs: Vec<(Capsule, Ink)>,
    tree: AabbTree,
}

impl Limbs {
    fn new(game: &Game, screen: &Screen) -> Self {
        let people = game.world.view::<(&Pose, Option<&Guard>)>();
        let drawn = screen.people.iter().filter_map(|&person| people.get(person));
        let limbs = Vec::from_iter(
            drawn.flat_map(|(pose, guard)| capsules(pose).map(|limb| (limb, map::uniform(guard)))),
        );
        let boxes = Vec::from_iter(limbs.iter().map(|(limb, _)| limb.bounds()));
        Self { limbs, tree: AabbTree::new(Kernels::detect(), &boxes) }
    }

    /// Returns the ink and the normal where a ray first meets a limb.
    fn cast_ray(&self, ray: &Ray, reach: f32) -> Option<(Ink, Vec3)> {
        let exact = self.tree.refined(|it| ray.intersect_capsule(self.limbs[it.index].0));
        let hit = exact.nearest_hit(ray, reach)?;
        let ((limb, ink), point) = (self.limbs[hit.index], ray.point_at(hit.distance));
        Some((ink, (point - limb.axis().closest_point(point)).normalize()))
    }
}
