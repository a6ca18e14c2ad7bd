//! One of Bevy's cameras, as an occlusion buffer needs it.

use bevy_camera::{Camera, Projection};
use bevy_math::{Mat3A, Mat4, Quat, Vec3, Vec3A};
use bevy_transform::components::GlobalTransform;
use swathe::{DepthRange, Handedness, Viewport, YAxis};

use crate::convert::vector;

/// The least by which the view is widened, as a share of its size.
const MARGIN: f32 = 0.02;

pub(super) struct Eye {
    pub(super) camera: swathe::Camera,
    pub(super) position: Vec3A,
    /// Whether the renderer drops the back faces of an ordinary mesh, and not the front ones.
    draws_fronts: bool,
}

impl Eye {
    /// Returns `None` unless the projection is one in which nearer things cover farther ones.
    pub(super) fn new(
        (camera, projection, global): (&Camera, Option<&Projection>, &GlobalTransform),
    ) -> Option<Self> {
        // The renderer works out the matrix that it draws with, once the camera has a target.
        let lens = match (&camera.computed.target_info, &camera.sub_camera_view) {
            (Some(_), _) => camera.clip_from_view(),
            (None, Some(part)) => projection?.get_clip_from_view_for_sub(part),
            (None, None) => projection?.get_clip_from_view(),
        };
        // Bevy's depth falls with distance.
        let is_perspective = lens.z_axis.w < 0.0 && lens.w_axis.w == 0.0 && lens.w_axis.z > 0.0;
        let is_flat = lens.z_axis.w == 0.0 && lens.w_axis.w > 0.0 && lens.z_axis.z > 0.0;
        if !(is_perspective || is_flat) {
            return None;
        }
        let (axes, position) = (global.affine().matrix3, global.translation_vec3a());
        let is_mirrored = (lens.determinant() < 0.0) != (axes.determinant() < 0.0);

        // Jitter shifts the whole picture by under a pixel. That changes what is in front of what
        // nowhere, but it does show a little beyond the edges.
        let pixels = camera.physical_viewport_size().map_or(u32::MAX, |size| size.min_element());
        let zoom = 1.0 / (1.0 + MARGIN.max(2.0 / pixels as f32));
        // Any scale or shear of the camera goes into the lens.
        let back = axes.x_axis.cross(axes.y_axis).try_normalize()?;
        let back = back * back.dot(axes.z_axis).signum();
        let right = axes.x_axis.try_normalize()?;
        let rotation =
            Quat::from_mat3a(&Mat3A::from_cols(right, back.cross(right), back)).normalize();
        let stretch = Mat4::from_mat3a(axes.inverse() * Mat3A::from_quat(rotation));
        let lens = Mat4::from_scale(Vec3::new(zoom, zoom, 1.0)) * lens * stretch;

        let [x, y, z, w] = rotation.to_array();
        let view = swathe::Camera::new(
            vector(position),
            swathe::Quat::from_xyzw(x, y, z, w),
            swathe::Mat4::from_cols_array(&lens.to_cols_array()),
            Handedness::Right,
            DepthRange::OneToZero,
            Viewport::new(swathe::Vec2::ZERO, swathe::Vec2::ONE, YAxis::Down).ok()?,
        );
        Some(Self {
            camera: view.ok()?,
            position,
            draws_fronts: is_mirrored == camera.invert_culling,
        })
    }

    /// Returns whether a mesh's front faces are sure to be drawn. Of a mirrored one Bevy draws the
    /// back faces, unless its material makes up for that.
    pub(super) fn draws_fronts_of(&self, mesh: &GlobalTransform) -> bool {
        self.draws_fronts && mesh.affine().matrix3.determinant() > 0.0
    }
}
