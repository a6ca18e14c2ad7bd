//! Flies a flock with a fused kernel of its own, checks the kernel on every backend, and times it.
//!
//! `cargo run --release --example flocking`

use std::error::Error;
use std::time::{Duration, Instant};

use swathe::{Backend, Field, Kernels, Lanes, Vec3, Vec3Batch, Vec3xN, kernel};

const BIRDS: usize = 20_003;
const FRAMES: u32 = 240;
const DT: f32 = 1.0 / 60.0;

/// The birds keep within about this distance of the origin.
const SKY_RADIUS: f32 = 60.0;
/// Birds that share a cube of this side are neighbours.
const CELL_SIDE: f32 = 10.0;
const CELLS_A_SIDE: usize = 16;

const PERSONAL_SPACE: f32 = 2.0;
const FEAR_RADIUS: f32 = 15.0;
const MIN_SPEED: f32 = 4.0;
const MAX_SPEED: f32 = 12.0;

kernel! {
    /// One step of a bird's flight. The fields are what all birds share.
    struct Fly { hawk: Vec3, dt: f32 }

    /// `center` and `drift` are the mean position and velocity of the bird's neighbours.
    fn apply(&self, center: Vec3, drift: Vec3, position: &mut Vec3, velocity: &mut Vec3) {
        // Each lane takes its own side of a choice, by a mask.
        let (inwards, gap) = (center - *position).normalize_and_length();
        let cohesion = inwards * gap.cmplt(PERSONAL_SPACE).select(-6.0, 2.0);
        let alignment = (drift - *velocity) * 1.5;
        let strayed = position.length_squared().cmpgt(SKY_RADIUS * SKY_RADIUS);
        let homing = *position * strayed.select(-0.2, 0.0);

        let push = flee(*position - self.hawk, cohesion + alignment + homing);
        *velocity = (*velocity + push * self.dt).clamp_length(MIN_SPEED, MAX_SPEED);
        *position += *velocity * self.dt;
    }

    /// Replaces `push` for the birds near the hawk.
    fn flee<L: Lanes>(from_hawk: Vec3xN<L>, push: Vec3xN<L>) -> Vec3xN<L> {
        let afraid = from_hawk.length_squared().cmplt(FEAR_RADIUS * FEAR_RADIUS);
        // A branch may skip work that no lane needs, as long as a select still decides for each.
        if afraid.any() { Vec3xN::select(afraid, from_hawk.normalize() * 40.0, push) } else { push }
    }
}

/// The mean position and velocity of the birds in one cube.
#[derive(Clone, Copy, Default)]
struct Cell {
    center: Vec3,
    drift: Vec3,
    birds: f32,
}

#[derive(Clone, PartialEq)]
struct Flock {
    positions: Vec3Batch,
    velocities: Vec3Batch,
}

impl Flock {
    fn scattered() -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let mut vectors = |size: f32| -> Vec3Batch {
            (0..BIRDS).map(|_| Vec3::from([(); 3].map(|()| random.f32() - 0.5)) * size).collect()
        };
        Self { positions: vectors(SKY_RADIUS), velocities: vectors(MAX_SPEED) }
    }

    /// Returns the cells, and the index of each bird's.
    fn neighbours(&self) -> (Vec<Cell>, Vec<usize>) {
        let along =
            |x: f32| ((x / CELL_SIDE + CELLS_A_SIDE as f32 / 2.0) as usize).min(CELLS_A_SIDE - 1);
        let index = |p: Vec3| (along(p.x) * CELLS_A_SIDE + along(p.y)) * CELLS_A_SIDE + along(p.z);
        let homes: Vec<usize> = self.positions.iter().map(index).collect();

        let mut cells = vec![Cell::default(); CELLS_A_SIDE.pow(3)];
        for ((position, velocity), &home) in self.positions.iter().zip(&self.velocities).zip(&homes)
        {
            let cell = &mut cells[home];
            cell.birds += 1.0;
            cell.center += (position - cell.center) / cell.birds;
            cell.drift += (velocity - cell.drift) / cell.birds;
        }
        (cells, homes)
    }

    /// Flies every frame, and returns the time spent in the kernel.
    fn fly(&mut self, kernels: Kernels) -> Result<Duration, Box<dyn Error>> {
        let mut spent = Duration::ZERO;
        for frame in 0..FRAMES {
            let fly = Fly { hawk: Vec3::X * (frame as f32 * 0.5 - SKY_RADIUS), dt: DT };
            let (cells, homes) = self.neighbours();
            let inputs = (
                Field::new(&homes, |&home| cells[home].center),
                Field::new(&homes, |&home| cells[home].drift),
            );
            if frame % 60 == 0 {
                Kernels::check(&fly, inputs, (&mut self.positions, &mut self.velocities))?;
            }
            let start = Instant::now();
            kernels.run(&fly, inputs, (&mut self.positions, &mut self.velocities));
            spent += start.elapsed();
        }
        Ok(spent)
    }

    /// Returns how well the birds line up with their neighbours: 1 if perfectly, and 0 if at random.
    fn order(&self) -> f32 {
        let (cells, homes) = self.neighbours();
        let agreement = |(velocity, &home): (Vec3, &usize)| {
            velocity.normalize().dot(cells[home].drift.normalize())
        };
        self.velocities.iter().zip(&homes).map(agreement).sum::<f32>() / BIRDS as f32
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let start = Flock::scattered();
    println!("{BIRDS} birds, {FRAMES} frames, with an order of {:.2} at first", start.order());

    let mut first = None;
    for backend in Backend::available() {
        let mut flock = start.clone();
        let spent = flock.fly(Kernels::with_backend(backend)?)?;
        let each = spent.as_secs_f64() * 1e9 / (BIRDS as f64 * f64::from(FRAMES));
        println!("{:>8}: {each:>5.2} ns a bird, order {:.2}", backend.to_string(), flock.order());
        // Flocking is chaotic, so one bit's difference in any frame would show here.
        if *first.get_or_insert_with(|| flock.clone()) != flock {
            return Err(format!("{backend} flew another flight").into());
        }
    }
    Ok(())
}
