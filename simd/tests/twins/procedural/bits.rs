use swathe_scalar::BitFields;
use swathe_simd::math::extract_field;
use swathe_simd::{f32x8, u32x8};

#[test]
fn fields_match() {
    for (word_bits, widths) in [(32, [1, 30, 1]), (16, [7, 5, 2])] {
        for field in 0..3 {
            let place = (BitFields::new(word_bits, widths).unwrap(), field);
            let largest = place.0.extract(u64::MAX, field) as u32;
            twins!(|r| (r.bits(), r.bits() & largest), with place: (BitFields<3>, usize), |word: u32, value: u32| -> (u32, u32) {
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

#[test]
#[should_panic = "a value does not fit in the 4 bits of field 0"]
fn a_value_that_is_too_wide_is_refused() {
    let (fields, values) = (BitFields::new(16, [4, 12]).unwrap(), [0, 1, 2, 16, 4, 5, 6, 7].into());
    let _ = swathe_simd::math::insert_field::<f32x8, 2>(&fields, u32x8::splat(0), 0, values);
}
