//! Filling the world, and changing it between frames.

use bevy_ecs::prelude::*;
use bevy_ecs::system::ScheduleSystem;
use bevy_math::Vec3;
use bevy_transform::prelude::*;

use crate::components::*;
use crate::frame::{Host, Kind, Outcome, Script, Sight, Systems};
use crate::{passes, plain};

const TREE_NODES: usize = 64;

/// What a world holds.
#[derive(Clone, Copy, Default)]
pub struct Scene {
    /// The entities that are in no tree.
    pub loose: usize,
    /// See [`Script::new`].
    pub archetypes: Option<usize>,
    /// Each is an agent, with joints that turn as turrets do.
    pub trees: usize,
    /// How many of the trees are scenery instead.
    pub still_trees: usize,
    /// The frames from one tree's being replaced to the next's.
    pub frames_a_tree: Option<usize>,
}

pub struct Game {
    world: World,
    stages: [Schedule; 5],
    scene: Scene,
    script: Script,
    frame: usize,
    loose: Vec<Entity>,
    roots: Vec<Entity>,
}

/// Returns a schedule that runs the systems in order.
pub fn stage<M>(systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Schedule {
    let mut schedule = Schedule::default();
    schedule.add_systems(systems.chain());
    schedule
}

impl Game {
    pub fn new(scene: Scene, systems: Systems) -> Self {
        let stages = match systems {
            Systems::Plain => plain::stages(),
            Systems::Swathe => passes::stages(),
        };
        let (world, script) = (World::new(), Script::new(scene.loose, scene.archetypes));
        let mut game =
            Self { world, stages, scene, script, frame: 0, loose: vec![], roots: vec![] };
        game.world.init_resource::<Simd>();
        game.loose = (0..scene.loose).map(|slot| game.spawn(slot, None)).collect();
        game.roots = (0..scene.trees).map(|tree| game.spawn_tree(tree)).collect();
        game
    }

    fn spawn(&mut self, slot: usize, kind: Option<Kind>) -> Entity {
        fn tag<const BIT: usize>(entity: &mut EntityWorldMut) {
            entity.insert(Tag::<BIT>);
        }

        let body = self.script.body(slot);
        let transform =
            Transform { translation: body.position, rotation: body.rotation, scale: body.scale };
        let mut entity = self.world.spawn((transform, Bounds(body.bounds), Visible(false)));
        let turning = (Heading(body.rotation.inverse()), SeenBy(0));
        let (velocity, wanted) = (Velocity(body.velocity), WantedVelocity(-body.velocity));
        match kind.unwrap_or(body.kind) {
            Kind::Scenery => &mut entity,
            Kind::Projectile => entity.insert(velocity),
            Kind::Turret => entity.insert(turning),
            Kind::Agent => entity.insert((turning, velocity, wanted)),
        };
        [tag::<0>, tag::<1>, tag::<2>, tag::<3>, tag::<4>, tag::<5>, tag::<6>, tag::<7>]
            .iter()
            .enumerate()
            .filter(|(bit, _)| body.tags >> bit & 1 == 1)
            .for_each(|(_, tag)| tag(&mut entity));
        entity.id()
    }

    /// Spawns a skeleton: most joints carry on a limb, and the rest start one.
    fn spawn_tree(&mut self, tree: usize) -> Entity {
        // A stride spreads the moving trees among the still ones.
        let (root, joint) = match tree * 97 % self.scene.trees < self.scene.still_trees {
            true => (Kind::Scenery, Kind::Scenery),
            false => (Kind::Agent, Kind::Turret),
        };
        let mut nodes = vec![self.spawn(0, Some(root))];
        for index in 1..TREE_NODES {
            let random = &mut self.script.random;
            let parent = nodes[if random.u8(..4) == 0 { random.usize(..index) } else { index - 1 }];
            let (node, offset) = (self.spawn(0, Some(joint)), self.script.vector() * 0.4);
            self.world
                .entity_mut(node)
                .insert((Transform::from_translation(offset), ChildOf(parent)));
            nodes.push(node);
        }
        // A stretched root would shear its joints, which the plain culling's sphere does not allow for.
        self.world.get_mut::<Transform>(nodes[0]).expect("it has just been spawned").scale =
            Vec3::ONE;
        nodes[0]
    }
}

impl Host for Game {
    fn edit(&mut self, sight: &Sight) {
        self.world.clear_trackers();
        self.world.insert_resource(CurrentSight(sight.clone()));
        for slot in self.script.casualties() {
            self.world.despawn(self.loose[slot]);
            self.loose[slot] = self.spawn(slot, None);
        }
        self.frame += 1;
        if self.scene.frames_a_tree.is_some_and(|frames| self.frame.is_multiple_of(frames)) {
            let tree = self.script.random.usize(..self.roots.len());
            self.world.despawn(self.roots[tree]);
            self.roots[tree] = self.spawn_tree(tree);
        }

        let mut query = self.world.query::<(&mut Heading, Option<&mut WantedVelocity>)>();
        for (mut heading, wanted) in query.iter_mut(&mut self.world) {
            if let Some(orders) = self.script.orders() {
                heading.0 = orders.0;
                wanted.into_iter().for_each(|mut wanted| wanted.0 = orders.1);
            }
        }
    }

    fn run(&mut self, stage: usize) {
        self.stages[stage].run(&mut self.world);
    }

    fn outcomes(&mut self) -> Vec<Outcome> {
        let mut query =
            self.world.query::<(&GlobalTransform, &Bounds, &Visible, Option<&SeenBy>)>();
        let outcomes = query.iter(&self.world).map(|(global, bounds, visible, seen_by)| Outcome {
            model: global.affine(),
            bounds: bounds.0,
            visible: visible.0,
            seen_by: seen_by.map(|seen_by| seen_by.0),
        });
        outcomes.collect()
    }
}
