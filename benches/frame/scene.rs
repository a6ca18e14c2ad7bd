//! The world that every contestant works on.

use swathe::{Aabb, Frustum, Handedness, Hierarchy, Quat, Transform, Vec3};
use swathe_catalogue::Random;

pub const TREE: usize = 64;
pub const VIEWS: usize = 5;
pub const SHARPNESS: f32 = 5.0;
pub const DT: f32 = 1.0 / 60.0;

/// Runs one frame, and returns the summed lengths of the views' lists.
pub type Frame<'a> = Box<dyn FnMut() -> usize + 'a>;

/// Trees scattered over a square kilometre, seen by a camera and four shadow cascades.
pub struct Scene {
    pub parents: Vec<u32>,
    pub locals: Vec<Transform>,
    /// Where each local translation is damped towards.
    pub targets: Vec<Vec3>,
    pub boxes: Vec<Aabb>,
    pub views: [Frustum; VIEWS],
}

impl Scene {
    pub fn new(len: usize) -> Self {
        let random = &mut Random::new(0, false);
        let parent = |node: usize| match node % TREE {
            0 => Hierarchy::NO_PARENT,
            place => (node - 1 - random.bits() as usize % place) as u32,
        };
        let parents: Vec<u32> = (0..len).map(parent).collect();
        let local = |node: usize| Transform {
            translation: match node % TREE {
                0 => Vec3::new(random.between(-500.0, 500.0), 1.0, random.between(-500.0, 500.0)),
                _ => random.direction(),
            },
            rotation: random.rotation(),
            scale: Vec3::ONE + random.direction() * 0.1,
        };
        let locals: Vec<Transform> = (0..len).map(local).collect();
        let targets = locals.iter().map(|local| local.translation + random.direction()).collect();
        let bounds =
            |_| Aabb::from_center_half_size(random.direction() * 0.1, random.direction().abs());
        Self { parents, locals, targets, boxes: (0..len).map(bounds).collect(), views: views() }
    }

    pub fn len(&self) -> usize {
        self.parents.len()
    }
}

fn views() -> [Frustum; VIEWS] {
    let (eye, sun, hand) = (Vec3::Y * 2.0, Quat::from_rotation_x(-1.0), Handedness::Right);
    let cascade = |reach: f32| {
        let middle = Vec3::NEG_Z * reach;
        Frustum::orthographic(middle, sun, -reach, reach, -reach, reach, -500.0, 500.0, hand)
    };
    let camera = Frustum::perspective(eye, Quat::IDENTITY, 1.0, 16.0 / 9.0, 0.1, 500.0, hand);
    [camera, cascade(15.0), cascade(40.0), cascade(100.0), cascade(250.0)]
        .map(|view| view.expect("the parameters are sound"))
}
