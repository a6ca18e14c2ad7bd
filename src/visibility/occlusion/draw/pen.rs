//! The steps of drawing a chunk: projecting its vertices, choosing its faces, and finding their outline.

use arrayvec::ArrayVec;
use bytemuck::must_cast_slice;
use swathe_simd::layout::{first_lanes, load_packets, load_rows, store, store_rows};
use swathe_simd::shared::gather;

use super::canvas::{Canvas, Touched};
use super::clip::{Clipper, DEPTH_MARGIN, MAX_CORNERS};
use crate::lanes::Vec4xN;
use crate::spatial::bits::{LANES, lanes_of, list_lanes};
use crate::visibility::occlusion::lens::value;
use crate::visibility::occlusion::mesh::{Face, MAX_FACES, MAX_POINTS};
use crate::visibility::occlusion::projection::Projection;
use crate::{IntLanes, LaneMask, Lanes, Vec2, Vec2xN, Vec3, Vec3xN, Vec4};

/// The flag of a vertex that is not easy. Each lower bit is for a plane that the vertex is outside.
const HARD: u32 = 1 << 5;

/// What drawing a chunk needs to note down.
pub(super) struct Notes {
    /// Each vertex's position in the buffer, its nearness, and its flags.
    points: [[f32; 4]; MAX_POINTS],
    /// Not zero for each face that is drawn. The last entry stands for all beyond the border.
    is_drawn: [f32; MAX_POINTS],
    /// The drawn faces that are easy, and the faces that are hard.
    easy: [u32; MAX_POINTS],
    hard: [u32; MAX_POINTS],
    /// The vertices of each edge of the easy faces' outline.
    outline: [[u16; 2]; 3 * MAX_FACES + LANES],
}

impl Notes {
    pub(super) const BLANK: Self = Self {
        points: [[0.0; 4]; _],
        is_drawn: [0.0; _],
        easy: [0; _],
        hard: [0; _],
        outline: [[0; 2]; _],
    };

    #[inline(always)]
    fn point(&self, index: u16) -> Vec4 {
        Vec4::from_array(self.points[usize::from(index) % MAX_POINTS])
    }

    #[inline(always)]
    fn is_outline(&self, face: &Face, edge: usize) -> bool {
        self.is_drawn[usize::from(face.neighbours[edge]) % MAX_POINTS].to_bits() == 0
    }
}

/// One chunk on its way to a canvas. Its faces are *easy* or *hard*, as `clip.rs` tells.
pub(super) struct Pen<'a, 'b> {
    pub(super) canvas: &'a mut Canvas<'b>,
    pub(super) notes: &'a mut Notes,
    pub(super) clipper: Clipper<'a>,
    pub(super) positions: &'a [[[f32; LANES]; 3]],
    pub(super) faces: &'a [Face],
    pub(super) touched: Touched,
}

impl Pen<'_, '_> {
    #[inline(always)]
    pub(super) fn project<L: Lanes>(&mut self) {
        let Clipper { projection, rows, center, guard, ref single, .. } = self.clipper;
        let Projection { is_perspective, half_size, .. } = *projection;
        // A face is dropped only well outside, so that the outline that this leaves touches no pixel.
        let bounds = half_size + Vec2::ONE;
        for (packet, points) in
            self.positions.iter().zip(self.notes.points.as_chunks_mut::<LANES>().0)
        {
            let offset = load_packets::<L, Vec3xN<L>>(packet.as_flattened()) - center;
            let (x, y) = (value(rows[0], offset), value(rows[1], offset));
            let (ahead, near) = (value(rows[2], offset), value(rows[3], offset));
            let divisor = if is_perspective { ahead } else { L::splat(1.0) };
            let scale = L::splat(1.0) / divisor;
            let nearness = if is_perspective { scale } else { -(ahead + single.ahead as f32) };

            let is_easy = near.cmpgt(single.near as f32)
                & divisor.cmpgt(single.divisor as f32)
                & x.abs().max(y.abs()).cmplt(divisor * guard);
            let (across, down) = (divisor * bounds.x, divisor * bounds.y);
            let flags = flag::<L>(x.cmplt(-across), 1)
                | flag::<L>(x.cmpgt(across), 2)
                | flag::<L>(y.cmplt(-down), 4)
                | flag::<L>(y.cmpgt(down), 8)
                | flag::<L>(near.cmplt(0.0), 16)
                | flag::<L>(!is_easy, HARD);
            let point = Vec4xN::new(
                x * scale + half_size.x,
                y * scale + half_size.y,
                nearness - nearness.abs() * DEPTH_MARGIN,
                L::from_bits(flags),
            );
            store_rows::<L, _>(&point, points.as_flattened_mut());
        }
    }

    /// Lists and counts the easy faces that face the eye, and the hard faces.
    #[inline(always)]
    pub(super) fn choose_faces<L: Lanes>(&mut self, count: usize) -> [usize; 2] {
        let (mut easy, mut hard, zero) = (0, 0, L::Bits::splat(0));
        let sign = if self.clipper.projection.is_clockwise { 1.0 } else { -1.0 };
        for (first, faces) in (0..).step_by(LANES).zip(self.faces.as_chunks::<LANES>().0) {
            let ([a, b, c], [a_flags, b_flags, c_flags]) = self.corners::<L>(faces.each_ref());
            let is_in_view = (a_flags & b_flags & c_flags & L::Bits::splat(HARD - 1)).cmpeq(zero)
                & first_lanes::<L>(count - first);
            let is_easy = (a_flags | b_flags | c_flags).signed_cmplt(L::Bits::splat(HARD));
            let is_drawn = is_in_view & is_easy & ((b - a).cross(c - a).z * sign).cmpgt(0.0);
            store(is_drawn.select(1.0, 0.0), &mut self.notes.is_drawn[first..]);
            easy += list_lanes::<L>(is_drawn.bitmask(), first as u32, &mut self.notes.easy[easy..]);
            for lane in lanes_of((is_in_view & !is_easy).bitmask()) {
                self.notes.hard[hard] = (first + lane) as u32;
                hard += 1;
            }
        }
        [easy, hard]
    }

    #[inline(always)]
    pub(super) fn draw_depths<L: Lanes>(&mut self, count: usize) {
        for first in (0..count).step_by(LANES) {
            let mut faces = [&self.faces[0]; LANES];
            for (lane, face) in faces.iter_mut().enumerate() {
                *face = &self.faces[self.notes.easy[(first + lane).min(count - 1)] as usize];
            }
            let (corners, _) = self.corners::<L>(faces);
            self.canvas.add_depths(corners, first_lanes::<L>(count - first), &mut self.touched);
        }
    }

    /// Returns the corners of eight faces, and their flags.
    #[inline(always)]
    fn corners<L: Lanes>(&self, faces: [&Face; LANES]) -> ([Vec3xN<L>; 3], [L::Bits; 3]) {
        let [a, b, c] =
            [self.corner::<L>(faces, 0), self.corner::<L>(faces, 1), self.corner::<L>(faces, 2)];
        ([a.truncate(), b.truncate(), c.truncate()], [a.w.to_bits(), b.w.to_bits(), c.w.to_bits()])
    }

    #[inline(always)]
    fn corner<L: Lanes>(&self, faces: [&Face; LANES], corner: usize) -> Vec4xN<L> {
        gather::<L, _, Vec4>(
            #[inline(always)]
            |lane| self.notes.point(faces[lane].corners[corner]),
        )
    }

    #[inline(always)]
    pub(super) fn draw_hard_faces<L: Lanes>(&mut self, count: usize) {
        // An edge is on the outline unless its neighbour is drawn, so all must be chosen first.
        for position in 0..count {
            let index = self.notes.hard[position] as usize;
            let faces_eye = self.clipper.faces_eye(self.triangle(&self.faces[index]));
            self.notes.is_drawn[index] = f32::from(faces_eye);
        }
        for position in 0..count {
            let index = self.notes.hard[position] as usize;
            if self.notes.is_drawn[index] != 0.0 {
                self.draw_hard_face::<L>(self.faces[index]);
            }
        }
    }

    #[inline(always)]
    fn draw_hard_face<L: Lanes>(&mut self, face: Face) {
        let polygon = self.clipper.clip(self.triangle(&face));
        let points: ArrayVec<Vec3, MAX_CORNERS> = (polygon.iter())
            .map(|corner| {
                let known =
                    corner.original.map(|it| self.notes.point(face.corners[usize::from(it)]));
                let easy = known.filter(|point| point.w.to_bits() < HARD);
                easy.map_or_else(|| self.clipper.project(corner), Vec4::truncate)
            })
            .collect();
        for first in (0..points.len()).step_by(LANES) {
            let (mut from, mut to, mut outline) = ([points[0]; LANES], [points[0]; LANES], 0);
            for (lane, corner) in polygon[first..].iter().take(LANES).enumerate() {
                from[lane] = points[first + lane];
                to[lane] = *points.get(first + lane + 1).unwrap_or(&points[0]);
                let is_outline =
                    corner.edge.is_none_or(|it| self.notes.is_outline(&face, it.into()));
                outline |= u32::from(is_outline) << lane;
            }
            let from = load_rows::<L, Vec3xN<L>>(must_cast_slice(&from));
            let to = load_rows::<L, Vec3xN<L>>(must_cast_slice(&to));
            // The polygon is a fan from its first corner, to which the first and last edge add nothing.
            let fan = first_lanes::<L>(points.len() - 1 - first)
                & !first_lanes::<L>(usize::from(first == 0));
            self.canvas.add_depths([points[0].into(), from, to], fan, &mut self.touched);
            let ends = [Vec2xN::new(from.x, from.y), Vec2xN::new(to.x, to.y)];
            self.add_edges(ends, L::Mask::from_bitmask(outline));
        }
    }

    #[inline(always)]
    fn triangle(&self, face: &Face) -> [Vec3; 3] {
        face.corners.map(usize::from).map(|index| {
            Vec3::from_array(self.positions[index / LANES].map(|axis| axis[index % LANES]))
        })
    }

    /// Adds the edges of the easy faces that have no drawn face across them.
    #[inline(always)]
    pub(super) fn draw_outline<L: Lanes>(&mut self, faces: usize) {
        let mut count = 0;
        // Noting bits first keeps each store's address from waiting for the loads before it.
        for some in self.notes.easy[..faces].chunks(16) {
            let mut edges = 0_u64;
            for &index in some.iter().rev() {
                let face = &self.faces[index as usize];
                let bit = |edge| u64::from(self.notes.is_outline(face, edge)) << edge;
                edges = edges << 4 | (bit(0) | bit(1) | bit(2));
            }
            while edges != 0 {
                let (position, edge) =
                    (edges.trailing_zeros() as usize / 4, edges.trailing_zeros() as usize % 4);
                let corners = &self.faces[some[position] as usize].corners;
                self.notes.outline[count] =
                    [corners[edge], corners[if edge == 2 { 0 } else { edge + 1 }]];
                (count, edges) = (count + 1, edges & (edges - 1));
            }
        }
        for first in (0..count).step_by(LANES) {
            let edges = &self.notes.outline[first..].as_chunks::<LANES>().0[0];
            let ends = [self.ends::<L>(edges, 0), self.ends::<L>(edges, 1)];
            self.add_edges(ends, first_lanes::<L>(count - first));
        }
    }

    #[inline(always)]
    fn ends<L: Lanes>(&self, edges: &[[u16; 2]; LANES], end: usize) -> Vec2xN<L> {
        let point = gather::<L, Vec4xN<L>, Vec4>(
            #[inline(always)]
            |lane| self.notes.point(edges[lane][end]),
        );
        Vec2xN::new(point.x, point.y)
    }

    #[inline(always)]
    fn add_edges<L: Lanes>(&mut self, [mut from, mut to]: [Vec2xN<L>; 2], wanted: L::Mask) {
        if !self.clipper.projection.is_clockwise {
            (from, to) = (to, from);
        }
        self.canvas.add_edges(from, to, wanted);
    }
}

#[inline(always)]
fn flag<L: Lanes>(is_set: L::Mask, bit: u32) -> L::Bits {
    L::Bits::select(is_set, L::Bits::splat(bit), L::Bits::splat(0))
}
