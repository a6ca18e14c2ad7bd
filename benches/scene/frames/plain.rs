//! The frames of a small scene on glam: it places the trees that moved, and tests every node.

use glam::{Affine3A, Mat4, Vec3A, Vec4};

use super::world::{Change, DT, LEVELS, VIEWS, World};
use crate::linked::Local;

#[derive(Default)]
pub struct Game {
    locals: Vec<Local>,
    maps: Vec<Affine3A>,
    half_sizes: Vec<Vec3A>,
    /// A key and a node.
    list: Vec<(u32, u32)>,
    draws: Vec<(u32, usize)>,
    instances: Vec<[Vec4; 3]>,
}

impl Game {
    pub fn new(world: &World) -> Self {
        let (len, locals) =
            (world.locals.len(), world.locals.iter().map(|&it| it.into()).collect());
        let (maps, half_sizes) = (vec![Affine3A::ZERO; len], vec![Vec3A::ZERO; len]);
        let mut game = Self { locals, maps, half_sizes, ..Self::default() };
        (0..len).for_each(|node| game.place(world, node));
        game
    }

    fn place(&mut self, world: &World, node: usize) {
        let Local { scale, rotation, translation } = self.locals[node];
        let local = Affine3A::from_scale_rotation_translation(scale, rotation, translation);
        let map = world.parents[node].map_or(local, |parent| self.maps[parent] * local);
        let axes = map.matrix3;
        (self.maps[node], self.half_sizes[node]) =
            (map, axes.x_axis.abs() + axes.y_axis.abs() + axes.z_axis.abs());
    }

    /// Returns how many instances were drawn.
    pub fn frame(&mut self, world: &World, change: Change, frame: usize) -> usize {
        let advance = |tree: usize| {
            self.locals[world.trees[tree].start].translation +=
                glam::Vec3::from(world.velocities[tree].to_array()) * DT;
            world.trees[tree].clone().for_each(|node| self.place(world, node));
        };
        match change {
            Change::FewMove => world.some(frame).for_each(advance),
            _ => (0..world.trees.len()).for_each(advance),
        }
        self.draws.clear();
        self.instances.clear();
        (0..VIEWS).for_each(|view| self.draw(world, frame, view));
        self.instances.len()
    }

    fn draw(&mut self, world: &World, frame: usize, view: usize) {
        let sight = world.sight(frame);
        let [eye, forward] = [sight.eye, sight.forward].map(|it| Vec3A::from(it.to_array()));
        let mut planes = [[Vec4::ZERO, Vec4::ZERO, Vec4::ZERO, Vec4::MAX]; 2];
        for (index, plane) in sight.frusta[view].planes().enumerate() {
            let numbers = planes[index / 4].iter_mut().zip(plane.normal.extend(plane.d).to_array());
            numbers.for_each(|(four, number)| four[index % 4] = number);
        }
        self.list.clear();
        for (node, (map, half)) in self.maps.iter().zip(&self.half_sizes).enumerate() {
            let at = map.translation;
            // `array::map` is not always inlined, and this loop then takes nearly twice as long.
            let reach = |[x, y, z, d]: [Vec4; 4]| {
                x * at.x
                    + y * at.y
                    + z * at.z
                    + d
                    + x.abs() * half.x
                    + y.abs() * half.y
                    + z.abs() * half.z
            };
            if reach(planes[0]).min(reach(planes[1])).cmpge(Vec4::ZERO).all() {
                let square = at.distance_squared(eye);
                let level: u32 =
                    world.bands.limits().iter().map(|it| u32::from(square > it * it)).sum();
                let depth =
                    if view == 0 { (at - eye).dot(forward).max(0.0).to_bits() >> 8 } else { 0 };
                self.list.push(((world.meshes[node] * LEVELS + level) << 24 | depth, node as u32));
            }
        }
        match view {
            0 => radsort::sort_by_key(&mut self.list, |entry| entry.0),
            _ => radsort::sort_by_key(&mut self.list, |entry| (entry.0 >> 24) as u8),
        }
        let runs = self.list.chunk_by(|a, b| a.0 >> 24 == b.0 >> 24);
        self.draws.extend(runs.map(|run| (run[0].0 >> 24, run.len())));
        self.instances.extend(self.list.iter().map(|&(_, node)| {
            let map = self.maps[node as usize];
            let rows =
                Mat4::from(Affine3A { translation: map.translation - eye, ..map }).transpose();
            [rows.x_axis, rows.y_axis, rows.z_axis]
        }));
    }
}
