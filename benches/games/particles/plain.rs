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
    /// A key and a particle.
    order: Vec<(u32, u32)>,
    spare: Vec<(u32, u32)>,
    /// Positions and ages, in the order of drawing.
    sorted: Vec<Vec4>,
    instances: Vec<Instance>,
}

impl<'a> Game<'a> {
    pub fn new(effect: &'a Effect) -> Self {
        let row = |age| (effect.colour.evaluate(age).to_array().into(), effect.size.evaluate(age));
        let table = (0..=CELLS).map(|cell| row(cell as f32 / CELLS as f32)).collect();
        let (particles, order, spare, sorted, instances) = Default::default();
        Self { effect, table, frame: 0, emitted: 0, particles, order, spare, sorted, instances }
    }

    pub fn frame(&mut self) -> &[Instance] {
        let Self { particles, order, spare, sorted, table, instances, .. } = self;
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
            let key = rising_bits((eye - particle.position).dot(forward));
            order.push((key, order.len() as u32));
        }
        sort(order, spare);

        // A loop that only gathers keeps many cache misses in flight.
        sorted.clear();
        sorted.extend(order.iter().map(|&(_, index)| {
            let Particle { position, age, .. } = particles[index as usize];
            position.extend(age)
        }));
        instances.clear();
        instances.extend(sorted.iter().map(|particle| {
            let (position, age) = (particle.truncate(), particle.w);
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

/// Returns an integer that sorts as the number does.
fn rising_bits(number: f32) -> u32 {
    number.to_bits() ^ ((number.to_bits() as i32 >> 31) as u32 | 1 << 31)
}

/// A radix sort in three passes. `radsort` takes four, and allocates each time.
fn sort(entries: &mut Vec<(u32, u32)>, spare: &mut Vec<(u32, u32)>) {
    const BITS: usize = 11;
    let digit = |key: u32, pass: usize| (key >> (pass * BITS)) as usize % (1 << BITS);
    let mut counts = [[0_u32; 1 << BITS]; 3];
    for &(key, _) in &*entries {
        (0..3).for_each(|pass| counts[pass][digit(key, pass)] += 1);
    }
    spare.resize(entries.len(), (0, 0));
    for (pass, places) in counts.iter_mut().enumerate() {
        places.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        let out = spare.as_mut_slice();
        for &entry in &*entries {
            let place = &mut places[digit(entry.0, pass)];
            out[*place as usize] = entry;
            *place += 1;
        }
        std::mem::swap(entries, spare);
    }
}
