//! glTF
//!
//! A model has one skeleton, in which each node of the file is the joint of the same index. It has a clip for each
//! animation, and a skin and a mesh for each primitive that is drawn. The handles that you take from it outlive it.
//! Paths and names are UTF-8. A file may expand to at most 2 GiB.

use std::ffi::c_char;

use swathe::{Aabb, Vec3, Vec4};
use swathe_gltf::Primitive;

use crate::boundary::{List, Result, index};
use crate::clips::{Clip, Skeleton, Wrap};
use crate::collision::TriMesh;
use crate::skinning::{Bound, Skin, SkinnedMesh};

handle! {
    /// A loaded file.
    struct Model(swathe_gltf::Model), swathe_model_free
}

/// How much a model has.
#[repr(C)]
pub struct ModelInfo {
    pub joints: u32,
    pub clips: u32,
    pub primitives: u32,
    /// The flaws in the file that the loader mended.
    pub flaws: u32,
}

/// One part of a model that is drawn.
#[repr(C)]
pub struct PrimitiveInfo {
    /// Its node, at which its morph weights are animated.
    pub joint: u32,
    /// The index of its mesh in the file, by which to find its material.
    pub source_mesh: u32,
    /// Its index in that mesh.
    pub source_primitive: u32,
    pub vertices: u32,
    pub triangles: u32,
    pub morph_targets: u32,
}

impl Model {
    fn primitive(&self, primitive: u32) -> Result<&Primitive> {
        Ok(&self.primitives[index("the primitive", primitive, self.primitives.len())?])
    }
}

/// Copies text with a zero after it, which the length counts.
fn copy_text(text: Option<&String>, out: &mut List<'_, c_char>) -> Result {
    let bytes = text.map_or(&[][..], String::as_bytes);
    out.fill((0..bytes.len() + 1).map(|at| bytes.get(at).map_or(0, |&byte| byte as c_char)))
}

export! {
    /// Loads a `.gltf` or a `.glb` file. It reads buffers only from the file's folder and those below it.
    fn swathe_model_open(path: text, out: new Model) {
        out.set(swathe_gltf::Model::open(path)?)
    }

    /// Loads a file that is in memory, and has all its buffers within it.
    fn swathe_model_load(bytes: slice u8, out: new Model) {
        out.set(swathe_gltf::Model::from_bytes(bytes)?)
    }

    /// Gets how much a model has.
    fn swathe_model_info(model: &Model, info: set ModelInfo) {
        let counts = [model.skeleton.len(), model.animations.len(), model.primitives.len(), model.mended.len()];
        let [joints, clips, primitives, flaws] = counts.map(|count| count as u32);
        *info = ModelInfo { joints, clips, primitives, flaws }
    }

    /// Gets a line that says where a flaw was, and what was done. The length of any text counts the zero that ends it.
    fn swathe_model_flaw(model: &Model, flaw: u32, line: list c_char) {
        copy_text(model.mended.get(index("the flaw", flaw, model.mended.len())?), line)?
    }

    /// Gets a joint's name, which may be empty.
    fn swathe_model_joint_name(model: &Model, joint: u32, name: list c_char) {
        copy_text(model.joint_names[index("the joint", joint, model.joint_names.len())?].as_ref(), name)?
    }

    /// Gets a clip's name, which may be empty.
    fn swathe_model_clip_name(model: &Model, clip: u32, name: list c_char) {
        copy_text(model.animations[index("the clip", clip, model.animations.len())?].name.as_ref(), name)?
    }

    /// Finds the first joint of this name, or `SWATHE_NONE`.
    fn swathe_model_find_joint(model: &Model, name: text, joint: set u32) {
        *joint = to_u32(model.joint(name))
    }

    /// Finds the first clip of this name, or `SWATHE_NONE`.
    fn swathe_model_find_clip(model: &Model, name: text, clip: set u32) {
        *clip = to_u32(model.animations.iter().position(|it| it.name.as_deref() == Some(name)))
    }

    /// Makes a copy of the skeleton.
    fn swathe_model_skeleton(model: &Model, out: new Skeleton) {
        out.set(model.skeleton.clone())
    }

    /// Makes a copy of a clip.
    fn swathe_model_clip(model: &Model, clip: u32, wrap: choice Wrap, out: new Clip) {
        out.set(model.animations[index("the clip", clip, model.animations.len())?].clip.clone().with_wrap(wrap))
    }

    /// Lists a box for each joint, for `swathe_crowd_bounds`.
    fn swathe_model_joint_boxes(model: &Model, joint_boxes: list Aabb) {
        joint_boxes.copy(&model.joint_boxes())?
    }

    /// Builds one mesh for collision queries from all that the model draws, at rest.
    fn swathe_model_tri_mesh(kernels: kernels, model: &Model, out: new TriMesh) {
        out.set_with(kernels, model.tri_mesh(**kernels)?)
    }

    /// Gets where a primitive comes from, and how much it has.
    fn swathe_model_primitive(model: &Model, primitive: u32, info: set PrimitiveInfo) {
        let Primitive { joint, source, mesh, triangles, .. } = model.primitive(primitive)?;
        let numbers = [*joint, source[0], source[1], mesh.len(), triangles.len(), mesh.morph_target_count()];
        let [joint, source_mesh, source_primitive, vertices, triangles, morph_targets] = numbers.map(|it| it as u32);
        *info = PrimitiveInfo { joint, source_mesh, source_primitive, vertices, triangles, morph_targets }
    }

    /// Makes a handle to a primitive's skin. One that is not skinned has just its own node.
    fn swathe_model_skin(model: &Model, primitive: u32, out: new Skin) {
        out.set(model.primitive(primitive)?.skin.clone())
    }

    /// Makes a handle to a primitive's vertices, for skinning on the CPU.
    fn swathe_model_skinned_mesh(model: &Model, primitive: u32, out: new SkinnedMesh) {
        let Primitive { mesh, skin, .. } = model.primitive(primitive)?;
        out.set(Bound { mesh: mesh.clone(), palette_len: skin.len() })
    }

    /// Lists the three corners of each of a primitive's triangles.
    fn swathe_model_indices(model: &Model, primitive: u32, indices: list u32) {
        indices.copy(model.primitive(primitive)?.triangles.as_flattened())?
    }

    /// Lists a primitive's vertices as they were bound, such as for a GPU.
    fn swathe_model_positions(model: &Model, primitive: u32, positions: list Vec3) {
        positions.copy(&model.primitive(primitive)?.vertices.positions)?
    }

    /// Lists their normals, if they have any.
    fn swathe_model_normals(model: &Model, primitive: u32, normals: list Vec3) {
        normals.copy(&model.primitive(primitive)?.vertices.normals)?
    }

    /// Lists their tangents, if they have any.
    fn swathe_model_tangents(model: &Model, primitive: u32, tangents: list Vec4) {
        tangents.copy(&model.primitive(primitive)?.vertices.tangents)?
    }

    /// Lists their joints as places in the palette: the same number for each vertex, or none if it is rigid.
    fn swathe_model_vertex_joints(model: &Model, primitive: u32, joints: list u16) {
        joints.copy(&model.primitive(primitive)?.vertices.joints)?
    }

    /// Lists a weight for each of those.
    fn swathe_model_vertex_weights(model: &Model, primitive: u32, weights: list f32) {
        weights.copy(&model.primitive(primitive)?.vertices.weights)?
    }

    /// Lists the weight of each of a primitive's morph targets at rest.
    fn swathe_model_morph_weights(model: &Model, primitive: u32, weights: list f32) {
        weights.copy(&model.primitive(primitive)?.morph_weights)?
    }
}
