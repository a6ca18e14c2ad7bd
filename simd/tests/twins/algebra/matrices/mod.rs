//! The packets of matrices, and what is built from them.

mod algebra;
mod compose;
mod transform;

use swathe_scalar::{Affine3, Mat3, Mat4, Quat, Transform, Vec3, Vec4};

use crate::support::Random;

twin_type!(Mat3 => swathe_simd::Mat3xN<L>);
twin_type!(Affine3 => swathe_simd::Affine3xN<L>);
twin_type!(Transform => swathe_simd::TransformxN<L>);

/// A transform whose scales are now and then zero, and whose rotation is now and then none.
fn transform(random: &mut Random) -> Transform {
    let rotation = if random.rarely(4) { Quat::IDENTITY } else { random.any::<Quat>().normalize() };
    let scale = [(); 3].map(|()| if random.rarely(4) { 0.0 } else { random.around(-4.0, 4.0) });
    Transform { translation: random.any(), rotation, scale: scale.into() }
}

/// Any matrix, or a placement; now and then with columns that are dependent, or nearly so, or on
/// the axes.
fn mat4(random: &mut Random) -> Mat4 {
    let mut matrix: Mat4 =
        if random.bits() >> 31 == 0 { random.any() } else { transform(random).into() };
    if random.rarely(4) {
        // A turned child of a long, thin parent.
        let turn = Mat4::from_quat(random.any::<Quat>().normalize());
        matrix = turn * Mat4::from_scale(Vec3::new(1.0, 0.03, 0.03)) * matrix;
    }
    for index in 0..3 {
        if random.rarely(8) {
            let gap = 10_f32.powf(random.between(-9.0, 0.0));
            *matrix.col_mut(index) = matrix.col((index + 1) % 3) + random.any::<Vec4>() * gap;
        } else if random.rarely(8) {
            *matrix.col_mut(index) = Vec3::AXES[random.bits() as usize % 3].extend(0.0);
        }
    }
    matrix
}

fn mat3(random: &mut Random) -> Mat3 {
    Mat3::from_mat4(mat4(random))
}

fn affine3(random: &mut Random) -> Affine3 {
    Affine3::from_mat4(mat4(random))
}
