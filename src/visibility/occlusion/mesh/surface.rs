//! Finding which triangles of a mesh lie edge to edge.

use alloc::vec;
use alloc::vec::Vec;

use crate::Vec3;

/// Stands for the neighbour at a border.
pub(super) const NOBODY: u32 = u32::MAX;

/// Where more triangles than this meet at an edge, they are paired this many at a time.
const MOST_AT_AN_EDGE: usize = 16;

/// The cosine between the normals of two triangles that lie back to back.
const BACK_TO_BACK: f32 = -0.9999;

/// Triangles that share their vertices, and know their neighbours.
pub(super) struct Surface<'a> {
    pub(super) vertices: &'a [Vec3],
    pub(super) triangles: Vec<[u32; 3]>,
    /// For the edge from each corner to the next, the triangle that runs along it the other way.
    /// If one triangle names another, that one names it back, for the same edge.
    pub(super) neighbours: Vec<[u32; 3]>,
}

impl<'a> Surface<'a> {
    /// The indices must be in range. A two-sided surface has each triangle once for each side.
    #[inline]
    pub(super) fn new(vertices: &'a [Vec3], triangles: &[[u32; 3]], is_two_sided: bool) -> Self {
        let welded = weld(vertices);
        let mut triangles: Vec<_> = triangles
            .iter()
            .map(|corners| corners.map(|corner| welded[corner as usize]))
            .filter(|[a, b, c]| a != b && b != c && c != a)
            .collect();
        if is_two_sided {
            let backs = triangles.len();
            triangles.extend_from_within(..);
            triangles[backs..].iter_mut().for_each(|corners| corners.reverse());
        }
        let neighbours = vec![[NOBODY; 3]; triangles.len()];
        let mut surface = Self { vertices, triangles, neighbours };
        surface.link();
        surface
    }

    #[inline]
    pub(super) fn corners(&self, triangle: u32) -> [Vec3; 3] {
        self.triangles[triangle as usize].map(|corner| self.vertices[corner as usize])
    }

    /// Returns the vertices at the ends of an edge. Triangle `t` has the three edges from `3 * t`.
    #[inline]
    fn ends(&self, edge: u32) -> [u32; 2] {
        let (corners, side) = (self.triangles[edge as usize / 3], edge as usize % 3);
        [corners[side], corners[(side + 1) % 3]]
    }

    #[inline]
    fn link(&mut self) {
        let normal = |triangle| {
            let [a, b, c] = self.corners(triangle as u32);
            (b - a).normalize_or_zero().cross((c - a).normalize_or_zero()).normalize_or_zero()
        };
        let normals: Vec<_> = (0..self.triangles.len()).map(normal).collect();
        let mut edges: Vec<_> = (0..3 * self.triangles.len() as u32)
            .map(|edge| {
                let [from, to] = self.ends(edge);
                [from.min(to), from.max(to), edge]
            })
            .collect();
        edges.sort_unstable_by_key(|&[low, high, edge]| {
            (u64::from(low) << 32 | u64::from(high), edge)
        });

        let meetings = edges.chunk_by(|one, other| one[..2] == other[..2]);
        for meeting in meetings.flat_map(|meeting| meeting.chunks(MOST_AT_AN_EDGE)) {
            while let Some([one, other]) = self.flattest_pair(meeting, &normals) {
                let neighbours = self.neighbours.as_flattened_mut();
                (neighbours[one as usize], neighbours[other as usize]) = (other / 3, one / 3);
            }
        }
    }

    /// Returns the two unpaired edges of a meeting whose triangles best continue each other. So the
    /// fronts of a row of touching boxes make one wall.
    #[inline]
    fn flattest_pair(&self, meeting: &[[u32; 3]], normals: &[Vec3]) -> Option<[u32; 2]> {
        let unpaired = |is_rising| {
            meeting.iter().filter_map(move |&[low, _, edge]| {
                let is_free = self.neighbours.as_flattened()[edge as usize] == NOBODY;
                (is_free && (self.ends(edge)[0] == low) == is_rising).then_some(edge)
            })
        };
        let (mut best, mut flattest) = (None, BACK_TO_BACK);
        for one in unpaired(true) {
            for other in unpaired(false) {
                let cosine = normals[one as usize / 3].dot(normals[other as usize / 3]);
                if cosine > flattest {
                    (best, flattest) = (Some([one, other]), cosine);
                }
            }
        }
        best
    }
}

/// Returns, for each vertex that a `u32` can name, the first one at the same position.
#[inline]
fn weld(vertices: &[Vec3]) -> Vec<u32> {
    // Adding zero turns -0 into +0.
    let bits = vertices.iter().map(|vertex| vertex.to_array().map(|x| (x + 0.0).to_bits()));
    let mut sorted: Vec<_> = bits.zip(0..=u32::MAX).collect();
    sorted.sort_unstable();
    let mut firsts = vec![0; sorted.len()];
    for equals in sorted.chunk_by(|one, other| one.0 == other.0) {
        equals.iter().for_each(|&(_, vertex)| firsts[vertex as usize] = equals[0].1);
    }
    firsts
}
