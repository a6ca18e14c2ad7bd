//! The open world on glam, with linked children, boxes over chunks, and a radix sort.

use glam::{Affine3A, DVec3, Mat4, Vec3, Vec3A, Vec4};

use super::chunks::{Chunks, Item, Planes};
use super::linked::{LOOSE, Linked, Local, NONE};
use super::script::{Entity, Frame, ORIGIN, Script};
use super::{DETAIL, DT, HALF_SIZE, LEVELS, Outcome, RAY_LENGTH, VIEWS};

#[derive(Clone, Copy, Default)]
struct Body {
    position: DVec3,
    velocity: Vec3,
}

/// A world matrix as it is drawn, in one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Rows([Vec4; 3]);

pub struct Game {
    graph: Linked,
    chunks: Chunks,
    bodies: Vec<Body>,
    locals: Vec<Local>,
    meshes: Vec<u32>,
    world: Vec<Affine3A>,
    rows: Vec<Rows>,
    written: Vec<u32>,
    moved: Vec<Item>,
    /// A key and an entity.
    list: Vec<(u32, u32)>,
    pub outcome: Outcome,
}

impl Game {
    pub fn new(script: &Script) -> Self {
        let (bodies, locals, meshes, world, rows, written, moved, list, outcome) =
            Default::default();
        let (graph, chunks) = (Linked::new(&[]), Chunks::new());
        let mut game = Self {
            graph,
            chunks,
            bodies,
            locals,
            meshes,
            world,
            rows,
            written,
            moved,
            list,
            outcome,
        };
        script.entities.iter().enumerate().for_each(|(index, entity)| game.spawn(index, entity));
        game.place();
        game
    }

    pub fn frame(&mut self, frame: &Frame) -> &Outcome {
        frame.despawns.iter().for_each(|&root| self.despawn(root as u32));
        frame.spawns.iter().for_each(|(index, entity)| self.spawn(*index, entity));
        for &(node, parent) in &frame.new_parents {
            assert!(self.graph.set_parent(node as u32, parent as u32));
        }
        let origin = DVec3::from(ORIGIN.to_array());
        for &root in &frame.movers {
            let body = &mut self.bodies[root as usize];
            body.position += body.velocity.as_dvec3() * f64::from(DT);
            self.locals[root as usize].translation = (body.position - origin).as_vec3();
            self.graph.mark(root);
        }
        self.place();
        (0..VIEWS).for_each(|view| self.draw(frame, view));

        let cast = |ray: &swathe::Ray| {
            let [origin, direction] = [ray.origin, ray.direction].map(|v| v.to_array().into());
            self.chunks.cast(origin, direction, RAY_LENGTH)
        };
        self.outcome.hits.clear();
        self.outcome.hits.extend(frame.rays.iter().map(cast));
        &self.outcome
    }

    fn spawn(&mut self, index: usize, entity: &Entity) {
        let position = entity.position.to_array().into();
        let body = Body { position, velocity: entity.velocity.to_array().into() };
        if index == self.bodies.len() {
            self.bodies.push(body);
            self.locals.push(entity.local.into());
            self.meshes.push(0);
            self.world.push(Affine3A::IDENTITY);
            self.rows.push(Rows::default());
            self.graph.nodes.push(LOOSE);
            self.graph.changed.resize(index / 64 + 1, 0);
        }
        (self.bodies[index], self.locals[index]) = (body, entity.local.into());
        self.meshes[index] = entity.mesh;
        self.graph.set_parent(index as u32, entity.parent.map_or(NONE, |parent| parent as u32));
    }

    fn despawn(&mut self, node: u32) {
        let mut child = self.graph.nodes[node as usize].first_child;
        while child != NONE {
            let next = self.graph.nodes[child as usize].next;
            self.despawn(child);
            child = next;
        }
        self.graph.nodes[node as usize] = LOOSE;
        self.chunks.remove(node as usize);
    }

    fn place(&mut self) {
        self.graph.propagate(&self.locals, &mut self.world, &mut self.written);
        // Two short loops keep more cache misses in flight than one long one.
        self.moved.extend(self.written.iter().map(|&entity| {
            let Affine3A { matrix3: axes, translation } = self.world[entity as usize];
            let rows = Mat4::from(self.world[entity as usize]).transpose();
            self.rows[entity as usize] = Rows([rows.x_axis, rows.y_axis, rows.z_axis]);
            let half_size = (axes.x_axis.abs() + axes.y_axis.abs() + axes.z_axis.abs()) * HALF_SIZE;
            let mesh = self.meshes[entity as usize];
            Item { center: translation.into(), entity, half_size: half_size.into(), mesh }
        }));
        self.moved.drain(..).for_each(|item| self.chunks.put(item));
    }

    fn draw(&mut self, frame: &Frame, view: usize) {
        let [eye, forward] =
            [frame.eye, frame.forward].map(|vector| Vec3A::from(vector.to_array()));
        let (list, out) = (&mut self.list, &mut self.outcome.views[view]);
        list.clear();
        self.chunks.cull(&Planes::new(&frame.frusta[view]), list, |item| {
            let offset = Vec3A::from(item.center) - eye;
            let square = offset.length_squared();
            let level: u32 = DETAIL.iter().map(|limit| u32::from(square > limit * limit)).sum();
            let depth = offset.dot(forward).max(0.0).to_bits() >> 8;
            ((item.mesh * LEVELS + level) << 24 | depth, item.entity)
        });
        // The camera draws from front to back. A shadow map needs only the batches.
        if view == 0 {
            radsort::sort_by_key(list, |entry| entry.0);
        } else {
            radsort::sort_by_key(list, |entry| (entry.0 >> 24) as u8);
        }

        out.draws.clear();
        for run in list.chunk_by(|a, b| a.0 >> 24 == b.0 >> 24) {
            let start = out.draws.last().map_or(0, |draw| draw.1.end);
            out.draws.push((run[0].0 >> 24, start..start + run.len()));
        }
        let shifts = eye.to_array().map(|it| Vec4::new(0.0, 0.0, 0.0, it));
        out.instances.clear();
        out.instances.extend(list.iter().map(|&(_, entity)| {
            let Rows([x, y, z]) = self.rows[entity as usize];
            bytemuck::cast::<_, [f32; 12]>([x - shifts[0], y - shifts[1], z - shifts[2]])
        }));
    }
}
