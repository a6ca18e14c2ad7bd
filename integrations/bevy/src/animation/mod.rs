//! Sampling and blending the plain transform curves of animation clips.
//!
//! For every bone, Bevy walks the animation graph, and looks up each clip, curve and property anew.
//! Here each player's graph is first cut down to what it is playing (`program.rs`), and a bone then
//! only interpolates between copies of its keys (`track.rs`). The arithmetic is Bevy's own, so the
//! poses are equal.
//!
//! Bevy's system then runs for the other targets: those with events, or with curves of other kinds.
//! It does everything in a frame in which a clip or a graph has changed.

mod clips;
mod program;
mod track;

use std::cell::RefCell;

use bevy_animation::graph::{
    AnimationGraph, AnimationGraphHandle, ThreadedAnimationGraph, ThreadedAnimationGraphs,
    ThreadedAnimationSubgraph,
};
use bevy_animation::{
    AnimatedBy, AnimationClip, AnimationEntityMut, AnimationEvaluationState, AnimationPlayer,
    AnimationTargetId, animate_targets,
};
use bevy_app::AnimationSystems;
use bevy_asset::{AssetId, Assets};
use bevy_ecs::prelude::*;
use bevy_ecs::resource::IsResource;
use bevy_platform::collections::HashMap;
use bevy_reflect::structs::GetField;
use bevy_transform::components::Transform;
use thread_local::ThreadLocal;

use crate::takeover::{Takeover, copies_of};
use crate::threads::in_small_batches;
use clips::Clips;
use program::Programs;

pub(crate) fn install(takeover: &mut Takeover<'_, '_>) {
    if let Some([node]) = takeover.find(AnimationSystems, [copies_of(animate_targets)]) {
        takeover.put(node, animate);
    }
}

/// The order in which Bevy evaluates each graph. It skips a target that has no subgraph here.
type Orders = HashMap<AssetId<AnimationGraph>, ThreadedAnimationGraph>;
/// The private field that holds them.
const ORDERS: &str = "threaded_graphs";

type Bones<'w, 's> =
    Query<'w, 's, (&'static AnimationTargetId, &'static AnimatedBy, &'static mut Transform)>;
type Targets<'w, 's> = Query<
    'w,
    's,
    (Entity, &'static AnimationTargetId, &'static AnimatedBy, AnimationEntityMut<'static, 'static>),
    Without<IsResource>,
>;
type Players<'w, 's> = Query<'w, 's, (&'static AnimationPlayer, &'static AnimationGraphHandle)>;
type Evaluators = ThreadLocal<RefCell<AnimationEvaluationState>>;

fn animate(
    commands: ParallelCommands,
    (assets, graphs): (Res<Assets<AnimationClip>>, Res<Assets<AnimationGraph>>),
    mut threaded: ParamSet<(Res<ThreadedAnimationGraphs>, ResMut<ThreadedAnimationGraphs>)>,
    (players, listed): (Players, Query<(Entity, &AnimationPlayer, &AnimationGraphHandle)>),
    mut targets: ParamSet<(Bones, Targets)>,
    (evaluators, mut clips): (Local<Evaluators>, Local<Clips>),
) {
    if assets.is_changed() {
        *clips = Clips::default();
    }
    clips.read_more(&assets);
    let is_settled = !assets.is_changed() && !graphs.is_changed();
    let orders = threaded.p0().into_inner().get_field::<Orders>(ORDERS).filter(|_| is_settled);
    let mut rest = orders.and_then(|orders| {
        let programs = Programs::new(listed.iter(), (&graphs, orders), (&assets, &mut clips))?;
        pose(&programs, &clips, &mut targets.p0());
        Some(what_is_left(&programs, &clips, orders))
    });
    if rest.as_ref().is_some_and(Orders::is_empty) {
        return;
    }

    // For as long as Bevy's system runs, it finds only the targets that are left.
    swap_orders(threaded.p1(), &mut rest);
    animate_targets(commands, assets, graphs, threaded.p0(), players, targets.p1(), evaluators);
    swap_orders(threaded.p1(), &mut rest);
}

fn pose(programs: &Programs<'_>, clips: &Clips, bones: &mut Bones) {
    bones.par_iter_mut().batching_strategy(in_small_batches()).for_each_init(
        || (Entity::PLACEHOLDER, None),
        |(last, program), (&bone, &AnimatedBy(player), mut transform)| {
            if *last != player {
                (*last, *program) = (player, programs.of(player));
            }
            let Some(pose) = program.and_then(|it| it.pose(bone, clips)) else { return };
            pose.translation.inspect(|&it| transform.translation = it);
            pose.rotation.inspect(|&it| transform.rotation = it);
            pose.scale.inspect(|&it| transform.scale = it);
        },
    );
}

/// Bevy then does such a target for every player of the graph. Where the plugin has posed it
/// already, that writes the same again.
fn what_is_left(programs: &Programs<'_>, clips: &Clips, orders: &Orders) -> Orders {
    let mut rest = Orders::new();
    for &(graph, clip) in &programs.unfinished {
        let whole = &orders[&graph];
        let part = rest.entry(graph).or_insert_with(|| ThreadedAnimationGraph {
            computed_masks: whole.computed_masks.clone(),
            ..Default::default()
        });
        for target in clips[clip].left_to_bevy() {
            let Some(own) = whole.animation_target_to_threaded_subgraph.get(target) else {
                continue;
            };
            let copy = ThreadedAnimationSubgraph {
                threaded_graph: own.threaded_graph.clone(),
                sorted_edge_list_offsets: own.sorted_edge_list_offsets.clone(),
                sorted_edges: own.sorted_edges.clone(),
            };
            part.animation_target_to_threaded_subgraph.insert(*target, copy);
        }
    }
    rest
}

fn swap_orders(mut threaded: ResMut<ThreadedAnimationGraphs>, other: &mut Option<Orders>) {
    if let (Some(own), Some(other)) =
        (threaded.bypass_change_detection().get_field_mut(ORDERS), other)
    {
        std::mem::swap(own, other);
    }
}
