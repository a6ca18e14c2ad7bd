//! What a file becomes.

use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use gltf::json::{Index, Node};
use swathe::{Aabb, Clip, Keys, Skeleton, Skin, SkinnedMesh, Vertices};

use crate::checked::each;
use crate::error::{Context, Result};
use crate::file::File;
use crate::meshes::Meshes;
use crate::{Error, clips, nodes};

/// All that moves in a glTF file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Model {
    /// Every node of the file, as the joint of the same index. So its model space is the file's world
    /// space. A file that has meshes and no nodes gets a joint for each mesh.
    pub skeleton: Skeleton,
    /// The name of each joint.
    pub joint_names: Vec<Option<String>>,
    /// The file's animations, in its order.
    pub animations: Vec<Animation>,
    /// All that the nodes draw, by node and then in each mesh's own order.
    pub primitives: Vec<Primitive>,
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

/// A part of a mesh, as one node draws it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Primitive {
    /// That node. Its morph weights are animated at this joint.
    pub joint: usize,
    /// The indices of its mesh in the file and of it in that mesh, by which to find its material.
    pub source: [usize; 2],
    /// The joints that move it. One that is not skinned has just its own node. Primitives with the same
    /// skin share it, and so can share a palette.
    pub skin: Arc<Skin>,
    /// Its vertices, ready for skinning on the CPU.
    pub mesh: Arc<SkinnedMesh>,
    /// Its vertices as they are in the file, such as to give to a GPU.
    pub vertices: Arc<Vertices>,
    /// The corners of its faces, also for a strip or a fan. Points and lines have none.
    pub triangles: Arc<[[u32; 3]]>,
    /// The weight of each of its morph targets at rest.
    pub morph_weights: Vec<f32>,
}

impl Model {
    /// Loads a `.gltf` or a `.glb` file, and any buffers that it names. Those may be anywhere on the
    /// disk, so give a file that you do not trust to [`from_bytes`](Self::from_bytes).
    ///
    /// # Errors
    ///
    /// If a file cannot be read, is damaged, or requires an extension that changes its geometry, such as
    /// Draco's compression. `KHR_mesh_quantization` can be read.
    pub fn open(path: impl AsRef<Path>) -> std::result::Result<Self, Error> {
        let path = path.as_ref();
        let bytes = fs::read(path)
            .map_err(|error| Error::from_io(&error))
            .context(format_args!("cannot read {path:?}"))?;
        Self::read(File::parse(&bytes, path.parent())?)
    }

    /// Loads a file that is in memory, and that has all its buffers within it.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open), or if it names a buffer in another file.
    pub fn from_bytes(bytes: &[u8]) -> std::result::Result<Self, Error> {
        Self::read(File::parse(bytes, None)?)
    }

    fn read(mut file: File) -> Result<Self> {
        if file.document.nodes.is_empty() {
            let bare = |mesh| Node { mesh: Some(Index::new(mesh as u32)), ..Node::default() };
            file.document.nodes = (0..file.document.meshes.len()).map(bare).collect();
        }
        let document = &file.document;
        let skeleton = nodes::skeleton(&document.nodes)?;
        let (mut meshes, mut primitives) = (Meshes::new(&file, &skeleton)?, Vec::new());
        for (joint, node) in document.nodes.iter().enumerate() {
            primitives.extend(meshes.of_node(joint, node).context(format_args!("node {joint}"))?);
        }
        Ok(Self {
            joint_names: document.nodes.iter().map(|node| node.name.clone()).collect(),
            animations: each("animation", &document.animations, |it| {
                clips::animation(&file, &skeleton, it)
            })?,
            primitives,
            skeleton,
        })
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

    /// Works out a box for each joint, for [`PoseOutput::bounds`](swathe::PoseOutput::bounds). They hold
    /// every primitive, with morph weights from 0 to 1 and any others that the file can give.
    #[must_use]
    pub fn joint_boxes(&self) -> Vec<Aabb> {
        let (mut boxes, weights) = (vec![Aabb::EMPTY; self.skeleton.len()], self.morph_range());
        for Primitive { skin, mesh, .. } in &self.primitives {
            skin.enclose(mesh, weights.clone(), &mut boxes);
        }
        boxes
    }

    fn morph_range(&self) -> RangeInclusive<f32> {
        let mut weights: Vec<f32> =
            self.primitives.iter().flat_map(|it| it.morph_weights.clone()).collect();
        for channel in self.animations.iter().flat_map(|it| it.clip.channels()) {
            let Keys::MorphWeights(keys) = &channel.keys else { continue };
            if channel.interpolation != swathe::Interpolation::Cubic {
                weights.extend(keys);
                continue;
            }
            // A spline stays among its Bezier control points, which lie a third of a span along its slopes.
            let third =
                channel.times.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f32::max) / 3.0;
            let targets = keys.len() / (3 * channel.times.len());
            for (key, target) in
                keys.chunks(3 * targets).flat_map(|key| (0..targets).map(move |it| (key, it)))
            {
                let [arriving, value, leaving] = [0, 1, 2].map(|part| key[part * targets + target]);
                weights.extend([value - arriving * third, value, value + leaving * third]);
            }
        }
        weights.iter().copied().fold(0.0, f32::min)..=weights.iter().copied().fold(1.0, f32::max)
    }
}
