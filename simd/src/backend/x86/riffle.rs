//! Transposing sixteen entities with AVX-512, which can draw any lanes from two vectors in one step.
//!
//! Think of the floats as a deck of cards. A riffle interleaves its two halves, which doubles each
//! position, modulo the last. A deal undoes that. Going from rows to columns multiplies each position by 16,
//! so four riffles do it for entities of any size. Entities of `2^n` floats need only `n` deals.

use bytemuck::Pod;

use super::{Avx512, Floats, intrinsic};
use crate::packet::{component_count, components, components_mut};

type Vector = Floats<Avx512>;

/// For each lane of a result, its source: 0 to 15 in the first vector, or 16 to 31 in the second.
type Sources = [u32; 16];

/// Turns entities that lie one after another into a vector for each component.
#[inline(always)]
pub(super) fn to_columns<P: Pod>(rows: P) -> P {
    match const { component_count::<Vector, P>() } {
        1 => rows,
        2 => deal(rows),
        3 => reorder(rows, &const { Reordering::transpose(16, 3) }),
        4 => deal(deal(rows)),
        8 => deal(deal(deal(rows))),
        _ => riffle(riffle(riffle(riffle(rows)))),
    }
}

/// The inverse of [`to_columns`].
#[inline(always)]
pub(super) fn to_rows<P: Pod>(columns: P) -> P {
    match const { component_count::<Vector, P>() } {
        1 => columns,
        2 => riffle(columns),
        3 => reorder(columns, &const { Reordering::transpose(3, 16) }),
        4 => riffle(riffle(columns)),
        8 => riffle(riffle(riffle(columns))),
        _ => deal(deal(deal(deal(columns)))),
    }
}

/// Interleaves the first half of the floats with the second.
#[inline(always)]
fn riffle<P: Pod>(deck: P) -> P {
    let (from, mut result) = (components::<Vector, P>(&deck), deck);
    let (to, count) = (components_mut::<Vector, P>(&mut result), from.len());
    // With an odd count, the second half starts in the middle of a vector.
    let (middle, straddles) = (count / 2, count % 2);
    let [low, high] = match straddles {
        0 => const { [interleave(0, 16), interleave(8, 24)] },
        _ => const { [interleave(0, 24), interleave(8, 16)] },
    };
    for pair in 0..middle {
        to[2 * pair] = draw(from[pair], from[middle + pair], low);
        to[2 * pair + 1] = draw(from[pair], from[middle + straddles + pair], high);
    }
    if straddles == 1 {
        to[count - 1] = draw(from[middle], from[count - 1], low);
    }
    result
}

/// Puts the floats at even positions before those at odd ones.
#[inline(always)]
fn deal<P: Pod>(deck: P) -> P {
    let (from, mut result) = (components::<Vector, P>(&deck), deck);
    let (to, count) = (components_mut::<Vector, P>(&mut result), from.len());
    // With an odd count, the middle vector has the last of the evens and the first of the odds.
    let straddles = count % 2;
    if straddles == 1 {
        to[count / 2] = draw(from[count - 1], from[0], const { alternate(0, 17) });
    }
    for pair in 0..count / 2 {
        let (evens, odds) = (&from[2 * pair..], &from[2 * pair + straddles..]);
        to[pair] = draw(evens[0], evens[1], const { alternate(0, 16) });
        to[count.div_ceil(2) + pair] = draw(odds[0], odds[1], const { alternate(1, 17) });
    }
    result
}

/// Takes turns between the lanes from `first` on and those from `second` on.
const fn interleave(first: u32, second: u32) -> Sources {
    let (mut sources, mut lane) = ([0; 16], 0);
    while lane < 8 {
        (sources[2 * lane], sources[2 * lane + 1]) = (first + lane as u32, second + lane as u32);
        lane += 1;
    }
    sources
}

/// Takes every other lane from `first` on, and then from `second` on.
const fn alternate(first: u32, second: u32) -> Sources {
    let (mut sources, mut lane) = ([0; 16], 0);
    while lane < 8 {
        (sources[lane], sources[8 + lane]) = (first + 2 * lane as u32, second + 2 * lane as u32);
        lane += 1;
    }
    sources
}

/// A new order for the 48 lanes of three vectors, in half the steps that riffles take. For each
/// result, the first draws on the first two vectors, and the second adds lanes of the third.
struct Reordering {
    first: [Sources; 3],
    second: [Sources; 3],
}

impl Reordering {
    /// Transposes a table that is stored row by row.
    const fn transpose(rows: usize, columns: usize) -> Self {
        let mut plan = Self { first: [[0; 16]; 3], second: [[0; 16]; 3] };
        let mut target = 0;
        while target < 48 {
            let source = (target % rows * columns + target / rows) as u32;
            let (vector, lane) = (target / 16, target % 16);
            plan.first[vector][lane] = source % 32;
            plan.second[vector][lane] = if source < 32 { lane as u32 } else { source - 16 };
            target += 1;
        }
        plan
    }
}

#[inline(always)]
fn reorder<P: Pod>(deck: P, plan: &Reordering) -> P {
    let (from, mut result) = (components::<Vector, P>(&deck), deck);
    for (index, vector) in components_mut(&mut result).iter_mut().enumerate() {
        *vector = draw(draw(from[0], from[1], plan.first[index]), from[2], plan.second[index]);
    }
    result
}

#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
fn draw(first: Vector, second: Vector, sources: Sources) -> Vector {
    intrinsic!(_mm512_permutex2var_ps(first, sources, second))
}
