//! The boxes around a bunch, with a character in each lane.
//!
//! Half of [`Affine3xN::transform_aabb`] is work on the box, which all the lanes share, and checks for boxes
//! that are not finite. So here the boxes of eight joints are prepared at once, and there is one check at
//! the end. If that fails, the bunch takes the plain way. Both give the same bits.

use bytemuck::{Zeroable, must_cast_slice_mut};
use swathe_scalar::shared::{BOUNDS_FLOOR, BOUNDS_SLACK};
use swathe_simd::layout;

use super::output::{with_slack, write_each};
use crate::animation::{LANES, Slot, load, pose, store};
use crate::engine::dispatched;
use crate::lanes::{AabbxN, Mat3xN, Vec3x8};
use crate::{Aabb, Affine3xN, LaneMask, Lanes, Vec3xN};

/// A few numbers below this add up without overflow.
const SURELY_FINITE: f32 = 1e37;

dispatched! {
    pub(super) fn write(pose: &[Slot], boxes: &[Aabb], bytes: &mut [u8]) {
        let (all, unknown) = match around_finite::<L>(pose, boxes) {
            Some(all) => (all, 0),
            None => around_any::<L>(pose, boxes),
        };
        let mut each = [Aabb::EMPTY; LANES];
        layout::store_rows::<L, _>(&all, must_cast_slice_mut(&mut each));
        write_each(bytes, |lane| with_slack((unknown >> lane & 1 == 0).then_some(each[lane])));
    }
}

#[inline(always)]
fn around_finite<L: Lanes>(pose: &[Slot], boxes: &[Aabb]) -> Option<AabbxN<L>> {
    let (mut all, mut reaches) = (AabbxN::<L>::splat(Aabb::EMPTY), L::splat(0.0));
    for (group, joints) in pose[..boxes.len()].chunks(LANES).enumerate() {
        let own = pose::load_group::<L, Aabb>(boxes, group);
        let (center, half_size, empty) = (own.center(), own.half_size(), own.is_empty().bitmask());
        let padded = half_size + ((center.abs() + half_size) * BOUNDS_SLACK + BOUNDS_FLOOR);
        let mut prepared = [Vec3x8::zeroed(); 2];
        store::<L, _>(&[center, padded], &mut prepared);
        for (lane, joint) in joints.iter().enumerate() {
            if empty >> lane & 1 == 1 {
                continue;
            }
            let joint = load::<L, Affine3xN<L>>(joint);
            let Mat3xN { x_axis, y_axis, z_axis } = joint.matrix3;
            let center = joint.transform_point3(Vec3xN::splat(prepared[0].lane(lane)));
            let reach = Mat3xN::from_cols(x_axis.abs(), y_axis.abs(), z_axis.abs())
                .mul_vec3(Vec3xN::splat(prepared[1].lane(lane)))
                + (joint.translation.abs() * BOUNDS_SLACK + BOUNDS_FLOOR);
            all = AabbxN::new(all.min.min(center - reach), all.max.max(center + reach));
            reaches += reach.element_sum();
        }
    }
    // The slack puts a share of every term of a centre into its reach, so small reaches mean finite centres.
    reaches.cmplt(SURELY_FINITE * BOUNDS_SLACK).all().then_some(all)
}

/// It also returns a bit for each lane that has NaN.
#[inline(always)]
fn around_any<L: Lanes>(pose: &[Slot], boxes: &[Aabb]) -> (AabbxN<L>, u32) {
    let (mut all, mut unknown) = (AabbxN::<L>::splat(Aabb::EMPTY), L::Mask::splat(false));
    for (joint, &own) in pose.iter().zip(boxes) {
        if !own.is_empty() {
            let carried = load::<L, Affine3xN<L>>(joint).transform_aabb(AabbxN::splat(own));
            unknown |= carried.min.x.cmpne(carried.min.x);
            all = AabbxN::new(all.min.min(carried.min), all.max.max(carried.max));
        }
    }
    (all, unknown.bitmask())
}
