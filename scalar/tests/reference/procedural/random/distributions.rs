//! Each distribution is mapped back to a cube, which it must fill evenly.

use std::f64::consts::{PI, TAU};

use glam::{DQuat, DVec3};
use swathe_scalar::shared::random_shapes;
use swathe_scalar::{HsvRanges, Random, Vec4};

use super::{assert_even, assert_uniform};
use crate::support::{assert_near, precise};

fn turns(x: f64, y: f64) -> f64 {
    y.atan2(x) / TAU + 0.5
}

/// About another axis than the formula's own.
fn unwrap_sphere(point: DVec3) -> [f64; 2] {
    let DVec3 { x, y, z } = point.normalize();
    [turns(y, z), x * 0.5 + 0.5]
}

#[test]
fn neighbouring_draws_streams_and_seeds_are_independent() {
    let mut random = Random::new(1);
    assert_uniform(|| [(); 3].map(|()| random.next_f32().into()));
    assert_even(256, (0..40_000).map(|_| random.next_u32() as usize % 256));
    assert_even(256, (0..40_000).map(|_| (random.next_u64() >> 28) as usize % 256));

    let mut numbers = 0..;
    let mut next = || numbers.next().unwrap();
    assert_uniform(|| [(); 2].map(|()| Random::new(1).with_stream(next()).next_f32().into()));
    assert_uniform(|| [(); 2].map(|()| Random::new(next().into()).next_f32().into()));
}

#[test]
fn circles_are_covered_evenly() {
    let mut random = Random::new(2);
    assert_uniform(|| {
        let point = precise(random.on_unit_circle().extend(0.0));
        [turns(point.x, point.y)]
    });
    assert_uniform(|| {
        let point = precise(random.in_unit_circle().extend(0.0));
        [turns(point.x, point.y), point.length_squared()]
    });
}

#[test]
fn spheres_are_covered_evenly() {
    let mut random = Random::new(3);
    assert_uniform(|| unwrap_sphere(precise(random.on_unit_sphere())));
    assert_uniform(|| {
        let point = precise(random.in_unit_sphere());
        let [around, along] = unwrap_sphere(point);
        [around, along, point.length().powi(3)]
    });
}

#[test]
fn rotations_favour_no_axis_and_have_the_angles_of_the_haar_measure() {
    let mut random = Random::new(4);
    assert_uniform(|| {
        let rotation = DQuat::from_array(random.rotation().to_array().map(f64::from));
        let angle = 2.0 * rotation.w.abs().min(1.0).acos();
        let [around, along] = unwrap_sphere(rotation.xyz());
        [around, along, (angle - angle.sin()) / PI]
    });
}

#[test]
fn lengths_are_within_their_bounds() {
    let length = |parts: &[f32]| parts.iter().map(|&x| f64::from(x).powi(2)).sum::<f64>().sqrt();
    let mut random = Random::new(5);
    for _ in 0..40_000 {
        let words = [(); 4].map(|()| match random.range_u32(0..8) {
            0 => 0,
            1 => u32::MAX,
            _ => random.next_u32(),
        });
        assert!((length(&random_shapes::on_unit_circle(words).to_array()) - 1.0).abs() < 2e-7);
        assert!((length(&random_shapes::on_unit_sphere(words).to_array()) - 1.0).abs() < 2e-7);
        assert!((length(&random_shapes::rotation(words).to_array()) - 1.0).abs() < 2e-7);
        assert!(length(&random_shapes::in_unit_circle(words).to_array()) < 1.0 + 2e-7);
        assert!(length(&random_shapes::in_unit_sphere(words).to_array()) < 1.0 + 2e-7);
    }
}

#[test]
fn fixed_ranges_give_known_colours() {
    let color = |hue: f32, saturation: f32, value: f32| {
        let [hue, saturation, value, alpha] = [hue, saturation, value, 0.5].map(|x| x..x);
        Random::new(6).color_hsv(&HsvRanges { hue, saturation, value, alpha })
    };
    assert_eq!(color(0.0, 1.0, 1.0), Vec4::new(1.0, 0.0, 0.0, 0.5));
    assert_eq!(color(0.5, 0.5, 4.0), Vec4::new(2.0, 4.0, 4.0, 0.5));
    assert_eq!(color(0.3, 0.0, 0.25), Vec4::new(0.25, 0.25, 0.25, 0.5));
    assert_eq!(color(-0.25, 9.0, 1.0), Vec4::new(0.5, 0.0, 1.0, 0.5));
    assert_eq!(color(-1e-9, 1.0, 1.0), color(1e30, 1.0, 1.0));
    assert_near(color(1.0 / 3.0, 1.0, 1.0), [0.0, 1.0, 0.0, 0.5], 1e-6);
    assert!(color(f32::NAN, 1.0, 1.0).is_nan());
}

#[test]
fn colours_fill_their_ranges_evenly() {
    let ranges =
        HsvRanges { hue: 0.5..1.5, saturation: 0.5..1.0, value: 1.0..3.0, alpha: 0.0..1.0 };
    let mut random = Random::new(7);
    assert_uniform(|| {
        let [r, g, b, alpha] = random.color_hsv(&ranges).to_array().map(f64::from);
        let value = r.max(g).max(b);
        let chroma = value - r.min(g).min(b);
        let sixths = match value {
            _ if value == r => (g - b) / chroma,
            _ if value == g => (b - r) / chroma + 2.0,
            _ => (r - g) / chroma + 4.0,
        };
        [(sixths / 6.0).rem_euclid(1.0), chroma / value * 2.0 - 1.0, (value - 1.0) / 2.0, alpha]
    });
}
