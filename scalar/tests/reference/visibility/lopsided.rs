//! The frusta of lenses that are not symmetric.

use glam::{DMat4, DVec3, DVec4};
use proptest::prelude::*;
use swathe_scalar::{DepthRange, Frustum, Handedness, Mat4, Quat, Vec3, Vec4};

use super::frustum::DEPTHS;
use crate::support::{cases, precise, rounded};

/// The slope of a line of sight 60 degrees from the axis.
const WIDEST: f32 = 1.73;

#[test]
fn a_lens_that_looks_to_one_side_has_six_planes() {
    let depth = DepthRange::ZeroToOne;
    let lens = Mat4::frustum(0.05, 0.25, -0.05, 0.1, 0.1, 100.0, Handedness::Right, depth).unwrap();
    let view = Frustum::from_view_projection(&lens, depth).unwrap();
    assert_eq!(view.planes().count(), 6);
    let seen = [-50.0, 4.999, 5.0, 25.0, 25.001].map(|x| view.contains(Vec3::new(x, 0.0, -10.0)));
    assert_eq!(seen, [false, false, true, true, false]);
}

#[derive(Clone, Copy, Debug)]
struct Lens {
    matrix: Mat4,
    depth: DepthRange,
    /// The face that rounding moves a long way, counted as in [`faces`].
    far: usize,
}

/// Numbers in `low..high`. Over this many cases, proptest's own sampler of floats trips an assertion.
fn between(low: f32, high: f32) -> impl Strategy<Value = f32> + Clone {
    (0..1 << 24).prop_map(move |step: i32| low + (high - low) * (step as f32 / (1 << 24) as f32))
}

fn vec3(limit: f32) -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(between(-limit, limit)).prop_map(Vec3::from_array)
}

/// The slopes of two opposite sides: anywhere, or those of one tile of a larger picture.
fn sides(widest: f32) -> impl Strategy<Value = [f32; 2]> {
    let anywhere = prop::array::uniform2(between(-widest, widest));
    let tile = (between(0.2, widest), 2..64_u8, any::<u8>()).prop_map(|(half, count, index)| {
        [0, 1].map(|edge| half * (2.0 * f32::from(index % count + edge) / f32::from(count) - 1.0))
    });
    prop_oneof![
        anywhere.prop_filter("a picture has some width", |[a, b]| (a - b).abs() > 1e-3),
        tile
    ]
}

prop_compose! {
    fn off_centre(widest: f32)(
        [x, y] in [sides(widest), sides(widest)],
        near in between(0.05, 2.0),
        ratio in between(3.0, 3e3),
        hand in prop::sample::select(&[Handedness::Left, Handedness::Right][..]),
        depth in prop::sample::select(&DEPTHS[..]),
    ) -> Lens {
        let [[left, right], [bottom, top]] = [x, y].map(|slopes| slopes.map(|slope| slope * near));
        let matrix = Mat4::frustum(left, right, bottom, top, near, near * ratio, hand, depth).unwrap();
        Lens { matrix, depth, far: 5 }
    }
}

prop_compose! {
    /// The near plane is tilted, as for a mirror or a portal.
    fn oblique(widest: f32)(lens in off_centre(widest), tilt in vec3(0.45 / widest), clip in between(0.5, 20.0)) -> Lens {
        let Lens { mut matrix, depth, .. } = lens;
        let ahead = matrix.row(3);
        let beyond_mirror = ahead + Vec4::new(tilt.x, tilt.y, 0.0, -clip);
        matrix.set_row(2, ahead * depth.near() + beyond_mirror * (depth.far() - depth.near()) * 1.05);
        Lens { matrix, ..lens }
    }
}

prop_compose! {
    /// The perspective runs up the picture, as in a warped shadow map.
    fn warped(widest: f32)(lens in off_centre(widest)) -> Lens {
        let depth = DepthRange::NegOneToOne;
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| lens.matrix.row(row));
        let (near, far) = (lens.depth.near(), lens.depth.far());
        let z = (z * 2.0 - w * (near + far)) / (far - near);
        Lens { matrix: Mat4::from_rows(x, z, y, w), depth, far: 3 }
    }
}

fn lenses(widest: f32) -> impl Strategy<Value = Lens> {
    prop_oneof![2 => off_centre(widest), 2 => oblique(widest), 1 => warped(widest)]
}

/// The planes of left, right, bottom, top, near and far, facing inwards with unit normals.
fn faces(matrix: DMat4, depth: DepthRange) -> [DVec4; 6] {
    let ranges = [[-1.0, 1.0], [-1.0, 1.0], [depth.near(), depth.far()].map(f64::from)];
    std::array::from_fn(|face| {
        let (start, end) = (ranges[face / 2][face % 2], ranges[face / 2][1 - face % 2]);
        let plane = (matrix.row(face / 2) - matrix.row(3) * start) * (end - start).signum();
        plane / plane.truncate().length()
    })
}

/// A lens on a camera, and a point on one face of its view.
#[derive(Debug)]
struct Probe {
    view: Frustum,
    faces: [DVec4; 6],
    far: usize,
    eye: Vec3,
    point: DVec3,
    face: usize,
}

impl Probe {
    /// Moves the point out through its face by a fraction of its distance from the origin and the eye's.
    fn pushed(&self, fraction: f64) -> Vec3 {
        let size = self.point.length() + precise(self.eye).length();
        rounded(self.point - self.faces[self.face].truncate() * size * fraction)
    }
}

fn probes(widest: f32) -> impl Strategy<Value = Probe> {
    let eyes = prop_oneof![Just(Vec3::ZERO), vec3(10.0), vec3(1e3)];
    let turns = prop_oneof![1 => Just(Vec3::ZERO), 9 => vec3(3.0)];
    (lenses(widest), eyes, turns, 0..6_usize, vec3(1.0)).prop_filter_map(
        "an oblique view has no far end in some directions",
        |(Lens { matrix, depth, far }, eye, turn, face, spot)| {
            let camera = Mat4::from_rotation_translation(Quat::from_scaled_axis(turn), eye);
            let matrix = matrix * camera.inverse();
            let view = Frustum::from_view_projection(&matrix, depth).unwrap();

            let mut spot = precise(spot);
            spot[face / 2] = [-1.0, 1.0][face % 2];
            let [near_depth, far_depth] = [depth.near(), depth.far()].map(f64::from);
            spot.z = near_depth + (far_depth - near_depth) * (spot.z + 1.0) / 2.0;
            let matrix = DMat4::from_cols_array(&matrix.to_cols_array().map(f64::from));
            let point = matrix.inverse() * spot.extend(1.0);
            let (faces, w) = (faces(matrix, depth), point.w);
            (w > 1e-6).then(|| Probe { view, faces, far, eye, point: point.truncate() / w, face })
        },
    )
}

proptest! {
    #![proptest_config(cases(30_000))]

    #[test]
    fn nothing_visible_is_culled(probe in prop_oneof![probes(WIDEST), probes(30.0)], past in between(-2e-7, 0.0)) {
        let point = probe.pushed(past.into());
        if probe.faces.iter().all(|face| face.dot(precise(point).extend(1.0)) >= 0.0) {
            prop_assert!(probe.view.contains(point));
        }
    }

    #[test]
    fn nothing_is_kept_beyond_the_stated_slack(probe in probes(WIDEST)) {
        prop_assert_eq!(probe.view.planes().count(), 6);
        prop_assert!(probe.face == probe.far || !probe.view.contains(probe.pushed(4e-6)));
    }

    #[test]
    fn the_widest_lenses_lose_little(probe in probes(30.0)) {
        prop_assert!(probe.face == probe.far || !probe.view.contains(probe.pushed(5e-4)));
    }
}
