//! The game on glam, with a counting-sort grid that is fitted to the arena.

use glam::{Vec2, Vec4};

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
        self.walk(player, enemies);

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

    /// Moves a row's enemies four at a time. They share one list of neighbours, with no branch on range.
    fn walk(&self, player: Vec2, enemies: &mut [[f32; 2]]) {
        let start = |cell: usize| self.starts[cell] as usize;
        for row in 1..SIDE - 1 {
            let run = start(row * SIDE)..start((row + 1) * SIDE);
            for (four, indices) in
                self.sorted[run.clone()].chunks(4).zip(self.indices[run].chunks(4))
            {
                let last = four.len() - 1;
                let [a, b, c, d] = [0, 1, 2, 3].map(|lane| four[lane.min(last)]);
                let (x, y) = (Vec4::new(a.x, b.x, c.x, d.x), Vec4::new(a.y, b.y, c.y, d.y));
                let [left, right] =
                    [0, last].map(|lane| self.cells[indices[lane] as usize] as usize);
                let (mut push_x, mut push_y) = (Vec4::ZERO, Vec4::ZERO);
                for shift in [0, SIDE, 2 * SIDE] {
                    for other in &self.sorted
                        [start(left + shift - SIDE - 1)..start(right + shift - SIDE + 2)]
                    {
                        let (dx, dy) = (other.x - x, other.y - y);
                        let overlap = (dx * dx + dy * dy - SPACING * SPACING).min(Vec4::ZERO);
                        push_x += dx * overlap;
                        push_y += dy * overlap;
                    }
                }
                let (dx, dy) = (player.x - x, player.y - y);
                let speed =
                    ENEMY_SPEED / (dx * dx + dy * dy).max(Vec4::splat(f32::MIN_POSITIVE)).sqrt();
                let (x, y) =
                    (x + (dx * speed + push_x * PUSH) * DT, y + (dy * speed + push_y * PUSH) * DT);
                for (lane, &index) in indices.iter().enumerate() {
                    enemies[index as usize] = [x[lane], y[lane]];
                }
            }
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
