//! The layouts of packed matrices, spelled out, and buffers of the wrong size.

use std::panic::{AssertUnwindSafe, catch_unwind};

use swathe::{Affine3, Kernels, Mask, MatrixLayout};

use crate::support::all_kernels;

#[test]
fn each_layout_is_as_documented() {
    let map =
        Affine3::from_cols_array(&[2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13].map(|n: u8| n.into()));
    let layouts: [(_, &[u8]); 3] = [
        (MatrixLayout::Rows3x4, &[2, 5, 8, 11, 3, 6, 9, 12, 4, 7, 10, 13]),
        (MatrixLayout::Columns4x4, &[2, 3, 4, 0, 5, 6, 7, 0, 8, 9, 10, 0, 11, 12, 13, 1]),
        (MatrixLayout::Rows4x4, &[2, 5, 8, 11, 3, 6, 9, 12, 4, 7, 10, 13, 0, 0, 0, 1]),
    ];
    for kernels in all_kernels() {
        for (layout, numbers) in layouts {
            let expected: Vec<f32> = numbers.repeat(70).into_iter().map(f32::from).collect();
            let mut upload = vec![0.0_f32; expected.len()];
            assert_eq!(kernels.pack_matrices(layout, &[map; 70], &mut upload), 70);
            assert_eq!(upload, expected);
        }
    }
}

#[test]
fn a_buffer_need_hold_only_the_chosen() {
    let chosen: Mask = (0..100).map(|index| index % 50 == 7).collect();
    let pack = |buffer: &mut [u8]| {
        let maps = [Affine3::IDENTITY; 100];
        Kernels::detect().pack_matrices_among(MatrixLayout::Rows3x4, &maps, &chosen, buffer)
    };
    assert_eq!(pack(&mut [0; 96]), 2);

    let mut short = [0; 95];
    let panic = catch_unwind(AssertUnwindSafe(|| pack(&mut short))).unwrap_err();
    assert_eq!(
        *panic.downcast::<String>().unwrap(),
        "pack_matrices_among: the buffer is too small: it has 95 bytes, for 2 matrices of 48"
    );
    assert_eq!(short, [0; 95]);
}
