//! Noise, random values and flags in passes.

use swathe::{
    Flags, HsvRanges, Kernels, Mask, Noise, NoiseGrid, Output, Quat, Random, Vec2, Vec3, Vec4,
};

use crate::support::all_kernels;

#[test]
fn every_backend_gives_the_vector_of_the_authors_of_philox() {
    for kernels in all_kernels() {
        let mut words = [0; 64];
        kernels.fill_u32(&mut Random::new(0), &mut words);
        assert_eq!(words[..4], [0x6627_e8d5, 0xe169_c58d, 0xbc57_ac4c, 0x9b00_dbd8]);
    }
}

#[test]
fn every_fill_takes_one_draw_for_each_entity() {
    let (kernels, random) = (Kernels::detect(), &mut Random::new(1));
    kernels.fill_f32(random, &mut [0.0; 37]);
    kernels.fill_range_f32(random, 1.0..f32::NAN, &mut [0.0; 37]);
    kernels.fill_u32(random, &mut [0; 37]);
    kernels.fill_range_u32(random, 0..(1 << 31) + 1, &mut [0; 37]);
    kernels.fill_chance(random, 0.0, &mut Mask::new(37));
    kernels.fill_on_unit_circle(random, &mut [Vec2::ZERO; 37]);
    kernels.fill_in_unit_circle(random, &mut [Vec2::ZERO; 37]);
    kernels.fill_on_unit_sphere(random, &mut [Vec3::ZERO; 37]);
    kernels.fill_in_unit_sphere(random, &mut [Vec3::ZERO; 37]);
    kernels.fill_rotation(random, &mut [Quat::IDENTITY; 37]);
    kernels.fill_color_hsv(random, &HsvRanges::default(), &mut [Vec4::ZERO; 37]);
    kernels.fill_f32(random, &mut [0.0; 37].view_mut().only(&Mask::new(37)));
    assert_eq!(random.position(), 12 * 37);
}

#[test]
fn a_split_changes_no_value() {
    let (range, mut singly) = (0..3_000_000_000, Random::new(2));
    let expected = [(); 1500].map(|()| singly.range_u32(range.clone()));
    for kernels in all_kernels() {
        for part in [1, 31, 513, 1500] {
            let (mut random, mut values) = (Random::new(2), [0; 1500]);
            for values in values.chunks_mut(part) {
                kernels.fill_range_u32(&mut random, range.clone(), values);
            }
            assert_eq!(values, expected);
            assert_eq!(random.clone().next_u32(), singly.clone().next_u32());
        }
    }
}

#[test]
fn a_range_of_one_float_never_gives_its_end() {
    for kernels in all_kernels() {
        let (last, mut values) = (20_f32.next_down(), [0.0; 100]);
        kernels.fill_range_f32(&mut Random::new(3), last..20.0, &mut values);
        assert_eq!(values, [last; 100]);
    }
}

#[test]
fn noise_is_in_range_at_negative_and_huge_coordinates() {
    let points: Vec<Vec3> = (0..64).map(|i| Vec3::new(-0.3 * i as f32, 3e9, -3e9)).collect();
    for kernels in all_kernels() {
        let mut values = [f32::NAN; 64];
        kernels.noise(&Noise::new(4), &points, &mut values);
        assert!(values.iter().all(|value| value.abs() <= 1.0));
        assert!(values.iter().any(|value| value.abs() > 0.1));
    }
}

#[test]
#[should_panic = "noise_grid: lengths differ: it writes 11 entities, but an argument has 12"]
fn a_grid_must_be_as_long_as_its_output() {
    let grid = NoiseGrid::plane(Vec2::ZERO, Vec2::ONE, [4, 3]).unwrap();
    Kernels::detect().noise_grid(&Noise::new(5), &grid, &mut [0.0; 11]);
}

#[test]
fn flags_are_rows_of_u32s() {
    let mut layers = [Flags::NONE; 2];
    Kernels::detect().fill_u32(&mut Random::new(0), &mut layers);
    assert_eq!(layers, [0x6627_e8d5, 0xe169_c58d].map(Flags::from));
}
