//! 2,000 characters of 64 joints and 3,200 vertices. Each frame they all cross-fade two clips and get
//! bounds. Those that a turning camera sees are sorted from front to back, and skinned with normals.

#[path = "../../animation/plain.rs"]
mod glam_loops;
mod ours;
mod plain;
#[path = "../../animation/rig.rs"]
mod rig;

use std::hint::black_box;

use rig::{Play, Rig};
use swathe::{Aabb, Affine3, Frustum, Handedness, Kernels, Quat, Vec3};

use crate::{Times, time_frames};

const CHARACTERS: usize = 2000;
/// The side of the square that they stand in, with the camera in the middle.
const FIELD: f32 = 100.0;
const DT: f32 = 1.0 / 60.0;

/// What both versions are given.
#[derive(Clone)]
struct Stage {
    plays: Vec<Play>,
    places: Vec<Affine3>,
    joint_boxes: Vec<Aabb>,
    frame: usize,
}

/// What a frame leaves: who is seen, and their vertices in that order, at the start of each buffer.
struct Outcome {
    list: Vec<u32>,
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
}

impl Stage {
    fn new(rig: &Rig) -> Self {
        let random = &mut fastrand::Rng::with_seed(3);
        let plays = (0..CHARACTERS).map(|_| Play::new(random)).collect();
        let place = |_| {
            let at = Vec3::new(random.f32() - 0.5, 0.0, random.f32() - 0.5) * FIELD;
            Affine3::from_rotation_translation(Quat::from_rotation_y(random.f32() * 6.3), at)
        };
        let joint_boxes = rig.joint_boxes.clone();
        Self { plays, places: (0..CHARACTERS).map(place).collect(), joint_boxes, frame: 0 }
    }

    /// Moves time on, and returns the view and its direction.
    fn tick(&mut self) -> (Frustum, Vec3) {
        self.frame += 1;
        self.plays.iter_mut().for_each(|play| play.times = play.times.map(|time| time + DT));
        let turn = Quat::from_rotation_y(0.02 * self.frame as f32);
        let view =
            Frustum::perspective(Vec3::Y, turn, 0.8, 16.0 / 9.0, 0.1, 40.0, Handedness::Left);
        (view.expect("it is a lens"), turn * Vec3::Z)
    }
}

impl Outcome {
    fn new(rig: &Rig) -> Self {
        let buffer = vec![[0.0; 3]; CHARACTERS / 4 * rig.mesh.len()];
        Self { list: Vec::new(), positions: buffer.clone(), normals: buffer }
    }
}

pub fn race(kernels: Kernels) -> Times {
    let rig = Rig::new();
    let stage = Stage::new(&rig);
    let (mut ours, mut plain) =
        (ours::Game::new(kernels, &rig, stage.clone()), plain::Game::new(&rig, stage));
    for _ in 0..5 {
        let (ours, plain) = (ours.frame(), plain.frame());
        assert_eq!(ours.list, plain.list);
        for (ours, plain) in [(&ours.positions, &plain.positions), (&ours.normals, &plain.normals)]
        {
            assert!(
                ours.as_flattened()
                    .iter()
                    .zip(plain.as_flattened())
                    .all(|(a, b)| (a - b).abs() < 2e-3)
            );
        }
    }
    println!("crowd: {CHARACTERS} characters, of which {} are seen", ours.frame().list.len());
    plain.frame();
    time_frames(60, || _ = black_box(ours.frame()), || _ = black_box(plain.frame()))
}
