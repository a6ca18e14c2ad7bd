//! Fields of instances that take some arithmetic: normal matrices and sprites.
//!
//! Each is an ordinary formula. It runs a chunk at a time into the stack, from where the results go
//! to their slots.

use core::ops::Range;

use bytemuck::{Zeroable, bytes_of};
use swathe_simd::shared::widen_columns;

use crate::engine::{checked_len, passes};
use crate::lanes::{Mat3xN, Vec4xN};
use crate::{Affine3, Affine3xN, Input, Kernels, Mat3, Slots, Vec2, Vec2xN, Vec3xN, Vec4};

const CHUNK: usize = 128;

impl Kernels {
    /// Writes each [`Affine3::normal_matrix`] to its slot, and returns how many it wrote.
    ///
    /// Each takes 48 bytes: three columns, each followed by a zero. That is a `mat3` of GLSL's
    /// `std140` and `std430`, and WGSL's `mat3x3f`.
    ///
    /// # Panics
    ///
    /// Before it writes anything, if the matrices do not fit: see [`Slots`].
    #[doc(alias = "inverse transpose")]
    #[track_caller]
    pub fn pack_normal_matrices(self, maps: impl Input<Affine3>, mut slots: Slots<'_>) -> usize {
        const SIZE: usize = 3 * size_of::<Vec4>();
        let (name, maps) = ("pack_normal_matrices", maps.view());
        let len = maps.len().unwrap_or(slots.capacity());
        slots.check(name, len, SIZE);
        let mut staged = [Affine3::zeroed(); CHUNK];
        for chunk in chunks(len) {
            let staged = &mut staged[..chunk.len()];
            self.normal_matrices(maps.part(chunk.clone()), staged);
            for (map, slot) in staged.iter().zip(slots.fields(chunk.start, SIZE)) {
                slot.copy_from_slice(&bytes_of(&widen_columns(map))[..SIZE]);
            }
        }
        len
    }

    /// Writes each sprite's [`Mat3::from_scale_angle_translation`] to its slot, with its position
    /// taken relative to `origin`, and returns how many it wrote.
    ///
    /// Each takes 24 bytes: the X axis, the Y axis and the translation, as `Vec2`s. That is WGSL's
    /// `mat3x2f`, and glam's `Affine2`.
    ///
    /// ```
    /// # use swathe::{Kernels, Slots, Vec2};
    /// let (mut upload, camera) = ([[0.0_f32; 6]], Vec2::splat(100.0));
    /// let (size, positions) = (Vec2::new(16.0, 32.0), [Vec2::new(105.0, 107.0)]);
    /// Kernels::detect().pack_sprites(size, 0.0, &positions, camera, Slots::new(&mut upload, 24, 0));
    /// assert_eq!(upload, [[16.0, 0.0, 0.0, 32.0, 5.0, 7.0]]);
    /// ```
    ///
    /// # Panics
    ///
    /// Before it writes anything, if the lengths differ, or the sprites do not fit: see [`Slots`].
    #[doc(alias = "2D")]
    #[track_caller]
    pub fn pack_sprites(
        self,
        scales: impl Input<Vec2>,
        angles: impl Input<f32>,
        positions: impl Input<Vec2>,
        origin: Vec2,
        mut slots: Slots<'_>,
    ) -> usize {
        const SIZE: usize = 3 * size_of::<Vec2>();
        let (name, input) = ("pack_sprites", (scales.view(), angles.view(), positions.view()));
        let is_shared = input.0.len().or(input.1.len()).or(input.2.len()).is_none();
        let len = if is_shared {
            slots.capacity()
        } else {
            checked_len::<(Vec2, f32, Vec2), ()>(name, &input, &())
        };
        slots.check(name, len, SIZE);
        let (mut axes, mut places) = ([Vec4::ZERO; CHUNK], [Vec2::ZERO; CHUNK]);
        for chunk in chunks(len) {
            let (axes, places) = (&mut axes[..chunk.len()], &mut places[..chunk.len()]);
            let part = || chunk.clone();
            let (scales, angles) = (input.0.part(part()), input.1.part(part()));
            self.sprites(scales, angles, input.2.part(part()), origin, axes, places);
            for ((axes, place), slot) in
                axes.iter().zip(&*places).zip(slots.fields(chunk.start, SIZE))
            {
                let sprite = [axes.x, axes.y, axes.z, axes.w, place.x, place.y];
                slot.copy_from_slice(bytes_of(&sprite));
            }
        }
        len
    }
}

#[inline]
fn chunks(len: usize) -> impl Iterator<Item = Range<usize>> {
    (0..len).step_by(CHUNK).map(move |start| start..len.min(start + CHUNK))
}

passes! {
    fn normal_matrices(maps: in Affine3, out: out Affine3) {
        Heavy => Affine3::from_mat3(maps.normal_matrix()),
        lanes => Affine3xN::from_mat3_translation(maps.matrix3.normal_matrix(), Vec3xN::zeroed());
    }

    fn sprites(
        scale: in Vec2,
        angle: in f32,
        position: in Vec2,
        origin: Vec2,
        axes: out Vec4,
        places: out Vec2,
    ) {
        Heavy => {
            let Mat3 { x_axis: x, y_axis: y, .. } =
                Mat3::from_scale_angle_translation(scale, angle, position);
            (Vec4::new(x.x, x.y, y.x, y.y), position - origin)
        },
        lanes => {
            let Mat3xN { x_axis: x, y_axis: y, .. } =
                Mat3xN::from_scale_angle_translation(scale, angle, position);
            (Vec4xN::new(x.x, x.y, y.x, y.y), position - Vec2xN::splat(origin))
        };
    }
}
