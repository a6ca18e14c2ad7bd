//! What can be had of a posed character.

use core::{fmt, mem};

use bytemuck::{Pod, bytes_of, cast_slice_mut, must_cast_slice, try_cast_slice_mut};
use swathe_simd::layout;
use swathe_simd::shared::{components, enclosing, prefetch};

use super::room::Room;
use crate::animation::skin::SKINNING_SLACK;
use crate::animation::{LANES, pose};
use crate::draw::{Columns4x4, Format, Rows3x4, Rows4x4};
use crate::engine::dispatched;
use crate::lanes::{AabbxN, Mat4xN};
use crate::{
    Aabb, Affine3, Affine3xN, Kernels, LaneMask, MatrixLayout, Skeleton, Skin, Transform, Vec3,
};

/// Something for an [`Animator`](crate::Animator) to write, and where.
///
/// Characters follow each other with no gaps from the start of the slice, which may be longer than
/// they need. All but [`locals`](Self::locals) are in model space, or in world space for a crowd that
/// is [`placed`](crate::Crowd::placed).
pub struct PoseOutput<'a> {
    kind: Kind<'a>,
    bytes: &'a mut [u8],
    /// The bytes for each character, once the skeleton is known.
    stride: usize,
}

#[derive(Clone, Copy, Debug)]
enum Kind<'a> {
    Locals,
    Joints,
    Joint(usize),
    Palettes(&'a Skin, Option<MatrixLayout>),
    Bounds(&'a [Aabb]),
}

impl<'a> PoseOutput<'a> {
    #[inline]
    fn new(kind: Kind<'a>, values: &'a mut [impl Pod]) -> Self {
        Self { kind, bytes: cast_slice_mut(values), stride: 0 }
    }

    /// Each joint's local transform. Change them, as by IK, and hand them back in a [`PoseLayer::from_pose`](crate::PoseLayer::from_pose).
    #[inline]
    #[must_use]
    pub fn locals(locals: &'a mut [Transform]) -> Self {
        Self::new(Kind::Locals, locals)
    }

    /// Each joint's transform.
    #[inline]
    #[must_use]
    pub fn joints(joints: &'a mut [Affine3]) -> Self {
        Self::new(Kind::Joints, joints)
    }

    /// One joint's transform for each character, such as to put a sword in each hand.
    #[doc(alias = "attachment", alias = "socket")]
    #[inline]
    #[must_use]
    pub fn joint(joint: usize, transforms: &'a mut [Affine3]) -> Self {
        Self::new(Kind::Joint(joint), transforms)
    }

    /// Each character's palette for `skin`, as [`Kernels::skin`] takes it.
    #[inline]
    #[must_use]
    pub fn palettes(skin: &'a Skin, palettes: &'a mut [Affine3]) -> Self {
        Self::new(Kind::Palettes(skin, None), palettes)
    }

    /// The same for a GPU. The buffer may hold bytes at any alignment, or any other plain type. It is
    /// written in order and never read, so it may be write-combined memory.
    #[inline]
    #[must_use]
    pub fn packed_palettes(
        skin: &'a Skin,
        layout: MatrixLayout,
        buffer: &'a mut [impl Pod],
    ) -> Self {
        Self::new(Kind::Palettes(skin, Some(layout)), buffer)
    }

    /// A box around each character, for culling or an [`AabbTree`](crate::AabbTree). `joint_boxes` has
    /// one for each joint, in its own space. With those of [`Skin::enclose`], no skinned vertex is outside.
    ///
    /// A character with NaN in a joint that has a box gets a box of NaN, which culling keeps.
    #[inline]
    #[must_use]
    pub fn bounds(joint_boxes: &'a [Aabb], bounds: &'a mut [Aabb]) -> Self {
        Self::new(Kind::Bounds(joint_boxes), bounds)
    }

    #[inline]
    pub(super) fn needs_joints(&self) -> bool {
        !matches!(self.kind, Kind::Locals)
    }

    /// Checks that it suits `skeleton`, and has room for `characters`.
    #[track_caller]
    pub(super) fn prepare(&mut self, name: &str, skeleton: &Skeleton, characters: usize) {
        let (joints, matrix) = (skeleton.len(), size_of::<Affine3>());
        let (what, count, size) = match self.kind {
            Kind::Locals => ("local transforms", joints, size_of::<Transform>()),
            Kind::Joints => ("joints", joints, matrix),
            Kind::Joint(joint) => {
                skeleton.check_joint(name, joint);
                ("joints", 1, matrix)
            }
            Kind::Palettes(skin, layout) => {
                skeleton.check_list(name, "skin's skeleton", skin.joint_count());
                ("palette matrices", skin.len(), layout.map_or(matrix, MatrixLayout::bytes))
            }
            Kind::Bounds(boxes) => {
                skeleton.check_list(name, "list of boxes", boxes.len());
                ("bounds", 1, size_of::<Aabb>())
            }
        };
        let (needed, room) = (characters.saturating_mul(count), self.bytes.len() / size);
        assert!(
            needed <= room,
            "{name}: an output has room for {room} {what}, but needs it for {needed}"
        );
        self.stride = count * size;
    }

    #[inline]
    pub(super) fn reborrow(&mut self) -> PoseOutput<'_> {
        PoseOutput { kind: self.kind, bytes: self.bytes, stride: self.stride }
    }

    /// Returns the room of one character.
    #[inline]
    pub(super) fn character(&mut self, index: usize) -> PoseOutput<'_> {
        let bytes = &mut self.bytes[index * self.stride..][..self.stride];
        PoseOutput { kind: self.kind, bytes, stride: self.stride }
    }

    /// Asks for its memory, so that it arrives while the character is being posed.
    #[inline]
    pub(super) fn prefetch(&self) {
        self.bytes.iter().step_by(64).for_each(prefetch);
    }

    /// Takes the room of the first few characters from it.
    #[inline]
    pub(super) fn split_off_front(&mut self, characters: usize) -> Self {
        let bytes;
        (bytes, self.bytes) = mem::take(&mut self.bytes).split_at_mut(characters * self.stride);
        Self { bytes, ..*self }
    }

    /// Writes the character in `room`. It must have room for just one.
    #[inline]
    pub(super) fn write(self, kernels: Kernels, room: &Room) {
        match self.kind {
            Kind::Joints => write_each(self.bytes, |joint| room.joints[joint].unpadded()),
            Kind::Joint(joint) => write_each(self.bytes, |_| room.joints[joint].unpadded()),
            _ if kernels.dispatcher.is_scalar() => self.write_singly(room),
            Kind::Locals => write_locals(kernels, room, self.bytes),
            Kind::Palettes(skin, layout) => write_palette(kernels, room, skin, layout, self.bytes),
            Kind::Bounds(boxes) => {
                write_each(self.bytes, |_| with_slack(bounds(kernels, room, boxes)))
            }
        }
    }

    fn write_singly(self, room: &Room) {
        let joint = |joint: usize| room.joints[joint].unpadded();
        match self.kind {
            Kind::Palettes(skin, layout) => {
                let matrix = |index| joint(skin.entry(index).0) * skin.entry(index).1;
                match layout {
                    None => write_each(self.bytes, matrix),
                    Some(MatrixLayout::Rows3x4) => {
                        write_each(self.bytes, |it| Rows3x4::gathered(&matrix(it)))
                    }
                    Some(MatrixLayout::Columns4x4) => {
                        write_each(self.bytes, |it| Columns4x4::gathered(&matrix(it)))
                    }
                    Some(MatrixLayout::Rows4x4) => {
                        write_each(self.bytes, |it| Rows4x4::gathered(&matrix(it)))
                    }
                }
            }
            Kind::Bounds(boxes) => {
                let carried =
                    boxes.iter().enumerate().map(|(index, &it)| joint(index).transform_aabb(it));
                let is_known = !carried.clone().any(|it| it.min.x.is_nan());
                let bounds = is_known.then(|| carried.fold(Aabb::EMPTY, Aabb::union));
                write_each(self.bytes, |_| with_slack(bounds));
            }
            _ => {
                write_each(self.bytes, |joint| room.blend.locals[joint / LANES].lane(joint % LANES))
            }
        }
    }
}

#[inline(always)]
fn write_each<T: Pod>(bytes: &mut [u8], value: impl Fn(usize) -> T) {
    for (index, slot) in bytes.chunks_exact_mut(size_of::<T>()).enumerate() {
        slot.copy_from_slice(bytes_of(&value(index)));
    }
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
    fn write_locals(room: &Room, bytes: &mut [u8]) {
        const SIZE: usize = size_of::<Transform>();
        let spare = &mut [0.0; _];
        for (bytes, locals) in bytes.chunks_mut(LANES * SIZE).zip(&room.blend.locals) {
            write_group(bytes, SIZE, spare, #[inline(always)] |floats| {
                layout::store_rows::<L, _>(&pose::load::<L>(locals), floats);
            });
        }
    }
}

dispatched! {
    fn write_palette(room: &Room, skin: &Skin, layout: Option<MatrixLayout>, bytes: &mut [u8]) {
        let (size, spare) = (layout.map_or(size_of::<Affine3>(), MatrixLayout::bytes), &mut [0.0; _]);
        let groups = skin.joints.as_chunks::<LANES>().0.iter().zip(&skin.inverse_binds);
        for (bytes, (joints, inverse_binds)) in bytes.chunks_mut(LANES * size).zip(groups) {
            let joints = Affine3xN::from_mat4(layout::lookup::<L, _, Mat4xN<L>>(&room.joints, joints));
            let palette = joints.mul_affine3(&layout::load_packets::<L, _>(components(inverse_binds)));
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
    fn bounds(room: &Room, boxes: &[Aabb]) -> Option<Aabb> {
        let (mut all, mut unknown) = (AabbxN::<L>::splat(Aabb::EMPTY), L::Mask::splat(false));
        for group in 0..room.blend.locals.len() {
            let carried = room.load_joints::<L>(group).transform_aabb(pose::load_group::<L, _>(boxes, group));
            let is_joint = layout::first_lanes::<L>(boxes.len() - group * LANES);
            unknown |= is_joint & carried.min.x.cmpne(carried.min.x);
            all = AabbxN::select(is_joint, AabbxN::new(all.min.min(carried.min), all.max.max(carried.max)), all);
        }
        (!unknown.any()).then_some(enclosing(all))
    }
}

/// Allows for the rounding in a vertex's sum of matrices.
#[inline]
fn with_slack(bounds: Option<Aabb>) -> Aabb {
    match bounds {
        Some(bounds) if bounds.is_empty() => bounds,
        Some(bounds) => bounds.expanded(bounds.min.abs().max(bounds.max.abs()) * SKINNING_SLACK),
        None => Aabb::new(Vec3::NAN, Vec3::NAN),
    }
}

impl fmt::Debug for PoseOutput<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PoseOutput")
            .field("kind", &self.kind)
            .field("bytes", &self.bytes.len())
            .finish()
    }
}
