//! From layers to what a renderer and a game need, for one character or a crowd.

mod bounds;
mod bunch;
mod crowd;
mod lone;
mod output;
mod room;

use alloc::vec::Vec;
use core::fmt;

use arrayvec::ArrayVec;
use crowd::Cast;
pub use crowd::Crowd;
pub use output::PoseOutput;
use room::{Job, Room};

use super::LANES;
use crate::{Kernels, PoseLayer, Skeleton};

/// Poses characters: it samples, blends, propagates and writes eight at a time, while they are in the cache.
///
/// It holds only room to work in, and allocates only when that must grow. So one can serve all your
/// skeletons. Without IK, results have the bits of [`Skeleton::local_transform`] and [`Kernels::propagate`].
/// A character's result never depends on the others in its crowd.
///
/// ```
/// # use swathe::*;
/// let skeleton = Skeleton::new([None, Some(0)], [Transform::from_xyz(0.0, 1.0, 0.0); 2])?;
/// let heights = Keys::Translations(vec![Vec3::ZERO, Vec3::Y * 4.0]);
/// let jump = Clip::new(&skeleton, [Channel::new(0, Interpolation::Linear, vec![0.0, 1.0], heights)])?;
///
/// let times = [0.0, 0.25, 0.5];
/// let crowd = Crowd::new(times.len(), |character| [PoseLayer::new(&jump, times[character])]);
/// let mut heads = [Affine3::IDENTITY; 3];
/// Animator::new(Kernels::detect()).pose_crowd(&skeleton, &crowd, [PoseOutput::joint(1, &mut heads)]);
/// assert_eq!(heads.map(|head| head.translation.y), [1.0, 2.0, 3.0]);
/// # Ok::<(), AnimationError>(())
/// ```
#[derive(Clone)]
pub struct Animator {
    kernels: Kernels,
    /// One for each part of a crowd that threads can take.
    rooms: Vec<Room>,
}

impl Animator {
    /// Creates an animator, with no memory yet. Kernels that have threads share a crowd of 32,768
    /// joints or more among them.
    #[must_use]
    pub fn new(kernels: Kernels) -> Self {
        Self { kernels, rooms: Vec::new() }
    }

    /// Replaces its kernels. No result changes.
    pub fn set_kernels(&mut self, kernels: Kernels) {
        self.kernels = kernels;
    }

    /// Poses one character, in model space.
    ///
    /// # Panics
    ///
    /// As [`pose_crowd`](Self::pose_crowd) does.
    #[track_caller]
    pub fn pose<'out>(
        &mut self,
        skeleton: &Skeleton,
        layers: &[PoseLayer<'_>],
        mut outputs: impl AsMut<[PoseOutput<'out>]>,
    ) {
        self.run("Animator::pose", skeleton, &Crowd::new(1, |_| layers), outputs.as_mut());
    }

    /// Poses each character of a crowd. Every output gets them one after another. `outputs` is an array, a `Vec`
    /// or the like.
    ///
    /// # Panics
    ///
    /// Before it writes anything: if an output is too small, a listed character is out of range, the
    /// placements or the IK targets are for another number of characters, or a clip, a pose, a mask, a skin,
    /// an IK rig or a list of boxes is for another number of joints.
    #[track_caller]
    pub fn pose_crowd<'a, 'out, Layers: AsRef<[PoseLayer<'a>]>>(
        &mut self,
        skeleton: &Skeleton,
        crowd: &Crowd<'_, impl Fn(usize) -> Layers + Sync>,
        mut outputs: impl AsMut<[PoseOutput<'out>]>,
    ) {
        self.run("Animator::pose_crowd", skeleton, crowd, outputs.as_mut());
    }

    #[track_caller]
    #[cfg_attr(precompiled, inline(never))]
    #[cfg_attr(not(precompiled), inline)]
    fn run(
        &mut self,
        name: &str,
        skeleton: &Skeleton,
        cast: &dyn Cast,
        outputs: &mut [PoseOutput<'_>],
    ) {
        let count = cast.check(name, skeleton);
        for output in &mut *outputs {
            output.prepare(name, skeleton, count);
        }
        let job = Job { kernels: self.kernels.alone(), skeleton, cast };
        let threads = self.kernels.threads_for(count.saturating_mul(skeleton.len())).min(count);
        // Parts start at whole bunches, unless that would leave a thread with none.
        let unit = if count / LANES >= threads { LANES } else { 1 };
        let units = count.div_ceil(unit);
        let is_shared = threads > 1 && outputs.len().div_ceil(OUTPUTS) <= threads;
        let parts = if is_shared { units.min(threads.saturating_mul(PARTS_PER_THREAD)) } else { 1 };
        self.rooms.resize_with(self.rooms.len().max(parts), Room::default);
        if !is_shared {
            return self.rooms[0].pose(job, 0..count, outputs);
        }

        for outputs in outputs.chunks_mut(OUTPUTS) {
            let mut left: Outputs<'_> = outputs.iter_mut().map(PoseOutput::reborrow).collect();
            let start_of =
                |part: usize| count.min(unit * (part * (units / parts) + part.min(units % parts)));
            let parts = self.rooms[..parts].iter_mut().enumerate().map(|(part, room)| {
                let slots = start_of(part)..start_of(part + 1);
                let own = left.iter_mut().map(|output| output.split_off_front(slots.len()));
                (room, own.collect::<Outputs<'_>>(), slots)
            });
            self.kernels.share(parts, |(room, mut own, slots)| room.pose(job, slots, &mut own));
        }
    }
}

/// Characters differ in their layers, so a few parts for each thread even out the work.
const PARTS_PER_THREAD: usize = 4;

/// A part keeps its share of this many outputs on its thread's stack. For more, the threads pose the
/// crowd again, as long as that is quicker than one thread posing it once.
const OUTPUTS: usize = 16;

type Outputs<'a> = ArrayVec<PoseOutput<'a>, OUTPUTS>;

impl fmt::Debug for Animator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Animator").field("kernels", &self.kernels).finish_non_exhaustive()
    }
}
