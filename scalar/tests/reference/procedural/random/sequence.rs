//! Which values a seed gives. None of this may ever change.

use bytemuck::{Pod, cast_slice};
use swathe_scalar::shared::philox;
use swathe_scalar::{HsvRanges, Random};

use crate::support::fingerprint;

/// Nearly half of all words are surplus for this many values.
const AWKWARD: u32 = (1 << 31) + 1;

/// A distribution's name, the bits of one draw, and the fingerprint of many.
type Pinned = (&'static str, fn(&mut Random) -> Vec<u32>, u64);

#[rustfmt::skip]
const DISTRIBUTIONS: [Pinned; 13] = [
    ("next_u32", |r| bits(r.next_u32()), 0xbed5_660d_0c7b_f9df),
    ("next_u64", |r| swathe_scalar::shared::halves(r.next_u64()).to_vec(), 0xd900_a67a_e969_850c),
    ("next_f32", |r| bits(r.next_f32()), 0x966d_8e8f_2877_f3ca),
    ("range_f32", |r| bits(r.range_f32(-0.3..20.0)), 0x4899_23fb_37c6_d7c9),
    ("range_u32", |r| bits(r.range_u32(0..AWKWARD)), 0xd75f_7dc0_2be0_f3a3),
    ("range_i32", |r| bits(r.range_i32(-3..4)), 0x3f1d_7af3_35ee_933c),
    ("chance", |r| vec![r.chance(0.3).into()], 0xafc2_7283_9da0_e5c5),
    ("on_unit_circle", |r| bits(r.on_unit_circle()), 0xfb00_f4d8_84c5_ac42),
    ("in_unit_circle", |r| bits(r.in_unit_circle()), 0xbb33_719b_830d_8e13),
    ("on_unit_sphere", |r| bits(r.on_unit_sphere()), 0x86a1_64fa_d969_50d2),
    ("in_unit_sphere", |r| bits(r.in_unit_sphere()), 0x392a_d222_4efc_dd11),
    ("rotation", |r| bits(r.rotation()), 0xb67d_80d3_bb9b_ab54),
    ("color_hsv", |r| bits(r.color_hsv(&HsvRanges::default())), 0xf546_1522_99dc_de47),
];

fn bits(value: impl Pod) -> Vec<u32> {
    cast_slice(&[value]).to_vec()
}

#[test]
fn philox_gives_its_authors_vectors() {
    let zeros = [0x6627_e8d5, 0xe169_c58d, 0xbc57_ac4c, 0x9b00_dbd8];
    let ones = [0x408f_276d, 0x41c8_3b0e, 0xa20b_c7c6, 0x6d54_51fd];
    assert_eq!(philox([0; 4], [0; 2]), zeros);
    assert_eq!(philox([u32::MAX; 4], [u32::MAX; 2]), ones);

    let mut random = Random::new(0);
    assert_eq!([(); 4].map(|()| random.next_u32()), zeros);
}

#[test]
fn counters_are_laid_out_as_documented() {
    let mut random = Random::new(2 << 32 | 1).with_stream(9).with_position(20 << 32 | 14);
    assert_eq!(random.next_u32(), philox([3, 5, 9, 0], [1, 2])[2]);
    let [low, high, ..] = philox([15, 20, 9, 1], [1, 2]);
    assert_eq!(random.next_u64(), u64::from(high) << 32 | u64::from(low));
}

#[test]
fn every_distribution_keeps_its_values() {
    let start = Random::new(0x0123_4567_89ab_cdef).with_stream(5).with_position((1 << 34) - 2001);
    let changed = DISTRIBUTIONS.iter().filter_map(|(name, draw, pinned)| {
        let mut random = start.clone();
        let actual = fingerprint((0..4000).flat_map(|_| draw(&mut random)));
        (actual != *pinned).then(|| format!("{name} {actual:#018x}"))
    });
    assert_eq!(changed.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_draw_depends_on_its_position_and_on_nothing_drawn_before() {
    let mut order = Random::new(1);
    for start in [0, (1 << 32) - 100, u64::MAX - 100] {
        let mut random = Random::new(2).with_position(start);
        for position in (0..600).map(|count| start.wrapping_add(count)) {
            let (name, draw, _) = DISTRIBUTIONS[order.range_u32(0..13) as usize];
            assert_eq!(random.position(), position);
            let direct = draw(&mut Random::new(2).with_position(position));
            assert_eq!(draw(&mut random), direct, "{name} at {position}");
        }
    }
}

#[test]
fn a_new_stream_or_a_skip_uses_no_stale_word() {
    let mut random = Random::new(3);
    let _ = random.next_u32();
    let fresh = Random::new(3).with_position(1);
    assert_eq!(random, fresh);
    assert_eq!(random.with_stream(1).next_u32(), fresh.with_stream(1).next_u32());
    random.skip(4);
    assert_eq!(random.next_u32(), fresh.with_position(5).next_u32());
}

#[test]
fn saved_state_has_a_fixed_form() {
    let bytes = std::array::from_fn(|index| index as u8 + 1);
    let mut random = Random::from_bytes(bytes);
    assert_eq!(random.seed(), 0x0807_0605_0403_0201);
    assert_eq!(random.position(), 0x100f_0e0d_0c0b_0a09);
    assert_eq!(random.stream(), 0x1413_1211);
    assert_eq!(random.to_bytes(), bytes);

    for (name, draw, _) in DISTRIBUTIONS {
        let mut restored = Random::from_bytes(random.to_bytes());
        assert_eq!(draw(&mut restored), draw(&mut random), "{name}");
    }
}

#[cfg(feature = "rand_core")]
#[test]
fn rand_core_gets_the_same_draws() {
    use rand_core::{Rng, SeedableRng};

    let mut random = Random::seed_from_u64(0);
    let mut bytes = [0; 6];
    random.fill_bytes(&mut bytes);
    assert_eq!(bytes, [0xd5, 0xe8, 0x27, 0x66, 0x8d, 0xc5]);
    assert_eq!(Rng::next_u32(&mut random), 0xbc57_ac4c);
    assert_eq!(Rng::next_u64(&mut random), Random::new(0).with_position(3).next_u64());
    assert_eq!(Random::from_seed([1, 2, 0, 0, 0, 0, 0, 0]), Random::new(0x201));
}
