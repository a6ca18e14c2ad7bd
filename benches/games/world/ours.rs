//! The open world on swathe.

use swathe::scene::NodeHit;
use swathe::{
    Aabb, DrawLists, DrawView, Kernels, LodBands, Node, NodeId, Picked, Scene, SceneError, Vec3,
};

use super::script::{Entity, Frame, ORIGIN, Script};
use super::{DETAIL, DT, HALF_SIZE, RAY_LENGTH};

#[derive(Default)]
pub struct Game {
    scene: Scene,
    nodes: Vec<NodeId>,
    velocities: Vec<Vec3>,
    pub lists: DrawLists,
    pub instances: Vec<[f32; 12]>,
    pub hits: Vec<Option<NodeHit>>,
}

impl Game {
    pub fn new(kernels: Kernels, script: &Script) -> Result<Self, SceneError> {
        let mut game = Self { scene: Scene::new(kernels), ..Self::default() };
        game.scene.set_origin(ORIGIN)?;
        script.entities.iter().enumerate().try_for_each(|(index, it)| game.spawn(index, it))?;
        Ok(game)
    }

    fn spawn(&mut self, index: usize, entity: &Entity) -> Result<(), SceneError> {
        let bounds = Aabb::from_center_half_size(Vec3::ZERO, Vec3::splat(HALF_SIZE));
        let node = Node::new(entity.local).with_mesh(entity.mesh, bounds);
        let child = entity.parent.map(|parent| node.with_parent(self.nodes[parent]));
        let node = self.scene.spawn(child.unwrap_or(node.with_position(entity.position)))?;
        self.nodes.resize(self.nodes.len().max(index + 1), node);
        self.velocities.resize(self.nodes.len(), Vec3::ZERO);
        (self.nodes[index], self.velocities[index]) = (node, entity.velocity);
        Ok(())
    }

    pub fn frame(&mut self, frame: &Frame) -> Result<(), SceneError> {
        self.scene.despawn_all(frame.despawns.iter().map(|&root| self.nodes[root]))?;
        frame.spawns.iter().try_for_each(|(index, entity)| self.spawn(*index, entity))?;
        let mut moves = frame.new_parents.iter().map(|it| (self.nodes[it.0], self.nodes[it.1]));
        moves.try_for_each(|(node, parent)| self.scene.set_parent(node, Some(parent)))?;
        let movers = frame.movers.iter().map(|&root| self.nodes[root as usize]);
        self.scene.advance(movers, Picked::new(&self.velocities, &frame.movers), DT)?;

        // The camera draws from front to back. A shadow map needs only the batches.
        let bands = LodBands::new(DETAIL).expect("they rise");
        let view = |frustum| DrawView::new(frustum, frame.eye).with_detail(&bands);
        let mut views = frame.frusta.clone().map(view);
        views[0] = views[0].clone().front_to_back(frame.forward);
        let scene = self.scene.update();
        scene.draw(&views, &mut self.lists, &mut self.instances)?;
        self.hits.resize(frame.rays.len(), None);
        scene.nearest_hit_of_each(&frame.rays, RAY_LENGTH, &mut self.hits);
        Ok(())
    }
}
