//! What a renderer needs for a frame: a camera, sorted draws, their matrices, and skinning palettes.

use anyhow::{Context, Result};
use hecs::Entity;
use swathe::{
    Affine3, Camera, DepthRange, DrawLists, DrawView, Kernels, Mat4, MatrixLayout, OcclusionBuffer,
    Quat, Sphere, Transform, Vec2, Vec3, Viewport, YAxis,
};

use super::Game;
use super::components::{Pose, Thief, entity_of};
use super::rules::HAND;

pub const SIZE: Vec2 = Vec2::new(768.0, 432.0);
pub const FIELD_OF_VIEW: f32 = 0.9;
pub const RANGE: [f32; 2] = [0.1, 300.0];

/// The camera is on a boom, which turns about a point this high above the first thief's feet.
pub const PIVOT_HEIGHT: f32 = 1.5;
pub const BOOM: Vec3 = Vec3::new(0.8, 1.6, 5.0);
/// The radius of a ball that holds the camera's near plane, and fits inside the thief's capsule.
pub const CLEARANCE: f32 = 0.2;

pub struct Screen {
    pub lists: DrawLists,
    /// A matrix for each instance of each draw, relative to the camera.
    pub instances: Vec<[f32; 12]>,
    /// The people among the instances, and the palette of each.
    pub people: Vec<Entity>,
    pub palettes: Vec<Affine3>,
    /// Without it, only the frustum culls.
    pub occlusion: Option<OcclusionBuffer>,
}

impl Screen {
    pub fn new(kernels: Kernels) -> Result<Self> {
        Ok(Self {
            lists: DrawLists::new(MatrixLayout::Rows3x4),
            instances: Vec::new(),
            people: Vec::new(),
            palettes: Vec::new(),
            occlusion: Some(OcclusionBuffer::new(kernels, 512, 288)?),
        })
    }

    pub fn draw(&mut self, game: &mut Game) -> Result<Camera> {
        let camera = follow_thief(game)?;
        let mut view = DrawView::camera(&camera);
        if let Some(buffer) = &mut self.occlusion {
            buffer.draw(&camera, [(&game.stage.occluder, Affine3::IDENTITY)]);
            view = view.with_occlusion(buffer);
        }
        let drawn = game.scene.update().draw(&[view], &mut self.lists, &mut self.instances)?;

        self.people.clear();
        self.people.extend(drawn.nodes().filter_map(entity_of));
        self.palettes.clear();
        let poses = game.world.view_mut::<&Pose>();
        for pose in self.people.iter().filter_map(|&person| poses.get(person)) {
            self.palettes
                .extend(game.figure.skin.joints().map(|(joint, unbind)| pose[joint] * unbind));
        }
        Ok(camera)
    }
}

/// Backs away from the first thief until the boom ends, or a wall is in the way.
fn follow_thief(game: &Game) -> Result<Camera> {
    let mut thieves = game.world.query::<&Transform>().with::<&Thief>();
    let thief = thieves.iter().next().context("there is no thief to follow")?;
    let (pivot, back) =
        (thief.translation + Vec3::Y * PIVOT_HEIGHT, thief.rotation * BOOM.normalize());
    let wall = game.stage.mesh.cast_sphere(Sphere::new(pivot, CLEARANCE), back, BOOM.length());
    let eye = pivot + back * wall.map_or(BOOM.length(), |hit| hit.distance);

    let (window, depth) = (Viewport::new(Vec2::ZERO, SIZE, YAxis::Down)?, DepthRange::OneToZero);
    let lens =
        Mat4::perspective(FIELD_OF_VIEW, window.aspect_ratio(), RANGE[0], RANGE[1], HAND, depth)?;
    Ok(Camera::new(eye, Quat::look_rotation(-back, Vec3::Y, HAND), lens, HAND, depth, window)?)
}
