//! Each kind of container reaches a pass as the right values.

use swathe::data::ColumnsMut;
use swathe::lanes::Vec3x8;
use swathe::{Columns, Input, Kernels, Mat4, Output, Vec3, Vec3Batch};

fn points() -> Vec<Vec3> {
    (0..24).map(|i| Vec3::new(i as f32, 1.0, -2.0 * i as f32)).collect()
}

fn read(input: impl Input<Vec3>) -> Vec<Vec3> {
    let mut out = vec![Vec3::ZERO; 24];
    Kernels::detect().transform_points(&Mat4::IDENTITY, input, &mut out);
    out
}

fn write(output: &mut (impl Output<Vec3> + ?Sized)) {
    Kernels::detect().transform_points(&Mat4::IDENTITY, &points(), output);
}

#[test]
fn every_container_is_read() {
    let batch: Vec3Batch = points().into_iter().collect();
    let arrays: Vec<[f32; 3]> = points().into_iter().map(Vec3::to_array).collect();
    let columns = Columns::new(batch.columns()).unwrap();
    let packets: Box<[Vec3x8]> = batch.to_packets().into();
    for values in [read(&batch), read(&arrays), read(columns), read(&packets), read(&packets[..])] {
        assert_eq!(values, points());
    }
    assert_eq!(read(Vec3::Y), [Vec3::Y; 24]);
}

#[test]
fn every_container_is_written() {
    let mut arrays = [[0.0; 3]; 24];
    write(&mut arrays);
    assert_eq!(read(arrays), points());

    let mut packets = vec![Vec3x8::default(); 3];
    write(&mut packets[..]);
    assert_eq!(read(&packets), points());

    let (mut x, mut y, mut z) = (vec![0.0; 24], vec![0.0; 24], vec![0.0; 24]);
    let mut columns = ColumnsMut::new([&mut x, &mut y, &mut z]).unwrap();
    write(&mut columns);
    assert_eq!(read(&columns), points());
    assert_eq!([x[5], y[5], z[5]], [5.0, 1.0, -10.0]);
}

#[test]
fn uneven_columns_are_refused() {
    let error = ColumnsMut::<Vec3>::new([&mut [0.0; 2], &mut [0.0; 3], &mut [0.0; 2]]).unwrap_err();
    assert_eq!((error.column, error.len, error.expected), (1, 3, 2));
}

#[test]
fn the_halves_of_a_batch_go_to_two_threads() {
    let mut batch = Vec3Batch::zeros(24);
    let (mut front, mut back) = batch.slice_mut(..).split_at(11);
    let (kernels, points) = (Kernels::detect(), points());
    std::thread::scope(|scope| {
        scope.spawn(|| kernels.transform_points(&Mat4::IDENTITY, &points[..11], &mut front));
        scope.spawn(|| kernels.transform_points(&Mat4::IDENTITY, &points[11..], &mut back));
    });
    assert_eq!(batch.to_vec(), points);
}

/// `Circle` has three floats too, but an array does not stand for it.
#[test]
fn three_floats_still_say_which_type_a_call_is_for() {
    let mut lengths = [0.0];
    swathe::Kernels::detect().length(&[[0.0, 3.0, 4.0]], &mut lengths);
    assert_eq!(lengths, [5.0]);
}
