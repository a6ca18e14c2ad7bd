//! Types with private fields. Each is stored as its constructor's arguments, and loaded through it.

use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Number, stored};
use crate::geometry::curve::spline::SplineKind;
use crate::*;

stored!("Cone", |cone: Cone| {
    apex: Vec3 = cone.apex(),
    axis: Vec3 = cone.axis(),
    half_angle: f32 = cone.half_angle(),
    range: Number = cone.range().into(),
} => try Cone::restore(apex, axis, half_angle, range.extent()));

stored!("FlatCone", |flat: FlatCone| {
    cone: Cone = flat.tilted_cone(),
    up: Vec3 = flat.up,
} => try cone.flatten(up));

stored!("LodBands", |bands: LodBands| {
    limits: Vec<Number> = bands.limits().iter().map(|&limit| limit.into()).collect(),
} => try LodBands::new(limits.into_iter().map(Number::extent)));

stored!("Viewport", |viewport: Viewport| {
    origin: Vec2 = viewport.origin(),
    size: Vec2 = viewport.size(),
    y_axis: YAxis = viewport.y_axis(),
} => try Viewport::new(origin, size, y_axis));

stored!("Camera", |camera: Camera| {
    position: Vec3 = camera.position(),
    rotation: Quat = camera.rotation(),
    projection: Mat4 = camera.projection(),
    handedness: Handedness = camera.handedness(),
    depth_range: DepthRange = camera.depth_range(),
    viewport: Viewport = camera.viewport(),
} => try Camera::new(position, rotation, projection, handedness, depth_range, viewport));

/// A frustum's plane as it was stored. Loading a `Plane` would hide that its normal had another length.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Plane", expecting = "Plane")]
struct Side {
    normal: Vec3,
    d: f32,
}

stored!("Frustum", |frustum: Frustum| {
    anchor: Vec3 = frustum.anchor,
    planes: Vec<Side> = frustum.stored_planes().map(|Plane { normal, d }| Side { normal, d }).collect(),
} => try Frustum::restore(anchor, planes.into_iter().map(|Side { normal, d }| Plane { normal, d })));

stored!("AnimationCurve", |curve: AnimationCurve| {
    keys: Vec<Keyframe> = curve.keys().to_vec(),
    before: Wrap = curve.wrap().0,
    after: Wrap = curve.wrap().1,
} => try AnimationCurve::new(&keys).map(|curve| curve.with_wrap(before, after)));

macro_rules! vector_curves {
    ($($value:ty),+) => {$(
        stored!("VectorCurve", |curve: VectorCurve<$value>| {
            keys: Vec<(f32, $value, $value, $value)> = curve.keys().collect(),
            before: Wrap = curve.wrap().0,
            after: Wrap = curve.wrap().1,
        } => try VectorCurve::new(&keys).map(|curve| curve.with_wrap(before, after)));
    )+};
}

vector_curves!(f32, Vec2, Vec3, Vec4);

macro_rules! splines {
    ($($point:ty),+) => {$(
        stored!("Spline", |spline: Spline<$point>| {
            kind: SplineKind = spline.kind,
            points: Vec<$point> = spline.points.clone(),
            ends: Ends = spline.ends(),
        } => try match kind {
            SplineKind::CatmullRom => Spline::catmull_rom(&points, ends),
            SplineKind::CentripetalCatmullRom => Spline::centripetal_catmull_rom(&points, ends),
            SplineKind::Bezier => Spline::bezier(&points, ends),
        });
    )+};
}

splines!(Vec2, Vec3);

stored!("Random", |random: Random| {
    seed: u64 = random.seed(),
    stream: u32 = random.stream(),
    position: u64 = random.position(),
} => Ok(Random::new(seed).with_stream(stream).with_position(position)));

stored!("Noise", |noise: Noise| {
    seed: u64 = noise.seed(),
    octaves: Octaves = noise.octaves(),
} => try Noise::fractal(seed, octaves));

stored!("NoiseGrid", |grid: NoiseGrid<f32>| {
    origin: Number = grid.origin().into(),
    step: Number = grid.step().into(),
    size: u32 = grid.size()[0],
} => try NoiseGrid::line(origin.into(), step.into(), size));

stored!("NoiseGrid", |grid: NoiseGrid<Vec2>| {
    origin: Vec2 = grid.origin(),
    step: Vec2 = grid.step(),
    size: [u32; 2] = [grid.size()[0], grid.size()[1]],
} => try NoiseGrid::plane(origin, step, size));

stored!("NoiseGrid", |grid: NoiseGrid<Vec3>| {
    origin: Vec3 = grid.origin(),
    step: Vec3 = grid.step(),
    size: [u32; 3] = grid.size(),
} => try NoiseGrid::volume(origin, step, size));

/// serde has no arrays of a generic length.
#[derive(Serialize, Deserialize)]
#[serde(rename = "BitFields", expecting = "BitFields")]
struct StoredBitFields {
    word_bits: u32,
    widths: Vec<u32>,
}

impl<const N: usize> Serialize for BitFields<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredBitFields { word_bits: self.word_bits, widths: self.widths.into() }
            .serialize(serializer)
    }
}

impl<'de, const N: usize> Deserialize<'de> for BitFields<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredBitFields { word_bits, widths } = StoredBitFields::deserialize(deserializer)?;
        let widths = widths.try_into().map_err(|widths: Vec<u32>| {
            Error::custom(format_args!("expected the widths of {N} fields, not {}", widths.len()))
        })?;
        Self::new(word_bits, widths).map_err(Error::custom)
    }
}
