//! Shadow cascades for a sun.
//!
//! A shadow's edge crawls whenever the texels of its map move over the world. So a cascade covers a
//! sphere round its slice of the view, whose size does not depend on where the camera looks, and it
//! follows that sphere only in steps of whole texels.

use core::ops::Range;

use super::error::{CameraError, require};
use crate::visibility::frustum::precise::{HalfSpace, dot};
use crate::{Camera, DVec3, DepthRange, Frustum, Mat4, Vec2, Vec3, Vec4, math};

/// A light with parallel rays, and the shadow maps that it gets.
///
/// ```
/// # use swathe_scalar::*;
/// # let (hand, depth) = (Handedness::Right, DepthRange::ZeroToOne);
/// # let window = Viewport::new(Vec2::ZERO, Vec2::new(800.0, 600.0), YAxis::Down)?;
/// # let lens = Mat4::perspective(1.0, window.aspect_ratio(), 0.1, 1e3, hand, depth)?;
/// let camera = Camera::new(Vec3::Y * 2.0, Quat::IDENTITY, lens, hand, depth, window)?;
/// let sun = Sun::new(Vec3::new(0.0, -1.0, -1.0), 2048)?;
/// for slice in Cascade::split(0.1..200.0, 4, 0.8)? {
///     let cascade = sun.cascade(&camera, slice)?;
///     let cloud = Vec3::new(0.0, 500.0, 500.0 - cascade.slice().end);
///     assert!(cascade.frustum().contains(cloud));
/// }
/// # Ok::<(), CameraError>(())
/// ```
#[doc(alias = "DirectionalLight")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    direction: Vec3,
    resolution: u32,
    headroom: f32,
    origin: DVec3,
}

impl Sun {
    /// Creates a sun whose light travels along `direction`, for maps of `resolution` texels a side.
    ///
    /// # Errors
    ///
    /// If the direction is zero or not finite, or the resolution is below 4.
    pub fn new(direction: Vec3, resolution: u32) -> Result<Self, CameraError> {
        let direction = direction.try_normalize().ok_or(CameraError::Sunlight(direction))?;
        require(resolution >= 4, CameraError::Resolution(resolution))?;
        Ok(Self { direction, resolution, headroom: 0.0, origin: DVec3::ZERO })
    }

    /// Extends each cascade's depth range by `headroom` towards the sun. A caster that is nearer to
    /// the sun still is in the [`frustum`](Cascade::frustum), but only shows in the map if the
    /// renderer clamps depth. A negative or NaN headroom counts as zero.
    #[must_use]
    pub fn with_headroom(self, headroom: f32) -> Self {
        Self { headroom: math::max(headroom, 0.0), ..self }
    }

    /// Says where in a large world the camera's coordinates have their origin. Texels then stay
    /// put when that origin moves.
    #[must_use]
    pub fn with_origin(self, origin: DVec3) -> Self {
        Self { origin, ..self }
    }

    /// Returns the unit direction in which the light travels.
    #[must_use]
    pub fn direction(&self) -> Vec3 {
        self.direction
    }

    /// Returns the texels along each side of a map.
    #[must_use]
    pub fn resolution(&self) -> u32 {
        self.resolution
    }

    /// Fits a cascade round all that `camera` sees at a [distance ahead](Camera::distance_ahead)
    /// within `slice`, with at least half a texel to spare. It has the camera's handedness and depth
    /// range. The lens may be any perspective or orthographic one, and off centre.
    ///
    /// Its size depends only on the lens and the slice, and it moves by whole texels.
    ///
    /// # Errors
    ///
    /// If the slice is empty or not finite, or the result is beyond the range of `f32`.
    pub fn cascade(&self, camera: &Camera, slice: Range<f32>) -> Result<Cascade, CameraError> {
        check(&slice)?;
        let (hand, depth) = (camera.handedness, camera.depth_range);
        let (center, radius) = sphere_around(camera, &slice);
        // A texel all round makes up for the snapping.
        let half_size = radius * (self.resolution as f32 / (self.resolution - 2) as f32);
        let (near, far) = (-half_size - self.headroom, half_size);
        let (low, high) = (-half_size, half_size);
        let projection = Mat4::orthographic(low, high, low, high, near, far, hand, depth)
            .map_err(|_| CameraError::OutOfRange)?;
        let turn = Mat4::look_to(Vec3::ZERO, self.direction, Vec3::Y, hand)?;

        // Each row gives one clip coordinate of an offset from the eye. Snapping goes by the rows
        // as they are rounded, since those are what the renderer multiplies by.
        let center = DVec3::from(camera.axes * center);
        let in_world = (self.origin + camera.position + center).to_array();
        let (unplaced, texel) = (projection * turn, 2.0 / f64::from(self.resolution));
        let rows = [0, 1, 2].map(|axis| {
            let HalfSpace { normal, d } = unplaced.row(axis).into();
            let off_grid = if axis < 2 { past_multiple(dot(normal, in_world), texel) } else { 0.0 };
            HalfSpace { normal, d: d + off_grid - dot(normal, center.to_array()) }
        });

        let about_origin = rows.map(|row| row.at(-camera.position));
        let shift = [0, 1, 2].map(|axis| {
            let row = projection.row(axis);
            ((about_origin[axis] - f64::from(row.w)) / f64::from(row[axis])) as f32
        });
        let placed = |matrix: Mat4, [x, y, z]: [f32; 3]| {
            let placed = Mat4 { w_axis: Vec4::new(x, y, z, 1.0), ..matrix };
            require(placed.is_finite(), CameraError::OutOfRange).map(|()| placed)
        };
        Ok(Cascade {
            view: placed(turn, shift)?,
            projection,
            view_projection: placed(unplaced, about_origin.map(|d| d as f32))?,
            relative_view_projection: placed(unplaced, rows.map(|row| row.d as f32))?,
            frustum: casters(camera, rows),
            texel_size: 2.0 * half_size / self.resolution as f32,
            slice,
            eye: camera.position,
            direction: self.direction,
            depth_range: depth,
        })
    }
}

/// One shadow map's view of a slice of a camera's range. [`Sun::cascade`] makes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Cascade {
    slice: Range<f32>,
    view: Mat4,
    projection: Mat4,
    view_projection: Mat4,
    relative_view_projection: Mat4,
    frustum: Frustum,
    texel_size: f32,
    eye: Vec3,
    direction: Vec3,
    depth_range: DepthRange,
}

impl Cascade {
    /// Divides a range of distances into `count` slices that meet exactly, nearest first.
    ///
    /// With a `bias` of 0 they are equally long. With 1 each ends the same number of times as far
    /// as it starts, which suits a perspective but leaves the first very short. About 0.8 is usual.
    ///
    /// ```
    /// # use swathe_scalar::Cascade;
    /// assert!(Cascade::split(0.0..30.0, 3, 0.0)?.eq([0.0..10.0, 10.0..20.0, 20.0..30.0]));
    /// assert!(Cascade::split(1.0..16.0, 2, 1.0)?.eq([1.0..4.0, 4.0..16.0]));
    /// # Ok::<(), swathe_scalar::CameraError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the range is empty or not finite, the bias is not within `0..=1`, or there is a bias and
    /// the range does not start above zero.
    #[doc(alias = "shadowCascade4Split", alias = "practical split")]
    pub fn split(
        range: Range<f32>,
        count: usize,
        bias: f32,
    ) -> Result<impl ExactSizeIterator<Item = Range<f32>> + Clone, CameraError> {
        check(&range)?;
        require((0.0..=1.0).contains(&bias), CameraError::Bias(bias))?;
        let Range { start, end } = range;
        require(bias == 0.0 || start > 0.0, CameraError::Near(start))?;
        require(bias == 0.0 || (end / start).is_finite(), CameraError::OutOfRange)?;
        let border = move |index: usize| {
            if index == 0 || index == count {
                return if index == 0 { start } else { end };
            }
            let share = index as f64 / count as f64;
            let even = (f64::from(start) * (1.0 - share) + f64::from(end) * share) as f32;
            if bias == 0.0 {
                return even;
            }
            even * (1.0 - bias) + start * math::powf(end / start, share as f32) * bias
        };
        Ok((0..count).map(move |index| border(index)..border(index + 1)))
    }

    /// Returns the distances ahead of the camera that it covers.
    #[must_use]
    pub fn slice(&self) -> Range<f32> {
        self.slice.clone()
    }

    /// Returns the space of all that can throw a shadow on the map. It has no end towards the sun.
    #[must_use]
    pub fn frustum(&self) -> &Frustum {
        &self.frustum
    }

    /// Returns the matrix from the world to the light's own space, about the middle of the map.
    #[must_use]
    pub fn view(&self) -> Mat4 {
        self.view
    }

    /// Returns the orthographic matrix from the light's own space to clip space.
    #[must_use]
    pub fn projection(&self) -> Mat4 {
        self.projection
    }

    /// Returns the matrix from the world to clip space.
    #[must_use]
    pub fn view_projection(&self) -> Mat4 {
        self.view_projection
    }

    /// Returns the matrix from offsets from the camera's eye to clip space, as
    /// [`Camera::relative_view_projection`] does. It is as steady far from the origin as near it.
    #[must_use]
    pub fn relative_view_projection(&self) -> Mat4 {
        self.relative_view_projection
    }

    /// Returns where the camera's eye was, which is the origin of
    /// [`relative_view_projection`](Self::relative_view_projection).
    #[must_use]
    pub fn eye(&self) -> Vec3 {
        self.eye
    }

    /// Returns the unit direction in which the light travels.
    #[must_use]
    pub fn direction(&self) -> Vec3 {
        self.direction
    }

    /// Returns the depth range of its matrices, which is the camera's.
    #[must_use]
    pub fn depth_range(&self) -> DepthRange {
        self.depth_range
    }

    /// Returns the width of a texel in the world, by which to scale a shadow's bias.
    #[must_use]
    pub fn texel_size(&self) -> f32 {
        self.texel_size
    }
}

fn check(range: &Range<f32>) -> Result<(), CameraError> {
    let Range { start, end } = *range;
    require(
        start.is_finite() && end.is_finite() && end > start,
        CameraError::ShadowRange(start, end),
    )
}

/// Returns the centre, in the camera's own space, and the radius of a sphere round a slice. For a
/// centred lens it is the smallest.
fn sphere_around(camera: &Camera, slice: &Range<f32>) -> (Vec3, f32) {
    let lines = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)]
        .map(|(x, y)| camera.line_through(Vec2::new(x, y)));
    let [near, far] = [slice.start, slice.end].map(|ahead| lines.map(|(at, way)| at + way * ahead));
    let [from, to] = [near, far].map(|face| (face[0] + face[3]) * 0.5);

    // Go from the middle of one face towards that of the other, until their corners are equally far.
    let spread = |face: [Vec3; 4]| face[0].distance_squared(face[3]) * 0.25;
    let share = 0.5 + (spread(far) - spread(near)) / (2.0 * from.distance_squared(to));
    let center = from + (to - from) * math::min(math::max(share, 0.0), 1.0);
    let distances = near.into_iter().chain(far).map(|corner| corner.distance(center));
    (center, distances.fold(0.0, math::max))
}

/// Returns how far `x` is past the nearest multiple of `step`.
fn past_multiple(x: f64, step: f64) -> f64 {
    // A sum this large has no fraction. Without `std` there is no `round`.
    const ROUNDER: f64 = 1.5 * (1_u64 << 52) as f64;
    x - (x / step + ROUNDER - ROUNDER) * step
}

/// Returns the map's four sides and its far end, from the rows that give the clip coordinates.
fn casters(camera: &Camera, [x, y, z]: [HalfSpace; 3]) -> Frustum {
    let at_most = |row: HalfSpace, limit: f64| HalfSpace { d: limit - row.d, ..row * -1.0 };
    let (near, far) = (camera.depth_range.near(), camera.depth_range.far());
    let away = if far > near { 1.0 } else { -1.0 };
    let sides = [x, x * -1.0, y, y * -1.0].map(|row| at_most(row, 1.0));
    let end = at_most(z * away, f64::from(far) * away);
    Frustum::new(camera.position, sides.into_iter().chain([end]))
}
