//! An open world of a million entities, 40 km from the origin.
//!
//! Each frame, 1% of them move, and some spawn, despawn or get new parents. A camera and four shadow
//! cascades then each get a list with levels of detail, sorted for instancing and packed relative to
//! the eye, and 500 rays are cast.

mod chunks;
#[path = "../../scene/linked.rs"]
mod linked;
mod ours;
mod plain;
mod script;

use std::hint::black_box;
use std::ops::Range;

use script::Script;
use swathe::Kernels;
use swathe::scene::Draw;

use crate::{Times, time_frames};

const DT: f32 = 1.0 / 60.0;
const VIEWS: usize = 5;
const MESHES: u32 = 64;
/// The distances at which detail drops.
const DETAIL: [f32; 3] = [50.0, 150.0, 400.0];
const LEVELS: u32 = 4;
/// Every mesh fits a cube of twice this.
const HALF_SIZE: f32 = 1.0;
const RAY_LENGTH: f32 = 100.0;

/// What one view gives the renderer.
#[derive(Default)]
struct DrawList {
    /// Matrices as three rows.
    instances: Vec<[f32; 12]>,
    /// A mesh and its level of detail, with its instances.
    draws: Vec<(u32, Range<usize>)>,
}

/// What a frame leaves.
#[derive(Default)]
struct Outcome {
    views: [DrawList; VIEWS],
    /// How far each ray went.
    hits: Vec<Option<f32>>,
}

pub fn race(kernels: Kernels) -> Times {
    const CHECKED: usize = 10;
    const TIMED: usize = 100;
    let script = Script::new(CHECKED + TIMED);
    let mut ours = ours::Game::new(kernels, &script).expect("the script is sound");
    let mut plain = plain::Game::new(&script);
    for frame in &script.frames[..CHECKED] {
        ours.frame(frame).expect("the script is sound");
        check(&outcome_of(&ours), plain.frame(frame));
    }
    let drawn = outcome_of(&ours).views.map(|view| view.instances.len());
    println!("world: {} entities, and in its views {drawn:?}", script.entities.len());

    let [mut our_frames, mut plain_frames] = [(); 2].map(|()| script.frames[CHECKED..].iter());
    let times = time_frames(
        TIMED,
        || _ = black_box(ours.frame(our_frames.next().expect("the script is long enough"))),
        || _ = black_box(plain.frame(plain_frames.next().expect("the script is long enough"))),
    );
    check(&outcome_of(&ours), &plain.outcome);
    times
}

/// Our views share one buffer. This gives each its own, to compare.
fn outcome_of(game: &ours::Game) -> Outcome {
    let views = std::array::from_fn(|view| {
        let all = game.lists.instances(view);
        let draws = game.lists.draws(view).iter().map(|Draw { mesh, level, instances, .. }| {
            let [start, end] = [instances.start, instances.end].map(|it| it as usize - all.start);
            (mesh * LEVELS + level, start..end)
        });
        DrawList { draws: draws.collect(), instances: game.instances[all].to_vec() }
    });
    Outcome { views, hits: game.hits.iter().map(|hit| hit.map(|hit| hit.distance)).collect() }
}

/// Rounding can move an entity across a plane or into another level, so a few may differ.
fn check(ours: &Outcome, plain: &Outcome) {
    for (ours, plain) in ours.views.iter().zip(&plain.views) {
        let mut differences = 0;
        for material in 0..MESHES * LEVELS {
            let [a, b] = [ours, plain].map(|view| {
                let draw = view.draws.iter().find(|draw| draw.0 == material);
                &view.instances[draw.map_or(0..0, |draw| draw.1.clone())]
            });
            let is_near =
                |a: &[f32; 12], b: &[f32; 12]| a.iter().zip(b).all(|(a, b)| (a - b).abs() < 0.01);
            // The two orders are alike, so the search starts at the same place.
            let lacks = |&(place, instance): &(usize, &[f32; 12])| {
                !b[place.saturating_sub(8).min(b.len())..]
                    .iter()
                    .chain(b)
                    .any(|other| is_near(instance, other))
            };
            differences += a.len().abs_diff(b.len()) + a.iter().enumerate().filter(lacks).count();
        }
        assert!(differences <= 20 && !ours.instances.is_empty(), "{differences} instances differ");
    }
    let agree = |(a, b): &(&Option<f32>, &Option<f32>)| match (a, b) {
        (Some(a), Some(b)) => (a - b).abs() < 0.05,
        _ => a == b,
    };
    assert!(ours.hits.iter().zip(&plain.hits).filter(agree).count() >= ours.hits.len() - 2);
    assert!(ours.hits.iter().any(Option::is_some));
}
