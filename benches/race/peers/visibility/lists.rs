//! Choosing entities, and listing those chosen. The tests are branch-free.

use std::hint::black_box;

use bytemuck::{Pod, cast};
use glam::{Mat4, Vec2, Vec3, Vec3A};
use swathe_catalogue::Random;

use crate::race::Race;
use crate::race::Team::Peer;
use crate::race::peers::{Peers, aligned};

pub(crate) const PEERS: &[Peers] = &[
    ("world_to_screen", world_to_screen),
    ("points_in_range/vec3", points_in_range),
    ("levels_of_detail", levels_of_detail),
    ("in_any_layer", in_any_layer),
    ("write_indices", write_indices),
    ("compact/vec3", compact::<3>),
    ("compact/affine3", compact::<12>),
];

fn points(race: &mut Race) -> Vec<Vec3> {
    race.draw(Random::point::<swathe::Vec3>)
}

fn world_to_screen(race: &mut Race) {
    let matrix = Mat4::from_cols_array(&race.random.point());
    let (points, half) = (points(race), black_box(Vec2::new(400.0, 300.0)));
    race.map(Peer, "glam Vec3", points, move |point| {
        let clip = matrix * point.extend(1.0);
        let ndc = clip.truncate() / clip.w;
        let on_screen = (clip.w > 0.0) & ndc.abs().cmple(Vec3::ONE).all();
        (ndc.truncate() * half + half, on_screen)
    });
}

fn points_in_range(race: &mut Race) {
    let (points, center) = (points(race), cast::<_, Vec3>(race.random.direction()));
    let range_squared = black_box(6400.0);
    let padded = Vec3A::from(center);
    race.map(Peer, "glam Vec3A", aligned(&points), move |point| {
        point.distance_squared(padded) <= range_squared
    });
    race.map(Peer, "glam Vec3", points, move |point| {
        point.distance_squared(center) <= range_squared
    });
}

fn levels_of_detail(race: &mut Race) {
    let (points, eye) = (points(race), cast(race.random.direction()));
    let squares = black_box([900.0, 4900.0, 14400.0]);
    race.map(Peer, "glam Vec3", points, move |point| {
        let square = point.distance_squared(eye);
        squares.iter().map(|&limit| u32::from(square > limit)).sum::<u32>()
    });
}

fn in_any_layer(race: &mut Race) {
    let (layers, wanted): (Vec<u32>, _) = (race.draw(Random::bits), race.random.bits());
    race.map(Peer, "u32", layers, move |layers| layers & wanted != 0);
}

/// A fifth are chosen. The loop over bools writes every value, and only a chosen one moves the end of
/// the list on. The loop over bits visits only those that are chosen, as the pass does.
fn keep<T: Pod>(race: &mut Race, value: impl Fn(usize) -> T + Clone + 'static) {
    let chosen: Vec<bool> = (0..race.len).map(|_| race.random.bits().is_multiple_of(5)).collect();
    let word = |bools: &[bool]| bools.iter().rev().fold(0, |word, &bit| word << 1 | u64::from(bit));
    let words: Vec<u64> = chosen.chunks(64).map(word).collect();
    let (mut out, same_value) = (vec![T::zeroed(); race.len], value.clone());
    race.add(Peer, "bools", move || {
        let (out, mut count) = (black_box(&mut out[..]), 0);
        for (index, &chosen) in chosen.iter().enumerate() {
            out[count] = same_value(index);
            count += usize::from(chosen);
        }
    });
    let mut out = vec![T::zeroed(); race.len];
    race.add(Peer, "set bits", move || {
        let (out, mut count) = (black_box(&mut out[..]), 0);
        for (position, mut word) in words.iter().copied().enumerate() {
            while word != 0 {
                out[count] = value(64 * position + word.trailing_zeros() as usize);
                (count, word) = (count + 1, word & (word - 1));
            }
        }
    });
}

fn write_indices(race: &mut Race) {
    keep(race, |index| index as u32);
}

fn compact<const FLOATS: usize>(race: &mut Race)
where
    [f32; FLOATS]: Pod,
{
    let values = vec![[1.0_f32; FLOATS]; race.len];
    keep(race, move |index| values[index]);
}
