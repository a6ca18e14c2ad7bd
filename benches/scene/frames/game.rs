//! The frames on a `Scene`.

use fastrand::Rng;
use swathe::scene::NodeHit;
use swathe::{DrawLists, DrawView, Kernels, Node, NodeId, Scene, SceneError, Vec3};

use super::world::{Change, DT, MESH_BOX, Sight, World, around};

const LIVING: &str = "the game keeps only living handles";

#[derive(Clone)]
pub struct Game {
    pub scene: Scene,
    /// The top node of each tree.
    tops: Vec<NodeId>,
    random: Rng,
    movers: (Vec<NodeId>, Vec<Vec3>),
    lists: DrawLists,
    instances: Vec<[f32; 12]>,
    hits: Vec<Option<NodeHit>>,
}

impl Game {
    pub fn empty(kernels: Kernels, world: &World) -> Self {
        let (movers, lists, instances) = Default::default();
        let (tops, hits) = (Vec::with_capacity(world.trees.len()), vec![None; world.rays.len()]);
        Self {
            scene: Scene::new(kernels),
            tops,
            random: Rng::with_seed(2),
            movers,
            lists,
            instances,
            hits,
        }
    }

    pub fn new(kernels: Kernels, world: &World) -> Self {
        let mut game = Self::empty(kernels, world);
        game.populate(world);
        game
    }

    pub fn populate(&mut self, world: &World) {
        self.scene.spawn(Node::default().with_mesh(world.meshes[0], MESH_BOX)).expect(LIVING);
        for (number, tree) in world.trees.iter().enumerate() {
            let top = self.plant(world, number, world.locals[tree.start].translation);
            self.tops.push(top);
        }
    }

    fn plant(&mut self, world: &World, tree: usize, place: Vec3) -> NodeId {
        let (tree, mut nodes) = (world.trees[tree].clone(), [None; 8]);
        for node in tree.clone() {
            let local = if node == tree.start {
                world.locals[node].with_translation(place)
            } else {
                world.locals[node]
            };
            let parent = world.parents[node].and_then(|it| {
                if it == 0 { self.scene.node_at(0) } else { nodes[it - tree.start] }
            });
            let new = Node::new(local).with_parent(parent).with_mesh(world.meshes[node], MESH_BOX);
            nodes[node - tree.start] = self.scene.spawn(new).ok();
        }
        nodes[0].expect(LIVING)
    }

    fn replace(
        &mut self,
        world: &World,
        trees: impl Iterator<Item = usize> + Clone,
        frame: usize,
    ) -> Result<(), SceneError> {
        self.scene.despawn_all(trees.clone().map(|tree| self.tops[tree]))?;
        trees.for_each(|tree| self.tops[tree] = self.plant(world, tree, world.places(frame)[tree]));
        Ok(())
    }

    /// Returns a scene with the same nodes, which has never been edited.
    pub fn respawned(&self, kernels: Kernels) -> Self {
        let (mut scene, mut twins) = (Scene::new(kernels), vec![None; 2 * self.scene.len()]);
        for root in self.scene.nodes().filter(|&node| self.scene.parent(node) == Ok(None)) {
            for old in self.scene.subtree(root).expect(LIVING) {
                let node = self.scene.get(old).expect(LIVING);
                twins[old.index()] = scene
                    .spawn(node.with_parent(node.parent.and_then(|it| twins[it.index()])))
                    .ok();
            }
        }
        let tops = self.tops.iter().map(|top| twins[top.index()].expect(LIVING)).collect();
        Self { scene, tops, ..self.clone() }
    }

    pub fn thin_out(&mut self, one_in: usize) {
        let doomed = self.tops.iter().enumerate().filter(|(tree, _)| tree % one_in != 0);
        self.scene.despawn_all(doomed.map(|(_, top)| top)).expect(LIVING);
    }

    pub fn change(&mut self, world: &World, change: Change, frame: usize) {
        match change {
            Change::FewMove => world.some(frame).try_for_each(|tree| {
                self.scene.advance([self.tops[tree]], world.velocities[tree], DT)
            }),
            Change::AllMove => self.scene.advance(&self.tops, &world.velocities, DT),
            Change::SomeJump => world.some(frame).try_for_each(|tree| {
                self.scene.set_translation(self.tops[tree], world.places(frame)[tree])
            }),
            Change::AllJump => self.scene.set_translations(&self.tops, world.places(frame)),
            Change::SomeReplaced => self.replace(world, world.some(frame), frame),
        }
        .expect(LIVING);
        self.scene.update();
    }

    /// Returns how many instances were drawn.
    pub fn frame(&mut self, world: &World, change: Change, frame: usize) -> usize {
        self.change(world, change, frame);
        self.draw(world, frame)
    }

    /// Makes the edits of the game `world`, but its movers go up to 3 m at a step. Returns 0.
    pub fn wander(&mut self, world: &World) -> usize {
        let (len, first, frame) =
            (self.tops.len(), self.random.usize(..self.tops.len() - 11), self.random.usize(..));
        self.replace(world, first..first + 11, frame).expect(LIVING);
        for _ in 0..50 {
            let [node, parent] =
                [(); 2].map(|()| self.scene.node_at(self.random.usize(..world.parents.len())));
            if let (Some(node), Some(_)) = (node, parent)
                && self.scene.parent(node) != Ok(None)
            {
                // A cycle is refused.
                _ = self.scene.set_parent(node, parent);
            }
        }
        let (movers, steps) = &mut self.movers;
        movers.splice(.., (0..len / 100).map(|it| self.tops[100 * it + self.random.usize(..100)]));
        steps.splice(.., movers.iter().map(|_| around(3.0, 0.0, &mut self.random)));
        self.scene.advance(&*movers, &*steps, 1.0).expect(LIVING);
        self.scene.update();
        0
    }

    /// Draws, and casts rays. Returns how many instances were drawn.
    pub fn look(&mut self, world: &World, frame: usize) -> usize {
        self.cast(world);
        self.draw(world, frame)
    }

    pub fn cast(&mut self, world: &World) {
        self.scene.update().nearest_hit_of_each(&world.rays, 100.0, &mut self.hits);
    }

    fn draw(&mut self, world: &World, frame: usize) -> usize {
        let Sight { eye, forward, frusta } = world.sight(frame);
        let mut views = frusta.clone().map(|it| DrawView::new(it, *eye).with_detail(&world.bands));
        views[0] = views[0].clone().front_to_back(*forward);
        let scene = self.scene.query().expect("it has been updated");
        scene.draw(&views, &mut self.lists, &mut self.instances).expect("a Vec has room");
        self.instances.len()
    }
}
