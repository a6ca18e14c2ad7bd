//! The simulation: the fleet, the beam, the telescope, the gulls and the buoys.

use std::f32::consts::TAU;
use std::mem;
use std::ops::RangeInclusive;

use bytemuck::must_cast_slice;
use swathe::{Cone, Handedness, Kernels, Mask, Noise, Quat, Random, Spline, Vec3, Vec3Batch, math};

use crate::Result;
use crate::chart::{LIGHTHOUSE, at};
use crate::fleet::Fleet;

pub const DT: f32 = 0.02;
/// The steps that the beam takes to go round.
pub const SWEEP_STEPS: u32 = 300;

pub struct Scene {
    kernels: Kernels,
    steps: u32,
    pub fleet: Fleet,
    pub beam: Beam,
    pub telescope: Telescope,
    pub gulls: Gulls,
    pub buoys: Buoys,
}

impl Scene {
    pub fn new(kernels: Kernels) -> Result<Self> {
        let mut random = Random::new(1759);
        let fleet = Fleet::new(kernels, &mut random)?;
        let ships = fleet.positions.len();
        Ok(Self {
            kernels,
            steps: 0,
            beam: Beam::new(ships)?,
            telescope: Telescope::new(ships)?,
            gulls: Gulls::new(&mut random),
            buoys: Buoys::new(&fleet.lanes),
            fleet,
        })
    }

    pub fn time(&self) -> f64 {
        f64::from(self.steps) * f64::from(DT)
    }

    pub fn step(&mut self) -> Result<()> {
        self.steps += 1;
        let (kernels, time) = (self.kernels, self.time());
        self.fleet.step(kernels, DT);
        self.beam.sweep(kernels, &self.fleet.positions, time)?;
        self.telescope.follow(kernels, &self.fleet.positions);
        self.gulls.fly(kernels, time);
        self.buoys.rock(kernels);
        Ok(())
    }

    /// Returns the FNV-1a hash of everything that moves, and of the beam's reports.
    pub fn hash(&self) -> u64 {
        let vectors = [&self.fleet.positions, &self.fleet.velocities, &self.gulls.positions];
        let floats = vectors.into_iter().flat_map(Vec3Batch::columns::<3>).chain([
            &self.gulls.wings[..],
            &self.buoys.tilts,
            &self.beam.ages,
            must_cast_slice(std::slice::from_ref(&self.telescope.rotation)),
        ]);
        let reported = self.beam.reports.iter().map(|&(_, ship)| ship as u32);
        let words = floats.flatten().map(|float| float.to_bits()).chain(reported);
        words.flat_map(u32::to_le_bytes).fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        })
    }
}

/// Reports each ship once as it enters the light.
pub struct Beam {
    pub cone: Cone,
    /// When each report was made, and of which ship.
    pub reports: Vec<(f64, usize)>,
    /// The seconds since each ship was last reported.
    pub ages: Vec<f32>,
    lit: Mask,
    lit_before: Mask,
    entered: Mask,
    left: Mask,
}

impl Beam {
    fn new(ships: usize) -> Result<Self> {
        let [lit, lit_before, entered, left] = [(); 4].map(|()| Mask::new(ships));
        let ages = vec![f32::INFINITY; ships];
        Ok(Self {
            cone: Self::cone_at(0.0)?,
            reports: Vec::new(),
            ages,
            lit,
            lit_before,
            entered,
            left,
        })
    }

    fn cone_at(time: f64) -> Result<Cone> {
        let bearing = math::phase(-1.0 / (SWEEP_STEPS as f32 * DT), time);
        Ok(Cone::new(LIGHTHOUSE, Vec3::NEG_X.rotate_axis(Vec3::Y, bearing), 0.2, 270.0)?)
    }

    fn sweep(&mut self, kernels: Kernels, ships: &Vec3Batch, time: f64) -> Result<()> {
        self.cone = Self::cone_at(time)?;
        mem::swap(&mut self.lit, &mut self.lit_before);
        kernels.points_in_cone(&self.cone, ships, &mut self.lit);
        self.lit.changes_since(&self.lit_before, &mut self.entered, &mut self.left);

        kernels.advance(&mut self.ages, 1.0, DT);
        for ship in self.entered.iter_ones() {
            self.ages[ship] = 0.0;
            self.reports.push((time, ship));
        }
        Ok(())
    }
}

/// Stands on the lighthouse's gallery, and turns after the nearest ship within its limits.
pub struct Telescope {
    pub rotation: Quat,
    pub ship: Option<usize>,
    field: Cone,
    in_field: Mask,
}

impl Telescope {
    /// It faces south, and turns this far to each side.
    pub const YAW_LIMITS: RangeInclusive<f32> = -0.9..=0.9;
    const PITCH_LIMITS: RangeInclusive<f32> = 0.0..=0.5;
    const EYE: Vec3 = Vec3::new(LIGHTHOUSE.x, 20.0, LIGHTHOUSE.z);

    fn new(ships: usize) -> Result<Self> {
        let field = Cone::new(LIGHTHOUSE, Vec3::Z, *Self::YAW_LIMITS.end(), f32::INFINITY)?;
        Ok(Self { rotation: Quat::IDENTITY, ship: None, field, in_field: Mask::new(ships) })
    }

    fn follow(&mut self, kernels: Kernels, ships: &Vec3Batch) {
        kernels.points_in_cone(&self.field, ships, &mut self.in_field);
        let nearest = kernels.nearest_point_among(LIGHTHOUSE, f32::INFINITY, ships, &self.in_field);
        self.ship = nearest.map(|nearest| nearest.index);
        if let Some(ship) = self.ship.and_then(|ship| ships.get(ship)) {
            let aim = Quat::aim_within(
                ship - Self::EYE,
                Self::YAW_LIMITS,
                Self::PITCH_LIMITS,
                Handedness::Left,
            );
            self.rotation = self.rotation.damp(aim, 12.0, DT);
        }
    }
}

/// Circle the lighthouse and two shoals of fish.
pub struct Gulls {
    pub positions: Vec3Batch,
    /// How far each has raised its wings.
    pub wings: Vec<f32>,
    centers: Vec3Batch,
    offsets: Vec3Batch,
    frequencies: Vec<f32>,
    wing_starts: Vec<f32>,
}

impl Gulls {
    const COUNT: usize = 27;

    fn new(random: &mut Random) -> Self {
        let flocks = [LIGHTHOUSE, at(70.0, 185.0), at(80.0, 362.0)];
        let gulls = || 0..Self::COUNT;
        let offset = |_| {
            let way = random.on_unit_circle();
            at(way.x, way.y) * random.range_f32(14.0..42.0)
        };
        Self {
            positions: Vec3Batch::zeros(Self::COUNT),
            wings: vec![0.0; Self::COUNT],
            centers: gulls().map(|gull| flocks[gull % flocks.len()] + Vec3::Y * 30.0).collect(),
            offsets: gulls().map(offset).collect(),
            frequencies: gulls().map(|_| random.range_f32(0.1..0.22)).collect(),
            wing_starts: gulls().map(|_| random.range_f32(0.0..TAU)).collect(),
        }
    }

    fn fly(&mut self, kernels: Kernels, time: f64) {
        kernels.orbit(
            &self.centers,
            &self.offsets,
            Vec3::Y,
            &self.frequencies,
            time,
            &mut self.positions,
        );
        kernels.bob(1.0, 2.0, 2.0, &self.wing_starts, time, &mut self.wings);
    }
}

/// Mark both sides of the lanes, and rock as the swell passes.
pub struct Buoys {
    /// Starboard and port in turn.
    pub positions: Vec3Batch,
    /// In radians from upright.
    pub tilts: Vec<f32>,
    /// Where each is in the noise, which drifts past.
    samples: Vec3Batch,
    swell: Noise,
}

impl Buoys {
    fn new(lanes: &[Spline<Vec3>]) -> Self {
        let mut positions = Vec3Batch::new();
        for lane in lanes {
            for distance in [370.0, 460.0, 550.0].map(|to_go| lane.length() - to_go) {
                let across = lane.direction_at_distance(distance).cross(Vec3::Y) * 31.0;
                positions
                    .extend([across, -across].map(|side| lane.point_at_distance(distance) + side));
            }
        }
        let samples = positions.iter().map(|buoy| buoy / 90.0).collect();
        Self { tilts: vec![0.0; positions.len()], positions, samples, swell: Noise::new(3) }
    }

    fn rock(&mut self, kernels: Kernels) {
        kernels.advance(&mut self.samples, Vec3::new(-0.9, 0.7, 0.2), DT);
        kernels.noise(&self.swell, &self.samples, &mut self.tilts);
    }
}
