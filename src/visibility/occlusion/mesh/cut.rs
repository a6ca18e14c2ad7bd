//! Cutting a surface into chunks.
//!
//! A chunk is drawn with one depth for each tile, so it should be small and in one piece. The surface
//! is therefore halved until its connected pieces are small. No chunk covers the pixels on its own
//! border, so each then grows by a ring of its neighbours' triangles, and the chunks overlap.

use alloc::vec;
use alloc::vec::Vec;

use super::surface::{NOBODY, Surface};
use super::{BORDER, Chunk, Face, MAX_FACES, MAX_POINTS, Occluder};
use crate::spatial::bits::LANES;
use crate::{Aabb, Vec3};

/// The most triangles that a chunk has before it grows.
const MAX_CORE: usize = 256;

/// Adds the chunks of `surface` to `occluder`.
#[inline]
pub(super) fn cut(surface: &Surface<'_>, occluder: &mut Occluder) {
    let count = surface.triangles.len();
    let center =
        |triangle| surface.corners(triangle).iter().fold(Vec3::ZERO, |sum, &it| sum + it / 3.0);
    let mut cutter = Cutter {
        surface,
        centers: (0..count as u32).map(center).collect(),
        is_waiting: vec![false; count],
        face_of: vec![BORDER; count],
        point_of: vec![NO_POINT; surface.vertices.len()],
        occluder,
    };
    cutter.divide(&Vec::from_iter(0..count as u32), None);
}

/// Reorders `items` so that the first `count` are the lowest along the axis on which they spread most.
///
/// Ties go by number, so the halves hold the same items with any version of the standard library.
#[inline]
pub(super) fn split(items: &mut [u32], count: usize, positions: &[Vec3]) {
    let position = |&item: &u32| positions[item as usize];
    let size = items.iter().map(position).fold(Aabb::EMPTY, Aabb::including).size();
    let axis = (0..3).find(|&axis| size[axis] == size.max_element()).unwrap_or(0);
    items.select_nth_unstable_by(count, |one, other| {
        position(one)[axis].total_cmp(&position(other)[axis]).then(one.cmp(other))
    });
}

/// Returns the pixels for each triangle below which a chunk is not worth drawing, given the number of
/// triangles in the connected piece that it was cut from.
///
/// Far-off detail costs as much as a near wall and hides little. But a dense piece may be a near wall,
/// so it is drawn until it is small as a whole, or until its rings are too thin to close its seams.
#[inline]
fn pixels_for_each(whole: usize) -> f32 {
    const SMALL_PIECE: f32 = 12_000.0;
    const THINNEST_RING: f32 = 0.125;
    const FINE_DETAIL: f32 = 1.5;
    (SMALL_PIECE / whole as f32).clamp(THINNEST_RING, FINE_DETAIL)
}

const NO_POINT: u16 = u16::MAX;

struct Cutter<'a> {
    surface: &'a Surface<'a>,
    centers: Vec<Vec3>,
    /// Which of the triangles that are being divided have no piece yet.
    is_waiting: Vec<bool>,
    /// The number of each triangle, and of each vertex, within the chunk that is being made.
    face_of: Vec<u16>,
    point_of: Vec<u16>,
    occluder: &'a mut Occluder,
}

impl Cutter<'_> {
    /// `whole` counts the triangles of the connected piece that these were cut from, if they were.
    #[inline]
    fn divide(&mut self, triangles: &[u32], whole: Option<usize>) {
        triangles.iter().for_each(|&triangle| self.is_waiting[triangle as usize] = true);
        for &seed in triangles {
            let mut piece = self.piece_around(seed);
            let (chunks, whole) = (piece.len().div_ceil(MAX_CORE), whole.unwrap_or(piece.len()));
            if chunks > 1 {
                let count = piece.len() / chunks * (chunks / 2);
                split(&mut piece, count, &self.centers);
                self.divide(&piece[..count], Some(whole));
                self.divide(&piece[count..], Some(whole));
            } else if chunks == 1 {
                self.add_chunk(&mut piece, whole);
            }
        }
    }

    /// Takes the waiting triangles that are connected to `seed`.
    #[inline]
    fn piece_around(&mut self, seed: u32) -> Vec<u32> {
        let mut take = |triangle: &u32| {
            *triangle != NOBODY && core::mem::take(&mut self.is_waiting[*triangle as usize])
        };
        let (mut piece, mut done) = (Vec::from_iter(Some(seed).filter(&mut take)), 0);
        while let Some(&triangle) = piece.get(done) {
            piece.extend(self.surface.neighbours[triangle as usize].into_iter().filter(&mut take));
            done += 1;
        }
        piece
    }

    #[inline]
    fn add_chunk(&mut self, core: &mut [u32], whole: usize) {
        let (mut triangles, mut vertices) = (Vec::new(), Vec::new());
        // The order decides what a ring that has no room leaves out.
        core.sort_unstable();
        core.iter().for_each(|&triangle| self.include(triangle, &mut triangles, &mut vertices));

        let (core_points, mut done) = (vertices.len(), 0);
        while let Some(&triangle) = triangles.get(done) {
            for next in self.surface.neighbours[triangle as usize] {
                let is_in_core =
                    |&vertex: &u32| usize::from(self.point_of[vertex as usize]) < core_points;
                if next != NOBODY
                    && self.face_of[next as usize] == BORDER
                    && triangles.len() < MAX_FACES
                    && self.surface.triangles[next as usize].iter().any(is_in_core)
                {
                    self.include(next, &mut triangles, &mut vertices);
                }
            }
            done += 1;
        }

        self.store(&triangles, &vertices, pixels_for_each(whole));
        triangles.iter().for_each(|&triangle| self.face_of[triangle as usize] = BORDER);
        vertices.iter().for_each(|&vertex| self.point_of[vertex as usize] = NO_POINT);
    }

    #[inline]
    fn include(&mut self, triangle: u32, triangles: &mut Vec<u32>, vertices: &mut Vec<u32>) {
        // Triangles that are joined by their edges have at most two more vertices than their number.
        const { assert!(MAX_CORE <= MAX_FACES && MAX_FACES + 2 <= MAX_POINTS) };
        self.face_of[triangle as usize] = triangles.len() as u16;
        triangles.push(triangle);
        for vertex in self.surface.triangles[triangle as usize] {
            if self.point_of[vertex as usize] == NO_POINT {
                self.point_of[vertex as usize] = vertices.len() as u16;
                vertices.push(vertex);
            }
        }
    }

    #[inline]
    fn store(&mut self, triangles: &[u32], vertices: &[u32], pixels_for_each: f32) {
        let Occluder { chunks, faces, positions, .. } = self.occluder;
        let (first_face, first_packet) = (faces.len(), positions.len());
        faces.extend(triangles.iter().map(|&triangle| {
            Face {
                corners: self.surface.triangles[triangle as usize]
                    .map(|it| self.point_of[it as usize]),
                neighbours: self.surface.neighbours[triangle as usize]
                    .map(|it| if it == NOBODY { BORDER } else { self.face_of[it as usize] }),
            }
        }));
        faces.resize(faces.len().next_multiple_of(LANES), Face::SPARE);

        let position = |&vertex: &u32| self.surface.vertices[vertex as usize];
        positions.extend(vertices.chunks(LANES).map(|eight| {
            let lane = |lane: usize| position(&eight[lane.min(eight.len() - 1)]);
            [0, 1, 2].map(|axis| core::array::from_fn(|index| lane(index)[axis]))
        }));
        chunks.push(Chunk {
            bounds: vertices.iter().map(position).fold(Aabb::EMPTY, Aabb::including),
            least_pixels: pixels_for_each * triangles.len() as f32,
            faces: first_face..first_face + triangles.len(),
            positions: first_packet..positions.len(),
        });
    }
}
