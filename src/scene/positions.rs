//! Positions in `f64`.
//!
//! These passes move dozens of bytes for each operation, so they have no lanes of `f64`: every
//! backend shares that arithmetic, which the compiler vectorises.

use crate::checks::check_lengths;
use crate::data::View;
use crate::data::view::Entities;
use crate::engine::passes;
use crate::{DVec3, Field, Input, Kernels, Mask, Output, Vec3};

/// The entities that are staged at a time.
const CHUNK: usize = 256;
/// Each thread gets several parts, so that a late one delays a pass little.
const PARTS_FOR_A_THREAD: usize = 8;

/// What has a position in `f64`: a [`DVec3`], an `[f64; 3]`, or with the `glam` feature glam's
/// `DVec3`. Implement it for a struct of yours, and the passes take slices of that.
///
/// ```
/// # use swathe::{DVec3, Kernels, Position, Vec3};
/// struct Ship { name: &'static str, at: DVec3 }
///
/// impl Position for Ship {
///     fn position(&self) -> DVec3 {
///         self.at
///     }
///     fn set_position(&mut self, position: DVec3) {
///         self.at = position;
///     }
/// }
///
/// let mut fleet = [Ship { name: "Argo", at: DVec3::new(1e9, 0.0, 0.0) }];
/// Kernels::detect().advance_positions(&mut fleet, Vec3::X, 0.5);
/// assert_eq!(fleet[0].at.x, 1e9 + 0.5);
/// ```
pub trait Position: Send + Sync {
    /// Returns the position.
    fn position(&self) -> DVec3;
    /// Replaces the position.
    fn set_position(&mut self, position: DVec3);
}

macro_rules! positions {
    ($($type:ty),+) => {$(
        impl Position for $type {
            #[inline(always)]
            fn position(&self) -> DVec3 {
                <[f64; 3]>::from(*self).into()
            }

            #[inline(always)]
            fn set_position(&mut self, position: DVec3) {
                *self = Self::from(position.to_array());
            }
        }
    )+};
}

positions!(DVec3, [f64; 3]);
#[cfg(feature = "glam")]
positions!(glam::DVec3);

impl Kernels {
    /// Moves each position by [`DVec3::advance`].
    #[doc(alias = "f64", alias = "large world")]
    #[track_caller]
    pub fn advance_positions(
        self,
        positions: &mut [impl Position],
        velocities: impl Input<Vec3>,
        dt: f32,
    ) {
        let (len, mut velocities) = (positions.len(), velocities.view());
        check_lengths("advance_positions", len, velocities.len().unwrap_or(len));
        let size = match self.threads_for(len) {
            1 => return advance_all(positions, velocities, dt),
            threads => {
                len.div_ceil(threads.saturating_mul(PARTS_FOR_A_THREAD)).next_multiple_of(CHUNK)
            }
        };
        let parts =
            positions.chunks_mut(size).map(|part| (velocities.take_front(part.len()), part));
        self.share(parts, |(velocities, positions)| advance_all(positions, velocities, dt));
    }

    /// [`advance_positions`](Self::advance_positions) for the entities in `chosen` alone.
    #[track_caller]
    pub fn advance_positions_among(
        self,
        positions: &mut [impl Position],
        velocities: impl Input<Vec3>,
        chosen: &Mask,
        dt: f32,
    ) {
        let (len, velocities) = (positions.len(), velocities.view());
        for other in [velocities.len().unwrap_or(len), chosen.len()] {
            check_lengths("advance_positions_among", len, other);
        }
        chosen.for_each_list(true, &mut |first, list| {
            velocities.for_each_at(first, list, list.iter(), |&index, &velocity| {
                advance(&mut positions[first + index as usize], velocity, dt);
            });
        });
    }

    /// Applies [`DVec3::relative_to`] to each position. To fill the translations of roots, give
    /// that field as `out`, limited to [`only`](crate::data::ViewMut::only) the roots.
    ///
    /// Any other pass can read positions so with no copy, as
    /// `Field::new(&positions, |position| position.relative_to(origin))`.
    ///
    /// ```
    /// # use swathe::{DVec3, Kernels, Vec3};
    /// let (eye, mut offsets) = (DVec3::new(1e9, 0.0, 0.0), [Vec3::ZERO]);
    /// Kernels::detect().relative_positions(&[eye + Vec3::splat(0.125)], eye, &mut offsets);
    /// assert_eq!(offsets, [Vec3::splat(0.125)]);
    /// ```
    #[doc(alias = "camera relative")]
    #[track_caller]
    pub fn relative_positions<P: Position>(
        self,
        positions: &[P],
        origin: DVec3,
        out: &mut (impl Output<Vec3> + ?Sized),
    ) {
        let offsets = Field::new(positions, |item: &P| item.position().relative_to(origin));
        self.copy_offsets("relative_positions", offsets, out);
    }
}

#[inline(always)]
fn advance(item: &mut impl Position, velocity: Vec3, dt: f32) {
    item.set_position(item.position().advance(velocity, dt));
}

fn advance_all<P: Position>(positions: &mut [P], velocities: View<'_, Vec3>, dt: f32) {
    let advance_each = |positions: &mut [P], velocities: &[Vec3]| {
        positions.iter_mut().zip(velocities).for_each(|(item, &by)| advance(item, by, dt));
    };
    if let Some(velocities) = velocities.as_slice() {
        return advance_each(positions, velocities);
    }
    let mut staged = [Vec3::ZERO; CHUNK];
    for (first, positions) in (0..).step_by(CHUNK).zip(positions.chunks_mut(CHUNK)) {
        velocities.read(&Entities::Run(first..first + positions.len()), &mut staged);
        advance_each(positions, &staged);
    }
}

passes! {
    /// Copies its input, whose closure has done the work.
    fn copy_offsets(name: &str, offsets: in Vec3, out: out Vec3) {
        Light => offsets;
    }
}
