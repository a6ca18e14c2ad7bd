//! Flight under a steady pull.

use swathe_scalar::ballistics;

use crate::engine::{Compiled, Current, compile, formula};
use crate::lanes::lane_ballistics;
use crate::{Input, Kernels, Output, Plane, Vec3};

impl Kernels {
    /// Applies [`ballistics::position`] to each projectile. With only `times` per entity, it draws one arc.
    ///
    /// ```
    /// # use swathe::{Kernels, Vec3};
    /// let (launch, gravity) = (Vec3::new(1.0, 10.0, 0.0), Vec3::Y * -10.0);
    /// let mut arc = [Vec3::ZERO; 2];
    /// Kernels::detect().ballistic_positions(Vec3::ZERO, launch, gravity, &[1.0, 2.0], &mut arc);
    /// assert_eq!(arc, [Vec3::new(1.0, 5.0, 0.0), Vec3::X * 2.0]);
    /// ```
    #[track_caller]
    pub fn ballistic_positions(
        self,
        origins: impl Input<Vec3>,
        launches: impl Input<Vec3>,
        gravity: Vec3,
        times: impl Input<f32>,
        out: &mut (impl Output<Vec3> + ?Sized),
    ) {
        let input = (origins.view(), launches.view(), times.view());
        Vec3::run(self, "ballistic_positions", Flight { gravity }, input, out.view_mut());
    }

    /// Moves each ball, and bounces it off `plane` as it touches, by [`Vec3::integrate_with_bounce`].
    #[expect(clippy::too_many_arguments, reason = "they are those of the single value")]
    #[track_caller]
    pub fn integrate_with_bounce(
        self,
        positions: &mut (impl Output<Vec3> + ?Sized),
        velocities: &mut (impl Output<Vec3> + ?Sized),
        accelerations: impl Input<Vec3>,
        plane: &Plane,
        radii: impl Input<f32>,
        restitution: impl Input<f32>,
        dt: f32,
    ) {
        let input = (Current, accelerations.view(), radii.view(), restitution.view());
        let state = (positions.view_mut(), velocities.view_mut());
        Vec3::run(self, "integrate_with_bounce", Hop { plane: *plane, dt }, input, state);
    }
}

#[derive(Clone, Copy)]
struct Flight {
    gravity: Vec3,
}

#[derive(Clone, Copy)]
struct Hop {
    plane: Plane,
    dt: f32,
}

formula! {
    Flight: |this, origin: Vec3, launch: Vec3, time: f32| -> Vec3 {
        ballistics::position(origin, launch, this.gravity, time)
    } lanes {
        lane_ballistics::position(origin, launch, this.gravity.into(), time)
    }
}

formula! {
    heavy Hop:
    |this, (ball, mut velocity): (Vec3, Vec3), pull: Vec3, radius: f32, restitution: f32| -> (Vec3, Vec3) {
        (ball.integrate_with_bounce(&mut velocity, pull, this.plane, radius, restitution, this.dt), velocity)
    } lanes {
        let plane = this.plane.into();
        (ball.integrate_with_bounce(&mut velocity, pull, plane, radius, restitution, this.dt), velocity)
    }
}

compile!(Vec3: Compiled<Flight, (Vec3, Vec3, f32), Vec3> + Compiled<Hop, (Current, Vec3, f32, f32), (Vec3, Vec3)>);
