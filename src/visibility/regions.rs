//! Many frusta or cones at once, with a mask for each.
//!
//! Points, spheres and aligned boxes cost too little to load for one loop over all regions to pay, so each
//! region gets a pass of its own. A local box has to be placed first, which is worth doing only once.

use arrayvec::ArrayVec;
use swathe_scalar::shared::{FrustumTest, PlacedBox, frustum_test};
use swathe_simd::shared::PlacedBoxxN;

use crate::checks::check_lengths;
use crate::data::{MaskMut, View};
use crate::engine::passes;
use crate::{Aabb, Affine3, Frustum, IntLanes, Kernels, MaskOutput};

/// The frusta that share one placing of the boxes.
const VIEWS: usize = 8;
/// The entities whose results wait on the stack at a time.
const BLOCK: usize = 2048;

/// Checks that there is a mask for each region, and that all have the inputs' `lengths`.
#[track_caller]
pub(super) fn check_masks(
    name: &str,
    wanted: usize,
    lengths: &[Option<usize>],
    masks: &mut [impl MaskOutput],
) {
    let given = masks.len();
    assert!(wanted == given, "{name}: lengths differ: it writes {wanted} masks, but has {given}");
    let mut written = masks.iter_mut().map(|mask| mask.view_mut().len());
    let Some(len) = written.next() else { return };
    for other in written.chain(lengths.iter().flatten().copied()) {
        check_lengths(name, len, other);
    }
}

/// Fills masks that have been checked and have no limit. It finds each entity's frusta as the bits of
/// a number, and then deals those out to the masks.
#[inline]
pub(super) fn place_once(
    kernels: Kernels,
    frusta: &[Frustum],
    transforms: View<'_, Affine3>,
    aabbs: View<'_, Aabb>,
    masks: &mut [impl MaskOutput],
) {
    for (frusta, masks) in frusta.chunks(VIEWS).zip(masks.chunks_mut(VIEWS)) {
        let tests: ArrayVec<FrustumTest<'_>, VIEWS> = frusta.iter().map(frustum_test).collect();
        let mut masks: ArrayVec<MaskMut<'_>, VIEWS> =
            masks.iter_mut().map(MaskOutput::view_mut).collect();
        let (len, alone) = (masks[0].len(), kernels.alone());
        let blocks = (0..len).step_by(BLOCK).map(|first| {
            let block = first..len.min(first + BLOCK);
            let parts = masks.iter_mut().map(|mask| mask.take_front(block.len()));
            (parts.collect::<ArrayVec<MaskMut<'_>, VIEWS>>(), block)
        });
        let team = if kernels.threads_for(len) > 1 { kernels } else { alone };
        team.share(blocks, |(masks, block)| {
            let seen_by = &mut [0; BLOCK][..block.len()];
            alone.frusta_that_see(
                &tests,
                transforms.part(block.clone()),
                aabbs.part(block),
                seen_by,
            );
            for (bit, mut mask) in masks.into_iter().enumerate() {
                alone.in_any_layer(&*seen_by, 1 << bit, &mut mask);
            }
        });
    }
}

passes! {
    fn frusta_that_see(
        tests: &[FrustumTest<'_>] as &[FrustumTest<'_>] = tests,
        transform: in Affine3,
        aabb: in Aabb,
        seen_by: out u32,
    ) {
        Heavy => {
            let placed = PlacedBox::new(&transform, aabb);
            tests.iter().rfold(0, |bits, test| bits << 1 | u32::from(test.keeps_placed_box(&placed)))
        },
        lanes => {
            let (placed, mut bits) = (PlacedBoxxN::new(&transform, aabb), L::Bits::splat(0));
            for (bit, test) in tests.iter().enumerate() {
                let with_it = bits | L::Bits::splat(1 << bit);
                bits = L::Bits::select(placed.passes_frustum_test(test), with_it, bits);
            }
            bits
        };
    }
}
