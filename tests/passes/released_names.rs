//! What 0.1.0 re-exports from the other two crates. cargo-semver-checks looks at one crate at a time,
//! so it would not miss these names. This file fails to compile without them.

#![expect(unused_imports)]

use swathe::traits::{CurvePoint, NoisePoint, PackedCurvePoint, Straight2};
use swathe::{
    Aabb, Aabb2, Aabb2x8, Aabb2xN, Aabbx8, AabbxN, Affine3, Affine3x8, Affine3xN, AnimationCurve,
    Backend, BitFields, BitFieldsError, Camera, CameraError, Circle, Circlex8, CirclexN, Cone,
    ConeError, CubicBezier, CubicBezierx8, CubicBezierxN, CurveError, DepthRange, Ends, EulerRot,
    Flags, FlatCone, Frustum, FrustumError, Handedness, HsvRanges, IntLanes, Keyframe, LaneMask,
    Lanes, Line, Line2, LodBands, LodError, Maskx8, Mat2, Mat3, Mat3x8, Mat3xN, Mat4, Mat4x8,
    Mat4xN, Noise, NoiseError, NoiseGrid, Octaves, ParseBackendError, Plane, Planex8, PlanexN,
    QuadraticBezier, Quat, Quatx8, QuatxN, Random, Ray, Ray2, Rayx8, RayxN, Segment, Segment2,
    Segmentx8, SegmentxN, ShapeError, Space, Sphere, Spherex8, SpherexN, Spline, Transform,
    Transformx8, TransformxN, Triangle, Trianglex8, TrianglexN, UnsupportedBackend, Vec2, Vec2x8,
    Vec2xN, Vec3, Vec3x8, Vec3xN, Vec4, Vec4x8, Vec4xN, Viewport, Wrap, YAxis, ballistics, f32x8,
    lane_math, math, u32x8,
};
