//! The parts of a document that are read.

use std::collections::BTreeMap;

use crate::error::{Result, fail};
use crate::extensions;
use crate::json::{self, Text, Whole, objects};

/// An accessor, or an attribute of a Draco stream, for each name.
pub(crate) type Attributes = BTreeMap<Text, Whole>;

objects! {
    /// What says whether the rest can be understood at all.
    Preamble {
        "asset" => asset: Asset,
        "extensionsRequired" => required: Vec<Text>,
    }
    Asset {
        "version" => version: Option<String>,
        "minVersion" => min_version: Option<String>,
    }

    Document {
        "accessors" => accessors: Vec<Accessor>,
        "animations" => animations: Vec<Animation>,
        "buffers" => buffers: Vec<Buffer>,
        "bufferViews" => views: Vec<View>,
        "extensionsRequired" => required: Vec<Text>,
        "meshes" => meshes: Vec<Mesh>,
        "nodes" => nodes: Vec<Node>,
        "scene" => scene: Option<Whole>,
        "scenes" => scenes: Vec<Scene>,
        "skins" => skins: Vec<Skin>,
    }

    Buffer {
        "uri" => uri: Option<String>,
    }
    View {
        "buffer" => buffer: Option<Whole>,
        "byteOffset" => offset: Whole,
        "byteLength" => len: Whole,
        "byteStride" => stride: Whole,
        "extensions" => extensions: ViewExtensions,
    }
    ViewExtensions {
        "EXT_meshopt_compression" => ext_meshopt: Option<Box<Meshopt>>,
        "KHR_meshopt_compression" => khr_meshopt: Option<Box<Meshopt>>,
    }
    Meshopt {
        "buffer" => buffer: Option<Whole>,
        "byteOffset" => offset: Whole,
        "byteLength" => len: Whole,
        "byteStride" => stride: Whole,
        "count" => count: Whole,
        "mode" => mode: String,
        "filter" => filter: Option<String>,
    }

    Accessor {
        "bufferView" => view: Option<Whole>,
        "byteOffset" => offset: Whole,
        "componentType" => component: Option<Whole>,
        "normalized" => normalized: bool,
        "count" => count: Option<Whole>,
        "type" => shape: String,
        "sparse" => sparse: Option<Box<Sparse>>,
    }
    Sparse {
        "count" => count: Option<Whole>,
        "indices" => indices: SparsePart,
        "values" => values: SparsePart,
    }
    SparsePart {
        "bufferView" => view: Option<Whole>,
        "byteOffset" => offset: Whole,
        "componentType" => component: Option<Whole>,
    }

    Scene {
        "nodes" => nodes: Vec<Whole>,
    }
    Node {
        "name" => name: Option<Text>,
        "children" => children: Vec<Whole>,
        "matrix" => matrix: Option<Box<[f32; 16]>>,
        "translation" => translation: Option<[f32; 3]>,
        "rotation" => rotation: Option<[f32; 4]>,
        "scale" => scale: Option<[f32; 3]>,
        "mesh" => mesh: Option<Whole>,
        "skin" => skin: Option<Whole>,
        "weights" => weights: Option<Vec<f32>>,
        "extensions" => extensions: NodeExtensions,
    }
    NodeExtensions {
        "EXT_mesh_gpu_instancing" => instancing: Instancing,
        "KHR_node_visibility" => visibility: Visibility,
    }
    Instancing {
        "attributes" => attributes: Attributes,
    }
    Visibility {
        "visible" => visible: Option<bool>,
    }
    Skin {
        "joints" => joints: Vec<Whole>,
        "inverseBindMatrices" => inverse_binds: Option<Whole>,
    }

    Mesh {
        "primitives" => primitives: Vec<Primitive>,
        "weights" => weights: Option<Vec<f32>>,
    }
    Primitive {
        "attributes" => attributes: Attributes,
        "indices" => indices: Option<Whole>,
        "mode" => mode: Option<Whole>,
        "targets" => targets: Vec<MorphTarget>,
        "extensions" => extensions: PrimitiveExtensions,
    }
    #[derive(PartialEq, Eq, Hash)]
    MorphTarget {
        "POSITION" => positions: Option<Whole>,
        "NORMAL" => normals: Option<Whole>,
        "TANGENT" => tangents: Option<Whole>,
    }
    PrimitiveExtensions {
        "KHR_draco_mesh_compression" => draco: Option<Draco>,
    }
    Draco {
        "bufferView" => view: Option<Whole>,
        "attributes" => attributes: Attributes,
    }

    Animation {
        "name" => name: Option<Text>,
        "channels" => channels: Vec<Channel>,
        "samplers" => samplers: Vec<Sampler>,
    }
    Sampler {
        "input" => input: Option<Whole>,
        "output" => output: Option<Whole>,
        "interpolation" => interpolation: Option<String>,
    }
    Channel {
        "sampler" => sampler: Option<Whole>,
        "target" => target: ChannelTarget,
    }
    ChannelTarget {
        "node" => node: Option<Whole>,
        "path" => path: String,
        "extensions" => extensions: TargetExtensions,
    }
    TargetExtensions {
        "KHR_animation_pointer" => pointer: Option<Pointer>,
    }
    Pointer {
        "pointer" => pointer: Text,
    }
}

impl Document {
    pub(crate) fn parse(json: &str) -> Result<Self> {
        let Preamble { asset, required } = json::parse(json)?;
        let Some(version) = asset.version else { fail!("it is not glTF: it has no asset version") };
        if version.split('.').next() != Some("2") {
            fail!("it is glTF {version:?}, and only version 2 can be read");
        }
        if let Some(needed) = asset.min_version.filter(|it| it.as_str() > "2.0.0") {
            fail!("it needs glTF {needed:?}, and only version 2.0 can be read");
        }
        extensions::check(&required, json)?;

        let mut document: Self = json::parse(json)?;
        document.required.sort();
        if document.nodes.is_empty() {
            let bare = |mesh| Node { mesh: Some(Whole(mesh)), ..Node::default() };
            document.nodes = (0..document.meshes.len()).map(bare).collect();
            (document.scene, document.scenes) = (None, Vec::new());
        }
        Ok(document)
    }

    /// Returns whether the file has no uncompressed copy to fall back on, for an extension that compresses.
    pub(crate) fn requires(&self, extension: &str) -> bool {
        self.required.binary_search_by(|it| it.0.as_str().cmp(extension)).is_ok()
    }

    /// Returns the number of elements that an accessor declares, or 0 if there is no such accessor.
    pub(crate) fn count(&self, accessor: Option<Whole>) -> usize {
        accessor.and_then(|it| self.accessors.get(it.0)?.count).map_or(0, |it| it.0)
    }

    /// Returns the number of vertices that a primitive declares.
    pub(crate) fn vertex_count(&self, primitive: &Primitive) -> usize {
        self.count(primitive.attributes.get("POSITION").copied())
    }
}

impl Mesh {
    pub(crate) fn morph_target_count(&self) -> usize {
        self.primitives.iter().map(|it| it.targets.len()).max().unwrap_or(0)
    }
}

impl Node {
    /// Returns its morph weights at rest, as far as they are given.
    pub(crate) fn morph_weights<'a>(&'a self, mesh: &'a Mesh) -> &'a [f32] {
        self.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default()
    }
}
