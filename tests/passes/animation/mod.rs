mod blending;
mod clips;
mod crowds;
mod ik;
mod limbs;
mod packing;
mod playing;
mod root_motion;
mod skinning;
mod trimming;

use swathe::{Animator, PoseLayer, PoseOutput, Skeleton, Transform};

use crate::support::all_kernels;

fn chain(len: usize) -> Skeleton {
    Skeleton::new((0..len).map(|joint| joint.checked_sub(1)), vec![Transform::IDENTITY; len])
        .unwrap()
}

/// Returns the pose that `layers` give, once every backend has agreed with the single values on it.
fn posed(skeleton: &Skeleton, layers: &[PoseLayer<'_>]) -> Vec<Transform> {
    let singly =
        Vec::from_iter((0..skeleton.len()).map(|joint| skeleton.local_transform(layers, joint)));
    for kernels in all_kernels() {
        let mut locals = vec![Transform::IDENTITY; skeleton.len()];
        Animator::new(kernels).pose(skeleton, layers, [PoseOutput::locals(&mut locals)]);
        assert_eq!(locals, singly, "{}", kernels.backend());
    }
    singly
}

/// Returns a hash of some values' bits, which every target must reproduce.
fn hash_of(values: &[impl bytemuck::Pod]) -> u64 {
    let mix = |hash: u64, &word: &u32| (hash ^ u64::from(word)).wrapping_mul(0x100_0000_01b3);
    bytemuck::cast_slice(values).iter().fold(0, mix)
}
