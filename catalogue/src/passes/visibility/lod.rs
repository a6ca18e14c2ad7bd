use swathe::{LodBands, Vec2, Vec3};

use crate::plan::Setup;
use crate::{Pass, Random, Trial};

pub(crate) const PASSES: &[Pass] = &[
    Pass::new("points_in_range/vec2", pairs_in_range, 0xd079_47dc_df32_a135),
    Pass::new("points_in_range/vec3", points_in_range, 0xbfc4_d9dc_0e92_5ec4),
    Pass::new("levels_of_detail", levels_of_detail, 0xc22a_6de2_160a_d770),
];

fn pairs_in_range(setup: &mut Setup) -> Trial {
    let (points, centers) = (setup.input(Random::point::<Vec2>), setup.input(Random::point));
    let ranges = setup.input_by_index(|random, i| {
        if random.rarely(3) { points[i].distance(centers[i]) } else { random.number(0.0, 200.0) }
    });
    Trial::expect(setup.mask(), |i, _| points[i].is_in_range(centers[i], ranges[i]))
        .from(move |kernels, inside| kernels.points_in_range(&points, &centers, &ranges, inside))
}

fn points_in_range(setup: &mut Setup) -> Trial {
    let (center, range) = (setup.random.direction(), setup.random.number(50.0, 100.0));
    let points = setup.input(|random| point_around(center, &[range], random));
    Trial::expect(setup.mask(), |i, _| points[i].is_in_range(center, range))
        .from(move |kernels, inside| kernels.points_in_range(&points, center, range, inside))
}

fn levels_of_detail(setup: &mut Setup) -> Trial {
    let odd = [0.0, 1e-30, 30.0, 30.0, 1e25, f32::INFINITY];
    let limits = if setup.random.rarely(2) { &odd[..] } else { &[30.0, 70.0, 120.0] };
    let bands = LodBands::new(limits.iter().copied()).expect("the limits rise");
    let eye = setup.random.direction() * setup.random.pick(&[0.0, 20.0]);
    let points = setup.input(|random| point_around(eye, limits, random));
    Trial::expect(setup.output(), |i, _| bands.level(eye, points[i]))
        .from(move |kernels, levels| kernels.levels_of_detail(&bands, eye, &points, levels))
}

/// A point anywhere, or now and then one within rounding of a limit.
fn point_around(center: Vec3, limits: &[f32], random: &mut Random) -> Vec3 {
    if random.rarely(3) {
        center + random.direction() * random.pick(limits)
    } else {
        random.point()
    }
}
