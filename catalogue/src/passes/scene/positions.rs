use swathe::{DVec3, Mask, Vec3};

use crate::plan::Setup;
use crate::store::Store;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("advance_positions", advance, 0xd368_0474_212d_faa0),
    Pass::new("advance_positions_among", advance_among, 0xf15f_7df1_cdf6_42e1),
    Pass::new("relative_positions", relative, 0x0278_d89d_6b4b_c407),
];

fn advance(setup: &mut Setup) -> Trial {
    let (positions, velocities) = (Positions::new(setup), setup.input(Random::point));
    let dt = setup.random.dt();
    Trial::expect(positions, |i, position| position.advance(velocities[i], dt))
        .from(move |kernels, all| kernels.advance_positions(&mut all.current, &velocities, dt))
}

fn advance_among(setup: &mut Setup) -> Trial {
    let (positions, velocities) = (Positions::new(setup), setup.input(Random::point));
    let (chosen, dt) = (Mask::clone(&setup.mask()), setup.random.dt());
    let moved = |i, at: DVec3| if chosen.contains(i) { at.advance(velocities[i], dt) } else { at };
    Trial::expect(positions, moved).from(move |kernels, all| {
        kernels.advance_positions_among(&mut all.current, &velocities, &chosen, dt);
    })
}

fn relative(setup: &mut Setup) -> Trial {
    let (positions, origin) = (Positions::new(setup).drawn, far_out(&mut setup.random));
    let offset = |i| positions.get(i).map_or(Vec3::ZERO, |at: &DVec3| at.relative_to(origin));
    Trial::expect(setup.output(), |i, _| offset(i))
        .from(move |kernels, out| kernels.relative_positions(&positions, origin, out))
}

fn far_out(random: &mut Random) -> DVec3 {
    DVec3::new(40_000.0, 0.0, -6.4e6) + random.point::<Vec3>() + random.direction() * 1e-5
}

struct Positions {
    current: Vec<DVec3>,
    drawn: Vec<DVec3>,
}

impl Positions {
    fn new(setup: &mut Setup) -> Self {
        let len = setup.plain_argument(size_of::<DVec3>());
        let drawn: Vec<_> = (0..len).map(|_| far_out(&mut setup.random)).collect();
        Self { current: drawn.clone(), drawn }
    }
}

impl Store for Positions {
    type Value = DVec3;

    fn len(&self) -> usize {
        self.current.len()
    }

    fn get(&self, index: usize) -> DVec3 {
        self.current[index]
    }

    fn write_bits(value: &DVec3, bits: &mut Vec<u32>) {
        let words = value.to_array().map(|x| if x.is_nan() { u64::MAX } else { x.to_bits() });
        bits.extend(words.into_iter().flat_map(|word| [word as u32, (word >> 32) as u32]));
    }

    fn restore(&mut self) {
        self.current.copy_from_slice(&self.drawn);
    }

    fn guards_hold(&self) -> bool {
        true
    }
}
