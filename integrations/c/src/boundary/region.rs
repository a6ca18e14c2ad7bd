//! The checks on the memory that a call is given.

use super::{Error, Result};
use crate::basics::Status;

/// What a call does with a region.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Access {
    /// Reads an array, which may also be an `Output`.
    Input,
    /// Writes an array.
    Output,
    Read,
    Write,
}

/// `count` values of `size` bytes, which are `stride` apart.
#[derive(Clone, Copy)]
pub(crate) struct Region {
    name: &'static str,
    access: Access,
    start: usize,
    stride: usize,
    count: usize,
    size: usize,
    align: usize,
}

/// A loop over a call's regions, written out. The compiler then knows each one's size, alignment and access, and
/// most of the checks fold away. Left as a loop, they take 30 ns.
macro_rules! unrolled {
    ($index:ident < $end:ident => $body:expr) => {
        unrolled!($index < $end in [0 1 2 3 4 5 6 7] $body)
    };
    ($index:ident < $end:ident in [$($each:literal)+] $body:expr) => {{$({
        const $index: usize = $each;
        if const { $index < $end } {
            $body
        }
    })+}};
}

/// Checks each region, and that none which is written shares a byte with another.
#[inline(always)]
pub(crate) fn check<const N: usize>(regions: &[Region; N]) -> Result {
    const { assert!(N <= 8) };
    let regions = regions.as_slice();
    unrolled!(LATER < N => {
        regions[LATER].check()?;
        unrolled!(EARLIER < LATER => regions[EARLIER].check_apart(regions[LATER])?);
    });
    Ok(())
}

/// Returns whether an output starts at `address`.
#[inline(always)]
pub(crate) fn is_output<const N: usize>(regions: &[Region; N], address: usize) -> bool {
    let mut found = false;
    unrolled!(EACH < N => found |= regions.as_slice()[EACH].is_output_at(address));
    found
}

impl Region {
    #[inline(always)]
    pub fn array<T>(
        name: &'static str,
        access: Access,
        first: *const T,
        stride: usize,
        count: usize,
    ) -> Self {
        Self {
            name,
            access,
            start: first.addr(),
            stride,
            count,
            size: size_of::<T>(),
            align: align_of::<T>(),
        }
    }

    #[inline(always)]
    pub fn packed<T>(name: &'static str, access: Access, first: *const T, count: usize) -> Self {
        Self::array(name, access, first, size_of::<T>(), count)
    }

    #[inline(always)]
    fn check_apart(self, other: Self) -> Result {
        if (self.is_written() || other.is_written())
            && self.overlaps(other)
            && !(self.is_input_of(&other) || other.is_input_of(&self))
        {
            return Err(overlap(self.name, other.name));
        }
        Ok(())
    }

    #[inline(always)]
    fn is_output_at(&self, address: usize) -> bool {
        self.access == Access::Output && self.start == address
    }

    #[inline(always)]
    fn is_written(&self) -> bool {
        matches!(self.access, Access::Output | Access::Write)
    }

    #[inline(always)]
    fn is_input_of(&self, output: &Self) -> bool {
        self.access == Access::Input
            && output.is_output_at(self.start)
            && (self.size, self.count) == (output.size, output.count)
            && (self.stride == output.stride || self.count == 1)
    }

    #[inline(always)]
    fn check(&self) -> Result {
        let Self { start, stride, count, size, align, .. } = *self;
        let may_share = !self.is_written() || count == 1;
        let status = if count == 0 {
            return Ok(());
        } else if start == 0 {
            Status::NullPointer
        } else if start % align != 0 {
            Status::BadAlignment
        } else if stride % align != 0 || stride < size && !(stride == 0 && may_share) {
            Status::BadStride
        } else if count > u32::MAX as usize || !self.fits_in_memory() {
            Status::TooLarge
        } else {
            return Ok(());
        };
        Err(fault(status, self.name, stride, count, size, align))
    }

    #[inline(always)]
    fn fits_in_memory(&self) -> bool {
        let span =
            (self.count - 1).checked_mul(self.stride).and_then(|last| last.checked_add(self.size));
        span.is_some_and(|span| {
            span <= isize::MAX as usize && self.start.checked_add(span).is_some()
        })
    }

    /// Returns the address after the last value, of which there must be one.
    #[inline(always)]
    fn end(&self) -> usize {
        self.start + (self.count - 1) * self.stride + self.size
    }

    /// Returns whether two valid regions share a byte. Fields of the same structs do not.
    #[inline(always)]
    fn overlaps(self, other: Self) -> bool {
        if self.count == 0
            || other.count == 0
            || self.end() <= other.start
            || other.end() <= self.start
        {
            return false;
        }
        if self.start <= other.start { self.meets(other) } else { other.meets(self) }
    }

    /// The same, for a region that starts between this one's start and its end.
    #[inline(always)]
    fn meets(self, later: Self) -> bool {
        let offset = later.start - self.start;
        if self.stride == later.stride && offset < self.stride {
            return offset < self.size || later.size > self.stride - offset;
        }
        // With equal strides, every value lies among ours as the first does.
        let distinct =
            if later.stride == 0 || later.stride == self.stride { 1 } else { later.count };
        let span = self.end() - self.start;
        meets_any([span, self.stride, self.size], [offset, later.stride, later.size], distinct)
    }
}

// These take numbers and no region. One whose address is taken is built in memory on every call.

/// Returns whether any of `count` values, which start at `offset`, meets one of those within `span`.
#[inline(never)]
fn meets_any(
    [span, stride, size]: [usize; 3],
    [offset, later_stride, later_size]: [usize; 3],
    count: usize,
) -> bool {
    let starts = (0..count).map(|index| offset + index * later_stride);
    starts.take_while(|&start| start < span).any(|start| {
        start.checked_rem(stride).is_none_or(|within| within < size || later_size > stride - within)
    })
}

#[cold]
#[inline(never)]
fn fault(
    status: Status,
    name: &str,
    stride: usize,
    count: usize,
    size: usize,
    align: usize,
) -> Error {
    let what = match status {
        Status::NullPointer if count == 1 => "is null".into(),
        Status::NullPointer => format!("is null, but is to have {count} values"),
        Status::BadAlignment => format!("is not aligned to {align} bytes"),
        Status::BadStride if stride == 0 => "is an output, so its stride cannot be 0".into(),
        Status::BadStride => format!(
            "has a stride of {stride} bytes, but needs a multiple of {align} that is at least {size}"
        ),
        _ => format!("cannot have {count} values with a stride of {stride} bytes"),
    };
    Error::new(status, format!("`{name}` {what}"))
}

#[cold]
fn overlap(first: &str, second: &str) -> Error {
    Error::new(Status::Overlap, format!("`{first}` overlaps `{second}`"))
}
