//! Joints and outputs of one character, with the bits that it would get in a bunch.
//!
//! The scalar backend comes here too, and takes single values.

use bytemuck::{must_cast_slice, try_cast_slice_mut};
use swathe_simd::layout;
use swathe_simd::shared::{PaddedAffine3, enclosing};

use super::output::{Kind, PoseOutput, with_slack, write_each};
use crate::animation::{LANES, Slot, load, local, pose};
use crate::draw::{Columns4x4, Format, Rows3x4, Rows4x4};
use crate::engine::dispatched;
use crate::lanes::{AabbxN, Mat4xN, TransformxN};
use crate::{Aabb, Affine3, Affine3xN, Kernels, LaneMask, MatrixLayout, Skeleton, Skin, Transform};

/// One character's local transforms, in a bunch that has not been transposed.
#[derive(Clone, Copy)]
pub(super) struct Locals<'a> {
    pub(super) tiles: &'a [[Slot; LANES]],
    pub(super) lane: usize,
}

impl Locals<'_> {
    fn get(self, joint: usize) -> Transform {
        local(&self.tiles[joint / LANES][self.lane]).lane(joint % LANES)
    }
}

#[inline]
pub(super) fn propagate(
    kernels: Kernels,
    skeleton: &Skeleton,
    placement: Option<Affine3>,
    locals: Locals<'_>,
    joints: &mut [PaddedAffine3],
) {
    if !kernels.dispatcher.is_scalar() {
        return propagate_columns(kernels, skeleton, placement, locals, joints);
    }
    let local = |joint: u32| locals.get(joint as usize).to_affine3();
    for &root in &skeleton.roots {
        joints[root as usize] = placement.map_or(local(root), |above| above * local(root)).into();
    }
    for &[joint, parent] in &skeleton.steps {
        joints[joint as usize] = (joints[parent as usize].unpadded() * local(joint)).into();
    }
}

dispatched! {
    /// A child waits for its parent, so here the lanes hold the columns of one product.
    fn propagate_columns(
        skeleton: &Skeleton,
        placement: Option<Affine3>,
        locals: Locals<'_>,
        joints: &mut [PaddedAffine3],
    ) {
        for (tile, joints) in locals.tiles.iter().zip(joints.as_chunks_mut::<LANES>().0) {
            PaddedAffine3::store(&load::<L, TransformxN<L>>(&tile[locals.lane]).to_affine3(), joints);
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

/// `output` must have room for just one character.
#[inline]
pub(super) fn write(
    kernels: Kernels,
    locals: Locals<'_>,
    posed: &[PaddedAffine3],
    output: PoseOutput<'_>,
) {
    let (PoseOutput { kind, bytes, .. }, is_scalar) = (output, kernels.dispatcher.is_scalar());
    match kind {
        Kind::Joints => write_each(bytes, |joint| posed[joint].unpadded()),
        Kind::Joint(joint) => write_each(bytes, |_| posed[joint].unpadded()),
        Kind::Locals if is_scalar => write_each(bytes, |joint| locals.get(joint)),
        Kind::Locals => write_locals(kernels, locals, bytes),
        Kind::Palettes(skin, layout) if is_scalar => {
            write_palette_singly(posed, skin, layout, bytes)
        }
        Kind::Palettes(skin, layout) => write_palette(kernels, posed, skin, layout, bytes),
        Kind::Bounds(boxes) if is_scalar => {
            write_each(bytes, |_| with_slack(bounds_singly(posed, boxes)))
        }
        Kind::Bounds(boxes) => write_each(bytes, |_| with_slack(bounds(kernels, posed, boxes))),
    }
}

fn write_palette_singly(
    posed: &[PaddedAffine3],
    skin: &Skin,
    layout: Option<MatrixLayout>,
    bytes: &mut [u8],
) {
    let matrix = |index| posed[skin.entry(index).0].unpadded() * skin.entry(index).1;
    match layout {
        None => write_each(bytes, matrix),
        Some(MatrixLayout::Rows3x4) => write_each(bytes, |it| Rows3x4::gathered(&matrix(it))),
        Some(MatrixLayout::Columns4x4) => write_each(bytes, |it| Columns4x4::gathered(&matrix(it))),
        Some(MatrixLayout::Rows4x4) => write_each(bytes, |it| Rows4x4::gathered(&matrix(it))),
    }
}

fn bounds_singly(posed: &[PaddedAffine3], boxes: &[Aabb]) -> Option<Aabb> {
    let carried = posed.iter().zip(boxes).map(|(joint, &it)| joint.unpadded().transform_aabb(it));
    let is_known = !carried.clone().any(|it| it.min.x.is_nan());
    is_known.then(|| carried.fold(Aabb::EMPTY, Aabb::union))
}

/// Lets `store` write a group's floats: straight to `bytes` if they are a whole group and aligned.
#[inline(always)]
fn write_group(
    bytes: &mut [u8],
    size: usize,
    spare: &mut [f32; 16 * LANES],
    store: impl FnOnce(&mut [f32]),
) {
    let is_whole = bytes.len() == LANES * size;
    let direct = try_cast_slice_mut(bytes).ok().filter(|_| is_whole);
    let is_direct = direct.is_some();
    store(direct.unwrap_or(spare));
    if !is_direct {
        bytes.copy_from_slice(&must_cast_slice(spare)[..bytes.len()]);
    }
}

dispatched! {
    fn write_locals(locals: Locals<'_>, bytes: &mut [u8]) {
        const SIZE: usize = size_of::<Transform>();
        let spare = &mut [0.0; _];
        for (bytes, tile) in bytes.chunks_mut(LANES * SIZE).zip(locals.tiles) {
            write_group(bytes, SIZE, spare, #[inline(always)] |floats| {
                layout::store_rows::<L, _>(&load::<L, TransformxN<L>>(&tile[locals.lane]), floats);
            });
        }
    }
}

dispatched! {
    fn write_palette(posed: &[PaddedAffine3], skin: &Skin, layout: Option<MatrixLayout>, bytes: &mut [u8]) {
        let (size, spare) = (layout.map_or(size_of::<Affine3>(), MatrixLayout::bytes), &mut [0.0; _]);
        let groups = skin.joints.as_chunks::<LANES>().0.iter().zip(&skin.inverse_bind_groups);
        for (bytes, (joints, inverse_binds)) in bytes.chunks_mut(LANES * size).zip(groups) {
            let joints = Affine3xN::from_mat4(layout::lookup::<L, _, Mat4xN<L>>(posed, joints));
            let palette = joints.mul_affine3(&load::<L, _>(inverse_binds));
            write_group(bytes, size, spare, #[inline(always)] |floats| match layout {
                None => layout::store_rows::<L, _>(&palette, floats),
                Some(MatrixLayout::Rows3x4) => Rows3x4::store(palette, floats),
                Some(MatrixLayout::Columns4x4) => Columns4x4::store(palette, floats),
                Some(MatrixLayout::Rows4x4) => Rows4x4::store(palette, floats),
            });
        }
    }
}

dispatched! {
    /// Returns the box around the joints' boxes, unless one is NaN.
    fn bounds(posed: &[PaddedAffine3], boxes: &[Aabb]) -> Option<Aabb> {
        let (mut all, mut unknown) = (AabbxN::<L>::splat(Aabb::EMPTY), L::Mask::splat(false));
        for (group, joints) in posed.as_chunks::<LANES>().0.iter().enumerate() {
            let joints = Affine3xN::from_mat4(layout::load_gathered::<L, Mat4xN<L>>(must_cast_slice(joints)));
            let carried = joints.transform_aabb(pose::load_group::<L, _>(boxes, group));
            let is_joint = layout::first_lanes::<L>(boxes.len() - group * LANES);
            unknown |= is_joint & carried.min.x.cmpne(carried.min.x);
            all = AabbxN::select(is_joint, AabbxN::new(all.min.min(carried.min), all.max.max(carried.max)), all);
        }
        (!unknown.any()).then_some(enclosing(all))
    }
}
