//! The game. Guards patrol a level, and chase and shoot the thieves that they see.
//!
//! All that changes is in a hecs world, and [`SYSTEMS`] move it on by a frame. swathe's types are the
//! components, so a call for a whole crowd works on hecs's own columns.

mod cast;
pub mod components;
pub mod figure;
mod fort;
pub mod gait;
pub mod rules;
pub mod screen;
#[allow(dead_code, reason = "the game has no use for a site's views")]
#[path = "../../occlusion/site.rs"]
mod site;
mod snapshot;
pub mod stage;
pub mod systems;

use anyhow::Result;
use hecs::World;
use swathe::{Animator, Kernels, Scene, Walker, WalkerSettings};

use self::figure::Figure;
pub use self::site::Site;
#[allow(unused_imports, reason = "only the race names what is in a snapshot")]
pub use self::snapshot::{Person, Snapshot};
use self::stage::Stage;
use self::systems::{pose, see, shoot, steer, walk};

/// A name, and one step of a frame.
pub type System<Game> = (&'static str, fn(&mut Game));

pub const SYSTEMS: [System<Game>; 5] = [
    ("steer", steer::run),
    ("walk", walk::run),
    ("pose", pose::run),
    ("see", see::run),
    ("shoot", shoot::run),
];

pub struct Game {
    pub world: World,
    /// The props and the people, for shots and for drawing. It follows the world, so it is not saved.
    pub scene: Scene,
    pub stage: Stage,
    pub figure: Figure,
    pub walker: Walker,
    kernels: Kernels,
    animator: Animator,
    lookout: see::Lookout,
}

impl Game {
    pub fn new(kernels: Kernels, site: &Site, guards: usize) -> Result<Self> {
        let mut game = Self {
            world: World::new(),
            scene: stage::scene_of_props(kernels, site)?,
            stage: Stage::new(kernels, site)?,
            figure: Figure::new()?,
            walker: Walker::new(kernels, WalkerSettings::default())?,
            kernels,
            animator: Animator::new(kernels),
            lookout: see::Lookout::default(),
        };
        game.restore(&cast::opening(&game, guards)?)?;
        Ok(game)
    }

    pub fn step(&mut self) {
        SYSTEMS.iter().for_each(|(_, system)| system(self));
    }
}
