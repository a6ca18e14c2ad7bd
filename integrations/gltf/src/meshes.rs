//! The meshes that a file's nodes draw.

use std::collections::HashMap;
use std::sync::Arc;

use bytemuck::Pod;
use swathe::{Affine3, Quat, Skeleton, Skin, SkinnedMesh, Vec3, Vertices};

use crate::document::{self, Document, Node};
use crate::draco::{self, Decoded};
use crate::error::{Result, fail};
use crate::file::File;
use crate::json::{Whole, look_up};
use crate::vertices::{self, Sources};
use crate::{Error, Primitive, nodes};

pub(crate) const TRIANGLES: usize = 4;
pub(crate) const TRIANGLE_STRIP: usize = 5;
const TRIANGLE_FAN: usize = 6;

/// A primitive's data, which every node that draws it with as many joints shares.
struct Shape {
    vertices: Arc<Vertices>,
    mesh: Arc<SkinnedMesh>,
    triangles: Arc<[[u32; 3]]>,
}

/// Reads each skin and mesh when it is first drawn, and only then.
pub(crate) struct Meshes<'a, 'file> {
    file: &'a File<'file>,
    skeleton: &'a Skeleton,
    skins: HashMap<usize, Arc<Skin>>,
    /// By the mesh, and the number of joints in the node's skin.
    shapes: HashMap<(usize, Option<usize>), Arc<[Shape]>>,
    vertices: HashMap<Sources<'a>, (Arc<Vertices>, Arc<SkinnedMesh>)>,
}

impl<'a, 'file> Meshes<'a, 'file> {
    pub(crate) fn new(file: &'a File<'file>, skeleton: &'a Skeleton) -> Self {
        Self {
            file,
            skeleton,
            skins: HashMap::new(),
            shapes: HashMap::new(),
            vertices: HashMap::new(),
        }
    }

    /// Adds what the node at `joint` draws to `primitives`.
    pub(crate) fn draw(&mut self, joint: usize, primitives: &mut Vec<Primitive>) -> Result<()> {
        let (file, node) = (self.file, &self.file.document.nodes[joint]);
        let Some(mesh) = node.mesh else { return Ok(()) };
        let (index, mesh) = look_up("mesh", mesh, &file.document.meshes)?;
        let skin = node.skin.map(|skin| self.skin(skin)).transpose()?;
        let shapes = self.shapes(index, skin.as_ref().map(|skin| skin.len()))?;

        let (weights, targets) = (node.morph_weights(mesh), mesh.morph_target_count());
        if !weights.is_empty() && weights.len() != targets {
            let found = weights.len();
            file.mend(format_args!(
                "its {found} weights were cut or padded to fit {targets} morph targets"
            ));
        }

        let mut instances = instances(file, node)?;
        if shapes.iter().any(|it| !it.vertices.joints.is_empty()) && instances.take().is_some() {
            file.mend("its skin says where it is, so its instances were left out");
        }
        let is_instanced = instances.is_some();
        for (instance, place) in
            instances.unwrap_or_else(|| vec![Affine3::IDENTITY]).into_iter().enumerate()
        {
            let rigid = Arc::new(Skin::new(self.skeleton, [(joint, place)]).map_err(Error::new)?);
            primitives.extend(shapes.iter().enumerate().map(|(number, shape)| {
                Primitive {
                    joint,
                    source: [index, number],
                    instance: is_instanced.then_some(instance),
                    skin: skin
                        .as_ref()
                        .filter(|_| !shape.vertices.joints.is_empty())
                        .unwrap_or(&rigid)
                        .clone(),
                    mesh: shape.mesh.clone(),
                    vertices: shape.vertices.clone(),
                    triangles: shape.triangles.clone(),
                    morph_weights: (0..shape.mesh.morph_target_count())
                        .map(|target| weights.get(target).copied().unwrap_or(0.0))
                        .collect(),
                }
            }));
        }
        Ok(())
    }

    fn skin(&mut self, index: Whole) -> Result<Arc<Skin>> {
        let (index, stored) = look_up("skin", index, &self.file.document.skins)?;
        if let Some(skin) = self.skins.get(&index) {
            return Ok(skin.clone());
        }
        let skin =
            self.file.within("skin", index, || nodes::skin(self.file, self.skeleton, stored))?;
        Ok(self.skins.entry(index).or_insert(skin.into()).clone())
    }

    fn shapes(&mut self, mesh: usize, joints: Option<usize>) -> Result<Arc<[Shape]>> {
        if let Some(shapes) = self.shapes.get(&(mesh, joints)) {
            return Ok(shapes.clone());
        }
        let (file, primitives) = (self.file, &self.file.document.meshes[mesh].primitives);
        let shapes = file.within("mesh", mesh, || {
            file.each("primitive", primitives, |it| self.shape(it, joints))
        })?;
        Ok(self.shapes.entry((mesh, joints)).or_insert(shapes.into()).clone())
    }

    fn shape(
        &mut self,
        primitive: &'a document::Primitive,
        joints: Option<usize>,
    ) -> Result<Shape> {
        let (file, sources) = (self.file, Sources::new(primitive, joints));
        if joints.is_some() {
            let names = primitive.attributes.keys();
            let halves =
                names.filter(|it| it.0.starts_with("JOINTS_") || it.0.starts_with("WEIGHTS_"));
            if sources.influences.is_empty() {
                file.mend("it lacks joints or weights, so it follows its node and not the skin");
            } else if halves.count() != 2 * sources.influences.len() {
                file.mend("a set of joints or of weights lacks its other half, and was left out");
            }
        }

        let draco = draco::of(&file.document, primitive);
        let draco = draco.map(|stream| Decoded::new(file, primitive, stream)).transpose()?;
        if let Some(draco) = &draco {
            file.budget.spend_on_surplus(
                &file.document,
                primitive,
                &sources,
                draco.vertex_count(),
            )?;
        }
        let (vertices, mesh) = match self.vertices.get(&sources).filter(|_| draco.is_none()) {
            Some(shared) => shared.clone(),
            None => {
                let vertices = vertices::read(file, &sources, draco.as_ref())?;
                let palette_len = joints.filter(|_| !vertices.joints.is_empty()).unwrap_or(1);
                let mesh = SkinnedMesh::new(&vertices, palette_len).map_err(Error::new)?;
                (Arc::new(vertices), Arc::new(mesh))
            }
        };
        if draco.is_none() {
            self.vertices.insert(sources, (vertices.clone(), mesh.clone()));
        }
        let triangles = triangles(file, primitive, draco.as_ref(), mesh.len() as u32)?;
        Ok(Shape { vertices, mesh, triangles: triangles.into() })
    }
}

fn triangles(
    file: &File,
    primitive: &document::Primitive,
    draco: Option<&Decoded>,
    len: u32,
) -> Result<Vec<[u32; 3]>> {
    let mode = match primitive.mode.map_or(TRIANGLES, |it| it.0) {
        other @ 7.. => fail!("its mode {other} is not one of glTF's"),
        mode if mode < TRIANGLES || len == 0 => return Ok(Vec::new()),
        mode => mode,
    };
    let (indices, mode) = match (draco, primitive.indices) {
        (Some(draco), _) => (draco.indices(), TRIANGLES),
        (None, Some(accessor)) => (file.read_indices(accessor)?, mode),
        (None, None) => ((0..len).collect(), mode),
    };
    if let Some(index) = indices.iter().find(|&&index| index >= len) {
        fail!("it has the index {index}, but {len} vertices");
    } else if mode == TRIANGLES && !indices.len().is_multiple_of(3) {
        file.mend("its last triangle lacks a corner, and was left out");
    }
    let windows = indices.windows(3);
    Ok(match mode {
        TRIANGLE_STRIP => windows
            .enumerate()
            .map(|(number, it)| [it[0], it[1 + number % 2], it[2 - number % 2]])
            .collect(),
        TRIANGLE_FAN => windows.map(|it| [it[1], it[2], indices[0]]).collect(),
        _ => indices.as_chunks().0.to_vec(),
    })
}

/// Returns how many instances `EXT_mesh_gpu_instancing` gives a node, if it is used.
pub(crate) fn instance_count(document: &Document, node: &Node) -> Option<usize> {
    node.extensions.instancing.attributes.values().map(|&it| document.count(Some(it))).max()
}

/// Returns where each instance is, in its node's space.
fn instances(file: &File, node: &Node) -> Result<Option<Vec<Affine3>>> {
    let Some(count) = instance_count(&file.document, node) else { return Ok(None) };
    for &accessor in node.extensions.instancing.attributes.values() {
        look_up("accessor", accessor, &file.document.accessors)?;
    }
    let translations = instance_parts(file, node, "TRANSLATION", count, Vec3::ZERO)?;
    let mut rotations = instance_parts(file, node, "ROTATION", count, Quat::IDENTITY)?;
    let scales = instance_parts(file, node, "SCALE", count, Vec3::ONE)?;
    if nodes::replace_zero_rotations(&mut rotations) {
        file.mend("an instance's rotation is zero, and was taken as no rotation");
    }
    let place = |it: usize| {
        let place = Affine3::from_scale_rotation_translation(
            scales[it],
            rotations[it].normalize(),
            translations[it],
        );
        if !(rotations[it].is_finite() && place.is_finite()) {
            fail!("instance {it} is not finite");
        }
        Ok(place)
    };
    (0..count).map(place).collect::<Result<_>>().map(Some)
}

fn instance_parts<T: Pod>(
    file: &File,
    node: &Node,
    name: &str,
    count: usize,
    default: T,
) -> Result<Vec<T>> {
    let Some(&accessor) = node.extensions.instancing.attributes.get(name) else {
        return Ok(vec![default; count]);
    };
    let parts = file.read(accessor)?;
    if parts.len() != count {
        fail!("it has {count} instances, but a {name} for {}", parts.len());
    }
    Ok(parts)
}
