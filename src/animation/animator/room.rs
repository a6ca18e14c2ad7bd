//! One character, on its way from layers to joints.

use alloc::vec::Vec;

use bytemuck::{Zeroable, must_cast_slice};
use swathe_simd::layout;
use swathe_simd::shared::PaddedAffine3;

use crate::animation::{LANES, pose};
use crate::engine::dispatched;
use crate::lanes::{Mat4xN, Transformx8};
use crate::{Affine3, Affine3xN, Kernels, Lanes, PoseLayer, Skeleton};

#[derive(Clone, Default)]
pub(super) struct Room {
    pub(super) blend: pose::Blend,
    /// The transforms in model or world space, and then any to fill the last group.
    pub(super) joints: Vec<PaddedAffine3>,
}

impl Room {
    #[inline]
    pub(super) fn fit(&mut self, skeleton: &Skeleton) {
        let groups = skeleton.rest_groups.len();
        self.blend.resize(groups);
        self.joints.resize(groups * LANES, Zeroable::zeroed());
    }

    #[inline]
    pub(super) fn blend(
        &mut self,
        kernels: Kernels,
        skeleton: &Skeleton,
        layers: &[PoseLayer<'_>],
    ) {
        if !kernels.dispatcher.is_scalar() {
            return self.blend.run(kernels, skeleton, layers);
        }
        for joint in 0..skeleton.len() {
            self.blend.locals[joint / LANES]
                .set_lane(joint % LANES, skeleton.local_transform(layers, joint));
        }
    }

    #[inline]
    pub(super) fn propagate(
        &mut self,
        kernels: Kernels,
        skeleton: &Skeleton,
        placement: Option<Affine3>,
    ) {
        if !kernels.dispatcher.is_scalar() {
            return propagate(kernels, skeleton, placement, &self.blend.locals, &mut self.joints);
        }
        let local = |joint: u32| {
            self.blend.locals[joint as usize / LANES].lane(joint as usize % LANES).to_affine3()
        };
        for &root in &skeleton.roots {
            self.joints[root as usize] =
                placement.map_or(local(root), |above| above * local(root)).into();
        }
        for &[joint, parent] in &skeleton.steps {
            self.joints[joint as usize] =
                (self.joints[parent as usize].unpadded() * local(joint)).into();
        }
    }

    #[inline(always)]
    pub(super) fn load_joints<L: Lanes>(&self, group: usize) -> Affine3xN<L> {
        let rows = must_cast_slice(&self.joints.as_chunks::<LANES>().0[group]);
        Affine3xN::from_mat4(layout::load_gathered::<L, Mat4xN<L>>(rows))
    }
}

dispatched! {
    /// A child waits for its parent, so here the lanes hold the columns of one product.
    fn propagate(
        skeleton: &Skeleton,
        placement: Option<Affine3>,
        locals: &[Transformx8],
        joints: &mut [PaddedAffine3],
    ) {
        for (local, joints) in locals.iter().zip(joints.as_chunks_mut::<LANES>().0) {
            PaddedAffine3::store(&pose::load::<L>(local).to_affine3(), joints);
        }
        if let Some(placement) = placement.map(PaddedAffine3::from) {
            for &root in &skeleton.roots {
                joints[root as usize] = placement.times::<L>(&joints[root as usize]);
            }
        }
        for &[joint, parent] in &skeleton.steps {
            joints[joint as usize] = joints[parent as usize].times::<L>(&joints[joint as usize]);
        }
    }
}
