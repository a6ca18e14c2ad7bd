//! Kernels written outside the library, beside the built-in passes of the same arithmetic.

use swathe::{
    Batch, Cone, Input, Kernel, Kernels, Lanes, Mask, Output, Quat, QuatxN, Vec3, Vec3xN, kernel,
};
use swathe_catalogue::Random;

use crate::{LEN, compare, draw};

kernel! {
    struct Rotate;

    fn apply(&self, rotation: Quat, vector: Vec3, out: &mut Vec3) {
        *out = rotation * vector;
    }
}

/// [`Rotate`], written by hand and not inlined.
#[derive(Clone, Copy)]
struct RotateOutOfLine;

impl Kernel for RotateOutOfLine {
    type In = (Quat, Vec3);
    type Out = Vec3;

    #[inline(never)]
    fn apply<L: Lanes>(&self, input: (QuatxN<L>, Vec3xN<L>), out: &mut Vec3xN<L>) {
        Rotate.apply(input, out);
    }
}

kernel! {
    struct Slerp;

    heavy fn apply(&self, from: Quat, to: Quat, t: f32, out: &mut Quat) {
        *out = from.slerp(to, t);
    }
}

kernel! {
    struct InCone { cone: Cone }

    fn apply(&self, point: Vec3, inside: &mut bool) {
        *inside = point.is_in_cone(&self.cone);
    }
}

pub fn report(kernels: Kernels) {
    report_on::<Batch<Vec3>, Batch<Quat>>(kernels, "columns");
    report_on::<Vec<Vec3>, Vec<Quat>>(kernels, "slices");
}

fn report_on<Vectors, Rotations>(kernels: Kernels, layout: &str)
where
    Vectors: FromIterator<Vec3> + Input<Vec3> + Output<Vec3> + Clone,
    Rotations: FromIterator<Quat> + Input<Quat> + Output<Quat> + Clone,
{
    let vectors: Vectors = draw(LEN, 1, Random::point);
    let [from, to]: [Rotations; 2] = [2, 3].map(|seed| draw(LEN, seed, Random::rotation));
    let t: Vec<f32> = draw(LEN, 4, |random| random.between(0.0, 1.0));

    let [mut a, mut b, mut c] = [(); 3].map(|()| vectors.clone());
    compare(
        &format!("rotate_vectors, {layout}"),
        LEN,
        &mut [
            ("built in", &mut || kernels.rotate_vectors(&from, &vectors, &mut a)),
            ("kernel", &mut || kernels.run(&Rotate, (&from, &vectors), &mut b)),
            ("kernel, not inlined", &mut || {
                kernels.run(&RotateOutOfLine, (&from, &vectors), &mut c)
            }),
        ],
    );

    let (mut a, mut b) = (from.clone(), from.clone());
    compare(
        &format!("slerp, {layout}"),
        LEN,
        &mut [
            ("built in", &mut || kernels.slerp(&from, &to, &t, &mut a)),
            ("kernel", &mut || kernels.run(&Slerp, (&from, &to, &t), &mut b)),
        ],
    );

    let cone = Cone::new(Vec3::ZERO, Vec3::Z, 0.7, 50.0).expect("it is an ordinary cone");
    let (cone, mut a, mut b) = (std::hint::black_box(cone), Mask::new(LEN), Mask::new(LEN));
    compare(
        &format!("points_in_cone, {layout}"),
        LEN,
        &mut [
            ("built in", &mut || kernels.points_in_cone(&cone, &vectors, &mut a)),
            ("kernel", &mut || kernels.run(&InCone { cone }, &vectors, &mut b)),
        ],
    );
}
