use glam::{DMat3, DMat4, DQuat, DVec3, DVec4};
use proptest::prelude::*;
use swathe_scalar::{
    Aabb, Affine3, Camera, CameraError, DepthRange, Frustum, FrustumError, Handedness, Mat3, Mat4,
    Plane, Quat, Sphere, Vec2, Vec3, Vec4, Viewport, YAxis,
};

use crate::support::{cases, precise, rounded, vec3};

pub const DEPTHS: [DepthRange; 4] = [
    DepthRange::ZeroToOne,
    DepthRange::OneToZero,
    DepthRange::NegOneToOne,
    DepthRange::OneToNegOne,
];

fn ball(x: f32, y: f32, z: f32, radius: f32) -> Sphere {
    Sphere::new(Vec3::new(x, y, z), radius)
}

fn cube(half: f32) -> Aabb {
    Aabb { min: Vec3::splat(-half), max: Vec3::splat(half) }
}

/// Sees 45 degrees to each side of +Z, from 1 to 100.
fn along_z() -> Frustum {
    let fov = 90_f32.to_radians();
    Frustum::perspective(Vec3::ZERO, Quat::IDENTITY, fov, 1.0, 1.0, 100.0, Handedness::Left)
        .unwrap()
}

#[test]
fn an_infinite_reversed_frustum_has_five_planes() {
    let matrix = Mat4::from_rows(Vec4::X, Vec4::Y, Vec4::W * 0.1, -Vec4::Z);
    // Reversing the range swaps which plane is called near, and nothing else.
    for depth in [DepthRange::ZeroToOne, DepthRange::OneToZero] {
        let view = Frustum::from_view_projection(&matrix, depth).unwrap();
        assert_eq!(view.planes().count(), 5);
        assert!(view.intersects_sphere(ball(0.0, 0.0, -1e6, 1.0)));
        assert!(!view.intersects_sphere(ball(0.0, 0.0, 5.0, 1.0)));
        assert!(!view.intersects_sphere(ball(12.0, 0.0, -10.0, 1.0)));
        assert!(view.intersects_sphere(ball(12.0, 0.0, -10.0, 1.5)));
    }
}

#[test]
fn every_convention_has_its_near_and_far_planes() {
    for (depth, hand) in
        DEPTHS.iter().flat_map(|&d| [(d, Handedness::Left), (d, Handedness::Right)])
    {
        let (eye, turn) = (Vec3::new(3.0, -2.0, 5.0), Quat::from_rotation_y(0.7));
        let window = Viewport::new(Vec2::ZERO, Vec2::ONE, YAxis::Up).unwrap();
        let of_lens = |lens: Result<Mat4, _>| {
            let camera = Camera::new(eye, turn, lens.unwrap(), hand, depth, window).unwrap();
            let of_matrix = Frustum::from_view_projection(&camera.view_projection(), depth);
            [Frustum::from_camera(&camera), of_matrix.unwrap()]
        };
        let views = of_lens(Mat4::perspective(1.0, 1.5, 2.0, 50.0, hand, depth))
            .into_iter()
            .chain(of_lens(Mat4::orthographic(-1.0, 3.0, 2.0, -2.0, 2.0, 50.0, hand, depth)))
            .chain(Frustum::perspective(eye, turn, 1.0, 1.5, 2.0, 50.0, hand))
            .chain(Frustum::orthographic(eye, turn, -1.0, 3.0, 2.0, -2.0, 2.0, 50.0, hand));
        let seen_ahead = |view: Frustum| {
            [-3.0, 1.999, 2.0, 50.0, 50.01].map(|d| view.contains(eye + turn * hand.forward() * d))
        };
        let expected = [[false, false, true, true, false]; 6];
        assert_eq!(views.map(seen_ahead).collect::<Vec<_>>(), expected, "{depth:?} {hand:?}");
    }
}

#[test]
fn odd_boxes_are_kept() {
    let view = along_z();
    let flat = Aabb { min: Vec3::new(-1.0, 0.0, 5.0), max: Vec3::new(1.0, 0.0, 6.0) };
    for aabb in [flat, cube(f32::INFINITY), cube(f32::MAX), cube(500.0)] {
        assert!(view.intersects_aabb(aabb) && view.intersects_local_aabb(&Affine3::IDENTITY, aabb));
    }
    let flattened = |z| Affine3::from_mat3_translation(Mat3::ZERO, Vec3::Z * z);
    assert!(view.intersects_local_aabb(&flattened(5.0), cube(9.0)));
    assert!(!view.intersects_local_aabb(&flattened(0.5), cube(9.0)));
}

#[test]
fn what_is_empty_is_never_seen() {
    let ahead = Vec3::Z * 10.0;
    let inverted_along = |axis| Aabb::from_center_half_size(ahead, Vec3::ONE - axis * 1.5);
    let empty = Vec3::AXES.map(inverted_along).into_iter().chain([Aabb::EMPTY, cube(-500.0)]);
    let mirror = Affine3::from_scale(Vec3::new(-1.0, -1.0, 1.0));
    for view in [along_z(), Frustum::from_planes([]).unwrap()] {
        for aabb in empty.clone() {
            assert!(!view.intersects_aabb(aabb), "{aabb:?}");
            for transform in [Affine3::IDENTITY, mirror, Affine3::from_scale(Vec3::ZERO)] {
                assert!(!view.intersects_local_aabb(&transform, aabb), "{aabb:?}");
                assert!(!view.intersects_aabb(transform.transform_aabb(aabb)), "{aabb:?}");
            }
        }
        for radius in [-1e-9, -1.5, f32::NEG_INFINITY] {
            let sphere = Sphere::new(ahead, radius);
            assert!(!view.intersects_sphere(sphere) && !view.intersects_aabb(sphere.bounds()));
        }
        assert!(view.intersects_sphere(Sphere::new(ahead, -0.0)));
    }
}

#[test]
fn what_is_not_finite_is_kept_unless_it_is_empty() {
    let view = along_z();
    let is_kept = |floats: [f32; 18]| {
        let transform = Affine3::from_cols_array(floats.last_chunk().unwrap());
        let aabb: Aabb = *bytemuck::from_bytes(bytemuck::cast_slice(&floats[..6]));
        [
            view.contains(aabb.min),
            view.intersects_sphere(Sphere::new(aabb.min, aabb.max.x)),
            view.intersects_aabb(aabb),
            view.intersects_local_aabb(&transform, aabb),
        ]
    };
    let mut behind = [0.0; 18];
    (behind[2], behind[5]) = (-9.0, -8.0);
    assert_eq!(is_kept(behind), [false; 4]);
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        for index in 0..18 {
            let mut floats = behind;
            floats[index] = bad;
            let no_ball = floats[3] < 0.0;
            let no_box = (0..3).any(|axis| floats[axis] > floats[axis + 3]);
            let tests = [(3, false), (4, no_ball), (6, no_box), (18, no_box)];
            let expected = tests.map(|(read, is_empty)| index < read && !is_empty);
            assert_eq!(is_kept(floats), expected, "{floats:?}");
        }
    }
}

#[test]
fn a_turned_box_is_tested_as_it_lies() {
    // A rod along the right-hand plane, just outside it. The box around it reaches well inside.
    let rod = Aabb { min: Vec3::new(-0.1, -0.1, -9.0), max: Vec3::new(0.1, 0.1, 9.0) };
    let turn = Quat::from_rotation_y(45_f32.to_radians());
    let at = |x| Affine3::from_rotation_translation(turn, Vec3::new(x, 0.0, 50.0));
    assert!(along_z().intersects_local_aabb(&at(50.14), rod));
    assert!(!along_z().intersects_local_aabb(&at(50.15), rod));
}

#[test]
fn any_number_of_planes_will_do() {
    for count in [0, 3, 6, 7, 100] {
        let outwards = |side| {
            Quat::from_rotation_y(side as f32 * std::f32::consts::TAU / count as f32) * Vec3::X
        };
        let lengths = [1e-30, 1.0, 1e30];
        let planes = (0..count).map(|side| {
            let length = lengths[side % 3];
            Plane { normal: outwards(side) * -length, d: 10.0 * length }
        });
        let prism = Frustum::from_planes(planes).unwrap();
        assert_eq!(prism.planes().count(), count);
        assert!(prism.contains(Vec3::Y * 1e30));
        for (side, plane) in prism.planes().enumerate() {
            assert!(
                plane.normal.abs_diff_eq(-outwards(side), 1e-6) && (plane.d - 10.0).abs() < 1e-4
            );
            assert!(
                prism.contains(outwards(side) * 10.0) && !prism.contains(outwards(side) * 10.001)
            );
        }
    }
}

#[test]
fn planes_are_in_the_worlds_coordinates() {
    let (eye, hand) = (Vec3::new(7.0, 8.0, 9.0), Handedness::Left);
    let view = Frustum::orthographic(eye, Quat::IDENTITY, -1.0, 2.0, -3.0, 4.0, 5.0, 6.0, hand);
    let offsets: Vec<f32> = view.unwrap().planes().map(|plane| plane.d.round()).collect();
    assert_eq!(offsets, [-6.0, 9.0, -5.0, 12.0, -14.0, 15.0]);
}

#[test]
fn nonsense_is_refused_by_name() {
    let (depth, hand, far) = (DepthRange::ZeroToOne, Handedness::Left, Vec3::INFINITY);
    let of_matrix = |matrix, eye| Frustum::from_relative_view_projection(&matrix, eye, depth);
    assert_eq!(of_matrix(Mat4::NAN, Vec3::ZERO), Err(FrustumError::MatrixNotFinite));
    assert_eq!(of_matrix(Mat4::ZERO, Vec3::ZERO), Err(FrustumError::FlatMatrix));
    assert_eq!(of_matrix(Mat4::IDENTITY, far), Err(FrustumError::Eye(far)));
    for (normal, d) in [(Vec3::ZERO, 1.0), (far, 1.0), (Vec3::X, f32::NAN)] {
        let error = Frustum::from_planes([Plane { normal: Vec3::Y, d: 0.0 }, Plane { normal, d }]);
        assert!(error.unwrap_err().to_string().contains("plane 1"));
    }
    let of_lens = |eye, turn, fov| Frustum::perspective(eye, turn, fov, 1.0, 1.0, 9.0, hand);
    let no_turn = Quat::from_xyzw(0.0, 0.0, 0.0, 0.0);
    assert_eq!(of_lens(far, Quat::IDENTITY, 1.0), Err(CameraError::Position(far)));
    assert_eq!(of_lens(Vec3::ZERO, no_turn, 1.0), Err(CameraError::Rotation(no_turn)));
    assert_eq!(of_lens(Vec3::ZERO, Quat::IDENTITY, 60.0), Err(CameraError::FieldOfView(60.0)));
}

/// A camera, at any distance from the origin.
#[derive(Clone, Copy, Debug)]
struct Shot {
    eye: Vec3,
    turn: Quat,
    fov: f32,
    near: f32,
    far: f32,
    hand: Handedness,
    depth: DepthRange,
}

const ASPECT: f32 = 1.5;

fn power_of_ten(exponents: std::ops::Range<f32>) -> impl Strategy<Value = f32> {
    exponents.prop_map(|exponent| 10_f32.powf(exponent))
}

prop_compose! {
    fn shots()(
        eye in (vec3(1.0), power_of_ten(-1.0..7.0)).prop_map(|(eye, scale)| eye * scale),
        turn in prop_oneof![Just(Quat::IDENTITY), vec3(3.0).prop_map(Quat::from_scaled_axis)],
        fov in 0.02..2.8_f32,
        near in power_of_ten(-2.0..1.0),
        ratio in prop_oneof![4 => power_of_ten(0.1..9.0), 1 => Just(f32::INFINITY)],
        hand in prop::sample::select(&[Handedness::Left, Handedness::Right][..]),
        depth in prop::sample::select(&DEPTHS[..]),
    ) -> Shot {
        Shot { eye, turn, fov, near, far: near * ratio, hand, depth }
    }
}

impl Shot {
    fn camera(self) -> Camera {
        let lens = Mat4::perspective(self.fov, ASPECT, self.near, self.far, self.hand, self.depth);
        let window = Viewport::new(Vec2::ZERO, Vec2::ONE, YAxis::Up).unwrap();
        Camera::new(self.eye, self.turn, lens.unwrap(), self.hand, self.depth, window).unwrap()
    }

    /// From (right, up, ahead) to offsets from the eye.
    fn axes(self) -> DMat3 {
        let turn = DQuat::from_array(self.turn.to_array().map(f64::from)).normalize();
        DMat3::from_quat(turn) * DMat3::from_cols(DVec3::X, DVec3::Y, precise(self.hand.forward()))
    }

    fn half_size(self) -> (f64, f64) {
        let height = (f64::from(self.fov) / 2.0).tan();
        (height * f64::from(ASPECT), height)
    }

    /// The planes that were asked for, about the eye. The far one is last.
    fn planes(self) -> [DVec4; 6] {
        let (width, height) = self.half_size();
        [
            ([1.0, 0.0, width], 0.0),
            ([-1.0, 0.0, width], 0.0),
            ([0.0, 1.0, height], 0.0),
            ([0.0, -1.0, height], 0.0),
            ([0.0, 0.0, 1.0], -self.near),
            ([0.0, 0.0, -1.0], self.far),
        ]
        .map(|(normal, d)| (self.axes() * DVec3::from(normal).normalize()).extend(d.into()))
    }

    /// The offset of a point on one of those planes, or at 1e9 where there is no far one.
    fn on_face(self, face: usize, spot: Vec3) -> DVec3 {
        let mut spot = precise(spot);
        spot[face / 2] = if face.is_multiple_of(2) { -1.0 } else { 1.0 };
        let (near, far) = (f64::from(self.near), f64::from(self.far).min(1e9));
        let ahead = near * (far / near).powf(spot.z / 2.0 + 0.5);
        let (width, height) = self.half_size();
        self.axes() * DVec3::new(spot.x * width, spot.y * height, 1.0) * ahead
    }
}

/// A point, a sphere, a box and a local box, each of which just touches a plane from outside.
#[derive(Debug)]
struct Shapes {
    point: Vec3,
    sphere: Sphere,
    aabb: Aabb,
    transform: Affine3,
    local: Aabb,
}

fn corners(aabb: Aabb, matrix: Mat3, translation: Vec3) -> [DVec3; 8] {
    let matrix = DMat3::from_cols_array(&matrix.to_cols_array().map(f64::from));
    std::array::from_fn(|corner| {
        let pick = |axis: usize| [aabb.min, aabb.max][corner >> axis & 1].to_array()[axis].into();
        matrix * DVec3::from_array([0, 1, 2].map(pick)) + precise(translation)
    })
}

impl Shapes {
    fn touching(at: DVec3, inwards: DVec3, local: Aabb, matrix: Mat3) -> Self {
        let shift = |matrix| {
            let corners = corners(local, matrix, Vec3::ZERO).into_iter();
            rounded(at - corners.max_by(|a, b| a.dot(inwards).total_cmp(&b.dot(inwards))).unwrap())
        };
        let (radius, offset) = (local.size().length(), shift(Mat3::IDENTITY));
        Self {
            point: rounded(at),
            sphere: Sphere::new(rounded(at - inwards * f64::from(radius)), radius),
            aabb: Aabb { min: local.min + offset, max: local.max + offset },
            transform: Affine3::from_mat3_translation(matrix, shift(matrix)),
            local,
        }
    }

    /// For each shape: whether it is kept, the points whose hull it is, and the radius around them.
    fn against(&self, view: &Frustum) -> [(bool, Vec<DVec3>, f64); 4] {
        let Self { point, sphere, aabb, transform, local } = *self;
        let placed = corners(local, transform.matrix3, transform.translation);
        [
            (view.contains(point), vec![precise(point)], 0.0),
            (view.intersects_sphere(sphere), vec![precise(sphere.center)], sphere.radius.into()),
            (view.intersects_aabb(aabb), corners(aabb, Mat3::IDENTITY, Vec3::ZERO).into(), 0.0),
            (view.intersects_local_aabb(&transform, local), placed.into(), 0.0),
        ]
    }
}

/// How far a shape is beyond the plane that shuts it out best.
fn gap(planes: &[DVec4], origin: Vec3, hull: &[DVec3], radius: f64) -> f64 {
    let beyond = |plane: &DVec4| {
        let heights = hull.iter().map(|&point| plane.dot((point - precise(origin)).extend(1.0)));
        -heights.fold(f64::MIN, f64::max) - radius
    };
    planes.iter().map(beyond).fold(f64::MIN, f64::max)
}

proptest! {
    #![proptest_config(cases(6000))]

    #[test]
    fn nothing_visible_is_culled_and_little_else_is_kept(
        shot in shots(),
        (face, spot) in (0..6_usize, vec3(1.0)),
        past in prop_oneof![Just(0.0), -3e-7..3e-7_f64, 0.0..1e-5_f64, -0.3..0.3_f64],
        (corner, edges, scale) in (vec3(2.0), vec3(1.0), power_of_ten(-4.0..0.5)),
        matrix in prop::array::uniform9(-1.0..1.0_f32),
    ) {
        let Shot { eye, turn, fov, near, far, hand, depth } = shot;
        let (camera, planes) = (shot.camera(), shot.planes());
        let (offset, inwards) = (shot.on_face(face, spot), planes[face].truncate());
        let scale = scale * offset.length() as f32;
        let local = Aabb { min: corner * scale, max: (corner + edges.abs()) * scale };
        let at = precise(eye) + offset - inwards * past * offset.length();
        let matrix = Mat3::from_cols_array(&matrix);
        let shapes = Shapes::touching(at, inwards, local, matrix);
        let to_pivot = corners(local, matrix, Vec3::ZERO).map(DVec3::length).into_iter().fold(0.0, f64::max);
        let sizes = [0.0, 0.0, 0.0, to_pivot.max(precise(corner * scale).length())];

        // Each frustum, its anchor, and whether its far plane survives rounding.
        let sharp = depth == DepthRange::OneToZero;
        let views = [
            (Frustum::perspective(eye, turn, fov, ASPECT, near, far, hand).unwrap(), eye, true),
            (Frustum::from_camera(&camera), eye, sharp),
            (Frustum::from_view_projection(&camera.view_projection(), depth).unwrap(), Vec3::ZERO, sharp),
        ];
        for (which, (view, anchor, has_far)) in views.iter().enumerate() {
            for ((kept, hull, radius), size) in shapes.against(view).into_iter().zip(sizes) {
                let reach = hull.iter().map(|point| point.distance(precise(*anchor))).fold(0.0, f64::max);
                let allowed = 4e-6 * (reach + radius + size + precise(eye - *anchor).length());
                if kept {
                    let gap = gap(&planes[..5 + usize::from(*has_far)], eye, &hull, radius);
                    prop_assert!(gap <= allowed, "{which} keeps {hull:?}, {gap} out");
                } else {
                    let gap = gap(&planes, eye, &hull, radius);
                    prop_assert!(gap > 0.0, "{which} drops {hull:?}, {gap} out");
                }
            }
        }
    }

    /// What the GPU draws follows from the rounded matrix, not from what was asked for.
    #[test]
    fn what_a_rounded_matrix_shows_is_kept(shot in shots(), face in 0..6_usize, spot in vec3(1.0), stretch in power_of_ten(-8.0..1.0)) {
        let matrix = shot.camera().view_projection();
        let point = rounded(precise(shot.eye) + shot.on_face(face, spot) * f64::from(1.0 + stretch));
        let clip = DMat4::from_cols_array(&matrix.to_cols_array().map(f64::from)) * precise(point).extend(1.0);
        let lowest = f64::from(shot.depth.near().min(shot.depth.far()));
        if clip.truncate().abs().max_element() <= clip.w && clip.z >= lowest * clip.w {
            prop_assert!(Frustum::from_view_projection(&matrix, shot.depth).unwrap().contains(point));
        }
    }

    #[test]
    fn a_far_plane_lost_to_rounding_hides_nothing(shot in shots()) {
        let camera = Shot { near: 0.05, far: 1e7, ..shot }.camera();
        let view = Frustum::from_view_projection(&camera.view_projection(), shot.depth).unwrap();
        let seen = [-1e3, 1e3, 9e6].map(|ahead| view.contains(shot.eye + camera.forward() * ahead));
        prop_assert_eq!(seen, [false, true, true]);
    }

    #[test]
    fn a_far_plane_that_is_not_lost_moves_little(shot in shots(), ratio in power_of_ten(1.0..5.0)) {
        let far = shot.near * ratio;
        let camera = Shot { eye: Vec3::ZERO, fov: 1.0, far, ..shot }.camera();
        let view = Frustum::from_camera(&camera);
        prop_assert!(!view.contains(camera.forward() * far * (1.0 + 1e-6 * ratio + 4e-6)));
    }
}
