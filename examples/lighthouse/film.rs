//! Frames into a GIF.

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use crate::Result;
use crate::canvas::{Canvas, palette};
use crate::chart::{HEIGHT, WIDTH};

pub struct Film {
    encoder: Encoder<Vec<u8>>,
    last: Option<Canvas>,
    /// The palette index that lets the last frame show through.
    unchanged: u8,
}

impl Film {
    pub fn new() -> Result<Self> {
        let mut palette = palette();
        let unchanged = u8::try_from(palette.len() / 3)?;
        palette.extend([0; 3]);
        let mut encoder = Encoder::new(Vec::new(), WIDTH, HEIGHT, &palette)?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, last: None, unchanged })
    }

    /// Stores only the pixels that have changed, which keeps the file small.
    pub fn add(&mut self, canvas: Canvas, seconds: f32) -> Result<()> {
        let mut changes = canvas.pixels.clone();
        for (new, old) in changes.iter_mut().zip(self.last.iter().flat_map(|last| &last.pixels)) {
            if new == old {
                *new = self.unchanged;
            }
        }
        self.last = Some(canvas);
        Ok(self.encoder.write_frame(&Frame {
            delay: (seconds * 100.0).round() as u16,
            dispose: DisposalMethod::Keep,
            ..Frame::from_indexed_pixels(WIDTH, HEIGHT, changes, Some(self.unchanged))
        })?)
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        Ok(self.encoder.into_inner()?)
    }
}
