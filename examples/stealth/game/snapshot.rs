//! Saving, loading and rolling back.
//!
//! swathe keeps nothing from frame to frame that changes a result. So the game's own components are
//! all that a snapshot needs, and it plays on from one in the same way on any CPU.

use std::hash::{DefaultHasher, Hasher};

use anyhow::{Context, Result, ensure};
use hecs::Component;
use serde::{Deserialize, Serialize};
use swathe::{Affine3, IkTarget, Node, NodeId, Playhead, Transform};

use super::Game;
use super::components::{Body, Guard, Heading, Patrol, Pose, Targets, Thief};
use super::figure::{BOUNDS, JOINTS};
use super::stage::{GUARD_MESH, PEOPLE, THIEF_MESH};
use super::systems::pose;

#[derive(Default, Serialize, Deserialize)]
pub struct Snapshot {
    pub thieves: Vec<(Person, Thief)>,
    pub guards: Vec<(Person, Guard)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Person {
    pub place: Transform,
    pub playhead: Playhead,
    pub body: Body,
    pub patrol: Patrol,
}

impl Game {
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { thieves: self.everyone_with(), guards: self.everyone_with() }
    }

    /// Goes back to a snapshot, and leaves the game ready to draw.
    pub fn restore(&mut self, Snapshot { thieves, guards }: &Snapshot) -> Result<()> {
        let mut people = thieves.iter().map(|it| &it.0).chain(guards.iter().map(|it| &it.0));
        ensure!(people.all(|it| it.playhead.suits(&self.figure.clips)), "the save has other clips");

        let nodes = Vec::from_iter(self.world.query_mut::<&NodeId>().into_iter().copied());
        self.scene.despawn_all(&nodes)?;
        self.world.clear();
        thieves.iter().try_for_each(|thief| self.spawn(thief.clone(), THIEF_MESH))?;
        guards.iter().try_for_each(|guard| self.spawn(guard.clone(), GUARD_MESH))?;
        pose::place_joints(self);
        Ok(())
    }

    pub fn save(&self) -> Result<Vec<u8>> {
        Ok(postcard::to_allocvec(&self.snapshot())?)
    }

    pub fn load(&mut self, bytes: &[u8]) -> Result<()> {
        self.restore(&postcard::from_bytes(bytes).context("the save is damaged")?)
    }

    /// Returns a hash of all that is saved.
    pub fn hash(&self) -> Result<u64> {
        let mut hasher = DefaultHasher::new();
        hasher.write(&self.save()?);
        Ok(hasher.finish())
    }

    fn everyone_with<Role: Component + Clone>(&self) -> Vec<(Person, Role)> {
        let mut query = self.world.query::<(&Transform, &Playhead, &Body, &Patrol, &Role)>();
        let people = query.iter().map(|(&place, &playhead, body, patrol, role)| {
            (Person { place, playhead, body: body.clone(), patrol: patrol.clone() }, role.clone())
        });
        people.collect()
    }

    fn spawn(&mut self, (person, role): (Person, impl Component), mesh: u32) -> Result<()> {
        let Person { place, playhead, body, patrol } = person;
        let (targets, pose): (Targets, Pose) = ([IkTarget::NONE; 3], [Affine3::IDENTITY; JOINTS]);
        let entity = self.world.reserve_entity();
        let node = Node::new(place).with_mesh(mesh, BOUNDS).with_layers(PEOPLE);
        let node = self.scene.spawn(node.with_user(entity.to_bits().get()))?;
        let heading = Heading(place.rotation);
        Ok(self
            .world
            .insert(entity, (place, playhead, body, patrol, role, node, heading, targets, pose))?)
    }
}
