//! Eight values from anywhere into a packet, and back, by way of registers alone.
//!
//! A value is cut into quads along its fields: a `Transform` into its translation, rotation and
//! scale. So each quad is one load from wherever that field lies, and four vectors of quads
//! transpose into a vector for each of the field's components.
//!
//! Every step is written out. The closures hold the caller's code, so the compiler may not unroll a
//! loop over them, and then all the values go through the stack.

use core::ops::Range;

use bytemuck::{Pod, must_cast_slice, must_cast_slice_mut};
use wide::f32x4;

use crate::Lanes;
use crate::backend::opaque;
use crate::backend::quads::transpose;
use crate::packet::{components, components_mut};

/// Repeats a block with each value of a constant.
macro_rules! unrolled {
    ($index:ident in [$($value:literal),+] $body:block) => {
        $({
            const $index: usize = $value;
            $body
        })+
    };
}

pub(crate) use unrolled;

/// Returns which components of a `T` make up its `index`th quad: none, past the last.
#[inline(always)]
pub(crate) const fn quad<T>(index: usize) -> Range<usize> {
    #[inline(always)]
    const fn at_most(count: usize, limit: usize) -> usize {
        if count < limit { count } else { limit }
    }
    let count = size_of::<T>() / size_of::<f32>();
    assert!(count <= 16, "a value has at most four quads");
    let ends = match count {
        10 => [0, 3, 7, 10, 10],
        3 | 6 | 9 | 12 => [0, 3, 6, 9, 12],
        _ => [0, 4, 8, 12, 16],
    };
    at_most(ends[index], count)..at_most(ends[index + 1], count)
}

/// Returns the component that a lane of a quad holds. Spare lanes repeat the last one.
#[inline(always)]
fn component(quad: &Range<usize>, lane: usize) -> usize {
    if quad.start + lane < quad.end { quad.start + lane } else { quad.end - 1 }
}

/// Makes the packet `P` of the values of `items`. `L` must have eight lanes.
#[inline(always)]
pub fn gather<L: Lanes, P: Pod, T: Pod>(mut value: impl FnMut(usize) -> T) -> P {
    let mut quads = [[f32x4::ZERO; 8]; 4];
    unrolled!(LANE in [0, 1, 2, 3, 4, 5, 6, 7] {
        let value = value(LANE);
        let floats = components::<f32, T>(&value);
        unrolled!(QUAD in [0, 1, 2, 3] {
            if const { quad::<T>(QUAD).start < quad::<T>(QUAD).end } {
                let quad = &const { quad::<T>(QUAD) };
                quads[QUAD][LANE] = f32x4::from_array([
                    floats[component(quad, 0)],
                    floats[component(quad, 1)],
                    floats[component(quad, 2)],
                    floats[component(quad, 3)],
                ]);
            }
        });
    });

    let mut packet = P::zeroed();
    unrolled!(QUAD in [0, 1, 2, 3] {
        if const { quad::<T>(QUAD).start < quad::<T>(QUAD).end } {
            let floats: &[f32] = must_cast_slice(&quads[QUAD]);
            let columns = transpose(&[
                L::load_quads(floats, 16),
                L::load_quads(&floats[4..], 16),
                L::load_quads(&floats[8..], 16),
                L::load_quads(&floats[12..], 16),
            ]);
            copy(&columns, &mut components_mut(&mut packet)[const { quad::<T>(QUAD) }]);
        }
    });
    packet
}

/// The inverse of [`gather`], for sixteen lanes too: gives `take` each lane and its value.
#[inline(always)]
pub fn scatter<L: Lanes, P: Pod, T: Pod>(packet: &P, mut take: impl FnMut(usize, T)) {
    let (columns, mut quads) = (components::<L, P>(packet), [[f32x4::ZERO; 16]; 4]);
    unrolled!(QUAD in [0, 1, 2, 3] {
        if const { quad::<T>(QUAD).start < quad::<T>(QUAD).end } {
            let quad = &const { quad::<T>(QUAD) };
            let rows = transpose(&[
                columns[component(quad, 0)],
                columns[component(quad, 1)],
                columns[component(quad, 2)],
                columns[component(quad, 3)],
            ]);
            let floats: &mut [f32] = must_cast_slice_mut(&mut quads[QUAD]);
            unrolled!(ROW in [0, 1, 2, 3] { rows[ROW].store_quads(&mut floats[4 * ROW..], 16) });
        }
    });

    unrolled!(LANE in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
        if const { LANE < L::WIDTH } {
            let mut value = T::zeroed();
            unrolled!(QUAD in [0, 1, 2, 3] {
                if const { quad::<T>(QUAD).start < quad::<T>(QUAD).end } {
                    let floats = &mut components_mut(&mut value)[const { quad::<T>(QUAD) }];
                    copy(&opaque(quads[QUAD][LANE]).to_array(), floats);
                }
            });
            take(LANE, value);
        }
    });
}

/// Fills `to` from the start of `from`.
#[inline(always)]
pub(crate) fn copy<T: Copy>(from: &[T; 4], to: &mut [T]) {
    unrolled!(INDEX in [0, 1, 2, 3] {
        if INDEX < to.len() {
            to[INDEX] = from[INDEX];
        }
    });
}
