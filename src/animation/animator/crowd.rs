//! Who is to be posed, what each plays, and where each stands.

use core::fmt;
use core::ops::Range;

use arrayvec::ArrayVec;

use crate::animation::LANES;
use crate::checks::{check_indices, check_lengths};
use crate::data::View;
use crate::lanes::Affine3x8;
use crate::threads::MaybeSync;
use crate::{Affine3, IkRig, IkTarget, Input, PoseLayer, Skeleton};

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
    is_in_model_space: bool,
    list: Option<&'a [u32]>,
    ik: Option<(&'a IkRig, &'a [IkTarget])>,
}

impl<'a, F> Crowd<'a, F> {
    /// Describes `len` characters. `layers` gives the [`PoseLayer`]s of the one at an index, as an
    /// array, a slice or the like. It is called twice for each, since all is checked first.
    #[must_use]
    pub fn new<Layers>(len: usize, layers: F) -> Self
    where
        F: Fn(usize) -> Layers,
    {
        Self { len, layers, placements: None, is_in_model_space: false, list: None, ik: None }
    }

    /// Gives each character a transform, so that its joints, palette and bounds are in world space.
    #[must_use]
    pub fn placed(self, placements: &'a (impl Input<Affine3> + ?Sized)) -> Self {
        Self { placements: Some(placements.view()), ..self }
    }

    /// Leaves the outputs in model space, although the crowd is [`placed`](Self::placed) and its targets for IK are in
    /// world space. That suits the nodes of a [`Scene`](crate::Scene), and a shader that applies an instance's matrix.
    #[must_use]
    pub fn in_model_space(self) -> Self {
        Self { is_in_model_space: true, ..self }
    }

    /// Poses only the characters in `list`, such as a draw list. The outputs get them in its order,
    /// with no gaps. For a mask, take [`Mask::indices_into`](crate::Mask::indices_into).
    #[doc(alias = "visible", alias = "only", alias = "among")]
    #[must_use]
    pub fn listed(self, list: &'a [u32]) -> Self {
        Self { list: Some(list), ..self }
    }

    /// Bends limbs and aims joints after the layers are blended, so that every output has the result.
    ///
    /// `targets` has one for each of the rig's chains, for one character after another. Like the placements,
    /// they go by the character's index, also in a crowd that is [`listed`](Self::listed).
    #[doc(alias = "inverse kinematics", alias = "OnAnimatorIK")]
    #[must_use]
    pub fn with_ik(self, rig: &'a IkRig, targets: &'a [IkTarget]) -> Self {
        Self { ik: Some((rig, targets)), ..self }
    }
}

/// A [`Crowd`] without its types. A *slot* is a character's place in the outputs.
pub(super) trait Cast: MaybeSync {
    /// Checks every character, and returns the number of slots.
    #[track_caller]
    fn check(&self, name: &str, skeleton: &Skeleton) -> usize;
    fn character(&self, slot: usize) -> usize;
    /// Gives `pose` the layers of each character of a bunch.
    fn with_layers(&self, slots: Range<usize>, pose: &mut dyn FnMut(&[&[PoseLayer<'_>]]));
    fn placement(&self, character: usize) -> Option<Affine3>;
    fn placements(&self, characters: [usize; LANES]) -> Option<Affine3x8>;
    fn places_outputs(&self) -> bool;
    fn ik(&self) -> Option<(&IkRig, &[IkTarget])>;
}

impl<'a, Layers: AsRef<[PoseLayer<'a>]>, F: Fn(usize) -> Layers + Sync> Cast for Crowd<'_, F> {
    fn check(&self, name: &str, skeleton: &Skeleton) -> usize {
        check_lengths(name, self.len, self.placements.and_then(|it| it.len()).unwrap_or(self.len));
        check_indices(name, self.list.unwrap_or_default(), Some(self.len));
        if let Some((rig, targets)) = self.ik {
            skeleton.check_list(name, "rig for IK", rig.joint_count);
            let (len, chains, found) = (self.len, rig.chain_count(), targets.len());
            assert!(
                len.checked_mul(chains) == Some(found),
                "{name}: the number of IK targets is {found}, but must be {chains} for each character in a crowd of {len}"
            );
        }
        let slots = self.list.map_or(self.len, <[u32]>::len);
        for slot in 0..slots {
            for layer in (self.layers)(self.character(slot)).as_ref() {
                layer.check(name, skeleton);
            }
        }
        slots
    }

    fn character(&self, slot: usize) -> usize {
        self.list.map_or(slot, |list| list[slot] as usize)
    }

    fn with_layers(&self, slots: Range<usize>, pose: &mut dyn FnMut(&[&[PoseLayer<'_>]])) {
        let mut layers = ArrayVec::<_, LANES>::new();
        slots.for_each(|slot| layers.push((self.layers)(self.character(slot))));
        pose(&layers.iter().map(AsRef::as_ref).collect::<ArrayVec<_, LANES>>());
    }

    fn placement(&self, character: usize) -> Option<Affine3> {
        self.placements.as_ref().map(|it| it.get(character))
    }

    fn placements(&self, characters: [usize; LANES]) -> Option<Affine3x8> {
        self.placements.as_ref().map(|it| Affine3x8::from_fn(|lane| it.get(characters[lane])))
    }

    fn places_outputs(&self) -> bool {
        !self.is_in_model_space
    }

    fn ik(&self) -> Option<(&IkRig, &[IkTarget])> {
        self.ik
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
