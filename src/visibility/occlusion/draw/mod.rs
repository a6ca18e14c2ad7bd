//! Drawing placed occluders from near to far, without the chunks that are hidden already.
//!
//! A hidden chunk would change no pixel, and a pixel keeps the greatest nearness that it is given. So the
//! order only saves time, and threads that each draw their own strips make the same picture as one.

mod canvas;
mod chunk;
mod clip;
mod edges;
mod pen;

use arrayvec::ArrayVec;

pub(super) use self::canvas::{Canvas, UNTOUCHED};
use self::chunk::draw_chunk;
use self::pen::Notes;
use super::lens::{Footprints, Lens, OWN};
use super::mesh::Occluder;
use super::projection::Projection;
use crate::engine::{compiled, dispatched};
use crate::lanes::AabbxN;
use crate::spatial::bits::lanes_of;
use crate::spatial::walk::{Branch, Verdict, Visitor, walk};
use crate::{Aabb, Affine3, Kernels, LaneMask, Lanes};

/// A buffer with fewer pixels leaves out no more than one with this many.
const USUAL_PIXELS: f32 = 512.0 * 288.0;

/// The placements that are sorted at a time. They borrow their occluders, so they wait on the stack.
pub(super) type Queue<'a> = ArrayVec<Placed<'a>, 512>;

pub(super) struct Placed<'a> {
    pub(super) occluder: &'a Occluder,
    pub(super) placement: Affine3,
    /// Of the middle of its box, ahead of the eye.
    pub(super) distance: f32,
}

dispatched! {
    /// Returns whether a box, in the space of `lens`, may be seen in the canvas.
    fn is_shown(canvas: &Canvas<'_>, lens: &Lens, aabb: Aabb) -> bool {
        canvas.depths().show(&lens.boxes(AabbxN::<L>::splat(aabb), OWN), 1) != 0
    }
}

compiled! {
    pub(super) fn draw_all(
        kernels: Kernels,
        canvas: &mut Canvas<'_>,
        view: &Projection,
        queue: &[Placed<'_>],
    ) {
        let (lens, notes) = (Lens::new(view, view.origin), &mut { Notes::BLANK });
        for &Placed { occluder, ref placement, .. } in queue {
            if is_shown(kernels, canvas, &lens, placement.transform_aabb(occluder.bounds())) {
                let projection = view.placed(placement);
                let lens = Lens::new(&projection, occluder.bounds().center());
                let zoom = lens.zoom();
                let mut drawing =
                    Drawing { kernels, canvas, notes, occluder, projection, lens, zoom };
                draw_placed(kernels, &mut drawing);
            }
        }
    }
}

dispatched! {
    fn draw_placed(drawing: &mut Drawing<'_, '_>) {
        let occluder = drawing.occluder;
        walk::<L, _>(occluder, occluder.root(), drawing);
    }
}

/// Visits the chunks of one placed occluder.
struct Drawing<'a, 'b> {
    kernels: Kernels,
    canvas: &'a mut Canvas<'b>,
    notes: &'a mut Notes,
    occluder: &'a Occluder,
    projection: Projection,
    lens: Lens,
    zoom: f32,
}

impl Drawing<'_, '_> {
    /// Returns which children of a branch are large enough in the view to be worth drawing.
    #[inline(always)]
    fn worthwhile<L: Lanes>(&self, branch: &Branch<'_>, footprints: &Footprints<L>) -> u32 {
        let Projection { is_perspective, half_size, .. } = self.projection;
        let scale = if is_perspective { footprints.nearness } else { L::splat(1.0) };
        let sizes =
            L::Mask::from_bitmask(branch.leaves).select(footprints.area, scale * scale * self.zoom);
        let sizes = sizes * (USUAL_PIXELS / (4.0 * half_size.x * half_size.y)).max(1.0);
        let mut worthwhile = 0;
        for lane in lanes_of(footprints.in_view & branch.used) {
            let threshold =
                self.occluder.threshold(branch.children[lane], branch.leaves >> lane & 1 != 0);
            worthwhile |= u32::from(sizes.lane(lane) >= threshold) << lane;
        }
        worthwhile
    }
}

impl Visitor for Drawing<'_, '_> {
    const NEAREST_FIRST: bool = true;

    #[inline(always)]
    fn test<L: Lanes>(&mut self, branch: &Branch<'_>, _: bool) -> Verdict<L> {
        let boxes = branch.boxes.load::<L>();
        let footprints = self.lens.boxes(boxes, OWN);
        let worthwhile = self.worthwhile(branch, &footprints);
        let wanted = self.canvas.depths().show(&footprints, worthwhile);
        Verdict { wanted, inside: 0, distances: self.lens.distance(boxes.center()).min(f32::MAX) }
    }

    #[inline(always)]
    fn visit<L: Lanes>(&mut self, leaf: u32, _: f32, _: bool) {
        let chunk = &self.occluder.chunks[leaf as usize];
        // The chunks that were drawn since its test may hide it.
        if is_shown(self.kernels, self.canvas, &self.lens, chunk.bounds) {
            draw_chunk(
                self.kernels,
                self.canvas,
                self.notes,
                &self.projection,
                self.occluder,
                chunk,
            );
        }
    }
}
