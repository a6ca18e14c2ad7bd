//! Many frusta or cones at once, with a mask for each.

use crate::MaskOutput;
use crate::checks::check_lengths;

/// Checks every length, and then runs `pass` for each region.
///
/// One loop for all regions would read the entities once, but it has to keep them, or the regions,
/// in memory. That measured slower than this.
#[track_caller]
pub(super) fn for_each_region<R, M: MaskOutput>(
    name: &str,
    regions: &[R],
    lengths: &[Option<usize>],
    masks: &mut [M],
    pass: impl Fn(&R, &mut M),
) {
    let (wanted, given) = (regions.len(), masks.len());
    assert!(wanted == given, "{name}: lengths differ: it writes {wanted} masks, but has {given}");
    let mut written = masks.iter_mut().map(|mask| mask.view_mut().len());
    let Some(len) = written.next() else { return };
    for other in written.chain(lengths.iter().flatten().copied()) {
        check_lengths(name, len, other);
    }
    regions.iter().zip(masks).for_each(|(region, mask)| pass(region, mask));
}
