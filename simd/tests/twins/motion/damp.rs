use crate::support::Random;

#[test]
fn damping_matches() {
    let inputs = |r: &mut Random| (r.any(), r.any(), r.around(0.0, 60.0), r.around(0.0, 0.5));
    twins!(inputs, |from: f32, to: f32, rate: f32, dt: f32| -> (f32, f32) {
        (math::damp(from, to, rate, dt), math::damp_half_life(from, to, rate, dt))
    });
}
