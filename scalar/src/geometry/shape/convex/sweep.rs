//! Casting a capsule at a convex shape.
//!
//! The whole target lies behind the plane that touches it where it is nearest to the capsule. So the
//! capsule can safely move up to that plane, and then look again. This is Newton's method on a convex
//! function: it never overshoots, and it arrives in one step at a face and in about five at an edge.
//! Once the capsule is not closing on the plane, it has missed.

use super::hull::{Gap, Hull};
use super::{Contact, Pair};
use crate::geometry::shape::precise::Precise;

/// How deep a touch may be, as a part of the coordinates: a few times their rounding.
const TOUCH_BY_PLACE: f64 = 3e-7;
/// The same as a part of the radii, for the rounding of a floor much larger than the capsule.
const TOUCH_BY_RADIUS: f64 = 2e-5;
/// A step this small a part of the radii ends the search.
const LAST_STEP: f64 = 5e-8;
/// A graze converges most slowly, and even that halves what is left with each step.
const MOST_STEPS: usize = 64;

/// The capsule at one place on its way.
#[derive(Clone, Copy)]
struct Approach {
    moved: f64,
    /// The distance between the hulls.
    apart: f64,
    point: Precise,
    normal: Precise,
    /// How fast `apart` falls.
    closing: f64,
}

impl<H: Hull> Pair<H> {
    #[inline]
    pub(super) fn sweep(&self, direction: Precise, max_distance: f32) -> Option<Contact> {
        let direction = direction.unit().unwrap_or(Precise::ZERO);
        let mut at = self.approach(direction, 0.0);
        if at.apart <= self.noise(0.0) || at.apart < self.reach - self.touch_depth(0.0) {
            return Some(Contact { distance: 0.0, ..self.contact() });
        }
        for _ in 0..MOST_STEPS {
            if at.closing <= TOUCH_BY_PLACE {
                return None;
            }
            let step =
                if at.apart > self.reach { (at.apart - self.reach) / at.closing } else { 0.0 };
            at.moved += step;
            if at.moved as f32 > max_distance {
                return None;
            }
            let noise = self.noise(at.moved);
            if step <= self.reach * LAST_STEP + noise {
                break;
            }
            let next = self.approach(direction, at.moved);
            if next.apart <= noise {
                // With no radius the hulls themselves meet, and show no direction any more.
                at.point = next.point;
                break;
            }
            at = next;
        }
        self.sinks_in(direction, at).then(|| self.report(at.moved, at.point, at.normal))
    }

    #[inline]
    fn approach(&self, direction: Precise, moved: f64) -> Approach {
        let Gap { point, offset } = self.hull.nearest(direction * moved, self.axis);
        let apart = offset.length();
        let normal = offset * (1.0 / apart);
        Approach { moved, apart, point, normal, closing: -normal.dot(direction) }
    }

    /// Returns the depth that counts as touching. Shapes too thin to spare it have none.
    #[inline(always)]
    fn touch_depth(&self, moved: f64) -> f64 {
        let start = Precise::of(self.origin);
        let (first, second) = (start.largest(), (start + self.axis).largest());
        let place = if first > second { first } else { second };
        let depth = (place + moved) * TOUCH_BY_PLACE + self.reach * TOUCH_BY_RADIUS;
        if depth * 4.0 < self.reach { depth } else { 0.0 }
    }

    /// Returns whether a capsule that touches the target would go on to do more than that.
    #[inline]
    fn sinks_in(&self, direction: Precise, mut at: Approach) -> bool {
        let depth = self.touch_depth(at.moved);
        // Nearly always it would come that close to the very point that it touches.
        let passing_squared = at.apart * at.apart * (1.0 - at.closing * at.closing);
        let inner = self.reach - 2.0 * depth;
        if depth == 0.0 || passing_squared < inner * inner {
            return true;
        }
        // Aiming twice as deep as is needed ends the search in a step or two.
        for _ in 0..MOST_STEPS {
            let spare = at.apart - (self.reach - self.touch_depth(at.moved));
            let closing = at.closing - 2.0 * TOUCH_BY_PLACE;
            if spare < 0.0 || closing <= 0.0 {
                return spare < 0.0;
            }
            at =
                self.approach(direction, at.moved + (spare + self.touch_depth(at.moved)) / closing);
        }
        true
    }
}
