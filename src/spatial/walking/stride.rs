//! A walk, as strides that are each no longer than the radius.
//!
//! A stride goes up by any jump, then across, and then down. Each of the three is a *slide*: it heads
//! for a target, and whatever it meets adds a plane to stay in front of. It then heads for the place
//! nearest to the target that all its planes allow. In a corner that is the corner itself, every
//! time, so nothing shakes.

use swathe_scalar::shared::Precise;

use super::body::{Body, Footing};
use super::step::{Step, Surface};
use crate::Vec3;
use crate::spatial::mesh::{Planes, Touch};

/// The most strides in one call.
const MOST_STRIDES: usize = 4096;
/// The most straight legs in a slide. Each adds up to two planes, after the ground's.
const MOST_LEGS: usize = (Planes::CAPACITY - 1) / 2;
/// A leg that is left with less than this part of its slide's length is blocked.
const BLOCKED: f64 = 1e-5;

/// A slide that is under way.
struct Slide {
    target: Precise,
    planes: Planes,
    /// No leg as short as this is worth taking.
    least: f64,
}

/// How a stride comes down.
#[derive(PartialEq)]
enum Landing {
    /// It is on the ground, or on its way there.
    Sound,
    /// It climbed a step and found nothing to stand on there.
    MissedStep,
    /// It came onto something that it cannot stand on, and is sliding back the way it came.
    SentBack,
}

impl Body<'_> {
    #[inline]
    pub(super) fn walk(mut self, motion: Vec3) -> Step {
        let mut left = Precise::of(motion);
        for _ in 0..MOST_STRIDES {
            let is_long = self.level_part(left).length() > self.radius;
            if let (true, None, Some(direction)) = (is_long, self.footing, left.unit()) {
                // In the air there is nothing to do until it meets something.
                let before = self.at;
                self.advance(direction, left.length());
                left = left - (self.at - before);
            }
            let (before, strides) = (self.at, self.level_part(left).length() / self.radius);
            if strides <= 1.0 {
                self.stride(left);
                break;
            }
            let part = left * (1.0 / strides);
            self.stride(part);
            left = left - part;
            if (self.at - before).length() < self.radius * BLOCKED {
                // It is in a corner, where only a fall or a jump has anything left to do.
                left = self.up * left.dot(self.up);
            }
        }
        self.finish()
    }

    #[inline]
    fn level_part(&self, vector: Precise) -> Precise {
        vector - self.up * vector.dot(self.up)
    }

    #[inline]
    fn stride(&mut self, motion: Precise) {
        let (rise, across) = (motion.dot(self.up), self.level_part(motion));
        // A level motion keeps a trace of a rise from rounding, where `up` is not an axis.
        let rise = if rise.abs() <= motion.largest() * BLOCKED { 0.0 } else { rise };
        if rise > 0.0 {
            self.jump(rise);
        }
        // Landing can slide a character back or aside, and the next stride bring it there again. So a
        // stride from the ground counts only if it ends nearer to its target, or else in the air,
        // no further back, and not on something steep that sends it back.
        for across in [across, across * 0.25] {
            let mut after = *self;
            let mut landing = after.cross_and_land(across, rise, rise <= 0.0);
            if landing == Landing::MissedStep {
                after = *self;
                landing = after.cross_and_land(across, rise, false);
            }
            let moved = self.level_part(after.at - self.at);
            let needed = if after.footing.is_some() { moved.length_squared() } else { 0.0 };
            let noise = self.play() * BLOCKED;
            if rise > 0.0
                || self.footing.is_none()
                || (2.0 * moved.dot(across) + noise * noise >= needed
                    && landing != Landing::SentBack)
            {
                *self = after;
                return;
            }
            self.step = after.step;
        }
    }

    #[inline]
    fn cross_and_land(&mut self, across: Precise, rise: f64, may_climb: bool) -> Landing {
        let (settings, ground) = (&self.walker.settings, self.footing);
        let (from, start) = (self.at, self.height());
        let has_climbed = self.cross(across, may_climb);
        let crossed = self.at;
        let lifted = (self.height() - start).max(0.0);
        let highest = self.footing.map(|footing| footing.height + f64::from(settings.step_height));

        let (fall, snap) = (lifted + (-rise).max(0.0), f64::from(settings.snap_distance));
        let reach = snap + (across.length() * f64::from(self.walker.gradient)).max(self.play());
        if let Some(ground) = ground.filter(|_| rise <= 0.0 && snap > 0.0 && fall < lifted + reach)
        {
            let mut snapped = *self;
            snapped.footing = snapped.drop(lifted + reach, highest);
            // One that walks on to a steep slope is not whisked to the foot of it.
            let slid = self.level_part(snapped.at - self.at);
            let is_whisked =
                slid.dot(across) > 0.0 && slid.length() > across.length() * 0.25 + self.play();
            if !is_whisked
                && snapped.footing.is_some_and(|footing| footing.height >= ground.height - reach)
            {
                *self = snapped;
                return Landing::Sound;
            }
        }
        let landing = if rise > 0.0 && lifted == 0.0 { None } else { self.drop(fall, highest) };
        // A slope or an edge may lift a jump, but does not end it.
        self.footing = landing.filter(|_| rise <= 0.0);

        let (gone, slid) = (self.level_part(crossed - from), self.level_part(self.at - crossed));
        // A slide to one side does not count, or a cliff beside a steep hill would hold it.
        let has_slid_back = slid.length() > self.play() * BLOCKED
            && slid.dot(gone) < -0.5 * slid.length() * gone.length();
        match self.footing {
            None if has_climbed && self.height() > start + self.play() => Landing::MissedStep,
            None if has_slid_back => Landing::SentBack,
            _ => Landing::Sound,
        }
    }

    #[inline]
    fn slide_by(&self, motion: Precise) -> Slide {
        Slide {
            target: self.at + motion,
            planes: Planes::default(),
            least: motion.length() * BLOCKED,
        }
    }

    /// Heads for the slide's goal, and returns what it meets on the way.
    #[inline]
    fn leg(&mut self, slide: &Slide) -> Option<Touch> {
        let way = slide.planes.nearest(slide.target).map_or(Precise::ZERO, |goal| goal - self.at);
        let length = way.length();
        if length <= slide.least {
            return None;
        }
        self.advance(way * (1.0 / length), length)
    }

    #[inline]
    fn jump(&mut self, rise: f64) {
        let (start, mut slide) = (self.height(), self.slide_by(self.up * rise));
        for _ in 0..MOST_LEGS {
            let Some(touch) = self.leg(&slide) else { break };
            slide.planes.add(Precise::of(touch.found.normal), self.at);
            self.bump(touch);
        }
        if self.height() > start + self.play() {
            // The ground's plane is no longer under the feet.
            self.footing = self.footing.map(|footing| Footing { ramp: None, ..footing });
        }
    }

    /// Slides by a level motion, up any gentle slopes and steps. Returns whether it climbed a step.
    #[inline]
    fn cross(&mut self, across: Precise, may_climb: bool) -> bool {
        let (mut slide, mut has_climbed, mut has_ducked) = (self.slide_by(across), false, false);
        if let Some(ramp) = self.footing.and_then(|footing| footing.ramp) {
            self.follow(ramp, &mut slide);
        }
        for _ in 0..MOST_LEGS {
            let Some(touch) = self.leg(&slide) else { break };
            let normal = Precise::of(touch.found.normal);
            let step_height = f64::from(self.walker.settings.step_height);
            let highest = self
                .footing
                .filter(|_| may_climb)
                .map_or(f64::NEG_INFINITY, |it| it.height + step_height);
            let found = self.footing_at(touch, highest);
            match found {
                Some(Footing { ramp: Some(ramp), .. }) => self.follow(ramp, &mut slide),
                Some(ledge) if self.climb(ledge.height, &mut slide) => has_climbed = true,
                _ => {
                    if normal.dot(self.up) < 0.0 && !core::mem::replace(&mut has_ducked, true) {
                        // The slope that lifted the target may have ended, and then there is room.
                        self.level_off(&mut slide);
                    }
                    // A steep slope counts as an upright wall too, or pushing would slide up it.
                    let upright =
                        self.level_part(normal).unit().filter(|_| normal.dot(self.up) > 0.0);
                    upright
                        .into_iter()
                        .chain([normal])
                        .for_each(|it| slide.planes.add(it, self.at));
                    self.bump(touch);
                    continue;
                }
            }
            self.footing = self.footing.and(found);
        }
        has_climbed
    }

    /// Lifts the target onto a gentle slope. Unlike sliding along that, this keeps speed and heading.
    #[inline]
    fn follow(&self, ramp: Precise, slide: &mut Slide) {
        let depth = (self.at - slide.target).dot(ramp).max(0.0);
        slide.target = slide.target + self.up * (depth / ramp.dot(self.up));
        slide.planes.add(ramp, self.at);
    }

    /// Lifts the feet to a height or as far as there is room, and the target with them. Returns whether
    /// they rose at all. Going no higher than is needed gets it through a door with a sill.
    #[inline]
    fn climb(&mut self, height: f64, slide: &mut Slide) -> bool {
        let start = self.height();
        if height > start + self.play() {
            self.advance(self.up, height - start);
        }
        let has_risen = self.height() > start;
        if has_risen {
            self.level_off(slide);
        }
        has_risen
    }

    /// Starts the rest of a slide afresh, level with the feet.
    #[inline]
    fn level_off(&self, slide: &mut Slide) {
        slide.target = self.at + self.level_part(slide.target - self.at);
        slide.planes = Planes::default();
    }

    /// Returns whether the footing that a touch gives holds the character up.
    ///
    /// The side of the foot rests on an edge only part of the way up or down a step. A position does not
    /// say how the character came there, so it tries backing off the edge: a step has ground just below,
    /// and a ledge that it brushes in a jump has none.
    #[inline]
    pub(super) fn can_rest_on(&self, touch: Touch, footing: &Footing) -> bool {
        let outward = self.level_part(Precise::of(touch.found.normal));
        let (None, Some(away)) = (footing.ramp, outward.unit()) else { return true };
        let (settings, slack) = (&self.walker.settings, 4.0 * self.play());
        let step = f64::from(settings.step_height.max(settings.snap_distance));
        let mut off = *self;
        off.advance(away, self.radius * (1.0 - outward.length()).max(0.0) + self.play());
        // A sloping riser takes up to half of a drop.
        off.drop_until(2.0 * step + self.radius, |off, touch| {
            off.footing_at(touch, footing.height - slack)
        })
        .is_some_and(|below| below.height >= footing.height - step - slack)
    }

    /// Slides down until it finds a footing, which may be a ledge up to the height `highest`.
    #[inline]
    fn drop(&mut self, distance: f64, highest: Option<f64>) -> Option<Footing> {
        self.drop_until(distance, |body, touch| {
            let highest = highest.unwrap_or_else(|| body.highest_perch());
            body.footing_at(touch, highest).filter(|it| body.can_rest_on(touch, it))
        })
    }

    /// Slides down until `footing_of` finds one in what it touches, or it is wedged.
    #[inline]
    fn drop_until(
        &mut self,
        distance: f64,
        footing_of: impl Fn(&Self, Touch) -> Option<Footing>,
    ) -> Option<Footing> {
        let mut slide = self.slide_by(self.up * -distance);
        let mut touch = self.advance(-self.up, distance)?;
        for _ in 0..MOST_LEGS {
            if self.upness(touch.found.normal) > 0.0
                && let Some(footing) = footing_of(self, touch)
            {
                return Some(footing);
            }
            slide.planes.add(Precise::of(touch.found.normal), self.at);
            self.bump(touch);
            let lower = slide.planes.nearest(self.at - self.up * self.radius).unwrap_or(self.at);
            if (lower - self.at).length() < self.radius * BLOCKED {
                // It is wedged between steep slopes, and must be able to jump out.
                let surface = Surface { normal: self.walker.settings.up, ..Surface::of(touch) };
                return Some(Footing { surface, height: self.height(), ramp: None });
            }
            touch = self.leg(&slide)?;
        }
        None
    }
}
