//! Putting the plugin's systems in the places of Bevy's.
//!
//! Bevy keeps a system's sets, order and run conditions in the schedule's graph, apart from the
//! system itself. So nothing is removed: whenever a schedule is built, a build pass swaps the system
//! inside a node. Orderings that name Bevy's functions still hold, the order of the plugins does not
//! matter, and the copies of those functions that other plugins add are left running.

use std::any::TypeId;
use std::collections::HashSet;
use std::fmt;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::graph::{DiGraph, Direction};
use bevy_ecs::schedule::{
    FlattenedDependencies, InternedSystemSet, NodeId, ScheduleBuildError, ScheduleBuildPass,
    ScheduleGraph, SystemKey, SystemSetKey, Systems,
};
use bevy_ecs::system::ScheduleSystem;
use bevy_platform::hash::FixedHasher;
use indexmap::IndexSet;

use crate::switch::Switch;

/// Has `edit` called whenever `schedule` is built.
pub(crate) fn on_build(
    schedule: &mut Schedule,
    edit: impl Fn(&mut Takeover<'_, '_>) + Send + Sync + 'static,
) {
    schedule.add_build_pass(Pass { edit: Box::new(edit), spares: Spares::default() });
    build_again(schedule);
}

/// Has `schedule` built before it next runs. Any change to it does that.
pub(crate) fn build_again(schedule: &mut Schedule) {
    #[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
    struct Empty;

    schedule.configure_sets(Empty);
}

/// Returns the set that stands for every copy of a function.
pub(crate) fn copies_of<M>(function: impl IntoSystemSet<M>) -> InternedSystemSet {
    function.into_system_set().intern()
}

/// A schedule that is being built, and its world.
pub(crate) struct Takeover<'a, 'order> {
    pub(crate) world: &'a mut World,
    graph: &'a mut ScheduleGraph,
    order: FlattenedDependencies<'order>,
    spares: &'a mut Spares,
}

impl Takeover<'_, '_> {
    /// Returns whether the game has switched the plugin off.
    pub(crate) fn is_off(&self) -> bool {
        self.spares.are_for_off
    }

    /// Finds the nodes of `functions` as Bevy adds them: one after another, in `set` and in no
    /// other, with no run condition.
    pub(crate) fn find<const N: usize>(
        &self,
        set: impl SystemSet,
        functions: [InternedSystemSet; N],
    ) -> Option<[SystemKey; N]> {
        let Self { graph, .. } = self;
        let is_plain = |(&key, function): (&SystemKey, InternedSystemSet)| {
            self.is_in(key, function)
                && self.is_in(key, set.intern())
                && graph.hierarchy().neighbors_directed(key.into(), Direction::Incoming).count()
                    == 2
                && !graph.systems.has_conditions(key)
        };
        // A plugin may add the same to Bevy's set, but has no reason to unless it orders them further.
        let orderings = |&key: &SystemKey| {
            let sides = [Direction::Incoming, Direction::Outgoing].into_iter();
            sides.flat_map(|side| graph.dependency().neighbors_directed(key.into(), side)).count()
        };
        let keys = Vec::from_iter(graph.systems.iter().map(|(key, ..)| key));
        keys.array_windows()
            .filter(|keys| keys.iter().zip(functions).all(is_plain))
            .min_by_key(|keys| keys.iter().map(orderings).sum::<usize>())
            .copied()
    }

    /// Runs `system` in the first of `nodes`, and nothing in the others. Whatever is ordered before
    /// or after any of them is then so for `system`.
    ///
    /// If the game has ordered a system between two of them, no one system can stand for both. Then
    /// this changes nothing, and returns `false`.
    pub(crate) fn replace<M>(
        &mut self,
        nodes: &[SystemKey],
        system: impl IntoSystem<(), (), M>,
    ) -> bool {
        let Some((&first, others)) = nodes.split_first() else { return false };
        let awaited =
            others.iter().flat_map(|&it| self.order.neighbors_directed(it, Direction::Incoming));
        let awaited = Vec::from_iter(awaited.filter(|key| !nodes.contains(key)));
        let earlier = self.reach(first, Direction::Incoming);
        let later = self.reach(first, Direction::Outgoing);
        if awaited.iter().any(|it| later.contains(it))
            || others.iter().any(|it| earlier.contains(it))
        {
            return false;
        }
        awaited.into_iter().for_each(|key| self.order.add_edge(key, first));
        for &other in others {
            self.order.add_edge(first, other);
            self.put(other, replaced_by_swathe);
        }
        self.put(first, system);
        true
    }

    /// Runs `system` in `node`.
    pub(crate) fn put<M>(&mut self, node: SystemKey, system: impl IntoSystem<(), (), M>) {
        let system = IntoSystem::into_system(system);
        let Spares { systems, made, swapped, .. } = &mut *self.spares;
        let name = (node, system.system_type());
        let spare = made.iter().find(|it| it.0 == name).map(|it| it.1).unwrap_or_else(|| {
            // A later build places the points at which commands are applied before this pass can
            // swap Bevy's system back. So what stands in for one with commands has them too.
            let system: ScheduleSystem = match self.graph.systems[node].has_deferred() {
                true => Box::new(IntoSystem::into_system(system.pipe(|_: Commands| {}))),
                false => Box::new(system),
            };
            let spare = systems.insert(system, Vec::new());
            systems.initialize(self.world);
            made.push((name, spare));
            spare
        });
        std::mem::swap(&mut self.graph.systems[node], &mut systems[spare]);
        swapped.push((node, spare));
    }

    /// Returns whether a system that is in none of `sets` is ordered after `from` and before `to`.
    #[cfg(feature = "light")]
    pub(crate) fn has_system_between(
        &self,
        (from, to): (SystemKey, SystemKey),
        sets: &[InternedSystemSet],
    ) -> bool {
        let (later, earlier) =
            (self.reach(from, Direction::Outgoing), self.reach(to, Direction::Incoming));
        // The points at which Bevy applies commands are in the order alone.
        let is_system = |key: SystemKey| self.graph.hierarchy().contains_node(key.into());
        later
            .intersection(&earlier)
            .any(|&key| is_system(key) && !sets.iter().any(|&set| self.is_in(key, set)))
    }

    fn is_in(&self, node: SystemKey, set: InternedSystemSet) -> bool {
        let set = self.graph.system_sets.get_key(set);
        set.is_some_and(|set| self.graph.hierarchy().contains_edge(set.into(), node.into()))
    }

    /// Returns all that is ordered on one side of `node`.
    fn reach(&self, node: SystemKey, side: Direction) -> HashSet<SystemKey> {
        let (mut reached, mut open) = (HashSet::new(), vec![node]);
        while let Some(node) = open.pop() {
            open.extend(self.order.neighbors_directed(node, side).filter(|&it| reached.insert(it)));
        }
        reached
    }
}

fn replaced_by_swathe() {}

/// The systems that are out of the schedule: Bevy's while the plugin's are in it.
#[derive(Default)]
struct Spares {
    systems: Systems,
    /// The spare that was made for each node and type of system. It keeps its state for later builds.
    made: Vec<((SystemKey, TypeId), SystemKey)>,
    /// The nodes and spares that have changed places.
    swapped: Vec<(SystemKey, SystemKey)>,
    /// Whether these were made with the plugin switched off.
    are_for_off: bool,
}

type Edit = dyn Fn(&mut Takeover<'_, '_>) + Send + Sync;

struct Pass {
    edit: Box<Edit>,
    spares: Spares,
}

impl ScheduleBuildPass for Pass {
    type EdgeOptions = ();

    fn add_dependency(&mut self, _: NodeId, _: NodeId, _: Option<&()>) {}

    fn collapse_set(
        &mut self,
        _: SystemSetKey,
        _: &IndexSet<SystemKey, FixedHasher>,
        _: &DiGraph<NodeId>,
    ) -> impl Iterator<Item = (NodeId, NodeId)> {
        std::iter::empty()
    }

    fn build(
        &mut self,
        world: &mut World,
        graph: &mut ScheduleGraph,
        order: FlattenedDependencies<'_>,
    ) -> Result<(), ScheduleBuildError> {
        let Self { edit, spares } = self;
        // The game has changed the schedule since the last build, so each choice is made again.
        for (node, spare) in spares.swapped.drain(..) {
            if let Some(system) = graph.systems.get_mut(node) {
                // Bevy's system goes on from where the plugin's has got to.
                spares.systems[spare].set_last_run(system.get_last_run());
                std::mem::swap(system, &mut spares.systems[spare]);
            }
        }
        let is_off = world.resource::<Switch>().is_off;
        if is_off != spares.are_for_off {
            // A new system takes everything as changed, and so catches up with what it has missed.
            *spares = Spares { are_for_off: is_off, ..Spares::default() };
        }
        edit(&mut Takeover { world, graph, order, spares });
        Ok(())
    }
}

impl fmt::Debug for Pass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SwathePlugin")
    }
}
