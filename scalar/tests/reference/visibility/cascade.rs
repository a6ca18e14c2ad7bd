//! Shadow cascades: what they cover, and that they hold still.

use swathe_scalar::{
    Aabb, Camera, CameraError, Cascade, DVec3, DepthRange, EulerRot, Handedness, Mat4, Quat, Sun,
    Vec2, Vec3, Viewport, YAxis,
};

const SIZE: Vec2 = Vec2::new(1600.0, 900.0);
const TEXELS: u32 = 1024;

fn camera_with(eye: Vec3, turn: Quat, lens: Mat4, hand: Handedness, depth: DepthRange) -> Camera {
    let window = Viewport::new(Vec2::ZERO, SIZE, YAxis::Down).unwrap();
    Camera::new(eye, turn, lens, hand, depth, window).unwrap()
}

fn camera(eye: Vec3, turn: Quat) -> Camera {
    let (hand, depth) = (Handedness::Right, DepthRange::ZeroToOne);
    let lens = Mat4::perspective(1.0, SIZE.x / SIZE.y, 0.1, 1e3, hand, depth).unwrap();
    camera_with(eye, turn, lens, hand, depth)
}

fn turn(step: usize) -> Quat {
    let step = step as f32;
    Quat::from_euler(EulerRot::YXZ, 0.37 * step, 0.11 * step, 0.05 * step)
}

#[test]
fn a_caster_behind_the_camera_is_kept() {
    let (sin, cos) = 10_f32.to_radians().sin_cos();
    let sun = Sun::new(Vec3::new(0.0, -sin, -cos), TEXELS).unwrap();
    let cascade = sun.cascade(&camera(Vec3::ZERO, Quat::IDENTITY), 0.1..10.0).unwrap();
    let keeps = |x, y, z| {
        let bounds = Aabb::from_center_half_size(Vec3::new(x, y, z), Vec3::splat(0.5));
        cascade.frustum().intersects_aabb(bounds)
    };
    assert!(keeps(0.0, 20.0, 108.43));
    assert!(!keeps(30.0, 20.0, 108.43) && !keeps(0.0, 50.0, 108.43) && !keeps(0.0, -7.0, -45.0));
}

#[test]
fn a_cascade_covers_its_slice_with_any_lens_and_conventions() {
    let depths = [
        DepthRange::ZeroToOne,
        DepthRange::OneToZero,
        DepthRange::NegOneToOne,
        DepthRange::OneToNegOne,
    ];
    for step in 0..48 {
        let (hand, depth) = ([Handedness::Left, Handedness::Right][step % 2], depths[step / 2 % 4]);
        let lens = match step % 3 {
            0 => Mat4::perspective(0.3 + step as f32 * 0.05, 1.7, 0.1, f32::INFINITY, hand, depth),
            1 => Mat4::frustum(0.05, 0.25, -0.05, 0.1, 0.1, 500.0, hand, depth),
            _ => Mat4::orthographic(-3.0, 20.0, -5.0, 5.0, 0.0, 500.0, hand, depth),
        };
        let eye = Vec3::new(30.0, 2.0, -7.0) * step as f32;
        let camera = camera_with(eye, turn(step), lens.unwrap(), hand, depth);
        let way = if step % 5 == 0 { Vec3::NEG_Y } else { turn(step + 9) * Vec3::X };
        let sun = Sun::new(way, TEXELS + step as u32).unwrap().with_headroom(50.0);
        for slice in Cascade::split(0.5..300.0, 4, 0.8).unwrap() {
            let cascade = sun.cascade(&camera, slice.clone()).unwrap();
            let matrix = cascade.view_projection();
            let product = cascade.projection() * cascade.view();
            for pixel in [Vec2::ZERO, SIZE * Vec2::X, SIZE * Vec2::Y, SIZE] {
                for ahead in [slice.start, slice.end] {
                    let corner = camera.pixel_to_world(pixel, ahead);
                    let [ndc, above] =
                        [0.0, 50.0].map(|up| matrix.project_point3(corner - way * up));
                    let share = |z: f32| (z - depth.near()) / (depth.far() - depth.near());
                    assert!(ndc.x.abs() < 1.0 && ndc.y.abs() < 1.0, "{step}: {ndc}");
                    assert!(
                        0.0 < share(above.z) && share(above.z) < share(ndc.z) && share(ndc.z) < 1.0
                    );
                    assert!(product.project_point3(corner).abs_diff_eq(ndc, 2e-4));
                    let relative = cascade.relative_view_projection().project_point3(corner - eye);
                    assert!(relative.abs_diff_eq(ndc, 2e-4));

                    let (frustum, across) = (cascade.frustum(), cascade.texel_size() * 1100.0);
                    assert!(frustum.contains(corner) && frustum.contains(corner - way * 1e4));
                    assert!(!frustum.contains(corner + way * across));
                }
            }
        }
    }
}

#[test]
fn the_size_stays_and_the_map_shifts_by_whole_texels() {
    let sun = Sun::new(Vec3::new(0.3, -0.8, 0.5), TEXELS).unwrap();
    let landmark = DVec3::new(40_000.0, 3.0, -25_000.0);
    let look = |step: usize| {
        let eye = landmark + Vec3::new(0.013, 0.002, -0.031) * step as f32;
        // The origin is at first far away, and then jumps about near the camera.
        let origin =
            if step < 50 { DVec3::ZERO } else { landmark + Vec3::splat(step as f32 / 7.0) };
        let camera = camera(eye.relative_to(origin), turn(step));
        let cascade = sun.with_origin(origin).cascade(&camera, 0.1..10.0).unwrap();
        let offset = landmark.relative_to(origin + camera.position());
        let ndc = cascade.relative_view_projection().project_point3(offset);
        (cascade.projection(), ndc.truncate() * (TEXELS / 2) as f32)
    };
    let (projection, first) = look(0);
    for step in 1..100 {
        let (now, texel) = look(step);
        let shift = texel - first;
        assert_eq!(now, projection);
        assert!(shift.abs_diff_eq(shift.round(), 1e-3) && shift.length() > 1.0, "{step}: {shift}");
    }
}

#[test]
fn the_sphere_is_the_smallest() {
    // The far face of a wide lens has the whole slice within its own circle.
    let (sun, half_height) = (Sun::new(Vec3::NEG_Y, TEXELS).unwrap(), 10.0 * 0.5_f32.tan());
    let cascade = sun.cascade(&camera(Vec3::ZERO, Quat::IDENTITY), 0.1..10.0).unwrap();
    let radius = (SIZE / SIZE.y * half_height).length();
    assert!((cascade.texel_size() * (TEXELS - 2) as f32 / 2.0 - radius).abs() < 1e-4);
}

#[test]
fn slices_meet_and_follow_their_formula() {
    let slices: Vec<_> = Cascade::split(0.1..500.0, 5, 0.75).unwrap().collect();
    assert_eq!((slices[0].start, slices[4].end), (0.1, 500.0));
    for (index, pair) in (1..).zip(slices.windows(2)) {
        let share = f64::from(index) / 5.0;
        let exact = 0.25 * (0.1 + 499.9 * share) + 0.75 * 0.1 * 5000_f64.powf(share);
        assert!(
            pair[0].end == pair[1].start && (f64::from(pair[0].end) / exact - 1.0).abs() < 1e-6
        );
    }
    assert_eq!(Cascade::split(1.0..2.0, 0, 0.5).unwrap().len(), 0);
}

#[test]
fn nonsense_is_refused() {
    let (sun, camera) = (Sun::new(Vec3::X, 64).unwrap(), camera(Vec3::ZERO, Quat::IDENTITY));
    assert_eq!(Sun::new(Vec3::ZERO, 64), Err(CameraError::Sunlight(Vec3::ZERO)));
    assert_eq!(Sun::new(Vec3::X, 3), Err(CameraError::Resolution(3)));
    assert_eq!(sun.cascade(&camera, 5.0..5.0), Err(CameraError::ShadowRange(5.0, 5.0)));
    assert_eq!(
        sun.cascade(&camera, 5.0..f32::INFINITY),
        Err(CameraError::ShadowRange(5.0, f32::INFINITY))
    );
    let nowhere = sun.with_origin(DVec3::new(f64::NAN, 0.0, 0.0));
    assert_eq!(nowhere.cascade(&camera, 1.0..2.0), Err(CameraError::OutOfRange));
    assert_eq!(Cascade::split(0.0..9.0, 4, 0.5).err(), Some(CameraError::Near(0.0)));
    assert_eq!(Cascade::split(1.0..9.0, 4, 1.5).err(), Some(CameraError::Bias(1.5)));
}
