//! The ships. Each steers after a pilot who travels along a lane, and then to a mooring.

use std::ops::Range;

use swathe::{AnimationCurve, Kernels, Random, Spline, Vec3, Vec3Batch};

use crate::{Result, chart};

const SHIPS_A_LANE: usize = 600;
const MAX_SPEED: f32 = 34.0;

pub struct Fleet {
    pub positions: Vec3Batch,
    pub velocities: Vec3Batch,
    /// How many ships have been given a mooring.
    pub moored: usize,
    pub lanes: Vec<Spline<Vec3>>,
    masses: Vec<f32>,
    targets: Vec3Batch,
    pilots: Pilots,
    moorings: Vec<Vec3>,
    own_moorings: Vec<Option<Vec3>>,
}

struct Pilots {
    distances: Vec<f32>,
    speeds: Vec<f32>,
    /// Where each keeps across its lane, from -1 to 1.
    sides: Vec<f32>,
    /// The half-width of a lane, by the distance from its end.
    width: AnimationCurve,
    directions: Vec3Batch,
}

impl Fleet {
    pub fn new(kernels: Kernels, random: &mut Random) -> Result<Self> {
        let lanes = chart::lanes()?;
        let count = lanes.len() * SHIPS_A_LANE;
        let mut draw = |range: Range<f32>| -> Vec<f32> {
            (0..count).map(|_| random.range_f32(range.clone())).collect()
        };
        let starts = draw(0.0..0.9).into_iter().enumerate();
        let pilots = Pilots {
            distances: starts
                .map(|(ship, part)| part * lanes[ship / SHIPS_A_LANE].length())
                .collect(),
            speeds: draw(12.0..19.0),
            sides: draw(-1.0..1.0),
            width: AnimationCurve::smooth(&[(30.0, 12.0), (330.0, 24.0)])?,
            directions: Vec3Batch::zeros(count),
        };
        let mut fleet = Self {
            positions: Vec3Batch::zeros(count),
            velocities: Vec3Batch::zeros(count),
            moored: 0,
            lanes,
            masses: draw(0.1..0.25),
            targets: Vec3Batch::zeros(count),
            pilots,
            moorings: chart::moorings(),
            own_moorings: vec![None; count],
        };
        fleet.choose_targets(kernels, 0.0);
        fleet.positions.clone_from(&fleet.targets);
        Ok(fleet)
    }

    pub fn step(&mut self, kernels: Kernels, dt: f32) {
        self.choose_targets(kernels, dt);
        let Self { positions, targets, velocities, masses, .. } = self;
        kernels.arrive(positions, &*targets, velocities, &*masses, MAX_SPEED, dt);
    }

    fn choose_targets(&mut self, kernels: Kernels, dt: f32) {
        let Pilots { distances, speeds, sides, width, directions } = &mut self.pilots;
        for (index, lane) in self.lanes.iter().enumerate() {
            let ships = index * SHIPS_A_LANE..(index + 1) * SHIPS_A_LANE;
            let distances = &mut distances[ships.clone()];
            kernels.advance_along(lane, distances, &speeds[ships.clone()], dt);

            let (mut points, mut ways) =
                (self.targets.slice_mut(ships.clone()), directions.slice_mut(ships.clone()));
            kernels.spline_poses_at_distance(lane, &*distances, &mut points, &mut ways);

            let mut widths = [0.0; SHIPS_A_LANE];
            let to_go: [f32; SHIPS_A_LANE] =
                std::array::from_fn(|ship| lane.length() - distances[ship]);
            kernels.evaluate_curve(width, &to_go[..], &mut widths);

            for (index, ship) in ships.enumerate() {
                let mooring = &mut self.own_moorings[ship];
                if mooring.is_none() && to_go[index] == 0.0 {
                    *mooring = Some(self.moorings[self.moored % self.moorings.len()]);
                    self.moored += 1;
                }
                if let (Some(point), Some(way)) = (points.get(index), ways.get(index)) {
                    let pilot = point + way.cross(Vec3::Y) * (sides[ship] * widths[index]);
                    points.set(index, mooring.unwrap_or(pilot));
                }
            }
        }
    }
}
