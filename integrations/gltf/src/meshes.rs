//! The meshes that a file's nodes draw.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use bytemuck::Pod;
use gltf::json::mesh::{self as stored, Mode, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index, Node};
use swathe::{Affine3, MorphTarget, Skeleton, Skin, SkinnedMesh, Vertices};

use crate::checked::{Of, each, known};
use crate::error::{Context, Result, fail};
use crate::file::File;
use crate::{Error, Primitive, nodes};

/// A primitive's data, which every node that draws it with as many joints shares.
struct Shape {
    vertices: Arc<Vertices>,
    mesh: Arc<SkinnedMesh>,
    triangles: Arc<[[u32; 3]]>,
}

pub(crate) struct Meshes<'a> {
    file: &'a File,
    skeleton: &'a Skeleton,
    skins: Vec<Arc<Skin>>,
    /// By the mesh, and the number of joints in the node's skin.
    shapes: HashMap<(usize, Option<usize>), Vec<Shape>>,
}

impl<'a> Meshes<'a> {
    pub(crate) fn new(file: &'a File, skeleton: &'a Skeleton) -> Result<Self> {
        let skins = each("skin", &file.document.skins, |skin| {
            nodes::skin(file, skeleton, skin).map(Arc::new)
        })?;
        Ok(Self { file, skeleton, skins, shapes: HashMap::new() })
    }

    /// Returns what the node at `joint` draws.
    pub(crate) fn of_node(&mut self, joint: usize, node: &Node) -> Result<Vec<Primitive>> {
        let Some(index) = node.mesh else { return Ok(Vec::new()) };
        let mesh = index.of("mesh", &self.file.document.meshes)?;
        let skin = node.skin.map(|skin| skin.of("skin", &self.skins)).transpose()?;
        let joints = skin.map(|skin| skin.len());
        let shapes = match self.shapes.entry((index.value(), joints)) {
            Entry::Occupied(shapes) => shapes.into_mut(),
            Entry::Vacant(room) => {
                let shapes = each("primitive", &mesh.primitives, |it| shape(self.file, it, joints));
                room.insert(shapes.context(format_args!("mesh {}", index.value()))?)
            }
        };

        let rigid =
            Arc::new(Skin::new(self.skeleton, [(joint, Affine3::IDENTITY)]).map_err(Error::new)?);
        let primitive =
            |(number, Shape { vertices, mesh: skinned, triangles }): (usize, &Shape)| {
                let mut morph_weights =
                    node.weights.as_ref().or(mesh.weights.as_ref()).cloned().unwrap_or_default();
                morph_weights.resize(skinned.morph_target_count(), 0.0);
                Primitive {
                    joint,
                    source: [index.value(), number],
                    skin: skin.filter(|_| !vertices.joints.is_empty()).unwrap_or(&rigid).clone(),
                    mesh: skinned.clone(),
                    vertices: vertices.clone(),
                    triangles: triangles.clone(),
                    morph_weights,
                }
            };
        Ok(shapes.iter().enumerate().map(primitive).collect())
    }
}

fn shape(file: &File, primitive: &stored::Primitive, joints: Option<usize>) -> Result<Shape> {
    let attribute = |name| primitive.attributes.get(&Checked::Valid(name)).copied();
    let mut vertices = Vertices::default();
    // glTF says to skip a primitive with no positions.
    if let Some(positions) = attribute(Semantic::Positions) {
        vertices.positions = file.read(positions)?;
        vertices.normals = if_any(file, attribute(Semantic::Normals))?;
        vertices.tangents = if_any(file, attribute(Semantic::Tangents))?;
        vertices.morph_targets =
            each("target", primitive.targets.as_deref().unwrap_or_default(), |stored| {
                let mut target = MorphTarget::new(if_any(file, stored.positions)?);
                (target.normals, target.tangents) =
                    (if_any(file, stored.normals)?, if_any(file, stored.tangents)?);
                Ok(target)
            })?;
        if joints.is_some() {
            let sets = (0..).map_while(|set| {
                attribute(Semantic::Joints(set)).zip(attribute(Semantic::Weights(set)))
            });
            read_influences(file, sets, &mut vertices)?;
        }
    }

    let palette_len = joints.filter(|_| !vertices.joints.is_empty()).unwrap_or(1);
    let mesh = SkinnedMesh::new(&vertices, palette_len).map_err(Error::new)?;
    let triangles =
        if mesh.is_empty() { Vec::new() } else { triangles(file, primitive, mesh.len() as u32)? };
    Ok(Shape { vertices: vertices.into(), mesh: mesh.into(), triangles: triangles.into() })
}

fn if_any<T: Pod>(file: &File, accessor: Option<Index<Accessor>>) -> Result<Vec<T>> {
    accessor.map_or(Ok(Vec::new()), |accessor| file.read(accessor))
}

/// A file has four joints a vertex in each of its sets. This puts each vertex's together.
fn read_influences(
    file: &File,
    accessors: impl Iterator<Item = (Index<Accessor>, Index<Accessor>)>,
    vertices: &mut Vertices,
) -> Result<()> {
    let (len, mut sets) = (vertices.positions.len(), Vec::new());
    for (joints, weights) in accessors {
        let (joints, weights) =
            (file.read_indices::<u16>(joints, 4)?, file.read::<[f32; 4]>(weights)?);
        if (joints.len() / 4, weights.len()) != (len, len) {
            fail!(
                "it has {len} positions, but joints for {} and weights for {}",
                joints.len() / 4,
                weights.len()
            );
        }
        sets.push((joints, weights));
    }
    for vertex in 0..len {
        for (joints, weights) in &sets {
            vertices.joints.extend(&joints[4 * vertex..][..4]);
            vertices.weights.extend(weights[vertex]);
        }
    }
    Ok(())
}

fn triangles(file: &File, primitive: &stored::Primitive, len: u32) -> Result<Vec<[u32; 3]>> {
    let indices =
        primitive.indices.map_or_else(|| Ok((0..len).collect()), |it| file.read_indices(it, 1))?;
    if let Some(index) = indices.iter().find(|&&index| index >= len) {
        fail!("it has the index {index}, but {len} vertices");
    }
    let windows = indices.windows(3).enumerate();
    Ok(match known("mode", primitive.mode)? {
        Mode::Triangles => indices.as_chunks().0.to_vec(),
        Mode::TriangleStrip => {
            windows.map(|(number, it)| [it[0], it[1 + number % 2], it[2 - number % 2]]).collect()
        }
        Mode::TriangleFan => indices.windows(3).map(|it| [it[1], it[2], indices[0]]).collect(),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => Vec::new(),
    })
}
