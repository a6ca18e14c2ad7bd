//! Cameras
//!
//! Make a camera once, and set it in every frame.

use swathe::{Mat4, Quat, Ray, Vec2, Vec3};

use crate::basics::Handedness;
use crate::boundary::{Result, Unchecked};

choice! {
    /// The depths that a projection gives to its near and its far plane.
    enum DepthRange: swathe::DepthRange {
        /// Direct3D, Metal and Vulkan.
        ZeroToOne = 0 => swathe::DepthRange::ZeroToOne,
        /// Reversed depth, as in Unreal.
        OneToZero = 1 => swathe::DepthRange::OneToZero,
        /// OpenGL, and the cameras of Unity's and Godot's scripts.
        NegOneToOne = 2 => swathe::DepthRange::NegOneToOne,
        OneToNegOne = 3 => swathe::DepthRange::OneToNegOne,
    }
}

handle! {
    /// A place, a rotation and a lens.
    struct Camera(swathe::Camera), swathe_camera_free
}

choice! {
    /// The way in which a pixel's y grows.
    enum YAxis: swathe::YAxis {
        /// As in Godot, Unreal and most windows.
        Down = 0 => swathe::YAxis::Down,
        /// As in Unity and OpenGL.
        Up = 1 => swathe::YAxis::Up,
    }
}

/// The part of the screen that a camera's picture fills, in pixels.
#[repr(C)]
pub struct Viewport {
    /// Its corner with the lowest coordinates.
    pub origin: Vec2,
    pub size: Vec2,
    pub y_axis: Unchecked<YAxis>,
}

impl Viewport {
    fn checked(&self) -> Result<swathe::Viewport> {
        Ok(swathe::Viewport::new(self.origin, self.size, self.y_axis.get("y_axis")?)?)
    }
}

export! {
    /// Makes a perspective projection, with the same bits everywhere. `far_distance` may be infinite.
    fn swathe_perspective(
        vertical_fov: f32, aspect_ratio: f32, near_distance: f32, far_distance: f32,
        handedness: choice Handedness, depth: choice DepthRange, projection: set Mat4,
    ) {
        *projection = Mat4::perspective(vertical_fov, aspect_ratio, near_distance, far_distance, handedness, depth)?
    }

    /// Makes the orthographic projection of a box.
    fn swathe_orthographic(
        left: f32, right: f32, bottom: f32, top: f32, near_distance: f32, far_distance: f32,
        handedness: choice Handedness, depth: choice DepthRange, projection: set Mat4,
    ) {
        *projection = Mat4::orthographic(left, right, bottom, top, near_distance, far_distance, handedness, depth)?
    }

    /// Makes a camera that looks forward, turned by `rotation`.
    ///
    /// The projection may come from anywhere: name the conventions that it was made for. With a null `viewport`,
    /// pixels go from (0, 0) at the top left to (1, 1).
    fn swathe_camera_new(
        position: one Vec3, rotation: one Quat, projection: one Mat4,
        handedness: choice Handedness, depth: choice DepthRange, viewport: optional Viewport, out: new Camera,
    ) {
        let whole = swathe::Viewport::new(Vec2::ZERO, Vec2::ONE, swathe::YAxis::Down)?;
        let viewport = viewport.map_or(Ok(whole), Viewport::checked)?;
        out.set(swathe::Camera::new(position, rotation, projection, handedness, depth, viewport)?)
    }

    /// Moves a camera and gives it a lens, in the conventions that it has. With a null `viewport`, it keeps its own.
    fn swathe_camera_set(camera: &mut Camera, position: one Vec3, rotation: one Quat, projection: one Mat4, viewport: optional Viewport) {
        let viewport = viewport.map_or(Ok(camera.viewport()), Viewport::checked)?;
        **camera = swathe::Camera::new(position, rotation, projection, camera.handedness(), camera.depth_range(), viewport)?
    }

    /// Gets the matrix from offsets from the camera's position to clip space, by which to draw a scene's lists.
    fn swathe_camera_relative_view_projection(camera: &Camera, matrix: set Mat4) {
        *matrix = camera.relative_view_projection()
    }

    /// Gets the ray that picks what appears at a pixel, such as the one under the mouse.
    fn swathe_camera_pixel_to_ray(camera: &Camera, pixel: one Vec2, ray: set Ray) {
        *ray = camera.pixel_to_ray(pixel)
    }

    /// Gets each point's pixel, and sets its bit to whether it is on the screen.
    fn swathe_world_to_screen(kernels: kernels, count: count, camera: &Camera, points: in Vec3, pixels: out Vec2, on_screen: bits) {
        kernels.world_to_screen(camera, points, pixels, on_screen)
    }
}
