//! Advancing a crowd.

use alloc::vec::Vec;
use core::fmt;

use super::events::{ClipEvent, Sweep, merged};
use super::playhead::Playhead;
use super::set::ClipSet;
use super::step::step;
use crate::checks::check_lengths;
use crate::{Input, Kernels, Mask, Output, Quat, Transform};

/// The characters that a thread takes at a time.
const PART: usize = 256;

/// A character takes as long as this many entities of a light pass, or longer.
const COST: usize = 32;

/// Advances crowds of [`Playhead`]s, and gives their events and their root motion.
///
/// Like an [`Animator`](crate::Animator), it holds only room to work in, and allocates only when
/// that must grow. The number of loops and events in a step plays no part in that.
///
/// ```
/// # use swathe::*;
/// let hips = Skeleton::new([None], [Transform::IDENTITY])?;
/// let places = Keys::Translations(vec![Vec3::ZERO, Vec3::Z * 2.0]);
/// let walk = Clip::new(&hips, [Channel::new(0, Interpolation::Linear, vec![0.0, 1.0], places)])?;
/// let walk = walk.with_wrap(Wrap::Loop).with_root_motion(&hips, 0, RootMotion::Whole)?;
/// let mut clips = ClipSet::new(&hips);
/// let walk = clips.add(Playable::new(walk).with_events([(0.0, 7), (0.5, 8)]))?;
///
/// let mut playheads = [Playhead::new(&clips, walk)];
/// let mut playback = Playback::new(Kernels::detect());
/// let advanced = playback.advance(&clips, &mut playheads, 1.25);
/// assert!(advanced.events().map(|event| event.id).eq([7, 8, 7]));
/// assert_eq!(advanced.travels()[0].translation, Vec3::Z * 2.5);
/// # Ok::<(), AnimationError>(())
/// ```
#[derive(Clone)]
pub struct Playback {
    kernels: Kernels,
    travels: Vec<Transform>,
    /// For each part.
    sweeps: Vec<Vec<Sweep>>,
}

/// What a crowd has passed in one [`Playback::advance`]. It does not borrow the playheads.
#[derive(Clone, Copy)]
pub struct Advanced<'a> {
    clips: &'a ClipSet,
    travels: &'a [Transform],
    sweeps: &'a [Vec<Sweep>],
}

impl Playback {
    /// Creates a playback, with no memory yet. Kernels that have threads share a crowd of 1,024 or more
    /// among them.
    #[must_use]
    pub fn new(kernels: Kernels) -> Self {
        Self { kernels, travels: Vec::new(), sweeps: Vec::new() }
    }

    /// Replaces its kernels. No result changes.
    pub fn set_kernels(&mut self, kernels: Kernels) {
        self.kernels = kernels;
    }

    /// Moves each playhead on by `dt` seconds, through any number of loops. The playheads may also be
    /// structs of your own that implement `AsMut<Playhead>`.
    ///
    /// `dt` is one number for all, or one for each. A negative step plays the clips backwards, while fades
    /// still go on. A step that is zero or not finite leaves its playhead as it was. No clip moves by more
    /// than 2<sup>25</sup> seconds or markers in one step.
    ///
    /// # Panics
    ///
    /// Before it changes anything: if the lengths differ, or a playhead plays a clip that the set lacks.
    #[doc(alias = "update", alias = "tick")]
    #[track_caller]
    pub fn advance<'a, const LAYERS: usize, P: AsMut<Playhead<LAYERS>> + Send>(
        &'a mut self,
        clips: &'a ClipSet,
        playheads: &mut [P],
        dt: impl Input<f32>,
    ) -> Advanced<'a> {
        let (len, parts, dt) = (playheads.len(), playheads.len().div_ceil(PART), dt.view());
        check_lengths("Playback::advance", len, dt.len().unwrap_or(len));
        for playhead in &mut *playheads {
            playhead.as_mut().check("Playback::advance", clips, None);
        }
        self.travels.resize(self.travels.len().max(len), Transform::IDENTITY);
        self.sweeps.resize_with(self.sweeps.len().max(parts), Vec::new);
        let (travels, sweeps) = (&mut self.travels[..len], &mut self.sweeps[..parts]);

        let shared_dt = dt.as_shared();
        let is_shared = self.kernels.threads_for(len.saturating_mul(COST)) > 1;
        let kernels = if is_shared { self.kernels } else { self.kernels.alone() };
        let parts = playheads.chunks_mut(PART).zip(travels.chunks_mut(PART)).zip(&mut *sweeps);
        kernels.share(parts.enumerate(), |(part, ((playheads, travels), sweeps))| {
            // Room for an event in every layer, both before and after the end of a fade.
            sweeps.clear();
            sweeps.reserve((2 * playheads.len() + LAYERS) * LAYERS);
            for (character, (playhead, travel)) in
                (part * PART..).zip(playheads.iter_mut().zip(travels))
            {
                let keep = &mut |passed: &[Sweep]| sweeps.extend_from_slice(passed);
                let dt = shared_dt.unwrap_or_else(|| dt.get(character));
                let Playhead { slots, len } = playhead.as_mut();
                step(clips, slots, len, character, dt, keep, travel);
            }
        });
        Advanced { clips, travels, sweeps }
    }
}

impl<'a> Advanced<'a> {
    /// Iterates over the events that were passed: character by character, and for each in the order of time.
    ///
    /// A step gives the events that it arrives at, and not those that it starts from, unless the clip has
    /// just been started or set there. Clips in step give one clip's events between them, as a rule the
    /// heaviest's. Those that they share by id come exactly once, however the weights change.
    pub fn events(&self) -> impl Iterator<Item = ClipEvent> + use<'a> {
        let clips = self.clips;
        let spans = self.sweeps.iter().flat_map(|part| part.chunk_by(|a, b| a.span == b.span));
        spans.flat_map(move |sweeps| merged(clips, sweeps))
    }

    /// Returns how each character has moved and turned, in its own model space, as [`Clip::travel`](crate::Clip::travel)
    /// does for one clip. Each clip counts for as much as it does in the pose of the root joint.
    #[doc(alias = "root motion")]
    #[must_use]
    pub fn travels(&self) -> &'a [Transform] {
        self.travels
    }

    /// Moves and turns each character by its [travel](Self::travels).
    ///
    /// # Panics
    ///
    /// Unless there is a transform for each playhead.
    #[track_caller]
    pub fn move_characters(&self, transforms: &mut (impl Output<Transform> + ?Sized)) {
        let mut transforms = transforms.view_mut();
        check_lengths("Advanced::move_characters", transforms.len(), self.travels.len());
        let limit = transforms.limit;
        let is_chosen =
            |it: usize| limit.chosen(it / Mask::WORD_BITS) >> (it % Mask::WORD_BITS) & 1 == 1;
        for (character, travel) in self.travels.iter().enumerate().filter(|it| is_chosen(it.0)) {
            let mut transform = transforms.as_view().get(character);
            transform.translation += transform.transform_vector(travel.translation);
            if travel.rotation != Quat::IDENTITY {
                // A mirrored character turns the other way.
                let (Quat { x, y, z, w }, scale) = (travel.rotation, transform.scale);
                let [i, j, k] = scale.to_array().map(f32::signum);
                let turn = Quat::from_xyzw(x * j * k, y * k * i, z * i * j, w);
                transform.rotation = (transform.rotation * turn).normalize();
            }
            transforms.set(character, transform);
        }
    }
}

impl fmt::Debug for Playback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Playback").field("kernels", &self.kernels).finish_non_exhaustive()
    }
}

impl fmt::Debug for Advanced<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Advanced").field("travels", &self.travels).finish_non_exhaustive()
    }
}
