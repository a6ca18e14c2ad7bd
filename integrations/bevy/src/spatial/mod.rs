//! The game's own queries of the index.

mod boxes;
mod demand;
mod triangles;

use std::fmt;

use bevy_camera::primitives::Aabb;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryFilter;
use bevy_ecs::system::{StaticSystemParam, SystemParam};
use bevy_math::{Affine3A, Dir3, Vec3};
use bevy_shape::Ray3d;
use bevy_transform::components::GlobalTransform;
use swathe::geometry::Nearest;
use swathe::{AabbTree, Cone, ConeError, Ray, Sphere};

use crate::convert::vector;
use crate::culling::{MeshBounds, SceneIndex};
use crate::tables::index_of;
pub use boxes::Boxes;
use demand::Demand;
pub(crate) use demand::keep_index_on_demand;
pub use triangles::{SurfaceHit, Triangles};

/// An entity that a ray hit, or that is near a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The entity.
    pub entity: Entity,
    /// How far its box is from the ray's origin or the point. It is zero from inside.
    pub distance: f32,
}

/// Finds entities by where they are: along a ray, in a volume, or near a point.
///
/// It knows every entity that has a [`GlobalTransform`] and either a mesh or an [`Aabb`], hidden or
/// not. The filter `F` narrows it as it would a [`Query`].
///
/// Entities are where the last `VisibilitySystems::CheckVisibility` found them, which in `Update` is
/// where the last frame drew them. One that has since been despawned or disabled is left out. If its
/// `GlobalTransform` has since been written, a ray hits it only within its old world box.
///
/// Rays hit an entity's own box or, if `D` is [`Triangles`], its mesh. They pass through light probes
/// and decals. The other queries go by its *world box*: the box along the world's axes that encloses
/// its own. They return entities in rising order of their indices.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_shape::Ray3d;
/// # use bevy_transform::prelude::*;
/// # #[derive(Component)] struct Enemy;
/// # #[derive(Component)] struct Gun;
/// use swathe_bevy::SpatialQuery;
///
/// fn shoot(gun: Single<&GlobalTransform, With<Gun>>, enemies: SpatialQuery<With<Enemy>>, mut commands: Commands) {
///     if let Some(hit) = enemies.cast_ray(Ray3d::new(gun.translation(), gun.forward()), 100.0) {
///         commands.entity(hit.entity).despawn();
///     }
/// }
/// # bevy_ecs::system::assert_is_system(shoot);
/// ```
#[derive(SystemParam)]
pub struct SpatialQuery<'w, 's, F: QueryFilter + 'static = (), D: Detail = Boxes> {
    #[system_param(validation_message = "`SpatialQuery` needs `SwathePlugin`: add it to the app")]
    scene: Res<'w, SceneIndex>,
    shapes: Query<'w, 's, (Entity, LocalBox, &'static GlobalTransform), F>,
    intangible: Query<'w, 's, (), Intangible>,
    detail: StaticSystemParam<'w, 's, <D as Detail>::Data>,
    _demand: Local<'s, Demand>,
}

/// What the rays of a [`SpatialQuery`] hit: [`Boxes`] or [`Triangles`].
pub trait Detail: 'static {
    /// What else the query reads for that.
    #[doc(hidden)]
    type Data: SystemParam + 'static;
}

type LocalBox = AnyOf<(&'static Aabb, &'static MeshBounds)>;

/// The entities whose `Aabb` is the reach of an effect, and not a thing that a ray can hit.
#[cfg(feature = "light")]
type Intangible = Or<(With<bevy_light::LightProbe>, With<bevy_light::ClusteredDecal>)>;
#[cfg(not(feature = "light"))]
type Intangible = Or<()>;

impl<F: QueryFilter, D: Detail> SpatialQuery<'_, '_, F, D> {
    /// Returns the entities whose world boxes overlap `aabb`, which is in world space.
    #[doc(alias = "OverlapBox")]
    pub fn in_aabb(&self, aabb: Aabb) -> impl Iterator<Item = Entity> {
        let aabb = swathe::Aabb { min: vector(aabb.min()), max: vector(aabb.max()) };
        self.collect(|found| self.tree().in_aabb(&aabb, found))
    }

    /// Returns the entities whose world boxes overlap the sphere.
    #[doc(alias = "OverlapSphere")]
    pub fn in_sphere(&self, center: Vec3, radius: f32) -> impl Iterator<Item = Entity> {
        self.collect(|found| {
            self.tree().in_sphere(&Sphere { center: vector(center), radius }, found)
        })
    }

    /// Returns the entities that a cone of sight or of light may reach: it overlaps the sphere
    /// around their world boxes. `half_angle` is in radians, from the axis to the side.
    ///
    /// # Errors
    ///
    /// As for [`Cone::new`].
    pub fn in_cone(
        &self,
        apex: Vec3,
        axis: Dir3,
        half_angle: f32,
        range: f32,
    ) -> Result<impl Iterator<Item = Entity>, ConeError> {
        let cone = Cone::new(vector(apex), vector(*axis), half_angle, range)?;
        Ok(self.collect(|found| self.tree().in_cone(&cone, found)))
    }

    /// Returns the entity whose world box is nearest, within `max_distance`, which may be infinite.
    #[must_use]
    pub fn nearest(&self, point: Vec3, max_distance: f32) -> Option<Hit> {
        self.nearest_where(point, max_distance, |_| true)
    }

    /// [`nearest`](Self::nearest) among the entities that `accept` takes, such as all but the seeker.
    #[must_use]
    pub fn nearest_where(
        &self,
        point: Vec3,
        max_distance: f32,
        accept: impl Fn(Entity) -> bool,
    ) -> Option<Hit> {
        let (tree, point) = (self.tree(), vector(point));
        let is_wanted = |index| self.matching(index).is_some_and(&accept);
        // To reach one of very few matches, the tree would pass more entities than there are matches.
        if self.shapes.iter().size_hint().1.is_some_and(|matches| matches < tree.len().isqrt()) {
            let hits =
                self.shapes.iter().map(|(entity, ..)| index_of(entity)).filter_map(|index| {
                    let aabb =
                        tree.get(index).filter(|it| it.min.is_finite() && it.max.is_finite())?;
                    Some(Nearest { index, distance: aabb.distance(point) })
                });
            let hits = hits.filter(|hit| hit.distance <= max_distance && is_wanted(hit.index));
            let nearest =
                hits.min_by(|a, b| a.distance.total_cmp(&b.distance).then(a.index.cmp(&b.index)));
            return nearest.map(|hit| self.hit(hit));
        }
        tree.filtered(is_wanted).nearest(point, max_distance).map(|hit| self.hit(hit))
    }

    fn tree(&self) -> &AabbTree {
        self.scene.tree()
    }

    fn hit(&self, nearest: Nearest) -> Hit {
        Hit { entity: self.scene.roster.entity(nearest.index), distance: nearest.distance }
    }

    fn matching(&self, index: usize) -> Option<Entity> {
        Some(self.scene.roster.entity(index)).filter(|&entity| self.shapes.contains(entity))
    }

    fn collect(&self, search: impl FnOnce(&mut Vec<u32>)) -> std::vec::IntoIter<Entity> {
        let mut found = Vec::new();
        search(&mut found);
        Vec::from_iter(found.into_iter().filter_map(|index| self.matching(index as usize)))
            .into_iter()
    }

    /// Returns an entity that a ray may hit, with its own box and its place.
    fn target(
        &self,
        index: usize,
        accept: impl Fn(Entity) -> bool,
    ) -> Option<(Entity, &Aabb, Affine3A)> {
        let entity = self.scene.roster.entity(index);
        let is_target = |_: &_| !self.intangible.contains(entity) && accept(entity);
        let (_, (aabb, mesh_bounds), global) = self.shapes.get(entity).ok().filter(is_target)?;
        Some((entity, mesh_bounds.map(|bounds| &bounds.0).or(aabb)?, global.affine()))
    }
}

pub(crate) fn world_ray(ray: Ray3d) -> Ray {
    Ray { origin: vector(ray.origin), direction: vector(*ray.direction) }
}

impl<F: QueryFilter, D: Detail> fmt::Debug for SpatialQuery<'_, '_, F, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SpatialQuery").field("tree", self.tree()).finish_non_exhaustive()
    }
}
