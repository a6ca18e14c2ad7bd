//! Cubics laid end to end along a number line.

use alloc::vec::Vec;

use bytemuck::{Zeroable, must_cast_slice};

use super::cubic::Cubic;
use super::error::try_collect;
use super::{CurveError, CurvePoint};
use crate::algebra::linear::Linear;
use crate::math;
use crate::math::basic::nearest_integer;

/// With no number above this, nothing overflows between a cubic's ends.
const LARGEST: f32 = 1e36;
/// With this many cells, few hold the start of more than one piece.
const CELLS_A_PIECE: usize = 8;
/// `nearest_integer` counts no further.
const MOST_CELLS: usize = 1 << 21;

/// What a curve does beyond one of its ends.
///
/// ```
/// # use swathe_scalar::{AnimationCurve, Wrap};
/// let ramp = AnimationCurve::linear(&[(0.0, 0.0), (4.0, 12.0)])?;
/// let at_five = |wrap| ramp.clone().with_wrap(wrap, wrap).evaluate(5.0);
/// assert_eq!([Wrap::Clamp, Wrap::Loop, Wrap::PingPong].map(at_five), [12.0, 3.0, 9.0]);
/// # Ok::<(), swathe_scalar::CurveError>(())
/// ```
#[doc(alias = "WrapMode")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Wrap {
    /// It stays at that end.
    #[default]
    Clamp,
    /// It starts again from the other end.
    Loop,
    /// It runs back and forth.
    PingPong,
}

/// The stretch of the number line that a track covers, and what happens outside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Domain {
    /// Where it starts.
    pub start: f32,
    /// Where it ends.
    pub end: f32,
    /// What happens below the start.
    pub before: Wrap,
    /// What happens above the end.
    pub after: Wrap,
}

impl Domain {
    /// Brings `x` into `start..=end`. NaN stays NaN.
    #[inline]
    #[must_use]
    pub fn wrap(self, x: f32) -> f32 {
        let Self { start, end, before, after } = self;
        let wrapped = match if x < start { Some(before) } else { (x > end).then_some(after) } {
            Some(Wrap::Loop) => start + math::repeat(x - start, end - start),
            Some(Wrap::PingPong) => start + math::ping_pong(x - start, end - start),
            Some(Wrap::Clamp) | None => x,
        };
        math::clamp(wrapped, start, end)
    }

    /// Returns `x` after `dt` seconds at `speed`, wrapped.
    #[inline]
    #[must_use]
    pub fn advance(self, x: f32, speed: f32, dt: f32) -> f32 {
        if dt > 0.0 { self.wrap(x + speed * dt) } else { x }
    }
}

/// The stretch that one piece covers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Span {
    /// Where the piece's parameter is 0.
    pub from: f32,
    /// Where the next piece takes over.
    pub to: f32,
}

/// A function of one number, made of cubics.
#[derive(Clone, Debug, PartialEq)]
pub struct Track<V> {
    /// Where it is defined.
    pub domain: Domain,
    /// The stretch of each piece. The last is the domain's end, and is endless so that its
    /// parameter is 0 there.
    pub spans: Vec<Span>,
    /// The pieces.
    pub pieces: Vec<Cubic<V>>,
    /// Spares the lanes a search: for each of many equal cells, the first piece that can be in it.
    pub cells: Vec<u32>,
    /// The number of cells in a unit of the domain.
    pub cell_scale: f32,
    /// For each piece, the direction that stands in for its own if it has no length. It is empty
    /// if every piece has some.
    pub headings: Vec<V>,
}

/// A [`Track`] that is being laid out.
pub(super) struct TrackBuilder<V> {
    start: f32,
    end: f32,
    spans: Vec<Span>,
    pieces: Vec<Cubic<V>>,
}

impl<V: Linear> TrackBuilder<V> {
    pub fn new(start: f32) -> Self {
        Self { start, end: start, spans: Vec::new(), pieces: Vec::new() }
    }

    /// Adds a piece that ends at `to`, unless that is where it starts.
    pub fn push(&mut self, piece: Cubic<V>, to: f32) -> Result<(), CurveError> {
        let from = core::mem::replace(&mut self.end, to);
        if from == to { Ok(()) } else { self.append(piece, Span { from, to }) }
    }

    fn append(&mut self, piece: Cubic<V>, span: Span) -> Result<(), CurveError> {
        let room = self.pieces.try_reserve(1).and_then(|()| self.spans.try_reserve(1));
        room.map_err(|_| CurveError::OutOfMemory)?;
        self.pieces.push(piece);
        self.spans.push(span);
        Ok(())
    }

    /// `last` is the value at the very end.
    pub fn finish(mut self, last: V, wrap: Wrap) -> Result<Track<V>, CurveError> {
        // With the legs in reverse order, it starts as the piece before it ends.
        let Cubic([_, a, b, c]) = self.pieces.last().copied().unwrap_or(Cubic::zeroed());
        self.append(Cubic([last, c, b, a]), Span { from: self.end, to: f32::INFINITY })?;
        let Self { start, end, spans, pieces } = self;

        let numbers = must_cast_slice::<_, f32>(&pieces);
        if !numbers.iter().chain(&[start, end]).all(|number| number.abs() <= LARGEST) {
            return Err(CurveError::TooLarge);
        }
        let (cells, cell_scale) = cells(&spans, start, end)?;
        let domain = Domain { start, end, before: wrap, after: wrap };
        Ok(Track { domain, spans, pieces, cells, cell_scale, headings: Vec::new() })
    }
}

impl<V: Linear> Track<V> {
    /// Returns the value at `x`.
    #[inline]
    #[must_use]
    pub fn point(&self, x: f32) -> V {
        let (index, t) = self.locate(x);
        self.pieces[index].point(t)
    }

    /// Returns the index of the piece that covers `x`, and its parameter there.
    #[inline]
    pub(super) fn locate(&self, x: f32) -> (usize, f32) {
        let x = self.domain.wrap(x);
        let index = find_span(&self.spans, x);
        let Span { from, to } = self.spans[index];
        (index, (x - from) / (to - from))
    }
}

impl<V: CurvePoint> Track<V> {
    /// Returns the point and the unit direction at `x`.
    #[inline]
    #[must_use]
    pub fn pose(&self, x: f32) -> (V, V) {
        let (index, t) = self.locate(x);
        let (point, direction) = (self.pieces[index].point(t), self.pieces[index].direction(t));
        match self.headings.get(index) {
            Some(&heading) if direction == V::ZERO => (point, heading),
            _ => (point, direction),
        }
    }

    /// Has each piece of no length face the way that the track next moves or, if it never does
    /// again, the way that it last moved.
    pub(super) fn with_headings(mut self) -> Result<Self, CurveError> {
        let moves = |piece: &&Cubic<V>| piece.direction(0.0) != V::ZERO;
        let real = &self.pieces[..self.pieces.len() - 1];
        if real.iter().all(|piece| moves(&piece)) {
            return Ok(self);
        }
        let at_end = match self.domain.after {
            Wrap::Loop => real.iter().find(moves).map(|first| first.direction(0.0)),
            _ => real.iter().rfind(moves).map(|last| last.direction(1.0)),
        };
        let mut heading = at_end.unwrap_or(V::ZERO);
        self.headings = try_collect(self.pieces.iter().rev().map(|piece| {
            if moves(&piece) {
                heading = piece.direction(0.0);
            }
            heading
        }))?;
        self.headings.reverse();
        Ok(self)
    }
}

/// Returns the index of the span that holds `x`, or 0 for NaN.
#[inline]
#[must_use]
pub fn find_span(spans: &[Span], x: f32) -> usize {
    spans.partition_point(|span| span.to <= x)
}

fn cells(spans: &[Span], start: f32, end: f32) -> Result<(Vec<u32>, f32), CurveError> {
    let count = (spans.len() * CELLS_A_PIECE).min(MOST_CELLS);
    let scale = math::min(count as f32 / (end - start), f32::MAX);
    // The lanes round in just this way, and rounding keeps order.
    let cell_of = |x: f32| nearest_integer((x - start) * scale).1;
    let joints = &spans[1..];
    let first_piece = |cell| joints.partition_point(|span| cell_of(span.from) < cell) as u32;
    Ok((try_collect((0..cell_of(end) + 1).map(first_piece))?, scale))
}
