//! The rival: the same game on glam, with parry's rays and rapier's character controller.
//!
//! It takes from our side only the rules, the figure's keys, the dice and the state to start from.

#[allow(dead_code, reason = "nothing is skinned here")]
#[path = "../../../animation/plain.rs"]
mod glam_loops;
mod limbs;
mod rig;
mod screen;
mod systems;

use anyhow::Result;
use glam::{Affine3A, Vec3A};
use hecs::World;
use parry3d::math::Vector;
use parry3d::shape::{Capsule, TriMesh};
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, SharedShape};
use swathe::WalkerSettings;

use self::glam_loops::Poser;
pub use self::screen::Screen;
pub use self::systems::SYSTEMS;
use crate::game::components::Thief;
use crate::game::figure::JOINTS;
use crate::game::gait::{GAITS, RUN, WALK};
use crate::game::{self, Person, Site, Snapshot};

struct Body {
    position: Vec3A,
    yaw: f32,
    /// From the yaw.
    facing: Vec3A,
    fall: f32,
    ankles: [Vec3A; 2],
    /// How far through its cycle of two steps it is, and the share of the run.
    phase: f32,
    pace: f32,
}

struct Patrol {
    posts: [Vec3A; 4],
    underway: f32,
}

struct Guard {
    quarry: Option<Vec3A>,
    reload: f32,
    dice: swathe::Random,
}

type Pose = [Affine3A; JOINTS];

pub struct Game {
    world: World,
    level: TriMesh,
    physics: PhysicsWorld,
    controller: KinematicCharacterController,
    capsule: Capsule,
    poser: Poser,
    chests: Vec<Vec3A>,
}

/// What is compared of each person.
pub struct Outcome {
    pub position: swathe::Vec3,
    pub joints: [swathe::Vec3; JOINTS],
    pub quarry: Option<swathe::Vec3>,
    pub hits: u32,
}

fn wide(vector: swathe::Vec3) -> Vec3A {
    vector.to_array().into()
}

/// parry is on another version of glam.
fn to_parry(vector: Vec3A) -> Vector {
    vector.to_array().into()
}

fn from_parry(vector: Vector) -> Vec3A {
    vector.to_array().into()
}

impl Patrol {
    fn advance(&mut self) -> Vec3A {
        self.posts.rotate_left(1);
        self.underway = 0.0;
        self.posts[3]
    }
}

impl Game {
    pub fn new(site: &Site, ours: &game::Game) -> Result<Self> {
        let vertices = site.vertices.iter().map(|it| it.to_array().into()).collect();
        let (level, mut physics) =
            (TriMesh::new(vertices, site.triangles.clone())?, PhysicsWorld::new());
        physics.insert_collider(ColliderBuilder::new(SharedShape::new(level.clone())), None);
        physics.step();

        let WalkerSettings { radius, skin, step_height, snap_distance, .. } =
            ours.walker.settings();
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(skin),
            autostep: Some(CharacterAutostep {
                max_height: CharacterLength::Absolute(step_height),
                min_width: CharacterLength::Absolute(radius / 3.0),
                include_dynamic_bodies: false,
            }),
            snap_to_ground: Some(CharacterLength::Absolute(snap_distance)),
            ..KinematicCharacterController::default()
        };
        let swathe::Capsule { a, b, .. } = ours.walker.capsule(swathe::Vec3::ZERO);
        let capsule = Capsule::new(to_parry(wide(a)), to_parry(wide(b)), radius);
        let poser = Poser::new(&rig::Rig::new(&ours.figure)?);
        Ok(Self {
            world: World::new(),
            level,
            physics,
            controller,
            capsule,
            poser,
            chests: Vec::new(),
        })
    }

    pub fn restore(&mut self, snapshot: &Snapshot, ours: &game::Game) {
        let parts = |Person { place, playhead, body, patrol }: &Person| {
            let facing = wide(place.rotation * swathe::Vec3::NEG_Z);
            let body = Body {
                position: wide(place.translation),
                yaw: f32::atan2(-facing.x, -facing.z),
                facing,
                fall: body.fall,
                ankles: body.ankles.map(wide),
                phase: playhead.time(&ours.figure.clips, WALK).unwrap_or(0.0) / GAITS[WALK].seconds,
                pace: playhead.weight(RUN),
            };
            (body, Patrol { posts: patrol.posts.map(wide), underway: patrol.underway })
        };
        let pose: Pose = [Affine3A::IDENTITY; JOINTS];
        self.world.clear();
        for (person, thief) in &snapshot.thieves {
            let (body, patrol) = parts(person);
            self.world.spawn((body, patrol, pose, thief.clone()));
        }
        for (person, it) in &snapshot.guards {
            let (body, patrol) = parts(person);
            let guard =
                Guard { quarry: it.quarry.map(wide), reload: it.reload, dice: it.dice.clone() };
            self.world.spawn((body, patrol, pose, guard));
        }
    }

    /// The thieves come first.
    pub fn outcomes(&self) -> Vec<Outcome> {
        let narrow = |vector: Vec3A| vector.to_array().into();
        let mut query = self.world.query::<(&Body, &Pose, Option<&Guard>, Option<&Thief>)>();
        let outcomes = query.iter().map(|(body, pose, guard, thief)| Outcome {
            position: narrow(body.position),
            joints: pose.map(|joint| narrow(joint.translation)),
            quarry: guard.and_then(|it| it.quarry).map(narrow),
            hits: thief.map_or(0, |it| it.hits),
        });
        outcomes.collect()
    }
}
