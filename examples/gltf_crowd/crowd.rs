//! Many copies of a model: walked, animated, placed in the world, culled and packed for a GPU.

use std::f32::consts::TAU;

use swathe::{Aabb, Affine3, Frustum, Hierarchy, Kernels, Mask, MatrixLayout, Quat, Transform};
use swathe::{Cone, Mat4, Vec3, Vec3Batch};

use crate::Result;
use crate::model::Model;

const MAX_MEMBERS: usize = 400;
/// A model of very many nodes gets a smaller crowd.
const MAX_NODES: usize = 1 << 20;
const LAYOUT: MatrixLayout = MatrixLayout::Rows3x4;

/// Each member has a node that places it, and then the model's nodes with parents first.
pub struct Crowd<'a> {
    kernels: Kernels,
    model: &'a Model,
    /// The radius of the ring that the members walk to.
    pub radius: f32,
    time: f32,
    pose: Vec<Transform>,

    // For each member.
    places: Vec3Batch,
    goals: Vec3Batch,
    bounds: Vec<Aabb>,
    pub visible: Mask,

    // For each node.
    pub hierarchy: Hierarchy,
    locals: Vec<Transform>,
    world: Vec<Affine3>,
    local_boxes: Vec<Aabb>,
    world_boxes: Vec<Aabb>,
    visible_roots: Mask,
    drawn: Mask,
    upload: Vec<u8>,
}

impl<'a> Crowd<'a> {
    /// Stands the members on a grid, `spacing` apart.
    pub fn new(kernels: Kernels, model: &'a Model, spacing: f32) -> Result<Self> {
        let order = model.hierarchy.depth_first();
        let stride = order.len() + 1;
        let members = (MAX_NODES / stride).clamp(1, MAX_MEMBERS);
        let (side, len) = (members.isqrt(), members * stride);

        let (mut slots, mut parents, mut boxes) =
            (vec![0; order.len()], vec![None], vec![Aabb::EMPTY]);
        for node in order.iter().map(|&node| node as usize) {
            slots[node] = parents.len();
            parents.push(Some(model.hierarchy.parent(node).map_or(0, |parent| slots[parent])));
            boxes.push(model.boxes[node]);
        }
        let parent = |node: usize| parents[node % stride].map(|slot| node - node % stride + slot);

        let radius = spacing * side as f32;
        let on_grid = |member| Vec3::new((member % side) as f32, 0.0, (member / side) as f32);
        let on_ring =
            |member| Quat::from_rotation_y(TAU * member as f32 / members as f32) * Vec3::Z;
        Ok(Self {
            kernels,
            model,
            radius,
            time: 0.0,
            pose: model.rest.clone(),
            places: (0..members).map(|member| on_grid(member) * spacing).collect(),
            goals: (0..members).map(|member| on_ring(member) * radius).collect(),
            bounds: vec![Aabb::EMPTY; members],
            visible: Mask::new(members),
            hierarchy: Hierarchy::new((0..len).map(parent)).map_err(|error| error.to_string())?,
            locals: vec![Transform::IDENTITY; len],
            world: vec![Affine3::IDENTITY; len],
            local_boxes: boxes.repeat(members),
            world_boxes: vec![Aabb::EMPTY; len],
            visible_roots: Mask::new(len),
            drawn: Mask::new(len),
            upload: vec![0; len * LAYOUT.bytes()],
        })
    }

    fn nodes_each(&self) -> usize {
        self.pose.len() + 1
    }

    /// Walks each member on, and poses it at its own point of the animation.
    pub fn animate(&mut self, dt: f32) {
        self.time += dt;
        self.kernels.damp_half_life(&mut self.places, &self.goals, 0.25, dt);

        let (Model { animation, hierarchy, .. }, stride) = (self.model, self.nodes_each());
        for (member, (locals, place)) in
            self.locals.chunks_mut(stride).zip(&self.places).enumerate()
        {
            let lead = animation.duration * (member as f32 / self.places.len() as f32);
            let time = swathe::math::repeat(self.time + lead, animation.duration);
            animation.pose(time, &mut self.pose);
            locals[0].translation = place;
            for (local, &node) in locals[1..].iter_mut().zip(hierarchy.depth_first()) {
                *local = self.pose[node as usize];
            }
        }
    }

    /// Finds the members in `view`, and packs their nodes' matrices. Returns the bytes to upload.
    pub fn draw(&mut self, view: &Frustum) -> &[u8] {
        let (kernels, stride) = (self.kernels, self.nodes_each());
        kernels.propagate(&self.hierarchy, &self.locals, &mut self.world);
        kernels.transform_aabbs(&self.world, &self.local_boxes, &mut self.world_boxes);
        for (bounds, boxes) in self.bounds.iter_mut().zip(self.world_boxes.chunks(stride)) {
            *bounds = boxes.iter().copied().fold(Aabb::EMPTY, Aabb::union);
        }
        kernels.aabbs_in_frustum(view, &self.bounds, &mut self.visible);

        for (member, visible) in self.visible.iter().enumerate() {
            self.visible_roots.set(member * stride, visible);
        }
        self.hierarchy.mark_subtrees(&self.visible_roots, &mut self.drawn);
        let count = kernels.pack_matrices_among(LAYOUT, &self.world, &self.drawn, &mut self.upload);
        &self.upload[..count * LAYOUT.bytes()]
    }

    /// Counts the vertices in `cone`, with an unposed copy of the meshes at each member's place.
    pub fn vertices_in(&self, cone: &Cone) -> usize {
        let vertices = &self.model.vertices;
        let (mut placed, mut inside) =
            (Vec3Batch::zeros(vertices.len()), Mask::new(vertices.len()));
        let count = |place| {
            self.kernels.transform_points(&Mat4::from_translation(place), vertices, &mut placed);
            self.kernels.points_in_cone(cone, &placed, &mut inside);
            inside.count_ones()
        };
        self.places.iter().map(count).sum()
    }

    /// Works out the last [`draw`](Self::draw) again one value at a time, and compares.
    pub fn check(&self, view: &Frustum) -> Result<()> {
        for (node, (local, &world)) in self.locals.iter().zip(&self.world).enumerate() {
            let (local, parent) = (local.to_affine3(), self.hierarchy.parent(node));
            if !world.is_finite() {
                return Err("its animation takes a node beyond the range of f32".into());
            }
            if world != parent.map_or(local, |parent| self.world[parent] * local) {
                return Err(format!("the pass and the single product disagree on node {node}"));
            }
        }
        if !self.visible.iter().eq(self.bounds.iter().map(|&bounds| view.intersects_aabb(bounds))) {
            return Err("the pass and the single test disagree on what is visible".into());
        }
        Ok(())
    }
}
