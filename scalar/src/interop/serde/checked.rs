//! Types with private fields. Each is stored as its constructor's arguments, and loaded through it.

use alloc::vec::Vec;
use core::convert::Infallible;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::geometry::curve::spline::SplineKind;
use crate::*;

/// Declares a type's stored fields, where each comes from, and the call that rebuilds the value.
macro_rules! checked {
    (
        $name:literal, |$this:ident: $type:ty| { $($field:ident: $field_type:ty = $get:expr),+ $(,)? }
        => $build:expr
    ) => {
        const _: () = {
            #[derive(Serialize, Deserialize)]
            #[serde(rename = $name, expecting = $name)]
            struct Stored {
                $($field: $field_type),+
            }

            impl Serialize for $type {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    let $this = self;
                    Stored { $($field: $get),+ }.serialize(serializer)
                }
            }

            impl<'de> Deserialize<'de> for $type {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    let Stored { $($field),+ } = Stored::deserialize(deserializer)?;
                    $build.map_err(Error::custom)
                }
            }
        };
    };
}

checked!("Cone", |cone: Cone| {
    apex: Vec3 = cone.apex(),
    axis: Vec3 = cone.axis(),
    half_angle: f32 = cone.half_angle(),
    range: f32 = cone.range(),
} => Cone::restore(apex, axis, half_angle, range));

checked!("FlatCone", |flat: FlatCone| {
    cone: Cone = flat.tilted_cone(),
    up: Vec3 = flat.up,
} => cone.flatten(up));

checked!("LodBands", |bands: LodBands| {
    limits: Vec<f32> = bands.limits().to_vec(),
} => LodBands::new(limits));

checked!("Viewport", |viewport: Viewport| {
    origin: Vec2 = viewport.origin(),
    size: Vec2 = viewport.size(),
    y_axis: YAxis = viewport.y_axis(),
} => Viewport::new(origin, size, y_axis));

checked!("Camera", |camera: Camera| {
    position: Vec3 = camera.position(),
    rotation: Quat = camera.rotation(),
    projection: Mat4 = camera.projection(),
    handedness: Handedness = camera.handedness(),
    depth_range: DepthRange = camera.depth_range(),
    viewport: Viewport = camera.viewport(),
} => Camera::new(position, rotation, projection, handedness, depth_range, viewport));

checked!("Frustum", |frustum: Frustum| {
    anchor: Vec3 = frustum.anchor,
    planes: Vec<Plane> = frustum.stored_planes(),
} => Frustum::restore(anchor, &planes));

checked!("AnimationCurve", |curve: AnimationCurve| {
    keys: Vec<Keyframe> = curve.keys().to_vec(),
    before: Wrap = curve.wrap().0,
    after: Wrap = curve.wrap().1,
} => AnimationCurve::new(&keys).map(|curve| curve.with_wrap(before, after)));

macro_rules! vector_curves {
    ($($value:ty),+) => {$(
        checked!("VectorCurve", |curve: VectorCurve<$value>| {
            keys: Vec<(f32, $value, $value, $value)> = curve.keys().collect(),
            before: Wrap = curve.wrap().0,
            after: Wrap = curve.wrap().1,
        } => VectorCurve::new(&keys).map(|curve| curve.with_wrap(before, after)));
    )+};
}

vector_curves!(f32, Vec2, Vec3, Vec4);

macro_rules! splines {
    ($($point:ty),+) => {$(
        checked!("Spline", |spline: Spline<$point>| {
            kind: SplineKind = spline.kind,
            points: Vec<$point> = spline.points.clone(),
            ends: Ends = spline.ends(),
        } => match kind {
            SplineKind::CatmullRom => Spline::catmull_rom(&points, ends),
            SplineKind::CentripetalCatmullRom => Spline::centripetal_catmull_rom(&points, ends),
            SplineKind::Bezier => Spline::bezier(&points, ends),
        });
    )+};
}

splines!(Vec2, Vec3);

checked!("Random", |random: Random| {
    seed: u64 = random.seed(),
    stream: u32 = random.stream(),
    position: u64 = random.position(),
} => Ok::<_, Infallible>(Random::new(seed).with_stream(stream).with_position(position)));

checked!("Noise", |noise: Noise| {
    seed: u64 = noise.seed(),
    octaves: Octaves = noise.octaves(),
} => Noise::fractal(seed, octaves));

checked!("NoiseGrid", |grid: NoiseGrid<f32>| {
    origin: f32 = grid.origin(),
    step: f32 = grid.step(),
    size: u32 = grid.size()[0],
} => NoiseGrid::line(origin, step, size));

checked!("NoiseGrid", |grid: NoiseGrid<Vec2>| {
    origin: Vec2 = grid.origin(),
    step: Vec2 = grid.step(),
    size: [u32; 2] = [grid.size()[0], grid.size()[1]],
} => NoiseGrid::plane(origin, step, size));

checked!("NoiseGrid", |grid: NoiseGrid<Vec3>| {
    origin: Vec3 = grid.origin(),
    step: Vec3 = grid.step(),
    size: [u32; 3] = grid.size(),
} => NoiseGrid::volume(origin, step, size));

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
