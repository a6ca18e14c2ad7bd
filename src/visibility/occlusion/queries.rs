//! Testing boxes and spheres against a buffer that has been drawn.

use alloc::vec::Vec;

use super::OcclusionBuffer;
use super::lens::{ENCLOSING, OWN};
use crate::checks::check_indices;
use crate::data::view::{Limit, MaskMut};
use crate::engine::{dispatched, passes};
use crate::lanes::{AabbxN, SpherexN};
use crate::spatial::probes::Region;
use crate::{Aabb, Input, LaneMask, Lanes, Mask, MaskOutput, Picked, Sphere};

/// # Testing
///
/// A shape is *visible* unless it is behind the occluders, beside the view, behind the eye of a
/// perspective, or beyond the far plane. The near plane culls nothing, since a shadow pass renders the
/// casters before it. A shape that is not finite is visible, and an empty one is not.
impl OcclusionBuffer {
    /// Sets each box's bit to whether it may be visible.
    ///
    /// # Panics
    ///
    /// If the lengths differ.
    #[track_caller]
    pub fn visible_aabbs(&self, aabbs: impl Input<Aabb>, visible: &mut impl MaskOutput) {
        self.kernels.visible_aabbs("OcclusionBuffer::visible_aabbs", self, aabbs, visible);
    }

    /// Sets each sphere's bit to whether it may be visible.
    ///
    /// # Panics
    ///
    /// If the lengths differ.
    #[track_caller]
    pub fn visible_spheres(&self, spheres: impl Input<Sphere>, visible: &mut impl MaskOutput) {
        self.kernels.visible_spheres("OcclusionBuffer::visible_spheres", self, spheres, visible);
    }

    /// Removes the indices of hidden boxes from `list`, and keeps the order of the rest.
    ///
    /// # Panics
    ///
    /// If an index is out of range. The list is then as it was.
    #[track_caller]
    pub fn retain_visible_aabbs(&self, aabbs: impl Input<Aabb>, list: &mut Vec<u32>) {
        check_indices("OcclusionBuffer::retain_visible_aabbs", list, aabbs.view().len());
        retain(list, |some, visible| self.visible_aabbs(Picked::new(&aabbs, some), visible));
    }

    /// Removes the indices of hidden spheres from `list`, and keeps the order of the rest.
    ///
    /// # Panics
    ///
    /// If an index is out of range. The list is then as it was.
    #[track_caller]
    pub fn retain_visible_spheres(&self, spheres: impl Input<Sphere>, list: &mut Vec<u32>) {
        check_indices("OcclusionBuffer::retain_visible_spheres", list, spheres.view().len());
        retain(list, |some, visible| self.visible_spheres(Picked::new(&spheres, some), visible));
    }

    /// Returns whether one box may be visible.
    #[inline]
    #[must_use]
    pub fn is_aabb_visible(&self, aabb: Aabb) -> bool {
        one_aabb(self.kernels, self, aabb)
    }

    /// Returns whether one sphere may be visible.
    #[inline]
    #[must_use]
    pub fn is_sphere_visible(&self, sphere: Sphere) -> bool {
        one_sphere(self.kernels, self, sphere)
    }

    /// Returns which of the `wanted` lanes have a box that [`visible_aabbs`](Self::visible_aabbs) keeps.
    #[inline(always)]
    pub(crate) fn shows<L: Lanes>(&self, boxes: AabbxN<L>, wanted: u32) -> u32 {
        self.depths().show(&self.lens.boxes(boxes, OWN), wanted)
    }

    /// Returns which of the `wanted` lanes have a box within which `shows` may keep some box.
    #[inline(always)]
    pub(crate) fn may_show_within<L: Lanes>(&self, boxes: AabbxN<L>, wanted: u32) -> u32 {
        self.depths().show(&self.lens.boxes(boxes, ENCLOSING), wanted)
    }

    #[inline(always)]
    fn shows_spheres<L: Lanes>(&self, spheres: SpherexN<L>, wanted: u32) -> u32 {
        self.depths().show(&self.lens.spheres(spheres), wanted)
    }
}

dispatched! {
    fn one_aabb(buffer: &OcclusionBuffer, aabb: Aabb) -> bool {
        buffer.shows(AabbxN::<L>::splat(aabb), 1) != 0
    }
}

dispatched! {
    fn one_sphere(buffer: &OcclusionBuffer, sphere: Sphere) -> bool {
        buffer.shows_spheres(SpherexN::<L>::splat(sphere), 1) != 0
    }
}

impl Region for OcclusionBuffer {
    #[inline(always)]
    fn sort_out<L: Lanes>(&self, boxes: AabbxN<L>) -> (L::Mask, L::Mask) {
        (L::Mask::from_bitmask(self.may_show_within(boxes, !0)), L::Mask::splat(false))
    }

    #[inline(always)]
    fn keeps<L: Lanes>(&self, boxes: AabbxN<L>) -> L::Mask {
        L::Mask::from_bitmask(self.shows(boxes, !0))
    }
}

/// A pass copies what it takes by a plain reference.
type Borrowed<'a> = &'a OcclusionBuffer;

passes! {
    fn visible_aabbs(name: &str, buffer: Borrowed<'_>, aabbs: in Aabb, visible: out bool) {
        Broad => buffer.is_aabb_visible(aabbs),
        lanes => L::Mask::from_bitmask(buffer.shows(aabbs, !0));
    }

    fn visible_spheres(name: &str, buffer: Borrowed<'_>, spheres: in Sphere, visible: out bool) {
        Broad => buffer.is_sphere_visible(spheres),
        lanes => L::Mask::from_bitmask(buffer.shows_spheres(spheres, !0));
    }
}

/// Keeps the entries of `list` whose bits `test` sets. It gets a stretch of them at a time.
#[inline]
fn retain(list: &mut Vec<u32>, test: impl Fn(&[u32], &mut MaskMut<'_>)) {
    const WORDS: usize = 16;
    let mut kept = 0;
    for first in (0..list.len()).step_by(WORDS * Mask::WORD_BITS) {
        let (mut bits, len) = ([0; WORDS], (list.len() - first).min(WORDS * Mask::WORD_BITS));
        let words = &mut bits[..len.div_ceil(Mask::WORD_BITS)];
        test(&list[first..first + len], &mut MaskMut { words, len, limit: Limit::NONE });
        for position in 0..len {
            list[kept] = list[first + position];
            kept += usize::from(crate::data::mask::bit(&bits, position));
        }
    }
    list.truncate(kept);
}
