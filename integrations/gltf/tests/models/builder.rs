//! Making files, and posing what they load as.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};
use swathe::{Aabb, Affine3, Animator, Kernels, Mat4, PoseLayer, PoseOutput, Skinned, Vec3};
use swathe_gltf::{Error, Model};

pub struct Builder {
    pub document: Value,
    pub binary: Vec<u8>,
}

impl Builder {
    pub fn new() -> Self {
        Self {
            document: json!({ "asset": { "version": "2.0" }, "accessors": [] }),
            binary: Vec::new(),
        }
    }

    /// Adds an accessor of floats, and returns its index.
    pub fn floats(&mut self, shape: &str, numbers: &[f32]) -> usize {
        self.accessor(shape, 5126, numbers.len(), bytemuck::cast_slice(numbers))
    }

    pub fn accessor(&mut self, shape: &str, component: u32, numbers: usize, bytes: &[u8]) -> usize {
        let width = [("SCALAR", 1), ("VEC3", 3), ("VEC4", 4), ("MAT4", 16)]
            .iter()
            .find(|it| it.0 == shape)
            .unwrap()
            .1;
        let accessors = self.document["accessors"].as_array_mut().unwrap();
        accessors.push(json!({
            "bufferView": 0, "byteOffset": self.binary.len(), "componentType": component,
            "count": numbers / width, "type": shape,
        }));
        let index = accessors.len() - 1;
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        let (uri, len) =
            (format!("data:;base64,{}", STANDARD.encode(&self.binary)), self.binary.len());
        self.document["buffers"] = json!([{ "uri": uri, "byteLength": len }]);
        self.document["bufferViews"] = json!([{ "buffer": 0, "byteLength": len }]);
        index
    }

    /// Adds a channel to the first animation.
    pub fn animate(
        &mut self,
        target: Value,
        interpolation: &str,
        times: &[f32],
        shape: &str,
        values: &[f32],
    ) {
        let (input, output) = (self.floats("SCALAR", times), self.floats(shape, values));
        if self.document["animations"].is_null() {
            self.document["animations"] = json!([{ "channels": [], "samplers": [] }]);
        }
        let animation = &mut self.document["animations"][0];
        let samplers = animation["samplers"].as_array_mut().unwrap();
        let channel = json!({ "sampler": samplers.len(), "target": target });
        samplers.push(json!({ "input": input, "output": output, "interpolation": interpolation }));
        animation["channels"].as_array_mut().unwrap().push(channel);
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.document["meshes"][0]["primitives"][0]
    }

    pub fn refusal(&self) -> String {
        self.load().map(|model| model.primitives.len()).unwrap_err().to_string()
    }

    pub fn load(&self) -> Result<Model, Error> {
        Model::from_bytes(self.document.to_string().as_bytes())
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut document = self.document.clone();
        document["buffers"] = json!([{ "byteLength": self.binary.len() }]);
        let sized = |bytes: &[u8], extra: usize| ((bytes.len() + extra) as u32).to_le_bytes();
        let chunk = |kind: &[u8], bytes: &[u8]| [&sized(bytes, 0), kind, bytes].concat();
        let chunks =
            [chunk(b"JSON", document.to_string().as_bytes()), chunk(b"BIN\0", &self.binary)]
                .concat();
        [b"glTF\x02\0\0\0", &sized(&chunks, 12)[..], &chunks].concat()
    }
}

pub const CORNERS: [Vec3; 3] = [Vec3::X, Vec3::Y, Vec3::Z];

/// One node that draws one triangle.
pub fn triangle() -> Builder {
    let mut file = Builder::new();
    file.floats("VEC3", bytemuck::cast_slice(&CORNERS));
    file.document["meshes"] = json!([{ "primitives": [{ "attributes": { "POSITION": 0 } }] }]);
    file.document["nodes"] = json!([{ "mesh": 0 }]);
    file
}

/// That triangle, moved along X.
pub fn shifted(x: f32) -> [Vec3; 3] {
    CORNERS.map(|it| it + Vec3::X * x)
}

/// The target of a channel for a property of node 0.
pub fn path(path: &str) -> Value {
    json!({ "node": 0, "path": path })
}

pub fn pointer(pointer: &str) -> Value {
    json!({ "path": "pointer", "extensions": { "KHR_animation_pointer": { "pointer": pointer } } })
}

#[track_caller]
pub fn assert_near(found: &[Vec3], wanted: &[Vec3], tolerance: f32) {
    let is_near = found.iter().zip(wanted).all(|(a, &b)| a.abs_diff_eq(b, tolerance));
    assert!(is_near && found.len() == wanted.len(), "{found:?} is not {wanted:?}");
}

/// Returns the bounds of a model at rest.
pub fn bounds(model: &Model) -> Aabb {
    let (boxes, mut bounds) = (model.joint_boxes(), [Aabb::EMPTY]);
    Animator::new(Kernels::detect()).pose(
        &model.skeleton,
        &[],
        [PoseOutput::bounds(&boxes, &mut bounds)],
    );
    bounds[0]
}

/// A triangle on two joints. The child is stored first, and slides 8 along X from 1 s to 3 s.
pub fn slide() -> Builder {
    let mut file = Builder::new();
    let inverse_binds = [Vec3::NEG_Y, Vec3::NEG_Y * 3.0].map(Mat4::from_translation);
    file.floats("VEC3", &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 4.0, 0.0]);
    file.accessor("VEC4", 5121, 12, &[0, 0, 0, 0, 0, 9, 0, 0, 1, 0, 0, 0]);
    file.floats("VEC4", &[1.0, 0.0, 0.0, 0.0].repeat(3));
    file.floats("MAT4", bytemuck::cast_slice(&inverse_binds));
    file.floats("SCALAR", &[1.0, 3.0]);
    file.floats("VEC3", &[0.0, 2.0, 0.0, 8.0, 2.0, 0.0]);
    let document = &mut file.document;
    document["meshes"] = json!([{ "primitives": [{ "attributes": { "POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2 } }] }]);
    document["nodes"] = json!([
        { "translation": [0, 2, 0], "name": "tip" },
        { "children": [0], "matrix": Mat4::from_translation(Vec3::Y).to_cols_array() },
        { "mesh": 0, "skin": 0, "translation": [50, 0, 0] },
    ]);
    document["skins"] = json!([{ "joints": [1, 0], "inverseBindMatrices": 3 }]);
    document["animations"] = json!([{
        "name": "slide",
        "channels": [{ "sampler": 0, "target": { "node": 0, "path": "translation" } }],
        "samplers": [{ "input": 4, "output": 5, "interpolation": "LINEAR" }],
    }]);
    file
}

/// Returns every vertex at a time of the first animation.
pub fn posed(model: &Model, time: f32) -> Vec<Vec3> {
    let layers = Vec::from_iter(model.animations.first().map(|it| PoseLayer::new(&it.clip, time)));
    let kernels = Kernels::detect();
    let skinned = model.primitives.iter().flat_map(|primitive| {
        let mut palette = vec![Affine3::ZERO; primitive.skin.len()];
        Animator::new(kernels).pose(
            &model.skeleton,
            &layers,
            [PoseOutput::palettes(&primitive.skin, &mut palette)],
        );
        let (mut positions, mut weights) =
            (vec![Vec3::NAN; primitive.mesh.len()], primitive.morph_weights.clone());
        model.skeleton.morph_weights(&layers, primitive.joint, &mut weights);
        kernels.skin(&primitive.mesh, &palette, &weights, Skinned::new(&mut positions));
        positions
    });
    skinned.collect()
}
