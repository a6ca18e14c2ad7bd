//! glam's and mint's values as arguments of a pass.

use std::fmt::Debug;

use swathe::data::{Element, FieldValue, Row, View, ViewMut};
use swathe::*;

use crate::support::all_kernels;

/// Values in which no two floats are equal.
fn values<T: Element>(len: usize) -> Vec<T> {
    let floats: Vec<f32> = (0..len * T::COMPONENTS).map(|index| (index as f32).sqrt()).collect();
    bytemuck::cast_slice(&floats).to_vec()
}

/// Calls `$check` with each of the listed element types and a pass that reads and writes it.
macro_rules! with_passes {
    ($check:ident: $($element:ty, $foreign:ty, $pass:ident;)+) => {$(
        $check::<$element, $foreign>(|kernels, a, b, mut out| with_passes!(@$pass kernels, a, b, &mut out));
    )+};
    (@lerp $kernels:ident, $a:ident, $b:ident, $out:expr) => { $kernels.lerp($a, $b, 0.25, $out) };
    (@$pass:ident $kernels:ident, $a:ident, $b:ident, $out:expr) => { $kernels.$pass($a, $b, $out) };
}

type Pass<T> = fn(Kernels, View<'_, T>, View<'_, T>, ViewMut<'_, T>);

/// Returns inputs, and what `pass` makes of them and the second of them, all converted.
fn case<T: Element + Input<T> + Row<T>, F: From<T>>(
    kernels: Kernels,
    pass: Pass<T>,
) -> [Vec<F>; 2] {
    let (inputs, mut out) = (values::<T>(70), values::<T>(70));
    pass(kernels, inputs.view(), inputs[1].view(), out.view_mut());
    [inputs, out].map(|values| values.into_iter().map(F::from).collect())
}

fn as_fields<T, F>(pass: Pass<T>)
where
    T: Element + Input<T> + Row<T>,
    F: FieldValue<T> + Input<T> + From<T> + PartialEq + Debug + Send + Sync,
{
    for kernels in all_kernels() {
        let [inputs, expected] = case::<T, F>(kernels, pass);
        let mut out = inputs.clone();
        let structs = Structs::new(&mut out);
        let read = Field::new(&inputs, |value| *value);
        pass(kernels, read.view(), inputs[1].view(), structs.field(|value| value).view_mut());
        assert_eq!(out, expected);
    }
}

#[cfg(feature = "glam")]
#[test]
fn glam_slices_pass_as_they_are() {
    fn as_slices<T, F>(pass: Pass<T>)
    where
        T: Element + Input<T> + Row<T>,
        F: Row<T> + Input<T> + From<T> + Copy + PartialEq + Debug,
    {
        for kernels in all_kernels() {
            let [inputs, expected] = case::<T, F>(kernels, pass);
            let mut out = inputs.clone();
            pass(kernels, inputs.view(), inputs[1].view(), out.view_mut());
            assert_eq!(out, expected);
        }
    }
    with_passes! { as_slices:
        Vec2, glam::Vec2, lerp;
        Vec3, glam::Vec3, lerp;
        Vec4, glam::Vec4, lerp;
        Quat, glam::Quat, mul_quats;
        Affine3, glam::Affine3, mul_matrices;
        Mat4, glam::Mat4, mul_matrices;
        Vec3, glam::Vec3A, lerp;
        Affine3, glam::Affine3A, mul_matrices;
    }
}

#[cfg(feature = "glam")]
#[test]
fn the_padding_of_glam_vectors_is_neither_used_nor_changed() {
    const PADDING: u32 = 0x7f80_0001;
    let odd: Mask = (0..21).map(|index| index % 2 == 1).collect();
    for kernels in all_kernels() {
        let mut points =
            [glam::Vec3A::from_vec4(glam::vec4(0.0, 3.0, 4.0, f32::from_bits(PADDING))); 21];
        kernels.advance(&mut points, Vec3::Y, 1.0);
        kernels.advance(&mut points.view_mut().only(&odd), Vec3::X, 1.0);
        for (index, quad) in bytemuck::cast_slice::<_, [f32; 4]>(&points).iter().enumerate() {
            assert_eq!(
                (&quad[..3], quad[3].to_bits()),
                (&[(index % 2) as f32, 4.0, 4.0][..], PADDING)
            );
        }
    }
}

#[cfg(feature = "glam")]
#[test]
fn glam_values_are_fields() {
    with_passes! { as_fields:
        Vec2, glam::Vec2, lerp;
        Vec3, glam::Vec3, lerp;
        Vec3, glam::Vec3A, lerp;
        Vec4, glam::Vec4, lerp;
        Quat, glam::Quat, mul_quats;
        Affine3, glam::Affine3, mul_matrices;
        Affine3, glam::Affine3A, mul_matrices;
        Mat4, glam::Mat4, mul_matrices;
    }
}

#[cfg(feature = "glam")]
#[test]
fn a_call_on_glam_types_needs_no_annotation() {
    let mut positions = vec![glam::Vec3::splat(4.0); 20];
    Kernels::detect().damp_half_life(&mut positions, glam::Vec3A::ZERO, 1.0, 1.0);
    assert_eq!(positions, [glam::Vec3::splat(2.0); 20]);
}

#[cfg(feature = "mint")]
#[test]
fn mint_values_are_fields() {
    with_passes! { as_fields:
        Vec2, mint::Vector2<f32>, lerp;
        Vec2, mint::Point2<f32>, lerp;
        Vec3, mint::Vector3<f32>, lerp;
        Vec3, mint::Point3<f32>, lerp;
        Vec4, mint::Vector4<f32>, lerp;
        Quat, mint::Quaternion<f32>, mul_quats;
        Affine3, mint::ColumnMatrix3x4<f32>, mul_matrices;
        Affine3, mint::RowMatrix3x4<f32>, mul_matrices;
        Mat4, mint::ColumnMatrix4<f32>, mul_matrices;
        Mat4, mint::RowMatrix4<f32>, mul_matrices;
    }
}
