//! Drawing placed occluders from near to far, without the chunks that are hidden already.
//!
//! A hidden chunk would change no pixel, and a pixel keeps the greatest nearness that it is given. So the
//! order only saves time, and threads that each draw their own strips make the same picture as one.

mod canvas;
mod chunk;
mod clip;

use arrayvec::ArrayVec;

pub(super) use self::canvas::{Canvas, UNTOUCHED};
use self::chunk::{Notes, draw_chunk};
use super::lens::{Lens, OWN};
use super::mesh::Occluder;
use super::projection::Projection;
use crate::engine::dispatched;
use crate::lanes::AabbxN;
use crate::spatial::walk::{Branch, Verdict, Visitor, walk};
use crate::{Aabb, Affine3, Kernels, Lanes};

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

#[inline]
pub(super) fn draw_all(
    kernels: Kernels,
    mut canvas: Canvas<'_>,
    view: &Projection,
    queue: &[Placed<'_>],
) {
    let (lens, mut notes) = (Lens::new(view, view.origin), Notes::new());
    for &Placed { occluder, ref placement, .. } in queue {
        if is_shown(kernels, &canvas, &lens, placement.transform_aabb(occluder.bounds())) {
            let projection = view.placed(placement);
            let lens = Lens::new(&projection, occluder.bounds().center());
            let (canvas, notes) = (&mut canvas, &mut notes);
            draw_placed(
                kernels,
                &mut Drawing { kernels, canvas, notes, occluder, projection, lens },
            );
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
}

impl Visitor for Drawing<'_, '_> {
    const NEAREST_FIRST: bool = true;

    #[inline(always)]
    fn test<L: Lanes>(&mut self, branch: &Branch<'_>, _: bool) -> Verdict<L> {
        let boxes = branch.boxes.load::<L>();
        let footprints = self.lens.boxes(boxes, OWN);
        // A chunk is tested when its turn comes, since those before it may hide it.
        let nodes = self.canvas.depths().show(&footprints, branch.used & !branch.leaves);
        let wanted = nodes | footprints.in_view & branch.leaves;
        Verdict { wanted, inside: 0, distances: self.lens.distance(boxes.center()).min(f32::MAX) }
    }

    #[inline(always)]
    fn visit<L: Lanes>(&mut self, leaf: u32, _: f32, _: bool) {
        let chunk = &self.occluder.chunks[leaf as usize];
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
