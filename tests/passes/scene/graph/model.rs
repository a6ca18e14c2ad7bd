//! A scene beside a plain list of its nodes, and random edits that go to both.

use fastrand::Rng;
use swathe::{
    Aabb, Affine3, DVec3, Flags, Kernels, Node, NodeId, Quat, Scene, SceneError, Transform, Vec3,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    SmallTrees,
    OneTree,
    Chain,
    OneSpot,
    BoltsAndContinents,
    NotFinite,
}

impl Shape {
    pub const ALL: [Self; 6] = [
        Self::SmallTrees,
        Self::OneTree,
        Self::Chain,
        Self::OneSpot,
        Self::BoltsAndContinents,
        Self::NotFinite,
    ];
}

#[derive(Clone, Copy)]
pub struct Plain {
    pub id: NodeId,
    pub node: Node,
    pub has_moved: bool,
}

/// A node with all that it gets from its ancestors.
#[derive(Clone, Copy)]
pub struct Placed {
    pub id: NodeId,
    pub node: Node,
    pub world: Affine3,
    pub bounds: Aabb,
    pub is_shown: bool,
    pub has_moved: bool,
}

#[derive(Clone)]
pub struct Pair {
    pub scene: Scene,
    pub plain: Vec<Option<Plain>>,
    origin: DVec3,
    shape: Shape,
    last: Option<NodeId>,
    pub random: Rng,
}

pub fn vector(reach: f32, random: &mut Rng) -> Vec3 {
    Vec3::from([(); 3].map(|()| reach * (2.0 * random.f32() - 1.0)))
}

impl Pair {
    pub fn new(kernels: Kernels, shape: Shape, len: usize, seed: u64) -> Self {
        let (scene, random) = (Scene::new(kernels), Rng::with_seed(seed));
        let mut pair =
            Self { scene, plain: Vec::new(), origin: DVec3::ZERO, shape, last: None, random };
        (0..len).for_each(|_| pair.spawn());
        pair
    }

    pub fn any(&mut self) -> Option<NodeId> {
        let (before, after) = self.plain.split_at(self.random.usize(..=self.plain.len()));
        after.iter().chain(before).flatten().next().map(|plain| plain.id)
    }

    fn at(&mut self, id: NodeId) -> &mut Plain {
        self.plain[id.index()].as_mut().unwrap()
    }

    fn local(&mut self, is_far: bool) -> Transform {
        let random = &mut self.random;
        let rotation = Quat::from_axis_angle(vector(1.0, random).normalize(), random.f32() * 6.0);
        let (mut translation, mut scale) =
            (vector(if is_far { 100.0 } else { 3.0 }, random), Vec3::ONE);
        match self.shape {
            Shape::OneSpot => translation = Vec3::ZERO,
            Shape::BoltsAndContinents => translation *= 10_f32.powi(random.i32(-3..5)),
            Shape::NotFinite if random.u8(..20) == 0 => {
                translation.y = [f32::NAN, f32::INFINITY, 3e38, -3e38][random.usize(..4)];
            }
            Shape::SmallTrees | Shape::NotFinite => scale += vector(0.3, random),
            _ => {}
        }
        if random.u8(..12) == 0 {
            scale.x = -scale.x;
        }
        Transform { translation, rotation, scale }
    }

    fn bounds(&mut self) -> Aabb {
        let random = &mut self.random;
        let usual = Aabb::from_center_half_size(vector(1.0, random), vector(2.0, random).abs());
        match (self.shape, random.u8(..20)) {
            (_, 0 | 1) => Aabb::EMPTY,
            (Shape::NotFinite, 2) => Aabb::new(Vec3::NEG_INFINITY, Vec3::INFINITY),
            (Shape::NotFinite, 3) => Aabb::new(Vec3::new(0.0, f32::NAN, 0.0), Vec3::ONE),
            (Shape::BoltsAndContinents, 2..8) => {
                usual.expanded(Vec3::splat(10_f32.powi(random.i32(..7).max(-3))))
            }
            _ => usual,
        }
    }

    pub fn spawn(&mut self) {
        let (last, roll) =
            (self.last.filter(|&last| self.scene.contains(last)), self.random.u8(..8));
        let (parent, is_far) = match self.shape {
            Shape::Chain => (last, roll == 0),
            Shape::OneTree if roll < 3 => (self.scene.node_at(0), true),
            Shape::OneTree => (if roll < 5 { self.any() } else { last }, false),
            _ if roll < 3 => (None, true),
            _ => (last, false),
        };
        let mut node = Node::new(self.local(is_far)).with_parent(parent).with_bounds(self.bounds());
        node.mesh = (self.random.u8(..10) > 0).then(|| self.random.u32(..6));
        node.layers =
            Flags::from_bits(self.random.u32(..8) << if self.random.u8(..50) == 0 { 3 } else { 0 });
        (node.user, node.is_hidden) = (
            self.random.u64(..),
            self.shape != Shape::Chain && roll == 7 && self.random.u8(..8) == 0,
        );

        let id = self.scene.spawn(node).unwrap();
        let has_gap = self.scene.len() <= self.plain.len();
        let gap = has_gap.then(|| self.plain.iter().position(Option::is_none).unwrap());
        let lowest_free = gap.unwrap_or(self.plain.len());
        assert_eq!(id.index(), lowest_free);
        self.plain.resize(self.plain.len().max(lowest_free + 1), None);
        (self.plain[lowest_free], self.last) =
            (Some(Plain { id, node, has_moved: true }), Some(id));
        self.derive_position(id);
    }

    /// Gives a root the position that its translation stands for.
    fn derive_position(&mut self, id: NodeId) {
        let Node { parent, local, .. } = self.at(id).node;
        self.at(id).node.position = None;
        if parent.is_none() {
            self.put_root(id, self.origin + local.translation);
        }
    }

    fn put_root(&mut self, id: NodeId, position: DVec3) {
        let (origin, plain) = (self.origin, self.at(id));
        (plain.node.position, plain.has_moved) = (Some(position), true);
        plain.node.local.translation = position.relative_to(origin);
    }

    fn put_local(&mut self, id: NodeId, local: Transform) {
        let old = std::mem::replace(&mut self.at(id).node.local, local);
        self.at(id).has_moved = true;
        if let Some(kept) = self.at(id).node.position {
            let new = (self.origin + local.translation).to_array();
            let is_same =
                |axis: usize| old.translation[axis].to_bits() == local.translation[axis].to_bits();
            self.put_root(
                id,
                [0, 1, 2]
                    .map(|axis| if is_same(axis) { kept.to_array()[axis] } else { new[axis] })
                    .into(),
            );
        }
    }

    pub fn despawn(&mut self, id: NodeId) {
        let mut gone = vec![id];
        let mut next = 0;
        while let Some(&parent) = gone.get(next) {
            self.plain[parent.index()] = None;
            gone.extend(
                self.plain
                    .iter()
                    .flatten()
                    .filter(|it| it.node.parent == Some(parent))
                    .map(|it| it.id),
            );
            next += 1;
        }
        assert_eq!(self.scene.despawn(id), Ok(gone.len()));
        assert_eq!(self.scene.despawn(id), Err(SceneError::Stale(id)));
    }

    fn set_parent(&mut self, id: NodeId, parent: Option<NodeId>) {
        let mut lineage =
            std::iter::successors(parent, |it| self.plain[it.index()].unwrap().node.parent);
        if lineage.any(|ancestor| ancestor == id) {
            return assert_eq!(self.scene.set_parent(id, parent), Err(SceneError::Cycle(id)));
        }
        self.scene.set_parent(id, parent).unwrap();
        if std::mem::replace(&mut self.at(id).node.parent, parent) != parent {
            let Plain { node, has_moved, .. } = self.at(id);
            let position = node.position.take().unwrap_or(node.local.translation.into());
            (node.local.translation, *has_moved) = (position.as_vec3(), true);
            parent.is_none().then(|| self.put_root(id, position));
        }
    }

    pub fn edit(&mut self) {
        let Some(id) = self.any() else { return self.spawn() };
        let Node { parent, local, .. } = self.at(id).node;
        match self.random.u8(..32) {
            0..8 => self.spawn(),
            8..11 if self.scene.subtree(id).unwrap().len() < 40 => self.despawn(id),
            8..14 => {
                let parent = self.any().filter(|_| self.random.u8(..5) > 0);
                self.set_parent(id, parent);
            }
            14..20 => {
                let local = self.local(parent.is_none());
                self.scene.set_local(id, local).unwrap();
                self.put_local(id, local);
            }
            20 | 21 => {
                let rotation = self.local(false).rotation;
                self.scene.set_rotation(id, rotation).unwrap();
                self.put_local(id, Transform { rotation, ..local });
            }
            22 => {
                let position =
                    self.origin + DVec3::new(0.1, 0.2, 0.3) + self.local(true).translation;
                assert_eq!(
                    self.scene.set_position(id, position).err(),
                    parent.map(|_| SceneError::NotARoot)
                );
                parent.is_none().then(|| self.put_root(id, position));
            }
            23 => {
                let is_hidden = self.shape != Shape::Chain && self.random.u8(..4) == 0;
                self.scene.set_hidden(id, is_hidden).unwrap();
                self.at(id).node.is_hidden = is_hidden;
            }
            24 | 25 => {
                let bounds = self.bounds();
                self.scene.set_bounds(id, bounds).unwrap();
                self.at(id).node.bounds = bounds;
            }
            26 => {
                let (layers, user) = (Flags::bit(self.random.u32(..6)), self.random.u64(..));
                self.scene.set_layers(id, layers).unwrap();
                self.scene.set_user(id, user).unwrap();
                self.scene.set_mesh(id, Some(Scene::MAX_MESH)).unwrap();
                let node = &mut self.at(id).node;
                (node.layers, node.user, node.mesh) = (layers, user, Some(Scene::MAX_MESH));
            }
            27 => _ = self.scene.update(),
            _ => self.advance(5, 3.0),
        }
    }

    /// Moves so many nodes, some of which may repeat.
    pub fn advance(&mut self, count: usize, reach: f32) {
        let ids: Vec<_> = (0..count).filter_map(|_| self.any()).collect();
        let reach = if self.shape == Shape::OneSpot { 0.0 } else { reach };
        let velocities: Vec<_> = ids.iter().map(|_| vector(reach, &mut self.random)).collect();
        self.scene.advance(&ids, &velocities, 0.5).unwrap();
        for (id, velocity) in ids.into_iter().zip(velocities) {
            let Node { local, position, .. } = self.at(id).node;
            let moved = position.unwrap_or(local.translation.into()).advance(velocity, 0.5);
            match position {
                Some(_) => self.put_root(id, moved),
                None => self.put_local(id, local.with_translation(moved.as_vec3())),
            }
        }
    }

    pub fn shift_origin(&mut self) {
        self.origin += DVec3::new(0.1, 0.0, 0.0) + vector(30.0, &mut self.random);
        self.scene.set_origin(self.origin).unwrap();
        for Plain { id, node, .. } in self.plain.clone().into_iter().flatten() {
            node.position.inspect(|&position| self.put_root(id, position));
        }
    }

    fn parents_first(&self) -> Vec<Placed> {
        let mut children = vec![Vec::new(); self.plain.len()];
        let mut placed = Vec::new();
        let place = |Plain { id, node, has_moved }, parent: Option<Placed>| {
            let world =
                parent.map_or(node.local.to_affine3(), |it| it.world * node.local.to_affine3());
            let is_shown = !node.is_hidden && parent.is_none_or(|it| it.is_shown);
            let has_moved = has_moved || parent.is_some_and(|it| it.has_moved);
            Placed {
                id,
                node,
                world,
                bounds: world.transform_aabb(node.bounds),
                is_shown,
                has_moved,
            }
        };
        for &plain in self.plain.iter().flatten() {
            match plain.node.parent {
                Some(parent) => children[parent.index()].push(plain),
                None => placed.push(place(plain, None)),
            }
        }
        let mut next = 0;
        while let Some(&parent) = placed.get(next) {
            placed.extend(
                children[parent.id.index()].iter().map(|&child| place(child, Some(parent))),
            );
            next += 1;
        }
        placed
    }

    /// Works out every node from nothing, in rising order.
    pub fn placed(&self) -> Vec<Placed> {
        let mut placed = self.parents_first();
        placed.sort_by_key(|it| it.id);
        placed
    }
}
