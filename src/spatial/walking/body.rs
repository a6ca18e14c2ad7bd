//! A character during one call: going straight, and feeling the ground.
//!
//! A character rests with its skin just touching, but it is cast a little thinner, by its *play*.
//! So a cast along a floor or a wall is well clear of it and of all its seams, however the position
//! was rounded. A cast that hits is taken back to where the full skin would touch.

use swathe_scalar::shared::Precise;

use super::step::{Step, Surface};
use super::walker::Walker;
use crate::geometry::Contact;
use crate::spatial::mesh::{Level, Touch, Vicinity, Visit, contacts, escape, first_touch};
use crate::{Capsule, Ray, Sphere, Vec3, math};

/// The play, as parts of the largest coordinate and of the radius, and its most as a part of the radius.
const PLAY_BY_PLACE: f32 = 1e-6;
const PLAY_BY_RADIUS: f32 = 5e-4;
const MOST_PLAY: f32 = 0.125;
/// Beside a wall or a ceiling, a cast sees in time whatever closes in at least this fast.
const SHALLOWEST: f64 = 5e-4;
/// A character that overlaps something may close on it this slowly, which is only rounding.
const PARALLEL: f32 = 1e-6;
/// A squeezed character's radius is a whole number of this many parts of its usual one.
const NOTCHES: f32 = 16.0;
/// The radius of the ball that feels for the top of a ledge, as a part of the character's.
const TOE: f32 = 1.0 / 3.0;

/// Any level, so that the walk is compiled once.
#[derive(Clone, Copy)]
pub(super) struct Borrowed<'a>(pub &'a dyn Fn(&Vicinity, &mut Visit<'_>));

impl Level for Borrowed<'_> {
    #[inline]
    fn meshes_near(&self, vicinity: &Vicinity, visit: &mut Visit<'_>) {
        self.0(vicinity, visit);
    }
}

/// Something to stand on.
#[derive(Clone, Copy)]
pub(super) struct Footing {
    pub surface: Surface,
    /// The height that steps up and down are measured from.
    pub height: f64,
    /// The normal of the contact, unless that is on an edge and too steep to walk along.
    pub ramp: Option<Precise>,
}

/// It is copied to try something out. Places and heights are measured from where the call began.
#[derive(Clone, Copy)]
pub(super) struct Body<'a> {
    pub walker: &'a Walker,
    level: Borrowed<'a>,
    start: Vec3,
    pub up: Precise,
    /// The radius with the skin.
    pub radius: f64,
    pub at: Precise,
    pub footing: Option<Footing>,
    /// Whether it began the call touching something that it cannot walk on.
    is_hemmed_in: bool,
    /// What it has met so far.
    pub step: Step,
}

impl<'a> Body<'a> {
    #[inline]
    pub fn new(walker: &'a Walker, level: Borrowed<'a>, start: Vec3) -> Self {
        let settings = &walker.settings;
        let up = Precise::of(settings.up);
        let (up, radius) = (up.unit().unwrap_or(up), f64::from(settings.radius + settings.skin));
        Self {
            walker,
            level,
            start,
            up,
            radius,
            at: Precise::ZERO,
            footing: None,
            is_hemmed_in: false,
            step: Step::default(),
        }
    }

    /// Returns whether nothing is deeper in its skin than a walk can leave it.
    #[inline]
    pub fn has_room(&self) -> bool {
        !self.level.overlaps(self.capsule(-2.0 * self.play()))
    }

    /// Gets the character out of any overlap, and finds what it stands on.
    #[inline]
    pub fn freed(mut self) -> Self {
        let depth = self.feel_around();
        if depth > self.play() * 0.5 {
            let shortest = self.way_out(Precise::ZERO);
            // Under a floor it would fall for ever. But what cuts through one who stands is a ceiling.
            let is_sunk = self.footing.is_none()
                && shortest.is_none_or(|way| way.dot(self.up) < -0.5 * self.radius);
            match is_sunk.then(|| self.way_onto_floor()).flatten().or(shortest) {
                Some(way_out) => self.at = way_out,
                None => self.squeeze(depth),
            }
            self.feel_around();
        }
        self
    }

    /// Returns the short move that would take it clear after a move by `offset`.
    #[inline]
    fn way_out(&self, offset: Precise) -> Option<Precise> {
        let moved = Self { at: self.at + offset, ..*self };
        escape(&self.level, moved.capsule(0.0), moved.play() as f32 * 0.25)
    }

    /// Returns the move to the top of the highest floor that its axis goes through, if there is room.
    #[inline]
    fn way_onto_floor(&self) -> Option<Precise> {
        let Capsule { a, b, .. } = self.capsule(0.0);
        let plumb = Ray { origin: b, direction: -self.walker.settings.up };
        let floor = self
            .level
            .cast_ray(&plumb, a.distance(b))
            .filter(|hit| self.is_walkable(hit.normal))?;
        let lift = self.up * (self.height_of(floor.point) - self.height());
        self.way_out(lift).filter(|rest| rest.length() < self.radius).map(|rest| lift + rest)
    }

    /// Makes the character thin enough to slide along what overlaps it. Whole notches keep rounding
    /// from adding up over many calls, which would let it creep through.
    #[inline]
    fn squeeze(&mut self, depth: f64) {
        let notches = math::ceil(((depth - 2.0 * self.play()) / self.radius) as f32 * NOTCHES);
        self.radius *= f64::from(1.0 - math::clamp(notches, 0.0, NOTCHES - 2.0) / NOTCHES);
        self.step.is_squeezed = true;
    }

    #[inline]
    pub fn finish(self) -> Step {
        Step { position: self.position(), ground: self.footing.map(|it| it.surface), ..self.step }
    }

    #[inline]
    fn position(&self) -> Vec3 {
        (Precise::of(self.start) + self.at).rounded()
    }

    #[inline]
    pub fn play(&self) -> f64 {
        let (radius, place) =
            (self.radius as f32, self.position().abs().max_element() + self.walker.settings.height);
        math::min(place * PLAY_BY_PLACE + radius * PLAY_BY_RADIUS, radius * MOST_PLAY).into()
    }

    #[inline]
    fn capsule(&self, growth: f64) -> Capsule {
        let feet = self.position();
        let low = feet + self.walker.settings.up * self.radius as f32;
        Capsule::new(low, self.walker.capsule(feet).b, (self.radius + growth) as f32)
    }

    /// Returns the height of the feet.
    #[inline]
    pub fn height(&self) -> f64 {
        self.at.dot(self.up)
    }

    #[inline]
    fn height_of(&self, point: Vec3) -> f64 {
        Precise::between(self.start, point).dot(self.up)
    }

    /// Returns the cosine of a surface's slope, which is negative if it faces down.
    #[inline]
    pub fn upness(&self, normal: Vec3) -> f32 {
        normal.dot(self.walker.settings.up)
    }

    #[inline]
    pub fn is_walkable(&self, normal: Vec3) -> bool {
        self.upness(normal) >= self.walker.least_cosine
    }

    /// Notes a surface that turned the character aside.
    #[inline]
    pub fn bump(&mut self, touch: Touch) {
        let is_ceiling = self.is_walkable(-touch.found.normal);
        *if is_ceiling { &mut self.step.ceiling } else { &mut self.step.wall } =
            Some(Surface::of(touch));
    }

    /// Finds its footing among what it touches, and returns the depth of the deepest overlap.
    #[inline]
    fn feel_around(&mut self) -> f64 {
        let reach = 2.0 * self.play();
        let (mut deepest, mut floor, mut edge) = (0.0, None, None);
        let mut is_hemmed_in = false;
        contacts(&self.level, self.capsule(reach), |touch, _| {
            is_hemmed_in |= !self.is_walkable(touch.found.normal);
            deepest = math::max(deepest, -touch.found.distance);
            if self.is_walkable(touch.found.normal) {
                touch.keep_if_least(&mut floor, |contact| contact.distance);
            } else if self.upness(touch.found.normal) > 0.0 {
                touch.keep_if_least(&mut edge, |contact| -self.upness(contact.normal));
            }
        });
        self.is_hemmed_in = is_hemmed_in;
        self.footing = floor.or(edge).and_then(|touch| {
            self.footing_at(touch, self.highest_perch()).filter(|it| self.can_rest_on(touch, it))
        });
        f64::from(deepest) - reach
    }

    /// Returns the height of the highest edge that it can stand on, if it is not known how it got there.
    /// That is a step above the highest ground that can be under its round foot.
    #[inline]
    pub fn highest_perch(&self) -> f64 {
        let Walker { settings, least_cosine, .. } = self.walker;
        self.height()
            + f64::from(settings.step_height)
            + self.radius * f64::from(1.0 - least_cosine)
    }

    /// Returns the footing that a touch gives: gentle ground, or a ledge whose top is no higher than
    /// `highest`.
    ///
    /// The round foot meets the edge of a stair just as it meets a steep slope. A small ball that is
    /// dropped on that point tells them apart, since it comes to rest only on the stair.
    #[inline]
    pub fn footing_at(&self, touch: Touch, highest: f64) -> Option<Footing> {
        let Contact { point, normal, .. } = touch.found;
        let height = self.height_of(point);
        if self.is_walkable(normal) {
            return Some(Footing {
                surface: Surface::of(touch),
                height,
                ramp: Some(Precise::of(normal)),
            });
        }
        let (play, toe) = (self.play(), self.radius as f32 * TOE);
        let room = highest + play - height;
        if room < 0.0 || self.upness(normal) < -self.walker.least_cosine {
            return None;
        }
        let dropped_from = |above: f64| {
            let (up, drop) = (self.walker.settings.up, (above + play) as f32);
            let ball = Sphere::new(point + up * (drop + toe), toe);
            let top = first_touch(&self.level, ball.into(), -up, drop + toe, |_| true)?;
            let height = self.height_of(top.found.point);
            (top.found.distance > 0.0
                && self.is_walkable(top.found.normal)
                && height <= highest + play)
                .then_some(Footing { surface: Surface::of(top), height, ramp: None })
        };
        // A riser or a bevel goes on above the point that is touched.
        dropped_from(0.0).or_else(|| dropped_from(room))
    }

    /// Goes `length` along a unit vector, or up to what is in the way. That is returned, and so is
    /// something that it ends up just touching.
    ///
    /// The thinner cast meets a surface later than the skin does, and much later at a shallow angle. So
    /// it looks a little beyond the goal, and far beyond where it may be in a wedge. Otherwise a short
    /// move would sink in unseen, and the next call would push it all the way back.
    #[inline]
    pub fn advance(&mut self, direction: Precise, length: f64) -> Option<Touch> {
        let (play, way) = (self.play(), direction.rounded());
        // What it overlaps already cannot keep it from leaving.
        let blocks =
            |contact: &Contact| contact.distance > 0.0 || contact.normal.dot(way) < -PARALLEL;
        let may_be_wedged = self.is_hemmed_in || self.step.wall.is_some();
        let limit = (length + if may_be_wedged { play / SHALLOWEST } else { 3.0 * play }) as f32;
        let touch = first_touch(&self.level, self.capsule(-play), way, limit, blocks);
        let (free, is_touching) = touch.map_or((length, false), |Touch { found, .. }| {
            let closing = -Precise::of(found.normal).dot(direction);
            let gap = f64::from(found.distance) * closing - play;
            // A gap that may be only rounding is left, so that pushing against a wall moves nothing.
            let free = if gap > play * 0.25 { length.min(gap / closing) } else { 0.0 };
            (free, free < length || gap - length * closing <= 2.0 * play)
        });
        self.at = self.at + direction * free;
        touch.filter(|_| is_touching)
    }
}
