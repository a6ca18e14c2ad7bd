//! Seeded inputs, the same on every target.

use core::f32::consts::PI;

use bytemuck::Pod;
use swathe::{Mat4, Quat, Vec3};

use crate::data::floats_mut;

/// Sizes at which formulas change their behaviour, from zero through the subnormals to NaN.
const EXTREMES: [f32; 14] = [
    0.0,
    0.0,
    1e-45,
    1e-39,
    f32::MIN_POSITIVE,
    1e-30,
    1e-20,
    1e-7,
    1.0,
    1e7,
    2e19,
    f32::MAX,
    f32::INFINITY,
    f32::NAN,
];

/// A source of inputs: those of an ordinary frame, with hostile ones mixed in on request.
///
/// The committed hashes depend on every draw here.
#[derive(Clone, Debug)]
pub struct Random {
    state: u64,
    hostile: bool,
}

impl Random {
    /// Creates a source.
    #[must_use]
    pub fn new(seed: u64, hostile: bool) -> Self {
        Self { state: seed, hostile }
    }

    /// Draws one entity's value. Some whole groups stay ordinary, to reach the lanes' fast paths.
    pub(crate) fn for_entity<T>(
        &mut self,
        index: usize,
        draw: &mut dyn FnMut(&mut Self, usize) -> T,
    ) -> T {
        let hostile = self.hostile;
        self.hostile &= index / 16 % 4 != 1;
        let value = draw(self, index);
        self.hostile = hostile;
        value
    }

    /// Draws 32 bits, by `SplitMix64`.
    pub fn bits(&mut self) -> u32 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb) >> 32) as u32
    }

    /// Draws 64 bits.
    pub fn seed(&mut self) -> u64 {
        u64::from(self.bits()) << 32 | u64::from(self.bits())
    }

    /// Returns true once in `odds` draws if this source is hostile, and otherwise never.
    pub fn rarely(&mut self, odds: u32) -> bool {
        self.hostile && self.bits().is_multiple_of(odds)
    }

    /// Picks one of `choices`.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.bits() as usize % choices.len()]
    }

    /// Draws from `low..high`, and never anything hostile.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * ((self.bits() >> 8) as f32 / (1 << 24) as f32)
    }

    /// Draws from `low..high`, or now and then an extreme.
    pub fn number(&mut self, low: f32, high: f32) -> f32 {
        let ordinary = self.between(low, high);
        self.spoil(ordinary)
    }

    /// Draws a value with each component in `-100..100`, or now and then a hostile one.
    pub fn point<T: Pod>(&mut self) -> T {
        let mut value = T::zeroed();
        floats_mut(&mut value).fill_with(|| self.between(-100.0, 100.0));
        self.spoil(value)
    }

    /// Draws a unit vector, and never anything hostile.
    pub fn direction(&mut self) -> Vec3 {
        let height = self.between(-1.0, 1.0);
        let (sin, cos) = swathe::math::sin_cos(self.between(-PI, PI));
        let radius = (1.0 - height * height).sqrt();
        Vec3::new(radius * cos, height, radius * sin)
    }

    /// Draws a unit quaternion, and never anything hostile.
    pub fn rotation(&mut self) -> Quat {
        Quat::from_axis_angle(self.direction(), self.between(-2.0 * PI, 2.0 * PI))
    }

    /// Draws a rotation and a translation, or now and then any matrix at all.
    pub fn matrix(&mut self) -> Mat4 {
        if self.rarely(2) {
            return self.point();
        }
        let translation = self.direction() * self.between(0.0, 50.0);
        Mat4::from_scale_rotation_translation(Vec3::ONE, self.rotation(), translation)
    }

    /// Draws a frame time.
    pub fn dt(&mut self) -> f32 {
        self.number(0.004, 0.1)
    }

    /// Now and then scales `value` by an extreme, or replaces one of its components with one.
    pub fn spoil<T: Pod>(&mut self, mut value: T) -> T {
        let components = floats_mut(&mut value);
        if components.len() > 1 && self.rarely(8) {
            let scale = self.extreme();
            components.iter_mut().for_each(|component| *component *= scale);
        }
        if self.rarely(6) {
            components[self.bits() as usize % components.len()] = self.extreme();
        }
        value
    }

    fn extreme(&mut self) -> f32 {
        if self.rarely(5) {
            // A signalling NaN is outside the promise of same bits, so it is made quiet.
            let bits = self.bits();
            f32::from_bits(bits | u32::from(f32::from_bits(bits).is_nan()) << 22)
        } else {
            self.pick(&EXTREMES) * self.pick(&[1.0, -1.0])
        }
    }
}
