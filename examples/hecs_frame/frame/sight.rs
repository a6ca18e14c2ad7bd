//! The camera and the guards, and the plain per-entity tests against them.

use swathe::{Cone, Frustum, Handedness};

use glam::{Affine3A, Mat4, Quat, Vec3, Vec3A};

pub const GUARDS: usize = 4;

const VERTICAL_FOV: f32 = 1.0;
const ASPECT_RATIO: f32 = 16.0 / 9.0;
const NEAR: f32 = 0.1;
const FAR: f32 = 250.0;
const GUARD_HALF_ANGLE: f32 = 0.7;
const GUARD_RANGE: f32 = 120.0;

/// Who looks where in one frame.
#[derive(Clone)]
pub struct Sight {
    pub frustum: Frustum,
    pub cones: [Cone; GUARDS],
    /// The frustum again, as rows that are planes facing inwards. The near and far ones come twice.
    sides: Mat4,
    ends: Mat4,
    /// The cones again, as an eye and a direction each.
    guards: [(Vec3, Vec3); GUARDS],
    cos_squared: f32,
}

impl Sight {
    pub fn at(seconds: f32) -> Self {
        let (eye, rotation) = (Vec3::Y * 10.0, Quat::from_rotation_y(seconds * 0.5));
        let half_height = (VERTICAL_FOV * 0.5).tan();
        let half_width = half_height * ASPECT_RATIO;
        let plane = |normal: Vec3, offset: f32| {
            let normal = rotation * normal.normalize();
            normal.extend(offset - normal.dot(eye))
        };
        let (near, far) = (plane(Vec3::NEG_Z, -NEAR), plane(Vec3::Z, FAR));
        let guards = std::array::from_fn(|guard| {
            let post = Quat::from_rotation_y(guard as f32 * 1.5) * Vec3::X * 90.0;
            (post, Quat::from_rotation_y(guard as f32 - seconds) * Vec3::Z)
        });
        let frustum = Frustum::perspective(
            eye.to_array().into(),
            rotation.to_array().into(),
            VERTICAL_FOV,
            ASPECT_RATIO,
            NEAR,
            FAR,
            Handedness::Right,
        );
        Self {
            frustum: frustum.expect("the lens is an ordinary one"),
            cones: guards.map(|(post, ahead)| {
                let (post, ahead) = (post.to_array().into(), ahead.to_array().into());
                Cone::new(post, ahead, GUARD_HALF_ANGLE, GUARD_RANGE).expect("so is the cone")
            }),
            sides: Mat4::from_cols(
                plane(Vec3::new(1.0, 0.0, -half_width), 0.0),
                plane(Vec3::new(-1.0, 0.0, -half_width), 0.0),
                plane(Vec3::new(0.0, 1.0, -half_height), 0.0),
                plane(Vec3::new(0.0, -1.0, -half_height), 0.0),
            )
            .transpose(),
            ends: Mat4::from_cols(near, far, near, far).transpose(),
            guards,
            cos_squared: GUARD_HALF_ANGLE.cos().powi(2),
        }
    }

    /// Returns whether some of a mesh's box may be on screen.
    ///
    /// A sphere settles all but the few boxes at the edge. It meets four planes at a time, with no
    /// early exit: which plane would take it is as good as random.
    #[inline(always)]
    pub fn shows(&self, model: &Affine3A, [min, max]: [Vec3; 2]) -> bool {
        let (min, max, axes) = (Vec3A::from(min), Vec3A::from(max), model.matrix3);
        let (center, half) = (model.transform_point3a((min + max) * 0.5), (max - min) * 0.5);
        let (sides, ends) =
            (self.sides.mul_vec4(center.extend(1.0)), self.ends.mul_vec4(center.extend(1.0)));
        let least = sides.min(ends).min_element();
        if least * least > (axes * half).length_squared() {
            return least > 0.0;
        }
        let reach = |planes: &Mat4| {
            let along = |axis: Vec3A| planes.mul_vec4(axis.extend(0.0)).abs();
            along(axes.x_axis) * half.x + along(axes.y_axis) * half.y + along(axes.z_axis) * half.z
        };
        (sides + reach(&self.sides)).min(ends + reach(&self.ends)).min_element() >= 0.0
    }

    /// Returns a bit for each guard who sees `point`. It takes no root and no branch.
    #[inline(always)]
    pub fn guards_who_see(&self, point: Vec3) -> u32 {
        self.guards.iter().enumerate().fold(0, |bits, (guard, &(post, ahead))| {
            let offset = point - post;
            let (along, distance_squared) = (offset.dot(ahead), offset.length_squared());
            let sees = (distance_squared <= GUARD_RANGE * GUARD_RANGE)
                & (along * along.abs() >= self.cos_squared * distance_squared);
            bits | u32::from(sees) << guard
        })
    }
}
