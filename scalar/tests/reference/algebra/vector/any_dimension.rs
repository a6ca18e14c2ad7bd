use proptest::prelude::*;
use swathe_scalar::{Vec2, Vec3, math};

use super::{MAGNITUDES, assert_within, magnitude};
use crate::support::{assert_near, cases};

macro_rules! in_any_dimension {
    ($module:ident, $vector:ident, $precise:ident) => {
        mod $module {
            use swathe_scalar::$vector as V;

            use super::*;

            fn precise(vector: V) -> glam::$precise {
                vector.to_array().map(f64::from).into()
            }

            fn vector() -> impl Strategy<Value = V> {
                (prop::array::uniform(-1.0..1.0_f32), magnitude())
                    .prop_map(|(components, scale)| V::from_array(components) * scale)
            }

            proptest! {
                #![proptest_config(cases(2000))]

                #[test]
                fn lengths_are_within_their_bounds(v in vector(), limit in magnitude()) {
                    let (exact, length) = (precise(v).normalize(), precise(v).length());
                    assert_within(f64::from(v.length()) / length - 1.0, 2e-7);
                    assert_within((precise(v.normalize()) - exact).abs().max_element(), 3e-7);
                    assert_eq!(v.try_normalize(), Some(v.normalize()));
                    assert!(
                        v.normalize().is_normalized() && !(v.normalize() * 1.001).is_normalized()
                    );

                    let clamped = v.clamp_length(limit, limit);
                    assert_within((precise(clamped) / f64::from(limit)).distance(exact), 3e-7);
                    let (short, long) =
                        if v.length() < limit { (v, clamped) } else { (clamped, v) };
                    assert_eq!(
                        (v.clamp_length_max(limit), v.clamp_length_min(limit)),
                        (short, long)
                    );
                }

                #[test]
                fn projections_are_within_their_bounds(v in vector(), onto in vector()) {
                    let error =
                        |actual, exact| precise(actual).distance(exact) / precise(v).length();
                    assert_within(
                        error(v.project_onto(onto), precise(v).project_onto(precise(onto))),
                        6e-7,
                    );
                    assert_within(
                        error(v.reject_from(onto), precise(v).reject_from(precise(onto))),
                        6e-7,
                    );
                    let reach = precise(v).dot(precise(onto).normalize());
                    let miss = f64::from(v.scalar_projection(onto)) - reach;
                    assert_within(miss / precise(v).length(), 6e-7);
                    let normal = onto.normalize();
                    assert_within(
                        error(v.reflect(normal), precise(v).reflect(precise(normal))),
                        5e-7,
                    );
                    assert_within(
                        error(
                            v.reject_from_normalized(normal),
                            precise(v).reject_from(precise(onto)),
                        ),
                        6e-7,
                    );
                }

                #[test]
                fn a_step_is_straight_and_of_its_length(
                    from in vector(),
                    to in vector(),
                    part in 0.0..0.99_f32,
                ) {
                    let step = from.distance(to) * part;
                    let exact =
                        precise(from) + (precise(to) - precise(from)).normalize() * f64::from(step);
                    let error = precise(from.move_towards(to, step)).distance(exact);
                    assert_within(error / f64::from(from.length() + step), 3e-7);
                    assert_eq!(from.move_towards(to, from.distance(to)), to);
                }

                #[test]
                fn blends_are_those_of_each_component(
                    a in vector(),
                    b in vector(),
                    t in -1.0..2.0_f32,
                ) {
                    for index in 0..V::AXES.len() {
                        let (from, to) = (a[index], b[index]);
                        assert_eq!(a.lerp(b, t)[index], math::lerp(from, to, t));
                        assert_eq!(a.lerp_clamped(b, t)[index], math::lerp_clamped(from, to, t));
                        assert_eq!(a.damp(b, t, 0.3)[index], math::damp(from, to, t, 0.3));
                        assert_eq!(
                            a.damp_half_life(b, t, 0.3)[index],
                            math::damp_half_life(from, to, t, 0.3)
                        );
                    }
                }
            }

            #[test]
            fn every_finite_magnitude_has_a_direction() {
                for scale in MAGNITUDES.into_iter().chain([f32::from_bits(1), f32::MAX]) {
                    let direction = V::splat(-scale).try_normalize().unwrap();
                    assert!(direction.abs_diff_eq(V::NEG_ONE.normalize(), 2e-7), "{scale:e}");
                    assert_eq!((V::Y * scale).length(), scale);
                }
            }

            #[test]
            fn zero_has_no_direction() {
                assert_eq!(V::ZERO.normalize_and_length(), (V::ZERO, 0.0));
                assert_eq!(V::ZERO.clamp_length(1.0, 2.0), V::ZERO);
                assert_eq!(V::ONE.scalar_projection(V::ZERO), 0.0);
                assert_eq!(V::ONE.project_onto(V::ZERO), V::ZERO);
                assert_eq!(
                    (V::ONE.reject_from(V::ZERO), V::ONE.reflect(V::ZERO)),
                    (V::ONE, V::ONE)
                );
                for unusable in [V::ZERO, -V::ZERO, V::NAN, V::INFINITY] {
                    assert_eq!(unusable.try_normalize(), None);
                    assert_eq!(
                        (unusable.normalize_or(V::Y), unusable.normalize_or_zero()),
                        (V::Y, V::ZERO)
                    );
                }
                assert!(V::INFINITY.normalize().is_nan());
            }

            #[test]
            fn odd_length_limits_never_turn_a_vector_round() {
                let vector = V::X * 4.0;
                assert_eq!(vector.clamp_length_max(-1.0), V::ZERO);
                assert_eq!(vector.clamp_length(8.0, 2.0), V::X * 2.0);
                assert_eq!(vector.clamp_length(f32::NAN, f32::NAN), vector);
                assert!(V::splat(f32::MAX).clamp_length_max(1.0).is_normalized());
            }

            #[test]
            fn moving_towards_stops_on_the_target() {
                let target = V::X * 10.0;
                assert_eq!(V::ZERO.move_towards(target, 3.0), V::X * 3.0);
                assert_eq!((V::X * 8.0).move_towards(target, 3.0), target);
                assert_eq!(target.move_towards(target, 3.0), target);
                for step in [0.0, -1.0, f32::NAN] {
                    assert_eq!(V::ONE.move_towards(target, step), V::ONE);
                }
                let edge = V::X * f32::MAX;
                assert!((-edge).move_towards(edge, f32::MAX).length() < 1e32);
            }
        }
    };
}

in_any_dimension!(vec2, Vec2, DVec2);
in_any_dimension!(vec3, Vec3, DVec3);
in_any_dimension!(vec4, Vec4, DVec4);

#[test]
fn known_projections() {
    let vector = Vec2::new(5.0, 3.0);
    assert_eq!(vector.project_onto(Vec2::ONE), Vec2::splat(4.0));
    for scale in MAGNITUDES {
        let huge = (vector * 1e37).project_onto(Vec2::splat(scale));
        assert_near(huge / 1e37, [4.0, 4.0], 2e-6);
    }
    assert_eq!(vector.reject_from(Vec2::X), Vec2::new(0.0, 3.0));
    assert_eq!(vector.reflect(Vec2::X), Vec2::new(-5.0, 3.0));
}

#[test]
fn a_tiny_vector_normalizes() {
    assert_near(Vec3::new(3e-30, 0.0, 4e-30).normalize(), [0.6, 0.0, 0.8], 1e-7);
}
