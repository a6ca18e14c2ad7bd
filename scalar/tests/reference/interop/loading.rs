//! Whatever saves must load, and what loads must give right answers.

use std::fmt::Debug;

use proptest::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use swathe_scalar::*;

use crate::support::{cases, vec3};

const INF: f32 = f32::INFINITY;

fn load<T: DeserializeOwned>(json: &str) -> T {
    serde_json::from_str(json).unwrap()
}

/// Compares by `Debug`, for which a NaN equals a NaN.
#[track_caller]
fn survives<T: Serialize + DeserializeOwned + Debug>(value: T) {
    let from_text: T = load(&serde_json::to_string(&value).unwrap());
    let from_bytes: T = postcard::from_bytes(&postcard::to_allocvec(&value).unwrap()).unwrap();
    assert_eq!(format!("{:?}", [from_text, from_bytes]), format!("{:?}", [&value, &value]));
}

#[test]
fn numbers_that_are_not_finite_load_as_saved() {
    for x in [INF, -INF, f32::NAN] {
        macro_rules! filled {
            ($($type:ty),+) => {$(
                survives::<$type>(bytemuck::cast([x; size_of::<$type>() / 4]));
            )+};
        }
        filled!(Vec2, Vec3, Vec4, Quat, Mat2, Mat3, Mat4, Affine3, Transform, Keyframe);
        filled!(Aabb, Sphere, Plane, Ray, Line, Segment, Triangle, CubicBezier<Vec3>);
        filled!(Aabb2, Circle, Ray2, Line2, Segment2, QuadraticBezier<Vec2>);
        survives(DVec3::new(x.into(), 0.5, -1.0));
        survives(Octaves { count: 1, frequency: x, lacunarity: x, gain: x });
        survives(HsvRanges { value: 0.0..x, ..HsvRanges::default() });
        survives(NoiseGrid::line(x, x, 3).unwrap());
    }
    survives((Aabb::EMPTY, Aabb2::EMPTY, Aabb::new(Vec3::NEG_INFINITY, Vec3::INFINITY)));
    survives(Cone::new(Vec3::X, Vec3::Z, 0.5, INF).unwrap().flatten(Vec3::Y).unwrap());
    survives(LodBands::new([5.0, INF]).unwrap());

    let odd = Vec3::new(INF, -INF, f32::NAN);
    assert_eq!(serde_json::to_string(&odd).unwrap(), r#"["inf","-inf","NaN"]"#);
}

#[test]
fn a_null_in_an_old_file_is_what_it_most_likely_was() {
    assert_eq!(load::<Aabb>(r#"{"min":[null,null,null],"max":[null,null,null]}"#), Aabb::EMPTY);
    assert_eq!(load::<Aabb2>(r#"{"min":[null,null],"max":[null,null]}"#), Aabb2::EMPTY);
    let underground = Aabb::new(Vec3::NEG_INFINITY, Vec3::new(INF, 0.0, INF));
    assert_eq!(load::<Aabb>(r#"{"min":[null,null,null],"max":[null,0.0,null]}"#), underground);
    assert_eq!(load::<Sphere>(r#"{"center":[0,0,0],"radius":null}"#).radius, INF);
    assert_eq!(load::<Circle>(r#"{"center":[0,0],"radius":null}"#).radius, INF);
    let cone = r#"{"apex":[0,0,0],"axis":[0,0,1],"half_angle":0.5,"range":null}"#;
    assert_eq!(load::<Cone>(cone).range(), INF);
    assert_eq!(load::<LodBands>(r#"{"limits":[5.0,null]}"#).limits(), [5.0, INF]);
    assert!(load::<Vec2>("[1.0,null]").y.is_nan() && load::<DVec3>("[null,0,0]").x.is_nan());

    let missing = serde_json::from_str::<Sphere>(r#"{"center":[0,0,0]}"#).unwrap_err();
    assert!(missing.to_string().contains("missing field `radius`"), "{missing}");
}

#[test]
fn directions_normals_and_rotations_load_at_unit_length() {
    let (long, flat) =
        (r#"{"origin":[0,0,0],"direction":[0,0,2]}"#, r#"{"origin":[0,0],"direction":[0,0.5]}"#);
    assert_eq!(load::<Ray>(long).intersect_sphere(Sphere::new(Vec3::Z * 10.0, 1.0)), Some(9.0));
    assert_eq!(load::<Line>(long).direction, Vec3::Z);
    assert_eq!([load::<Ray2>(flat).direction, load::<Line2>(flat).direction], [Vec2::Y; 2]);
    assert_eq!(load::<Plane>(r#"{"normal":[0,4,0],"d":-8}"#), Plane { normal: Vec3::Y, d: -2.0 });

    let rotation = |numbers| {
        let json = format!(r#"{{"translation":[0,0,0],"rotation":{numbers},"scale":[1,1,1]}}"#);
        load::<Transform>(&json).rotation
    };
    assert_eq!(rotation("[0,2,0,0]"), Quat::from_xyzw(0.0, 1.0, 0.0, 0.0));
    assert_eq!(rotation("[0,0,0,0]"), Quat::IDENTITY);
}

#[test]
fn placeholders_load() {
    survives((
        Ray::default(),
        Line::default(),
        Ray2::default(),
        Line2::default(),
        Plane::default(),
    ));
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn what_has_drifted_by_rounding_keeps_its_bits(origin in vec3(1e3), axis in vec3(3.0)) {
        let rotation: Quat = [Quat::from_scaled_axis(axis); 50].into_iter().product();
        let direction = rotation * Vec3::X;
        survives(Transform::from_rotation(rotation));
        survives((Ray { origin, direction }, Plane { normal: direction, d: origin.x }));
    }
}
