//! What happens in the game. It is seeded, so both worlds get the same.

use glam::{Quat, Vec3};

/// Which components an entity has.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// It never moves, and is only culled.
    Scenery,
    /// It flies straight on.
    Projectile,
    /// It stays where it is, turns to a heading, and can be seen.
    Turret,
    /// It does all of that, and steers.
    Agent,
}

/// An entity to spawn.
pub struct Body {
    pub kind: Kind,
    /// A marker component goes with each set bit, to spread the entities over more archetypes.
    pub tags: usize,
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
    pub velocity: Vec3,
    /// The least and greatest corners of its mesh.
    pub bounds: [Vec3; 2],
}

pub struct Script {
    pub random: fastrand::Rng,
    /// How many entities there are.
    pub len: usize,
    /// How many archetypes they are spread over evenly, or `None` for the usual mix of four.
    archetypes: Option<usize>,
}

impl Script {
    pub fn new(len: usize, archetypes: Option<usize>) -> Self {
        Self { random: fastrand::Rng::with_seed(6), len, archetypes }
    }

    /// Makes up an entity for a slot. Those of one slot are always of one archetype.
    pub fn body(&mut self, slot: usize) -> Body {
        use Kind::{Agent, Projectile, Scenery, Turret};
        let (kind, tags) = match (self.archetypes, slot % 10) {
            (Some(count), _) => ([Scenery, Projectile, Turret, Agent][slot % 4], slot % count / 4),
            (None, 0..2) => (Scenery, 0),
            (None, 2..4) => (Projectile, 0),
            (None, 4) => (Turret, 0),
            (None, _) => (Agent, 0),
        };
        Body {
            kind,
            tags,
            position: self.vector() * Vec3::new(200.0, 20.0, 200.0),
            rotation: self.rotation(),
            scale: self.vector() * 0.25 + 1.0,
            velocity: self.velocity(),
            bounds: [self.vector() * 0.25 - 0.5, self.vector() * 0.25 + 0.75],
        }
    }

    /// Returns the slots whose entities are replaced in this frame: one in five hundred.
    pub fn casualties(&mut self) -> Vec<usize> {
        (0..self.len / 500).map(|_| self.random.usize(..self.len)).collect()
    }

    /// Returns a new heading and velocity for an entity, about once a second.
    pub fn orders(&mut self) -> Option<(Quat, Vec3)> {
        (self.random.u8(..60) == 0).then(|| (self.rotation(), self.velocity()))
    }

    /// Returns a point in the cube from -1 to 1.
    pub fn vector(&mut self) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.random.f32() * 2.0 - 1.0))
    }

    fn velocity(&mut self) -> Vec3 {
        self.vector() * Vec3::new(6.0, 1.0, 6.0)
    }

    /// No two are half a turn apart, where rounding would decide which way round to go.
    fn rotation(&mut self) -> Quat {
        Quat::from_scaled_axis(self.vector() * 0.85)
    }
}
