//! Which way a character faces, also while it rolls or stands on its head.
//!
//! A rotation is a tilt away from `up` and a *twist* about it, and the twist is the heading. But near
//! upside down the least wobble swings the twist right round, and no formula of one rotation avoids such
//! a point. So through each *flip*, where the tilt is over 109 degrees, the heading comes from the
//! movement: it adds up the small turns about `up`, and is steered to meet the twist on landing.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::{Quat, Vec3, math};

/// In a flip, the squared cosine of half the tilt is below this.
const UPRIGHT: f32 = 1.0 / 3.0;

/// The headings during all of a clip's flips, in the order of time.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Flips(Box<[Stretch]>);

/// A short part of a flip, from its start to its end.
#[derive(Clone, PartialEq)]
struct Stretch {
    times: [f32; 2],
    headings: [f32; 2],
    /// How far the joint turns in it, about any axis.
    angle: f32,
}

impl Flips {
    /// Follows a joint through `times`, which start at 0. `turn_at` gives how it has turned since then.
    pub(super) fn new(times: &[f32], turn_at: impl Fn(f32) -> Quat, up: Vec3) -> Self {
        let (mut landed, mut flip) = (Vec::new(), Vec::new());
        let (mut last_time, mut last_turn, mut heading) = (0.0, Quat::IDENTITY, 0.0);
        for &time in times {
            let turn = turn_at(time);
            let twist = twist_if_upright(turn, up);
            if twist.is_none() || !flip.is_empty() {
                let step = (turn * last_turn.conjugate()).to_scaled_axis();
                let headings = [heading, heading + step.dot(up)];
                flip.push(Stretch { times: [last_time, time], headings, angle: step.length() });
                heading = headings[1];
            }
            if let Some(twist) = twist {
                steer(&mut flip, math::delta_angle(heading, twist));
                landed.append(&mut flip);
                heading = twist;
            }
            (last_time, last_turn) = (time, turn);
        }
        if !flip.is_empty() {
            flip.push(Stretch {
                times: [last_time, f32::INFINITY],
                headings: [heading; 2],
                angle: 0.0,
            });
        }
        Self(landed.into_iter().chain(flip).collect())
    }

    /// Returns the character's turn about `up` at `time`, when its joint has turned by `turn`.
    pub(super) fn heading(&self, time: f32, turn: Quat, up: Vec3) -> Quat {
        match self.0[..self.0.partition_point(|it| it.times[0] <= time)].last() {
            Some(&Stretch { times: [from, to], headings: [first, last], .. }) if time < to => {
                Quat::from_axis_angle(up, math::lerp(first, last, (time - from) / (to - from)))
            }
            _ => {
                let about_up = turn.to_vec4().truncate().project_onto(up);
                Quat::from_vec4(about_up.extend(turn.w)).normalize()
            }
        }
    }
}

fn twist_if_upright(turn: Quat, up: Vec3) -> Option<f32> {
    let (sine, cosine) = (turn.to_vec4().truncate().dot(up), turn.w);
    (sine * sine + cosine * cosine >= UPRIGHT).then(|| 2.0 * math::atan2(sine, cosine))
}

/// Turns the end of a flip by `miss`. Each stretch takes a share by its angle, so a held pose stays still.
fn steer(flip: &mut [Stretch], miss: f32) {
    let (whole, mut so_far) = (flip.iter().map(|it| it.angle).sum(), 0.0);
    for stretch in flip {
        stretch.headings[0] += miss * math::inverse_lerp(0.0, whole, so_far);
        so_far += stretch.angle;
        stretch.headings[1] += miss * math::inverse_lerp(0.0, whole, so_far);
    }
}
