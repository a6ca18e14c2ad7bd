//! The nearest point that a few planes allow.

use arrayvec::ArrayVec;
use swathe_scalar::shared::Precise;

/// A point may be behind a plane by this much of the lengths in play: far more than the rounding of
/// `f64`, and far less than that of a position.
const TOLERANCE: f64 = 1e-12;
/// Planes count as parallel below this squared sine, which is about the rounding of their normals.
const PARALLEL: f64 = 1e-14;

#[derive(Clone, Copy)]
struct Plane {
    normal: Precise,
    through: Precise,
}

impl Plane {
    #[inline(always)]
    fn depth(self, point: Precise) -> f64 {
        (self.through - point).dot(self.normal)
    }

    #[inline(always)]
    fn forbids(self, point: Precise) -> bool {
        self.depth(point) > (point.largest() + self.through.largest()) * TOLERANCE
    }

    /// Moves `point` along `way` until it is on the plane, unless the two are parallel.
    #[inline(always)]
    fn reach(self, point: Precise, way: Precise) -> Option<Precise> {
        let rate = way.dot(self.normal);
        (rate * rate > way.length_squared() * PARALLEL && way.length_squared() > PARALLEL)
            .then(|| point + way * (self.depth(point) / rate))
    }
}

/// Planes that a point must stay in front of.
#[derive(Default)]
pub(crate) struct Planes(ArrayVec<Plane, { Self::CAPACITY }>);

impl Planes {
    pub const CAPACITY: usize = 24;

    /// Adds a plane with a normal of about unit length. There must be room.
    #[inline]
    pub fn add(&mut self, normal: Precise, through: Precise) {
        self.0.push(Plane { normal, through });
    }

    /// Returns the allowed point that is nearest to `target`, if there is any.
    ///
    /// It takes the planes in turn. If one forbids the answer so far, the new answer lies on it, and
    /// is found by the same rule within that plane, and then within a line.
    #[inline]
    pub fn nearest(&self, target: Precise) -> Option<Precise> {
        let mut point = target;
        for (count, &first) in self.0.iter().enumerate() {
            if !first.forbids(point) {
                continue;
            }
            let on_first = first.reach(target, first.normal)?;
            point = on_first;
            for (count, &second) in self.0[..count].iter().enumerate() {
                if !second.forbids(point) {
                    continue;
                }
                let crease = first.normal.cross(second.normal);
                point = second.reach(on_first, crease.cross(first.normal))?;
                let (earlier, crease) = (&self.0[..count], crease.unit()?);
                for third in earlier {
                    if third.forbids(point) {
                        point = third.reach(point, crease)?;
                    }
                }
                if earlier.iter().any(|third| third.forbids(point)) {
                    return None;
                }
            }
        }
        Some(point)
    }
}
