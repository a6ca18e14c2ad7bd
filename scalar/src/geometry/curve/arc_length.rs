//! Refitting a cubic so that its parameter is the distance travelled.
//!
//! The usual table from distance to parameter has an infinite slope at every cusp and doubled
//! point. The position as a function of distance has none, so that is what the pieces approximate.

use super::CurvePoint;
use super::cubic::Cubic;
use crate::algebra::vector::length::{length, split};
use crate::math;

/// How far a piece may stray from the curve, as a part of its length.
const POSITION_TOLERANCE: f32 = 1e-4;
/// How far from 1 its speed may be.
const SPEED_TOLERANCE: f32 = 2e-4;
/// The parameters at which both are checked.
const PROBES: [f32; 5] = [0.1, 0.25, 0.5, 0.75, 0.9];

/// No piece fits across a cusp. One this small a part of its curve is as short as distances resolve.
const LEAST_PART: f32 = 1e-7;
/// Below this size, underflow spoils the checks.
const LEAST_SIZE: f32 = 1e-33;

/// The nodes and weights of five-point Gauss-Legendre quadrature over `0..1`.
const QUADRATURE: [(f32, f32); 5] = [
    (0.046_910_077, 0.118_463_44),
    (0.230_765_34, 0.239_314_33),
    (0.5, 0.284_444_45),
    (0.769_234_66, 0.239_314_33),
    (0.953_089_9, 0.118_463_44),
];

/// Hands `emit` pieces that follow `curve` at constant speed, in order, each with its length.
pub(super) fn refit<V: CurvePoint>(curve: Cubic<V>, emit: &mut impl FnMut(Cubic<V>, f32)) {
    let Cubic([_, a, b, c]) = curve;
    let least = math::max(polygon_length(curve) * LEAST_PART, LEAST_SIZE);
    subdivide(
        Cubic([V::ZERO, a, b, c]),
        (0.0, 1.0),
        least,
        &mut |Cubic([_, a, b, c]), t, length| {
            emit(Cubic([curve.point(t), a, b, c]), length);
        },
    );
}

/// `part` is the stretch of the curve that has this first parameter and width, moved to the origin.
fn subdivide<V: CurvePoint>(
    part: Cubic<V>,
    (t, width): (f32, f32),
    least: f32,
    emit: &mut impl FnMut(Cubic<V>, f32, f32),
) {
    let Cubic([_, a, b, c]) = part;
    let (chord, length) = (a + b + c, length_up_to(part, 1.0));
    let leg_at = |end: f32| part.direction(end) * (length / 3.0);
    let piece = Cubic::from_ends(V::ZERO, chord, leg_at(0.0), leg_at(1.0));

    if polygon_length(part) > least && !(never_turns_back(part, chord) && fits(piece, part, length))
    {
        let half = width * 0.5;
        let [first, second] = halves(part);
        subdivide(first, (t, half), least, emit);
        subdivide(second, (t + half, half), least, emit);
    } else {
        emit(piece, t, length);
    }
}

/// Rules out a cusp, which could hide between the probes and the nodes of the quadrature.
fn never_turns_back<V: CurvePoint>(Cubic([_, legs @ ..]): Cubic<V>, chord: V) -> bool {
    let (forwards, distance) = split(chord, V::ZERO);
    distance > 0.0 && legs.iter().all(|leg| leg.dot(forwards) >= 0.0)
}

fn fits<V: CurvePoint>(piece: Cubic<V>, part: Cubic<V>, total: f32) -> bool {
    PROBES.into_iter().all(|t| {
        (length(piece.tangent(t)) - total).abs() <= total * SPEED_TOLERANCE && {
            let miss = piece.point(length_up_to(part, t) / total) - part.point(t);
            length(miss) <= total * POSITION_TOLERANCE
        }
    })
}

fn length_up_to<V: CurvePoint>(part: Cubic<V>, t: f32) -> f32 {
    let terms = QUADRATURE.map(|(node, weight)| length(part.tangent(node * t)) * weight);
    terms.iter().sum::<f32>() * t
}

fn polygon_length<V: CurvePoint>(Cubic([_, a, b, c]): Cubic<V>) -> f32 {
    length(a) + length(b) + length(c)
}

/// De Casteljau's construction, on the legs. No leg comes out over half as long as the longest, so
/// subdivision always ends.
fn halves<V: CurvePoint>(Cubic([_, a, b, c]): Cubic<V>) -> [Cubic<V>; 2] {
    let (a, b, c) = (a * 0.5, b * 0.5, c * 0.5);
    let (early, late) = ((a + b) * 0.5, (b + c) * 0.5);
    let middle = (early + late) * 0.5;
    [Cubic([V::ZERO, a, early, middle]), Cubic([V::ZERO, middle, late, c])]
}
