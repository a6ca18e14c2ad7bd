//! The fountain on swathe.

use swathe::geometry::BakedCurve;
use swathe::{Kernels, Mask, Picked, Plane, Slots, SortOrder, Sorter, Vec3, Vec4, kernel};

use super::{DT, Effect, GRAVITY, Instance, PARTICLES, TOLERANCE, camera};

/// The instances that are filled at a time, so that they stay in the cache from field to field.
const CHUNK: usize = 512;

pub struct Game<'a> {
    kernels: Kernels,
    effect: &'a Effect,
    colour: BakedCurve<Vec4>,
    size: BakedCurve<f32>,
    frame: usize,
    emitted: usize,

    positions: Vec<Vec3>,
    velocities: Vec<Vec3>,
    ages: Vec<f32>,
    rates: Vec<f32>,

    dead: Mask,
    depths: Vec<f32>,
    sorter: Sorter<f32>,
    list: Vec<u32>,
    instances: Vec<Instance>,
}

kernel! {
    struct GrowOld;

    fn apply(&self, rate: f32, age: &mut f32, is_dead: &mut bool) {
        *age += rate * DT;
        *is_dead = age.cmpge(1.0);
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
            positions: Vec::new(),
            velocities: Vec::new(),
            ages: Vec::new(),
            rates: Vec::new(),
            dead: Mask::new(PARTICLES),
            depths: vec![0.0; PARTICLES],
            sorter: Sorter::new(kernels),
            list: Vec::new(),
            instances: vec![[0.0; 8]; PARTICLES],
        }
    }

    pub fn frame(&mut self) -> &[Instance] {
        let Self { kernels, positions, velocities, ages, rates, dead, list, .. } = self;
        self.frame += 1;
        for seed in self.effect.emit(&mut self.emitted, PARTICLES - ages.len()) {
            positions.push(seed.position.into());
            velocities.push(seed.velocity.into());
            ages.push(0.0);
            rates.push(seed.rate);
        }
        kernels.integrate(positions, velocities, Vec3::from(GRAVITY), DT);
        kernels.run(&GrowOld, &*rates, (&mut *ages, &mut *dead));
        let alive = kernels.swap_remove(dead, (&mut *positions, velocities, &mut *ages, rates));

        let [eye, forward] = camera(self.frame).map(Vec3::from);
        let (screen, depths) =
            (Plane { normal: forward, d: -forward.dot(eye) }, &mut self.depths[..alive]);
        kernels.signed_distance_to_plane(&screen, &*positions, depths);
        list.clear();
        list.extend(0..alive as u32);
        self.sorter.sort(&*depths, SortOrder::Descending, list);

        let (mut listed_ages, mut sizes, mut colours) =
            ([0.0; CHUNK], [0.0; CHUNK], [Vec4::ZERO; CHUNK]);
        for (list, instances) in list.chunks(CHUNK).zip(self.instances.chunks_mut(CHUNK)) {
            let (len, stride) = (list.len(), size_of::<Instance>());
            kernels.pack_values(Picked::new(positions, list), Slots::new(instances, stride, 0));
            kernels.gather(&*ages, list, &mut listed_ages[..len]);
            kernels.evaluate_baked_curve(&self.size, &listed_ages[..len], &mut sizes[..len]);
            kernels.evaluate_baked_curve(&self.colour, &listed_ages[..len], &mut colours[..len]);
            kernels.pack_values(&sizes[..len], Slots::new(instances, stride, 12));
            kernels.pack_values(&colours[..len], Slots::new(instances, stride, 16));
        }
        &self.instances[..alive]
    }
}
