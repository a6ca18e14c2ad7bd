//! Animation on glam, in fused loops that make the most of this rig: its keys are evenly spaced, and so
//! close that rotations need no slerp, and only one normalisation.

use glam::{Affine3A, Mat3A, Quat, Vec3, Vec3A, Vec4};
use swathe::Vertices;

use super::rig::{JOINTS, KEYS_A_SECOND, Play, Rig};

/// A translation, a rotation and a scale.
#[derive(Clone, Copy)]
struct Key(Vec3A, Vec4, Vec3A);

pub struct Poser {
    parents: [usize; JOINTS],
    pub inverse_binds: [Affine3A; JOINTS],
    clips: [Vec<[Key; JOINTS]>; 2],
    /// The last is where the character stands, as the parent of the root.
    joints: [Affine3A; JOINTS + 1],
}

pub fn to_glam(map: swathe::Affine3) -> Affine3A {
    Affine3A::from_cols_array(&map.to_cols_array())
}

impl Poser {
    pub fn new(rig: &Rig) -> Self {
        let keys = |clip: &swathe::Clip| {
            let key = |time, joint| {
                let swathe::Transform { translation, rotation, scale } =
                    clip.sample(joint, time, Default::default());
                Key(
                    translation.to_array().into(),
                    rotation.to_array().into(),
                    scale.to_array().into(),
                )
            };
            let times = (0..=(clip.duration() * KEYS_A_SECOND).round() as usize)
                .map(|it| it as f32 / KEYS_A_SECOND);
            times.map(|time| std::array::from_fn(|joint| key(time, joint))).collect()
        };
        let inverse_binds: Vec<_> = rig.skin.joints().map(|(_, matrix)| to_glam(matrix)).collect();
        Self {
            parents: std::array::from_fn(|joint| {
                rig.skeleton.hierarchy().parent(joint).unwrap_or(JOINTS)
            }),
            inverse_binds: inverse_binds.try_into().expect("the skin has every joint"),
            clips: rig.clips.each_ref().map(keys),
            joints: [Affine3A::IDENTITY; JOINTS + 1],
        }
    }

    /// Gives `take` each joint in world space.
    #[inline(always)]
    pub fn pose(
        &mut self,
        play: Play,
        placement: Affine3A,
        mut take: impl FnMut(usize, &Affine3A),
    ) {
        let [(a, b, first), (c, d, second)] = [0, 1].map(|clip| {
            let keys = &self.clips[clip];
            let place = play.times[clip] * KEYS_A_SECOND % (keys.len() - 1) as f32;
            (&keys[place as usize], &keys[place as usize + 1], place.fract())
        });
        let weights = [
            (1.0 - first) * (1.0 - play.fade),
            first * (1.0 - play.fade),
            (1.0 - second) * play.fade,
            second * play.fade,
        ];
        self.joints[JOINTS] = placement;
        for joint in 0..JOINTS {
            let (a, b, c, d) = (a[joint], b[joint], c[joint], d[joint]);
            let translation =
                a.0 * weights[0] + b.0 * weights[1] + c.0 * weights[2] + d.0 * weights[3];
            let scale = a.2 * weights[0] + b.2 * weights[1] + c.2 * weights[2] + d.2 * weights[3];
            let (from, to) =
                (a.1 * weights[0] + b.1 * weights[1], c.1 * weights[2] + d.1 * weights[3]);
            let axes = Mat3A::from_quat(Quat::from_vec4(
                (from + to * 1_f32.copysign(from.dot(to))).normalize(),
            ));
            let matrix3 = Mat3A::from_cols(
                axes.x_axis * scale.x,
                axes.y_axis * scale.y,
                axes.z_axis * scale.z,
            );
            self.joints[joint] =
                self.joints[self.parents[joint]] * Affine3A { matrix3, translation };
            take(joint, &self.joints[joint]);
        }
    }
}

pub struct Vertex {
    position: Vec3A,
    normal: Vec3A,
    weights: [f32; 4],
    joints: [u16; 4],
}

pub fn vertices(source: &Vertices) -> Vec<Vertex> {
    let normalized = |weights: [f32; 4]| weights.map(|it| it / weights.iter().sum::<f32>());
    let vertex = |index: usize| Vertex {
        position: source.positions[index].to_array().into(),
        normal: source.normals[index].to_array().into(),
        weights: normalized(source.weights.as_chunks().0[index]),
        joints: source.joints.as_chunks().0[index],
    };
    (0..source.positions.len()).map(vertex).collect()
}

/// If `EXACT`, normals stay square to the surface, as swathe's do. Otherwise they are only turned,
/// which is cheaper and wrong wherever joints blend or scale.
pub fn skin<const EXACT: bool>(
    vertices: &[Vertex],
    palette: &[Affine3A],
    positions: &mut [Vec3],
    normals: &mut [Vec3],
) {
    for ((vertex, position), normal) in vertices.iter().zip(positions).zip(normals) {
        let term = |slot: usize| {
            let (map, weight) = (&palette[usize::from(vertex.joints[slot])], vertex.weights[slot]);
            (map.matrix3 * weight, map.translation * weight)
        };
        let (a, b, c, d) = (term(0), term(1), term(2), term(3));
        let (matrix, translation) = ((a.0 + b.0) + (c.0 + d.0), (a.1 + b.1) + (c.1 + d.1));
        *position = (matrix * vertex.position + translation).into();
        let (x, y, z) = (matrix.x_axis, matrix.y_axis, matrix.z_axis);
        let for_normals =
            if EXACT { Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)) } else { matrix };
        *normal = (for_normals * vertex.normal).normalize().into();
    }
}
