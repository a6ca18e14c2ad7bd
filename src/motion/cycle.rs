//! Orbits and bobbing.

use crate::engine::{passes, sealed};
use crate::{Vec2, Vec3};

passes! {
    /// Applies [`math::phase`](crate::math::phase) to each frequency.
    pub fn phase(frequencies: in f32, time: f64, out: out f32) {
        Heavy => math::phase(frequencies, time);
    }

    /// Applies [`math::bob`](crate::math::bob), or its type's `bob`, to each centre.
    ///
    /// ```
    /// # use swathe::{Kernels, Vec3};
    /// let (spots, mut coins) = ([Vec3::X, Vec3::Z], [Vec3::ZERO; 2]);
    /// Kernels::detect().bob(&spots, Vec3::Y, &[0.25, 0.75], 0.0, 86_401.0, &mut coins);
    /// assert_eq!(coins, [Vec3::X + Vec3::Y, Vec3::Z - Vec3::Y]);
    /// ```
    pub fn bob<T: Bob>(
        centers: in T,
        amplitudes: in T,
        frequencies: in f32,
        starts: in f32,
        time: f64,
        out: out T,
    ) {
        Heavy for [f32] => math::bob(centers, amplitudes, frequencies, starts, time);
        Heavy for [Vec2, Vec3] => centers.bob(amplitudes, frequencies, starts, time);
    }

    /// Applies [`Vec3::orbit`] to each centre.
    pub fn orbit(
        centers: in Vec3,
        offsets: in Vec3,
        axes: in Vec3,
        frequencies: in f32,
        time: f64,
        out: out Vec3,
    ) {
        Heavy => centers.orbit(offsets, axes, frequencies, time);
    }

    /// Applies [`Vec2::orbit`] to each centre.
    pub fn orbit2(
        centers: in Vec2,
        offsets: in Vec2,
        frequencies: in f32,
        time: f64,
        out: out Vec2,
    ) {
        Heavy => centers.orbit(offsets, frequencies, time);
    }
}

sealed! {
    /// A value that [`bob`](crate::Kernels::bob) can swing.
    pub trait Bob for [f32, Vec2, Vec3]: bob {}
}
