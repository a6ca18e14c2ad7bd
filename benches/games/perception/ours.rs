//! The game on swathe.

use swathe::geometry::Nearest;
use swathe::{Cone, Kernels, PointGrid, Vec3};

use super::*;

pub struct Game {
    grid: PointGrid,
    targets: Vec<Entity>,
    positions: Vec<[f32; 3]>,
    cones: Vec<Cone>,
    seen: Vec<Option<Nearest>>,
}

impl Game {
    pub fn new(kernels: Kernels) -> Self {
        let grid = PointGrid::new(kernels, RANGE / 3.0).expect("the range is a length");
        let (targets, positions, cones, seen) = Default::default();
        Self { grid, targets, positions, cones, seen }
    }

    pub fn frame(&mut self, world: &mut World) {
        let Self { grid, targets, positions, cones, seen } = self;
        // An archetype has too few entities to be worth a pass, so they walk as they are gathered.
        let walk = |position: &mut Position, velocity: &Velocity| {
            position.0 = (Vec3::from(position.0) + Vec3::from(velocity.0) * DT).into();
            position.0
        };

        targets.clear();
        positions.clear();
        for (entity, position, velocity) in
            world.query_mut::<(Entity, &mut Position, &Velocity)>().with::<&Target>()
        {
            targets.push(entity);
            positions.push(walk(position, velocity));
        }
        grid.rebuild(&*positions);

        cones.clear();
        for (position, velocity) in world.query_mut::<(&mut Position, &Velocity)>().with::<&Sees>()
        {
            let cone =
                Cone::new(walk(position, velocity).into(), velocity.0.into(), HALF_ANGLE, RANGE);
            cones.push(cone.expect("every agent is moving"));
        }
        seen.resize(cones.len(), None);
        grid.nearest_in_cones(cones, seen);
        for (sees, seen) in world.query_mut::<&mut Sees>().into_iter().zip(seen) {
            sees.0 = seen.map(|seen| (targets[seen.index], seen.distance));
        }
    }
}
