//! Who is to be posed, what each plays, and where each stands.

use core::fmt;

use crate::checks::{check_indices, check_lengths};
use crate::data::View;
use crate::threads::MaybeSync;
use crate::{Affine3, Input, PoseLayer, Skeleton};

/// Characters of one skeleton, for [`Animator::pose_crowd`](crate::Animator::pose_crowd).
///
/// ```
/// # use swathe::{Affine3, Clip, Crowd, PoseLayer, Skeleton};
/// # let [walk, run] = [(); 2].map(|()| Clip::new(&Skeleton::new([], []).unwrap(), []).unwrap());
/// let (times, paces, world) = ([0.1, 0.7], [0.0, 0.4], [Affine3::IDENTITY; 2]);
/// let layers = |it: usize| {
///     [PoseLayer::new(&walk, times[it]).weighted(1.0 - paces[it]), PoseLayer::new(&run, times[it]).weighted(paces[it])]
/// };
/// let visible = Crowd::new(2, layers).placed(&world).listed(&[1]);
/// ```
#[derive(Clone, Copy)]
pub struct Crowd<'a, F> {
    len: usize,
    layers: F,
    placements: Option<View<'a, Affine3>>,
    list: Option<&'a [u32]>,
}

impl<'a, F> Crowd<'a, F> {
    /// Describes `len` characters. `layers` gives the [`PoseLayer`]s of the one at an index, as an
    /// array, a slice or the like. It is called twice for each, since all is checked first.
    #[must_use]
    pub fn new<Layers>(len: usize, layers: F) -> Self
    where
        F: Fn(usize) -> Layers,
    {
        Self { len, layers, placements: None, list: None }
    }

    /// Gives each character a transform, so that its joints, palette and bounds are in world space.
    #[must_use]
    pub fn placed(self, placements: &'a (impl Input<Affine3> + ?Sized)) -> Self {
        Self { placements: Some(placements.view()), ..self }
    }

    /// Poses only the characters in `list`, such as a draw list. The outputs get them in its order,
    /// with no gaps. For a mask, take [`Mask::indices_into`](crate::Mask::indices_into).
    #[doc(alias = "visible", alias = "only", alias = "among")]
    #[must_use]
    pub fn listed(self, list: &'a [u32]) -> Self {
        Self { list: Some(list), ..self }
    }

    fn character(&self, slot: usize) -> usize {
        self.list.map_or(slot, |list| list[slot] as usize)
    }
}

/// A [`Crowd`] without its types. A *slot* is a character's place in the outputs.
pub(super) trait Cast: MaybeSync {
    /// Checks every character, and returns the number of slots.
    #[track_caller]
    fn check(&self, name: &str, skeleton: &Skeleton) -> usize;
    fn with_character(&self, slot: usize, pose: &mut dyn FnMut(&[PoseLayer<'_>], Option<Affine3>));
}

impl<'a, Layers: AsRef<[PoseLayer<'a>]>, F: Fn(usize) -> Layers + Sync> Cast for Crowd<'_, F> {
    fn check(&self, name: &str, skeleton: &Skeleton) -> usize {
        check_lengths(name, self.len, self.placements.and_then(|it| it.len()).unwrap_or(self.len));
        check_indices(name, self.list.unwrap_or_default(), Some(self.len));
        let slots = self.list.map_or(self.len, <[u32]>::len);
        for slot in 0..slots {
            for layer in (self.layers)(self.character(slot)).as_ref() {
                layer.check(name, skeleton);
            }
        }
        slots
    }

    fn with_character(&self, slot: usize, pose: &mut dyn FnMut(&[PoseLayer<'_>], Option<Affine3>)) {
        let character = self.character(slot);
        pose(
            (self.layers)(character).as_ref(),
            self.placements.as_ref().map(|it| it.get(character)),
        );
    }
}

impl<F> fmt::Debug for Crowd<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Crowd")
            .field("len", &self.len)
            .field("list", &self.list)
            .finish_non_exhaustive()
    }
}
