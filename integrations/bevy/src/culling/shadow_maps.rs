//! Finding what casts a shadow in one cascade, or from one point or spot light.

use bevy_camera::primitives::{Frustum, Sphere};
use bevy_camera::visibility::VisibleMeshEntities;
use bevy_ecs::entity::Entity;

use super::edges::Shapes;
use super::finder::Finder;
use super::index::SceneIndex;
use super::reach::Reach;
use super::view::{View, Volume};
use crate::tables::index_of;
use crate::threads::Pool;

pub(super) enum ShadowMap<'a> {
    Cascade(&'a Frustum, &'a mut VisibleMeshEntities),
    /// A lamp's reach, and its faces: six for a point light, and one for a spot light.
    Lamp(Sphere, Vec<(&'a Frustum, &'a mut VisibleMeshEntities)>),
}

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Worker {
    finder: Finder,
    nearby: Vec<Entity>,
    /// Words of bits, with their positions, that hold all it has found and no camera has.
    pub(super) unseen: Vec<(usize, u64)>,
}

impl Worker {
    pub(super) fn fill(&mut self, map: ShadowMap, view: View, scene: &SceneIndex, shapes: &Shapes) {
        match map {
            ShadowMap::Cascade(frustum, casters) => {
                // The other threads have maps of their own.
                self.finder.find(
                    (scene, shapes),
                    (&view, Volume::Cascade(frustum)),
                    &[],
                    Pool::Alone,
                );
                self.finder.write(scene, view.eligible, &mut casters.entities);
                casters.shrink();
                let found = self.finder.found.iter();
                self.unseen.extend(found.filter(|(at, word)| word & !scene.seen[*at] != 0));
            }
            ShadowMap::Lamp(reach, mut faces) => {
                self.finder.find_near(scene, &view, Reach::new(reach));
                self.finder.write(scene, view.eligible, &mut self.nearby);
                faces.iter_mut().for_each(|(_, casters)| casters.entities.clear());
                for &entity in &self.nearby {
                    let index = index_of(entity);
                    let shape = shapes.get(entity).ok().filter(|_| !view.unculled.contains(index));
                    let shape = shape.map(|(aabb, global)| (aabb, global.affine()));
                    if shape.is_some_and(|(aabb, affine)| !reach.intersects_obb(aabb, &affine)) {
                        continue;
                    }
                    for (face, casters) in &mut faces {
                        if shape.is_none_or(|it| face.intersects_obb(it.0, &it.1, true, true)) {
                            casters.entities.push(entity);
                            let bit = 1 << (index % 64) & !scene.seen[index / 64];
                            self.unseen.extend((bit != 0).then_some((index / 64, bit)));
                        }
                    }
                }
                faces.iter_mut().for_each(|(_, casters)| casters.shrink());
            }
        }
    }
}
