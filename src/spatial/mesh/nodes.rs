//! What a mesh's tree is made of.

use alloc::vec::Vec;

use swathe_simd::layout;
use swathe_simd::shared::{enclosing, gather, prefetch};

use crate::engine::dispatched;
use crate::lanes::{AabbxN, TrianglexN};
use crate::spatial::bits::{LANES, first_lanes, lanes_of};
use crate::spatial::walk::Boxes;
use crate::{Aabb, Kernels, Lanes, Triangle, Vec3};

/// A triangle's own test may find what its box just misses, by up to `1e-6` of the largest
/// coordinates of the triangle and the query. So the boxes of both grow by this much of theirs.
pub(super) const PADDING: f32 = 2e-6;

/// Returns how much a box grows whose largest coordinate has this size.
#[inline(always)]
pub(super) fn padding(size: f32) -> f32 {
    size * PADDING + f32::MIN_POSITIVE
}

/// Returns the size of the largest coordinate in a box.
#[inline(always)]
pub(super) fn extent(Aabb { min, max }: Aabb) -> f32 {
    max.max(-min).max_element()
}

/// Up to eight children, in its first lanes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub boxes: Boxes,
    pub children: [Child; LANES],
    /// A bit for each lane that has a child.
    pub used: u32,
    /// Every layer that a triangle below it is in.
    pub layers: u32,
}

impl Node {
    pub const EMPTY: Self =
        Self { boxes: Boxes::EMPTY, children: [Child::ROOT; LANES], used: 0, layers: u32::MAX };
}

/// The number of a node, which is above its parent's, or the flagged slot of a leaf's last triangle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Child(pub u32);

impl Child {
    pub const ROOT: Self = Self(0);
    const LEAF: u32 = 1 << 31;

    #[inline(always)]
    pub fn leaf(last: Slot) -> Self {
        Self(last.0 | Self::LEAF)
    }

    #[inline(always)]
    pub fn as_leaf(self) -> Option<Slot> {
        (self.0 >= Self::LEAF).then_some(Slot(self.0 ^ Self::LEAF))
    }
}

/// Up to eight triangles as a packet, in five cache lines. Spare lanes repeat the last triangle.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Leaf {
    pub corners: [[f32; LANES]; 9],
    pub indices: [u32; LANES],
}

impl Leaf {
    #[inline(always)]
    pub fn load<L: Lanes>(&self) -> TrianglexN<L> {
        layout::load_packets::<L, _>(self.corners.as_flattened())
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Triangle {
        let corner = |first: usize| {
            Vec3::new(
                self.corners[first][lane],
                self.corners[first + 1][lane],
                self.corners[first + 2][lane],
            )
        };
        Triangle::new(corner(0), corner(3), corner(6))
    }
}

/// The number of a leaf and one of its lanes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot(pub u32);

impl Slot {
    #[inline(always)]
    pub fn new(leaf: usize, lane: usize) -> Self {
        Self((leaf * LANES + lane) as u32)
    }

    #[inline(always)]
    pub fn leaf(self) -> usize {
        self.0 as usize / LANES
    }

    #[inline(always)]
    pub fn lane(self) -> usize {
        self.0 as usize % LANES
    }

    /// Returns a bit for each lane up to this one.
    #[inline(always)]
    pub fn lanes(self) -> u32 {
        first_lanes(self.lane() + 1)
    }
}

/// All that a [`TriMesh`](super::TriMesh) owns.
#[derive(Clone, Debug)]
pub struct Mesh {
    pub(super) kernels: Kernels,
    /// The first is the root.
    pub(super) nodes: Vec<Node>,
    pub(super) leaves: Vec<Leaf>,
    /// The vertices of each triangle, for refitting.
    pub(super) triangles: Vec<[u32; 3]>,
    pub(super) vertex_count: usize,
    /// Where each triangle is.
    pub(super) slots: Vec<Slot>,
    /// Those of each triangle. While it is empty, all are in every layer.
    pub(super) layers: Vec<u32>,
    /// The box around the triangles, with no padding.
    pub(super) bounds: Aabb,
}

impl Mesh {
    #[inline(always)]
    pub(super) fn layers_of(&self, triangle: usize) -> u32 {
        self.layers.get(triangle).copied().unwrap_or(u32::MAX)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, child: Child) {
        match child.as_leaf() {
            Some(slot) => prefetch(&self.leaves[slot.leaf()]),
            None => prefetch(&self.nodes[child.0 as usize]),
        }
    }

    /// Gives each node the layers of the triangles below it.
    #[inline]
    pub(super) fn gather_layers(&mut self) {
        for number in (0..self.nodes.len()).rev() {
            let Node { children, used, .. } = self.nodes[number];
            let layers_below = |child: Child| match child.as_leaf() {
                Some(slot) => (self.leaves[slot.leaf()].indices.iter())
                    .fold(0, |all, &triangle| all | self.layers_of(triangle as usize)),
                None => self.nodes[child.0 as usize].layers,
            };
            self.nodes[number].layers =
                lanes_of(used).fold(0, |all, lane| all | layers_below(children[lane]));
        }
    }
}

dispatched! {
    /// Copies the corners into the leaves, and works out every box.
    pub(super) fn fit(mesh: &mut Mesh, vertices: &[Vec3]) {
        let mut bounds = Aabb::EMPTY;
        for number in (0..mesh.nodes.len()).rev() {
            let Node { children, used, mut boxes, .. } = mesh.nodes[number];
            for lane in lanes_of(used) {
                let Some(slot) = children[lane].as_leaf() else {
                    boxes.set(lane, mesh.nodes[children[lane].0 as usize].boxes.enclosing::<L>());
                    continue;
                };
                let leaf = &mut mesh.leaves[slot.leaf()];
                let packet @ TrianglexN { a, b, c } = gather::<L, TrianglexN<L>, Triangle>(
                    #[inline(always)]
                    |lane| {
                        let [a, b, c] = mesh.triangles[leaf.indices[lane] as usize];
                        Triangle::new(vertices[a as usize], vertices[b as usize], vertices[c as usize])
                    },
                );
                layout::store_packets::<L, _>(&packet, leaf.corners.as_flattened_mut());
                let tight = enclosing(AabbxN::new(a.min(b).min(c), a.max(b).max(c)));
                boxes.set(lane, tight.expanded(Vec3::splat(padding(extent(tight)))));
                bounds = bounds.union(tight);
            }
            mesh.nodes[number].boxes = boxes;
        }
        // Adding zero turns -0 into 0, so that the order of the triangles cannot show in a sign.
        mesh.bounds = Aabb::new(bounds.min + 0.0, bounds.max + 0.0);
    }
}
