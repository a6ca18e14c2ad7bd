//! The program whose names are fixed.

use swathe::{Backend, Cone, Kernels, Mask, Mat4, Quat, Vec3, Vec3Batch};

#[test]
fn the_fixed_names_work_together() -> Result<(), Box<dyn std::error::Error>> {
    fn shareable<T: Copy + Send + Sync>(value: T) -> T {
        value
    }
    let kernels = shareable(Kernels::detect());
    assert_eq!(Kernels::with_backend(Backend::Scalar)?.backend(), Backend::Scalar);
    let backends: Vec<Backend> = Backend::available().collect();
    assert_eq!(backends.last(), Some(&kernels.backend()));

    let points: Vec<Vec3> = (0..100).map(|step| Vec3::Z * step as f32).collect();
    let model =
        Mat4::from_scale_rotation_translation(Vec3::ONE, Quat::from_rotation_y(0.5), Vec3::X);
    let local: Vec3Batch = points.iter().copied().collect();
    let (mut world, mut plain_out) = (Vec3Batch::zeros(local.len()), points.clone());
    kernels.transform_points(&model, &local, &mut world);
    kernels.transform_points(&model, &points[..], &mut plain_out[..]);
    assert_eq!(world.to_vec(), plain_out);

    let mut followers = local.clone();
    kernels.damp(&mut followers, &world, 5.0, 0.1);
    assert_eq!(followers.get(99), Some(points[99].damp(plain_out[99], 5.0, 0.1)));

    let cone = Cone::new(Vec3::X, Vec3::Z, 0.6, 9.5)?;
    let mut seen = Mask::new(world.len());
    kernels.points_in_cone(&cone, &world, &mut seen);
    assert!(seen.iter_ones().eq(0..10));
    assert!(seen.iter_ones().all(|index| cone.contains(world.get(index).unwrap())));
    Ok(())
}
