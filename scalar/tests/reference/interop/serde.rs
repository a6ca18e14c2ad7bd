//! The texts and bytes here are in users' files. A change to one breaks those.

use std::fmt::Debug;

use proptest::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use swathe_scalar::math::Ease;
use swathe_scalar::*;

use super::counting;
use crate::support::{cases, vec3};

trait Stored: Serialize + DeserializeOwned + PartialEq + Debug {}
impl<T: Serialize + DeserializeOwned + PartialEq + Debug> Stored for T {}

fn bytes(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).unwrap()
}

/// Equality takes in the private, prepared fields, so an equal value gives the same results.
#[track_caller]
fn survives<T: Stored>(value: &T) {
    let from_bytes: T = postcard::from_bytes(&bytes(value)).unwrap();
    assert_eq!((&from_bytes, bytes(&from_bytes)), (value, bytes(value)));
}

#[track_caller]
fn pinned<T: Stored>(value: T, json: &str) {
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    assert_eq!(serde_json::from_str::<T>(json).unwrap(), value);
    survives(&value);
}

/// Text formats store a variant's name, and binary ones its place in the list.
#[track_caller]
fn variants<T: Stored>(names: &str) {
    for (index, name) in (0..).zip(names.split_whitespace()) {
        pinned(postcard::from_bytes::<T>(&[index]).unwrap(), &format!("{name:?}"));
    }
}

/// Loads `value` with one field replaced, which must fail with `message`.
#[track_caller]
fn refused<T: Stored>(value: &T, field: &str, replacement: &str, message: &str) {
    let mut json = serde_json::to_value(value).unwrap();
    *json.pointer_mut(field).unwrap() = serde_json::from_str(replacement).unwrap();
    let error = serde_json::from_value::<T>(json).unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
}

#[test]
fn vectors_and_matrices_are_flat_like_glams() {
    macro_rules! check {
        ($($name:ident: $len:literal),+) => {$(
            let numbers: Vec<_> = (1..=$len).map(|number| format!("{number}.0")).collect();
            let json = format!("[{}]", numbers.join(","));
            pinned(counting::<$name>(), &json);
            let theirs: glam::$name = serde_json::from_str(&json).unwrap();
            assert_eq!(bytes(&theirs), bytes(&counting::<$name>()));
        )+};
    }
    check!(Vec2: 2, Vec3: 3, Vec4: 4, Quat: 4, Mat2: 4, Mat3: 9, Mat4: 16, Affine3: 12);
    assert_eq!(bytes(&Vec2::new(1.0, -0.0)), [0, 0, 0x80, 0x3f, 0, 0, 0, 0x80]);
}

#[test]
fn a_vector_needs_just_its_numbers() {
    refused(&Vec3::X, "", "[1,2]", "invalid length 2, expected the 3 numbers of one Vec3");
    refused(&Vec3::X, "", "[1,2,3,4]", "invalid length 4");
    for junk in ["true", r#""far""#, "[1]", "{}", r#"{"x":1}"#] {
        refused(&Vec3::X, "/1", junk, r#"expected a number, "inf", "-inf" or "NaN""#);
    }
}

#[test]
fn public_fields_go_by_name() {
    pinned(
        counting::<Transform>().with_rotation(Quat::from_xyzw(0.1, 0.5, 0.7, -0.5)),
        r#"{"translation":[1.0,2.0,3.0],"rotation":[0.1,0.5,0.7,-0.5],"scale":[8.0,9.0,10.0]}"#,
    );
    pinned(counting::<Aabb>(), r#"{"min":[1.0,2.0,3.0],"max":[4.0,5.0,6.0]}"#);
    let (origin, direction) = (counting(), Vec3::new(0.0, 0.6, 0.8));
    pinned(Plane { normal: direction, d: 4.0 }, r#"{"normal":[0.0,0.6,0.8],"d":4.0}"#);
    pinned(counting::<Sphere>(), r#"{"center":[1.0,2.0,3.0],"radius":4.0}"#);
    pinned(Line { origin, direction }, r#"{"origin":[1.0,2.0,3.0],"direction":[0.0,0.6,0.8]}"#);
    pinned(Ray { origin, direction }, r#"{"origin":[1.0,2.0,3.0],"direction":[0.0,0.6,0.8]}"#);
    pinned(counting::<Segment>(), r#"{"start":[1.0,2.0,3.0],"end":[4.0,5.0,6.0]}"#);
    pinned(counting::<Triangle>(), r#"{"a":[1.0,2.0,3.0],"b":[4.0,5.0,6.0],"c":[7.0,8.0,9.0]}"#);
    pinned(counting::<Capsule>(), r#"{"a":[1.0,2.0,3.0],"b":[4.0,5.0,6.0],"radius":7.0}"#);
    pinned(
        counting::<Obb>(),
        r#"{"center":[1.0,2.0,3.0],"rotation":[4.0,5.0,6.0,7.0],"half_size":[8.0,9.0,10.0]}"#,
    );
    pinned(counting::<Aabb2>(), r#"{"min":[1.0,2.0],"max":[3.0,4.0]}"#);
    pinned(counting::<Circle>(), r#"{"center":[1.0,2.0],"radius":3.0}"#);
    let (origin, direction) = (counting(), Vec2::new(0.6, 0.8));
    pinned(Line2 { origin, direction }, r#"{"origin":[1.0,2.0],"direction":[0.6,0.8]}"#);
    pinned(Ray2 { origin, direction }, r#"{"origin":[1.0,2.0],"direction":[0.6,0.8]}"#);
    pinned(counting::<Segment2>(), r#"{"start":[1.0,2.0],"end":[3.0,4.0]}"#);
    pinned(
        HsvRanges::default(),
        concat!(
            r#"{"hue":{"start":0.0,"end":1.0},"saturation":{"start":0.0,"end":1.0},"#,
            r#""value":{"start":0.0,"end":1.0},"alpha":{"start":1.0,"end":1.0}}"#
        ),
    );
}

#[test]
fn enums_keep_their_names_and_order() {
    variants::<Handedness>("Left Right");
    variants::<EulerRot>("XYZ XZY YXZ YZX ZXY ZYX");
    variants::<DepthRange>("ZeroToOne OneToZero NegOneToOne OneToNegOne");
    variants::<YAxis>("Up Down");
    variants::<Space>("Local World");
    variants::<Wrap>("Clamp Loop PingPong");
    variants::<Ends>("Open Closed");
    let families = "Quadratic Cubic Quartic Quintic Sine Circular Exponential Back Elastic Bounce";
    let phases = families.split(' ').map(|name| format!(" {name}In {name}Out {name}InOut"));
    variants::<Ease>(&format!("Linear SmoothStep SmootherStep{}", phases.collect::<String>()));
}

#[test]
fn cones() {
    let cone = Cone::new(counting(), Vec3::Z, 0.5, 10.0).unwrap();
    pinned(cone, r#"{"apex":[1.0,2.0,3.0],"axis":[0.0,0.0,1.0],"half_angle":0.5,"range":10.0}"#);
    survives(&Cone::new(Vec3::ZERO, Vec3::ONE, 0.5, f32::INFINITY).unwrap());
    refused(&cone, "/axis", "[0,0,0]", "axis must be finite and non-zero");
    refused(&cone, "/half_angle", "45", "from 0 to pi radians, not 45");
    refused(&cone, "/range", "-1", "range must be zero or more");
    refused(&cone, "", "7", "expected Cone");

    for length in [5.0, 1.000001] {
        let json =
            format!(r#"{{"apex":[1,2,3],"axis":[0,0,{length}],"half_angle":0.5,"range":10}}"#);
        let axis = serde_json::from_str::<Cone>(&json).unwrap().axis();
        assert!(axis.abs_diff_eq(Vec3::Z, f32::EPSILON), "{axis}");
    }
}

#[test]
fn flat_cones() {
    let flat = Cone::new(counting(), Vec3::Z, 0.5, 10.0).unwrap().flatten(Vec3::Y * 2.0).unwrap();
    pinned(
        flat,
        concat!(
            r#"{"cone":{"apex":[1.0,2.0,3.0],"axis":[0.0,0.0,1.0],"half_angle":0.5,"range":10.0},"#,
            r#""up":[0.0,2.0,0.0]}"#
        ),
    );
    refused(&flat, "/up", "[0,0,1]", &ConeError::NoHeading(Vec3::Z).to_string());
}

#[test]
fn levels_of_detail() {
    let bands = LodBands::new([10.0, 50.0]).unwrap();
    refused(&bands, "/limits/1", "5", "must be 10 or more, not 5");
    pinned(bands, r#"{"limits":[10.0,50.0]}"#);
}

fn camera(rotation: Quat) -> Camera {
    let window = Viewport::new(counting(), Vec2::new(800.0, 600.0), YAxis::Down).unwrap();
    Camera::new(
        counting(),
        rotation,
        Mat4::IDENTITY,
        Handedness::Left,
        DepthRange::OneToZero,
        window,
    )
    .unwrap()
}

#[test]
fn cameras() {
    let camera = camera(counting());
    pinned(
        camera,
        concat!(
            r#"{"position":[1.0,2.0,3.0],"rotation":[1.0,2.0,3.0,4.0],"projection":"#,
            r#"[1.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0,0.0,0.0,1.0],"handedness":"Left","#,
            r#""depth_range":"OneToZero","viewport":{"origin":[1.0,2.0],"size":[800.0,600.0],"y_axis":"Down"}}"#
        ),
    );
    refused(&camera, "/rotation", "[0,0,0,0]", "rotation must be finite and non-zero");
    refused(&camera, "/projection/0", "0", "projection must have an inverse");
    refused(&camera, "/viewport/size/1", "0", "size must be positive");
}

#[test]
fn frustums() {
    let json = r#"{"anchor":[1.0,2.0,3.0],"planes":[{"normal":[0.0,1.0,0.0],"d":-2.0}]}"#;
    let above: Frustum = serde_json::from_str(json).unwrap();
    assert!(above.contains(Vec3::Y * 4.0) && !above.contains(Vec3::Y * 3.99));
    refused(&above, "/planes/0/normal", "[0,0,0]", "plane 0 has normal");
    refused(&above, "/planes/0/d", "1e39", "planes must be finite");
    refused(&above, "/anchor/0", "1e39", "eye must be finite");
    pinned(above, json);

    let unscaled = r#"{"anchor":[0,0,0],"planes":[{"normal":[0,3,0],"d":-6}]}"#;
    let built = Frustum::from_planes([Plane { normal: Vec3::Y * 3.0, d: -6.0 }]).unwrap();
    assert_eq!(serde_json::from_str::<Frustum>(unscaled).unwrap(), built);
}

#[test]
fn curves() {
    pinned(counting::<QuadraticBezier<Vec2>>(), r#"{"points":[[1.0,2.0],[3.0,4.0],[5.0,6.0]]}"#);
    pinned(
        counting::<CubicBezier<Vec2>>(),
        r#"{"points":[[1.0,2.0],[3.0,4.0],[5.0,6.0],[7.0,8.0]]}"#,
    );

    let curve = AnimationCurve::new(&counting::<[Keyframe; 2]>()).unwrap();
    refused(&curve, "/keys/1/time", "0", &CurveError::Unsorted(1).to_string());
    pinned(
        curve.with_wrap(Wrap::Loop, Wrap::PingPong),
        concat!(
            r#"{"keys":[{"time":1.0,"value":2.0,"in_tangent":3.0,"out_tangent":4.0},"#,
            r#"{"time":5.0,"value":6.0,"in_tangent":7.0,"out_tangent":8.0}],"#,
            r#""before":"Loop","after":"PingPong"}"#
        ),
    );
}

#[test]
fn splines() {
    let points = [Vec2::ZERO, Vec2::X, Vec2::Y * 5.0];
    let kinds = [
        ("CatmullRom", Spline::catmull_rom(&points, Ends::Closed).unwrap()),
        ("CentripetalCatmullRom", Spline::centripetal_catmull_rom(&points, Ends::Closed).unwrap()),
        ("Bezier", Spline::bezier(&points, Ends::Closed).unwrap()),
    ];
    refused(&kinds[2].1, "/ends", r#""Open""#, &CurveError::PointCount(3).to_string());
    for (index, (kind, spline)) in (0..).zip(kinds) {
        assert_eq!(bytes(&spline)[0], index);
        let rest = r#""points":[[0.0,0.0],[1.0,0.0],[0.0,5.0]],"ends":"Closed""#;
        pinned(spline, &format!(r#"{{"kind":"{kind}",{rest}}}"#));
    }
    survives(&Spline::bezier(&counting::<[Vec3; 4]>(), Ends::Open).unwrap());
}

#[test]
fn a_generator_goes_on_from_where_it_was() {
    let mut random = Random::new(7).with_stream(3).with_position(4);
    let _ = random.next_u32();
    pinned(random.clone(), r#"{"seed":7,"stream":3,"position":5}"#);
    let mut loaded: Random = postcard::from_bytes(&bytes(&random)).unwrap();
    assert!((0..9).all(|_| loaded.next_u32() == random.next_u32()));
}

#[test]
fn noise_and_grids() {
    let noise = Noise::fractal(7, Octaves { count: 3, ..Octaves::default() }).unwrap();
    pinned(
        noise,
        r#"{"seed":7,"octaves":{"count":3,"frequency":1.0,"lacunarity":2.0,"gain":0.5}}"#,
    );
    survives(&Noise::new(u64::MAX));
    refused(&noise, "/octaves/count", "33", &NoiseError::OctaveCount(33).to_string());

    pinned(NoiseGrid::line(1.0, 0.5, 4).unwrap(), r#"{"origin":1.0,"step":0.5,"size":4}"#);
    pinned(
        NoiseGrid::plane(counting(), Vec2::ONE, [4, 5]).unwrap(),
        r#"{"origin":[1.0,2.0],"step":[1.0,1.0],"size":[4,5]}"#,
    );
    let volume = NoiseGrid::volume(counting(), Vec3::ONE, [4, 5, 6]).unwrap();
    pinned(volume, r#"{"origin":[1.0,2.0,3.0],"step":[1.0,1.0,1.0],"size":[4,5,6]}"#);
    refused(&volume, "/size", "[9999,9999,9999]", &NoiseError::GridSize([9999; 3]).to_string());
}

#[test]
fn flags_and_bit_fields() {
    pinned(Flags::from_bits(5), "5");
    let fields = BitFields::new(16, [5, 6, 5]).unwrap();
    pinned(fields, r#"{"word_bits":16,"widths":[5,6,5]}"#);
    refused(&fields, "/widths", "[5,6]", "the widths of 3 fields, not 2");
    refused(&fields, "/widths/2", "6", "field 2 has 6 bits");
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn normalised_values_keep_their_bits(axis in vec3(1.0), w in -1.0..1.0_f32, power in -40..38) {
        let scaled = axis * 10_f64.powi(power) as f32;
        let cone = Cone::new(Vec3::ZERO, scaled, 0.5, 10.0).unwrap();
        survives(&cone);
        survives(&cone.flatten(Vec3::new(w, 1.0, 0.3)).unwrap());
        survives(&camera(Quat::from_vec4(axis.extend(w))));
    }

    #[test]
    fn frustums_keep_their_bits(eye in vec3(1e6), axis in vec3(1.0), normals in prop::collection::vec(vec3(9.0), 0..12)) {
        let rotation = Quat::from_vec4(axis.extend(0.5));
        survives(&Frustum::perspective(eye, rotation, 1.0, 1.5, 0.1, 1e3, Handedness::Right).unwrap());
        survives(&Frustum::from_planes(normals.iter().map(|&normal| Plane { normal, d: eye.x })).unwrap());
    }
}

#[test]
fn positions_and_vector_curves() {
    pinned(DVec3::new(1.0, 2.0, 1e-9), "[1.0,2.0,1e-9]");
    let curve = VectorCurve::new(&[(0.5, Vec2::X, Vec2::Y, Vec2::ONE)]).unwrap();
    refused(&curve, "/keys", "[]", "at least one key");
    pinned(
        curve.with_wrap(Wrap::Loop, Wrap::Clamp),
        r#"{"keys":[[0.5,[1.0,0.0],[0.0,1.0],[1.0,1.0]]],"before":"Loop","after":"Clamp"}"#,
    );
}
