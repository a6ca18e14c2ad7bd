//! Cubics laid end to end along a number line.
//!
//! There is no gather, so each lane finds its piece by plain indexing: a load from the table of
//! cells, and one step onwards. Whole rows are then copied and transposed.

use bytemuck::Pod;
use swathe_scalar::Wrap;
use swathe_scalar::shared::{Domain, Linear, Span, Track, find_span};

use super::PackedCurvePoint;
use super::cubic::CubicxN;
use crate::algebra::linear;
use crate::algebra::vector::Vector;
use crate::math::basic::nearest_integer;
use crate::packet::components;
use crate::{LaneMask, Lanes, layout, math};

/// The most lanes that a backend has.
const WIDEST: usize = 16;

/// [`Domain::wrap`] on each lane.
#[inline(always)]
pub(super) fn wrap<L: Lanes>(domain: Domain, x: L) -> L {
    let Domain { start, end, before, after } = domain;
    let (early, late) = (x.cmplt(start), x.cmpgt(end));
    if !(early | late).any() {
        return math::clamp(x, start, end);
    }
    let mut wrapped = x;
    for mode in [Wrap::Loop, Wrap::PingPong] {
        let lanes =
            (early & L::Mask::splat(before == mode)) | (late & L::Mask::splat(after == mode));
        if lanes.any() {
            let rest = match mode {
                Wrap::Loop => math::repeat(x - start, end - start),
                _ => math::ping_pong(x - start, end - start),
            };
            wrapped = lanes.select(rest + start, wrapped);
        }
    }
    math::clamp(wrapped, start, end)
}

/// [`Domain::advance`] on each lane.
#[inline(always)]
#[must_use]
pub fn advance_within<L: Lanes>(domain: Domain, x: L, speed: L, dt: f32) -> L {
    if dt > 0.0 { wrap(domain, x + speed * dt) } else { x }
}

/// [`Track::point`] on each lane. `P` is the packet of `V`.
#[inline(always)]
#[must_use]
pub fn track_point<L: Lanes, V: Linear, P: linear::Linear<L>>(track: &Track<V>, x: L) -> P {
    let (pieces, t, _) = locate::<L, V, P>(track, x);
    pieces.point(t)
}

/// [`Track::pose`] on each lane.
#[inline(always)]
#[must_use]
pub fn track_pose<L: Lanes, V: PackedCurvePoint>(
    track: &Track<V>,
    x: L,
) -> (V::Lanes<L>, V::Lanes<L>) {
    let (pieces, t, indices) = locate::<L, V, V::Lanes<L>>(track, x);
    let mut direction = pieces.direction(t);
    if !track.headings.is_empty() {
        let headings = layout::lookup::<L, _, _>(&track.headings, &indices);
        direction = Vector::select(direction.dot(direction).cmpeq(0.0), headings, direction);
    }
    (pieces.point(t), direction)
}

/// Returns each lane's piece, its parameter there, and the piece's index.
#[inline(always)]
fn locate<L: Lanes, V: Linear, P: Pod>(track: &Track<V>, x: L) -> (CubicxN<P>, L, [u32; WIDEST]) {
    let x = wrap(track.domain, x);
    // Taking the maximum sends NaN to the first cell.
    let (_, cells) = nearest_integer(math::max((x - track.domain.start) * track.cell_scale, 0.0));
    let (xs, cells) = (components::<f32, L>(&x), components::<u32, _>(&cells));

    let mut indices = [0; WIDEST];
    for lane in 0..L::WIDTH {
        let first = track.cells[cells[lane] as usize];
        indices[lane] = first + u32::from(track.spans[first as usize].to <= xs[lane]);
    }
    let mut spans: [L; 2] = layout::lookup::<L, _, _>(&track.spans, &indices);
    if spans[1].cmple(x).any() {
        search(&track.spans, xs, &mut indices);
        spans = layout::lookup::<L, _, _>(&track.spans, &indices);
    }
    let [from, to] = spans;
    let pieces = layout::lookup::<L, _, _>(&track.pieces[..track.spans.len()], &indices);
    (CubicxN(pieces), (x - from) / (to - from), indices)
}

/// Finishes the lanes whose cell is crowded with pieces, as it is round a cusp.
#[inline(always)]
fn search(spans: &[Span], xs: &[f32], indices: &mut [u32; WIDEST]) {
    for (index, &x) in indices.iter_mut().zip(xs) {
        if spans[*index as usize].to <= x {
            *index = find_span(spans, x) as u32;
        }
    }
}
