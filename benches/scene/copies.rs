//! Packing and compacting a fifth of the entities, beside the plain loop over the same layout.

use std::hint::black_box;

use bytemuck::Pod;
use swathe::lanes::Affine3x8;
use swathe::{Affine3, Batch, Field, Input, Mask, MatrixLayout, Picked, Slots, Vec3};
use swathe_catalogue::Random;

use crate::{job, race};

struct Entity {
    map: Affine3,
    _rest: [u32; 4],
}

pub fn run() {
    for len in [16_384, 1_000_000] {
        let random = &mut Random::new(0, false);
        let rows: Vec<Affine3> = (0..len).map(|_| random.point()).collect();
        // With one mask, the branch predictor would learn a short one by heart.
        let some = |_| (0..len).map(|_| random.bits().is_multiple_of(5)).collect();
        let masks: &Vec<Mask> = &(0..(1_000_000 / len)).map(some).collect();
        let mut list = Vec::new();
        masks[0].indices_into(&mut list);
        (1..list.len()).for_each(|index| list.swap(index, random.bits() as usize % (index + 1)));

        let batch = Batch::from(&rows[..]);
        let (columns, packets): ([&[f32]; 12], Vec<Affine3x8>) =
            (batch.columns(), batch.to_packets());
        let structs: Vec<_> = rows.iter().map(|&map| Entity { map, _rest: [0; 4] }).collect();
        let scene = Scene { len, masks, list: &list };
        scene.race("a slice", &rows, |i| rows[i]);
        scene.race("columns", &batch, |i| {
            Affine3::from_cols_array(&std::array::from_fn(|c| columns[c][i]))
        });
        scene.race("packets", &packets, |i| packets[i / 8].lane(i % 8));
        scene.race("fields", Field::new(&structs, |entity| entity.map), |i| structs[i].map);
    }
}

struct Scene<'a> {
    len: usize,
    masks: &'a [Mask],
    /// The entities of the first, shuffled.
    list: &'a [u32],
}

impl Scene<'_> {
    fn race(&self, layout: &str, maps: impl Input<Affine3>, get: impl Fn(usize) -> Affine3) {
        let (kernels, &Self { len, masks, list }) = (crate::arguments::kernels(), self);
        let (origin, format) = (black_box(Vec3::ONE), MatrixLayout::Rows3x4);
        let title = |work: &str| format!("{work}, from {len} matrices in {layout}");

        by_masks(
            &title("Compacting"),
            masks,
            &get,
            ("compact", |chosen, out| kernels.compact(&maps, chosen, out)),
        );
        by_masks(
            &title("Packing by a mask"),
            masks,
            |index| get(index).to_rows_array(),
            ("pack_matrices_among", |chosen, out| {
                kernels.pack_matrices_among(format, &maps, chosen, out)
            }),
        );

        let [mut theirs, mut ours] = [(); 2].map(|()| vec![[0.0; 16]; list.len()]);
        let plain = job("the plain loop", || {
            for (slot, &index) in black_box(&mut theirs).iter_mut().zip(list) {
                let mut map = get(index as usize);
                map.translation -= origin;
                slot[..12].copy_from_slice(&map.to_rows_array());
            }
        });
        let pass = job("pack_transforms", || {
            kernels.pack_transforms(
                format,
                Picked::new(&maps, list),
                origin,
                Slots::new(&mut ours, 64, 0),
            );
        });
        race(&title("Packing by a list"), [plain, pass]);
        assert!(theirs == ours);
    }
}

fn by_masks<T: Pod + PartialEq>(
    title: &str,
    masks: &[Mask],
    value: impl Fn(usize) -> T,
    (name, pass): (&'static str, impl Fn(&Mask, &mut [T]) -> usize),
) {
    let [mut theirs, mut ours] = [(); 2].map(|()| vec![T::zeroed(); masks[0].len() / 4]);
    let plain = |chosen: &Mask, out: &mut [T]| {
        out.iter_mut().zip(chosen.iter_ones()).for_each(|(slot, index)| *slot = value(index));
    };
    plain(&masks[0], &mut theirs);
    pass(&masks[0], &mut ours);
    assert!(theirs == ours);
    let [mut their_masks, mut our_masks] = [(); 2].map(|()| masks.iter().cycle());
    race(
        title,
        [
            job("the plain loop", || {
                plain(their_masks.next().expect("they cycle"), black_box(&mut theirs))
            }),
            job(name, || _ = pass(our_masks.next().expect("they cycle"), &mut ours)),
        ],
    );
}
