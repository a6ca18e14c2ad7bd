use std::f32::consts::PI;

use swathe_scalar::*;

use crate::support::Random;

#[test]
fn frusta_keep_the_same_shapes() {
    let (eye, turn) = (Vec3::new(1.0, 2.0, 3.0), Quat::from_rotation_y(0.4));
    let outwards = |side: u8| Quat::from_rotation_z(f32::from(side) * 0.7) * Vec3::X;
    let views = [
        Frustum::perspective(eye, turn, 2.0, 1.5, 0.1, 9.0, Handedness::Right).unwrap(),
        Frustum::from_view_projection(&Mat4::IDENTITY, DepthRange::ZeroToOne).unwrap(),
        Frustum::from_planes((0..9).map(|side| Plane { normal: -outwards(side), d: 6.0 })).unwrap(),
        Frustum::from_planes([]).unwrap(),
    ];
    for view in views {
        let view: &'static Frustum = Box::leak(Box::new(view));
        let shapes = |r: &mut Random| {
            (r.any(), r.any(), r.any::<Affine3>() * Affine3::from_scale(Vec3::splat(0.03)))
        };
        twins!(shapes, with view: &'static Frustum,
            |sphere: Sphere, aabb: Aabb, transform: Affine3| -> (bool, bool, bool, bool) {(
                view.contains(sphere.center),
                view.intersects_sphere(sphere),
                view.intersects_aabb(aabb),
                view.intersects_local_aabb(&transform, aabb),
            )} lanes {(
                sphere.center.is_in_frustum(view),
                sphere.is_in_frustum(view),
                aabb.is_in_frustum(view),
                aabb.is_in_frustum_local(view, &transform),
            )}
        );
    }
}

#[test]
fn cones_touch_the_same_spheres_and_flatten_alike() {
    for (half_angle, range) in
        [(0.0, 9.0), (0.8, 0.0), (0.8, 9.0), (2.5, 1e25), (PI, f32::INFINITY)]
    {
        let cone = Cone::new(Vec3::X, Vec3::new(1.0, 2.0, -3.0), half_angle, range).unwrap();
        let cones = (cone, cone.flatten(Vec3::Y).unwrap());
        twins!(|r: &mut Random| (r.any(),), with cones: (Cone, FlatCone), |sphere: Sphere| -> (bool, bool) {
            (cones.0.overlaps_sphere(sphere), cones.1.contains(sphere.center))
        } lanes {
            (sphere.is_in_cone(&cones.0), sphere.center.is_in_flat_cone(&cones.1))
        });
    }
}

#[test]
fn distances_choose_alike() {
    let inputs = |r: &mut Random| (r.any(), r.any(), r.around(0.0, 20.0));
    twins!(inputs, |a: Vec3, b: Vec3, range: f32| -> (bool, bool) {
        (a.is_in_range(b, range), a.truncate().is_in_range(b.truncate(), range))
    });
    let bands: &'static _ = Box::leak(Box::new(LodBands::new([0.0, 5.0, 9.0, 1e25]).unwrap()));
    twins!(|r: &mut Random| (r.any(),), with bands: &'static LodBands, |point: Vec3| -> u32 {
        bands.level(Vec3::ZERO, point)
    } lanes {
        point.level_of_detail(bands, Vec3::ZERO)
    });
}

#[test]
fn points_reach_the_same_pixels() {
    const DEPTH: DepthRange = DepthRange::NegOneToOne;
    let window = Viewport::new(Vec2::ONE, Vec2::new(800.0, 600.0), YAxis::Down).unwrap();
    let lens = Mat4::perspective(2.0, 1.5, 1.0, 8.0, Handedness::Left, DEPTH).unwrap();
    let camera =
        Camera::new(Vec3::ZERO, Quat::IDENTITY, lens, Handedness::Left, DEPTH, window).unwrap();
    twins!(|r: &mut Random| (r.any(),), with camera: Camera, |point: Vec3| -> (Vec2, bool) {
        camera.world_to_screen(point)
    } lanes {
        point.to_screen(&camera)
    });
}
