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
use bevy_ecs::system::{SystemChangeTick, SystemParam};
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
    entity: Entity,
    meshes: AnyOf<(&'static SimplifiedMesh, &'static Mesh3d, &'static Mesh2d)>,
    aabb: &'static Aabb,
    global: &'static GlobalTransform,
    inherited: &'static InheritedVisibility,
    in_view: &'static ViewVisibility,
    layers: Option<&'static RenderLayers>,
    pickable: Option<&'static Pickable>,
    has_backfaces: Has<RayCastBackfaces>,
}

/// What the tests need of a target, copied out of its table.
struct Candidate {
    entity: Entity,
    aabb: Aabb3d,
    affine: Affine3A,
    mesh: AssetId<Mesh>,
    sides: Backfaces,
    blocks: bool,
}

impl Candidate {
    #[inline(always)]
    fn new(target: &TargetItem<'_, '_>) -> Option<Self> {
        let (simplified, solid, flat) = target.meshes;
        let mesh = simplified.map(|it| &it.0).or(solid.map(|it| &it.0)).or(flat.map(|it| &it.0))?;
        let is_two_sided = target.has_backfaces || flat.is_some();
        Some(Self {
            entity: target.entity,
            aabb: Aabb3d::new(target.aabb.center, target.aabb.half_extents),
            affine: target.global.affine(),
            mesh: mesh.id(),
            sides: if is_two_sided { Backfaces::Include } else { Backfaces::Cull },
            blocks: target.pickable.is_some_and(|it| it.should_block_lower),
        })
    }
}

#[derive(SystemParam)]
struct Picker<'w, 's> {
    settings: Res<'w, MeshPickingSettings>,
    scene: Res<'w, SceneIndex>,
    assets: Res<'w, Assets<Mesh>>,
    shapes: Res<'w, MeshShapes>,
    targets: Query<'w, 's, Target>,
    ticks: SystemChangeTick,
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
        let candidates = self.candidates(ray, layers);
        let mut entered = Vec::from_iter(
            candidates
                .iter()
                .filter_map(|it| Some((ray_aabb_intersection_3d(ray, &it.aabb, &it.affine)?, it))),
        );
        entered.sort_by(|(a, _), (b, _)| a.total_cmp(b));

        let (mut picks, mut blocked_at) = (Vec::new(), f32::INFINITY);
        for (distance, candidate) in entered {
            if distance > blocked_at {
                break;
            }
            let Some(hit) = self.hit(ray, candidate) else { continue };
            if candidate.blocks {
                blocked_at = blocked_at.min(hit.distance);
            }
            let hit = HitData::new(camera, hit.distance, Some(hit.point), Some(hit.normal));
            picks.push((candidate.entity, hit));
        }
        picks.retain(|(_, hit)| hit.depth <= blocked_at);
        picks.sort_by(|(_, a), (_, b)| a.depth.total_cmp(&b.depth));
        picks
    }

    /// Returns the targets whose world boxes the ray comes near. Each step is taken for all of them
    /// before the next, so that the waits for memory overlap.
    fn candidates(&self, ray: Ray3d, layers: &RenderLayers) -> Vec<Candidate> {
        let mut near = Vec::new();
        let grazed = self.scene.tree().refined(|_| Some(0.0));
        grazed.all_hits(&world_ray(ray), f32::INFINITY, &mut near);
        let entities = Vec::from_iter(near.iter().map(|it| self.scene.roster.entity(it.index)));
        let mut targets = Vec::with_capacity(entities.len());
        targets.extend(self.targets.iter_many(&entities).matched());
        let mut candidates = Vec::with_capacity(targets.len());
        for target in &targets {
            candidates.extend(Candidate::new(target).filter(|_| self.admits(target, layers)));
        }
        candidates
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

    /// Bevy says which assets have changed only in `PostUpdate`. After a later write, any may have.
    fn are_trees_current(&self) -> bool {
        !self.assets.last_changed().is_newer_than(self.shapes.last_changed(), self.ticks.this_run())
    }

    fn hit(&self, ray: Ray3d, candidate: &Candidate) -> Option<RayMeshHit> {
        let &Candidate { mesh: id, affine, sides, .. } = candidate;
        let mesh = self.assets.get(id)?;
        let vectors = |attribute| mesh.try_attribute(attribute).ok()?.as_float3();
        let (positions, indices) = (vectors(Mesh::ATTRIBUTE_POSITION)?, mesh.try_indices().ok());
        let is_list = mesh.primitive_topology() == PrimitiveTopology::TriangleList;
        if !is_list || indices.is_some_and(|it| !it.len().is_multiple_of(3)) {
            return None;
        }

        let has_many = indices.map_or(positions.len(), Indices::len) > 3 * FEW_TRIANGLES;
        let wants_tree = has_many && self.are_trees_current();
        let shape = wants_tree.then(|| self.shapes.get_if_ready(id, mesh)).flatten();
        let shortlist = shape.map(|shape| corners_near(ray, &affine, shape, indices));
        let normals = vectors(Mesh::ATTRIBUTE_NORMAL);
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
    let near = RefCell::new(Vec::with_capacity(FEW_TRIANGLES));
    let listing = shape.mesh.filtered(|index| {
        near.borrow_mut().push(index);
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
    let mut corners = Vec::with_capacity(3 * near.len());
    for number in near.into_iter().map(|index| shape.number(index)) {
        corners.extend((3 * number..3 * number + 3).filter_map(corner));
    }
    corners
}
