use swathe::geometry::{CurvePoint, Point};
use swathe::{AnimationCurve, Ends, Keyframe, Spline, Vec2, Vec3, Wrap};

use crate::data::{Data, floats_mut};
use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("spline_points/vec2", points::<Vec2>, 0xd31b_9ea6_5981_8757),
    Pass::new("spline_points/vec3", points::<Vec3>, 0x1b6c_82ab_0c8e_e074),
    Pass::new("spline_poses/vec3", poses::<Vec3>, 0xa3c7_8c81_0590_fcd0),
    Pass::new("spline_points_at_distance/vec3", points_at_distance::<Vec3>, 0x3193_88db_3ec6_c1bd),
    Pass::new("spline_poses_at_distance/vec2", poses_at_distance::<Vec2>, 0x5918_a0f4_75d3_ae84),
    Pass::new("spline_poses_at_distance/vec3", poses_at_distance::<Vec3>, 0xe3f0_734e_14f0_f151),
    Pass::new("advance_along", advance_along, 0x8b00_23ea_1423_8370),
    Pass::new("evaluate_curve", evaluate_curve, 0xa30d_eca7_db47_cd39),
];

fn points<T: Point + CurvePoint>(setup: &mut Setup) -> Trial {
    let spline = spline::<T>(&mut setup.random);
    let t = places(setup, spline.segment_count() as f32);
    Trial::expect(setup.output(), |i, _| spline.point(t[i]))
        .from(move |kernels, out| kernels.spline_points(&spline, &t, out))
}

fn poses<T: Point + CurvePoint>(setup: &mut Setup) -> Trial {
    let spline = spline::<T>(&mut setup.random);
    let t = places(setup, spline.segment_count() as f32);
    Trial::expect((setup.output(), setup.output()), |i, _| {
        (spline.point(t[i]), spline.direction(t[i]))
    })
    .from(move |kernels, (points, ways)| kernels.spline_poses(&spline, &t, points, ways))
}

fn points_at_distance<T: Point + CurvePoint>(setup: &mut Setup) -> Trial {
    let spline = spline::<T>(&mut setup.random);
    let distances = places(setup, spline.length());
    Trial::expect(setup.output(), |i, _| spline.point_at_distance(distances[i]))
        .from(move |kernels, out| kernels.spline_points_at_distance(&spline, &distances, out))
}

fn poses_at_distance<T: Point + CurvePoint>(setup: &mut Setup) -> Trial {
    let spline = spline::<T>(&mut setup.random);
    let distances = places(setup, spline.length());
    Trial::expect((setup.output(), setup.output()), |i, _| {
        (spline.point_at_distance(distances[i]), spline.direction_at_distance(distances[i]))
    })
    .from(move |kernels, (points, ways)| {
        kernels.spline_poses_at_distance(&spline, &distances, points, ways)
    })
}

fn advance_along(setup: &mut Setup) -> Trial {
    let spline = spline::<Vec2>(&mut setup.random);
    let distances = setup.state(|random| place(random, spline.length()));
    let (speeds, dt) = (setup.input(Random::point), setup.random.dt());
    Trial::expect(distances, |i, distance| spline.advance(distance, speeds[i], dt))
        .from(move |kernels, distances| kernels.advance_along(&spline, distances, &speeds, dt))
}

fn evaluate_curve(setup: &mut Setup) -> Trial {
    let random = &mut setup.random;
    let mut time = random.between(-1.0, 1.0);
    let key = |random: &mut Random| {
        // Keys that crowd together share a cell.
        time += if random.rarely(2) { 1e-5 } else { random.between(0.2, 2.0) };
        let [value, arriving, leaving] = [(); 3].map(|()| random.between(-9.0, 9.0));
        Keyframe::new(time, value, arriving, leaving)
    };
    let keys = several(random, key);
    let [before, after] = [(); 2].map(|()| random.pick(&[Wrap::Clamp, Wrap::Loop, Wrap::PingPong]));
    let curve = AnimationCurve::new(&keys).expect("the keys are sorted").with_wrap(before, after);

    let (first, last) = (keys[0].time, keys[keys.len() - 1].time);
    let times = setup.input(|random| {
        if random.rarely(4) { random.pick(&keys).time } else { first + place(random, last - first) }
    });
    Trial::expect(setup.output(), |i, _| curve.evaluate(times[i]))
        .from(move |kernels, out| kernels.evaluate_curve(&curve, &times, out))
}

/// Now and then with points doubled, which makes cusps and segments of no length.
fn spline<T: CurvePoint>(random: &mut Random) -> Spline<T> {
    let mut point = T::zeroed();
    let points = several(random, |random| {
        if !random.rarely(3) {
            floats_mut(&mut point).fill_with(|| random.between(-100.0, 100.0));
        }
        point
    });
    let ends = random.pick(&[Ends::Open, Ends::Closed]);
    let spline = if random.rarely(2) {
        Spline::catmull_rom(&points, ends)
    } else {
        Spline::centripetal_catmull_rom(&points, ends)
    };
    spline.expect("the points are finite")
}

/// Eight keys, or now and then as few as one.
fn several<T>(random: &mut Random, mut draw: impl FnMut(&mut Random) -> T) -> Vec<T> {
    let count = if random.rarely(3) { random.pick(&[1, 2, 3]) } else { 8 };
    (0..count).map(|_| draw(random)).collect()
}

fn places(setup: &mut Setup, end: f32) -> Data<f32> {
    setup.input(|random| place(random, end))
}

/// Draws from `0..end`, or now and then a joint, an end, or somewhere laps away.
fn place(random: &mut Random, end: f32) -> f32 {
    if random.rarely(3) {
        let laps = random.between(-4.0, 4.0);
        random.pick(&[0.0, 1.0, 2.0, end, end.next_down(), end.next_up(), end * laps])
    } else {
        random.number(0.0, end)
    }
}
