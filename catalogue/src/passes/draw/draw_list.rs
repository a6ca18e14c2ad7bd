use swathe::data::Element;
use swathe::{DrawKeys, Kernels, Picked, PickedMut, SortOrder, Sorter, Vec3};

use crate::data::Data;
use crate::plan::Setup;
use crate::store::Plain;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("draw_keys", draw_keys, 0xab05_2441_f4c4_db66),
    Pass::new("draw_keys/blended", blended_keys, 0x8c10_fd40_4b80_09df),
    Pass::new("gather/u32", |setup| gather(setup, Random::bits), 0x9004_2a64_949a_63c5),
    Pass::new("gather/vec3", |setup| gather(setup, Random::point::<Vec3>), 0xbcaa_db94_6341_663f),
    Pass::new("advance/picked", advance_picked, 0xe867_d2fe_7afa_efe6),
    Pass::new("Sorter::sort", sort, 0x5f9b_d733_c08f_1235),
];

fn draw_keys(setup: &mut Setup) -> Trial {
    let (recipe, materials, points) = draws(setup, DrawKeys::opaque);
    Trial::expect(setup.output(), |i, _| recipe.key(materials[i], points[i]))
        .from(move |kernels, keys| kernels.draw_keys(&recipe, &materials, &points, keys))
}

fn blended_keys(setup: &mut Setup) -> Trial {
    let (recipe, materials, points) = draws(setup, DrawKeys::blended);
    let keys = Plain::new(vec![0_u64; setup.plain_argument(size_of::<u64>())]);
    Trial::expect(keys, |i, _| recipe.key(materials[i], points[i])).from(move |kernels, keys| {
        kernels.draw_keys(&recipe, &materials, &points, &mut keys.current);
    })
}

fn draws<K>(
    setup: &mut Setup,
    recipe: fn(Vec3, Vec3, u32) -> DrawKeys<K>,
) -> (DrawKeys<K>, Data<u32>, Data<Vec3>) {
    let random = &mut setup.random;
    let count = if random.rarely(2) { random.pick(&[1, 2, 70_000, u32::MAX]) } else { 200 };
    let recipe = recipe(random.point(), random.direction(), count);
    (recipe, setup.input(|random| random.bits() % count), setup.input(Random::point))
}

fn gather<T: Element>(setup: &mut Setup, draw: fn(&mut Random) -> T) -> Trial {
    let (out, len) = (setup.output::<T>(), setup.plain_argument(size_of::<u32>()));
    let values = setup.input(draw);
    // Any length will do for the values, so they are not an argument to make too long.
    setup.drawn -= 1;
    let list = any_of(values.len(), len, &mut setup.random);
    Trial::expect(out, |i, old| list.get(i).map_or(old, |&index| values[index as usize]))
        .from(move |kernels, out| kernels.gather(&values, &list, out))
}

/// From back to front. The list starts in rising order each time.
fn sort(setup: &mut Setup) -> Trial {
    let depths =
        setup.input(|random| if random.rarely(4) { 7.0 } else { random.number(0.1, 500.0) });
    let rising: Vec<u32> = (0..setup.plain_argument(size_of::<u32>()) as u32).collect();
    let depth = |entity: u32| depths[entity as usize];
    let mut expected = rising.clone();
    expected.sort_by(|&a, &b| {
        depth(b).partial_cmp(&depth(a)).unwrap_or(depth(a).is_nan().cmp(&depth(b).is_nan()))
    });

    let mut sorter = Sorter::<f32>::new(Kernels::detect());
    sorter.sort(1.0, SortOrder::Ascending, &mut rising.clone());
    Trial::expect(Plain::new(rising.clone()), |i, _| expected[i]).from(move |kernels, list| {
        list.current.copy_from_slice(&rising);
        sorter.set_kernels(kernels);
        sorter.sort(&depths, SortOrder::Descending, &mut list.current);
    })
}

/// An ordinary pass, reading and writing by two lists.
fn advance_picked(setup: &mut Setup) -> Trial {
    let (mut positions, velocities) = (setup.state(Random::point), setup.input(Random::point));
    positions.limit = None;
    let (random, len) = (&mut setup.random, positions.len());
    let (sources, dt) = (any_of(velocities.len(), velocities.len(), random), random.dt());
    let mut targets: Vec<u32> = (0..len as u32).collect();
    (1..len).for_each(|index| targets.swap(index, random.bits() as usize % (index + 1)));

    let mut expected: Vec<Vec3> = positions.drawn().to_vec();
    for (&target, &source) in targets.iter().zip(&sources) {
        expected[target as usize] =
            positions[target as usize].advance(velocities[source as usize], dt);
    }
    Trial::expect(positions, |i, _| expected[i]).from(move |kernels, positions| {
        let mut positions = PickedMut::new(positions, &targets);
        kernels.advance(&mut positions, Picked::new(&velocities, &sources), dt);
    })
}

/// Draws `count` indices below `len`, which may repeat.
pub(super) fn any_of(len: usize, count: usize, random: &mut Random) -> Vec<u32> {
    (0..count).map(|_| random.bits() % len as u32).collect()
}
