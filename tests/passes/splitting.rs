//! Disjoint parts for the caller's own threads.

use std::thread;

use swathe::{Cone, Input, Kernels, Mask, MaskOutput, Mat4, Output, Vec3, Vec3Batch};
use swathe_catalogue::Random;

fn points(len: usize) -> Vec3Batch {
    let mut random = Random::new(5, true);
    (0..len).map(|_| random.point::<Vec3>()).filter(|point| point.is_finite()).collect()
}

#[test]
fn chunks_on_threads_give_what_one_call_gives() {
    let (kernels, local) = (Kernels::detect(), points(1000));
    let (model, cone) = (Mat4::IDENTITY, Cone::new(Vec3::ZERO, Vec3::Y, 1.0, 90.0).unwrap());
    let (mut world, mut seen) = (Vec3Batch::zeros(local.len()), Mask::new(local.len()));
    thread::scope(|scope| {
        let parts = local.slice(..).chunks(192).zip(world.slice_mut(..).chunks(192));
        for ((local, mut world), mut seen) in parts.zip(seen.view_mut().chunks(192)) {
            scope.spawn(move || {
                kernels.transform_points(&model, local, &mut world);
                kernels.points_in_cone(&cone, &world, &mut seen);
            });
        }
    });
    assert_eq!(world, local);
    assert_eq!(seen, local.iter().map(|point| cone.contains(point)).collect());
}

#[test]
fn views_of_any_layout_split() {
    let local = points(300);
    let (packets, mut out) = (local.to_packets(), vec![Vec3::ZERO; local.len()]);
    let (front, back) = packets.view().truncate(local.len()).split_at(128);
    let (mut front_out, mut back_out) = out.view_mut().split_at(128);
    thread::scope(|scope| {
        scope.spawn(|| Kernels::detect().transform_points(&Mat4::IDENTITY, front, &mut front_out));
        scope.spawn(|| Kernels::detect().transform_points(&Mat4::IDENTITY, back, &mut back_out));
    });
    assert_eq!(out, local.to_vec());
}

#[test]
#[should_panic = "cannot split 100 entities at 10"]
fn a_mask_splits_only_between_words() {
    let _ = Mask::new(100).view_mut().split_at(10);
}

#[test]
#[should_panic = "a job panicked on a thread that was lent to swathe"]
fn a_host_that_catches_a_panic_does_not_hide_it() {
    struct Forgiving;

    impl swathe::Threads for Forgiving {
        fn count(&self) -> usize {
            2
        }

        fn run(&self, _: usize, job: &(dyn Fn() + Sync)) {
            _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(job));
        }
    }

    let indices = Vec::from_iter(0..40_000);
    let powers =
        swathe::Field::new(
            &indices,
            |&index| if index == 9 { panic!("a bad entity") } else { 0.0 },
        );
    swathe::Kernels::detect().with_threads(&Forgiving).exp(powers, &mut vec![0.0; indices.len()]);
}
