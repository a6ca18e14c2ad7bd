//! What the catalogue cannot draw for the bit fields.

use std::panic::{AssertUnwindSafe, catch_unwind};

use swathe::BitFields;

use crate::support::all_kernels;

#[test]
fn a_value_that_is_too_wide_is_refused_before_anything_is_written() {
    let key = BitFields::new(16, [4, 12]).unwrap();
    for kernels in all_kernels() {
        let (mut words, mut last_is_wide) = ([7; 37], [15; 37]);
        last_is_wide[36] = 16;
        let panics = [
            catch_unwind(AssertUnwindSafe(|| {
                kernels.insert_bit_field(&key, &mut words, 0, &last_is_wide)
            })),
            catch_unwind(AssertUnwindSafe(|| kernels.insert_bit_field(&key, &mut words, 0, 16))),
        ];
        for panic in panics {
            let message = *panic.unwrap_err().downcast::<String>().unwrap();
            assert_eq!(
                message,
                "insert_bit_field: a value of 5 bits does not fit in the 4 bits of field 0"
            );
        }
        assert_eq!(words, [7; 37]);
    }
}
