use std::f64::consts::{PI, TAU};

use swathe_scalar::math::Ease;

use crate::support::assert_near;

/// Times across `0..=1`, and closing in on each end and on the middle.
fn times() -> impl Iterator<Item = f32> {
    let near = (1..40).map(|halvings| 0.7 * 0.5_f32.powi(halvings));
    (0..=1999)
        .map(|step| step as f32 / 1999.0)
        .chain(near.flat_map(|x| [x, 0.5 - x, 0.5 + x, 1.0 - x]))
}

/// The curves in their usual published form, but for the exponential's offset.
fn exact_in(family: &str, t: f64, halved: bool) -> f64 {
    let growth = ((10.0 * t).exp2() - 1.0) / 1023.0;
    let pull = if halved { 1.70158 * 1.525 } else { 1.70158 };
    let (shift, period) = if halved { (11.125, 4.5) } else { (10.75, 3.0) };
    let arc = |centre: f64, floor: f64| 1.0 - (7.5625 * (1.0 - t - centre / 2.75).powi(2) + floor);
    match family {
        "Linear" => t,
        "SmoothStep" => 3.0 * t.powi(2) - 2.0 * t.powi(3),
        "SmootherStep" => 6.0 * t.powi(5) - 15.0 * t.powi(4) + 10.0 * t.powi(3),
        "Quadratic" => t.powi(2),
        "Cubic" => t.powi(3),
        "Quartic" => t.powi(4),
        "Quintic" => t.powi(5),
        "Sine" => 1.0 - (t * PI / 2.0).cos(),
        "Circular" => 1.0 - (1.0 - t * t).sqrt(),
        "Exponential" => growth,
        "Back" => (pull + 1.0) * t.powi(3) - pull * t.powi(2),
        "Elastic" => -growth * ((10.0 * t - shift) * TAU / period).sin(),
        "Bounce" => match (1.0 - t) * 2.75 {
            ..1.0 => arc(0.0, 0.0),
            ..2.0 => arc(1.5, 0.75),
            ..2.5 => arc(2.25, 0.9375),
            _ => arc(2.625, 0.984375),
        },
        _ => panic!("no curve is called {family}"),
    }
}

/// Goes by the name, so that a variant wired to the wrong curve fails.
fn exact(name: &str, t: f64) -> f64 {
    match (name.strip_suffix("InOut"), name.strip_suffix("Out")) {
        (Some(family), _) if t < 0.5 => exact_in(family, 2.0 * t, true) / 2.0,
        (Some(family), _) => 1.0 - exact_in(family, 2.0 - 2.0 * t, true) / 2.0,
        (_, Some(family)) => 1.0 - exact_in(family, 1.0 - t, false),
        _ => exact_in(name.trim_end_matches("In"), t, false),
    }
}

#[test]
fn every_curve_follows_its_formula() {
    for &ease in Ease::ALL {
        let name = format!("{ease:?}");
        let overshoots = name.starts_with("Back") || name.starts_with("Elastic");
        for t in times() {
            assert_near([ease.apply(t)], [exact(&name, t.into())], 2e-6);
            assert!(overshoots || (0.0..=1.0).contains(&ease.apply(t)), "{name} at {t}");
        }
    }
}

#[test]
fn every_curve_has_exact_ends_and_stays_on_them() {
    for &ease in Ease::ALL {
        assert_eq!([-3.0, 0.0, 1.0, 9.0].map(|t| ease.apply(t)), [0.0, 0.0, 1.0, 1.0], "{ease:?}");
        assert!(ease.apply(f32::NAN).is_nan(), "{ease:?}");
    }
}

#[test]
fn the_list_has_no_gaps() {
    assert!(Ease::ALL.iter().map(|&ease| ease as usize).eq(0..=Ease::BounceInOut as usize));
}
