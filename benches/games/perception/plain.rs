//! The game on glam, with a counting-sort grid on the ground that is fitted to the world.

use glam::{Vec3, Vec3A};

use super::*;

const CELL: f32 = RANGE / 2.0;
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
        let cos = HALF_ANGLE.cos();
        for (position, velocity, sees) in world.query_mut::<(&mut Position, &Velocity, &mut Sees)>()
        {
            let eye = Vec3A::from(walk(position, velocity));
            let forward = Vec3A::from(velocity.0).normalize();
            let (mut best, mut least) = (None, RANGE * RANGE);
            let (left, right) = (cell_of(eye.x - RANGE), cell_of(eye.x + RANGE));
            for row in (cell_of(eye.z - RANGE)..=cell_of(eye.z + RANGE)).map(|z| z * CELLS) {
                let run = self.starts[row + left] as usize..self.starts[row + right + 1] as usize;
                for (index, &target) in (run.start..).zip(&self.positions[run]) {
                    let offset = target - eye;
                    let (square, along) = (offset.length_squared(), offset.dot(forward));
                    if (square < least) & (along * along.abs() >= square * (cos * cos)) {
                        (best, least) = (Some(index), square);
                    }
                }
            }
            sees.0 = best.map(|index| (self.targets[index], least.sqrt()));
        }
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
