use approx::*;
use swathe::{Vec3, Vec3Batch};

#[test]
fn batches_are_close_if_every_value_is() {
    let batch = Vec3Batch::filled(20, Vec3::splat(1000.0));
    let mut moved = batch.clone();
    moved.set(19, Vec3::new(1000.0, 1000.0, 1000.001));
    assert_abs_diff_eq!(batch, moved, epsilon = 2e-3);
    assert_abs_diff_ne!(batch, moved, epsilon = 2e-6);
    assert_relative_eq!(batch, moved, max_relative = 2e-6);
    assert_relative_ne!(batch, moved);
    assert_ulps_eq!(batch, moved, max_ulps = 16);
    assert_ulps_ne!(batch, moved);

    moved.pop();
    assert_abs_diff_ne!(batch, moved, epsilon = 1.0);
}
