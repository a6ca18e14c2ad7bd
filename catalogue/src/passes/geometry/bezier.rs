use swathe::data::{Element, View};
use swathe::geometry::{CurvePoint, Point};
use swathe::{CubicBezier, Kernels, Vec2, Vec3};

use crate::data::Data;
use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("bezier_points/vec2", on_one_curve::<Vec2>, 0x6dd6_87d4_6f46_41af),
    Pass::new("bezier_points/vec3", on_one_curve::<Vec3>, 0xe785_0fe5_06e8_e02a),
    Pass::new("bezier_points/vec2/each", |setup| on_curves::<Vec2>(setup, CubicBezier::point, |k, c, t, out| k.bezier_points(c, t, out)), 0xad03_7517_ce1b_dc87),
    Pass::new("bezier_points/vec3/each", |setup| on_curves::<Vec3>(setup, CubicBezier::point, |k, c, t, out| k.bezier_points(c, t, out)), 0x3c4c_2cd5_a0c9_0c9c),
    Pass::new("bezier_tangents/vec2", |setup| on_curves::<Vec2>(setup, CubicBezier::tangent, |k, c, t, out| k.bezier_tangents(c, t, out)), 0xe0c1_7e17_f433_df78),
    Pass::new("bezier_tangents/vec3", |setup| on_curves::<Vec3>(setup, CubicBezier::tangent, |k, c, t, out| k.bezier_tangents(c, t, out)), 0xa80d_8003_4724_0f03),
    Pass::new("bezier_directions/vec2", |setup| on_curves::<Vec2>(setup, CubicBezier::direction, |k, c, t, out| k.bezier_directions(c, t, out)), 0x211e_97e1_dbe2_645e),
    Pass::new("bezier_directions/vec3", |setup| on_curves::<Vec3>(setup, CubicBezier::direction, |k, c, t, out| k.bezier_directions(c, t, out)), 0x4c7f_28fa_a069_c15c),
];

type Single<T> = fn(&CubicBezier<T>, f32) -> T;
type Call<T> = fn(Kernels, &Data<CubicBezier<T>>, &Data<f32>, &mut Data<T>);

fn on_one_curve<T>(setup: &mut Setup) -> Trial
where
    T: Point<Curve = CubicBezier<T>> + CurvePoint,
    CubicBezier<T>: Element,
{
    let (curve, t) = (curve::<T>(&mut setup.random), setup.input(parameter));
    Trial::expect(setup.output(), |i, _| curve.point(t[i]))
        .from(move |kernels, out| kernels.bezier_points(View::shared(curve), &t, out))
}

fn on_curves<T: Element>(setup: &mut Setup, single: Single<T>, call: Call<T>) -> Trial
where
    CubicBezier<T>: Element,
{
    let (curves, t) = (setup.input(curve), setup.input(parameter));
    Trial::expect(setup.output(), |i, _| single(&curves[i], t[i]))
        .from(move |kernels, out| call(kernels, &curves, &t, out))
}

/// Now and then with points doubled, up to all four.
fn curve<T: Element>(random: &mut Random) -> CubicBezier<T> {
    let mut points: [T; 4] = [(); 4].map(|()| random.point());
    for index in 1..4 {
        if random.rarely(3) {
            points[index] = points[index - 1];
        }
    }
    CubicBezier { points }
}

fn parameter(random: &mut Random) -> f32 {
    if random.rarely(3) {
        random.pick(&[0.0, 0.5, 1.0, -2.0, 3.0])
    } else {
        random.number(0.0, 1.0)
    }
}
