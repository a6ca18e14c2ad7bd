//! Draw keys: their order, their bits, and materials that do not fit.

use swathe::{DrawKeys, Kernels, Mask, Output, Picked, SortOrder, Sorter, Vec3};
use swathe_catalogue::Random;

use crate::support::{Spawn, all_kernels, panic_of};

const COUNTS: [u32; 6] = [1, 2, 256, 257, 65_536, u32::MAX];

fn at(depth: f32) -> Vec3 {
    Vec3::Z * depth
}

#[test]
fn opaque_keys_hold_any_number_of_materials() {
    for count in COUNTS {
        let opaque = DrawKeys::opaque(Vec3::ZERO, Vec3::Z, count);
        for material in [0, count - 1] {
            for depth in [-3.0, 0.0, 1e30, f32::NAN] {
                assert_eq!(opaque.material(opaque.key(material, at(depth))), material);
            }
        }
        if count <= 65_536 {
            let rising = [-5.0, 0.0, 100.0, 100.0 * (1.0 + 1.0 / 128.0), f32::NAN].map(at);
            assert!(rising.map(|point| opaque.key(0, point)).is_sorted_by(|a, b| a < b));
        }
    }
    assert_eq!(DrawKeys::opaque(Vec3::ZERO, Vec3::Z, 200).key(3, at(1.0)), 0x03bf_8000);
}

#[test]
fn blended_keys_put_the_farthest_first_for_any_number_of_materials() {
    let points = [100.1, f32::NAN, 100.4, -2.0, 100.1_f32.next_up(), 100.4].map(at);
    for (kernels, count) in all_kernels().flat_map(|kernels| COUNTS.map(|count| (kernels, count))) {
        let (recipe, last) = (DrawKeys::blended(Vec3::ZERO, Vec3::Z, count), count - 1);
        let (materials, mut keys) = ([0, 0, last / 2, 0, last, last], vec![0; 6]);
        kernels.draw_keys(&recipe, &materials, &points, &mut keys);
        let (mut sorter, mut list) = (Sorter::new(kernels), [0, 1, 2, 3, 4, 5]);
        sorter.sort(&keys, SortOrder::Ascending, &mut list);
        assert_eq!(list, [2, 5, 4, 0, 3, 1]);
        let drawn = sorter
            .runs(|key| recipe.material(key))
            .flat_map(|(material, run)| run.map(move |_| material));
        assert!(drawn.eq(list.map(|entity| materials[entity as usize])));
    }
}

#[test]
fn a_long_list_has_the_blended_keys_of_single_values() {
    let random = &mut Random::new(5, true);
    let recipe = DrawKeys::blended(Vec3::ONE, Vec3::Y, 70_000);
    let (materials, points): (Vec<u32>, Vec<Vec3>) =
        (0..500).map(|_| (random.bits() % 70_000, random.point::<Vec3>())).unzip();
    let list: Vec<u32> = (0..33_333).map(|_| random.bits() % 500).collect();
    let expected =
        list.iter().map(|&entity| recipe.key(materials[entity as usize], points[entity as usize]));
    for kernels in [Kernels::detect(), Kernels::detect().with_threads(&Spawn(3))] {
        let mut keys = vec![0; list.len()];
        kernels.draw_keys(
            &recipe,
            Picked::new(&materials, &list),
            Picked::new(&points, &list),
            &mut keys,
        );
        assert!(expected.clone().eq(keys));
    }
}

#[test]
fn a_material_that_does_not_fit_is_named_before_any_key_is_written() {
    let kernels = Kernels::detect();
    for count in [0, 1, 2, 3, 200, u32::MAX] {
        let opaque = DrawKeys::opaque(Vec3::ZERO, Vec3::Z, count);
        let blended = DrawKeys::blended(Vec3::ZERO, Vec3::Z, count);
        let end = format!("{count}, but the keys were made for {count} materials");
        let single = format!("DrawKeys::key: the material is {end}");
        assert_eq!(panic_of(|| _ = opaque.key(count, Vec3::Z)), single);
        assert_eq!(panic_of(|| _ = blended.key(count, Vec3::Z)), single);

        let (mut materials, list) = ([0; 150], Vec::from_iter(0..150));
        let entity = if count == 0 { 0 } else { 149 };
        materials[entity] = count;
        let (mut narrow, mut wide) = ([7; 150], [7; 150]);
        let picked = Picked::new(&materials, &list);
        for (entity, message) in [
            (entity, panic_of(|| kernels.draw_keys(&opaque, &materials, Vec3::Z, &mut narrow))),
            (entity, panic_of(|| kernels.draw_keys(&opaque, picked, Vec3::Z, &mut narrow))),
            (0, panic_of(|| kernels.draw_keys(&opaque, count, Vec3::Z, &mut narrow))),
            (entity, panic_of(|| kernels.draw_keys(&blended, &materials, Vec3::Z, &mut wide))),
            (entity, panic_of(|| kernels.draw_keys(&blended, picked, Vec3::Z, &mut wide))),
        ] {
            assert_eq!(message, format!("draw_keys: entity {entity} has the material {end}"));
        }
        assert_eq!((narrow, wide), ([7; 150], [7; 150]));
    }
}

#[test]
fn an_entity_that_a_limit_leaves_out_needs_no_material() {
    let (recipe, mut keys) = (DrawKeys::opaque(Vec3::ZERO, Vec3::Z, 2), [7; 2]);
    let second = Mask::from_iter([false, true]);
    Kernels::detect().draw_keys(&recipe, &[9, 1], Vec3::Z, &mut keys.view_mut().only(&second));
    assert_eq!(keys, [7, recipe.key(1, Vec3::Z)]);
}
