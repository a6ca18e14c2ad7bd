//! Velocity, acceleration, spin and bounces.

use swathe_simd::shared::splat;

use crate::engine::{Compiled, Current, compile, formula};
use crate::{Input, Kernels, Output, Plane, Quat, Vec2, Vec3};

impl Kernels {
    /// Moves each position by [`math::advance`](crate::math::advance), or its type's `advance`.
    ///
    /// ```
    /// # use swathe::{Kernels, Vec3};
    /// let mut bullets = [Vec3::ZERO, Vec3::Y];
    /// Kernels::detect().advance(&mut bullets, Vec3::X * 100.0, 0.25);
    /// assert_eq!(bullets[1], Vec3::new(25.0, 1.0, 0.0));
    /// ```
    #[track_caller]
    pub fn advance<T: Integrate>(
        self,
        positions: &mut (impl Output<T> + ?Sized),
        velocities: impl Input<T>,
        dt: f32,
    ) {
        let input = (Current, velocities.view());
        T::run_by_component(self, "advance", Drift { dt }, input, positions.view_mut());
    }

    /// Updates each position and velocity by [`math::integrate`](crate::math::integrate), or its
    /// type's `integrate`. The acceleration can be shared, as gravity is, or per entity.
    ///
    /// ```
    /// # use swathe::{Kernels, Vec3};
    /// let (mut sparks, mut velocities) = ([Vec3::ZERO; 2], [Vec3::X, Vec3::Y * 2.0]);
    /// Kernels::detect().integrate(&mut sparks, &mut velocities, Vec3::Y * -8.0, 0.25);
    /// assert_eq!(sparks, [Vec3::new(0.25, -0.5, 0.0), Vec3::ZERO]);
    /// ```
    #[track_caller]
    pub fn integrate<T: Integrate>(
        self,
        positions: &mut (impl Output<T> + ?Sized),
        velocities: &mut (impl Output<T> + ?Sized),
        accelerations: impl Input<T>,
        dt: f32,
    ) {
        let (pass, accelerations) = ("integrate", accelerations.view());
        let state = (positions.view_mut(), velocities.view_mut());
        if let Some(acceleration) = accelerations.as_shared() {
            T::run(self, pass, Fall { acceleration, dt }, Current, state);
        } else {
            T::run_by_component(self, pass, Accelerate { dt }, (Current, accelerations), state);
        }
    }

    /// Like [`integrate`](Self::integrate), by [`math::integrate_force`](crate::math::integrate_force).
    #[track_caller]
    pub fn integrate_force<T: Integrate>(
        self,
        positions: &mut (impl Output<T> + ?Sized),
        velocities: &mut (impl Output<T> + ?Sized),
        forces: impl Input<T>,
        masses: impl Input<f32>,
        dt: f32,
    ) {
        let state = (positions.view_mut(), velocities.view_mut());
        T::run(
            self,
            "integrate_force",
            Push { dt },
            (Current, forces.view(), masses.view()),
            state,
        );
    }

    /// Turns each rotation by [`Quat::spin`].
    #[track_caller]
    pub fn spin(
        self,
        rotations: &mut (impl Output<Quat> + ?Sized),
        angular_velocities: impl Input<Vec3>,
        dt: f32,
    ) {
        Quat::run(
            self,
            "spin",
            Spin { dt },
            (Current, angular_velocities.view()),
            rotations.view_mut(),
        );
    }

    /// Keeps each ball in front of `plane`, by [`Vec3::bounce`].
    #[track_caller]
    pub fn bounce(
        self,
        positions: &mut (impl Output<Vec3> + ?Sized),
        velocities: &mut (impl Output<Vec3> + ?Sized),
        plane: &Plane,
        radii: impl Input<f32>,
        restitution: impl Input<f32>,
    ) {
        let state = (positions.view_mut(), velocities.view_mut());
        Vec3::run(
            self,
            "bounce",
            Bounce(*plane),
            (Current, radii.view(), restitution.view()),
            state,
        );
    }
}

compile! {
    /// A position that [`Kernels::advance`] and [`Kernels::integrate`] can move.
    pub trait Integrate for [f32, Vec2, Vec3]:
        Compiled<Drift, (Current, Self), Self>
        + Compiled<Fall<Self>, Current, (Self, Self)>
        + Compiled<Accelerate, (Current, Self), (Self, Self)>
        + Compiled<Push, (Current, Self, f32), (Self, Self)>
}
compile!(Quat: Compiled<Spin, (Current, Vec3), Quat>);
compile!(Vec3: Compiled<Bounce, (Current, f32, f32), (Vec3, Vec3)>);

#[derive(Clone, Copy)]
struct Drift {
    dt: f32,
}

#[derive(Clone, Copy)]
struct Fall<T> {
    acceleration: T,
    dt: f32,
}

#[derive(Clone, Copy)]
struct Accelerate {
    dt: f32,
}

#[derive(Clone, Copy)]
struct Push {
    dt: f32,
}

#[derive(Clone, Copy)]
struct Spin {
    dt: f32,
}

#[derive(Clone, Copy)]
struct Bounce(Plane);

formula! { Drift: |this, position: f32, velocity: f32| -> f32 { math::advance(position, velocity, this.dt) } }
formula! { Drift for [Vec2, Vec3]: |this, position: T, velocity: T| -> T { position.advance(velocity, this.dt) } }

formula! {
    Fall<f32>: |this, (position, mut velocity): (f32, f32)| -> (f32, f32) {
        (math::integrate(position, &mut velocity, this.acceleration, this.dt), velocity)
    } lanes {
        (math::integrate(position, &mut velocity, L::splat(this.acceleration), this.dt), velocity)
    }
}
formula! {
    Fall<T> for [Vec2, Vec3]: |this, (position, mut velocity): (T, T)| -> (T, T) {
        (position.integrate(&mut velocity, this.acceleration, this.dt), velocity)
    } lanes {
        (position.integrate(&mut velocity, splat::<L, _, T>(&this.acceleration), this.dt), velocity)
    }
}

formula! {
    Accelerate: |this, (position, mut velocity): (f32, f32), acceleration: f32| -> (f32, f32) {
        (math::integrate(position, &mut velocity, acceleration, this.dt), velocity)
    }
}
formula! {
    Accelerate for [Vec2, Vec3]: |this, (position, mut velocity): (T, T), acceleration: T| -> (T, T) {
        (position.integrate(&mut velocity, acceleration, this.dt), velocity)
    }
}

formula! {
    Push: |this, (position, mut velocity): (f32, f32), force: f32, mass: f32| -> (f32, f32) {
        (math::integrate_force(position, &mut velocity, force, mass, this.dt), velocity)
    }
}
formula! {
    Push for [Vec2, Vec3]: |this, (position, mut velocity): (T, T), force: T, mass: f32| -> (T, T) {
        (position.integrate_force(&mut velocity, force, mass, this.dt), velocity)
    }
}

formula! { heavy Spin: |this, rotation: Quat, velocity: Vec3| -> Quat { rotation.spin(velocity, this.dt) } }

formula! {
    Bounce: |this, (position, mut velocity): (Vec3, Vec3), radius: f32, restitution: f32| -> (Vec3, Vec3) {
        (position.bounce(&mut velocity, this.0, radius, restitution), velocity)
    } lanes {
        (position.bounce(&mut velocity, this.0.into(), radius, restitution), velocity)
    }
}
