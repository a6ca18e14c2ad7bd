use core::f32::consts::{FRAC_PI_2, PI};

use swathe::EulerRot::{self, XYZ, XZY, YXZ, YZX, ZXY, ZYX};
use swathe::{Handedness, Quat, Vec3};

use super::angles::angle;
use super::rotation::rotation;
use super::vector::pairs;
use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("look_rotation", look_rotation, 0xa7e4_96fe_65df_0252),
    Pass::new("rotations_from_euler", rotations_from_euler, 0xd0af_cb61_b606_28e6),
    Pass::new("rotations_to_euler", rotations_to_euler, 0xda4d_ced8_7f8f_f449),
    Pass::new("rotations_from_axis_angle", rotations_from_axis_angle, 0x3e9e_d773_e287_0541),
    Pass::new("rotations_from_arc", rotations_from_arc, 0x4e0c_d8f7_78c6_9f71),
    Pass::new("aim_within", aim_within, 0x0801_2f11_4e14_decd),
];

const ORDERS: [EulerRot; 6] = [XYZ, XZY, YXZ, YZX, ZXY, ZYX];

fn look_rotation(setup: &mut Setup) -> Trial {
    let hand = setup.random.pick(&[Handedness::Left, Handedness::Right]);
    let (forward, up) = pairs(setup);
    Trial::expect(setup.output(), |i, _| Quat::look_rotation(forward[i], up[i], hand))
        .from(move |kernels, out| kernels.look_rotation(&forward, &up, hand, out))
}

fn rotations_from_euler(setup: &mut Setup) -> Trial {
    let order = setup.random.pick(&ORDERS);
    let [a, b, c] = [(); 3].map(|()| setup.input(|random| random.number(-PI, PI)));
    Trial::expect(setup.output(), |i, _| Quat::from_euler(order, a[i], b[i], c[i]))
        .from(move |kernels, out| kernels.rotations_from_euler(order, &a, &b, &c, out))
}

fn rotations_to_euler(setup: &mut Setup) -> Trial {
    let order = setup.random.pick(&ORDERS);
    let rotations = setup.input(|random| {
        let locked = Quat::from_euler(order, angle(random), FRAC_PI_2, 1.0);
        if random.rarely(4) { locked } else { rotation(random) }
    });
    Trial::expect([(); 3].map(|()| setup.output()), |i, _| rotations[i].to_euler(order).into())
        .from(move |kernels, [a, b, c]| kernels.rotations_to_euler(order, &rotations, a, b, c))
}

fn rotations_from_axis_angle(setup: &mut Setup) -> Trial {
    let axes =
        setup.input(|random| if random.rarely(3) { random.point() } else { random.direction() });
    let angles = setup.input(angle);
    Trial::expect(setup.output(), |i, _| Quat::from_axis_angle(axes[i], angles[i]))
        .from(move |kernels, out| kernels.rotations_from_axis_angle(&axes, &angles, out))
}

fn rotations_from_arc(setup: &mut Setup) -> Trial {
    let (from, to) = pairs::<Vec3>(setup);
    Trial::expect(setup.output(), |i, _| Quat::from_rotation_arc(from[i], to[i]))
        .from(move |kernels, out| kernels.rotations_from_arc(&from, &to, out))
}

fn aim_within(setup: &mut Setup) -> Trial {
    let hand = setup.random.pick(&[Handedness::Left, Handedness::Right]);
    let directions = setup.input(Random::point::<Vec3>);
    let [left, right, down, up] = [(-4.0, 0.5), (0.0, 4.0), (-1.5, 0.0), (0.0, 1.5)]
        .map(|(low, high)| setup.input(|random| random.number(low, high)));
    Trial::expect(setup.output(), |i, _| {
        Quat::aim_within(directions[i], left[i]..=right[i], down[i]..=up[i], hand)
    })
    .from(move |kernels, out| {
        kernels.aim_within(&directions, &left..=&right, &down..=&up, hand, out)
    })
}
