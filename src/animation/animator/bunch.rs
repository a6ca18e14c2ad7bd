//! Joints and outputs, with a character in each lane.

use bytemuck::{Pod, bytes_of, must_cast_slice_mut};
use swathe_simd::layout;
use swathe_simd::shared::{prefetch_after, scatter};

use super::output::{Kind, PoseOutput, with_slack, write_each};
use crate::animation::{LANES, Slot, load, store};
use crate::engine::dispatched;
use crate::lanes::{AabbxN, Affine3x8, Mat4xN, TransformxN, Vec4xN};
use crate::{
    Aabb, Affine3xN, Kernels, LaneMask, Lanes, Mat4, MatrixLayout, Skeleton, Skin, Transform,
};

const FLOAT: usize = size_of::<f32>();

dispatched! {
    /// Turns a slot for each of `count` characters into one for each joint. Spare lanes repeat the last.
    pub(super) fn transpose(tiles: &mut [[Slot; LANES]], count: usize) {
        const SLOT: usize = size_of::<Slot>() / FLOAT;
        for tile in tiles {
            for spare in count..LANES {
                tile[spare] = tile[count - 1];
            }
            let floats: &mut [f32] = must_cast_slice_mut(tile);
            for start in (0..size_of::<Transform>() / FLOAT).map(|component| component * LANES) {
                let square = &mut floats[start..][..(LANES - 1) * SLOT + LANES];
                let halves = [layout::load_columns::<L>(square, SLOT), layout::load_columns::<L>(&square[4..], SLOT)];
                for (joint, &column) in halves.as_flattened().iter().enumerate() {
                    layout::store(column, &mut square[joint * SLOT..]);
                }
            }
        }
    }
}

dispatched! {
    /// Replaces each joint's local transform with its matrix in model or world space.
    pub(super) fn propagate(skeleton: &Skeleton, placements: Option<&Affine3x8>, pose: &mut [Slot]) {
        for &root in &skeleton.roots {
            let mut joint = load::<L, TransformxN<L>>(&pose[root as usize]).to_affine3();
            if let Some(placements) = placements {
                joint = load::<L, Affine3xN<L>>(placements).mul_affine3(&joint);
            }
            store::<L, _>(&joint, &mut pose[root as usize]);
        }
        for &[joint, parent] in &skeleton.steps {
            let local = load::<L, TransformxN<L>>(&pose[joint as usize]).to_affine3();
            let product = load::<L, Affine3xN<L>>(&pose[parent as usize]).mul_affine3(&local);
            store::<L, _>(&product, &mut pose[joint as usize]);
        }
    }
}

/// Writes as many characters as `output` has room for.
#[inline]
pub(super) fn write(kernels: Kernels, pose: &[Slot], output: PoseOutput<'_>) {
    match output.kind {
        _ if output.bytes.is_empty() => {}
        Kind::Locals => write_locals(kernels, pose, output),
        Kind::Joints => write_joints(kernels, pose, output),
        Kind::Joint(joint) => {
            let joints: &Affine3x8 = bytemuck::must_cast_ref(&pose[joint]);
            write_each(output.bytes, |lane| joints.lane(lane));
        }
        Kind::Palettes(skin, layout) => write_palettes(kernels, pose, skin, layout, output),
        Kind::Bounds(boxes) => write_bounds(kernels, pose, boxes, output.bytes),
    }
}

dispatched! {
    fn write_locals(pose: &[Slot], output: PoseOutput<'_>) {
        let mut lists = Lists::<{ size_of::<Transform>() }>::new(output);
        for (index, joint) in pose[..lists.len].iter().enumerate() {
            lists.write::<L, _, Transform>(index, &load::<L, TransformxN<L>>(joint));
        }
    }
}

dispatched! {
    fn write_joints(pose: &[Slot], output: PoseOutput<'_>) {
        let mut lists = Lists::<48>::new(output);
        for (index, joint) in pose[..lists.len].iter().enumerate() {
            lists.write::<L, _, Mat4>(index, &in_quads::<L>(load::<L, _>(joint)));
        }
    }
}

dispatched! {
    fn write_palettes(pose: &[Slot], skin: &Skin, layout: Option<MatrixLayout>, output: PoseOutput<'_>) {
        match layout {
            None => write_palettes_as::<L, 48>(pose, skin, output, #[inline(always)] |it| in_quads(it)),
            Some(MatrixLayout::Rows3x4) => write_palettes_as::<L, 48>(pose, skin, output, #[inline(always)] |it| Mat4xN::from(it).transpose()),
            Some(MatrixLayout::Rows4x4) => write_palettes_as::<L, 64>(pose, skin, output, #[inline(always)] |it| Mat4xN::from(it).transpose()),
            Some(MatrixLayout::Columns4x4) => write_palettes_as::<L, 64>(pose, skin, output, #[inline(always)] |it| it.into()),
        }
    }
}

/// Writes the first `SIZE` bytes of each matrix, once it is `arranged`.
#[inline(always)]
fn write_palettes_as<L: Lanes, const SIZE: usize>(
    pose: &[Slot],
    skin: &Skin,
    output: PoseOutput<'_>,
    arranged: impl Fn(Affine3xN<L>) -> Mat4xN<L>,
) {
    let mut lists = Lists::<SIZE>::new(output);
    for (index, (&joint, &inverse_bind)) in skin.joints.iter().zip(&skin.inverse_binds).enumerate()
    {
        let joint = load::<L, Affine3xN<L>>(&pose[joint as usize]);
        lists.write::<L, _, Mat4>(
            index,
            &arranged(joint.mul_affine3(&Affine3xN::splat(inverse_bind))),
        );
    }
}

/// Returns a matrix that starts with the twelve numbers of `map`, so that they are moved four at a time.
#[inline(always)]
fn in_quads<L: Lanes>(map: Affine3xN<L>) -> Mat4xN<L> {
    let [first, second, third]: [Vec4xN<L>; 3] = bytemuck::must_cast(map);
    Mat4xN::from_cols(first, second, third, third)
}

dispatched! {
    fn write_bounds(pose: &[Slot], boxes: &[Aabb], bytes: &mut [u8]) {
        let (mut all, mut unknown) = (AabbxN::<L>::splat(Aabb::EMPTY), L::Mask::splat(false));
        for (joint, &own) in pose.iter().zip(boxes) {
            if !own.is_empty() {
                let carried = load::<L, Affine3xN<L>>(joint).transform_aabb(AabbxN::splat(own));
                unknown |= carried.min.x.cmpne(carried.min.x);
                all = AabbxN::new(all.min.min(carried.min), all.max.max(carried.max));
            }
        }
        let (mut each, unknown) = ([Aabb::EMPTY; LANES], unknown.bitmask());
        layout::store_rows::<L, _>(&all, must_cast_slice_mut(&mut each));
        write_each(bytes, |lane| with_slack((unknown >> lane & 1 == 0).then_some(each[lane])));
    }
}

/// An output that has a list for each character, of values that take `SIZE` bytes.
struct Lists<'a, const SIZE: usize> {
    values: &'a mut [[u8; SIZE]],
    len: usize,
    /// Where each lane's list starts. A spare lane writes the last character again.
    starts: [usize; LANES],
}

impl<'a, const SIZE: usize> Lists<'a, SIZE> {
    /// How many values early their memory is asked for.
    const AHEAD: usize = 6;

    #[inline(always)]
    fn new(output: PoseOutput<'a>) -> Self {
        let (values, len) = (output.bytes.as_chunks_mut().0, output.stride / SIZE);
        let starts = core::array::from_fn(|lane| (lane * len).min(values.len() - len));
        Self { values, len, starts }
    }

    /// Gives each character the start of its lane's `T`.
    #[inline(always)]
    fn write<L: Lanes, P: Pod, T: Pod>(&mut self, index: usize, packet: &P) {
        scatter::<L, P, T>(
            packet,
            #[inline(always)]
            |lane, value| {
                let slot = &mut self.values[self.starts[lane] + index];
                prefetch_after(slot, Self::AHEAD * SIZE);
                *slot = bytes_of(&value).as_chunks().0[0];
            },
        );
    }
}
