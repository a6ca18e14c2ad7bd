//! Flight under a steady pull.

use swathe_scalar::ballistics;

use crate::engine::passes;
use crate::lanes::lane_ballistics;
use crate::{Plane, Vec3};

passes! {
    /// Applies [`ballistics::position`] to each projectile. With only `times` per entity, it draws one arc.
    ///
    /// ```
    /// # use swathe::{Kernels, Vec3};
    /// let (launch, gravity) = (Vec3::new(1.0, 10.0, 0.0), Vec3::Y * -10.0);
    /// let mut arc = [Vec3::ZERO; 2];
    /// Kernels::detect().ballistic_positions(Vec3::ZERO, launch, gravity, &[1.0, 2.0], &mut arc);
    /// assert_eq!(arc, [Vec3::new(1.0, 5.0, 0.0), Vec3::X * 2.0]);
    /// ```
    pub fn ballistic_positions(
        origins: in Vec3,
        launches: in Vec3,
        gravity: Vec3,
        times: in f32,
        out: out Vec3,
    ) {
        Light => ballistics::position(origins, launches, gravity, times),
        lanes => lane_ballistics::position(origins, launches, gravity.into(), times);
    }

    /// Moves each ball, and bounces it off `plane` as it touches, by [`Vec3::integrate_with_bounce`].
    pub fn integrate_with_bounce(
        positions: inout Vec3,
        velocities: inout Vec3,
        accelerations: in Vec3,
        plane: &Plane,
        radii: in f32,
        restitution: in f32,
        dt: f32,
    ) {
        Heavy => {
            let (velocity, pull, plane) = (&mut velocities, accelerations, (*plane).into());
            (positions.integrate_with_bounce(velocity, pull, plane, radii, restitution, dt), *velocity)
        };
    }
}
