//! Scenes whose answers can be worked out by hand.

use swathe::*;

use super::scenes::{Mesh, RANGES, camera};

fn cube(x: f32, y: f32, z: f32, half: f32) -> Aabb {
    Aabb::from_center_half_size(Vec3::new(x, y, z), Vec3::splat(half))
}

fn wall(across: [f32; 2]) -> Mesh {
    Mesh::default().wall(across, [-20.0, 20.0], -10.0)
}

/// Returns a camera at the origin that faces -Z and sees 90 degrees, in every convention.
fn cameras() -> impl Iterator<Item = Camera> {
    let hands = [
        (Handedness::Right, Quat::IDENTITY),
        (Handedness::Left, Quat::from_xyzw(0.0, 1.0, 0.0, 0.0)),
    ];
    hands.into_iter().flat_map(|(hand, turn)| {
        RANGES.into_iter().zip([1e3, f32::INFINITY, f32::INFINITY, 1e3]).map(move |(range, far)| {
            let lens = Mat4::perspective(90_f32.to_radians(), 1.0, 0.1, far, hand, range).unwrap();
            camera(Vec3::ZERO, turn, lens, hand, range)
        })
    })
}

fn drawn(view: &Camera, mesh: &Mesh, placement: Affine3) -> OcclusionBuffer {
    let mut buffer = OcclusionBuffer::new(Kernels::detect(), 256, 256).unwrap();
    buffer.draw(view, [(&mesh.occluder(), placement)]);
    buffer
}

#[track_caller]
fn check_placed(mesh: &Mesh, placement: Affine3, aabb: Aabb, is_visible: bool) {
    for camera in cameras() {
        assert_eq!(drawn(&camera, mesh, placement).is_aabb_visible(aabb), is_visible, "{camera:?}");
    }
}

#[track_caller]
fn check(mesh: &Mesh, aabb: Aabb, is_visible: bool) {
    check_placed(mesh, Affine3::IDENTITY, aabb, is_visible);
}

#[test]
fn a_slit_between_the_middles_of_pixels_stays_open() {
    let walls = |left| wall([-20.0, 0.01]).wall([left, 20.0], [-20.0, 20.0], -10.0);
    check(&walls(0.03), cube(0.04, 0.0, -20.0, 1.0), true);
    check(&walls(0.01_f32.next_up()), cube(0.04, 0.0, -20.0, 1.0), true);
    check(&walls(0.01), cube(0.04, 0.0, -20.0, 1.0), false);
}

#[test]
fn a_wall_may_cross_the_plane_of_the_eye() {
    let corners = [(-10.0, -50.0), (10.0, -50.0), (10.0, 50.0), (-10.0, 50.0)];
    let slanted = Mesh::default().quad(corners.map(|(x, y)| Vec3::new(x, y, -2.0 - x / 2.0)));
    check(&slanted, cube(0.04, 0.0, -20.0, 1.0), false);
    check(&slanted, cube(0.0, 0.0, -1.0, 0.2), true);
}

#[test]
fn what_the_near_plane_cuts_off_hides_nothing() {
    for (z, is_visible) in [(-0.099, true), (-0.101, false)] {
        check(
            &Mesh::default().wall([-1.0, 1.0], [-1.0, 1.0], z),
            cube(0.0, 0.0, -20.0, 1.0),
            is_visible,
        );
    }
}

#[test]
fn a_camera_with_the_wrong_conventions_hides_nothing_visible() {
    let (hand, [range, reversed, ..]) = (Handedness::Right, RANGES);
    let is_visible = |lens, hand, range, z: f32| {
        let mesh = Mesh { is_two_sided: true, ..Mesh::default().wall([-9.0, 9.0], [-9.0, 9.0], z) };
        let camera = camera(Vec3::ZERO, Quat::IDENTITY, lens, hand, range);
        drawn(&camera, &mesh, Affine3::IDENTITY).is_aabb_visible(cube(0.0, 0.0, -5.0, 0.5))
    };
    let lens = Mat4::perspective(1.0, 1.0, 1.0, 99.0, hand, range).unwrap();
    assert!(is_visible(lens, hand, reversed, -0.5) && !is_visible(lens, hand, reversed, -2.0));
    let lens = Mat4::orthographic(-4.0, 4.0, -4.0, 4.0, 0.0, 99.0, hand, range).unwrap();
    assert!(
        is_visible(lens, Handedness::Left, range, -9.0) && is_visible(lens, hand, reversed, -9.0)
    );
}

#[test]
fn a_box_shows_at_the_edge_of_the_screen() {
    let wide = Aabb::new(Vec3::new(-15.0, -5.0, -21.0), Vec3::new(40.0, 5.0, -20.0));
    check(&wall([-20.0, 9.9]), wide, true);
    check(&wall([-20.0, 10.5]), wide, false);
}

#[test]
fn a_sliver_at_the_rim_leaves_nothing_for_the_next_frame() {
    let (camera, other) =
        (cameras().next().unwrap(), Mesh::sheet(1, |x, y| Vec3::new(x * 30.0, y * 5.0 + x, -10.0)));
    for (rim, turns) in
        [9.93, 9.99, 10.002, 10.05].into_iter().flat_map(|rim| (0..4).map(move |it| (rim, it)))
    {
        let turn = Affine3::from_rotation_z(turns as f32 * 90_f32.to_radians());
        let mut buffer =
            drawn(&camera, &Mesh::default().wall([rim, 11.0], [-2.0, 7.0], -10.0), turn);
        buffer.draw(&camera, [(&other.occluder(), turn)]);
        assert!(buffer.distances().eq(drawn(&camera, &other, turn).distances()), "{rim} {turns}");
    }
}

#[test]
fn a_wall_does_not_hide_itself() {
    let mesh = wall([-20.0, 20.0]);
    check(&mesh, mesh.occluder().bounds(), true);
    check(&mesh, cube(1.0, 2.0, -10.0, 0.0), true);
    check(&mesh, cube(1.0, 2.0, -10.01, 0.0), false);
}

#[test]
fn a_back_face_hides_nothing_unless_it_is_two_sided() {
    let (behind, mut mesh) = (cube(0.0, 0.0, -20.0, 1.0), wall([20.0, -20.0]));
    check(&mesh, behind, true);
    mesh.is_two_sided = true;
    check(&mesh, behind, false);
    mesh.triangles[0].reverse();
    check(&mesh, behind, false);
}

#[test]
fn a_mirror_keeps_the_front_in_front() {
    let (behind, mesh) = (cube(0.0, 0.0, -20.0, 1.0), wall([-20.0, 20.0]));
    check_placed(&mesh, Affine3::from_scale(Vec3::new(-1.0, 1.0, 1.0)), behind, false);
    let facing_away =
        Affine3::from_translation(Vec3::Z * -20.0) * Affine3::from_scale(Vec3::new(1.0, 1.0, -1.0));
    check_placed(&mesh, facing_away, behind, true);
}

#[test]
fn seams_leave_no_gaps() {
    let wide = Aabb::new(Vec3::new(-30.0, -30.0, -21.0), Vec3::new(30.0, 30.0, -20.0));
    check(&Mesh::sheet(40, |x, y| Vec3::new(x * 12.0, y * 12.0, -10.0)), wide, false);
    let blocks =
        (0..49).map(|it| cube((it % 7 - 3) as f32 * 4.0, (it / 7 - 3) as f32 * 4.0, -12.0, 2.0));
    check(&blocks.fold(Mesh::default(), Mesh::block), wide, false);
}

#[test]
fn a_dense_wall_is_drawn_but_far_detail_is_not() {
    let camera = cameras().next().unwrap();
    let wall = |cells, half| Mesh::sheet(cells, |x, y| Vec3::new(x * half, y * half, -10.0));
    let hides = |mesh, half| {
        !drawn(&camera, &mesh, Affine3::IDENTITY).is_aabb_visible(cube(0.0, 0.0, -20.0, half))
    };
    assert!(hides(wall(128, 4.0), 5.0) && hides(wall(1, 0.2), 0.1) && !hides(wall(11, 0.2), 0.1));
}

#[test]
fn a_vast_floor_hides_the_cellar() {
    for size in [1e2, 1e5, 1e8] {
        let floor = Mesh::sheet(1, |x, y| Vec3::new(x * size, -1.7, -y * size));
        check(&floor, cube(0.0, -4.0, -10.0, 1.0), false);
        check(&floor, cube(0.0, -2.69, -10.0, 1.0), true);
    }
}

#[test]
fn what_is_out_of_view_is_not_visible() {
    let buffer = drawn(&cameras().next().unwrap(), &Mesh::default(), Affine3::IDENTITY);
    let places = [
        (0.0, -5.0, true),
        (0.0, 0.0, true),
        (0.0, 5.0, false),
        (9.0, -5.0, false),
        (9.0, 0.0, false),
        (0.0, -1100.0, false),
    ];
    for (x, z, is_visible) in places {
        assert_eq!(buffer.is_aabb_visible(cube(x, 0.0, z, 1.0)), is_visible, "{x} {z}");
        assert_eq!(
            buffer.is_sphere_visible(Sphere::new(Vec3::new(x, 0.0, z), 1.0)),
            is_visible,
            "{x} {z}"
        );
    }
}

#[test]
fn a_sphere_is_not_taken_for_its_box() {
    let mesh = wall([-20.0, 0.0]);
    let buffer = drawn(&cameras().next().unwrap(), &mesh, Affine3::IDENTITY);
    let at = |x| Sphere::new(Vec3::new(x, 0.0, -20.0), 1.0);
    assert!(buffer.is_sphere_visible(at(-0.99)) && !buffer.is_sphere_visible(at(-1.3)));

    let (turn, hand, range) = (Quat::from_rotation_z(0.785), Handedness::Right, RANGES[0]);
    let rolled = camera(
        Vec3::ZERO,
        turn,
        Mat4::perspective(1.5, 1.0, 0.1, 99.0, hand, range).unwrap(),
        hand,
        range,
    );
    let buffer = drawn(&rolled, &mesh, Affine3::from_quat(turn));
    let sphere = Sphere::new(turn * at(-1.3).center, 1.0);
    assert!(buffer.is_aabb_visible(sphere.bounds()) && !buffer.is_sphere_visible(sphere));
}

#[test]
fn a_roof_hides_casters_from_the_sun() {
    let roof = Mesh::sheet(1, |x, y| Vec3::new(x * 5.0, 3.0, -10.0 - y * 5.0)).occluder();
    for camera in cameras() {
        let cascade = Sun::new(-Vec3::Y, 1024).unwrap().cascade(&camera, 0.1..20.0).unwrap();
        let mut buffer = OcclusionBuffer::new(Kernels::detect(), 128, 128).unwrap();
        buffer.draw(&cascade, [(&roof, Affine3::IDENTITY)]);
        // The last is before the near plane, and a renderer flattens it on to that.
        let casters = [(0.0, 0.0), (7.0, 0.0), (0.0, 5.0), (0.0, 900.0)];
        let visible = casters.map(|(x, y)| buffer.is_aabb_visible(cube(x, y, -10.0, 1.0)));
        assert_eq!(visible, [false, true, true, true]);
    }
}

#[test]
fn distances_come_in_rows_from_the_top_left() {
    let mesh = Mesh::default().wall([-20.0, 0.0], [0.0, 20.0], -10.0);
    let buffer = drawn(&cameras().next().unwrap(), &mesh, Affine3::IDENTITY);
    assert_eq!(buffer.distances().len(), 256 * 256);
    for (pixel, distance) in buffer.distances().enumerate() {
        let is_covered = pixel % 256 < 127 && pixel / 256 < 127;
        let expected = if is_covered { 10.0..=10.002 } else { f32::INFINITY..=f32::INFINITY };
        assert!(expected.contains(&distance), "pixel {pixel} has {distance}");
    }
}

#[test]
fn nonsense_is_kept_and_hides_nothing() {
    let (mesh, behind) = (wall([-20.0, 20.0]), cube(0.0, 0.0, -20.0, 1.0));
    let buffer = drawn(&cameras().next().unwrap(), &mesh, Affine3::IDENTITY);
    for (entry, bad) in (0..12).flat_map(|it| [(it, f32::NAN), (it, f32::INFINITY)]) {
        let mut entries = Affine3::IDENTITY.to_cols_array();
        entries[entry] = bad;
        check_placed(&mesh, Affine3::from_cols_array(&entries), behind, true);

        let (mut aabb, mut sphere) = (behind, Sphere::new(behind.center(), 1.0));
        *[&mut aabb.max[entry % 3], &mut aabb.min[entry % 3]][entry % 2] = [bad, -bad][entry % 2];
        *[&mut sphere.center[entry % 3], &mut sphere.radius][entry % 2] = bad;
        assert!(
            buffer.is_aabb_visible(aabb) && buffer.is_sphere_visible(sphere),
            "{aabb:?} {sphere:?}"
        );
    }
    for scale in [0.0, 1e-40, 1e30, f32::MAX] {
        check_placed(&mesh, Affine3::from_scale(Vec3::splat(scale)), behind, true);
    }

    let undrawn = OcclusionBuffer::new(Kernels::detect(), 9, 9).unwrap();
    assert!(
        undrawn.is_aabb_visible(behind) && undrawn.is_sphere_visible(Sphere::new(Vec3::Z, 1.0))
    );
    for buffer in [buffer, undrawn] {
        assert!(!buffer.is_aabb_visible(Aabb::EMPTY));
        assert!(!buffer.is_sphere_visible(Sphere::new(-Vec3::Z, -0.1)));
    }
}

#[test]
fn bad_arguments_are_refused() {
    let mesh =
        |vertices: &[Vec3], triangles: &[[u32; 3]]| Occluder::new(vertices, triangles).unwrap_err();
    let index = MeshError::Index { triangle: 1, index: 3, vertex_count: 3 };
    assert_eq!(mesh(&Vec3::AXES, &[[0, 1, 2], [3, 1, 2]]), index);
    assert!(mesh(&[Vec3::X, Vec3::NAN], &[]).to_string().starts_with("vertex 1 must be finite"));
    for (width, height) in [(0, 9), (9, 0), (8193, 9), (u32::MAX, u32::MAX)] {
        let error = OcclusionBuffer::new(Kernels::detect(), width, height).unwrap_err();
        assert_eq!((error.width, error.height), (width, height));
    }
}
