//! Where a segment or a triangle is nearest to a capsule's axis.

use crate::geometry::shape::precise::{Precise, fraction};
use crate::{Segment, Triangle, Vec3};

/// Below this squared sine between its edges, a triangle's normal may be nothing but rounding.
const FLAT_SINE_SQUARED: f64 = 1e-24;

/// The shortest way from a hull to a segment.
#[derive(Clone, Copy)]
pub(crate) struct Gap {
    /// Where it leaves the hull.
    pub point: Precise,
    /// The way from there.
    pub offset: Precise,
}

/// A convex shape with sharp edges.
pub(crate) trait Hull {
    /// Returns the shortest way to the segment that goes from `start` by `axis`.
    fn nearest(&self, start: Precise, axis: Precise) -> Gap;
    /// Returns the least and the greatest dot product of a point of the hull with `direction`.
    fn span(&self, direction: Precise) -> (f64, f64);
    /// Returns the directions of its edges, and others to make up three that are not all parallel.
    fn edges(&self) -> [Precise; 3];
}

const X: Precise = Precise::new(1.0, 0.0, 0.0);
const Z: Precise = Precise::new(0.0, 0.0, 1.0);

/// A segment, which may have no length.
#[derive(Clone, Copy)]
pub(super) struct Stick {
    from: Precise,
    step: Precise,
}

impl Stick {
    #[inline(always)]
    pub fn new(Segment { start, end }: Segment, origin: Vec3) -> Self {
        Self { from: Precise::between(origin, start), step: Precise::between(start, end) }
    }
}

impl Hull for Stick {
    #[inline(always)]
    fn nearest(&self, start: Precise, axis: Precise) -> Gap {
        let (from, step) = (self.from - start, self.step);
        if axis == Precise::ZERO {
            let point = from + step * (-from).fraction_of(step);
            return Gap { point: start + point, offset: -point };
        }
        // Start where the two lines pass closest, then let each segment answer the other once.
        let normal = axis.cross(step);
        let on_axis = axis * fraction(from.cross(step).dot(normal), normal.length_squared());
        let point = from + step * (on_axis - from).fraction_of(step);
        Gap { point: start + point, offset: axis * point.fraction_of(axis) - point }
    }

    #[inline]
    fn span(&self, direction: Precise) -> (f64, f64) {
        let (first, along) = (self.from.dot(direction), self.step.dot(direction));
        (first + along.min(0.0), first + along.max(0.0))
    }

    #[inline]
    fn edges(&self) -> [Precise; 3] {
        [self.step, Z, X]
    }
}

/// A triangle.
pub(super) struct Face {
    sides: [Stick; 3],
    /// It has any length, and is zero if the triangle has no area.
    normal: Precise,
}

impl Face {
    #[inline(always)]
    pub fn new(Triangle { a, b, c }: Triangle, origin: Vec3) -> Option<Self> {
        let side = |from, to| Stick::new(Segment::new(from, to), origin);
        let sides = [side(a, b), side(b, c), side(c, a)];
        let normal = sides[0].step.cross(sides[1].step);
        let size = sides[0].step.length_squared() * sides[1].step.length_squared();
        let has_area = normal.length_squared() > size * FLAT_SINE_SQUARED;
        size.is_finite()
            .then_some(Self { sides, normal: if has_area { normal } else { Precise::ZERO } })
    }
}

impl Hull for Face {
    /// If the point of the axis that is nearest to the plane lies over the triangle, that is the
    /// answer. Otherwise the answer is on an edge which that point is outside of.
    #[inline(always)]
    fn nearest(&self, start: Precise, axis: Precise) -> Gap {
        let Self { sides, normal } = self;
        let (height, climb) = ((start - sides[0].from).dot(*normal), axis.dot(*normal));
        let (lowest, height) = if height * climb >= 0.0 {
            (start, height)
        } else if height.abs() >= climb.abs() {
            (start + axis, height + climb)
        } else {
            (start - axis * (height / climb), 0.0)
        };
        let is_outside = |side: &Stick| (lowest - side.from).dot(side.step.cross(*normal)) > 0.0;
        let mut outside = u32::from(is_outside(&sides[0]))
            | u32::from(is_outside(&sides[1])) << 1
            | u32::from(is_outside(&sides[2])) << 2;
        if outside == 0 {
            if *normal != Precise::ZERO {
                let offset = *normal * (height / normal.length_squared());
                return Gap { point: lowest - offset, offset };
            }
            outside = 0b111;
        }
        let (mut best, mut least) = (Gap { point: start, offset: start }, f64::INFINITY);
        while outside != 0 {
            let gap = sides[outside.trailing_zeros() as usize].nearest(start, axis);
            if gap.offset.length_squared() < least {
                (best, least) = (gap, gap.offset.length_squared());
            }
            outside &= outside - 1;
        }
        best
    }

    #[inline]
    fn span(&self, direction: Precise) -> (f64, f64) {
        let [a, b, c] = self.sides.map(|side| side.from.dot(direction));
        (a.min(b).min(c), a.max(b).max(c))
    }

    #[inline]
    fn edges(&self) -> [Precise; 3] {
        let [u, v, w] = self.sides.map(|side| side.step);
        if self.normal == Precise::ZERO {
            [if u == Precise::ZERO { v } else { u }, Z, X]
        } else {
            [u, v, w]
        }
    }
}
