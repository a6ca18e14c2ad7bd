use swathe_scalar::Random;
use swathe_scalar::shared::{Draw, FloatRange, below, unit};

use super::{assert_even, assert_uniform};

#[test]
fn the_extreme_words_stay_in_every_float_range() {
    assert_eq!([unit(0), unit(u32::MAX)], [0.0, 1.0_f32.next_down()]);
    let sizes = [0.0, 1e-45, 1e-38, 0.1, 1.0, 1.000_000_1, 10.0, 20.0, 1e8, 2e38, f32::MAX];
    let bounds = || sizes.into_iter().flat_map(|size| [size, -size]);
    for range in bounds().flat_map(|start| bounds().map(move |end| start..end)) {
        let picks = [0, 1 << 8, 1 << 31, u32::MAX].map(|word| FloatRange::new(&range).pick(word));
        if range.is_empty() {
            assert_eq!(picks, [range.start; 4]);
        } else {
            assert_eq!(picks[0], range.start);
            let inside = picks.iter().all(|pick| range.contains(pick));
            assert!(inside && picks.is_sorted(), "{range:?} gives {picks:?}");
        }
    }
}

#[test]
fn floats_are_uniform_even_where_the_width_overflows() {
    let mut random = Random::new(1);
    assert_uniform(|| [f64::from(random.range_f32(10.0..20.0)) / 10.0 - 1.0]);
    assert_uniform(|| [f64::from(random.range_f32(-3e38..3e38)) / 6e38 + 0.5]);
}

#[test]
#[allow(clippy::reversed_empty_ranges)]
fn a_range_that_makes_no_sense_still_takes_one_draw() {
    let mut random = Random::new(1);
    for bad in [f32::INFINITY, f32::NEG_INFINITY, f32::NAN] {
        assert!([bad..1.0, 1.0..bad, bad..bad].map(|r| random.range_f32(r).is_nan()) == [true; 3]);
    }
    assert_eq!([5..5, 5..2, u32::MAX..0].map(|range| random.range_u32(range)), [5, 5, u32::MAX]);
    assert_eq!([-5..-5, i32::MAX..i32::MIN].map(|range| random.range_i32(range)), [-5, i32::MAX]);
    assert_eq!(random.position(), 14);
}

#[test]
fn integers_are_uniform() {
    let mut random = Random::new(2);
    assert_even(6, (0..30_000).map(|_| random.range_u32(1..7) as usize - 1));
    assert_even(7, (0..30_000).map(|_| (random.range_i32(-3..4) + 3) as usize));
    assert_uniform(|| [f64::from(random.range_i32(i32::MIN..i32::MAX)) / 2_f64.powi(32) + 0.5]);
    assert_eq!(random.range_u32(u32::MAX - 1..u32::MAX), u32::MAX - 1);
}

/// A remainder would favour the first third two to one, and a bare product every third value.
#[test]
fn a_huge_range_has_neither_of_the_usual_biases() {
    let mut random = Random::new(3);
    let values = (0..30_000).map(|_| random.range_u32(0..3 << 30) as usize);
    assert_even(9, values.map(|value| (value >> 30) * 3 + value % 3));
}

#[test]
fn each_integer_gets_exactly_as_many_words() {
    let draws = [0, 1, 2, 3].map(|position| Draw { seed: 4, stream: 0, position });
    for count in [1_000_003, 1 << 20, 0x5555_5556, (1 << 31) + 1, u32::MAX] {
        let first_word = |value: u32| (u64::from(value) << 32).div_ceil(count.into());
        for value in (0..20).chain(count - 20..count) {
            // A rejected word gives a value that depends on the draw.
            let words = first_word(value)..first_word(value + 1);
            let kept = words.filter(|&w| draws.iter().all(|&d| below(count, w as u32, d) == value));
            assert_eq!(kept.count() as u64, (1 << 32) / u64::from(count), "{value} of {count}");
        }
    }
}

#[test]
fn chance_has_its_odds() {
    let mut random = Random::new(5);
    let mut hits = |probability| (0..10_000).filter(|_| random.chance(probability)).count();
    assert_eq!([0.0, -1.0, f32::NAN, 1.0, 7.0].map(&mut hits), [0, 0, 0, 10_000, 10_000]);
    // Four standard deviations.
    assert!(hits(0.3).abs_diff(3000) < 183 && hits(0.01).abs_diff(100) < 40);
}
