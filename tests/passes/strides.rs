//! Fields by name. The cross-checks run every pass on one; these cover the ways of naming them.

use swathe::{
    Aabb, Affine3, Batch, Kernels, Mask, Output, Picked, Quat, Transform, Vec2, Vec3, fields,
};
use swathe_catalogue::Random;

use crate::support::{Spawn, all_kernels};

#[derive(Clone, Debug, PartialEq)]
struct Ship {
    flag: u8,
    scale: [f32; 3],
    name: String,
    rotation: Quat,
    fuel: f32,
    hull: Hull,
    translation: Vec3,
    chart: (u16, Vec2),
}

#[derive(Clone, Debug, PartialEq)]
struct Hull {
    max: Vec3,
    crew: u32,
    min: [f32; 3],
}

impl Ship {
    fn transform(&self) -> Transform {
        Transform {
            translation: self.translation,
            rotation: self.rotation,
            scale: self.scale.into(),
        }
    }
}

fn fleet(len: usize) -> Vec<Ship> {
    let mut random = Random::new(len as u64, false);
    let ship = |index: usize| Ship {
        flag: index as u8,
        scale: random.point::<Vec3>().into(),
        name: index.to_string(),
        rotation: random.rotation(),
        fuel: random.between(0.0, 9.0),
        hull: Hull { max: random.point(), crew: index as u32, min: [-200.0; 3] },
        translation: random.point(),
        chart: (7, random.point()),
    };
    (0..len).map(ship).collect()
}

const LENGTHS: [usize; 8] = [0, 1, 4, 7, 8, 17, 64, 203];

#[test]
fn several_fields_of_one_slice_share_a_call() {
    for (kernels, len) in all_kernels().flat_map(|kernels| LENGTHS.map(|len| (kernels, len))) {
        let (mut ships, mut expected) = (fleet(len), fleet(len));
        for ship in &mut expected {
            ship.translation = ship.translation.damp(ship.hull.max, ship.fuel, 0.1);
            ship.chart.1 = ship.chart.1.normalize();
            ship.fuel = ship.hull.max.length();
        }
        let (mut places, goals, mut fuel, mut charts) =
            fields!(&mut ships, Ship { translation, hull.max, fuel, chart.1 });
        kernels.damp(&mut places, &goals, &fuel, 0.1);
        kernels.normalize_in_place(&mut charts);
        kernels.length(&goals, &mut fuel);
        assert_eq!(ships, expected);
    }
}

#[test]
fn fields_join_by_their_names() {
    let (pivot, turn) = (Vec3::X, Quat::from_rotation_y(1.0));
    for (kernels, len) in all_kernels().flat_map(|kernels| LENGTHS.map(|len| (kernels, len))) {
        let (mut ships, mut expected) = (fleet(len), fleet(len));
        let mut maps = Batch::filled(len, Affine3::ZERO);
        kernels.to_affines(
            fields!(&ships, Ship { scale, rotation, translation } as Transform),
            &mut maps,
        );
        assert!(maps.iter().eq(ships.iter().map(|ship| ship.transform().to_affine3())));

        for ship in &mut expected {
            let mut swung = ship.transform();
            swung.rotate_around(pivot, turn);
            (ship.translation, ship.rotation) = (swung.translation, swung.rotation);
        }
        let mut all = fields!(&mut ships, Ship { translation, rotation, scale } as Transform);
        kernels.rotate_around(&mut all, pivot, turn);
        assert_eq!(ships, expected);

        let mut hulls = Vec::from_iter(ships.into_iter().map(|ship| ship.hull));
        kernels.shift_origin(&mut fields!(&mut hulls, Hull { min, max } as Aabb), Vec3::ONE);
        for (hull, ship) in hulls.iter().zip(&expected) {
            assert_eq!(
                *hull,
                Hull { min: [-201.0; 3], max: ship.hull.max - Vec3::ONE, ..ship.hull }
            );
        }
    }
}

#[test]
fn strides_take_limits_lists_and_threads() {
    let (kernels, len) = (Kernels::detect().with_threads(&Spawn(3)), 40_001);
    let awake: Mask = (0..len).map(|index| index % 5 == 0 || index > 30_000).collect();
    let (mut ships, mut expected) = (fleet(len), fleet(len));
    for index in awake.iter_ones() {
        expected[index].translation = expected[index].translation.advance(Vec3::Y, 2.0);
    }
    kernels.advance(&mut fields!(&mut ships, Ship { translation }).only(&awake), Vec3::Y, 2.0);
    assert_eq!(ships, expected);

    let (crews, mut picked) = (fields!(&ships, Ship { hull.crew }), [0; 3]);
    kernels.gather(Picked::new(&crews, &[9, 40_000, 2]), &[2, 1, 0], &mut picked.view_mut());
    assert_eq!(picked, [2, 40_000, 9]);
}

#[test]
fn a_field_that_fills_its_struct_is_a_slice() {
    struct Position(Vec3);
    let mut positions = [3.0, 0.0].map(|x| Position(Vec3::X * x));
    Kernels::detect().normalize_in_place(&mut fields!(&mut positions, Position { 0 }));
    assert_eq!(positions.map(|position| position.0), [Vec3::X, Vec3::ZERO]);
}

#[test]
fn fields_join_under_other_names_from_a_guard() {
    let (kernels, ships) = (Kernels::detect(), std::cell::RefCell::new(fleet(21)));
    kernels.shift_origin(
        &mut fields!(&mut ships.borrow_mut(), Ship { translation: max, hull.min: min } as Aabb),
        Vec3::ONE,
    );
    let bounds = kernels.bounds(fields!(&ships.borrow(), Ship { translation }));
    assert_eq!(
        bounds,
        Aabb::from_points(fleet(21).iter().map(|ship| ship.translation - Vec3::ONE))
    );
    assert!(ships.borrow().iter().all(|ship| ship.hull.min == [-201.0; 3]));
}
