//! Known answers for large worlds.

use swathe::{DVec3, Kernels, Mask, Output, Structs, Transform, Vec3};

#[test]
fn a_slow_walk_far_out_covers_its_metre() {
    let (start, velocity, dt) = (DVec3::new(40_000.0, 0.0, 0.0), Vec3::X * 0.1, 1.0 / 60.0);
    let (mut single, mut many, mut narrow) = (start, [start.to_array(); 9], start.as_vec3());
    for _ in 0..600 {
        single = single.advance(velocity, dt);
        Kernels::detect().advance_positions(&mut many, velocity, dt);
        narrow = narrow.advance(velocity, dt);
    }
    assert!(single.relative_to(start).abs_diff_eq(Vec3::X, 1e-6));
    assert_eq!(many, [single.to_array(); 9]);
    assert_eq!(narrow, start.as_vec3());
}

#[test]
fn a_step_that_is_not_positive_moves_nothing() {
    for dt in [0.0, -1.0, f32::NAN] {
        assert_eq!(DVec3::ZERO.advance(Vec3::INFINITY, dt), DVec3::ZERO);
    }
}

#[test]
fn only_the_roots_take_their_translations_from_positions() {
    let origin = DVec3::new(1e12, 0.0, 0.0);
    let (positions, roots) = ([origin + Vec3::splat(0.25); 2], Mask::from_iter([true, false]));
    let mut locals = [Transform::from_translation(Vec3::Y); 2];
    let structs = Structs::new(&mut locals);
    let mut translations = structs.field(|local| &mut local.translation);
    Kernels::detect().relative_positions(
        &positions,
        origin,
        &mut translations.view_mut().only(&roots),
    );
    assert_eq!(locals.map(|local| local.translation), [Vec3::splat(0.25), Vec3::Y]);
}
