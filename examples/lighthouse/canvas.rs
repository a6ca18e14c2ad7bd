//! A picture of palette indices, for `embedded-graphics` to draw on.

use std::convert::Infallible;

use embedded_graphics::prelude::*;

use crate::chart::{HEIGHT, WIDTH};

/// What a pixel shows. The first seven are the ground, from the deeps to the hills.
#[derive(Clone, Copy, PartialEq)]
pub enum Ink {
    Deep,
    Sea,
    Shoal,
    Surf,
    Sand,
    Grass,
    Hill,
    Ship,
    Fading,
    Glowing,
    Flash,
    White,
    Red,
    Green,
    Sight,
    Limit,
    Panel,
}

/// The colour of each [`Ink`], unlit.
const COLORS: [u32; 17] = [
    0x0a_1830, 0x0d_2140, 0x12_3052, 0x1c_4868, 0x5c_5a4c, 0x24_3f38, 0x1b_322e, 0x6c_96bd,
    0xb9_a58a, 0xff_b347, 0xff_f3c4, 0xf4_f7fa, 0xf0_524f, 0x4c_d488, 0x6f_f0ff, 0x2f_6f8c,
    0x06_0e1e,
];
const LAMP: u32 = 0xff_e28a;
/// The steps of light, counting none.
pub const LIGHT_LEVELS: u8 = 7;

impl PixelColor for Ink {
    type Raw = ();
}

/// Returns the red, green and blue of each ink at each level of light.
pub fn palette() -> Vec<u8> {
    let shades = (0..LIGHT_LEVELS).flat_map(|level| COLORS.map(|color| (color, level)));
    let channels = shades.flat_map(|(color, level)| {
        [1, 2, 3].map(|channel| {
            let [unlit, lamp] = [color, LAMP].map(|rgb| f32::from(rgb.to_be_bytes()[channel]));
            swathe::math::lerp(unlit, lamp, 0.09 * f32::from(level)) as u8
        })
    });
    channels.collect()
}

#[derive(Clone)]
pub struct Canvas {
    /// Indices into the [`palette`], row by row.
    pub pixels: Vec<u8>,
}

impl Canvas {
    /// Brightens a pixel that is not yet lit.
    pub fn light(&mut self, index: usize, level: u8) {
        self.pixels[index] += level * COLORS.len() as u8;
    }
}

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        Size::new(WIDTH.into(), HEIGHT.into())
    }
}

impl DrawTarget for Canvas {
    type Color = Ink;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Ink>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let bounds = self.bounding_box();
        for Pixel(point, ink) in pixels.into_iter().filter(|pixel| bounds.contains(pixel.0)) {
            self.pixels[(point.y * i32::from(WIDTH) + point.x) as usize] = ink as u8;
        }
        Ok(())
    }
}
