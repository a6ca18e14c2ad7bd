//! The world, and all that happens in it, written down beforehand so that both versions get the same.

use std::f32::consts::TAU;

use fastrand::Rng;
use swathe::{
    Camera, Cascade, DVec3, DepthRange, Forest, Frustum, Handedness, Kernels, Mask, Mat4, Quat,
    Ray, Sun, Transform, Vec2, Vec3, Viewport, YAxis,
};

use super::{DT, MESHES, VIEWS};

const ENTITIES: usize = 1_000_000;
/// The middle of the world, which the `f32` coordinates are about.
pub const ORIGIN: DVec3 = DVec3::new(40_000.0, 0.0, 40_000.0);
/// How far the world reaches from there.
pub const REACH: f32 = 2000.0;
const NEW_PARENTS: usize = 50;
/// The trees that spawn in a frame, and that despawn: about 50 entities each way.
const CHURN: usize = 11;
const RAYS: usize = 500;

#[derive(Clone, Copy)]
pub struct Entity {
    pub parent: Option<usize>,
    pub local: Transform,
    /// Only a root uses these two.
    pub position: DVec3,
    pub velocity: Vec3,
    pub mesh: u32,
}

pub struct Frame {
    /// Roots, which take their trees with them.
    pub despawns: Vec<usize>,
    /// Each with the index that it gets.
    pub spawns: Vec<(usize, Entity)>,
    /// A node and its new parent.
    pub new_parents: Vec<(usize, usize)>,
    /// The roots that move, in rising order.
    pub movers: Vec<u32>,
    pub eye: Vec3,
    pub forward: Vec3,
    /// The camera's, and then the cascades'.
    pub frusta: [Frustum; VIEWS],
    pub rays: Vec<Ray>,
}

pub struct Script {
    pub entities: Vec<Entity>,
    pub frames: Vec<Frame>,
}

impl Script {
    /// Scatters trees of one to eight entities over 4 km by 4 km, in no order.
    pub fn new(frames: usize) -> Self {
        let (random, mut entities) = (&mut Rng::with_seed(1), Vec::new());
        let mut forest = Forest::new(Kernels::detect(), []).expect("it is empty");
        while entities.len() < ENTITIES {
            entities.extend(plant(&mut forest, random).into_iter().map(|(_, entity)| entity));
        }
        let frames = (0..frames).map(|number| frame(number, &mut forest, random)).collect();
        Self { entities, frames }
    }
}

fn within(reach: f32, random: &mut Rng) -> f32 {
    reach * (2.0 * random.f32() - 1.0)
}

fn plant(forest: &mut Forest, random: &mut Rng) -> Vec<(usize, Entity)> {
    let mut tree: Vec<(usize, Entity)> = Vec::new();
    for count in 0..random.usize(1..=8) {
        let parent = (count > 0).then(|| tree[random.usize(..count)].0);
        let mut around = |reach: f32, height: f32| {
            Vec3::new(within(reach, random), height + within(height, random), within(reach, random))
        };
        let (position, velocity) = (ORIGIN + around(REACH - 50.0, 10.0), around(5.0, 0.0));
        let translation = if count > 0 { around(3.0, 1.0) } else { position.relative_to(ORIGIN) };
        let rotation = Quat::from_rotation_y(random.f32() * TAU);
        let local = Transform::from_scale_rotation_translation(Vec3::ONE, rotation, translation);
        let entity = Entity { parent, local, position, velocity, mesh: random.u32(..MESHES) };
        tree.push((forest.insert(parent).expect("the parent is there"), entity));
    }
    tree
}

fn any_of(nodes: &Mask, random: &mut Rng) -> usize {
    std::iter::repeat_with(|| random.usize(..nodes.len()))
        .find(|&node| nodes.contains(node))
        .expect("it is endless")
}

fn frame(number: usize, forest: &mut Forest, random: &mut Rng) -> Frame {
    let despawn = |_| {
        let root = any_of(forest.roots(), random);
        forest.remove_subtree(root).expect("it is there");
        root
    };
    let despawns = (0..CHURN).map(despawn).collect();
    let spawns = (0..CHURN).flat_map(|_| plant(forest, random)).collect();
    let mut new_parents = Vec::new();
    while new_parents.len() < NEW_PARENTS {
        let [node, parent] = [(); 2].map(|()| any_of(forest.nodes(), random));
        if forest.parent(node).is_some() && forest.set_parent(node, Some(parent)).is_ok() {
            new_parents.push((node, parent));
        }
    }
    let moves = |_: &usize| random.u32(..100) == 0;
    let movers = forest.roots().iter_ones().filter(moves).map(|root| root as u32).collect();

    let time = number as f32 * DT;
    let eye = Vec3::new(20.0 * time, 15.0, 0.0);
    let ray = |_| {
        let origin =
            eye + Vec3::new(within(300.0, random), within(10.0, random), within(300.0, random));
        let (sin, cos) = (random.f32() * TAU).sin_cos();
        Ray::new(origin, Vec3::new(sin, within(0.1, random), cos)).expect("it has a direction")
    };
    let rays = (0..RAYS).map(ray).collect();
    let (forward, frusta) = views(eye, Quat::from_rotation_y(time)).expect("the lens is sound");
    Frame { despawns, spawns, new_parents, movers, eye, forward, frusta, rays }
}

/// The camera sees 1 km, and the shadows reach 200 m.
fn views(eye: Vec3, turn: Quat) -> Result<(Vec3, [Frustum; VIEWS]), swathe::CameraError> {
    let (hand, depth) = (Handedness::Right, DepthRange::OneToZero);
    let window = Viewport::new(Vec2::ZERO, Vec2::new(1920.0, 1080.0), YAxis::Down)?;
    let lens = Mat4::perspective(1.0, window.aspect_ratio(), 0.1, 1000.0, hand, depth)?;
    let camera = Camera::new(eye, turn, lens, hand, depth, window)?;
    let sun = Sun::new(Vec3::new(0.4, -1.0, 0.3), 2048)?.with_origin(ORIGIN);
    let mut frusta = [(); VIEWS].map(|()| Frustum::from_camera(&camera));
    for (frustum, slice) in frusta[1..].iter_mut().zip(Cascade::split(0.1..200.0, VIEWS - 1, 0.7)?)
    {
        *frustum = sun.cascade(&camera, slice)?.frustum().clone();
    }
    Ok((camera.forward(), frusta))
}
