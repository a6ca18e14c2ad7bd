//! Triangle meshes, and crowds that move through them
//!
//! A query looks at the triangles that are in one of `layers`, and meets them from either side. It gives just
//! what a test of every triangle gives. A `max_distance` may be infinite.

use swathe::spatial::Side;
use swathe::{Capsule, Ray, Sphere, Vec3};

use crate::basics::NONE;
use crate::boundary::{Out, Result};

handle! {
    /// Triangles in a bounding volume hierarchy.
    struct TriMesh(swathe::TriMesh), swathe_tri_mesh_free
}

/// Where a query met a mesh. A miss has `SWATHE_NONE`, an infinite distance, and zeros.
#[repr(C)]
pub struct Hit {
    pub triangle: u32,
    /// How far the ray or the shape went, or how far away the closest point is.
    pub distance: f32,
    /// The point on the triangle.
    pub point: Vec3,
    /// The unit vector from the surface towards the query.
    pub normal: Vec3,
    /// The share of each of the triangle's corners in the point.
    pub weights: Vec3,
    /// It is 1 for the side that `cross(b - a, c - a)` points to, and otherwise 0.
    pub is_front: u32,
}

impl From<Option<swathe::Hit>> for Hit {
    fn from(hit: Option<swathe::Hit>) -> Self {
        let Some(swathe::Hit { index, distance, point, normal, weights, side, .. }) = hit else {
            let [point, normal, weights] = [Vec3::ZERO; 3];
            return Self {
                triangle: NONE,
                distance: f32::INFINITY,
                point,
                normal,
                weights,
                is_front: 0,
            };
        };
        Self {
            triangle: index as u32,
            distance,
            point,
            normal,
            weights,
            is_front: (side == Side::Front).into(),
        }
    }
}

/// The shape of a walker, and what it can climb.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WalkerSettings {
    /// The capsule's radius.
    pub radius: f32,
    /// From the feet to the top of the head: at least twice the radius.
    pub height: f32,
    /// The gap that it keeps from walls and ceilings.
    pub skin: f32,
    /// The highest step that it climbs.
    pub step_height: f32,
    /// The steepest slope that it stands on, in radians.
    pub max_slope: f32,
    /// The deepest step down that it takes without leaving the ground.
    pub snap_distance: f32,
    /// The way from its feet to its head.
    pub up: Vec3,
}

/// A place where a character touches a mesh.
#[repr(C)]
pub struct Surface {
    /// It is `SWATHE_NONE` if there is no such place, and the rest is then zero.
    pub triangle: u32,
    pub point: Vec3,
    /// The unit vector that leads away from the surface.
    pub normal: Vec3,
}

impl From<Option<swathe::spatial::Surface>> for Surface {
    fn from(surface: Option<swathe::spatial::Surface>) -> Self {
        let nowhere = Self { triangle: NONE, point: Vec3::ZERO, normal: Vec3::ZERO };
        surface.map_or(nowhere, |it| Self {
            triangle: it.index as u32,
            point: it.point,
            normal: it.normal,
        })
    }
}

/// What a character met in one move.
#[repr(C)]
pub struct Step {
    /// What it stands on, unless it is in the air or sliding.
    pub ground: Surface,
    /// The last wall or steep slope that turned it aside.
    pub wall: Surface,
    /// What it hit its head on.
    pub ceiling: Surface,
    /// It is 1 if it started in an overlap with no room to get out, and otherwise 0.
    pub is_squeezed: u32,
}

handle! {
    /// A character controller, which any number of characters can share.
    struct Walker(swathe::Walker), swathe_walker_free
}

pub(crate) fn triangles(indices: &[u32]) -> Result<&[[u32; 3]]> {
    let (triangles, rest) = indices.as_chunks();
    require!(rest.is_empty(), "there are {} indices, which is no multiple of 3", indices.len());
    Ok(triangles)
}

fn cast(count: usize, hits: &mut Out<Hit>, query: impl FnOnce(&mut [Option<swathe::Hit>])) {
    let mut found = scratch!(Vec<Option<swathe::Hit>>).sized(count);
    query(&mut found);
    hits.fill(found.iter().map(|&hit| hit.into()));
}

export! {
    /// Builds a mesh. Each triangle is three `indices` into the vertices, and is in every layer.
    fn swathe_tri_mesh_new(kernels: kernels, count: count, vertices: in Vec3, indices: slice u32, out: new TriMesh) {
        out.set_with(kernels, swathe::TriMesh::new(**kernels, &vertices.to_vec()?, triangles(indices)?)?)
    }

    /// Moves the vertices, in a small part of the time of building.
    fn swathe_tri_mesh_refit(mesh: &mut TriMesh, count: count, vertices: in Vec3) {
        mesh.refit(&vertices.to_vec()?)?
    }

    /// Puts each triangle in just its layers.
    fn swathe_tri_mesh_set_layers(mesh: &mut TriMesh, count: count, layers: in u32) {
        require!(count == mesh.len(), "there are {count} layers for {} triangles", mesh.len());
        mesh.set_all_layers(layers)
    }

    /// Gets the number of triangles.
    fn swathe_tri_mesh_len(mesh: &TriMesh, triangles: set usize) {
        *triangles = mesh.len()
    }

    /// Finds the first hit of each ray.
    fn swathe_tri_mesh_cast_rays(mesh: &TriMesh, layers: u32, count: count, rays: in Ray, max_distances: in f32, hits: out Hit) {
        cast(count, hits, |found| mesh.in_layers(layers).cast_rays(rays, max_distances, found))
    }

    /// Moves each sphere along its direction, and finds where it first meets the mesh.
    fn swathe_tri_mesh_cast_spheres(
        mesh: &TriMesh, layers: u32, count: count, spheres: in Sphere, directions: in Vec3, max_distances: in f32, hits: out Hit,
    ) {
        cast(count, hits, |found| mesh.in_layers(layers).cast_spheres(spheres, directions, max_distances, found))
    }

    /// Finds where each moving capsule first meets the mesh. One that overlaps it from the start hits it at 0.
    fn swathe_tri_mesh_cast_capsules(
        mesh: &TriMesh, layers: u32, count: count, capsules: in Capsule, directions: in Vec3, max_distances: in f32, hits: out Hit,
    ) {
        cast(count, hits, |found| mesh.in_layers(layers).cast_capsules(capsules, directions, max_distances, found))
    }

    /// Finds the point of the mesh that is nearest to each point.
    fn swathe_tri_mesh_closest_points(mesh: &TriMesh, layers: u32, count: count, points: in Vec3, max_distances: in f32, hits: out Hit) {
        cast(count, hits, |found| mesh.in_layers(layers).closest_points(points, max_distances, found))
    }

    /// Sets each bit to whether the line of sight between two points is blocked. A surface that one lies on does not count.
    fn swathe_tri_mesh_any_hits_between(mesh: &TriMesh, layers: u32, count: count, from: in Vec3, to: in Vec3, blocked: bits) {
        blocked.through_mask(|mask| mesh.in_layers(layers).any_hit_between_each(from, to, mask))
    }

    /// Sets each capsule's bit to whether it overlaps or touches the mesh.
    fn swathe_tri_mesh_overlaps(mesh: &TriMesh, layers: u32, count: count, capsules: in Capsule, overlap: bits) {
        overlap.through_mask(|mask| mesh.in_layers(layers).overlaps_each(capsules, mask))
    }

    /// Gets the settings for a person, in metres, with +Y up.
    fn swathe_walker_default_settings(settings: set WalkerSettings) {
        let swathe::WalkerSettings { radius, height, skin, step_height, max_slope, snap_distance, up } = Default::default();
        *settings = WalkerSettings { radius, height, skin, step_height, max_slope, snap_distance, up }
    }

    /// Makes a walker.
    fn swathe_walker_new(kernels: kernels, settings: one WalkerSettings, out: new Walker) {
        let WalkerSettings { radius, height, skin, step_height, max_slope, snap_distance, up } = settings;
        let settings = swathe::WalkerSettings { radius, height, skin, step_height, max_slope, snap_distance, up };
        out.set_with(kernels, swathe::Walker::new(**kernels, settings)?)
    }

    /// Moves each character's feet by its motion, as far as the mesh lets it: along walls, and up and down stairs.
    ///
    /// The motion includes any fall or jump, since there is no gravity but yours. `steps` may be null.
    fn swathe_walker_walk(
        walker: &Walker, mesh: &TriMesh, layers: u32, count: count, positions: out Vec3, motions: in Vec3, steps: wanted Step,
    ) {
        let mut taken = scratch!(Vec<swathe::Step>).sized(count);
        walker.walk_each(&mesh.in_layers(layers), positions, motions, &mut taken);
        steps.fill(taken.iter().map(|step| Step {
            ground: step.ground.into(),
            wall: step.wall.into(),
            ceiling: step.ceiling.into(),
            is_squeezed: step.is_squeezed.into(),
        }))
    }
}
