//! Passes over the caller's own structs.

use swathe::{Field, Kernels, Mask, Mat4, Output, Quat, Structs, Vec3};

use crate::support::{Cases, all_kernels, cases};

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

/// They are long enough to be locked in several stretches, and the limit crosses those.
#[test]
fn two_fields_of_one_slice_run_on_threads() {
    let len = if cases() == Cases::Few { 33_001 } else { 70_001 };
    let chosen: Mask = (0..len).map(|index| index % 5 == 0 || index % 9000 > 4000).collect();
    let (mut ships, mut expected) = (fleet(len), fleet(len));
    for index in (0..len).chain(chosen.iter_ones()) {
        let ship = &mut expected[index];
        ship.position += glam::Vec3A::from(ship.port) * 0.5;
    }

    let (kernels, structs) =
        (Kernels::detect().with_threads(&crate::support::Spawn(3)), Structs::new(&mut ships));
    let (mut positions, ports) =
        (structs.field(|ship| ship.position.as_mut()), structs.read_only(|ship| ship.port));
    kernels.advance::<Vec3>(&mut positions, &ports, 0.5);
    kernels.advance::<Vec3>(&mut positions.view_mut().only(&chosen), &ports, 0.5);
    assert!(ships == expected);
}

#[test]
#[should_panic = "a closure of a field ran a pass on the same `Structs`"]
fn a_pass_within_a_closure_of_the_same_structs_panics() {
    let (kernels, mut ships) = (Kernels::detect(), fleet(3));
    let structs = Structs::new(&mut ships);
    let centre = structs
        .read_only(|_| kernels.bounds(structs.field(|ship| &mut ship.port)).unwrap().center());
    let _ = kernels.bounds(centre);
}

#[test]
fn a_gather_serves_each_item_once() {
    for len in [0, 1, 127, 128, 129, 700] {
        let mut tables: Vec<Vec<Ship>> = fleet(len).chunks(5).map(<[Ship]>::to_vec).collect();
        let mut calls = 0;
        let query = tables.iter_mut().flatten().map(|ship| (&mut ship.position, &ship.port));
        Structs::gather(query, |rows| {
            Kernels::detect().advance::<Vec3>(
                &mut rows.field(|row| row.0.as_mut()),
                rows.read_only(|row| *row.1),
                1.0,
            );
            calls += 1;
        });
        let mut expected = fleet(len);
        expected.iter_mut().for_each(|ship| ship.position += glam::Vec3A::from(ship.port));
        assert_eq!((tables.concat(), calls), (expected, len.div_ceil(128)));
    }
}

#[test]
fn a_mask_is_copied_into_gathered_items() {
    let mut units: Vec<(f32, bool)> = (0..300).map(|index| ((index % 7) as f32, false)).collect();
    let mut dead = Mask::new(0);
    Structs::gather(&mut units, |rows| {
        dead.resize(rows.len(), false);
        Kernels::detect().at_most(rows.read_only(|unit| unit.0), 0.0, &mut dead);
        rows.for_each(|index, unit| unit.1 = dead.contains(index));
    });
    assert!(units.iter().all(|&(health, is_dead)| is_dead == (health == 0.0)));
}
