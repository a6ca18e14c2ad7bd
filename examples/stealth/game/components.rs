//! What people are made of. Each also has a `Transform`, a `Playhead` and a `NodeId`.

use hecs::{Archetype, ArchetypeColumnMut, Component, Entity, World};
use serde::{Deserialize, Serialize};
use swathe::scene::NodeRef;
use swathe::{Affine3, IkTarget, Quat, Random, Vec3};

use super::figure::JOINTS;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Body {
    /// The speed at which it falls, which is 0 on the ground.
    pub fall: f32,
    /// Where its ankles were in the last frame, measured from its position.
    pub ankles: [Vec3; 2],
}

/// Posts to go round, for ever.
#[derive(Clone, Serialize, Deserialize)]
pub struct Patrol {
    /// The first is the one to head for.
    pub posts: [Vec3; 4],
    /// The seconds since it set out for that one.
    pub underway: f32,
}

impl Patrol {
    /// Goes on to the next post, and returns the one that it was heading for.
    pub fn advance(&mut self) -> Vec3 {
        let post = self.posts[0];
        self.posts.rotate_left(1);
        self.underway = 0.0;
        post
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Guard {
    /// The chest of the nearest thief in sight.
    pub quarry: Option<Vec3>,
    /// The seconds until it can shoot again.
    pub reload: f32,
    pub dice: Random,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Thief {
    pub hits: u32,
    /// It starts the next frame at its next post.
    pub is_caught: bool,
}

// The rest is worked out afresh in each frame, and so is not saved.

/// The way that it is turning to face.
pub struct Heading(pub Quat);
/// For the two legs and the pistol arm.
pub type Targets = [IkTarget; 3];
/// Every joint, in world space.
pub type Pose = [Affine3; JOINTS];

/// Returns hecs's tables of people: one of guards, and one of thieves.
pub fn tables(world: &World) -> impl Iterator<Item = &Archetype> {
    world.archetypes().filter(|table| table.has::<Body>())
}

/// Borrows one component of everyone in a table, as a slice.
pub fn column<T: Component>(table: &Archetype) -> ArchetypeColumnMut<'_, T> {
    table.get::<&mut T>().expect("everyone has it")
}

/// Returns the person that a node of the scene stands for.
pub fn entity_of(node: NodeRef<'_>) -> Option<Entity> {
    Entity::from_bits(node.user())
}
