//! A scene's queries and draw lists
//!
//! A query tests the world boxes of the nodes that are shown and in one of `layers`. Lists are in rising order.

use swathe::scene::{NodeFilter, SceneQuery};
use swathe::{Aabb, DrawView, LodBands, NodeId, Ray, SceneError, Sphere, Vec3};

use crate::basics::Status;
use crate::boundary::{Access, Error, List, Region, Result, Unchecked, borrow, check, slice};
use crate::culling::{Cone, Frustum};
use crate::drawing::MatrixLayout;
use crate::occlusion::OcclusionBuffer;
use crate::scene::Scene;

/// The node that a search found.
#[repr(C)]
pub struct NodeHit {
    /// It is 0 for a miss.
    pub node: u64,
    /// It is infinite for a miss.
    pub distance: f32,
}

impl From<Option<swathe::scene::NodeHit>> for NodeHit {
    fn from(hit: Option<swathe::scene::NodeHit>) -> Self {
        let (node, distance) =
            hit.map_or((0, f32::INFINITY), |hit| (hit.node.to_bits(), hit.distance));
        Self { node, distance }
    }
}

type Sorting = for<'a> fn(DrawView<'a>, Vec3) -> DrawView<'a>;

choice! {
    /// How a view's instances are sorted.
    enum DrawOrder: Option<Sorting> {
        /// By mesh and level of detail alone, as for a shadow map.
        ByMesh = 0 => None,
        /// The same, with the nearest first in each draw.
        FrontToBack = 1 => Some(|view, forward| view.front_to_back(forward)),
        /// The farthest first whatever its mesh, as blending needs.
        BackToFront = 2 => Some(|view, forward| view.back_to_front(forward)),
    }
}

/// A camera, a shadow cascade or a spot light, to draw a scene for.
#[repr(C)]
pub struct View {
    /// What it can see, or null for a spot light.
    pub frustum: *const Frustum,
    /// What a spot light can reach, or null.
    pub cone: *const Cone,
    /// A buffer that was drawn for the same view, or null.
    pub occlusion: *const OcclusionBuffer,
    /// The rising distances at which each level of detail gives way to the next. So n limits make n + 1 levels,
    /// and what is past the last is still drawn.
    pub detail_limits: *const f32,
    pub detail_limits_len: usize,
    /// Depths and levels are measured from here, and the matrices are packed relative to it.
    pub eye: Vec3,
    /// The direction in which depth grows, if the order goes by depth.
    pub forward: Vec3,
    pub order: Unchecked<DrawOrder>,
    /// The layers to draw, such as `SWATHE_ALL_LAYERS`.
    pub layers: u32,
}

impl View {
    /// Makes `bands` its levels of detail. They are seldom new, so this seldom allocates.
    fn update(&self, bands: &mut LodBands) -> Result {
        check(&[Region::packed(
            "detail_limits",
            Access::Read,
            self.detail_limits,
            self.detail_limits_len,
        )])?;
        // SAFETY: that is the region.
        let limits = unsafe { slice(self.detail_limits, self.detail_limits_len) };
        if limits != bands.limits() {
            *bands = LodBands::new(limits.iter().copied())?;
        }
        Ok(())
    }

    fn with<'a>(&'a self, bands: &'a LodBands) -> Result<DrawView<'a>> {
        // SAFETY: the caller has freed none of them.
        let (frustum, cone, occlusion) = unsafe {
            (
                borrow("frustum", self.frustum)?,
                borrow("cone", self.cone)?,
                borrow("occlusion", self.occlusion)?,
            )
        };
        require!(frustum.is_none() || cone.is_none(), "a view has both a frustum and a cone");
        let mut view = match (frustum, cone) {
            (Some(frustum), _) => DrawView::new((**frustum).clone(), self.eye),
            (_, Some(cone)) => DrawView::spot_light(cone).with_eye(self.eye),
            _ => {
                return Err(Error::new(
                    Status::NullPointer,
                    "a view has neither a frustum nor a cone".into(),
                ));
            }
        };
        if self.detail_limits_len > 0 {
            view = view.with_detail(bands);
        }
        if let Some(occlusion) = occlusion {
            view = view.with_occlusion(occlusion);
        }
        if let Some(sorted) = self.order.get("order")? {
            require!(
                self.forward != Vec3::ZERO,
                "a view is sorted by depth, but its `forward` is zero"
            );
            view = sorted(view, self.forward);
        }
        Ok(view.with_layers(self.layers))
    }
}

/// Keeps a list's memory for views of another lifetime. The standard library collects in place.
fn emptied<'a>(views: Vec<DrawView<'_>>) -> Vec<DrawView<'a>> {
    views.into_iter().map_while(|_| None).collect()
}

/// One instanced draw.
#[repr(C)]
pub struct Draw {
    pub mesh: u32,
    /// Its level of detail, where 0 is the finest.
    pub level: u32,
    /// It is 1 if the nodes are reflected, as by a negative scale, and otherwise 0. Swap the front face for such a draw.
    pub is_mirrored: u32,
    /// Its first instance, counted from the start of the buffer.
    pub first_instance: u32,
    pub instance_count: u32,
}

choice! {
    /// Whether draw lists note the node of each instance, which takes a little time.
    enum InstanceNodes: bool {
        Unlisted = 0 => false,
        Listed = 1 => true,
    }
}

pub struct Lists {
    lists: swathe::DrawLists,
    views: usize,
    stride: usize,
    nodes: Option<Vec<u64>>,
    /// Each view's levels of detail.
    bands: Vec<LodBands>,
}

handle! {
    /// The draws of each view. Keep it from frame to frame.
    struct DrawLists(Lists), swathe_draw_lists_free
}

fn updated(scene: &Scene) -> Result<SceneQuery<'_>> {
    let message = "the scene has been edited since `swathe_scene_update`";
    scene.query().ok_or_else(|| Error::new(Status::InvalidArgument, message.into()))
}

fn query(scene: &Scene, layers: u32) -> Result<SceneQuery<'_, impl NodeFilter + Sync>> {
    Ok(updated(scene)?.in_layers(layers))
}

fn find(found: &mut List<'_, u64>, search: impl FnOnce(&mut Vec<NodeId>)) -> Result {
    let mut nodes = scratch!(Vec<NodeId>);
    search(&mut nodes);
    found.fill(nodes.iter().map(|node| node.to_bits()))
}

export! {
    /// Lists the nodes that may be visible in a frustum.
    fn swathe_scene_in_frustum(scene: &Scene, layers: u32, frustum: &Frustum, found: list u64) {
        let query = query(scene, layers)?;
        find(found, |nodes| query.in_frustum(frustum, nodes))?
    }

    /// Lists the nodes that overlap or touch a box.
    fn swathe_scene_in_aabb(scene: &Scene, layers: u32, aabb: one Aabb, found: list u64) {
        let query = query(scene, layers)?;
        find(found, |nodes| query.in_aabb(&aabb, nodes))?
    }

    /// Lists the nodes that overlap or touch a sphere.
    fn swathe_scene_in_sphere(scene: &Scene, layers: u32, sphere: one Sphere, found: list u64) {
        let query = query(scene, layers)?;
        find(found, |nodes| query.in_sphere(&sphere, nodes))?
    }

    /// Lists the nodes that a spot light may light, by the sphere around each box.
    fn swathe_scene_in_cone(scene: &Scene, layers: u32, cone: &Cone, found: list u64) {
        let query = query(scene, layers)?;
        find(found, |nodes| query.in_cone(cone, nodes))?
    }

    /// Lists the nodes that overlap or touch each other. Each pair is two entries, with the lower first.
    fn swathe_scene_overlapping_pairs(scene: &Scene, layers: u32, pairs: list u64) {
        let mut found = scratch!(Vec<[NodeId; 2]>);
        query(scene, layers)?.overlapping_pairs(&mut found);
        pairs.fill(found.as_flattened().iter().map(|node| node.to_bits()))?
    }

    /// Finds the node that is nearest to a point, within `max_distance`.
    fn swathe_scene_nearest(scene: &Scene, layers: u32, point: one Vec3, max_distance: f32, hit: set NodeHit) {
        *hit = query(scene, layers)?.nearest(point, max_distance).into()
    }

    /// Finds the first node that each ray hits.
    fn swathe_scene_cast_rays(scene: &Scene, layers: u32, count: count, rays: in Ray, max_distances: in f32, hits: out NodeHit) {
        let mut found = scratch!(Vec<Option<swathe::scene::NodeHit>>).sized(count);
        query(scene, layers)?.nearest_hit_of_each(rays, max_distances, &mut found);
        hits.fill(found.iter().map(|&hit| hit.into()))
    }

    /// Sets each ray's bit to whether it hits any node.
    fn swathe_scene_any_hits(scene: &Scene, layers: u32, count: count, rays: in Ray, max_distances: in f32, blocked: bits) {
        let query = query(scene, layers)?;
        blocked.through_mask(|mask| query.any_hit_of_each(rays, max_distances, mask))
    }

    /// Makes draw lists whose instances take `instance_size` bytes each, with the matrix at `matrix_offset`.
    fn swathe_draw_lists_new(
        layout: choice MatrixLayout, instance_size: usize, matrix_offset: usize, nodes: choice InstanceNodes, out: new DrawLists,
    ) {
        crate::drawing::check_slot(instance_size, matrix_offset, layout.bytes())?;
        let lists = swathe::DrawLists::new(layout).with_stride(instance_size, matrix_offset);
        out.set(Lists { lists, views: 0, stride: instance_size, nodes: nodes.then(Vec::new), bands: Vec::new() })
    }

    /// Culls the nodes that have meshes for each view, chooses their levels of detail, and sorts them into draws.
    ///
    /// It packs their matrices into `instances`, whose capacity and length are in bytes. That is never read,
    /// so it may be mapped GPU memory. If it is too small, the lists are left with no views.
    fn swathe_scene_draw(scene: &Scene, views: slice View, lists: &mut DrawLists, instances: list u8) {
        let query = updated(scene)?;
        let Lists { lists, views: drawn_views, stride, nodes, bands } = &mut **lists;
        bands.resize_with(views.len().max(bands.len()), LodBands::default);
        views.iter().zip(&mut *bands).try_for_each(|(view, bands)| view.update(bands))?;
        let mut room = scratch!(Vec<DrawView<'static>>);
        let mut checked = emptied(std::mem::take(&mut room));
        for (view, bands) in views.iter().zip(&*bands) {
            checked.push(view.with(bands)?);
        }
        *drawn_views = 0;
        nodes.iter_mut().for_each(Vec::clear);
        let drawn = query.draw(&checked, lists, instances.room);
        *room = emptied(checked);
        let drawn = match drawn {
            Err(SceneError::BufferTooSmall { needed, .. }) => return instances.take(needed).map(drop),
            drawn => drawn?,
        };
        (*drawn_views, *instances.len) = (views.len(), drawn.nodes().len() * *stride);
        if let Some(nodes) = nodes {
            nodes.extend(drawn.nodes().map(|node| node.id().to_bits()));
        }
    }

    /// Lists the draws of the view at this position, in the order to issue them.
    fn swathe_draw_lists_draws(lists: &DrawLists, view: u32, draws: list Draw) {
        draws.fill(lists.lists.draws(index("the view", view, lists.views)?).iter().map(|draw| Draw {
            mesh: draw.mesh,
            level: draw.level,
            is_mirrored: draw.is_mirrored.into(),
            first_instance: draw.instances.start,
            instance_count: draw.instances.end - draw.instances.start,
        }))?
    }

    /// Lists the node of each instance in the buffer, by which to fill in the instances' other fields.
    fn swathe_draw_lists_nodes(lists: &DrawLists, nodes: list u64) {
        require!(lists.nodes.is_some(), "the lists were made without `SWATHE_INSTANCE_NODES_LISTED`");
        nodes.copy(lists.nodes.as_deref().unwrap_or_default())?
    }
}
