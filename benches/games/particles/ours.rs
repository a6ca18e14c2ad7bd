//! The fountain on swathe.

use bytemuck::{Pod, Zeroable, must_cast_slice};
use swathe::geometry::BakedCurve;
use swathe::lanes::{LaneCurve, Vec3xN};
use swathe::{Batch, Kernels, Mask, Picked, SortOrder, Sorter, Vec3, Vec4, fields, kernel};

use super::{DT, Effect, GRAVITY, Instance, PARTICLES, TOLERANCE, camera};

pub struct Game<'a> {
    kernels: Kernels,
    effect: &'a Effect,
    colour: BakedCurve<Vec4>,
    size: BakedCurve<f32>,
    frame: usize,
    emitted: usize,

    /// Positions and ages. Drawing reads both in no order, so they share a cache line.
    particles: Vec<Vec4>,
    velocities: Batch<Vec3>,
    rates: Vec<f32>,

    dead: Mask,
    depths: Vec<f32>,
    sorter: Sorter<f32>,
    list: Vec<u32>,
    sprites: Vec<Sprite>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Sprite {
    /// A position and a size.
    shape: Vec4,
    colour: Vec4,
}

kernel! {
    struct Fly { eye: Vec3, forward: Vec3 }

    fn apply(&self, rate: f32, particle: &mut Vec4, velocity: &mut Vec3, depth: &mut f32, is_dead: &mut bool) {
        let position = particle.truncate().integrate(velocity, Vec3xN::splat(GRAVITY.into()), DT);
        *particle = position.extend(particle.w + rate * DT);
        *depth = (position - self.eye).dot(self.forward.into());
        *is_dead = particle.w.cmpge(1.0);
    }
}

kernel! {
    struct Draw<'a> { size: &'a BakedCurve<f32>, colour: &'a BakedCurve<Vec4> }

    fn apply(&self, particle: Vec4, shape: &mut Vec4, colour: &mut Vec4) {
        *shape = particle.truncate().extend(self.size.evaluate_lanes(particle.w));
        *colour = self.colour.evaluate_lanes(particle.w);
    }
}

impl<'a> Game<'a> {
    pub fn new(kernels: Kernels, effect: &'a Effect) -> Self {
        Self {
            kernels,
            effect,
            colour: effect.colour.bake(TOLERANCE).expect("the curve is gentle"),
            size: effect.size.bake(TOLERANCE).expect("the curve is gentle"),
            frame: 0,
            emitted: 0,
            particles: Vec::new(),
            velocities: Batch::new(),
            rates: Vec::new(),
            dead: Mask::new(PARTICLES),
            depths: Vec::new(),
            sorter: Sorter::new(kernels),
            list: Vec::new(),
            sprites: vec![Sprite::zeroed(); PARTICLES],
        }
    }

    pub fn frame(&mut self) -> &[Instance] {
        let Self { kernels, particles, velocities, rates, dead, depths, list, .. } = self;
        self.frame += 1;
        for seed in self.effect.emit(&mut self.emitted, PARTICLES - rates.len()) {
            particles.push(Vec3::from(seed.position).extend(0.0));
            velocities.push(seed.velocity.into());
            rates.push(seed.rate);
        }

        let [eye, forward] = camera(self.frame).map(Vec3::from);
        depths.resize(PARTICLES, 0.0);
        let outputs = (&mut *particles, &mut *velocities, &mut *depths, &mut *dead);
        kernels.run(&Fly { eye, forward }, &*rates, outputs);
        let alive = kernels.swap_remove(dead, (&mut *particles, velocities, rates, &mut *depths));

        list.clear();
        list.extend(0..alive as u32);
        self.sorter.sort(&*depths, SortOrder::Descending, list);

        let sprites = &mut self.sprites[..alive];
        let (mut shapes, mut colours) = fields!(&mut sprites, Sprite { shape, colour });
        let draw = Draw { size: &self.size, colour: &self.colour };
        kernels.run(&draw, Picked::new(particles, list), (&mut shapes, &mut colours));
        must_cast_slice(sprites)
    }
}
