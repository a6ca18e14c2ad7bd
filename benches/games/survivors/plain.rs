//! The game on glam, with a counting-sort grid that is fitted to the arena.

use glam::Vec2;

use super::*;

/// The grid has this many cells each way, with the origin in the middle and an empty rim.
const SIDE: usize = 2 * (ARENA / SPACING) as usize + 12;

#[derive(Default)]
pub struct Game {
    cells: Vec<u32>,
    starts: Vec<u32>,
    /// The enemies, cell by cell.
    sorted: Vec<Vec2>,
    indices: Vec<u32>,
    pushes: Vec<Vec2>,
}

fn cell_of(point: Vec2) -> [usize; 2] {
    let cell = point / SPACING + SIDE as f32 / 2.0;
    let cell = cell.clamp(Vec2::ONE, Vec2::splat(SIDE as f32 - 2.0)).as_uvec2();
    [cell.x as usize, cell.y as usize]
}

impl Game {
    pub fn frame(&mut self, state: &mut State) {
        let player = Vec2::from(state.tick());
        let State { enemies, health, bullets, bullet_velocities, instances, .. } = state;

        self.sort(enemies);
        self.separate();
        for ((&index, &enemy), &push) in self.indices.iter().zip(&self.sorted).zip(&self.pushes) {
            let heading = (player - enemy).normalize_or_zero();
            enemies[index as usize] = (enemy + (heading * ENEMY_SPEED + push * PUSH) * DT).into();
        }

        for (bullet, &velocity) in bullets.iter_mut().zip(&*bullet_velocities) {
            let position = Vec2::from(*bullet) + Vec2::from(velocity) * DT;
            if let Some(index) = self.nearest(position) {
                wound(index, &mut enemies[index], &mut health[index]);
            }
            let is_spent = position.distance_squared(player) > BULLET_RANGE * BULLET_RANGE;
            *bullet = if is_spent { player } else { position }.into();
        }

        // Which are on screen is as good as random, so there is no branch on it.
        let (min, max) = (player - Vec2::from(HALF_SCREEN), player + Vec2::from(HALF_SCREEN));
        instances.resize(ENEMIES + 1, [0.0; 3]);
        let mut count = 0;
        for (&[x, y], &health) in enemies.iter().zip(&*health) {
            instances[count] = [x, y, health];
            count += usize::from((min.x <= x) & (x <= max.x) & (min.y <= y) & (y <= max.y));
        }
        instances.truncate(count);
    }

    fn sort(&mut self, enemies: &[[f32; 2]]) {
        self.cells.clear();
        self.cells.extend(enemies.iter().map(|&enemy| {
            let [x, y] = cell_of(enemy.into());
            (y * SIDE + x) as u32
        }));
        self.starts.clear();
        self.starts.resize(SIDE * SIDE + 1, 0);
        self.cells.iter().for_each(|&cell| self.starts[cell as usize] += 1);
        let mut end = 0;
        for count in &mut self.starts {
            end += *count;
            *count = end;
        }
        self.sorted.resize(enemies.len(), Vec2::ZERO);
        self.indices.resize(enemies.len(), 0);
        for (index, (&cell, &enemy)) in self.cells.iter().zip(enemies).enumerate().rev() {
            self.starts[cell as usize] -= 1;
            let position = self.starts[cell as usize] as usize;
            (self.sorted[position], self.indices[position]) = (enemy.into(), index as u32);
        }
    }

    /// Visits each pair once, from the earlier of the two, and pushes both with no branch.
    fn separate(&mut self) {
        self.pushes.clear();
        self.pushes.resize(self.sorted.len(), Vec2::ZERO);
        let start = |cell: usize| self.starts[cell] as usize;
        for (position, &enemy) in self.sorted.iter().enumerate() {
            let cell = self.cells[self.indices[position] as usize] as usize;
            let mut total = Vec2::ZERO;
            for run in
                [position + 1..start(cell + 2), start(cell + SIDE - 1)..start(cell + SIDE + 2)]
            {
                for (&other, its_push) in self.sorted[run.clone()].iter().zip(&mut self.pushes[run])
                {
                    let offset = other - enemy;
                    let push = offset * (offset.length_squared() - SPACING * SPACING).min(0.0);
                    total += push;
                    *its_push -= push;
                }
            }
            self.pushes[position] += total;
        }
    }

    fn nearest(&self, bullet: Vec2) -> Option<usize> {
        let ([left, bottom], [right, top]) =
            (cell_of(bullet - HIT_RADIUS), cell_of(bullet + HIT_RADIUS));
        let (mut best, mut least) = (None, HIT_RADIUS * HIT_RADIUS);
        for row in (bottom..=top).map(|y| y * SIDE) {
            for position in self.starts[row + left] as usize..self.starts[row + right + 1] as usize
            {
                let square = self.sorted[position].distance_squared(bullet);
                if square < least {
                    (best, least) = (Some(self.indices[position] as usize), square);
                }
            }
        }
        best
    }
}
