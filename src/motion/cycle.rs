//! Orbits and bobbing.

use crate::engine::{Compiled, compile, formula};
use crate::{Input, Kernels, Output, Vec2, Vec3};

impl Kernels {
    /// Applies [`math::phase`](crate::math::phase) to each frequency.
    #[track_caller]
    pub fn phase(
        self,
        frequencies: impl Input<f32>,
        time: f64,
        out: &mut (impl Output<f32> + ?Sized),
    ) {
        f32::run(self, "phase", Phase { time }, frequencies.view(), out.view_mut());
    }

    /// Applies [`math::bob`](crate::math::bob), or its type's `bob`, to each centre.
    ///
    /// ```
    /// # use swathe::{Kernels, Vec3};
    /// let (spots, mut coins) = ([Vec3::X, Vec3::Z], [Vec3::ZERO; 2]);
    /// Kernels::detect().bob(&spots, Vec3::Y, &[0.25, 0.75], 0.0, 86_401.0, &mut coins);
    /// assert_eq!(coins, [Vec3::X + Vec3::Y, Vec3::Z - Vec3::Y]);
    /// ```
    #[track_caller]
    pub fn bob<T: Bob>(
        self,
        centers: impl Input<T>,
        amplitudes: impl Input<T>,
        frequencies: impl Input<f32>,
        starts: impl Input<f32>,
        time: f64,
        out: &mut (impl Output<T> + ?Sized),
    ) {
        let input = (centers.view(), amplitudes.view(), frequencies.view(), starts.view());
        T::run(self, "bob", Swing { time }, input, out.view_mut());
    }

    /// Applies [`Vec3::orbit`] to each centre.
    #[track_caller]
    pub fn orbit(
        self,
        centers: impl Input<Vec3>,
        offsets: impl Input<Vec3>,
        axes: impl Input<Vec3>,
        frequencies: impl Input<f32>,
        time: f64,
        out: &mut (impl Output<Vec3> + ?Sized),
    ) {
        let input = (centers.view(), offsets.view(), axes.view(), frequencies.view());
        Vec3::run(self, "orbit", Orbit { time }, input, out.view_mut());
    }

    /// Applies [`Vec2::orbit`] to each centre.
    #[track_caller]
    pub fn orbit2(
        self,
        centers: impl Input<Vec2>,
        offsets: impl Input<Vec2>,
        frequencies: impl Input<f32>,
        time: f64,
        out: &mut (impl Output<Vec2> + ?Sized),
    ) {
        let input = (centers.view(), offsets.view(), frequencies.view());
        Vec2::run(self, "orbit2", Orbit { time }, input, out.view_mut());
    }
}

compile!(f32: Compiled<Phase, f32, f32>);
compile! {
    /// A value that [`Kernels::bob`] can swing.
    pub trait Bob for [f32, Vec2, Vec3]: Compiled<Swing, (Self, Self, f32, f32), Self>
}
compile!(Vec2: Compiled<Orbit, (Vec2, Vec2, f32), Vec2>);
compile!(Vec3: Compiled<Orbit, (Vec3, Vec3, Vec3, f32), Vec3>);

#[derive(Clone, Copy)]
struct Phase {
    time: f64,
}

#[derive(Clone, Copy)]
struct Swing {
    time: f64,
}

#[derive(Clone, Copy)]
struct Orbit {
    time: f64,
}

formula! { heavy Phase: |this, frequency: f32| -> f32 { math::phase(frequency, this.time) } }

formula! {
    heavy Swing: |this, center: f32, amplitude: f32, frequency: f32, start: f32| -> f32 {
        math::bob(center, amplitude, frequency, start, this.time)
    }
}
formula! {
    heavy Swing for [Vec2, Vec3]: |this, center: T, amplitude: T, frequency: f32, start: f32| -> T {
        center.bob(amplitude, frequency, start, this.time)
    }
}

formula! {
    heavy Orbit: |this, center: Vec2, offset: Vec2, frequency: f32| -> Vec2 { center.orbit(offset, frequency, this.time) }
}
formula! {
    heavy Orbit: |this, center: Vec3, offset: Vec3, axis: Vec3, frequency: f32| -> Vec3 {
        center.orbit(offset, axis, frequency, this.time)
    }
}
