//! A light pass and a heavy one, on each layout, and under masks.

use std::hint::black_box;

use bytemuck::must_cast;
use swathe::data::Element;
use swathe::{Batch, Field, Input, Kernels, Mask, Mat4, Output, Quat, Structs, Vec3};
use swathe_catalogue::Random;

use crate::{LEN, compare, draw};

/// As large as Bevy's `Transform`.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
struct Component<T> {
    value: T,
    others: [f32; 8],
}

pub fn report(kernels: Kernels) {
    let matrix = Random::new(1, false).matrix();
    let glam_matrix = glam::Mat4::from_cols_array(&Mat4::to_cols_array(&matrix));
    report_pass::<Vec3>(
        "transform_points",
        Random::point,
        |points, out| kernels.transform_points(&matrix, points, out),
        |point| must_cast(glam_matrix.transform_point3(must_cast(point))),
    );

    let target = Random::new(1, false).rotation();
    report_pass::<Quat>(
        "slerp",
        Random::rotation,
        |rotations, out| kernels.slerp(rotations, target, 0.3, out),
        |rotation| must_cast(glam::Quat::slerp(must_cast(rotation), must_cast(target), 0.3)),
    );
}

fn report_pass<T: Element + swathe::data::Row<T> + swathe::data::FieldValue<T>>(
    name: &str,
    value: fn(&mut Random) -> T,
    pass: impl Fn(swathe::data::View<T>, &mut swathe::data::ViewMut<T>),
    plain: impl Fn(T) -> T,
) {
    let rows: Vec<T> = draw(LEN, 2, value);
    let columns: Batch<T> = rows.iter().copied().collect();
    let structs: Vec<_> = rows.iter().map(|&value| Component { value, others: [0.0; 8] }).collect();
    let plain_loop = |rows: &[T], out: &mut [T]| {
        black_box(out).iter_mut().zip(black_box(rows)).for_each(|(out, &row)| *out = plain(row));
    };
    let on_slices = |mask: Option<Mask>| {
        let (rows, pass, mut out) = (&rows, &pass, rows.clone());
        move || match &mask {
            Some(mask) => pass(rows.view(), &mut out.view_mut().only(mask)),
            None => pass(rows.view(), &mut out.view_mut()),
        }
    };

    let (mut rows_out, mut columns_out) = (rows.clone(), columns.clone());
    let (mut plain_structs, mut structs_out) = (structs.clone(), structs.clone());
    let mut random = Random::new(3, false);
    let mut scattered = |odds| Some((0..LEN).map(|_| random.bits().is_multiple_of(odds)).collect());
    compare(
        name,
        LEN,
        &mut [
            ("glam, slices", &mut || plain_loop(&rows, &mut rows_out)),
            ("columns", &mut || pass(columns.view(), &mut columns_out.view_mut())),
            ("slices", &mut on_slices(None)),
            ("glam, fields", &mut || {
                for (out, item) in black_box(&mut plain_structs).iter_mut().zip(&structs) {
                    out.value = plain(item.value);
                }
            }),
            ("fields", &mut || {
                let (values, out) =
                    (Field::new(&structs, |item| item.value), Structs::new(&mut structs_out));
                pass(values.view(), &mut out.field(|item| &mut item.value).view_mut());
            }),
            (
                "slices, 1 in 2, in runs of 512",
                &mut on_slices(Some((0..LEN).map(|row| row & 512 == 0).collect())),
            ),
            ("slices, 1 in 2, scattered", &mut on_slices(scattered(2))),
            ("slices, 1 in 10, scattered", &mut on_slices(scattered(10))),
            ("slices, 1 in 100, scattered", &mut on_slices(scattered(100))),
        ],
    );
}
