//! The tree and the grid
//!
//! A tree indexes boxes of which some move, and a grid indexes points that all move. Both know an entity by
//! its index. A query gives just what a test of every entity gives, and its list is in rising order.

use swathe::{Aabb, AabbTree, PointGrid, Ray, Sphere, Vec3};

use crate::basics::MAX_ENTITIES;
use crate::boundary::{List, Result, to_u32};
use crate::culling::{Cone, Frustum};
use crate::occlusion::OcclusionBuffer;

type Found = swathe::geometry::Nearest;

/// The entity that a search found. Of equally near ones, it has the lowest index.
#[repr(C)]
pub struct Nearest {
    /// It is `SWATHE_NONE` for a miss.
    pub index: u32,
    /// It is infinite for a miss.
    pub distance: f32,
}

impl From<Option<Found>> for Nearest {
    fn from(found: Option<Found>) -> Self {
        Self {
            index: to_u32(found.map(|it| it.index)),
            distance: found.map_or(f32::INFINITY, |it| it.distance),
        }
    }
}

handle! {
    /// A bounding volume hierarchy of boxes. Its queries look at the entities that are in one of `layers`.
    struct Tree(AabbTree), swathe_tree_free
}

handle! {
    /// A grid of points, with no bounds.
    struct Grid(PointGrid), swathe_grid_free
}

fn find(found: &mut List<'_, u32>, search: impl FnOnce(&mut Vec<u32>)) -> Result {
    let mut indices = scratch!(Vec<u32>);
    search(&mut indices);
    found.copy(&indices)
}

fn find_pairs(pairs: &mut List<'_, u32>, search: impl FnOnce(&mut Vec<[u32; 2]>)) -> Result {
    let mut found = scratch!(Vec<[u32; 2]>);
    search(&mut found);
    pairs.copy(found.as_flattened())
}

export! {
    /// Builds the tree in which entity i has box i, and is in every layer.
    fn swathe_tree_new(kernels: kernels, count: count, aabbs: in Aabb, out: new Tree) {
        out.set_with(kernels, AabbTree::new(**kernels, aabbs.limited()?.each()))
    }

    /// Builds it again from any number of boxes. Those that have only moved need no more than an update.
    fn swathe_tree_rebuild(tree: &mut Tree, count: count, aabbs: in Aabb) {
        tree.rebuild(aabbs.limited()?.each())
    }

    /// Gives the `moved` entities their boxes, out of an array that has one for each index of the tree.
    ///
    /// A removed entity comes back if it is listed. With null and `SWATHE_ALL`, all that are in the tree move.
    fn swathe_tree_update(tree: &mut Tree, count: count, aabbs: in Aabb, moved: picks) {
        require!(count == tree.len(), "there are {count} boxes for a tree of {}", tree.len());
        moved.among(count)?;
        match moved.0 {
            Some(moved) => tree.update_indices(aabbs.each(), moved),
            None => tree.update_all(aabbs.each()),
        }
    }

    /// Adds an entity, or moves the one at that index. An index past the end lengthens the tree.
    fn swathe_tree_insert(tree: &mut Tree, entity: u32, aabb: one Aabb) {
        tree.insert(index("the entity", entity, MAX_ENTITIES)?, aabb)
    }

    /// Removes an entity. No other index changes.
    fn swathe_tree_remove(tree: &mut Tree, entity: u32) {
        let entity = index("the entity", entity, tree.len())?;
        tree.remove(entity)
    }

    /// Puts each entity in just its layers.
    fn swathe_tree_set_layers(tree: &mut Tree, count: count, layers: in u32) {
        require!(count == tree.len(), "there are {count} layers for a tree of {}", tree.len());
        tree.set_all_layers(layers)
    }

    /// Gets the number of indices, with those whose entities were removed.
    fn swathe_tree_len(tree: &Tree, indices: set usize) {
        *indices = tree.len()
    }

    /// Lists the entities that may be visible in a frustum.
    fn swathe_tree_in_frustum(tree: &Tree, layers: u32, frustum: &Frustum, found: list u32) {
        find(found, |indices| tree.in_layers(layers).in_frustum(frustum, indices))?
    }

    /// Lists the entities that are in the buffer's view, and that its occluders do not hide.
    fn swathe_tree_in_view(tree: &Tree, layers: u32, buffer: &OcclusionBuffer, found: list u32) {
        find(found, |indices| tree.in_layers(layers).in_view(buffer, indices))?
    }

    /// Lists the entities that overlap or touch a box.
    fn swathe_tree_in_aabb(tree: &Tree, layers: u32, aabb: one Aabb, found: list u32) {
        find(found, |indices| tree.in_layers(layers).in_aabb(&aabb, indices))?
    }

    /// Lists the entities that overlap or touch a sphere.
    fn swathe_tree_in_sphere(tree: &Tree, layers: u32, sphere: one Sphere, found: list u32) {
        find(found, |indices| tree.in_layers(layers).in_sphere(&sphere, indices))?
    }

    /// Lists the entities that a spot light may light, by the sphere around each box.
    fn swathe_tree_in_cone(tree: &Tree, layers: u32, cone: &Cone, found: list u32) {
        find(found, |indices| tree.in_layers(layers).in_cone(cone, indices))?
    }

    /// Lists the entities that overlap or touch each other. Each pair is two entries, with the lower first.
    fn swathe_tree_overlapping_pairs(tree: &Tree, layers: u32, pairs: list u32) {
        find_pairs(pairs, |found| tree.in_layers(layers).overlapping_pairs(found))?
    }

    /// Finds the box that is nearest to a point, within `max_distance`.
    fn swathe_tree_nearest(tree: &Tree, layers: u32, point: one Vec3, max_distance: f32, nearest: set Nearest) {
        *nearest = tree.in_layers(layers).nearest(point, max_distance).into()
    }

    /// Finds the first box that each ray hits.
    fn swathe_tree_cast_rays(tree: &Tree, layers: u32, count: count, rays: in Ray, max_distances: in f32, hits: out Nearest) {
        let mut found = scratch!(Vec<Option<Found>>).sized(count);
        tree.in_layers(layers).nearest_hit_of_each(rays, max_distances, &mut found);
        hits.fill(found.iter().map(|&hit| hit.into()))
    }

    /// Sets each ray's bit to whether it hits any box.
    fn swathe_tree_any_hits(tree: &Tree, layers: u32, count: count, rays: in Ray, max_distances: in f32, blocked: bits) {
        blocked.through_mask(|mask| tree.in_layers(layers).any_hit_of_each(rays, max_distances, mask))
    }

    /// Lists every box that a ray hits, from the nearest on, such as to test the shapes within them.
    fn swathe_tree_all_hits(tree: &Tree, layers: u32, ray: one Ray, max_distance: f32, hits: list Nearest) {
        let mut found = scratch!(Vec<Found>);
        tree.in_layers(layers).all_hits(&ray, max_distance, &mut found);
        hits.fill(found.iter().map(|&hit| Some(hit).into()))?
    }

    /// Makes a grid with no points. It is fastest if `cell_size` is the radius of the usual query.
    fn swathe_grid_new(kernels: kernels, cell_size: f32, out: new Grid) {
        out.set_with(kernels, PointGrid::new(**kernels, cell_size)?)
    }

    /// Replaces the points with a copy of these.
    fn swathe_grid_rebuild(grid: &mut Grid, count: count, points: in Vec3) {
        grid.rebuild(points.limited()?.each())
    }

    /// Lists the points within `radius` of a centre.
    fn swathe_grid_within(grid: &Grid, center: one Vec3, radius: f32, found: list u32) {
        find(found, |indices| grid.within(center, radius, indices))?
    }

    /// Lists the points that are within `radius` of each other. Each pair is two entries, with the lower first.
    fn swathe_grid_pairs_within(grid: &Grid, radius: f32, pairs: list u32) {
        find_pairs(pairs, |found| grid.pairs_within(radius, found))?
    }

    /// Lists up to `most` of the points within `max_distance` of a target, from the nearest on.
    fn swathe_grid_nearest(grid: &Grid, target: one Vec3, max_distance: f32, most: usize, nearest: list Nearest) {
        let mut found = scratch!(Vec<Found>);
        grid.k_nearest(target, max_distance, most.min(grid.len()), &mut found);
        nearest.fill(found.iter().map(|&point| Some(point).into()))?
    }
}
