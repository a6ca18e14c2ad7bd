use swathe_scalar::{Aabb, Cone, Vec3};

use crate::support::Random;

#[test]
fn boxes_grow_alike() {
    twins!(|r: &mut Random| (r.any(), r.any()), |bounds: Aabb, point: Vec3| -> Aabb {
        bounds.including(point)
    });
    let mostly_full =
        |r: &mut Random| Aabb::from_center_half_size(r.any(), Vec3::splat(r.around(0.0, 9.0)));
    twins!(|r| (mostly_full(r), r.any()), |a: Aabb, b: Aabb| -> (Aabb, Aabb, Aabb) {
        (a.union(b), b.union(a), a.including(b.min))
    });
}

#[test]
fn cones_hold_the_same_points() {
    for half_angle in [0.0, 0.2, 1.0, 2.0, 3.0, std::f32::consts::PI] {
        for range in [0.0, 9.0, 1e25, f32::INFINITY] {
            let cone = Cone::new(Vec3::ZERO, Vec3::new(1.0, 2.0, -3.0), half_angle, range).unwrap();
            twins!(|r: &mut Random| (r.any(),), with cone: Cone, |point: Vec3| -> bool {
                cone.contains(point)
            } lanes {
                point.is_in_cone(&cone)
            });
        }
    }
}

#[test]
fn each_lane_can_have_its_own_cone() {
    twins!(
        |r: &mut Random| (r.any(), r.any(), r.any(), r.around(-0.1, 3.3), r.around(-1.0, 30.0)),
        |point: Vec3, apex: Vec3, axis: Vec3, half_angle: f32, range: f32| -> bool {
            Cone::new(apex, axis, half_angle, range).is_ok_and(|cone| cone.contains(point))
        } lanes {
            point.is_in_own_cone(apex, axis, half_angle, range)
        }
    );
}
