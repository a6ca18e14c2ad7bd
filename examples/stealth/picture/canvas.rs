//! Pixels in a few inks, each of which has shades from dark to light.

use anyhow::Result;
use swathe::{Vec2, math};

#[derive(Clone, Copy)]
pub enum Ink {
    Sky,
    Ground,
    Roof,
    Wall,
    Guard,
    Alert,
    Thief,
    Plain,
}

/// The darkest and the lightest colour of each [`Ink`].
const COLORS: [[u32; 2]; 8] = [
    [0x3f_6fb5, 0xf6_dfc0],
    [0x27_3548, 0xb9_b784],
    [0x3a_2438, 0xf0_8a55],
    [0x3c_4062, 0xff_ecc8],
    [0x0a_1850, 0x4c_9bff],
    [0x58_0820, 0xff_4a3c],
    [0x04_3830, 0x3c_ffb4],
    [0x10_1420, 0xff_ffff],
];
const SHADES: u8 = 32;

pub struct Canvas {
    width: u16,
    height: u16,
    /// Indices into the palette, row by row.
    pixels: Vec<u8>,
}

impl Canvas {
    pub fn new(width: u16, height: u16) -> Self {
        Self { width, height, pixels: vec![0; usize::from(width) * usize::from(height)] }
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(self.width.into(), self.height.into())
    }

    /// Asks `paint` for the ink and the light at the middle of each pixel.
    pub fn fill(&mut self, paint: impl Fn(Vec2) -> (Ink, f32)) {
        for y in 0..self.height {
            for pixel in (0..self.width).map(|x| Vec2::new(x.into(), y.into()) + 0.5) {
                self.set(pixel, paint(pixel));
            }
        }
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, paint: (Ink, f32)) {
        let steps = (to - from).abs().max_element().clamp(1.0, 1e4).ceil();
        (0..=steps as u32).for_each(|step| self.set(from.lerp(to, step as f32 / steps), paint));
    }

    pub fn dot(&mut self, middle: Vec2, radius: i8, paint: (Ink, f32)) {
        let square = (-radius..=radius).flat_map(|x| (-radius..=radius).map(move |y| (x, y)));
        for (x, y) in square.filter(|(x, y)| x * x + y * y <= radius * radius + 1) {
            self.set(middle + Vec2::new(x.into(), y.into()), paint);
        }
    }

    fn set(&mut self, pixel: Vec2, (ink, light): (Ink, f32)) {
        if pixel.min_element() >= 0.0 && (self.size() - pixel).min_element() > 0.0 {
            let shade = ((light * f32::from(SHADES)) as u8).min(SHADES - 1);
            let index = pixel.y as usize * usize::from(self.width) + pixel.x as usize;
            self.pixels[index] = ink as u8 * SHADES + shade;
        }
    }

    /// Joins two canvases of one height.
    pub fn beside(&self, right: &Self) -> Self {
        let rows =
            self.pixels.chunks(self.width.into()).zip(right.pixels.chunks(right.width.into()));
        let pixels = rows.flat_map(|(left, right)| [left, right].concat()).collect();
        Self { width: self.width + right.width, height: self.height, pixels }
    }

    pub fn into_gif(self) -> Result<Vec<u8>> {
        let Self { width, height, pixels } = self;
        let shades = COLORS.iter().flat_map(|ends| (0..SHADES).map(move |shade| (ends, shade)));
        let palette = Vec::from_iter(shades.flat_map(|(ends, shade)| {
            [1, 2, 3].map(|channel| {
                let [dark, light] = ends.map(|rgb| f32::from(rgb.to_be_bytes()[channel]));
                math::lerp(dark, light, f32::from(shade) / f32::from(SHADES - 1)) as u8
            })
        }));
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette)?;
        encoder.write_frame(&gif::Frame::from_indexed_pixels(width, height, pixels, None))?;
        Ok(encoder.into_inner()?)
    }
}
