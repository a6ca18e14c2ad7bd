//! Sorting depths with their indices. Each job starts from the depths, and ends with the indices.

use std::hint::black_box;

use swathe::{SortOrder, Sorter};
use swathe_catalogue::Random;

use crate::{Job, job, race};

pub fn run() {
    for len in [1000, 100_000] {
        let random = &mut Random::new(0, false);
        let depths: &Vec<f32> = &(0..len).map(|_| random.between(0.1, 1000.0)).collect();
        let (mut sorter, mut list) = (Sorter::new(crate::arguments::kernels()), Vec::new());
        let ours = job("Sorter", move || {
            list.clear();
            list.extend(0..len);
            sorter.sort(depths, SortOrder::Ascending, black_box(&mut list));
        });
        race(
            &format!("Sorting {len} depths"),
            [
                pairs("radsort", depths, |pairs| radsort::sort_by_key(pairs, |pair| pair.0)),
                ours,
                pairs("sort_unstable", depths, |pairs| {
                    pairs.sort_unstable_by_key(|pair| pair.0.to_bits());
                }),
            ],
        );
    }
}

fn pairs<'a>(name: &'static str, depths: &'a [f32], sort: fn(&mut [(f32, u32)])) -> Job<'a> {
    let mut pairs = Vec::new();
    job(name, move || {
        pairs.clear();
        pairs.extend(depths.iter().copied().zip(0..));
        sort(black_box(&mut pairs));
    })
}
