//! Random rigs, against the specification's formulas in `f64`.

use fastrand::Rng;
use glam::{DMat4, DQuat, DVec3, DVec4};
use serde_json::json;
use swathe::{Aabb, Animator, Kernels, PoseLayer, PoseOutput};

use crate::builder::{Builder, posed};

const VERTICES: usize = 20;

struct Channel {
    interpolation: &'static str,
    times: Vec<f32>,
    values: Vec<f32>,
}

/// Joint `i` hangs from a later joint. Each has a channel for its translation, rotation and scale.
pub struct Rig {
    parents: Vec<Option<usize>>,
    channels: Vec<[Channel; 3]>,
    inverse_binds: Vec<glam::Mat4>,
    positions: Vec<f32>,
    /// Two sets of four for each vertex.
    joints: [Vec<u8>; 2],
    weights: [Vec<f32>; 2],
}

fn numbers(random: &mut Rng, count: usize, low: f32, high: f32) -> Vec<f32> {
    (0..count).map(|_| low + (high - low) * random.f32()).collect()
}

impl Channel {
    fn new(random: &mut Rng, part: usize) -> Self {
        let interpolation = random.choice(["STEP", "LINEAR", "LINEAR", "CUBICSPLINE"]).unwrap();
        let mut times = vec![0.5, 1.0, 1.001, 4.0];
        if random.bool() {
            times = numbers(random, 3, 0.0, 5.0);
            times.sort_by(f32::total_cmp);
        }
        let cubic = interpolation == "CUBICSPLINE";
        let value = |index: usize| match part {
            _ if cubic && index % 3 != 1 => numbers(random, 3 + part % 2, -0.1, 0.1),
            0 => numbers(random, 3, -1.0, 1.0),
            1 => {
                glam::Vec4::from_slice(&numbers(random, 4, -1.0, 1.0)).normalize().to_array().into()
            }
            _ => numbers(random, 3, 0.8, 1.2),
        };
        Self {
            interpolation,
            values: (0..times.len() * if cubic { 3 } else { 1 }).flat_map(value).collect(),
            times,
        }
    }

    fn sample(&self, time: f32, width: usize) -> DVec4 {
        let stored = |index: usize| {
            DVec4::from_array(std::array::from_fn(|it| {
                if it < width { self.values[index * width + it].into() } else { 0.0 }
            }))
        };
        let value = |key: usize| {
            stored(if self.interpolation == "CUBICSPLINE" { 3 * key + 1 } else { key })
        };
        let Some(key) = self.times.iter().rposition(|&it| it <= time) else { return value(0) };
        let Some(&next) = self.times.get(key + 1) else { return value(key) };
        let span = f64::from(next) - f64::from(self.times[key]);
        let (t, a, b) =
            ((f64::from(time) - f64::from(self.times[key])) / span, value(key), value(key + 1));
        match self.interpolation {
            "STEP" => a,
            "LINEAR" if width == 4 => {
                let arc = a.dot(b).abs().acos();
                (a * ((1.0 - t) * arc).sin() + b * a.dot(b).signum() * (t * arc).sin()) / arc.sin()
            }
            "LINEAR" => a.lerp(b, t),
            _ => {
                let (square, cube) = (t * t, t * t * t);
                a * (2.0 * cube - 3.0 * square + 1.0)
                    + stored(3 * key + 2) * span * (cube - 2.0 * square + t)
                    + b * (3.0 * square - 2.0 * cube)
                    + stored(3 * key + 3) * span * (cube - square)
            }
        }
    }
}

impl Rig {
    pub fn new(seed: u64, len: usize) -> Self {
        let random = &mut Rng::with_seed(seed);
        let mut weights = [(); 2].map(|()| numbers(random, 4 * VERTICES, 0.0, 1.0));
        for vertex in 0..VERTICES {
            let total: f32 = weights.iter().flat_map(|set| &set[4 * vertex..][..4]).sum();
            weights
                .iter_mut()
                .flat_map(|set| &mut set[4 * vertex..][..4])
                .for_each(|it| *it /= total);
        }
        let bind = |random: &mut Rng| {
            let place = glam::Vec3::from_slice(&numbers(random, 3, -1.0, 1.0));
            glam::Mat4::from_rotation_translation(glam::Quat::from_scaled_axis(place * 2.0), place)
        };
        Self {
            parents: (1..=len)
                .map(|next| (next < len).then(|| random.usize(next..len.min(next + 3))))
                .collect(),
            channels: (0..len).map(|_| [0, 1, 2].map(|part| Channel::new(random, part))).collect(),
            inverse_binds: (0..len).map(|_| bind(random)).collect(),
            positions: numbers(random, 3 * VERTICES, -1.0, 1.0),
            joints: [(); 2].map(|()| (0..4 * VERTICES).map(|_| random.u8(..len as u8)).collect()),
            weights,
        }
    }

    pub fn file(&self) -> Builder {
        let (mut file, len) = (Builder::new(), self.parents.len());
        let mut attributes = json!({ "POSITION": file.floats("VEC3", &self.positions) });
        for set in 0..2 {
            attributes[format!("JOINTS_{set}")] =
                json!(file.accessor("VEC4", 5121, 4 * VERTICES, &self.joints[set]));
            attributes[format!("WEIGHTS_{set}")] = json!(file.floats("VEC4", &self.weights[set]));
        }
        let binds = file.floats(
            "MAT4",
            &Vec::from_iter(self.inverse_binds.iter().flat_map(|it| it.to_cols_array())),
        );
        let (mut channels, mut samplers) = (Vec::new(), Vec::new());
        for (node, parts) in self.channels.iter().enumerate() {
            for (it, (path, shape)) in
                parts.iter().zip([("translation", "VEC3"), ("rotation", "VEC4"), ("scale", "VEC3")])
            {
                channels.push(
                    json!({ "sampler": samplers.len(), "target": { "node": node, "path": path } }),
                );
                let (input, output) =
                    (file.floats("SCALAR", &it.times), file.floats(shape, &it.values));
                samplers.push(
                    json!({ "input": input, "output": output, "interpolation": it.interpolation }),
                );
            }
        }
        let node = |node| json!({ "children": Vec::from_iter((0..len).filter(|&it| self.parents[it] == Some(node))) });
        file.document["nodes"] =
            (0..len).map(node).chain([json!({ "mesh": 0, "skin": 0 })]).collect();
        file.document["meshes"] = json!([{ "primitives": [{ "attributes": attributes }] }]);
        file.document["skins"] =
            json!([{ "joints": Vec::from_iter(0..len), "inverseBindMatrices": binds }]);
        file.document["animations"] = json!([{ "channels": channels, "samplers": samplers }]);
        file
    }

    fn world(&self, joint: usize, time: f32) -> DMat4 {
        let [translation, rotation, scale] =
            [0, 1, 2].map(|part| self.channels[joint][part].sample(time, 3 + part % 2));
        let rotation = DQuat::from_vec4(rotation.normalize());
        let local = DMat4::from_scale_rotation_translation(
            scale.truncate(),
            rotation,
            translation.truncate(),
        );
        self.parents[joint].map_or(local, |parent| self.world(parent, time) * local)
    }

    fn vertex(&self, vertex: usize, time: f32) -> DVec3 {
        let position = glam::Vec3::from_slice(&self.positions[3 * vertex..]).as_dvec3();
        let term = |slot: usize| {
            let place = 4 * vertex + slot % 4;
            let (joint, weight) =
                (usize::from(self.joints[slot / 4][place]), self.weights[slot / 4][place]);
            (self.world(joint, time) * self.inverse_binds[joint].as_dmat4())
                .transform_point3(position)
                * f64::from(weight)
        };
        (0..8).map(term).sum()
    }
}

#[test]
fn skinned_vertices_follow_the_specification_and_stay_in_their_bounds() {
    for seed in 0..12 {
        let rig = Rig::new(seed, 1 + 2 * seed as usize);
        let model = rig.file().load().unwrap();
        let beside_keys = [0.5, 1.0, 1.001, 4.0]
            .into_iter()
            .flat_map(|key: f32| [key.next_down(), key, key.next_up()]);
        for time in beside_keys.chain([-1.0, 0.0, 0.7, 1.0005, 1.9, 2.5, 3.3, 99.0]) {
            let (layers, boxes, mut bounds) = (
                [PoseLayer::new(&model.animations[0].clip, time)],
                model.joint_boxes(),
                [Aabb::EMPTY],
            );
            Animator::new(Kernels::detect()).pose(
                &model.skeleton,
                &layers,
                [PoseOutput::bounds(&boxes, &mut bounds)],
            );
            for (vertex, position) in posed(&model, time).into_iter().enumerate() {
                let error =
                    rig.vertex(vertex, time).distance(position.to_array().map(f64::from).into());
                // The mesh is 2 across.
                assert!(
                    error < 2e-4 && bounds[0].contains(position),
                    "seed {seed} at {time}: {error}"
                );
            }
        }
    }
}
