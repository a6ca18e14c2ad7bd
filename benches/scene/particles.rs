//! Colour and size over life, and removing the dead, for 200,000 particles.

use std::hint::black_box;

use swathe::{AnimationCurve, Mask, Vec3, Vec4, VectorCurve};
use swathe_catalogue::Random;

use crate::{job, race};

const LEN: usize = 200_000;
const CELLS: usize = 256;

pub fn run() {
    over_life();
    removal();
}

fn over_life() {
    let (kernels, random) = (crate::arguments::kernels(), &mut Random::new(0, false));
    let ages: &Vec<f32> = &(0..LEN).map(|_| random.between(0.0, 1.0)).collect();
    let keys = [0.0, 0.2, 0.7, 1.0].map(|age| (age, random.direction().abs().extend(1.0 - age)));
    let colour = &VectorCurve::smooth(&keys).expect("the ages rise");
    let size = &AnimationCurve::smooth(&[(0.0, 0.1), (0.3, 1.0), (1.0, 0.4)]).expect("they rise");
    let colour_table = colour.bake(1.0 / 512.0).expect("it is gentle");
    let size_table = size.bake(0.001).expect("it is gentle");
    let row =
        |age: f32| (bytemuck::cast::<_, glam::Vec4>(colour.evaluate(age)), size.evaluate(age));
    let table: Vec<_> = (0..CELLS + 2).map(|cell| row(cell as f32 / CELLS as f32)).collect();

    let outputs = || (vec![Vec4::ZERO; LEN], vec![0.0; LEN]);
    let (mut plain, mut baked, mut exact) = (outputs(), outputs(), outputs());
    let mut apart = [(); 5].map(|()| vec![0.0; LEN]);
    race(
        "Colour and size over life",
        [
            job("a glam table, interpolated", || {
                let (colours, sizes) = black_box(&mut plain);
                for ((age, colour), size) in ages.iter().zip(colours).zip(sizes) {
                    let place = age.clamp(0.0, 1.0) * CELLS as f32;
                    let cell = place as u32;
                    let (from, to) = (table[cell as usize], table[cell as usize + 1]);
                    let share = place - cell as f32;
                    *colour = bytemuck::cast(from.0.lerp(to.0, share));
                    *size = from.1 + (to.1 - from.1) * share;
                }
            }),
            job("two baked curves", || {
                kernels.evaluate_baked_curve(&colour_table, ages, &mut baked.0);
                kernels.evaluate_baked_curve(&size_table, ages, &mut baked.1);
            }),
            job("two exact curves", || {
                kernels.evaluate_vector_curve(colour, ages, &mut exact.0);
                kernels.evaluate_curve(size, ages, &mut exact.1);
            }),
            job("five exact curves", || {
                for (curve, out) in colour.components().iter().chain([size]).zip(&mut apart) {
                    kernels.evaluate_curve(curve, ages, out);
                }
            }),
        ],
    );
}

/// Each job removes from slices, so that its arrays keep their length.
fn removal() {
    let (kernels, random) = (crate::arguments::kernels(), &mut Random::new(0, false));
    for odds in [100, 4] {
        let dead: &Mask = &(0..LEN).map(|_| random.bits().is_multiple_of(odds)).collect();
        let arrays = || (vec![Vec3::ONE; LEN], vec![Vec3::ONE; LEN], vec![1.0_f32; LEN]);
        let (mut plain, mut ordered, mut swapped) = (arrays(), arrays(), arrays());
        race(
            &format!("Removing one in {odds} from three arrays"),
            [
                job("the plain loop, in order", || {
                    let ((a, b, c), mut kept) = (black_box(&mut plain), 0);
                    for (index, is_dead) in dead.iter().enumerate() {
                        (a[kept], b[kept], c[kept]) = (a[index], b[index], c[index]);
                        kept += usize::from(!is_dead);
                    }
                }),
                job("remove", || {
                    let (a, b, c) = &mut ordered;
                    kernels.remove(dead, (&mut a[..], &mut b[..], &mut c[..]));
                }),
                job("swap_remove", || {
                    let (a, b, c) = &mut swapped;
                    kernels.swap_remove(dead, (&mut a[..], &mut b[..], &mut c[..]));
                }),
            ],
        );
    }
}
