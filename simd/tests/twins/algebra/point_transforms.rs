use swathe_scalar::{Mat4, Vec3};

use crate::support::Random;

#[test]
fn transforms_match() {
    twins!(|r: &mut Random| (r.any(), r.any()), |m: Mat4, p: Vec3| -> (Vec3, Vec3, Vec3) {
        (m.transform_point3(p), m.transform_vector3(p), m.project_point3(p))
    });
}
