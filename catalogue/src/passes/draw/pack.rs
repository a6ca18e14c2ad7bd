use bytemuck::{must_cast_slice, must_cast_slice_mut, pod_read_unaligned};
use swathe::{Affine3, Mask, Mat4, MatrixLayout};

use crate::data::Data;
use crate::passes::algebra::compose::affine;
use crate::plan::Setup;
use crate::store::Store;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("pack_matrices/rows3x4", |setup| all(setup, MatrixLayout::Rows3x4), 0x3787_a57e_4da9_d07e),
    Pass::new("pack_matrices/columns4x4", |setup| all(setup, MatrixLayout::Columns4x4), 0x7c34_0bd1_7f64_8982),
    Pass::new("pack_matrices/rows4x4", |setup| all(setup, MatrixLayout::Rows4x4), 0x4c71_f932_daaa_0e16),
    Pass::new("pack_matrices_among/rows3x4", |setup| chosen(setup, MatrixLayout::Rows3x4), 0x50aa_45cb_6853_5b5e),
    Pass::new("pack_matrices_among/columns4x4", |setup| chosen(setup, MatrixLayout::Columns4x4), 0xd13b_54d7_1e44_40a2),
];

fn all(setup: &mut Setup, layout: MatrixLayout) -> Trial {
    let maps = setup.state(affine);
    let expected = numbers(layout, maps.drawn().iter().copied());
    Trial::expect(Upload::new(expected.len(), &mut setup.random), |i, _| expected[i]).from(
        move |kernels, upload| {
            assert_eq!(kernels.pack_matrices(layout, &maps, upload.bytes_mut()), maps.len());
        },
    )
}

/// Ordinarily half are chosen.
fn chosen(setup: &mut Setup, layout: MatrixLayout) -> Trial {
    let (maps, mut chosen) = (setup.input(affine), Mask::clone(&setup.mask()));
    if setup.random.rarely(2) {
        let (usual, odds) = (setup.random.rarely(2), setup.random.pick(&[4, 100]));
        (0..chosen.len()).for_each(|index| chosen.set(index, usual != setup.random.rarely(odds)));
    }
    let expected = numbers(layout, chosen.iter_ones().map(|index| maps[index]));
    let count = chosen.count_ones();
    Trial::expect(Upload::new(expected.len(), &mut setup.random), |i, _| expected[i]).from(
        move |kernels, upload| {
            let buffer = upload.bytes_mut();
            assert_eq!(kernels.pack_matrices_among(layout, &maps, &chosen, buffer), count);
        },
    )
}

fn numbers(layout: MatrixLayout, maps: impl Iterator<Item = Affine3>) -> Vec<f32> {
    let entry = |matrix: Mat4, index: usize| match layout {
        MatrixLayout::Columns4x4 => matrix.col(index / 4)[index % 4],
        _ => matrix.col(index % 4)[index / 4],
    };
    let count = layout.bytes() / size_of::<f32>();
    maps.flat_map(|map| (0..count).map(move |index| entry(map.into(), index))).collect()
}

/// A buffer of floats with room to spare, which a hostile source does not align.
struct Upload {
    words: Vec<u32>,
    /// The byte at which the floats start.
    start: usize,
    len: usize,
}

impl Upload {
    const GUARD: u8 = 0xa5;

    fn new(len: usize, random: &mut Random) -> Self {
        let start = if random.rarely(2) { random.pick(&[1, 2, 3, 4]) } else { 0 };
        let mut upload = Self { words: vec![0; len + 32], start, len };
        upload.restore();
        upload
    }

    fn bytes(&self) -> &[u8] {
        must_cast_slice(&self.words)
    }

    fn bytes_mut(&mut self) -> &mut [u8] {
        &mut must_cast_slice_mut(&mut self.words)[self.start..]
    }
}

impl Store for Upload {
    type Value = f32;

    fn len(&self) -> usize {
        self.len
    }

    fn get(&self, index: usize) -> f32 {
        pod_read_unaligned(&self.bytes()[self.start + 4 * index..][..4])
    }

    fn write_bits(value: &f32, bits: &mut Vec<u32>) {
        Data::<f32>::write_bits(value, bits);
    }

    fn restore(&mut self) {
        self.words.fill(u32::from_ne_bytes([Self::GUARD; 4]));
    }

    fn guards_hold(&self) -> bool {
        let (before, rest) = self.bytes().split_at(self.start);
        before.iter().chain(&rest[4 * self.len..]).all(|&byte| byte == Self::GUARD)
    }
}
