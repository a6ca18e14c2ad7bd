//! The parts of a document that are read.
//!
//! The `gltf` crate's own root refuses some valid files: a scene with no nodes, and a channel with no
//! target node. This one has that crate's types for all the rest.

use gltf::json::animation::{Property, Sampler};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Asset, Buffer, Index, Mesh, Node, Skin, buffer, deserialize};
use serde::Deserialize;

use crate::Error;
use crate::error::{Context, Result, fail};

/// The starts of the names of extensions that change nothing that is read here, or that are understood.
const HARMLESS: [&str; 9] = [
    "KHR_mesh_quantization",
    "KHR_materials_",
    "KHR_texture_",
    "KHR_lights_",
    "KHR_techniques_",
    "KHR_xmp",
    "EXT_texture_",
    "EXT_lights_",
    "MSFT_texture_",
];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Document {
    pub(crate) accessors: Vec<Accessor>,
    pub(crate) animations: Vec<Animation>,
    pub(crate) buffers: Vec<Buffer>,
    pub(crate) buffer_views: Vec<buffer::View>,
    pub(crate) meshes: Vec<Mesh>,
    pub(crate) nodes: Vec<Node>,
    pub(crate) skins: Vec<Skin>,
}

#[derive(Deserialize)]
pub(crate) struct Animation {
    pub(crate) name: Option<String>,
    pub(crate) channels: Vec<Channel>,
    pub(crate) samplers: Vec<Sampler>,
}

#[derive(Deserialize)]
pub(crate) struct Channel {
    pub(crate) sampler: Index<Sampler>,
    pub(crate) target: Target,
}

#[derive(Deserialize)]
pub(crate) struct Target {
    pub(crate) node: Option<Index<Node>>,
    pub(crate) path: Checked<Property>,
}

/// What says whether the rest can be understood at all.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a glTF document")]
struct Preamble {
    asset: Asset,
    #[serde(default)]
    extensions_required: Vec<String>,
}

impl Document {
    pub(crate) fn parse(json: &[u8]) -> Result<Self> {
        if json.is_empty() {
            fail!("it is empty");
        } else if json.starts_with(b"\xff\xfe") || json.starts_with(b"\xfe\xff") {
            fail!("it is in UTF-16, but glTF must be saved as UTF-8");
        }
        let json = str::from_utf8(json)
            .map_err(Error::new)
            .context("it is neither a GLB nor UTF-8 text")?;
        // Editors add a byte order mark, and some exporters pad a GLB's JSON with zeros.
        let json = json.trim_start_matches('\u{feff}').trim_end_matches('\0');

        let Preamble { asset, extensions_required } = from_json(json)?;
        if asset.version.split('.').next() != Some("2") {
            fail!("it is glTF {:?}, and only version 2 can be read", asset.version);
        }
        let is_harmless = |name: &&String| HARMLESS.iter().any(|start| name.starts_with(start));
        if let Some(name) = extensions_required.iter().find(|name| !is_harmless(name)) {
            fail!(
                "it requires the extension {name:?}, which cannot be read; export it again without that"
            );
        }
        from_json(json)
    }
}

fn from_json<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T> {
    deserialize::from_str(json).map_err(|error| {
        // A cut in the middle of a number is a bad number to the parser.
        let is_cut = error.is_eof() || json.starts_with('{') && !json.trim_end().ends_with('}');
        let problem = if is_cut { "it is cut short" } else { "it is not valid glTF 2" };
        Error::new(format_args!("{problem}: {error}"))
    })
}
