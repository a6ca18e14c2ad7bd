//! The game on glam, with a counting-sort grid on the ground that is fitted to the world.

use glam::{Vec3, Vec3A};

use super::*;

const CELL: f32 = RANGE / 4.0;
const CELLS: usize = (SIDE / CELL) as usize + 1;

#[derive(Default)]
pub struct Game {
    gathered: Vec<(Vec3, u32, Entity)>,
    starts: Vec<u32>,
    /// The targets, cell by cell.
    positions: Vec<Vec3A>,
    targets: Vec<Entity>,
}

fn cell_of(coordinate: f32) -> usize {
    ((coordinate / CELL) as u32 as usize).min(CELLS - 1)
}

fn walk(position: &mut Position, velocity: &Velocity) -> Vec3 {
    position.0 = (Vec3::from(position.0) + Vec3::from(velocity.0) * DT).into();
    position.0.into()
}

impl Game {
    pub fn frame(&mut self, world: &mut World) {
        self.sort_targets(world);
        for (position, velocity, sees) in world.query_mut::<(&mut Position, &Velocity, &mut Sees)>()
        {
            let eye = Vec3A::from(walk(position, velocity));
            let forward = Vec3A::from(velocity.0).normalize();
            // Most agents see someone close by, so the search widens only if it must.
            sees.0 = [RANGE / 4.0, RANGE / 2.0, RANGE]
                .into_iter()
                .find_map(|range| self.nearest(eye, forward, range));
        }
    }

    fn nearest(&self, eye: Vec3A, forward: Vec3A, range: f32) -> Option<(Entity, f32)> {
        let (sin, cos) = HALF_ANGLE.sin_cos();
        // A ball round the cone.
        let radius = range * sin.max(0.5 / cos);
        let center = eye + forward * (range * cos).min(radius);
        let (min, max) = (center - radius, center + radius);
        // A square's bits above an index, so that the least is found with no branch.
        let mut best = u64::MAX;
        for row in (cell_of(min.z)..cell_of(max.z) + 1).map(|z| z * CELLS) {
            let run = self.starts[row + cell_of(min.x)] as usize
                ..self.starts[row + cell_of(max.x) + 1] as usize;
            for (index, &target) in (run.start as u64..).zip(&self.positions[run]) {
                let offset = target - eye;
                let (square, along) = (offset.length_squared(), offset.dot(forward));
                let is_aside = along * along.abs() < square * (cos * cos);
                best =
                    best.min(u64::from(is_aside) << 63 | u64::from(square.to_bits()) << 32 | index);
            }
        }
        let square = f32::from_bits((best >> 32) as u32);
        (square.is_sign_positive() && square < range * range)
            .then(|| (self.targets[best as u32 as usize], square.sqrt()))
    }

    fn sort_targets(&mut self, world: &mut World) {
        self.gathered.clear();
        self.starts.clear();
        self.starts.resize(CELLS * CELLS + 1, 0);
        for (entity, position, velocity) in
            world.query_mut::<(Entity, &mut Position, &Velocity)>().with::<&Target>()
        {
            let position = walk(position, velocity);
            let cell = cell_of(position.z) * CELLS + cell_of(position.x);
            self.starts[cell] += 1;
            self.gathered.push((position, cell as u32, entity));
        }
        let mut end = 0;
        for count in &mut self.starts {
            end += *count;
            *count = end;
        }
        self.positions.resize(self.gathered.len(), Vec3A::ZERO);
        self.targets.resize(self.gathered.len(), Entity::DANGLING);
        for &(position, cell, entity) in &self.gathered {
            self.starts[cell as usize] -= 1;
            let index = self.starts[cell as usize] as usize;
            (self.positions[index], self.targets[index]) = (position.into(), entity);
        }
    }
}
