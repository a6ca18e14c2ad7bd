//! The game of `examples/stealth`, with fewer guards.

#[allow(dead_code, reason = "the example shows more of the game than is tested")]
#[path = "../examples/stealth/game/mod.rs"]
mod game;

use anyhow::Result;
use hecs::Entity;
use swathe::{Backend, Frustum, Kernels, Transform, Vec2, Vec3};

use crate::game::components::{Body, Guard, Pose, Thief};
use crate::game::figure::{BOUNDS, HEAD, LEGS, MAX_DROP, capsules};
use crate::game::screen::{PIVOT_HEIGHT, RANGE, SIZE, Screen};
use crate::game::{Game, Site};

const GUARDS: usize = 60;

fn game(kernels: Kernels) -> Result<Game> {
    Game::new(kernels, &Site::fort(), GUARDS)
}

#[derive(PartialEq)]
struct Outcome {
    hash: u64,
    joints: Vec<Pose>,
    instances: Vec<[u32; 12]>,
}

/// Plays for a second, and draws a frame.
fn play(game: &mut Game) -> Result<Outcome> {
    (0..60).for_each(|_| game.step());
    let mut screen = Screen::new(Kernels::detect())?;
    screen.draw(game)?;
    // The order of instances with equal keys is left open.
    let mut instances = Vec::from_iter(screen.instances.iter().map(|it| it.map(f32::to_bits)));
    instances.sort_unstable();
    let joints = game.world.query::<&Pose>().iter().copied().collect();
    Ok(Outcome { hash: game.hash()?, joints, instances })
}

#[test]
fn every_backend_plays_rolls_back_and_loads_to_the_same_hash() -> Result<()> {
    let mut first = game(Kernels::detect())?;
    let (halfway, save, end) = (play(&mut first)?, first.save()?, play(&mut first)?);
    assert_ne!(halfway.hash, end.hash);

    for backend in Backend::available() {
        let mut game = game(Kernels::with_backend(backend)?)?;
        let start = game.snapshot();
        assert!(play(&mut game)? == halfway, "{backend}");
        game.restore(&start)?;
        assert!(play(&mut game)? == halfway, "{backend}, rolled back");
        game.restore(&start)?;
        game.load(&save)?;
        assert_eq!(game.hash()?, halfway.hash, "{backend}, just loaded");
        assert!(play(&mut game)? == end, "{backend}, loaded");
    }
    Ok(())
}

#[test]
fn a_loaded_game_is_posed_before_its_first_step() -> Result<()> {
    let (mut first, mut second) = (game(Kernels::detect())?, game(Kernels::detect())?);
    let saved = play(&mut first)?.joints;
    second.load(&first.save()?)?;
    for (loaded, saved) in second.world.query_mut::<&Pose>().into_iter().zip(saved) {
        // The feet look for ground under where they were last, so the pelvis may drop differently.
        assert!(loaded[HEAD].translation.distance(saved[HEAD].translation) <= MAX_DROP + 1e-3);
    }
    Ok(())
}

#[test]
fn a_damaged_save_loses_nothing() -> Result<()> {
    let mut game = game(Kernels::detect())?;
    let (save, hash) = (game.save()?, play(&mut game)?.hash);
    let error = game.load(&save[..save.len() / 2]).unwrap_err();
    assert_eq!((error.to_string().as_str(), game.hash()?), ("the save is damaged", hash));
    Ok(())
}

#[test]
fn a_level_without_ground_is_refused() {
    let error = Game::new(Kernels::detect(), &Site::default(), GUARDS).err();
    assert_eq!(error.unwrap().to_string(), "the level has no open ground");
}

#[test]
fn people_stay_out_of_walls_with_their_feet_on_the_ground() -> Result<()> {
    let (mut game, mut standing, mut planted) = (game(Kernels::detect())?, 0, 0);
    for _ in 0..20 {
        (0..15).for_each(|_| game.step());
        for (place, pose, body) in game.world.query::<(&Transform, &Pose, &Body)>().iter() {
            assert!(game.walker.has_room(&game.stage.mesh, place.translation));
            for limb in capsules(pose) {
                let room = BOUNDS.expanded(Vec3::splat(-limb.radius));
                for end in [limb.a, limb.b].map(|end| place.inverse_transform_point(end)) {
                    assert!(room.contains(end), "a limb reaches {end}");
                }
            }
            // An ankle is 7 cm above its sole.
            let gaps =
                LEGS.map(|[.., ankle]| game.stage.mesh.closest_point(pose[ankle].translation, 9.0));
            standing += u32::from(body.fall == 0.0);
            planted +=
                u32::from(gaps.iter().flatten().any(|hit| (hit.distance - 0.07).abs() < 0.01));
        }
    }
    // A runner is in the air for a part of each step.
    assert!(standing > 20 * 75 && planted > standing / 2, "{standing} stood, {planted} planted");
    assert!(game.world.query_mut::<&Guard>().into_iter().any(|guard| guard.quarry.is_some()));
    assert!(game.world.query_mut::<&Thief>().into_iter().any(|thief| thief.hits > 0));
    Ok(())
}

#[test]
fn the_camera_clips_no_wall_and_misses_no_one() -> Result<()> {
    let (mut game, mut screen, mut hidden) =
        (game(Kernels::detect())?, Screen::new(Kernels::detect())?, 0);
    for _ in 0..40 {
        (0..10).for_each(|_| game.step());
        let (camera, level) = (screen.draw(&mut game)?, &game.stage.mesh);
        let pivot = game.snapshot().thieves[0].0.place.translation + Vec3::Y * PIVOT_HEIGHT;
        for corner in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
            assert!(!level.any_hit_between(pivot, camera.pixel_to_world(corner * SIZE, RANGE[0])));
        }
        for (person, pose) in game.world.query::<(Entity, &Pose)>().iter() {
            let head = pose[HEAD].translation;
            if Frustum::from_camera(&camera).contains(head) && !screen.people.contains(&person) {
                assert!(level.any_hit_between(camera.position(), head));
                hidden += 1;
            }
        }
    }
    assert!(hidden > 0, "the walls hid no one");
    Ok(())
}
