//! Sorting triangles into a tree, by the surface area heuristic (SAH).
//!
//! A query enters a box about as often as the box has area. So a group of triangles is cut where the
//! two halves' areas, each times the leaves that it will need, have the least sum. Only cuts between
//! a few equal bins along each axis are tried. A node starts as one group, and its largest is cut
//! until it has eight.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use arrayvec::ArrayVec;
use swathe_simd::shared::f32x4;

use super::nodes::{Child, Leaf, Mesh, Node, Slot, fit};
use crate::spatial::MAX_ENTITIES;
use crate::spatial::bits::LANES;
use crate::spatial::walk::MAX_LEVELS;
use crate::{Aabb, Kernels, Lanes, Vec3};

const BINS: usize = 16;
/// From this depth on, groups are cut in half, which is sure to end within the depth of a walk.
const EVEN_DEPTH: usize = MAX_LEVELS - MAX_ENTITIES.ilog(LANES) as usize;
/// With this bit set, a triangle's index has the bits of an ordinary float.
const AS_FLOAT: u32 = 1 << 30;

/// A box in two registers. A triangle's has its index in the last lane of `min`.
#[derive(Clone, Copy)]
struct Span {
    min: f32x4,
    max: f32x4,
}

impl Span {
    const EMPTY: Self = Self {
        min: f32x4::from_array([f32::INFINITY; 4]),
        max: f32x4::from_array([f32::NEG_INFINITY; 4]),
    };

    #[inline(always)]
    fn of_triangle(index: usize, corners: [Vec3; 3]) -> Self {
        let tag = f32::from_bits(index as u32 | AS_FLOAT);
        let [a, b, c] =
            corners.map(|corner| f32x4::from_array([corner.x, corner.y, corner.z, tag]));
        Self { min: Lanes::min(Lanes::min(a, b), c), max: Lanes::max(Lanes::max(a, b), c) }
    }

    #[inline(always)]
    fn index(&self) -> u32 {
        self.min.as_array()[3].to_bits() ^ AS_FLOAT
    }

    #[inline(always)]
    fn union(self, other: Self) -> Self {
        Self { min: Lanes::min(self.min, other.min), max: Lanes::max(self.max, other.max) }
    }

    /// Returns twice the middle.
    #[inline(always)]
    fn center(self) -> f32x4 {
        self.min + self.max
    }

    /// Returns half the area.
    #[inline(always)]
    fn area(self) -> f32 {
        let [x, y, z, _] = (self.max - self.min).to_array();
        x * y + (x + y) * z
    }
}

/// A run of triangles.
struct Group {
    range: Range<usize>,
    area: f32,
    /// The box around their centres.
    centers: Span,
}

impl Group {
    #[inline]
    fn new(spans: &[Span], range: Range<usize>) -> Self {
        let (mut bounds, mut centers) = (Span::EMPTY, Span::EMPTY);
        for &span in &spans[range.clone()] {
            bounds = bounds.union(span);
            centers = centers.union(Span { min: span.center(), max: span.center() });
        }
        Self { range, area: bounds.area(), centers }
    }
}

/// Returns the mesh of vertices and triangles that have been checked.
#[cfg_attr(precompiled, inline(never))]
#[cfg_attr(not(precompiled), inline)]
pub(super) fn build(kernels: Kernels, vertices: &[Vec3], triangles: &[[u32; 3]]) -> Mesh {
    let span = |(index, corners): (usize, &[u32; 3])| {
        Span::of_triangle(index, corners.map(|corner| vertices[corner as usize]))
    };
    let mut spans: Vec<Span> = triangles.iter().enumerate().map(span).collect();
    let mut mesh = Mesh {
        kernels,
        nodes: Vec::new(),
        leaves: Vec::with_capacity(triangles.len() / 6),
        triangles: triangles.to_vec(),
        vertex_count: vertices.len(),
        slots: vec![Slot(0); triangles.len()],
        layers: Vec::new(),
        bounds: Aabb::EMPTY,
    };
    let all = Group::new(&spans, 0..triangles.len());
    mesh.add_node(&mut spans, all, 0);
    drop(spans);
    mesh.nodes.shrink_to_fit();
    mesh.leaves.shrink_to_fit();
    fit(kernels, &mut mesh, vertices);
    mesh
}

impl Mesh {
    #[inline]
    fn add_node(&mut self, spans: &mut [Span], group: Group, depth: usize) -> Child {
        let is_even = depth >= EVEN_DEPTH;
        let mut groups: ArrayVec<Group, LANES> =
            [group].into_iter().filter(|it| !it.range.is_empty()).collect();
        while !groups.is_full() {
            let size = |group: &Group| if is_even { group.range.len() as f32 } else { group.area };
            let large = groups.iter().enumerate().filter(|(_, group)| group.range.len() > LANES);
            let Some((at, _)) = large.max_by(|a, b| size(a.1).total_cmp(&size(b.1))) else { break };
            let Group { range, centers, .. } = groups.swap_remove(at);
            let run = &mut spans[range.clone()];
            let cheapest = if is_even { None } else { cut_cheaply(run, centers) };
            let middle = range.start + cheapest.unwrap_or_else(|| cut_in_half(run, centers));
            groups.extend(
                [range.start..middle, middle..range.end].map(|half| Group::new(spans, half)),
            );
        }

        let number = self.nodes.len();
        self.nodes.push(Node::EMPTY);
        for (lane, group) in groups.into_iter().enumerate() {
            let child = if group.range.len() <= LANES {
                self.add_leaf(&spans[group.range])
            } else {
                self.add_node(spans, group, depth + 1)
            };
            let node = &mut self.nodes[number];
            node.children[lane] = child;
            node.used |= 1 << lane;
        }
        Child(number as u32)
    }

    #[inline]
    fn add_leaf(&mut self, spans: &[Span]) -> Child {
        let (number, last) = (self.leaves.len(), spans.len() - 1);
        for (lane, span) in spans.iter().enumerate() {
            self.slots[span.index() as usize] = Slot::new(number, lane);
        }
        let indices = core::array::from_fn(|lane| spans[lane.min(last)].index());
        self.leaves.push(Leaf { corners: [[0.0; LANES]; 9], indices });
        Child::leaf(Slot::new(number, last))
    }
}

/// Moves one half to the front and returns its length, unless no cut has a finite cost.
#[inline]
fn cut_cheaply(spans: &mut [Span], centers: Span) -> Option<usize> {
    let scale = f32x4::splat(BINS as f32 * 0.999) / (centers.max - centers.min);
    // An axis with no width gives NaN, and so one bin for all.
    let bins_of = |span: Span| {
        let bins = ((span.center() - centers.min) * scale).fast_trunc_int().to_array();
        [bins[0] as usize % BINS, bins[1] as usize % BINS, bins[2] as usize % BINS]
    };
    let (mut bounds, mut counts) = ([[Span::EMPTY; BINS]; 3], [[0_u32; BINS]; 3]);
    for &span in &*spans {
        for (axis, bin) in bins_of(span).into_iter().enumerate() {
            bounds[axis][bin] = bounds[axis][bin].union(span);
            counts[axis][bin] += 1;
        }
    }

    // An empty side costs infinity times 0, which is never the least.
    let cost = |side: Span, count: u32| side.area() * count.div_ceil(LANES as u32) as f32;
    let (mut least, mut best) = (f32::INFINITY, None);
    for axis in 0..3 {
        let (mut side, mut count, mut costs_above) = (Span::EMPTY, 0, [0.0; BINS]);
        for bin in (1..BINS).rev() {
            (side, count) = (side.union(bounds[axis][bin]), count + counts[axis][bin]);
            costs_above[bin] = cost(side, count);
        }
        (side, count) = (Span::EMPTY, 0);
        for bin in 1..BINS {
            (side, count) = (side.union(bounds[axis][bin - 1]), count + counts[axis][bin - 1]);
            let total = cost(side, count) + costs_above[bin];
            if total < least {
                (least, best) = (total, Some((axis, bin)));
            }
        }
    }

    let ((axis, first_above), mut below) = (best?, 0);
    for index in 0..spans.len() {
        // Swapping every time spares a branch that is as good as random.
        let is_below = bins_of(spans[index])[axis] < first_above;
        spans.swap(index, below);
        below += usize::from(is_below);
    }
    Some(below)
}

/// Moves the lower half along the longest axis to the front, in whole leaves, and returns its length.
#[inline]
fn cut_in_half(spans: &mut [Span], centers: Span) -> usize {
    let [x, y, z, _] = (centers.max - centers.min).to_array();
    let axis = if x >= y && x >= z { 0 } else { 1 + usize::from(z > y) };
    let (half, place) =
        (spans.len().div_ceil(LANES) / 2 * LANES, |span: &Span| span.center().to_array()[axis]);
    spans.select_nth_unstable_by(half, |a, b| place(a).total_cmp(&place(b)));
    half
}
