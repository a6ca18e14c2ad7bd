//! What can be had of a posed character.

use core::{fmt, mem};

use bytemuck::{Pod, bytes_of, cast_slice_mut};
use swathe_simd::shared::prefetch;

use crate::animation::skin::SKINNING_SLACK;
use crate::{Aabb, Affine3, MatrixLayout, Skeleton, Skin, Transform, Vec3};

/// Something for an [`Animator`](crate::Animator) to write, and where.
///
/// Characters follow each other with no gaps from the start of the slice, which may be longer than
/// they need. All but [`locals`](Self::locals) are in model space, or in world space for a crowd that
/// is [`placed`](crate::Crowd::placed).
pub struct PoseOutput<'a> {
    pub(super) kind: Kind<'a>,
    pub(super) bytes: &'a mut [u8],
    /// The bytes for each character, once the skeleton is known.
    pub(super) stride: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind<'a> {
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

    /// Each joint's local transform. Change them, and hand them back in a [`PoseLayer::from_pose`](crate::PoseLayer::from_pose).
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

    /// Each character's palette for `skin`, as [`Kernels::skin`](crate::Kernels::skin) takes it.
    #[inline]
    #[must_use]
    pub fn palettes(skin: &'a Skin, palettes: &'a mut [Affine3]) -> Self {
        Self::new(Kind::Palettes(skin, None), palettes)
    }

    /// The same for a GPU. The buffer may hold bytes at any alignment, or any other plain type. It is
    /// never read, and each palette is written in order, so it may be write-combined memory.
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

    /// Returns the room of `count` characters, from the one at `first` on.
    #[inline]
    pub(super) fn characters(&mut self, first: usize, count: usize) -> PoseOutput<'_> {
        let bytes = &mut self.bytes[first * self.stride..][..count * self.stride];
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
}

#[inline(always)]
pub(super) fn write_each<T: Pod>(bytes: &mut [u8], value: impl Fn(usize) -> T) {
    for (index, slot) in bytes.chunks_exact_mut(size_of::<T>()).enumerate() {
        slot.copy_from_slice(bytes_of(&value(index)));
    }
}

/// Allows for the rounding in a vertex's sum of matrices.
#[inline]
pub(super) fn with_slack(bounds: Option<Aabb>) -> Aabb {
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
