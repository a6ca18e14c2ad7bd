//! A curve as a table.

use swathe_scalar::shared::{Linear, Table, baked_table};
use swathe_scalar::{BakedCurve, Vec2, Vec3, Vec4};

use super::track::wrap;
use crate::algebra::linear;
use crate::integers::truncate;
use crate::packet::components;
use crate::{IntLanes, Lanes, Vec2xN, Vec3xN, Vec4xN, layout, math};

/// Lets a kernel read a [`BakedCurve`], such as a particle's size or colour over its life.
///
/// ```
/// # use swathe_scalar::AnimationCurve;
/// # use swathe_simd::{LaneCurve, Lanes, f32x8};
/// let size = AnimationCurve::smooth(&[(0.0, 0.0), (0.2, 3.0), (1.0, 0.0)])?.bake(0.01)?;
/// assert_eq!(size.evaluate_lanes(f32x8::splat(0.37)).lane(5), size.evaluate(0.37));
/// # Ok::<(), swathe_scalar::CurveError>(())
/// ```
pub trait LaneCurve {
    /// A value of the curve in each lane of `L`.
    type Values<L: Lanes>;

    /// [`BakedCurve::evaluate`] on each lane.
    #[must_use]
    fn evaluate_lanes<L: Lanes>(&self, times: L) -> Self::Values<L>;
}

macro_rules! lane_curves {
    ($($value:ty: $packet:ty),+) => {$(
        impl LaneCurve for BakedCurve<$value> {
            type Values<L: Lanes> = $packet;

            #[inline(always)]
            fn evaluate_lanes<L: Lanes>(&self, times: L) -> $packet {
                table_value(baked_table(self), times)
            }
        }
    )+};
}

lane_curves!(f32: L, Vec2: Vec2xN<L>, Vec3: Vec3xN<L>, Vec4: Vec4xN<L>);

/// `P` is the packet of `V`.
#[inline(always)]
fn table_value<L: Lanes, V: Linear, P: linear::Linear<L>>(table: &Table<V>, time: L) -> P {
    let place = (wrap(table.domain, time) - table.domain.start) * table.scale;
    // Taking the maximum sends NaN to the first cell.
    let cells = truncate(math::max(place, 0.0));
    let [first, rise]: [P; 2] = layout::lookup::<L, _, _>(&table.cells, components(&cells));
    first + rise * (place - cells.signed_to_float())
}
