//! Passes over the caller's own structs.

use swathe::{Field, Mask, Mat4, Output, Quat, Structs, Vec3};

use crate::support::all_kernels;

/// Padded, in no fixed order, with a field that owns memory.
#[derive(Clone, Debug, PartialEq)]
struct Ship {
    flag: u8,
    position: glam::Vec3A,
    name: String,
    heading: glam::Quat,
    port: [f32; 3],
}

fn fleet(len: usize) -> Vec<Ship> {
    let ship = |index: usize| Ship {
        flag: index as u8,
        position: glam::Vec3A::splat(index as f32),
        name: index.to_string(),
        heading: glam::Quat::IDENTITY,
        port: [1.0, -(index as f32), 3.0],
    };
    (0..len).map(ship).collect()
}

#[test]
fn one_field_follows_another_and_the_rest_stay() {
    let north = Quat::from_rotation_y(1.0);
    for kernels in all_kernels() {
        let (mut ships, mut expected) = (fleet(1234), fleet(1234));
        for ship in &mut expected {
            let moved = Vec3::from(ship.position.to_array()).damp(ship.port.into(), 5.0, 0.1);
            ship.position = moved.to_array().into();
            ship.heading = glam::Quat::from_array(Quat::IDENTITY.damp(north, 5.0, 0.1).to_array());
        }

        let structs = Structs::new(&mut ships);
        let mut positions = structs.field(|ship| ship.position.as_mut());
        kernels.damp(&mut positions, structs.field(|ship| &mut ship.port), 5.0, 0.1);
        let mut headings = structs.field_with(
            |ship| ship.heading.to_array(),
            |ship, heading| ship.heading = glam::Quat::from_array(heading),
        );
        kernels.damp(&mut headings, north, 5.0, 0.1);
        assert_eq!(ships, expected);
    }
}

/// An engine that tracks changes must not see the other rows touched.
#[test]
fn rows_outside_a_limit_are_not_reached() {
    let changed: Mask =
        (0..700).map(|index| index % 7 == 0 || (128..256).contains(&index)).collect();
    for kernels in all_kernels() {
        let mut visits: Vec<(usize, u32)> = (0..700).map(|index| (index, 0)).collect();
        let indices: Vec<usize> = (0..700).collect();
        let points = Field::new(&indices, |&index| {
            assert!(changed.contains(index));
            Vec3::X
        });
        let structs = Structs::new(&mut visits);
        let mut out = structs
            .field_with(|_| -> Vec3 { unreachable!("an output is not read") }, |row, _| row.1 += 1);
        kernels.transform_points(&Mat4::IDENTITY, points, &mut out.view_mut().only(&changed));
        assert!(visits.iter().all(|&(index, count)| count == u32::from(changed.contains(index))));
    }
}

#[test]
fn a_limit_ends_with_a_truncated_view() {
    let odd: Mask = (0..100).map(|index| index % 2 == 1).collect();
    for kernels in all_kernels() {
        let mut values = [8.0; 100];
        kernels.damp_half_life(&mut values.view_mut().only(&odd).truncate(70), 0.0, 1.0, 1.0);
        assert_eq!(
            values,
            std::array::from_fn(|index| if index % 2 == 1 && index < 70 { 4.0 } else { 8.0 })
        );
    }
}

#[test]
#[should_panic = "only: lengths differ: it writes 3 entities, but an argument has 4"]
fn a_limit_must_have_the_right_length() {
    let _ = Output::<f32>::view_mut(&mut [0.0; 3]).only(&Mask::new(4));
}
