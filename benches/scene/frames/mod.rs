//! Whole frames of a `Scene`, in the cases that are hard for it. The game `world` has the usual case.

mod game;
mod passes;
mod plain;
pub mod shapes;
mod world;

use allocation_counter::measure;
use swathe::Kernels;

use self::game::Game;
use self::world::{Change, World};
use crate::arguments::kernels;
use crate::harness::{entrant, median, race, time};

const MILLION: usize = 1_000_000;

/// When so much changes, an index is a burden. No rays are cast, as those would favour it.
pub fn busy() {
    for (shape, world) in
        [("small trees", World::new(MILLION)), ("one tree", World::new(MILLION).under_one_root())]
    {
        let mut fresh = Game::new(kernels(), &world);
        fresh.scene.update();
        for change in [Change::AllMove, Change::AllJump, Change::SomeReplaced] {
            let (mut passes, mut game) = (passes::Game::new(kernels(), &world), fresh.clone());
            let entrants = vec![
                entrant("full passes", |frame| passes.frame(&world, change, frame)),
                entrant("Scene", |frame| game.frame(&world, change, frame)),
            ];
            race(&format!("A million nodes in {shape}: {change:?}"), 1e3, [3, 5], entrants);
        }
    }
}

/// Rays just after some or all of the trees have jumped.
pub fn jumps() {
    let world = World::new(MILLION);
    let mut game = Game::new(kernels(), &world);
    game.look(&world, 0);
    println!(
        "\n{:>24} {:>12} {:>12} {:>12}",
        "Milliseconds", "to update", "for 500 rays", "and again"
    );
    for (frame, change) in
        [(1, Change::FewMove), (1, Change::SomeJump), (2, Change::AllJump), (3, Change::AllJump)]
    {
        let updating = time(|| game.change(&world, change, frame)).0;
        let [first, again] = [(); 2].map(|()| time(|| game.cast(&world)).0);
        let name = format!("{change:?}");
        println!("{name:>24} {:>12.1} {:>12.1} {:>12.1}", updating / 1e6, first / 1e6, again / 1e6);
    }
}

pub fn small() {
    let world = World::new(1000);
    for change in [Change::FewMove, Change::AllMove] {
        let (mut plain, mut game) = (plain::Game::new(&world), Game::new(kernels(), &world));
        let entrants = vec![
            entrant("glam", |frame| plain.frame(&world, change, frame)),
            entrant("Scene", |frame| game.frame(&world, change, frame)),
        ];
        race(&format!("1,000 nodes: {change:?}"), 1e3, [20, 50], entrants);
    }
}

pub fn aged() {
    let (world, mut aged) = (World::new(MILLION), None);
    let (building, _) =
        time(|| aged.insert(Game::new(kernels(), &world)).scene.update().scene().len());
    let mut aged = aged.expect("it was built");
    println!("\nSpawning a million nodes, and their first update, take {:.0} ms.", building / 1e6);
    let edits = Vec::from_iter((0..10_000).map(|_| time(|| aged.wander(&world)).0));
    let mut fresh = aged.respawned(kernels());
    let entrants = [("a fresh copy", &mut fresh), ("the scene", &mut aged)]
        .map(|(name, game)| entrant(name, |frame| game.wander(&world) + game.look(&world, frame)));
    race("After 10,000 frames of edits and wandering", 1e3, [8, 10], entrants.into());

    let rest = median((0..20).map(|frame| time(|| aged.look(&world, frame)).0).collect());
    let (worst, usual) = (edits.iter().copied().fold(0.0, f64::max), median(edits));
    let (times, [worst, usual]) = ((worst + rest) / (usual + rest), [worst / 1e3, usual / 1e3]);
    println!(
        "Edits and update took {usual:.0}, and at worst {worst:.0}, in a frame {times:.1} times as long."
    );
}

#[cfg(feature = "rayon")]
pub fn threads() {
    let world = World::new(MILLION);
    let mut alone = Game::new(kernels(), &world);
    alone.scene.update();
    let mut shared = alone.clone();
    shared.scene.set_kernels(kernels().parallel());
    let title = format!("A usual frame on {} threads", rayon_core::current_num_threads());
    // Work that starts in the pool need not wait to be handed over.
    rayon_core::scope(|_| {
        let entrants = [("one thread", &mut alone), ("all", &mut shared)].map(|(name, game)| {
            entrant(name, |frame| game.wander(&world) + game.look(&world, frame))
        });
        race(&title, 1e3, [10, 10], entrants.into());
    });
}

#[cfg(not(feature = "rayon"))]
pub fn threads() {
    println!("\nTiming threads needs `--features rayon`.");
}

pub fn memory() {
    println!("\nBytes for each node");
    for len in [10_000, MILLION, 10 * MILLION] {
        let world = World::new(len);
        let (mut game, mut bytes) = (Game::empty(Kernels::detect(), &world), 0);
        let mut step = |edit: &mut dyn FnMut(&mut Game)| {
            bytes += measure(|| (edit(&mut game), _ = game.scene.update()).0).bytes_current;
            bytes as f64 / game.scene.len() as f64
        };
        let fresh = step(&mut |game| game.populate(&world));
        let churned = step(&mut |game| {
            (0..if len > MILLION { 1 } else { 40 })
                .for_each(|frame| game.change(&world, Change::SomeReplaced, frame))
        });
        let shrunk = step(&mut |game| game.thin_out(100));
        println!(
            "{len:>12} nodes: {fresh:.0} when new, {churned:.0} as they are replaced, {shrunk:.0} once 99% are gone"
        );
    }
}
