//! Joints and outputs, with a character in each lane.

use core::cell::Cell;

use bytemuck::{Pod, bytes_of, must_cast_ref, must_cast_slice_mut};
use swathe_simd::layout;
use swathe_simd::shared::{prefetch_after, scatter};

use super::bounds;
use super::output::{Kind, PoseOutput, write_each};
use crate::animation::{LANES, Slot, load, store};
use crate::engine::dispatched;
use crate::lanes::{Affine3x8, TransformxN, Vec4xN};
use crate::{Affine3, Affine3xN, Kernels, Lanes, MatrixLayout, Skeleton, Skin, Transform, Vec4};

const FLOAT: usize = size_of::<f32>();
const QUAD: usize = 4 * FLOAT;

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
        Kind::Bounds(boxes) => bounds::write(kernels, pose, boxes, output.bytes),
    }
}

dispatched! {
    fn write_locals(pose: &[Slot], output: PoseOutput<'_>) {
        let lists = Lists::<{ size_of::<Transform>() }, 1>::new(output);
        for (index, joint) in pose[..lists.len].iter().enumerate() {
            lists.write::<L, _, Transform>(index, 0, &load::<L, TransformxN<L>>(joint));
        }
    }
}

dispatched! {
    fn write_joints(pose: &[Slot], output: PoseOutput<'_>) {
        let lists = Lists::<QUAD, 3>::new(output);
        for (index, joint) in pose[..lists.len].iter().enumerate() {
            let [first, second, third] = load::<L, [Vec4xN<L>; 3]>(joint);
            lists.write::<L, _, [Vec4; 2]>(index, 0, &[first, second]);
            lists.write::<L, _, Vec4>(index, 2, &third);
        }
    }
}

dispatched! {
    fn write_palettes(pose: &[Slot], skin: &Skin, layout: Option<MatrixLayout>, output: PoseOutput<'_>) {
        match layout {
            None => write_palettes_as::<L, 3>(pose, skin, output, #[inline(always)] |it| [it % 3, it / 3]),
            Some(MatrixLayout::Rows3x4) => write_palettes_as::<L, 3>(pose, skin, output, #[inline(always)] |it| [it / 4, it % 4]),
            Some(MatrixLayout::Rows4x4) => write_palettes_as::<L, 4>(pose, skin, output, #[inline(always)] |it| [it / 4, it % 4]),
            Some(MatrixLayout::Columns4x4) => write_palettes_as::<L, 4>(pose, skin, output, #[inline(always)] |it| [it % 4, it / 4]),
        }
    }
}

/// `place` gives the row and the column of each float that is written.
///
/// A whole matrix does not fit in the registers, so one half is written before the other is worked out.
#[inline(always)]
fn write_palettes_as<L: Lanes, const QUADS: usize>(
    pose: &[Slot],
    skin: &Skin,
    output: PoseOutput<'_>,
    place: impl Fn(usize) -> [usize; 2],
) {
    // Unoptimised, the four layouts together would take most of a small stack.
    layout::out_of_line::<L>(
        #[inline(always)]
        move || {
            let lists = Lists::<QUAD, QUADS>::new(output);
            let (joints, inverse_binds) =
                (&skin.joints[..lists.len], &skin.inverse_binds[..lists.len]);
            for index in 0..lists.len {
                let (joint, inverse_bind) = (&pose[joints[index] as usize], &inverse_binds[index]);
                let first = [
                    quad_of_product::<L>(joint, inverse_bind, 0, &place),
                    quad_of_product(joint, inverse_bind, 1, &place),
                ];
                lists.write::<L, _, [Vec4; 2]>(index, 0, &first);
                let third = quad_of_product::<L>(joint, inverse_bind, 2, &place);
                if QUADS == 3 {
                    lists.write::<L, _, Vec4>(index, 2, &third);
                } else {
                    lists.write::<L, _, [Vec4; 2]>(
                        index,
                        2,
                        &[third, quad_of_product(joint, inverse_bind, 3, &place)],
                    );
                }
            }
        },
    );
}

#[inline(always)]
fn quad_of_product<L: Lanes>(
    left: &Slot,
    right: &Affine3,
    quad: usize,
    place: &impl Fn(usize) -> [usize; 2],
) -> Vec4xN<L> {
    Vec4xN::new(
        entry_of_product(left, right, place(4 * quad)),
        entry_of_product(left, right, place(4 * quad + 1)),
        entry_of_product(left, right, place(4 * quad + 2)),
        entry_of_product(left, right, place(4 * quad + 3)),
    )
}

/// Returns one number of [`Affine3xN::mul_affine3`], as a 4 by 4 matrix has it.
#[inline(always)]
fn entry_of_product<L: Lanes>(left: &Slot, right: &Affine3, [row, column]: [usize; 2]) -> L {
    if row == 3 {
        return L::splat(if column == 3 { 1.0 } else { 0.0 });
    }
    let [x, y, z] = must_cast_ref::<_, [[f32; 3]; 4]>(right)[column];
    let sum = load::<L, L>(&left[row]) * x
        + load::<L, L>(&left[3 + row]) * y
        + load::<L, L>(&left[6 + row]) * z;
    if column == 3 { sum + load::<L, L>(&left[9 + row]) } else { sum }
}

/// An output that has a list for each character, of values that are written as `PIECES` of `SIZE` bytes.
struct Lists<'a, const SIZE: usize, const PIECES: usize> {
    /// A spare lane writes the last character again, so the lanes share their memory.
    lanes: [&'a [Cell<[[u8; SIZE]; PIECES]>]; LANES],
    len: usize,
}

impl<'a, const SIZE: usize, const PIECES: usize> Lists<'a, SIZE, PIECES> {
    /// How many values early their memory is asked for.
    const AHEAD: usize = 3;

    #[inline(always)]
    fn new(output: PoseOutput<'a>) -> Self {
        let values = output.bytes.as_chunks_mut().0.as_chunks_mut().0;
        let (values, len) =
            (Cell::from_mut(values).as_slice_of_cells(), output.stride / (SIZE * PIECES));
        let mut lanes = [values; LANES];
        for (lane, list) in lanes.iter_mut().enumerate() {
            *list = &values[(lane * len).min(values.len() - len)..][..len];
        }
        Self { lanes, len }
    }

    /// Gives each character its lane's `T`, as the pieces from the `first` on.
    #[inline(always)]
    fn write<L: Lanes, P: Pod, T: Pod>(&self, index: usize, first: usize, packet: &P) {
        scatter::<L, P, T>(
            packet,
            #[inline(always)]
            |lane, value| {
                let pieces: &Cell<[[u8; SIZE]]> = &self.lanes[lane][index];
                if first == 0 {
                    prefetch_after(&self.lanes[lane][index], Self::AHEAD * SIZE * PIECES);
                }
                for (piece, &bytes) in bytes_of(&value).as_chunks().0.iter().enumerate() {
                    pieces.as_slice_of_cells()[first + piece].set(bytes);
                }
            },
        );
    }
}
