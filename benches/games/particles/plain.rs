//! The fountain on glam: one fused loop over structs, a radix sort, and a table read while packing.

use glam::{Vec3, Vec4};

use super::{DT, Effect, GRAVITY, Instance, PARTICLES, camera};

const CELLS: usize = 256;

#[derive(Clone, Copy)]
struct Particle {
    position: Vec3,
    age: f32,
    velocity: Vec3,
    rate: f32,
}

pub struct Game<'a> {
    effect: &'a Effect,
    /// A colour and a size at evenly spaced ages.
    table: Vec<(Vec4, f32)>,
    frame: usize,
    emitted: usize,
    particles: Vec<Particle>,
    order: Vec<(f32, u32)>,
    instances: Vec<Instance>,
}

impl<'a> Game<'a> {
    pub fn new(effect: &'a Effect) -> Self {
        let row = |age| (effect.colour.evaluate(age).to_array().into(), effect.size.evaluate(age));
        let table = (0..=CELLS).map(|cell| row(cell as f32 / CELLS as f32)).collect();
        let (particles, order, instances) = Default::default();
        Self { effect, table, frame: 0, emitted: 0, particles, order, instances }
    }

    pub fn frame(&mut self) -> &[Instance] {
        let Self { particles, order, table, instances, .. } = self;
        self.frame += 1;
        let seeds = self.effect.emit(&mut self.emitted, PARTICLES - particles.len());
        particles.extend(seeds.iter().map(|seed| Particle {
            position: seed.position.into(),
            age: 0.0,
            velocity: seed.velocity.into(),
            rate: seed.rate,
        }));

        let [eye, forward] = camera(self.frame).map(Vec3::from);
        order.clear();
        while let Some(particle) = particles.get_mut(order.len()) {
            particle.age += particle.rate * DT;
            if particle.age >= 1.0 {
                particles.swap_remove(order.len());
                continue;
            }
            particle.velocity += Vec3::from(GRAVITY) * DT;
            particle.position += particle.velocity * DT;
            order.push(((eye - particle.position).dot(forward), order.len() as u32));
        }
        radsort::sort_by_key(order, |entry| entry.0);

        instances.clear();
        instances.extend(order.iter().map(|&(_, index)| {
            let Particle { position, age, .. } = particles[index as usize];
            let place = age * CELLS as f32;
            let cell = place as u32;
            let (from, to, share) =
                (table[cell as usize], table[cell as usize + 1], place - cell as f32);
            let size = from.1 + (to.1 - from.1) * share;
            bytemuck::cast::<_, Instance>([position.extend(size), from.0.lerp(to.0, share)])
        }));
        instances
    }
}
