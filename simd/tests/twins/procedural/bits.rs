use swathe_scalar::BitFields;
use swathe_simd::math::extract_field;
use swathe_simd::{f32x8, u32x8};

#[test]
fn fields_match() {
    for (word_bits, widths) in [(32, [1, 30, 1]), (16, [7, 5, 2])] {
        for field in 0..3 {
            let place = (BitFields::new(word_bits, widths).unwrap(), field);
            twins!(|r| (r.bits(), r.bits()), with place: (BitFields<3>, usize), |word: u32, value: u32| -> (u32, u32) {
                let ((fields, field), word) = (place, word.into());
                (fields.extract(word, field) as u32, fields.insert(word, field, value.into()) as u32)
            } lanes {
                let (fields, field) = place;
                (math::extract_field::<L, 3>(&fields, word, field), math::insert_field::<L, 3>(&fields, word, field, value))
            });
        }
    }
}

#[test]
#[should_panic = "field 0 reaches past the 32 bits of a lane"]
fn a_field_beyond_a_lane_is_refused() {
    let _ = extract_field::<f32x8, 2>(&BitFields::new(33, [2, 31]).unwrap(), u32x8::splat(0), 0);
}
