//! Where a box is nearest to a capsule's axis, and where a ray enters it.

use super::hull::{Gap, Hull};
use crate::geometry::shape::precise::Precise;
use crate::{Aabb, Obb, Vec3};

/// A box, as the stretch that it covers along each of three unit axes.
pub(crate) struct Block {
    axes: [Precise; 3],
    low: [f64; 3],
    high: [f64; 3],
}

impl Block {
    /// Measures the box from `origin`, unless it is empty or not finite.
    #[inline]
    pub fn of_aabb(aabb: Aabb, origin: Vec3) -> Option<Self> {
        let [low, high] = [aabb.min, aabb.max].map(|end| Precise::between(origin, end).to_array());
        aabb.is_usable().then_some(Self { axes: Vec3::AXES.map(Precise::of), low, high })
    }

    /// Measures the box from `origin`, unless it is empty or not finite.
    #[inline]
    pub fn of_obb(Obb { center, rotation, half_size }: Obb, origin: Vec3) -> Option<Self> {
        let (Precise { x, y, z }, w) = (Precise::of(rotation.xyz()), f64::from(rotation.w));
        let scale = 2.0 / (x * x + y * y + z * z + w * w);
        let is_turned = scale > 0.0 && scale.is_finite();
        if !(is_turned && center.is_finite() && Aabb::new(Vec3::ZERO, half_size).is_usable()) {
            return None;
        }
        let axes = [
            Precise::new(
                1.0 - (y * y + z * z) * scale,
                (x * y + w * z) * scale,
                (x * z - w * y) * scale,
            ),
            Precise::new(
                (x * y - w * z) * scale,
                1.0 - (x * x + z * z) * scale,
                (y * z + w * x) * scale,
            ),
            Precise::new(
                (x * z + w * y) * scale,
                (y * z - w * x) * scale,
                1.0 - (x * x + y * y) * scale,
            ),
        ];
        let [x, y, z] = axes.map(|axis| axis.dot(Precise::between(origin, center)));
        let (middle, half) = (Precise::new(x, y, z), Precise::of(half_size));
        Some(Self { axes, low: (middle - half).to_array(), high: (middle + half).to_array() })
    }

    /// Returns the least multiple of `direction`, from 0 on, that is in the box.
    #[inline]
    pub fn entry(&self, direction: Precise) -> Option<f64> {
        let (mut enter, mut exit) = (0.0, f64::INFINITY);
        for (index, speed) in self.along_axes(direction).into_iter().enumerate() {
            let (pace, low, high) = (1.0 / speed, self.low[index], self.high[index]);
            let (near, far) = if pace < 0.0 { (high, low) } else { (low, high) };
            // A ray that runs in a face gives NaN, which changes nothing.
            enter = if near * pace > enter { near * pace } else { enter };
            exit = if far * pace < exit { far * pace } else { exit };
        }
        (enter <= exit * (1.0 + 1e-15)).then_some(enter)
    }

    #[inline(always)]
    fn along_axes(&self, vector: Precise) -> [f64; 3] {
        self.axes.map(|axis| axis.dot(vector))
    }
}

impl Hull for Block {
    /// Along the segment, the squared distance to the box falls and then rises. Its slope is straight
    /// between the places where the segment crosses the plane of a face, so the search narrows down to
    /// one such stretch, and finds where the slope is zero in it.
    #[inline]
    fn nearest(&self, start: Precise, axis: Precise) -> Gap {
        let (from, step) = (self.along_axes(start), self.along_axes(axis));
        let outside = |at: f64| {
            [0, 1, 2].map(|index| {
                let place = from[index] + step[index] * at;
                place - place.max(self.low[index]).min(self.high[index])
            })
        };
        let slope = |at: f64| {
            let [x, y, z] = outside(at);
            (at, x * step[0] + y * step[1] + z * step[2])
        };
        let (mut falling, mut rising) = (slope(0.0), slope(1.0));
        let at = if falling.1 >= 0.0 {
            0.0
        } else if rising.1 < 0.0 {
            1.0
        } else {
            for (index, face) in [self.low, self.high].iter().flat_map(|it| it.iter().enumerate()) {
                let crossing = (face - from[index]) / step[index];
                if falling.0 < crossing && crossing < rising.0 {
                    let found = slope(crossing);
                    *if found.1 < 0.0 { &mut falling } else { &mut rising } = found;
                }
            }
            falling.0 + (rising.0 - falling.0) * (falling.1 / (falling.1 - rising.1))
        };
        let ([x, y, z], [u, v, w]) = (outside(at), self.axes);
        let offset = u * x + v * y + w * z;
        Gap { point: start + axis * at - offset, offset }
    }

    #[inline]
    fn span(&self, direction: Precise) -> (f64, f64) {
        let mut span = (0.0, 0.0);
        for (index, part) in self.along_axes(direction).into_iter().enumerate() {
            let (a, b) = (self.low[index] * part, self.high[index] * part);
            span = if a < b { (span.0 + a, span.1 + b) } else { (span.0 + b, span.1 + a) };
        }
        span
    }

    #[inline]
    fn edges(&self) -> [Precise; 3] {
        self.axes
    }
}
