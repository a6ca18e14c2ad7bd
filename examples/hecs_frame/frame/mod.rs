//! The game, and the race between its two sets of systems.

mod outcome;
mod perceive;
mod script;
mod sight;

use std::process::ExitCode;
use std::time::Instant;

pub use outcome::Outcome;
pub use perceive::Perceive;
pub use script::{Kind, Script};
pub use sight::Sight;

/// The time step, in seconds.
pub const DT: f32 = 1.0 / 60.0;
/// How quickly velocities and rotations follow what an entity wants.
pub const SHARPNESS: f32 = 4.0;

/// The systems of a frame, in order.
const STAGES: [&str; 5] = ["movement", "damping", "matrices", "culling", "perception"];
const ROUNDS: u32 = 7;
const FRAMES_A_ROUND: u32 = 60;

/// Which systems a world runs.
#[derive(Clone, Copy)]
pub enum Systems {
    Plain,
    Swathe,
}

/// An ECS world with its systems.
pub trait Host {
    /// Spawns, despawns and gives new orders. It is the same work for both sets, and is not timed.
    fn edit(&mut self, sight: &Sight);
    /// Runs the system at this index of [`STAGES`].
    fn run(&mut self, stage: usize);
    /// Returns the state of every entity.
    fn outcomes(&mut self) -> Vec<Outcome>;
}

/// Races each case whose name has the program's argument in it. Fails if the two worlds differ.
pub fn race_all<C: Copy, H: Host>(cases: &[(&str, C)], new: fn(C, Systems) -> H) -> ExitCode {
    println!("microseconds a frame, on one thread with {}", swathe::Kernels::detect().backend());
    let filter = std::env::args().nth(1).unwrap_or_default();
    for &(name, case) in cases.iter().filter(|(name, _)| name.contains(&filter)) {
        println!("\n{name}");
        if let Err(difference) = race(new(case, Systems::Plain), new(case, Systems::Swathe)) {
            eprintln!("the worlds differ: {difference}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

/// The worlds take turns, so that drift in the machine's speed hits both alike.
fn race<H: Host>(mut plain: H, mut swathe: H) -> Result<(), String> {
    let (mut plain_rounds, mut swathe_rounds) = (Vec::new(), Vec::new());
    for round in 0..ROUNDS {
        let frames = round * FRAMES_A_ROUND..(round + 1) * FRAMES_A_ROUND;
        let sights: Vec<Sight> = frames.map(|frame| Sight::at(frame as f32 * DT)).collect();
        plain_rounds.push(play(&mut plain, &sights));
        swathe_rounds.push(play(&mut swathe, &sights));
        outcome::compare(&plain.outcomes(), &swathe.outcomes(), &sights[sights.len() - 1])?;
    }

    let (plain, swathe) = (median(plain_rounds), median(swathe_rounds));
    let print = |name: &str, plain: f64, swathe: f64| {
        println!("  {name:<10} plain {plain:>7.1}   swathe {swathe:>7.1}   {:.2}x", plain / swathe);
    };
    for (stage, name) in STAGES.iter().enumerate() {
        print(name, plain[stage], swathe[stage]);
    }
    print("frame", plain.iter().sum(), swathe.iter().sum());
    Ok(())
}

/// The mean microseconds that each stage takes.
type Round = [f64; STAGES.len()];

fn play(host: &mut impl Host, sights: &[Sight]) -> Round {
    let mut round = Round::default();
    for sight in sights {
        host.edit(sight);
        for (stage, mean) in round.iter_mut().enumerate() {
            let start = Instant::now();
            host.run(stage);
            *mean += start.elapsed().as_secs_f64() * 1e6 / sights.len() as f64;
        }
    }
    round
}

fn median(mut rounds: Vec<Round>) -> Round {
    rounds.sort_by(|a, b| f64::total_cmp(&a.iter().sum(), &b.iter().sum()));
    rounds[rounds.len() / 2]
}
