//! Rays and casts that meet the triangles of meshes.

use std::collections::HashSet;
use std::sync::LazyLock;

use bevy_asset::Assets;
use bevy_camera::primitives::Aabb;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryFilter;
use bevy_ecs::system::SystemParam;
use bevy_math::{Affine3A, Dir3, Vec3};
use bevy_mesh::skinning::SkinnedMesh;
use bevy_mesh::{Mesh, Mesh2d, Mesh3d};
use bevy_shape::{Cuboid, Ray3d};
use swathe::{Capsule, Kernels, Level, TriMesh};

use super::{Detail, SpatialQuery, world_ray};
use crate::convert::{self, vector};
use crate::meshes::{MeshShapes, Shape};

/// Makes the rays of a [`SpatialQuery`] exact, and adds casts of spheres and capsules.
///
/// A mesh gets a [`TriMesh`] when a query first comes near it. All entities and systems share that,
/// until Bevy announces, in `PostUpdate`, that the asset has changed or gone.
///
/// Triangles are met from either side, and a mesh has no inside. Lines and points are never met, and
/// morph targets are not applied. What has no triangles to read is met as the faces of its own box:
/// an entity with no mesh, a sprite, a skinned mesh, or one whose data is only on the GPU.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_math::Dir3;
/// # use bevy_shape::Ray3d;
/// # use bevy_transform::prelude::*;
/// # #[derive(Component)] struct Ground;
/// # #[derive(Component)] struct Ball;
/// use swathe_bevy::{SpatialQuery, Triangles};
///
/// fn drop_ball(mut ball: Single<&mut Transform, With<Ball>>, ground: SpatialQuery<With<Ground>, Triangles>) {
///     let landing = ground.cast_sphere(Ray3d::new(ball.translation, Dir3::NEG_Y), 0.5, 2.0);
///     ball.translation.y -= landing.map_or(2.0, |hit| hit.distance);
/// }
/// # bevy_ecs::system::assert_is_system(drop_ball);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Triangles;

impl Detail for Triangles {
    type Data = MeshData<'static, 'static>;
}

#[derive(SystemParam)]
#[allow(missing_debug_implementations, reason = "no other crate can name it")]
pub struct MeshData<'w, 's> {
    assets: Res<'w, Assets<Mesh>>,
    shapes: Res<'w, MeshShapes>,
    handles: Query<'w, 's, AnyOf<(&'static Mesh3d, &'static Mesh2d)>, Without<SkinnedMesh>>,
}

/// Where a ray or a moving shape met an entity's surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SurfaceHit {
    /// The entity.
    pub entity: Entity,
    /// How far the ray or the shape went.
    pub distance: f32,
    /// The point on the surface, in world space.
    pub point: Vec3,
    /// The unit vector from the surface towards the ray or the shape.
    pub normal: Vec3,
    /// The triangle's place among those of the mesh, or `None` if the entity's box stood in for it.
    pub triangle: Option<usize>,
}

static CUBE: LazyLock<Shape> =
    LazyLock::new(|| Shape::new(&Cuboid::from_length(2.0).into()).expect("it has positions"));
static NOTHING: LazyLock<TriMesh> =
    LazyLock::new(|| TriMesh::new(Kernels::detect(), &[], &[]).expect("no triangles make a mesh"));

impl<F: QueryFilter> SpatialQuery<'_, '_, F, Triangles> {
    /// Returns the first surface that the ray hits within `max_distance`, which may be infinite.
    #[doc(alias = "Raycast")]
    #[must_use]
    pub fn cast_ray(&self, ray: Ray3d, max_distance: f32) -> Option<SurfaceHit> {
        self.cast_ray_where(ray, max_distance, |_| true)
    }

    /// [`cast_ray`](Self::cast_ray) through the entities that `accept` refuses, such as the shooter.
    #[must_use]
    pub fn cast_ray_where(
        &self,
        ray: Ray3d,
        max_distance: f32,
        accept: impl Fn(Entity) -> bool,
    ) -> Option<SurfaceHit> {
        let hit = self.level(&accept).cast_ray(&world_ray(ray), max_distance)?;
        Some(self.surface_hit(hit))
    }

    /// Returns whether the ray hits any surface, as for a line of sight. It stops at the first hit.
    #[doc(alias = "Linecast")]
    #[must_use]
    pub fn any_hit(&self, ray: Ray3d, max_distance: f32) -> bool {
        self.level(&|_| true).any_hit(&world_ray(ray), max_distance)
    }

    /// Returns the first hit on each entity that the ray hits, from the nearest on.
    #[doc(alias = "RaycastAll")]
    pub fn all_hits(&self, ray: Ray3d, max_distance: f32) -> impl Iterator<Item = SurfaceHit> {
        let (mut hits, mut met) = (Vec::new(), HashSet::new());
        self.level(&|_| true).all_hits(&world_ray(ray), max_distance, &mut hits);
        hits.into_iter().filter(move |hit| met.insert(hit.mesh)).map(|hit| self.surface_hit(hit))
    }

    /// Moves a sphere's centre along `path`, as [`cast_capsule`](Self::cast_capsule) does a capsule's.
    #[doc(alias = "SphereCast")]
    #[must_use]
    pub fn cast_sphere(&self, path: Ray3d, radius: f32, max_distance: f32) -> Option<SurfaceHit> {
        self.cast_sphere_where(path, radius, max_distance, |_| true)
    }

    /// [`cast_sphere`](Self::cast_sphere) through the entities that `accept` refuses.
    #[must_use]
    pub fn cast_sphere_where(
        &self,
        path: Ray3d,
        radius: f32,
        max_distance: f32,
        accept: impl Fn(Entity) -> bool,
    ) -> Option<SurfaceHit> {
        self.cast_capsule_where([path.origin; 2], radius, path.direction, max_distance, accept)
    }

    /// Moves the capsule whose round ends are centred on `ends`, and returns where it first meets a
    /// surface. One that overlaps a surface from the start hits it at 0, and one that only touches
    /// it is free to slide along it or to leave.
    #[doc(alias = "CapsuleCast")]
    #[must_use]
    pub fn cast_capsule(
        &self,
        ends: [Vec3; 2],
        radius: f32,
        direction: Dir3,
        max_distance: f32,
    ) -> Option<SurfaceHit> {
        self.cast_capsule_where(ends, radius, direction, max_distance, |_| true)
    }

    /// [`cast_capsule`](Self::cast_capsule) through the entities that `accept` refuses.
    #[must_use]
    pub fn cast_capsule_where(
        &self,
        ends: [Vec3; 2],
        radius: f32,
        direction: Dir3,
        max_distance: f32,
        accept: impl Fn(Entity) -> bool,
    ) -> Option<SurfaceHit> {
        let capsule = Capsule::new(vector(ends[0]), vector(ends[1]), radius);
        let hit = self.level(&accept).cast_capsule(capsule, vector(*direction), max_distance)?;
        Some(self.surface_hit(hit))
    }

    /// Returns how many mesh assets have a [`TriMesh`] in memory.
    #[must_use]
    pub fn built_meshes(&self) -> usize {
        self.detail.shapes.count()
    }

    fn level(&self, accept: &dyn Fn(Entity) -> bool) -> impl Level {
        self.tree().of_meshes(move |index| match self.surface(index, accept) {
            Some((shape, place)) => shape.mesh.placed(convert::affine(place)),
            None => NOTHING.view(),
        })
    }

    /// Returns the triangles that stand for an entity, and where they stand.
    fn surface(&self, index: usize, accept: &dyn Fn(Entity) -> bool) -> Option<(&Shape, Affine3A)> {
        let (entity, aabb, affine) = self.target(index, accept)?;
        let MeshData { assets, shapes, handles } = &*self.detail;
        if let Ok((solid, flat)) = handles.get(entity) {
            let id = solid.map(|it| it.id()).or(flat.map(|it| it.id()))?;
            let shape = shapes.get(id, assets.get(id)?);
            if let Some(shape) = shape.filter(|it| flat.is_none() || !is_sprite(it, aabb)) {
                return Some((shape, affine));
            }
        }
        let to_box = Affine3A::from_translation(aabb.center.into())
            * Affine3A::from_scale(aabb.half_extents.into());
        Some((&CUBE, affine * to_box))
    }

    fn surface_hit(&self, hit: swathe::spatial::Hit) -> SurfaceHit {
        let shape = self.surface(hit.mesh, &|_| true).map(|(shape, _)| shape);
        SurfaceHit {
            entity: self.scene.roster.entity(hit.mesh),
            distance: hit.distance,
            point: hit.point.to_array().into(),
            normal: hit.normal.to_array().into(),
            triangle: shape.filter(|&it| !std::ptr::eq(it, &*CUBE)).map(|it| it.number(hit.index)),
        }
    }
}

/// Bevy gives every sprite the same unit square as its `Mesh2d`, and a shader stretches that to its box.
fn is_sprite(shape: &Shape, aabb: &Aabb) -> bool {
    let corner = Vec3::new(0.5, 0.5, 0.0);
    shape.mesh.bounds() == swathe::Aabb::new(vector(-corner), vector(corner))
        && *aabb != Aabb::from_min_max(-corner, corner)
}
