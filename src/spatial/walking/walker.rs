//! The public type.

use super::body::{Body, Borrowed};
use super::settings::{WalkerError, WalkerSettings};
use super::step::Step;
use crate::checks::check_lengths;
use crate::data::mask::WORD_BITS;
use crate::engine::compiled;
use crate::spatial::found::answer_each;
use crate::spatial::mesh::{Level, first_on_ray};
use crate::{Capsule, IkTarget, Input, Kernels, Output, Ray, Vec3, math};

/// So many characters are worth waking a thread for.
const PART: usize = 32;
/// A slope may be steeper than the limit by this many radians, so that one built to it can be walked.
const SLOPE_SLACK: f32 = 1e-3;

/// Moves upright capsules through a [`Level`]: a kinematic character controller.
///
/// A character slides along walls, climbs steps, refuses steep slopes, keeps to the ground on the way
/// down, and gets out of overlaps. It passes through nothing at any speed. Characters do not collide
/// with each other.
///
/// A character's position is the point under its feet. The walker keeps nothing from one call to the
/// next, so one serves a whole crowd, and a position is all that a game has to save.
///
/// ```
/// # use swathe::{Kernels, TriMesh, Vec3, Walker, WalkerSettings};
/// let kernels = Kernels::detect();
/// let floor = TriMesh::new(kernels, &[Vec3::ZERO, Vec3::Z * 9.0, Vec3::X * 9.0], &[[0, 1, 2]])?;
/// let walker = Walker::new(kernels, WalkerSettings::default())?;
/// let step = walker.walk(&floor, Vec3::new(1.0, 0.0, 1.0), Vec3::new(0.25, -0.1, 0.0));
/// assert!(step.position == Vec3::new(1.25, 0.0, 1.0) && step.ground.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(
    alias = "CharacterController",
    alias = "KinematicCharacterController",
    alias = "move_and_slide"
)]
#[derive(Clone, Copy, Debug)]
pub struct Walker {
    kernels: Kernels,
    pub(super) settings: WalkerSettings,
    /// The cosine of the steepest slope that it walks on, and its tangent.
    pub(super) least_cosine: f32,
    pub(super) gradient: f32,
}

impl Walker {
    /// Creates a walker. A crowd uses the threads of `kernels`, if it has any.
    ///
    /// # Errors
    ///
    /// Names the setting that makes no sense.
    pub fn new(kernels: Kernels, settings: WalkerSettings) -> Result<Self, WalkerError> {
        let settings = settings.checked()?;
        let (sin, cos) = math::sin_cos(settings.max_slope + SLOPE_SLACK);
        let least_cosine = math::max(cos, SLOPE_SLACK);
        Ok(Self { kernels, settings, least_cosine, gradient: sin / least_cosine })
    }

    /// Returns the settings, with `up` at unit length.
    #[must_use]
    pub fn settings(&self) -> WalkerSettings {
        self.settings
    }

    /// Returns the capsule of a character at `position`. The skin lies around it, under the feet too.
    #[inline]
    #[must_use]
    pub fn capsule(&self, position: Vec3) -> Capsule {
        let WalkerSettings { radius, height, skin, up, .. } = self.settings;
        let (low, high) = (radius + skin, math::max(height - radius, radius + skin));
        Capsule::new(position + up * low, position + up * high, radius)
    }

    /// Returns whether a character fits at `position`, as to stand up from a crouch or to spawn. Resting
    /// on a floor or against a wall counts as fitting. A position that is not finite has no room.
    #[must_use]
    pub fn has_room(&self, level: &(impl Level + ?Sized), position: Vec3) -> bool {
        has_room(self, Borrowed(&|vicinity, visit| level.meshes_near(vicinity, visit)), position)
    }

    /// Returns the ground under one `foot` of a character at `position`, as the target for that leg.
    ///
    /// Give it where the foot was last posed. It looks as far above and below `position` as a step and the
    /// steepest slope can take that foot, up to half the character's height. Where it finds no ground that
    /// can be walked on, as over a cliff, it returns [`IkTarget::NONE`] and the leg keeps its animation.
    ///
    /// ```
    /// # use swathe::{IkTarget, Kernels, TriMesh, Vec3, Walker, WalkerSettings};
    /// let kernels = Kernels::detect();
    /// let floor = TriMesh::new(kernels, &[Vec3::ZERO, Vec3::Z * 9.0, Vec3::X * 9.0], &[[0, 1, 2]])?;
    /// let (walker, brink) = (Walker::new(kernels, WalkerSettings::default())?, Vec3::Z);
    /// let [left, right] = [-0.1, 0.1].map(|x| walker.foothold(&floor, brink, brink + Vec3::X * x));
    /// assert!(left == IkTarget::NONE && right != IkTarget::NONE);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "foot placement", alias = "foot IK")]
    #[inline]
    #[must_use]
    pub fn foothold(&self, level: &(impl Level + ?Sized), position: Vec3, foot: Vec3) -> IkTarget {
        let WalkerSettings { radius, height, step_height, snap_distance, up, .. } = self.settings;
        let aside = (foot - position) - up * (foot - position).dot(up);
        // On a slope the round foot rests to one side, and so holds `position` above the ground.
        let slope = (aside.length() + radius) * self.gradient;
        let [above, below] = [step_height, step_height.max(snap_distance)]
            .map(|step| math::min(step + slope, 0.5 * height));
        let plumb = Ray { origin: position + aside + up * above, direction: -up };
        let Some(touch) = first_on_ray(level, &plumb, above + below) else { return IkTarget::NONE };
        let normal = touch.triangle.normal();
        let upness = normal.dot(up);
        if upness.abs() >= self.least_cosine {
            IkTarget::ground(plumb.point_at(touch.found), normal * 1_f32.copysign(upness))
        } else {
            IkTarget::NONE
        }
    }

    /// Moves a character from `position` by `motion`, as far as the level lets it.
    ///
    /// The motion includes any fall or jump: there is no gravity but yours. On the ground, the level part
    /// of it is kept whatever the slope. One call follows the ground or a wall for up to 4,096 radii. If
    /// an argument is not finite, the character stays where it is and touches nothing.
    #[doc(alias = "Move")]
    #[must_use]
    pub fn walk(&self, level: &(impl Level + ?Sized), position: Vec3, motion: Vec3) -> Step {
        walk(
            self,
            Borrowed(&|vicinity, visit| level.meshes_near(vicinity, visit)),
            position,
            motion,
        )
    }

    /// [Walks](Self::walk) each character by its motion, and overwrites its position and its step.
    ///
    /// # Panics
    ///
    /// If the lengths differ. Nothing is then written.
    #[track_caller]
    pub fn walk_each(
        &self,
        level: &(impl Level + Sync + ?Sized),
        positions: &mut (impl Output<Vec3> + ?Sized),
        motions: impl Input<Vec3>,
        steps: &mut [Step],
    ) {
        let (name, mut positions, motions) =
            ("Walker::walk_each", positions.view_mut(), motions.view());
        check_lengths(name, positions.len(), steps.len());
        check_lengths(name, positions.len(), motions.len().unwrap_or(steps.len()));
        let (starts, limit) = (positions.as_view(), positions.limit);
        let is_chosen =
            |index: usize| limit.chosen(index / WORD_BITS) >> (index % WORD_BITS) & 1 != 0;
        answer_each(self.kernels, PART, steps, |index, step| {
            if is_chosen(index) {
                *step = self.walk(level, starts.get(index), motions.get(index));
            }
        });
        for (index, step) in steps.iter().enumerate().filter(|&(index, _)| is_chosen(index)) {
            positions.set(index, step.position);
        }
    }
}

compiled! {
    fn walk(walker: &Walker, level: Borrowed<'_>, position: Vec3, motion: Vec3) -> Step {
        if !(position.is_finite() && motion.is_finite() && (position + motion).is_finite()) {
            return Step { position, ..Step::default() };
        }
        Body::new(walker, level, position).freed().walk(motion)
    }
}

compiled! {
    fn has_room(walker: &Walker, level: Borrowed<'_>, position: Vec3) -> bool {
        position.is_finite() && Body::new(walker, level, position).has_room()
    }
}
