//! Each player's graph, cut down to the clips that it is playing, and the pose that this gives a bone.

use std::ops::Range;

use bevy_animation::animatable::{Animatable, BlendInput};
use bevy_animation::graph::{
    AnimationGraph, AnimationGraphHandle, AnimationMask, AnimationNodeIndex, AnimationNodeType,
    ThreadedAnimationGraph,
};
use bevy_animation::{AnimationClip, AnimationPlayer, AnimationTargetId};
use bevy_asset::{AssetId, Assets};
use bevy_ecs::entity::{Entity, EntityHashMap};
use bevy_math::{Quat, Vec3};
use bevy_platform::collections::HashSet;

use super::Orders;
use super::clips::Clips;
use super::track::{Cursor, Moment};

/// A node of a graph. Its descendants follow it.
struct Step {
    action: Action,
    weight: f32,
    /// How many steps it and its descendants are.
    len: usize,
}

enum Action {
    Play { clip: usize, time: f32, cursor: Cursor, mask: AnimationMask },
    Mix { is_additive: bool },
}

#[derive(Default)]
pub(super) struct Programs<'a> {
    steps: Vec<Step>,
    by_player: EntityHashMap<(&'a AnimationGraph, Range<usize>)>,
    /// The graphs in which a clip is playing that leaves targets to Bevy, each with that clip.
    pub(super) unfinished: HashSet<(AssetId<AnimationGraph>, usize)>,
    /// The targets of all that is playing, and how many of them are left to Bevy.
    targets: usize,
    left: usize,
}

struct Source<'a> {
    player: &'a AnimationPlayer,
    id: AssetId<AnimationGraph>,
    graph: &'a AnimationGraph,
    order: &'a ThreadedAnimationGraph,
    assets: &'a Assets<AnimationClip>,
}

impl<'a> Programs<'a> {
    /// Returns `None` if Bevy had better do the whole frame.
    pub(super) fn new<'p>(
        players: impl Iterator<Item = (Entity, &'p AnimationPlayer, &'p AnimationGraphHandle)>,
        (graphs, orders): (&'a Assets<AnimationGraph>, &Orders),
        (assets, clips): (&Assets<AnimationClip>, &mut Clips),
    ) -> Option<Self> {
        let mut programs = Self::default();
        programs.by_player.reserve(players.size_hint().0);
        for (entity, player, handle) in players {
            let id = handle.id();
            let (Some(graph), Some(order)) = (graphs.get(id), orders.get(&id)) else { continue };
            let (start, source) =
                (programs.steps.len(), Source { player, id, graph, order, assets });
            programs.add(*order.threaded_graph.last()?, &source, clips)?;
            if programs.steps.len() > start {
                programs.by_player.insert(entity, (graph, start..programs.steps.len()));
            }
        }
        (2 * programs.left < programs.targets).then_some(programs)
    }

    /// Adds the steps of a node, if anything is playing at or below it.
    fn add(
        &mut self,
        index: AnimationNodeIndex,
        source: &Source<'_>,
        clips: &mut Clips,
    ) -> Option<()> {
        let Source { player, id, graph, order, assets } = *source;
        let (node, edges) = (graph.get(index)?, order.sorted_edge_list_ranges.get(index.index())?);
        let children = &order.sorted_edges[edges.start as usize..edges.end as usize];
        let is_additive = match &node.node_type {
            AnimationNodeType::Blend => false,
            AnimationNodeType::Add => true,
            AnimationNodeType::Clip(_) if !children.is_empty() => return None,
            AnimationNodeType::Clip(handle) => {
                let playing = player.animation(index).filter(|it| it.weight() != 0.0);
                let Some((playing, asset)) = playing.and_then(|it| Some((it, assets.get(handle)?)))
                else {
                    return Some(());
                };
                let (clip, time) = (clips.number(handle.id(), asset)?, playing.seek_time());
                self.targets += clips[clip].targets.len();
                self.left += clips[clip].count_left();
                if clips[clip].count_left() > 0 {
                    self.unfinished.insert((id, clip));
                }
                let cursor = Cursor::new(&clips[clip].usual_times, time);
                let action =
                    Action::Play { clip, time, cursor, mask: order.computed_masks[index.index()] };
                self.steps.push(Step { action, weight: playing.weight() * node.weight, len: 1 });
                return Some(());
            }
        };

        let start = self.steps.len();
        children.iter().try_for_each(|&child| self.add(child, source, clips))?;
        let len = self.steps.len() - start;
        match self.steps.get_mut(start) {
            None => {}
            // A blend of one thing is that thing.
            Some(only) if only.len == len && !is_additive => only.weight = node.weight,
            Some(_) => {
                let action = Action::Mix { is_additive };
                self.steps.insert(start, Step { action, weight: node.weight, len: len + 1 });
            }
        }
        Some(())
    }

    pub(super) fn of(&self, player: Entity) -> Option<Program<'_>> {
        let (graph, steps) = self.by_player.get(&player)?;
        Some(Program { graph, steps: &self.steps[steps.clone()] })
    }
}

/// The steps of one node.
#[derive(Clone, Copy)]
pub(super) struct Program<'a> {
    graph: &'a AnimationGraph,
    steps: &'a [Step],
}

/// The fields of a bone's `Transform` that are animated.
#[derive(Default)]
pub(super) struct Pose {
    pub(super) translation: Option<Vec3>,
    pub(super) rotation: Option<Quat>,
    pub(super) scale: Option<Vec3>,
}

impl Program<'_> {
    /// Returns `None` if the bone is left to Bevy.
    #[inline(always)]
    pub(super) fn pose(self, bone: AnimationTargetId, clips: &Clips) -> Option<Pose> {
        let (clip, time, cursor, mask) = match self.steps[0].action {
            Action::Play { clip, time, cursor, mask } => (&clips[clip], time, cursor, mask),
            Action::Mix { is_additive } => return self.mix(bone, clips, is_additive),
        };
        let is_masked =
            mask != 0 && self.graph.mask_groups.get(&bone).is_some_and(|it| it & mask != 0);
        let Some(tracks) = clip.targets.get(&bone).filter(|_| !is_masked) else {
            return Some(Pose::default());
        };
        let (tracks, moment) =
            (tracks.as_ref()?, Moment { time, usual_times: &clip.usual_times, cursor });
        Some(Pose {
            translation: tracks.translation.as_ref().and_then(|it| it.at(&moment)),
            rotation: tracks.rotation.as_ref().and_then(|it| it.at(&moment)),
            scale: tracks.scale.as_ref().and_then(|it| it.at(&moment)),
        })
    }

    fn mix(self, bone: AnimationTargetId, clips: &Clips, is_additive: bool) -> Option<Pose> {
        let (mut translation, mut rotation, mut scale) = (Sum(None), Sum(None), Sum(None));
        let mut rest = &self.steps[1..];
        while let Some(&Step { weight, len, .. }) = rest.first() {
            let pose = Self { steps: &rest[..len], ..self }.pose(bone, clips)?;
            translation.add(pose.translation, weight, is_additive);
            rotation.add(pose.rotation, weight, is_additive);
            scale.add(pose.scale, weight, is_additive);
            rest = &rest[len..];
        }
        Some(Pose {
            translation: translation.value(),
            rotation: rotation.value(),
            scale: scale.value(),
        })
    }
}

/// The mix so far of one field, and the total of its weights.
struct Sum<T>(Option<(T, f32)>);

impl<T: Animatable + Copy> Sum<T> {
    #[inline]
    fn add(&mut self, value: Option<T>, weight: f32, is_additive: bool) {
        let Some(value) = value else { return };
        let term = |value, weight| BlendInput { weight, value, additive: true };
        let total = self.0.map_or(weight, |(_, total)| total + weight);
        let mixed = match (self.value(), is_additive) {
            (None, false) => value,
            (Some(sum), false) => T::interpolate(&sum, &value, weight / total),
            (None, true) => T::blend([term(value, weight)].into_iter()),
            (Some(sum), true) => T::blend([term(sum, 1.0), term(value, weight)].into_iter()),
        };
        self.0 = Some((mixed, total));
    }

    fn value(&self) -> Option<T> {
        self.0.map(|(value, _)| value)
    }
}
