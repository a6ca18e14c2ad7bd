//! Sorting, runs and packing by a list: what the catalogue's entries leave out.

use std::cmp::Ordering;
use std::fmt::Debug;

use swathe::draw::{Keys, SortKey};
use swathe::{Affine3, Batch, Kernels, Mask, MatrixLayout, Picked, Slots, SortOrder, Sorter, Vec3};
use swathe_catalogue::Random;

use crate::support::{Cases, all_kernels, cases};

fn lengths() -> impl Iterator<Item = usize> {
    [0, 1, 2, 17, 192, 193, 700, 5000]
        .into_iter()
        .filter(|&len| len < 1000 || cases() != Cases::Few)
}

fn directed(order: SortOrder, ordering: Ordering) -> Ordering {
    if order == SortOrder::Ascending { ordering } else { ordering.reverse() }
}

const ORDERS: [SortOrder; 2] = [SortOrder::Ascending, SortOrder::Descending];

#[test]
fn depths_sort_stably_either_way_with_nan_last() {
    let random = &mut Random::new(1, true);
    let odd = [0.0, -0.0, f32::NAN, -f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e-45, 2.5];
    for (kernels, order) in all_kernels().flat_map(|kernels| ORDERS.map(|order| (kernels, order))) {
        let mut sorter = Sorter::new(kernels);
        for len in lengths() {
            let depth =
                |_| if random.rarely(3) { random.pick(&odd) } else { random.number(-9.0, 9.0) };
            let depths: Vec<f32> = (0..len).map(depth).collect();
            let mut list: Vec<u32> = (0..len as u32).rev().collect();
            let mut expected = list.clone();
            expected.sort_by(|&a, &b| {
                let (a, b) = (depths[a as usize], depths[b as usize]);
                a.partial_cmp(&b).map_or(a.is_nan().cmp(&b.is_nan()), |by| directed(order, by))
            });
            sorter.sort_by_entity(&depths, order, &mut list);
            assert_eq!(list, expected);
            let mut pairs = sorter.keys().zip(list.iter().map(|&entity| depths[entity as usize]));
            assert!(pairs.all(|(key, depth)| key == depth || key.is_nan() && depth.is_nan()));
            let nan_runs = sorter.runs(|depth| depth).filter(|run| run.0.is_nan()).count();
            assert_eq!(nan_runs, usize::from(depths.iter().any(|depth| depth.is_nan())));
        }
    }
}

#[test]
fn keys_of_any_spread_sort_into_runs() {
    let (random, mut sorter) = (&mut Random::new(2, false), Sorter::new(Kernels::detect()));
    for (len, order) in lengths().flat_map(|len| ORDERS.map(|order| (len, order))) {
        for bits in [0, 1, 9, 10, 18, 19, 22, 23, 24, 25, 27, 28, 32] {
            let spread = (1_u64 << bits) - 1;
            let lowest = (u64::from(random.bits()) % ((1 << 32) - spread)) as u32;
            let keys: Vec<u32> =
                (0..len).map(|_| lowest + (random.bits() & spread as u32)).collect();
            let mut list: Vec<u32> = (0..len as u32).collect();
            let mut expected = list.clone();
            expected.sort_by(|&a, &b| directed(order, keys[a as usize].cmp(&keys[b as usize])));
            sorter.sort(&keys, order, &mut list);
            assert_eq!(list, expected);

            let group = |entity: u32| keys[entity as usize] >> 9;
            let runs = list.chunk_by(|&a, &b| group(a) == group(b)).map(|run| (group(run[0]), run));
            assert!(sorter.runs(|key| key >> 9).map(|(group, run)| (group, &list[run])).eq(runs));
        }
    }
}

#[test]
fn a_sorter_allocates_only_to_grow() {
    let (mut sorter, random) = (Sorter::new(Kernels::detect()), &mut Random::new(0, false));
    let (keys, mut list) = ([(); 500].map(|()| random.bits()), [0; 500]);
    sorter.sort(7, SortOrder::Ascending, &mut list);
    let again = allocation_counter::measure(|| {
        for len in [100, 500] {
            sorter.sort(&keys[..len], SortOrder::Descending, &mut list[..len]);
        }
    });
    assert_eq!(again.count_total, 0);
}

#[test]
fn wide_and_signed_keys_sort_stably() {
    fn check<K: SortKey + Ord + Debug>(keys: &[K])
    where
        for<'a> &'a [K]: Keys<K>,
    {
        let mut sorter = Sorter::new(Kernels::detect());
        for order in ORDERS {
            let backwards: Vec<u32> = (0..keys.len() as u32).rev().collect();
            let [mut expected, mut by_entity, mut by_place] = [(); 3].map(|()| backwards.clone());
            let key = |entity: &u32| keys[*entity as usize];
            expected.sort_by(|a, b| directed(order, key(a).cmp(&key(b))));
            sorter.sort_by_entity(keys, order, &mut by_entity);
            sorter.sort(&backwards.iter().map(key).collect::<Vec<_>>()[..], order, &mut by_place);
            assert!(by_entity == expected && by_place == expected);
            assert!(sorter.keys().eq(expected.iter().map(key)));
            let runs =
                expected.chunk_by(|a, b| key(a) == key(b)).map(|run| (key(&run[0]), run.len()));
            assert!(sorter.runs(|key| key).map(|(key, run)| (key, run.len())).eq(runs));
        }
    }
    let random = &mut Random::new(3, false);
    for (len, mask) in lengths().flat_map(|len| [(len, 0x8000_0003), (len, u32::MAX)]) {
        let mut half = || random.bits() & mask;
        check(&Vec::from_iter((0..len).map(|_| u64::from(half()) << 32 | u64::from(half()))));
        check(&Vec::from_iter((0..len).map(|_| half().cast_signed())));
    }
}

#[test]
fn keys_need_no_stated_type() {
    let mut list = [0, 1, 2];
    Sorter::new(Kernels::detect()).sort(&[3, 1, 2], SortOrder::Ascending, &mut list);
    assert_eq!(list, [1, 2, 0]);
}

#[test]
fn a_list_packs_as_the_gathered_matrices_do() {
    let (kernels, random) = (Kernels::detect(), &mut Random::new(4, false));
    let world: Batch<Affine3> = (0..300).map(|_| random.point::<Affine3>()).collect();
    let list: Vec<u32> = (0..150).map(|_| random.bits() % 300).collect();
    let mut gathered = vec![Affine3::ZERO; list.len()];
    kernels.gather(&world, &list, &mut gathered);
    for layout in [MatrixLayout::Rows3x4, MatrixLayout::Columns4x4, MatrixLayout::Rows4x4] {
        let mut buffers = [(); 3].map(|()| vec![0_u8; list.len() * layout.bytes()]);
        let picked = Picked::new(&world, &list);
        kernels.pack_matrices(layout, &gathered, &mut buffers[0]);
        kernels.pack_matrices(layout, picked, &mut buffers[1]);
        let slots = Slots::new(&mut buffers[2], layout.bytes(), 0);
        kernels.pack_transforms(layout, picked, Vec3::ZERO, slots);
        assert!(buffers[0] == buffers[1] && buffers[0] == buffers[2]);
    }
}

/// Rows that are too many for the cache take other loops.
#[test]
fn a_large_array_is_read_as_a_small_one_is() {
    let (kernels, len) = (Kernels::detect(), 30_000);
    let world = Vec::from_iter((0..len).map(|i| Affine3::from_translation(Vec3::X * i as f32)));
    let chosen: Mask = (0..len).map(|index| index % 97 < 5).collect();
    let expected: Vec<_> = chosen.iter_ones().map(|index| world[index]).collect();
    let (mut maps, mut rows) =
        (vec![Affine3::ZERO; expected.len()], vec![[0.0; 12]; expected.len()]);
    kernels.compact(&world, &chosen, &mut maps);
    kernels.pack_matrices_among(MatrixLayout::Rows3x4, &world, &chosen, &mut rows);
    assert!(maps == expected && rows.into_iter().eq(expected.iter().map(Affine3::to_rows_array)));
}

#[test]
fn a_pass_reads_a_list_into_a_large_array() {
    let points = Vec::from_iter((0..100_000).map(|i| Vec3::X * i as f32));
    let numbers = Vec::from_iter((0..300_000).map(|i| i as f32));
    for len in [1, 48, 49, 64, 111, 113, 1500] {
        let list = Vec::from_iter((0..len).map(|i| i * 7919 % 100_000));
        let expected = Vec::from_iter(list.iter().map(|&index| index as f32));
        let mut out = vec![-1.0; list.len()];
        Kernels::detect().dot(Picked::new(&points, &list), Vec3::X, &mut out);
        assert_eq!(out, expected);
        Kernels::detect().lerp(Picked::new(&numbers, &list), 0.0, 0.5, &mut out);
        assert!(out.iter().zip(&expected).all(|(half, whole)| 2.0 * half == *whole));
    }
}

#[test]
fn one_value_fills_every_whole_instance() {
    let mut buffer = [0_u32; 8];
    assert_eq!(Kernels::detect().pack_values(7_u32, Slots::new(&mut buffer, 12, 4)), 2);
    assert_eq!(buffer, [0, 7, 0, 0, 7, 0, 0, 0]);
}

#[test]
#[should_panic = "pack_values: 12 bytes at offset 8 do not fit in a stride of 16"]
fn a_field_must_fit_its_stride() {
    Kernels::detect().pack_values(&[Vec3::X], Slots::new(&mut [0_u8; 64], 16, 8));
}

#[test]
#[should_panic = "pack_normal_matrices: the buffer is too small: it has 111 bytes, for 2 instances of 64"]
fn the_instances_must_fit_their_buffer() {
    Kernels::detect()
        .pack_normal_matrices(&[Affine3::IDENTITY; 2], Slots::new(&mut [0_u8; 111], 64, 0));
}

#[test]
#[should_panic = "gather: entry 1 of the list is 3, but there are 3 entities"]
fn a_list_must_be_in_range() {
    Kernels::detect().gather(&[1.0; 3], &[2, 3], &mut [0.0; 2]);
}

#[test]
fn the_dead_leave_every_kind_of_array_alike() {
    let (kernels, random) = (Kernels::detect(), &mut Random::new(5, false));
    for (len, odds) in lengths().flat_map(|len| [1, 2, 15, 40, 9999].map(|odds| (len, odds))) {
        let dead: Mask = (0..len).map(|_| random.bits().is_multiple_of(odds)).collect();
        let in_order: Vec<usize> = (0..len).filter(|&id| !dead.contains(id)).collect();
        let mut swapped: Vec<usize> = (0..len).collect();
        (0..len).rev().filter(|&id| dead.contains(id)).for_each(|id| _ = swapped.swap_remove(id));

        let (point, is_odd) =
            (|&id: &usize| Vec3::new(id as f32, 1.0, -(id as f32)), |id| id % 2 == 1);
        for (keeps_order, expected) in [(true, in_order), (false, swapped)] {
            let mut ids: Vec<usize> = (0..len).collect();
            let mut points: Batch<Vec3> = ids.iter().map(point).collect();
            let mut odd: Mask = (0..len).map(is_odd).collect();
            let arrays = (&mut ids, (&mut points, &mut odd));
            let left = match keeps_order {
                true => kernels.remove(&dead, arrays),
                false => kernels.swap_remove(&dead, arrays),
            };
            assert_eq!((left, &ids), (expected.len(), &expected));
            assert!(points.iter().eq(ids.iter().map(point)));
            assert_eq!(odd, ids.iter().copied().map(is_odd).collect());
        }
    }
}

#[test]
fn a_shared_value_goes_to_every_slot() {
    let (kernels, mut buffer) = (Kernels::detect(), [[0.0_f32; 32]; 3]);
    let (map, scale) = (Affine3::IDENTITY, swathe::Vec2::ONE);
    let counts = [
        kernels.pack_transforms(
            MatrixLayout::Rows3x4,
            map,
            Vec3::ZERO,
            Slots::new(&mut buffer, 128, 0),
        ),
        kernels.pack_normal_matrices(map, Slots::new(&mut buffer, 128, 48)),
        kernels.pack_sprites(scale, 0.0, scale, scale, Slots::new(&mut buffer, 128, 96)),
        kernels.pack_values(1.0, Slots::new(&mut buffer, 128, 120)),
    ];
    assert_eq!(
        (counts, buffer[2], [0, 12, 24, 30].map(|it| buffer[0][it])),
        ([3; 4], buffer[0], [1.0; 4])
    );
}

#[test]
fn a_hidden_instance_has_a_normal_matrix_of_zeros_and_a_flat_one_keeps_its_normal() {
    let cases = [
        (Vec3::ZERO, Vec3::ZERO),
        (Vec3::splat(2.0), Vec3::splat(0.5)),
        (-Vec3::ZERO, Vec3::ZERO),
        (Vec3::new(3.0, 0.0, 3.0), Vec3::Y),
        (Vec3::X, Vec3::ZERO),
    ];
    let maps = cases.repeat(8).into_iter().map(|(scale, _)| Affine3::from_scale(scale));
    let maps = Vec::from_iter(maps);
    for kernels in all_kernels() {
        let mut packed = [[9.0_f32; 12]; 40];
        kernels.pack_normal_matrices(&maps, Slots::new(&mut packed, 48, 0));
        for (found, (_, Vec3 { x, y, z })) in packed.into_iter().zip(cases.repeat(8)) {
            assert_eq!(found, [x, 0.0, 0.0, 0.0, 0.0, y, 0.0, 0.0, 0.0, 0.0, z, 0.0]);
        }
    }
}
