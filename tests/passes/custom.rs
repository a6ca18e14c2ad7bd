//! Kernels of the caller's own.

use swathe::data::View;
use swathe::{
    Backend, Field, Input, IntLanes, Kernel, Kernels, LaneMask, Lanes, Mask, Output, Reduction,
    Vec3, Vec3Batch, Vec3xN, lane_math, math,
};
use swathe_catalogue::Random;

use crate::support::{Cases, all_kernels, cases};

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

#[test]
fn the_check_is_real_on_two_entities() {
    let result = Kernels::check(&Leaky, &[-1.0, 1.0], &mut Mask::new(2));
    let has_lanes = Backend::available().count() > 1;
    assert_eq!(result.err().map(|error| error.entity), has_lanes.then_some(1));
}

/// Reads a mask, and a table by a number that it works out.
#[derive(Clone, Copy)]
struct Tint<'a>(&'a [Vec3]);

impl Kernel for Tint<'_> {
    type In = (f32, bool);
    type Out = Vec3;

    #[inline(always)]
    fn apply<L: Lanes>(&self, (heat, burns): (L, L::Mask), color: &mut Vec3xN<L>) {
        *color = Vec3xN::select(burns, Vec3xN::lookup(self.0, heat.floor().to_signed()), *color);
    }
}

/// The table would refuse an index made of a spare lane's rubbish.
#[test]
fn a_kernel_reads_masks_and_tables() {
    let mut random = Random::new(3, false);
    for len in [0, 1, 7, 64, 65, 777] {
        let heats: Vec<f32> = (0..len).map(|_| random.between(0.0, 3.0)).collect();
        let [burning, near]: [Mask; 2] =
            [(); 2].map(|()| (0..len).map(|_| random.bits() & 3 > 0).collect());
        let tinted = |index: usize| {
            if burning.contains(index) { Vec3::AXES[heats[index] as usize] } else { Vec3::ONE }
        };
        for kernels in all_kernels() {
            let (mut all, mut some) = (vec![Vec3::ONE; len], vec![Vec3::ONE; len]);
            kernels.run(&Tint(&Vec3::AXES), (&heats, &burning), &mut all);
            kernels.run(&Tint(&Vec3::AXES), (&heats, &burning), &mut some.view_mut().only(&near));
            for index in 0..len {
                assert_eq!(all[index], tinted(index));
                assert_eq!(
                    some[index],
                    if near.contains(index) { tinted(index) } else { Vec3::ONE }
                );
            }
        }
    }
}

/// The sum and the number of the chosen points.
#[derive(Clone, Copy)]
struct Centroid;

impl Reduction for Centroid {
    type In = (Vec3, bool);
    type Out = (Vec3, u32);

    #[inline(always)]
    fn map<L: Lanes>(&self, (point, chosen): (Vec3xN<L>, L::Mask)) -> (Vec3xN<L>, L::Bits) {
        (
            Vec3xN::select(chosen, point, Vec3::ZERO.into()),
            L::Bits::select(chosen, L::Bits::splat(1), L::Bits::splat(0)),
        )
    }

    #[inline(always)]
    fn combine<L: Lanes>(
        &self,
        a: (Vec3xN<L>, L::Bits),
        b: (Vec3xN<L>, L::Bits),
    ) -> (Vec3xN<L>, L::Bits) {
        (a.0 + b.0, a.1 + b.1)
    }
}

#[test]
fn a_sum_has_the_same_bits_on_every_backend_layout_and_thread() {
    let mut random = Random::new(4, false);
    let lengths = (0..35).chain([513, 4097, 33_333]);
    for len in lengths.filter(|&len| len < 5000 || cases() != Cases::Few) {
        let points: Vec<Vec3> = (0..len).map(|_| random.point()).collect();
        let chosen: Mask = (0..len).map(|_| random.bits() & 3 > 0).collect();
        let (columns, field) =
            (points.iter().copied().collect::<Vec3Batch>(), Field::new(&points, |point| *point));
        let sum = |kernels: Kernels, points: View<'_, Vec3>| {
            kernels.reduce(&Centroid, (points, &chosen), (Vec3::ZERO, 0))
        };

        let expected =
            sum(Kernels::detect().with_threads(&crate::support::Spawn(3)), points.view());
        let exact: f64 = chosen.iter_ones().map(|index| f64::from(points[index].y)).sum();
        assert!((f64::from(expected.0.y) - exact).abs() <= 1e-5 * len as f64, "{len}");
        assert_eq!(expected.1 as usize, chosen.count_ones());
        for kernels in all_kernels() {
            assert_eq!(
                [points.view(), columns.view(), field.view()].map(|view| sum(kernels, view)),
                [expected; 3],
                "{len}"
            );
        }
    }
}

mod declared {
    use swathe::{Kernels, Lanes, Mask, kernel};

    kernel! {
        struct Steps<'a>(&'a [f32]);

        heavy fn apply(&self, mut height: f32, _: u32, total: &mut f32, is_high: &mut bool) {
            for &step in self.0 {
                height = self.floored(height + step);
            }
            (*total, *is_high) = (*total + height, height.cmpgt(HIGH));
        }

        const HIGH: f32 = 4.0;

        impl Steps<'_> {
            fn floored<L>(&self, height: L) -> L where L: Lanes {
                height.cmplt(0.0).select(0.0, height)
            }
        }
    }

    #[test]
    fn the_macro_takes_borrows_patterns_and_helpers() {
        let (mut totals, mut high) = ([1.0; 2], Mask::new(2));
        Kernels::detect().run(&Steps(&[-3.0, 2.0]), (&[1.0, 9.0], 0), (&mut totals, &mut high));
        assert_eq!((totals, Vec::from_iter(high.iter())), ([3.0, 9.0], vec![false, true]));
    }
}
