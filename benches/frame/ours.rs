//! The frame with swathe.

use swathe::traits::Row;
use swathe::{Affine3, Batch, Element, Hierarchy, Input, Kernels, Mask, Output};

use crate::scene::{DT, Frame, SHARPNESS, Scene, VIEWS};

/// How the frame keeps its arrays.
pub trait Layout {
    type Of<T: Element + Row<T>>: Input<T> + Output<T> + FromIterator<T> + 'static;
}

pub enum Columns {}
pub enum Slices {}

impl Layout for Columns {
    type Of<T: Element + Row<T>> = Batch<T>;
}

impl Layout for Slices {
    type Of<T: Element + Row<T>> = Vec<T>;
}

fn array<L: Layout, T: Element + Row<T>>(values: impl Iterator<Item = T>) -> L::Of<T> {
    values.collect()
}

pub fn frame<L: Layout>(kernels: Kernels, scene: &Scene) -> Frame<'_> {
    let hierarchy = Hierarchy::from_indices(&scene.parents).expect("the scene is made of trees");
    let scales = array::<L, _>(scene.locals.iter().map(|local| local.scale));
    let rotations = array::<L, _>(scene.locals.iter().map(|local| local.rotation));
    let mut translations = array::<L, _>(scene.locals.iter().map(|local| local.translation));
    let targets = array::<L, _>(scene.targets.iter().copied());
    let boxes = array::<L, _>(scene.boxes.iter().copied());
    let mut world = array::<L, _>(std::iter::repeat_n(Affine3::IDENTITY, scene.len()));
    let mut visible = vec![Mask::new(scene.len()); VIEWS];
    let mut lists = vec![vec![0; scene.len()]; VIEWS];

    Box::new(move || {
        kernels.damp(&mut translations, &targets, SHARPNESS, DT);
        kernels.propagate(&hierarchy, (&scales, &rotations, &translations), &mut world);
        kernels.local_aabbs_in_frusta(&scene.views, &world, &boxes, &mut visible);
        visible.iter().zip(&mut lists).map(|(mask, list)| mask.write_indices(list)).sum()
    })
}
