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
    clips: Vec<Vec<[Key; JOINTS]>>,
    /// Each joint's blended keys.
    blended: [Key; JOINTS],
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
            clips: rig.clips.iter().map(keys).collect(),
            blended: [Key(Vec3A::ZERO, Vec4::W, Vec3A::ONE); JOINTS],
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
            let keys = &self.clips[play.clips[clip]];
            let place = play.times[clip] * KEYS_A_SECOND % (keys.len() - 1) as f32;
            (&keys[place as usize], &keys[place as usize + 1], place.fract())
        });
        let weights = [
            (1.0 - first) * (1.0 - play.fade),
            first * (1.0 - play.fade),
            (1.0 - second) * play.fade,
            second * play.fade,
        ];
        // In one loop, each joint would wait for its square root and division.
        for joint in 0..JOINTS {
            let (a, b, c, d) = (a[joint], b[joint], c[joint], d[joint]);
            let translation =
                a.0 * weights[0] + b.0 * weights[1] + c.0 * weights[2] + d.0 * weights[3];
            let scale = a.2 * weights[0] + b.2 * weights[1] + c.2 * weights[2] + d.2 * weights[3];
            let (from, to) =
                (a.1 * weights[0] + b.1 * weights[1], c.1 * weights[2] + d.1 * weights[3]);
            let rotation = (from + to * 1_f32.copysign(from.dot(to))).normalize();
            self.blended[joint] = Key(translation, rotation, scale);
        }
        self.joints[JOINTS] = placement;
        for (joint, &Key(translation, rotation, scale)) in self.blended.iter().enumerate() {
            let axes = Mat3A::from_quat(Quat::from_vec4(rotation));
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

/// Four vectors, as their x, y and z.
type Four = [Vec4; 3];

/// Up to four vertices that have the same joints, one in each lane.
pub struct Block {
    positions: Four,
    normals: Four,
    /// A joint and its weights.
    influences: Vec<(usize, Vec4)>,
    indices: [usize; 4],
}

pub fn vertices(source: &Vertices) -> Vec<Block> {
    let (joints, weights) = (source.joints.as_chunks::<4>().0, source.weights.as_chunks::<4>().0);
    let used =
        |index: usize| weights[index].iter().rposition(|&it| it > 0.0).map_or(0, |it| it + 1);
    let mut order: Vec<_> = (0..joints.len()).collect();
    order.sort_by_key(|&index| (joints[index], used(index)));
    let block = |some: &[usize]| {
        // A short block repeats its last vertex.
        let indices = [0, 1, 2, 3].map(|lane| some[lane.min(some.len() - 1)]);
        let four = |all: &[swathe::Vec3]| {
            [0, 1, 2].map(|axis| indices.map(|it| all[it].to_array()[axis]).into())
        };
        let influence = |slot: usize| {
            let shares = indices.map(|it| weights[it][slot] / weights[it].iter().sum::<f32>());
            (joints[some[0]][slot].into(), shares.into())
        };
        let influences = (0..used(indices[3])).map(influence).collect();
        Block {
            positions: four(&source.positions),
            normals: four(&source.normals),
            influences,
            indices,
        }
    };
    order
        .chunk_by(|&a, &b| joints[a] == joints[b])
        .flat_map(|run| run.chunks(4))
        .map(block)
        .collect()
}

fn cross([a, b, c]: Four, [x, y, z]: Four) -> Four {
    [b * z - c * y, c * x - a * z, a * y - b * x]
}

fn times([x, y, z]: [Four; 3], vector: Four) -> Four {
    std::array::from_fn(|axis| x[axis] * vector[0] + y[axis] * vector[1] + z[axis] * vector[2])
}

/// If `EXACT`, normals stay square to the surface, as swathe's do. Otherwise they are only turned,
/// which is cheaper and wrong wherever joints blend or scale.
pub fn skin<const EXACT: bool>(
    blocks: &[Block],
    palette: &[Affine3A],
    positions: &mut [Vec3],
    normals: &mut [Vec3],
) {
    let palette: Vec<_> = palette.iter().map(|map| map.to_cols_array().map(Vec4::splat)).collect();
    for block in blocks {
        let mut map = [Vec4::ZERO; 12];
        for &(joint, weights) in &block.influences {
            map.iter_mut().zip(&palette[joint]).for_each(|(sum, &term)| *sum += term * weights);
        }
        let [x, y, z, translation]: [Four; 4] = bytemuck::cast(map);
        let turned = times([x, y, z], block.positions);
        let position: Four = std::array::from_fn(|axis| turned[axis] + translation[axis]);
        let for_normals = if EXACT { [cross(y, z), cross(z, x), cross(x, y)] } else { [x, y, z] };
        let [x, y, z] = times(for_normals, block.normals);
        let scale = (x * x + y * y + z * z).sqrt().recip();
        let normal = [x * scale, y * scale, z * scale];
        for (lane, &index) in block.indices.iter().enumerate() {
            positions[index] = Vec3::new(position[0][lane], position[1][lane], position[2][lane]);
            normals[index] = Vec3::new(normal[0][lane], normal[1][lane], normal[2][lane]);
        }
    }
}
