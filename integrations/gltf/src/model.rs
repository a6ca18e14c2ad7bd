//! What a file becomes.

use std::path::Path;
use std::sync::Arc;

use swathe::{Clip, Skeleton, Skin, SkinnedMesh, Vertices};

use crate::{Error, Loader};

/// All that moves in a glTF file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Model {
    /// Every node of the file, as the joint of the same index. So its model space is the file's world
    /// space. A file that has meshes and no nodes gets a joint for each mesh. A node with a sheared
    /// matrix gets one more joint above it, and those come after all the nodes.
    pub skeleton: Skeleton,
    /// The name of each joint.
    pub joint_names: Vec<Option<String>>,
    /// The file's animations, in its order.
    pub animations: Vec<Animation>,
    /// All that the [scene](crate::Scene) draws: by node, then by instance, and then in each mesh's own order.
    pub primitives: Vec<Primitive>,
    /// Each flaw that was mended, as a line that says where it is and what was done. The lines hold no
    /// text from the file. After 1,000, a last one says that there are more.
    pub mended: Vec<String>,
}

/// One of a file's animations.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Animation {
    /// Its name.
    pub name: Option<String>,
    /// Its keys, at the file's own times. It is clamped, until you give it another [`Wrap`](swathe::Wrap).
    pub clip: Clip,
}

/// A part of a mesh, as one node or one of its instances draws it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Primitive {
    /// That node. Its morph weights are animated at this joint.
    pub joint: usize,
    /// The indices of its mesh in the file and of it in that mesh, by which to find its material.
    pub source: [usize; 2],
    /// Which of its node's instances it is, if the node has `EXT_mesh_gpu_instancing`.
    pub instance: Option<usize>,
    /// The joints that move it. One that is not skinned has just its own node, and an instance has its
    /// transform as the inverse bind matrix. Primitives with the same skin share it, and so can share a palette.
    pub skin: Arc<Skin>,
    /// Its vertices, ready for skinning on the CPU.
    pub mesh: Arc<SkinnedMesh>,
    /// Its vertices in the file's order, such as to give to a GPU.
    pub vertices: Arc<Vertices>,
    /// The corners of its faces, also for a strip or a fan. Points and lines have none.
    pub triangles: Arc<[[u32; 3]]>,
    /// The weight of each of its morph targets at rest.
    pub morph_weights: Vec<f32>,
}

impl Model {
    /// Loads the default scene of a `.gltf` or a `.glb` file, with any buffers in its folder.
    ///
    /// # Errors
    ///
    /// As for [`Loader::open`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Loader::new().open(path)
    }

    /// Loads the default scene of a file that is in memory, and that has all its buffers within it.
    ///
    /// # Errors
    ///
    /// As for [`Loader::load`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Loader::new().load(bytes)
    }

    /// Returns the first joint of this name.
    #[must_use]
    pub fn joint(&self, name: &str) -> Option<usize> {
        self.joint_names.iter().position(|own| own.as_deref() == Some(name))
    }

    /// Returns the clip of the first animation of this name.
    #[must_use]
    pub fn clip(&self, name: &str) -> Option<&Clip> {
        self.animations.iter().find(|it| it.name.as_deref() == Some(name)).map(|it| &it.clip)
    }
}
