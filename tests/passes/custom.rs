//! Kernels of the caller's own.

use swathe::{
    Backend, Field, Kernel, Kernels, LaneMask, Lanes, Mask, Output, Vec3, Vec3Batch, Vec3xN,
    lane_math, math,
};
use swathe_catalogue::Random;

use crate::support::all_kernels;

/// Reads two arguments, updates one, and writes a mask.
#[derive(Clone, Copy)]
struct Bob {
    dt: f32,
}

impl Kernel for Bob {
    type In = (Vec3, f32);
    type Out = (Vec3, bool);

    const IS_HEAVY: bool = true;

    #[inline(always)]
    fn apply<L: Lanes>(
        &self,
        (axis, phase): (Vec3xN<L>, L),
        (position, high): &mut (Vec3xN<L>, L::Mask),
    ) {
        *position += axis.normalize() * (lane_math::sin(phase) * self.dt);
        *high ^= position.y.cmpgt(0.0);
    }
}

#[test]
fn a_kernel_gets_every_backend_layout_and_tail() {
    let mut random = Random::new(9, true);
    for len in [0, 1, 15, 16, 17, 100, 1001] {
        let start: Vec<Vec3> = (0..len).map(|_| random.point()).collect();
        let axes: Vec3Batch = (0..len).map(|_| random.point::<Vec3>()).collect();
        let phases: Vec<(u8, f32)> = (0..len).map(|_| (0, random.number(-9.0, 9.0))).collect();
        let [flips, awake]: [Mask; 2] =
            [(); 2].map(|()| (0..len).map(|_| random.bits() & 3 > 0).collect());
        let inputs = (&axes, Field::new(&phases, |row| row.1));

        for kernels in all_kernels() {
            let (mut positions, mut high) = (start.clone(), flips.clone());
            kernels.run(
                &Bob { dt: 0.1 },
                inputs,
                (&mut positions.view_mut().only(&awake), &mut high),
            );
            for index in 0..len {
                let step =
                    axes.get(index).unwrap().normalize() * (math::sin(phases[index].1) * 0.1);
                let expected =
                    if awake.contains(index) { start[index] + step } else { start[index] };
                // As text, so that NaN equals NaN.
                assert_eq!(format!("{:?}", positions[index]), format!("{expected:?}"));
                assert_eq!(
                    high.contains(index),
                    flips.contains(index) ^ (awake.contains(index) && expected.y > 0.0)
                );
            }
        }

        let (mut positions, mut high) = (start.clone(), flips.clone());
        assert_eq!(Kernels::check(&Bob { dt: 0.1 }, inputs, (&mut positions, &mut high)), Ok(()));
        assert_eq!((format!("{positions:?}"), high), (format!("{start:?}"), flips));
    }
}

#[derive(Clone, Copy)]
struct Leaky;

impl Kernel for Leaky {
    type In = f32;
    type Out = bool;

    #[inline(always)]
    fn apply<L: Lanes>(&self, value: L, negative: &mut L::Mask) {
        *negative = L::Mask::splat(value.cmplt(0.0).any());
    }
}

#[test]
fn the_check_names_an_entity_that_its_neighbour_changed() {
    let mut values = [1.0; 64];
    values[32] = -1.0;
    let result = Kernels::check(&Leaky, &values, &mut Mask::new(64));
    let first_with_lanes = Backend::available().nth(1);
    assert_eq!(
        result.err().map(|error| (error.backend, error.entity)),
        first_with_lanes.map(|backend| (backend, 33))
    );
}

#[test]
#[should_panic = "Leaky: lengths differ"]
fn a_kernel_has_its_lengths_checked() {
    Kernels::detect().run(&Leaky, &[1.0; 3], &mut Mask::new(4));
}

#[test]
fn code_can_be_generic_over_kernels() {
    fn flags<K: Kernel<In = f32, Out = bool>>(kernel: &K, values: &[f32]) -> Mask {
        let mut flags = Mask::new(values.len());
        Kernels::detect().run(kernel, values, &mut flags);
        flags
    }
    assert!(flags(&Leaky, &[-1.0; 40]).all());
}
