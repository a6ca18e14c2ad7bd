//! Finding what casts a shadow in one cascade, or from one point or spot light.

use bevy_camera::primitives::{Frustum, Sphere};
use bevy_camera::visibility::VisibleMeshEntities;
use bevy_ecs::entity::Entity;
use swathe::{AabbTree, Cone, Plane, Vec3};

use super::edges::Shapes;
use super::finder::Finder;
use super::index::SceneIndex;
use super::view::{View, Volume};
use crate::convert::vector;
use crate::tables::index_of;
use crate::threads::Pool;

/// How much further than a lamp's range the tree is searched, to allow for rounding.
const OVERREACH: f32 = 1.001;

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
                self.finder
                    .find_listed(scene, &view, |list| list_near(&scene.bounds.tree, reach, list));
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

/// Lists every entity that may pass Bevy's test against a lamp's reach.
///
/// That test lets through some long boxes which do not touch the sphere, but none whose enclosing
/// sphere does not. A cone that opens all the way round finds just those.
fn list_near(tree: &AabbTree, reach: Sphere, list: &mut Vec<u32>) {
    let tree = tree.in_any_order();
    let beyond = |plane: Option<Plane>| swathe::Frustum::from_planes(plane).expect("it is finite");
    let range = reach.radius * OVERREACH;
    let Ok(all_round) = Cone::new(vector(reach.center), Vec3::X, std::f32::consts::PI, range)
    else {
        return tree.in_frustum(&beyond(None), list);
    };
    // Only a frustum finds the boxes that are not finite, and this one finds no others.
    let mut boundless = Vec::new();
    tree.in_frustum(&beyond(Some(Plane { normal: Vec3::X, d: -1e37 })), &mut boundless);
    tree.in_cone(&all_round, list);
    list.append(&mut boundless);
}
