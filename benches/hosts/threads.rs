//! Two threads beside one, on a pass bound by arithmetic and on one bound by memory.

use rayon_core::ThreadPoolBuilder;
use swathe::{Batch, Kernels, Quat, Vec3};
use swathe_catalogue::Random;

use crate::{compare, draw};

pub fn report(kernels: Kernels) {
    let pool = ThreadPoolBuilder::new().num_threads(2).build().expect("two threads can start");
    let (one, two) = (kernels, kernels.parallel());
    let matrix = Random::new(1, false).matrix();

    for len in [32_768, 100_000, 1_000_000] {
        let [from, to, mut a, mut b, mut c]: [Batch<Quat>; 5] =
            [1, 2, 3, 4, 5].map(|seed| draw(len, seed, Random::rotation));
        // From outside the pool, a call also pays for going to sleep and being woken.
        compare(
            &format!("slerp, {len} entities"),
            len,
            &mut [
                ("one thread", &mut || one.slerp(&from, &to, 0.3, &mut a)),
                ("two, called from outside", &mut || {
                    pool.install(|| two.slerp(&from, &to, 0.3, &mut b))
                }),
            ],
        );
        let [points, mut d, mut e]: [Batch<Vec3>; 3] =
            [1, 2, 3].map(|seed| draw(len, seed, Random::point));
        pool.install(|| {
            compare(
                &format!("slerp, {len} entities"),
                len,
                &mut [
                    ("one thread", &mut || one.slerp(&from, &to, 0.3, &mut a)),
                    ("two, called from one of them", &mut || two.slerp(&from, &to, 0.3, &mut c)),
                ],
            );
            compare(
                &format!("transform_points, {len} entities"),
                len,
                &mut [
                    ("one thread", &mut || one.transform_points(&matrix, &points, &mut d)),
                    ("two, called from one of them", &mut || {
                        two.transform_points(&matrix, &points, &mut e)
                    }),
                ],
            );
        });
    }
}
