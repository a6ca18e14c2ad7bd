use proptest::prelude::*;
use swathe_scalar::{BitFields, BitFieldsError, Flags};

use crate::support::cases;

#[test]
fn fields_are_packed_from_the_top() {
    let values = [0b100_1111, 0b1_0110, 0b0011];
    let fields = BitFields::new(16, [7, 5, 4]).unwrap();
    assert_eq!(fields.pack(values), Ok(0b1001_1111_0110_0011));
    assert_eq!(fields.unpack(0b1001_1111_0110_0011), values);

    let with_spare_bits = BitFields::new(32, [7, 5, 4]).unwrap();
    assert_eq!(with_spare_bits.pack(values), Ok(0x9f63_0000));
    assert_eq!(with_spare_bits.unpack(0xffff_ffff_9f63_ffff), values);
}

#[test]
fn every_width_takes_its_largest_value_and_no_more() {
    for width in 1..64 {
        let fields = BitFields::new(64, [64 - width, width]).unwrap();
        let value = 1 << width;
        assert_eq!(fields.pack([0, value - 1]), Ok(value - 1));
        let Err(BitFieldsError::ValueTooWide { field, value: refused, width: room, .. }) =
            fields.pack([0, value])
        else {
            panic!("{value} fits in {width} bits");
        };
        assert_eq!((field, refused, room), (1, value, width));
    }
    let whole = BitFields::new(64, [64]).unwrap();
    assert_eq!(whole.unpack(whole.pack([u64::MAX]).unwrap()), [u64::MAX]);
}

#[test]
fn a_layout_that_cannot_be_names_its_fault() {
    let fault = |bits, widths| BitFields::<2>::new(bits, widths).unwrap_err().to_string();
    assert_eq!(fault(65, [1, 1]), "a word may have up to 64 bits, not 65");
    assert_eq!(fault(16, [0, 1]), "field 0 has no bits");
    assert_eq!(fault(16, [9, 8]), "field 1 has 8 bits, but the word has only 7 left");
    assert!(BitFields::new(64, [1, u32::MAX]).is_err());
}

#[test]
fn there_are_32_flags() {
    assert_eq!(Flags::bit(31).to_bits(), 1 << 31);
    assert_eq!(Flags::try_bit(32), None);
    assert!(Flags::ALL.iter_ones().eq(0..32));
    assert!(Flags::NONE.is_empty() && !Flags::bit(0).is_empty());
    assert!(Flags::NONE.contains(Flags::NONE) && !Flags::ALL.intersects(Flags::NONE));
}

#[test]
#[should_panic = "a flag's index must be below 32"]
fn a_flag_past_the_last_does_not_wrap() {
    let _ = Flags::bit(32);
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn packing_joins_the_binary_digits(widths in prop::array::uniform4(1..=16_u32), raw: [u64; 4]) {
        let values: [u64; 4] = std::array::from_fn(|i| raw[i] % (1 << widths[i]));
        let digits: String = (0..4).map(|i| format!("{:01$b}", values[i], widths[i] as usize)).collect();
        let word = u64::from_str_radix(&digits, 2).unwrap();
        let fields = BitFields::new(widths.iter().sum(), widths).unwrap();
        prop_assert_eq!(fields.pack(values), Ok(word));
        prop_assert_eq!(fields.unpack(word), values);
    }

    #[test]
    fn flags_are_sets(a: u32, b: u32) {
        let (first, second) = (Flags::from(a), Flags::from_bits(b));
        let after = |change: &dyn Fn(&mut Flags)| {
            let mut flags = first;
            change(&mut flags);
            u32::from(flags)
        };
        prop_assert_eq!([after(&|f| f.set(second)), after(&|f| f.set_to(second, true))], [a | b; 2]);
        prop_assert_eq!([after(&|f| f.clear(second)), after(&|f| f.set_to(second, false))], [a & !b; 2]);
        prop_assert_eq!([after(&|f| f.toggle(second)), after(&|f| *f ^= second)], [a ^ b; 2]);
        prop_assert_eq!(first.union(second), first | second);
        prop_assert!(first.contains(first & second) && !first.intersects(!first));
        prop_assert_eq!(first.contains(second), second.iter_ones().all(|i| a >> i & 1 == 1));
        prop_assert_eq!(first.iter_ones().count(), first.count_ones() as usize);
    }
}

#[test]
fn one_field_is_read_and_written_as_all_are() {
    let fields = BitFields::new(64, [1, 40, 20]).unwrap();
    for word in [0, u64::MAX, 0x0123_4567_89ab_cdef] {
        for (field, largest) in [1, (1 << 40) - 1, (1 << 20) - 1].into_iter().enumerate() {
            let mut values = fields.unpack(word);
            assert_eq!(fields.extract(word, field), values[field]);
            values[field] = !word & largest;
            let spare_bits = word & 0b111;
            assert_eq!(
                fields.insert(word, field, !word & largest),
                fields.pack(values).unwrap() | spare_bits
            );
        }
    }
}

#[test]
#[should_panic = "16 does not fit in the 4 bits of field 0"]
fn a_value_that_is_too_wide_is_not_inserted() {
    let _ = BitFields::new(16, [4, 12]).unwrap().insert(0, 0, 16);
}
