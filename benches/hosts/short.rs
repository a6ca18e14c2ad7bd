//! Calls on a few entities, as an ECS's small tables give.

use std::hint::black_box;

use bytemuck::must_cast_slice;
use swathe::{Kernels, Mat4, Quat, Vec3};
use swathe_catalogue::Random;

use crate::{compare, draw};

/// So many tables take turns, that no call waits for the last one's results.
const TABLES: usize = 64;

pub fn report(kernels: Kernels) {
    let matrix = Random::new(1, false).matrix();
    let glam_matrix = glam::Mat4::from(matrix);
    for len in [4, 8, 12, 20, 100] {
        let points: Vec<Vec3> = draw(TABLES * len, 2, Random::point);
        race(
            "transform_points",
            len,
            must_cast_slice(&points),
            |points: &[glam::Vec3], out| {
                let matrix = *black_box(&glam_matrix);
                out.iter_mut()
                    .zip(points)
                    .for_each(|(out, &point)| *out = matrix.transform_point3(point));
            },
            |points, out| {
                black_box(&kernels).transform_points(black_box::<&Mat4>(&matrix), points, out)
            },
        );
    }

    let target = Random::new(1, false).rotation();
    for len in [4, 20] {
        let rotations: Vec<Quat> = draw(TABLES * len, 2, Random::rotation);
        race(
            "slerp",
            len,
            &rotations.into_iter().map(Into::into).collect::<Vec<glam::Quat>>(),
            |rotations, out| {
                out.iter_mut()
                    .zip(rotations)
                    .for_each(|(out, from)| *out = from.slerp(target.into(), 0.3));
            },
            |rotations, out| kernels.slerp(rotations, target, 0.3, out),
        );
    }
}

fn race<T: Copy>(
    name: &str,
    len: usize,
    values: &[T],
    plain: impl Fn(&[T], &mut [T]),
    pass: impl Fn(&[T], &mut [T]),
) {
    #[inline(never)]
    fn each_table<T>(len: usize, values: &[T], out: &mut [T], system: impl Fn(&[T], &mut [T])) {
        for (values, out) in values.chunks_exact(len).zip(out.chunks_exact_mut(len)) {
            system(values, out);
        }
    }

    let (mut plain_out, mut out) = (values.to_vec(), values.to_vec());
    compare(
        &format!("{name}, slices of {len}"),
        values.len(),
        &mut [
            ("glam", &mut || each_table(black_box(len), values, &mut plain_out, &plain)),
            ("swathe", &mut || each_table(black_box(len), values, &mut out, &pass)),
        ],
    );
}
