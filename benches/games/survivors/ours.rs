//! The game on swathe.

use swathe::{
    Aabb2, Kernels, Lanes, Mask, NeighborKernel, PointGrid, Vec2, Vec2xN, inlined, kernel,
};

use super::*;

pub struct Game {
    kernels: Kernels,
    grid: PointGrid<Vec2>,
    pushes: Vec<Vec2>,
    on_screen: Mask,
}

struct Separation;

inlined! {
    impl NeighborKernel<Vec2> for Separation {
        type Data = ();
        type Total = Vec2;

        const START: Vec2 = Vec2::ZERO;

        fn add<L: Lanes>(&self, offset: Vec2xN<L>, (): (), (): (), push: &mut Vec2xN<L>) {
            *push += offset * (offset.length_squared() - SPACING * SPACING);
        }
    }
}

kernel! {
    struct Chase { player: Vec2 }

    fn apply(&self, push: Vec2, enemy: &mut Vec2) {
        let heading = (Vec2xN::splat(self.player) - *enemy).normalize_or_zero();
        *enemy += (heading * ENEMY_SPEED + push * PUSH) * DT;
    }
}

impl Game {
    pub fn new(kernels: Kernels) -> Self {
        let grid = PointGrid::new(kernels, SPACING).expect("the spacing is a length");
        Self { kernels, grid, pushes: vec![Vec2::ZERO; ENEMIES], on_screen: Mask::new(ENEMIES) }
    }

    pub fn frame(&mut self, state: &mut State) {
        let Self { kernels, grid, pushes, on_screen } = self;
        let player = Vec2::from(state.tick());
        let State { enemies, health, bullets, bullet_velocities, instances, .. } = state;

        grid.rebuild(&*enemies);
        grid.sum_neighbors(SPACING, &Separation, |_| (), pushes);
        kernels.run(&Chase { player }, &*pushes, &mut *enemies);

        kernels.advance::<Vec2>(bullets, &*bullet_velocities, DT);
        for bullet in bullets {
            let hit = grid.nearest(Vec2::from(*bullet), HIT_RADIUS);
            if let Some(hit) = hit {
                wound(hit.index, &mut enemies[hit.index], &mut health[hit.index]);
            }
            if !Vec2::from(*bullet).is_in_range(player, BULLET_RANGE) {
                *bullet = player.into();
            }
        }

        let screen = Aabb2::from_center_half_size(player, HALF_SCREEN.into());
        kernels.points_in_aabb(&screen, &*enemies, &mut *on_screen);
        instances.clear();
        instances.extend(on_screen.iter_ones().map(|index| {
            let [x, y] = enemies[index];
            [x, y, health[index]]
        }));
    }
}
