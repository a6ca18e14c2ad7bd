//! The picking backend for meshes.
//!
//! Bevy tests every entity's box, and then every triangle in each box that the ray enters. Here the
//! index and the meshes' trees narrow both down to a few, and Bevy's own tests settle those. So the
//! hits have Bevy's bits.

use std::cell::RefCell;

use bevy_asset::{AssetId, Assets};
use bevy_camera::Camera;
use bevy_camera::primitives::Aabb;
use bevy_camera::visibility::{InheritedVisibility, RenderLayers, ViewVisibility};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use bevy_math::Affine3A;
use bevy_mesh::{Indices, Mesh, Mesh2d, Mesh3d, PrimitiveTopology};
use bevy_picking::backend::ray::RayMap;
use bevy_picking::backend::{HitData, PointerHits};
use bevy_picking::mesh_picking::ray_cast::{
    Backfaces, RayCastBackfaces, RayCastVisibility, RayMeshHit, SimplifiedMesh,
    ray_aabb_intersection_3d, ray_mesh_intersection,
};
use bevy_picking::mesh_picking::{MeshPickingCamera, MeshPickingSettings, update_hits};
use bevy_picking::{Pickable, PickingSystems};
use bevy_shape::{Aabb3d, Ray3d};
use bevy_transform::components::GlobalTransform;
use swathe::Sphere;

use crate::convert::vector;
use crate::culling::SceneIndex;
use crate::meshes::{MeshShapes, Shape};
use crate::spatial::world_ray;
use crate::takeover::{Takeover, copies_of};

/// With no more triangles than this, testing all is as quick as searching a tree.
const FEW_TRIANGLES: usize = 32;

/// How far a triangle may be from a ray that Bevy's test lets hit it, as a share of the coordinates.
const ROUNDING: f32 = 1e-5;

/// Replaces the system of Bevy's `MeshPickingPlugin`, if the game has that.
pub(crate) fn install(takeover: &mut Takeover<'_, '_>) {
    let nodes = takeover.find(PickingSystems::Backend, [copies_of(update_hits)]);
    if let Some([node]) = nodes.filter(|_| !takeover.is_off()) {
        takeover.put(node, pick_meshes);
    }
}

#[derive(QueryData)]
struct Target {
    meshes: AnyOf<(&'static SimplifiedMesh, &'static Mesh3d, &'static Mesh2d)>,
    aabb: &'static Aabb,
    global: &'static GlobalTransform,
    inherited: &'static InheritedVisibility,
    in_view: &'static ViewVisibility,
    layers: Option<&'static RenderLayers>,
    pickable: Option<&'static Pickable>,
    has_backfaces: Has<RayCastBackfaces>,
}

#[derive(SystemParam)]
struct Picker<'w, 's> {
    settings: Res<'w, MeshPickingSettings>,
    scene: Res<'w, SceneIndex>,
    assets: Res<'w, Assets<Mesh>>,
    shapes: Res<'w, MeshShapes>,
    targets: Query<'w, 's, Target>,
}

fn pick_meshes(
    picker: Picker,
    rays: Res<RayMap>,
    cameras: Query<(&Camera, Has<MeshPickingCamera>, Option<&RenderLayers>)>,
    mut hits: MessageWriter<PointerHits>,
) {
    for (id, &ray) in rays.iter() {
        let Ok((camera, is_marked, layers)) = cameras.get(id.camera) else { continue };
        if is_marked || !picker.settings.require_markers {
            let picks = picker.pick(ray, id.camera, layers.unwrap_or_default());
            if !picks.is_empty() {
                hits.write(PointerHits::new(id.pointer, picks, camera.order as f32));
            }
        }
    }
}

impl Picker<'_, '_> {
    /// Returns the hits from the nearest on, up to the first entity that blocks the pointer.
    fn pick(&self, ray: Ray3d, camera: Entity, layers: &RenderLayers) -> Vec<(Entity, HitData)> {
        let roster = &self.scene.roster;
        let boxes = self.scene.tree().refined(|candidate| {
            let target = self.targets.get(roster.entity(candidate.index)).ok();
            let TargetItem { aabb, global, .. } = target.filter(|it| self.admits(it, layers))?;
            let aabb = Aabb3d::new(aabb.center, aabb.half_extents);
            ray_aabb_intersection_3d(ray, &aabb, &global.affine())
        });
        let mut entered = Vec::new();
        boxes.all_hits(&world_ray(ray), f32::INFINITY, &mut entered);

        let (mut picks, mut blocked_at) = (Vec::new(), f32::INFINITY);
        for entry in entered {
            if entry.distance > blocked_at {
                break;
            }
            let entity = roster.entity(entry.index);
            let Ok(target) = self.targets.get(entity) else { continue };
            let Some(hit) = self.hit(ray, &target) else { continue };
            if target.pickable.is_some_and(|it| it.should_block_lower) {
                blocked_at = blocked_at.min(hit.distance);
            }
            picks.push((
                entity,
                HitData::new(camera, hit.distance, Some(hit.point), Some(hit.normal)),
            ));
        }
        picks.retain(|(_, hit)| hit.depth <= blocked_at);
        picks.sort_by(|(_, a), (_, b)| a.depth.total_cmp(&b.depth));
        picks
    }

    fn admits(&self, target: &TargetItem<'_, '_>, layers: &RenderLayers) -> bool {
        let is_visible = match self.settings.ray_cast_visibility {
            RayCastVisibility::Any => true,
            RayCastVisibility::Visible => target.inherited.get(),
            RayCastVisibility::VisibleInView => target.in_view.get(),
        };
        is_visible
            && target.pickable.map_or(!self.settings.require_markers, |it| it.is_hoverable)
            && layers.intersects(target.layers.unwrap_or_default())
    }

    fn hit(&self, ray: Ray3d, target: &TargetItem<'_, '_>) -> Option<RayMeshHit> {
        let (simplified, solid, flat) = target.meshes;
        let id: AssetId<Mesh> =
            simplified.map(|it| it.id()).or(solid.map(|it| it.id())).or(flat.map(|it| it.id()))?;
        let mesh = self.assets.get(id)?;
        let vectors = |attribute| mesh.try_attribute(attribute).ok()?.as_float3();
        let (positions, indices) = (vectors(Mesh::ATTRIBUTE_POSITION)?, mesh.try_indices().ok());
        let is_list = mesh.primitive_topology() == PrimitiveTopology::TriangleList;
        if !is_list || indices.is_some_and(|it| !it.len().is_multiple_of(3)) {
            return None;
        }

        let affine = target.global.affine();
        let has_many = indices.map_or(positions.len(), Indices::len) > 3 * FEW_TRIANGLES;
        let shape = has_many.then(|| self.shapes.get_if_worth_it(id, mesh)).flatten();
        let shortlist = shape.map(|shape| corners_near(ray, &affine, shape, indices));
        let normals = vectors(Mesh::ATTRIBUTE_NORMAL);
        let is_two_sided = target.has_backfaces || flat.is_some();
        let sides = if is_two_sided { Backfaces::Include } else { Backfaces::Cull };
        let test = |corners: Option<&[u32]>| {
            ray_mesh_intersection(ray, &affine, positions, normals, corners, None, sides)
        };
        match (&shortlist, indices) {
            (Some(corners), _) | (None, Some(Indices::U32(corners))) => test(Some(corners)),
            (None, Some(Indices::U16(corners))) => {
                ray_mesh_intersection(ray, &affine, positions, normals, Some(corners), None, sides)
            }
            (None, None) => test(None),
        }
    }
}

/// Returns the indices of the triangles that the ray passes within rounding of, in the mesh's order.
fn corners_near(
    ray: Ray3d,
    affine: &Affine3A,
    shape: &Shape,
    indices: Option<&Indices>,
) -> Vec<u32> {
    let to_local = affine.inverse();
    let origin = vector(to_local.transform_point3(ray.origin));
    let direction = vector(to_local.transform_vector3(*ray.direction));
    let bounds = shape.mesh.bounds();
    let size = origin.abs().max_element() + bounds.max.max(-bounds.min).max_element();

    // The filter is asked about each triangle that the sphere comes near, and lets none stop it.
    let near = RefCell::new(Vec::new());
    let listing = shape.mesh.filtered(|index| {
        near.borrow_mut().push(shape.number(index));
        false
    });
    _ = listing.cast_sphere(Sphere::new(origin, size * ROUNDING), direction, f32::INFINITY);
    let mut near = near.take();
    near.sort_unstable();

    let corner = |at: usize| match indices {
        Some(Indices::U16(indices)) => indices.get(at).map(|&index| index.into()),
        Some(Indices::U32(indices)) => indices.get(at).copied(),
        None => Some(at as u32),
    };
    near.into_iter().flat_map(|number| 3 * number..3 * number + 3).filter_map(corner).collect()
}
