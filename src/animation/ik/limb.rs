//! The geometry of a limb, with a character in each lane.
//!
//! The first joint can swing the whole limb to any direction, so the middle one has only to give it the
//! right length. Under an uneven scale the lower bone changes its length as it turns, and the law of
//! cosines fails. So the bend is found by bisection, which serves every scale.

use swathe_simd::layout;

use super::goal::unit_or_zero;
use super::rig::Chain;
use crate::animation::{Slot, load};
use crate::lanes::{Mat3xN, TransformxN, lane_math};
use crate::{Affine3, Affine3xN, LaneMask, Lanes, Vec3xN};

/// After this many, a straight line through the last interval is right to within rounding.
const BISECTIONS: usize = 10;
/// The cosines of 12 and 20 degrees. Within the first, a limb is too straight for its animation to say
/// which way it bends: a captured knee is often that far backwards or sideways. Past the second, it does say.
const NEARLY_STRAIGHT: f32 = 0.978;
const CLEARLY_BENT: f32 = 0.94;

/// A limb as it is animated. *Its space* is that of its first joint's parent, with that joint at the origin.
#[derive(Clone, Copy)]
pub(super) struct Limb<L: Lanes> {
    /// From its space to model space, and back.
    pub(super) space: Affine3xN<L>,
    pub(super) from_model: Mat3xN<L>,
    /// In its space: the middle joint's parent, that joint, and the last.
    pub(super) upper: Mat3xN<L>,
    pub(super) middle: Vec3xN<L>,
    pub(super) end: Vec3xN<L>,
    /// In the space of the middle joint's parent: the lower bone, and where that lies in a straight limb.
    pub(super) lower: Vec3xN<L>,
    straight: Vec3xN<L>,
    /// Its length when straight, and the length from which it starts to fall short of a target.
    pub(super) length: L,
    pub(super) easy_length: L,
}

impl<L: Lanes> Limb<L> {
    #[inline(always)]
    pub(super) fn new(pose: &[Slot], chain: &Chain) -> Self {
        apart::<L, _>(
            #[inline(always)]
            || Self::measure(pose, chain),
        )
    }

    #[inline(always)]
    fn measure(pose: &[Slot], chain: &Chain) -> Self {
        let Chain { ref line, root, middle, softness, .. } = *chain;
        let (mut space, upper) =
            (product::<L>(pose, &line[..root]), product::<L>(pose, &line[root..middle]));
        let origin = load::<L, TransformxN<L>>(&pose[line[root] as usize]).translation;
        space.translation = space.transform_point3(origin);
        let mut lower = load::<L, TransformxN<L>>(&pose[chain.end()]).translation;
        for &joint in chain.above_end()[middle + 1..].iter().rev() {
            lower = load::<L, TransformxN<L>>(&pose[joint as usize]).transform_point(lower);
        }
        let hinge = load::<L, TransformxN<L>>(&pose[line[middle] as usize]);
        let lower = hinge.transform_vector(lower);

        let middle = upper.transform_vector3(hinge.translation) + (upper.translation - origin);
        let (upper, from_model) = (upper.matrix3, inverse(&space.matrix3));
        let (end, straight) = (middle + upper * lower, inverse(&upper) * middle);
        let straight = straight * (lower.length_squared() / straight.length_squared()).sqrt();
        let length = (middle + upper * straight).length_squared().sqrt();
        let easy_length = (length * (1.0 - softness)).max(end.length_squared().sqrt());
        Self { space, from_model, upper, middle, end, lower, straight, length, easy_length }
    }

    /// Returns how far it must sink for `target` to be in easy reach. Both vectors are in its space.
    #[inline(always)]
    pub(super) fn shortfall(&self, target: Vec3xN<L>, up: Vec3xN<L>) -> L {
        let (per_square, spare) =
            (L::splat(1.0) / up.dot(up), self.easy_length * self.easy_length - target.dot(target));
        let depth = -target.dot(up) * per_square;
        let drop = depth - (depth * depth + spare * per_square).max(0.0).sqrt();
        spare.cmplt(0.0).select(drop, 0.0)
    }

    /// Returns the direction in which the lower bone folds, as long as that bone and in its space. A limb
    /// that is nearly straight leans towards `bend`, and more so the further it has to fold.
    #[inline(always)]
    pub(super) fn fold(&self, bend: Vec3xN<L>, distance: L) -> Vec3xN<L> {
        let bone = self.lower.length_squared().sqrt();
        let axis = self.straight * (L::splat(1.0) / bone);
        let animated = axis.cross(self.lower).cross(axis);
        let cosine = axis.dot(self.lower) / bone;
        let doubt =
            lane_math::saturate((cosine - CLEARLY_BENT) * (1.0 / (NEARLY_STRAIGHT - CLEARLY_BENT)));
        let shrinks = (self.end.length_squared().sqrt() - distance) / self.length;
        let lean = doubt * lane_math::saturate(shrinks * 50.0);
        let leaning = animated * (L::splat(1.0) - lean) - bend * (bone * (lean * 0.5 + 1e-4));
        let side = axis.cross(leaning + axis.any_orthogonal_vector() * (bone * 1e-7));
        unit_or_zero(side.cross(axis)) * bone
    }

    /// Returns the lower bone, turned towards `fold` until the limb is as near to `distance` long as it can be.
    #[inline(always)]
    pub(super) fn bent(&self, fold: Vec3xN<L>, distance: L) -> Vec3xN<L> {
        let axes = [self.middle, self.upper * self.straight, self.upper * fold];
        let (mut low, mut step) = (L::splat(0.0), 1.0);
        // Each test waits for the last, so both that may follow it are worked out alongside.
        for _ in 0..BISECTIONS / 2 {
            step *= 0.25;
            let [first, half, last] = [low + step, low + 2.0 * step, low + 3.0 * step];
            let early = excess(axes, first, distance).cmpgt(0.0).select(first, low);
            let late = excess(axes, last, distance).cmpgt(0.0).select(last, half);
            low = excess(axes, half, distance).cmpgt(0.0).select(late, early);
        }
        let (before, after) = (excess(axes, low, distance), excess(axes, low + step, distance));
        let last = after.cmpgt(0.0).select(1.0, before / (before - after));
        let [cosine, sine, radius] = half_circle(low + last.max(0.0).min(1.0) * step);
        (self.straight * cosine + fold * sine) * (L::splat(1.0) / radius)
    }
}

/// Goes round half a circle as `t` goes from 0 to 1. The third number divides the other two.
#[inline(always)]
fn half_circle<L: Lanes>(t: L) -> [L; 3] {
    let (one, twice) = (L::splat(1.0), t + t);
    let sine = twice * (one - t);
    [one - twice, sine, one - sine]
}

/// Returns a number that is positive if the limb, folded by `t`, is longer than `distance`.
#[inline(always)]
fn excess<L: Lanes>([middle, straight, fold]: [Vec3xN<L>; 3], t: L, distance: L) -> L {
    let [cosine, sine, radius] = half_circle(t);
    let wanted = distance * radius;
    (straight * cosine + fold * sine + middle * radius).length_squared() - wanted * wanted
}

/// Returns `value` up to `start`. From there it slows down smoothly, and never passes `limit`.
#[inline(always)]
pub(super) fn eased<L: Lanes>(value: L, start: L, limit: L) -> L {
    let (over, room) = (value - start, (limit - start).max(0.0));
    let ratio = room / over;
    over.cmpgt(0.0).select(start + room / (ratio * ratio + 1.0).sqrt(), value)
}

/// Where there is no inverse, the result is not finite.
#[inline(always)]
pub(super) fn inverse<L: Lanes>(matrix: &Mat3xN<L>) -> Mat3xN<L> {
    let Mat3xN { x_axis: x, y_axis: y, z_axis: z } = *matrix;
    let factor = L::splat(1.0) / x.dot(y.cross(z));
    Mat3xN::from_cols(y.cross(z) * factor, z.cross(x) * factor, x.cross(y) * factor).transpose()
}

/// Multiplies the local transforms of a line of joints, from its top down.
#[inline(always)]
pub(super) fn product<L: Lanes>(pose: &[Slot], line: &[u32]) -> Affine3xN<L> {
    apart::<L, _>(
        #[inline(always)]
        || {
            let mut so_far = Affine3xN::splat(Affine3::IDENTITY);
            for (depth, &joint) in line.iter().enumerate() {
                let local = load::<L, TransformxN<L>>(&pose[joint as usize]).to_affine3();
                so_far = if depth == 0 { local } else { so_far.mul_affine3(&local) };
            }
            so_far
        },
    )
}

/// Keeps long formulas out of line, so that an unoptimised build has stack enough.
#[inline(always)]
pub(super) fn apart<L: Lanes, T>(work: impl FnOnce() -> T) -> T {
    let mut result = None;
    layout::out_of_line::<L>(
        #[inline(always)]
        || result = Some(work()),
    );
    result.expect("the work has run")
}
