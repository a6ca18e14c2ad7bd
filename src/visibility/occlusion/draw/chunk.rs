//! Drawing one chunk, in steps. As one function they would overflow a small stack in an unoptimised build.

use super::canvas::{Canvas, Touched};
use super::clip::Clipper;
use super::pen::{Notes, Pen};
use crate::Kernels;
use crate::engine::dispatched;
use crate::spatial::bits::LANES;
use crate::visibility::occlusion::mesh::{Chunk, Occluder};
use crate::visibility::occlusion::projection::Projection;

#[inline]
pub(super) fn draw_chunk(
    kernels: Kernels,
    canvas: &mut Canvas<'_>,
    notes: &mut Notes,
    projection: &Projection,
    occluder: &Occluder,
    chunk: &Chunk,
) {
    let Some(clipper) = Clipper::new(projection, chunk.bounds) else { return };
    let positions = &occluder.positions[chunk.positions.clone()];
    let faces = &occluder.faces[chunk.faces.start..chunk.faces.end.next_multiple_of(LANES)];
    let pen = &mut Pen { canvas, notes, clipper, positions, faces, touched: Touched::NOTHING };
    let [easy, hard] = choose(kernels, pen, chunk.faces.len());
    if hard > 0 {
        draw_hard(kernels, pen, hard);
    }
    draw_depths(kernels, pen, easy);
    finish(kernels, pen, easy);
}

dispatched! {
    fn choose(pen: &mut Pen<'_, '_>, faces: usize) -> [usize; 2] {
        pen.project::<L>();
        pen.choose_faces::<L>(faces)
    }
}

dispatched! {
    fn draw_hard(pen: &mut Pen<'_, '_>, hard: usize) {
        pen.draw_hard_faces::<L>(hard);
    }
}

dispatched! {
    fn draw_depths(pen: &mut Pen<'_, '_>, easy: usize) {
        pen.draw_depths::<L>(easy);
    }
}

dispatched! {
    fn finish(pen: &mut Pen<'_, '_>, easy: usize) {
        pen.draw_outline::<L>(easy);
        pen.canvas.finish::<L>(&pen.touched);
    }
}
