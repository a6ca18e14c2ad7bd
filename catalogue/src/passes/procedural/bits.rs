use swathe::BitFields;

use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("extract_bit_field", extract_bit_field, 0xaced_7b1c_6de6_1952),
    Pass::new("insert_bit_field", insert_bit_field, 0x3bf9_314f_9b81_ec0c),
];

fn extract_bit_field(setup: &mut Setup) -> Trial {
    let ((fields, field), words) = (fields(&mut setup.random), setup.input(Random::bits));
    Trial::expect(setup.output(), |i, _| fields.extract(words[i].into(), field) as u32)
        .from(move |kernels, out| kernels.extract_bit_field(&fields, &words, field, out))
}

fn insert_bit_field(setup: &mut Setup) -> Trial {
    let (fields, field) = fields(&mut setup.random);
    let largest = fields.extract(u64::MAX, field) as u32;
    let (words, values) = (setup.state(Random::bits), setup.input(|r| r.bits() & largest));
    Trial::expect(words, |i, word| fields.insert(word.into(), field, values[i].into()) as u32)
        .from(move |kernels, words| kernels.insert_bit_field(&fields, words, field, &values))
}

/// Draws a layout, and one of its fields.
fn fields(random: &mut Random) -> (BitFields<3>, usize) {
    let (bits, widths) = random.pick(&[(32, [1, 30, 1]), (32, [8, 12, 7]), (16, [7, 5, 4])]);
    (BitFields::new(bits, widths).expect("the fields fit"), random.pick(&[0, 1, 2]))
}
