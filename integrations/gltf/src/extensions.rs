//! Decides whether a file can be read without the extensions that it requires.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::error::{Result, fail};
use crate::json::{self, Text};

const UNDERSTOOD: [&str; 7] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
];

/// How the names of extensions that move no vertex go on, after the vendor's prefix.
const HARMLESS: &str = "articulations audio behavior bim_data camera collision environment \
    feature_metadata geometry_metadata image implicit_shapes instance_features interactivity light \
    link lod material mesh_features mesh_manifold mesh_primitive_edge_visibility node_hoverability \
    node_selectability packing physics primitive_outline seat single_root spawn_point springBone \
    stk_metadata structural_metadata technique texture vrm xmp";

/// The lists in a document that only say how things look.
const LOOKS: [&str; 5] = ["cameras", "images", "materials", "samplers", "textures"];

/// Each unknown name costs a search of the document.
const MOST_UNKNOWN: usize = 32;

pub(crate) fn check(required: &[Text], json: &str) -> Result<()> {
    let unknown: Vec<&str> = required.iter().map(|it| &*it.0).filter(|it| !is_known(it)).collect();
    if unknown.is_empty() {
        return Ok(());
    }
    let sections: BTreeMap<Text, &RawValue> = json::parse(json)?;
    for (number, name) in unknown.into_iter().enumerate() {
        if number == MOST_UNKNOWN || !is_only_for_looks(name, &sections) {
            fail!(
                "it requires the extension {name:?}, which cannot be read; export it again without that"
            );
        }
    }
    Ok(())
}

fn is_known(name: &str) -> bool {
    let subject = name.split_once('_').map_or("", |(_vendor, subject)| subject);
    UNDERSTOOD.contains(&name) || HARMLESS.split(' ').any(|start| subject.starts_with(start))
}

/// An extension that is new to this crate is harmless too, if it is used on nothing that is read.
fn is_only_for_looks(name: &str, sections: &BTreeMap<Text, &RawValue>) -> bool {
    let key = format!("\"{name}\"");
    let mut users = sections
        .iter()
        .filter(|(_, json)| json.get().contains(&key))
        .map(|(section, _)| &*section.0)
        .filter(|section| !["extensionsUsed", "extensionsRequired"].contains(section))
        .peekable();
    users.peek().is_some() && users.all(|section| LOOKS.contains(&section))
}
