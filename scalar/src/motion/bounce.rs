//! Bouncing off a plane.

use crate::{Plane, Vec3, ballistics, math};

impl Vec3 {
    /// Keeps a ball at `self` in front of `plane`, and returns its position. Call it after a step.
    ///
    /// A ball that has sunk into the plane, however deep, is put back on it. If it was moving
    /// inwards, that part of `velocity` is reversed and scaled by `restitution`: 1 for a perfect
    /// bounce, and 0, a negative number or NaN for none. There is no friction. A ball whose
    /// position or radius is NaN is left alone.
    ///
    /// It knows nothing of when the ball touched, and [`integrate`](Self::integrate) loses a little
    /// energy at every step. So with those two, even a perfect bounce dies away: from 2 m, within a
    /// minute at 60 steps a second. [`integrate_with_bounce`](Self::integrate_with_bounce) keeps it.
    ///
    /// ```
    /// # use swathe_scalar::{Plane, Vec3};
    /// let floor = Plane { normal: Vec3::Y, d: 0.0 };
    /// let mut velocity = Vec3::new(1.0, -4.0, 0.0);
    /// let ball = Vec3::new(3.0, 0.25, 0.0).bounce(&mut velocity, floor, 0.5, 0.75);
    /// assert_eq!((ball, velocity), (Vec3::new(3.0, 0.5, 0.0), Vec3::new(1.0, 3.0, 0.0)));
    /// ```
    #[inline]
    #[must_use]
    pub fn bounce(self, velocity: &mut Self, plane: Plane, radius: f32, restitution: f32) -> Self {
        let plane = plane.normalized();
        let depth = radius - plane.height(self);
        if depth > 0.0 {
            let outwards = velocity.dot(plane.normal);
            if outwards < 0.0 {
                *velocity -= plane.normal * (outwards * (math::max(restitution, 0.0) + 1.0));
            }
            self + plane.normal * depth
        } else {
            self
        }
    }

    /// Moves a ball at `self` along its parabola for `dt` seconds, bounces it off `plane` at the
    /// moment that it touches, and returns its position.
    ///
    /// Every frame rate gives the same path but for rounding, and a `restitution` of 1 keeps the
    /// ball's height. A hop that would be over within the same step ends the bouncing: the ball then
    /// slides on the plane. One that starts sunk into the plane is first put back on it.
    ///
    /// The other arguments are those of [`bounce`](Self::bounce). A ball whose radius is NaN flies
    /// freely. If `dt` is zero, negative or NaN, nothing changes.
    ///
    /// ```
    /// # use swathe_scalar::{Plane, Vec3};
    /// let (floor, gravity) = (Plane { normal: Vec3::Y, d: 0.0 }, Vec3::Y * -10.0);
    /// let mut velocity = Vec3::ZERO;
    /// // It lands after one second, and is back at the top after two.
    /// let ball = (Vec3::Y * 5.5).integrate_with_bounce(&mut velocity, gravity, floor, 0.5, 1.0, 2.0);
    /// assert_eq!((ball, velocity), (Vec3::Y * 5.5, Vec3::ZERO));
    /// ```
    #[inline]
    #[must_use]
    pub fn integrate_with_bounce(
        self,
        velocity: &mut Self,
        acceleration: Self,
        plane: Plane,
        radius: f32,
        restitution: f32,
        dt: f32,
    ) -> Self {
        if dt.is_nan() || dt <= 0.0 {
            return self;
        }
        let plane = plane.normalized();
        let gap = plane.height(self) - radius;
        let depth = math::max(-gap, 0.0);
        let (speed, pull) = (velocity.dot(plane.normal), acceleration.dot(plane.normal));
        let free = ballistics::position(self, *velocity, acceleration, dt);
        *velocity = ballistics::velocity(*velocity, acceleration, dt);

        // Along the normal, the ball is `height + speed * t + pull * t^2 / 2` above the plane. Each
        // form of the root adds two numbers of one sign.
        let height = gap + depth;
        let impact = math::sqrt(speed * speed - 2.0 * pull * height);
        let contact =
            if speed < 0.0 { 2.0 * height / (impact - speed) } else { (impact + speed) / -pull };
        if !(0.0..dt).contains(&contact) {
            return free + plane.normal * depth;
        }
        let (rebound, left) = (impact * math::max(restitution, 0.0), dt - contact);
        let hop = (rebound + pull * (left * 0.5)) * left;
        let (end_height, end_speed) =
            if hop > 0.0 { (hop, rebound + pull * left) } else { (0.0, 0.0) };
        *velocity += plane.normal * (end_speed - velocity.dot(plane.normal));
        free + plane.normal * (end_height - (plane.height(free) - radius))
    }
}
