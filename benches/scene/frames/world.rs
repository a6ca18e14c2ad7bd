//! Trees of one to eight nodes, as dense as in the game `world`, and what happens to them.

use std::f32::consts::TAU;
use std::ops::Range;

use fastrand::Rng;
use swathe::{
    Aabb, Camera, Cascade, DepthRange, Frustum, Handedness, LodBands, Mat4, Quat, Ray, Sun,
    Transform, Vec2, Vec3, Viewport, YAxis,
};

pub const DT: f32 = 1.0 / 60.0;
pub const VIEWS: usize = 5;
pub const MESHES: u32 = 64;
pub const LEVELS: u32 = 4;
pub const MESH_BOX: Aabb = Aabb::new(Vec3::splat(-1.0), Vec3::ONE);

#[derive(Clone, Copy, Debug)]
pub enum Change {
    /// One tree in 20.
    FewMove,
    AllMove,
    /// One tree in 20.
    SomeJump,
    AllJump,
    /// One tree in 20 is despawned, and its like is spawned elsewhere.
    SomeReplaced,
}

pub struct Sight {
    pub eye: Vec3,
    pub forward: Vec3,
    pub frusta: [Frustum; VIEWS],
}

pub struct World {
    pub parents: Vec<Option<usize>>,
    pub locals: Vec<Transform>,
    pub meshes: Vec<u32>,
    /// These three have an entry for each tree, and `places` has some to spare.
    pub trees: Vec<Range<usize>>,
    pub velocities: Vec<Vec3>,
    places: Vec<Vec3>,
    pub bands: LodBands,
    pub rays: Vec<Ray>,
    sights: Vec<Sight>,
}

pub fn around(reach: f32, height: f32, random: &mut Rng) -> Vec3 {
    let [x, y, z] = [(); 3].map(|()| 2.0 * random.f32() - 1.0);
    Vec3::new(x * reach, (y + 1.0) * height, z * reach)
}

impl World {
    pub fn new(len: usize) -> Self {
        let (random, reach) = (&mut Rng::with_seed(1), 2.0 * (len as f32).sqrt());
        // The first node has no tree, and can be made the root of all.
        let (mut parents, mut locals, mut trees) =
            (vec![None], vec![Transform::IDENTITY], Vec::new());
        while parents.len() < len {
            let tree = parents.len()..parents.len() + random.usize(1..=8);
            for node in tree.clone() {
                let parent = (node > tree.start).then(|| random.usize(tree.start..node));
                let place = if parent.is_some() {
                    around(3.0, 1.0, random)
                } else {
                    around(reach, 10.0, random)
                };
                parents.push(parent);
                locals.push(
                    Transform::from_translation(place)
                        .with_rotation(Quat::from_rotation_y(random.f32() * TAU)),
                );
            }
            trees.push(tree);
        }
        let ray = |random: &mut Rng| {
            Ray::new(around(300.0, 10.0, random) + Vec3::Y * 5.0, around(1.0, 0.0, random))
        };
        Self {
            meshes: parents.iter().map(|_| random.u32(..MESHES)).collect(),
            velocities: trees.iter().map(|_| around(5.0, 0.0, random)).collect(),
            places: (0..trees.len() + 100).map(|_| around(reach, 10.0, random)).collect(),
            bands: LodBands::new([50.0, 150.0, 400.0]).expect("they rise"),
            rays: (0..500).map(|_| ray(random).expect("it has a direction")).collect(),
            sights: (0..400)
                .map(|frame| sight(frame as f32 * DT).expect("the lens is sound"))
                .collect(),
            parents,
            locals,
            trees,
        }
    }

    pub fn under_one_root(mut self) -> Self {
        self.trees.iter().for_each(|tree| self.parents[tree.start] = Some(0));
        self
    }

    /// Returns where each tree would jump to in a frame.
    pub fn places(&self, frame: usize) -> &[Vec3] {
        &self.places[frame % 100..][..self.trees.len()]
    }

    /// Iterates over one tree in 20.
    pub fn some(&self, frame: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        (frame % 20..self.trees.len()).step_by(20)
    }

    pub fn sight(&self, frame: usize) -> &Sight {
        &self.sights[frame % self.sights.len()]
    }
}

/// The camera sees 1 km, and four cascades of shadows reach 200 m.
fn sight(time: f32) -> Result<Sight, swathe::CameraError> {
    let (hand, depth, eye) = (Handedness::Right, DepthRange::OneToZero, Vec3::Y * 15.0);
    let window = Viewport::new(Vec2::ZERO, Vec2::new(1920.0, 1080.0), YAxis::Down)?;
    let lens = Mat4::perspective(1.0, window.aspect_ratio(), 0.1, 1000.0, hand, depth)?;
    let camera = Camera::new(eye, Quat::from_rotation_y(time), lens, hand, depth, window)?;
    let sun = Sun::new(Vec3::new(0.4, -1.0, 0.3), 2048)?;
    let mut frusta = [(); VIEWS].map(|()| Frustum::from_camera(&camera));
    for (frustum, slice) in frusta[1..].iter_mut().zip(Cascade::split(0.1..200.0, VIEWS - 1, 0.7)?)
    {
        *frustum = sun.cascade(&camera, slice)?.frustum().clone();
    }
    Ok(Sight { eye, forward: camera.forward(), frusta })
}
