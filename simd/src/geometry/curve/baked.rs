//! A curve as a table.

use swathe_scalar::shared::{Linear, Table};

use super::track::wrap;
use crate::algebra::linear;
use crate::integers::truncate;
use crate::packet::components;
use crate::{IntLanes, Lanes, layout, math};

/// [`BakedCurve::evaluate`](swathe_scalar::BakedCurve::evaluate) on each lane. `P` is the packet of `V`.
#[inline(always)]
#[must_use]
pub fn table_value<L: Lanes, V: Linear, P: linear::Linear<L>>(table: &Table<V>, time: L) -> P {
    let place = (wrap(table.domain, time) - table.domain.start) * table.scale;
    // Taking the maximum sends NaN to the first cell.
    let cells = truncate(math::max(place, 0.0));
    let [first, rise]: [P; 2] = layout::lookup::<L, _, _>(&table.cells, components(&cells));
    first + rise * (place - cells.signed_to_float())
}
