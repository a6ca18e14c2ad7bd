//! A buffer's distances in grey, with boxes drawn over them.

use anyhow::Result;
use swathe::{Aabb, Camera, OcclusionBuffer, Vec2, Vec3, math};

use crate::site::{HEIGHT, WIDTH};

/// The picture's pixels along each side of one of the buffer's.
const ZOOM: usize = 2;
const SIZE: [usize; 2] = [WIDTH as usize * ZOOM, HEIGHT as usize * ZOOM];

/// The palette has the greys, from near to far, and then these.
const GREYS: u8 = 29;
const OPEN: u8 = GREYS;
pub const KEPT: u8 = GREYS + 1;
pub const HIDDEN: u8 = GREYS + 2;

pub struct Picture(Vec<u8>);

impl Picture {
    pub fn new(buffer: &OcclusionBuffer) -> Self {
        let shade = |distance: f32| match math::inverse_lerp(1.5, 5.5, math::ln(distance)) {
            _ if distance.is_infinite() => OPEN,
            farness => (farness.clamp(0.0, 1.0) * f32::from(GREYS - 1)) as u8,
        };
        let shades: Vec<_> = buffer.distances().map(shade).collect();
        let at = |pixel| shades[pixel / SIZE[0] / ZOOM * WIDTH as usize + pixel % SIZE[0] / ZOOM];
        Self((0..SIZE[0] * SIZE[1]).map(at).collect())
    }

    /// Draws the edges of a box that are wholly ahead of the eye.
    pub fn outline(&mut self, camera: &Camera, aabb: Aabb, colour: u8) {
        let corner = |bits: usize| {
            let point = [0, 1, 2].map(|axis| [aabb.min, aabb.max][bits >> axis & 1][axis]);
            Some(camera.world_to_pixel(Vec3::from_array(point))? * ZOOM as f32)
        };
        for (bits, axis) in (0..8).flat_map(|bits| [1, 2, 4].map(|axis| (bits, axis))) {
            if let (0, Some(from), Some(to)) = (bits & axis, corner(bits), corner(bits | axis)) {
                self.line(from, to, colour);
            }
        }
    }

    fn line(&mut self, from: Vec2, to: Vec2, colour: u8) {
        let steps = (to - from).abs().max_element().clamp(1.0, 1e4).ceil();
        for point in (0..=steps as u32).map(|step| from.lerp(to, step as f32 / steps)) {
            let (x, y) = (point.x as usize, point.y as usize);
            if point.min_element() >= 0.0 && x < SIZE[0] && y < SIZE[1] {
                self.0[y * SIZE[0] + x] = colour;
            }
        }
    }

    pub fn into_gif(self) -> Result<Vec<u8>> {
        let mut palette: Vec<_> = (0..GREYS).flat_map(|grey| [250 - 7 * grey; 3]).collect();
        palette.extend([[16, 24, 48], [0, 220, 190], [235, 70, 20]].as_flattened());
        let [width, height] = SIZE.map(|side| side as u16);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette)?;
        encoder.write_frame(&gif::Frame::from_indexed_pixels(width, height, self.0, None))?;
        Ok(encoder.into_inner()?)
    }
}
