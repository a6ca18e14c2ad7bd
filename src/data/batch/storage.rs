//! Where a batch's columns lie in its one allocation.

use alloc::vec::Vec;

use bytemuck::Zeroable;
use swathe_simd::shared::Line;

const LINE_FLOATS: usize = 16;
/// Addresses this many lines (4 KiB) apart share a cache set.
const LINES_PER_PAGE: usize = 64;

/// Equal columns, end to end. Each starts on a cache line, so no vector load straddles two.
#[derive(Clone)]
pub(super) struct Storage {
    lines: Vec<Line>,
    /// The floats in each column.
    capacity: usize,
}

impl Storage {
    pub(super) const EMPTY: Self = Self { lines: Vec::new(), capacity: 0 };

    /// Allocates `columns` columns of at least `capacity` zeros.
    pub(super) fn zeros(columns: usize, capacity: usize) -> Self {
        let stride = staggered(capacity.div_ceil(LINE_FLOATS), columns);
        let lines = alloc::vec![Line::zeroed(); stride.saturating_mul(columns)];
        Self { lines, capacity: stride * LINE_FLOATS }
    }

    #[inline]
    pub(super) fn capacity(&self) -> usize {
        self.capacity
    }

    #[inline]
    pub(super) fn floats(&self) -> &[f32] {
        bytemuck::must_cast_slice(&self.lines)
    }

    #[inline]
    pub(super) fn floats_mut(&mut self) -> &mut [f32] {
        bytemuck::must_cast_slice_mut(&mut self.lines)
    }
}

/// Pads a long column so that the columns' starts spread evenly over a page. Columns a power of two
/// apart would compete for one cache set.
fn staggered(lines: usize, columns: usize) -> usize {
    if lines < LINES_PER_PAGE / 4 {
        lines
    } else if lines < 4 * LINES_PER_PAGE {
        lines | 1
    } else {
        let spread = (LINES_PER_PAGE / columns) | 1;
        lines + spread.wrapping_sub(lines) % LINES_PER_PAGE
    }
}
