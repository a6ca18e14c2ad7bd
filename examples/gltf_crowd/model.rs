//! What the crowd needs of a file: its nodes, a box around what each one moves, and an animation.

use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{self, Index, Node, Value};
use swathe::{Aabb, Affine3, Hierarchy, Kernels, Mat4, Quat, Transform, Vec3, Vec3Batch};

use crate::accessor::value_of;
use crate::animation::Animation;
use crate::checked::{Of, item, whole};
use crate::file::File;
use crate::{Context, Result};

pub struct Model {
    pub hierarchy: Hierarchy,
    /// Each node's local transform when nothing is animated.
    pub rest: Vec<Transform>,
    /// For each node, in its own space, the box around the vertices that it moves.
    pub boxes: Vec<Aabb>,
    pub skins: Vec<Skin>,
    /// The file's first, or one that moves nothing.
    pub animation: Animation,
    /// Those of every mesh, as stored.
    pub vertices: Vec3Batch,
    /// The primitives whose vertices do not have exactly the bounds that the file states.
    pub misstated_bounds: usize,
}

/// Each joint's node and inverse bind matrix.
pub struct Skin(pub Vec<(usize, Affine3)>);

impl Model {
    pub fn read(kernels: Kernels, file: &File) -> Result<Self> {
        let document = &file.document;
        // A file may be just a library of meshes. Then each gets a node.
        let bare = |mesh| Node { mesh: Some(Index::new(mesh as u32)), ..Node::default() };
        let spare: Vec<Node> = (0..document.meshes.len()).map(bare).collect();
        let nodes = if document.nodes.is_empty() { &spare } else { &document.nodes };
        if nodes.is_empty() {
            return Err("it has no nodes and no meshes".into());
        }

        let rest = each("node", nodes, rest_transform)?;
        let skins = each("skin", &document.skins, |skin| Skin::read(file, skin, nodes))?;
        let meshes = each("mesh", &document.meshes, |mesh| {
            each("primitive", &mesh.primitives, |primitive| Part::read(kernels, file, primitive))
        })?;
        let animation = match document.animations.first() {
            Some(first) => Animation::read(file, first, &rest).context(|| "animation 0")?,
            None => Animation::default(),
        };

        let mut boxes = vec![Aabb::EMPTY; nodes.len()];
        for (index, node) in nodes.iter().enumerate() {
            add_mesh(index, node, &meshes, &skins, &mut boxes)
                .context(|| format!("node {index}"))?;
        }
        if boxes.iter().all(|bounds| bounds.is_empty()) {
            // A bare skeleton is seen by its joints.
            boxes.fill(Aabb::new(Vec3::ZERO, Vec3::ZERO));
        }

        let parts = || meshes.iter().flatten();
        Ok(Self {
            hierarchy: hierarchy(nodes)?,
            rest,
            boxes,
            skins,
            animation,
            vertices: parts()
                .flat_map(|part| &part.vertices)
                .map(|&vertex| Vec3::from(vertex))
                .collect(),
            misstated_bounds: parts().filter(|part| !part.bounds_are_as_stated).count(),
        })
    }

    /// Returns each node's world transform at rest.
    pub fn rest_pose(&self, kernels: Kernels) -> Vec<Affine3> {
        let mut world = vec![Affine3::IDENTITY; self.rest.len()];
        kernels.propagate(&self.hierarchy, &self.rest, &mut world);
        world
    }
}

/// Reads every item, and says in which one an error lies.
fn each<T, R>(kind: &str, items: &[T], read: impl Fn(&T) -> Result<R>) -> Result<Vec<R>> {
    let read = |(index, item)| read(item).context(|| format!("{kind} {index}"));
    items.iter().enumerate().map(read).collect()
}

fn hierarchy(nodes: &[Node]) -> Result<Hierarchy> {
    let mut parents = vec![None; nodes.len()];
    for (parent, node) in nodes.iter().enumerate() {
        for child in node.children.iter().flatten() {
            child.of("node", nodes).context(|| format!("the children of node {parent}"))?;
            if let Some(other) =
                parents[child.value()].replace(parent).filter(|&other| other != parent)
            {
                return Err(format!(
                    "node {} is a child of both {other} and {parent}",
                    child.value()
                ));
            }
        }
    }
    Hierarchy::new(parents).map_err(|error| error.to_string())
}

fn rest_transform(node: &Node) -> Result<Transform> {
    let matrix = node.matrix.as_ref().map(Mat4::from_cols_array);
    // Some exporters write an identity matrix beside the parts that they mean.
    let transform = match matrix.filter(|&matrix| matrix != Mat4::IDENTITY) {
        Some(matrix) => {
            let transform = Transform::from_mat4(matrix);
            let size = transform.scale.abs().max_element();
            if matrix.is_finite() && !transform.to_mat4().abs_diff_eq(matrix, 1e-2 * size) {
                return Err("its matrix has shear or perspective, which glTF forbids".into());
            }
            transform
        }
        None => Transform {
            translation: node.translation.map_or(Vec3::ZERO, Vec3::from),
            rotation: node
                .rotation
                .map_or(Quat::IDENTITY, |stored| Quat::from_array(stored.0))
                .normalize(),
            scale: node.scale.map_or(Vec3::ONE, Vec3::from),
        },
    };
    if transform.is_finite() { Ok(transform) } else { Err("its transform is not finite".into()) }
}

/// Grows the box of each node that moves a vertex of this node's mesh.
fn add_mesh(
    index: usize,
    node: &Node,
    meshes: &[Vec<Part>],
    skins: &[Skin],
    boxes: &mut [Aabb],
) -> Result<()> {
    let Some(mesh) = node.mesh else { return Ok(()) };
    let skin = node.skin.map(|skin| skin.of("skin", skins)).transpose()?;
    for part in mesh.of("mesh", meshes)? {
        let Some(skin) = skin.filter(|_| !part.influences.is_empty()) else {
            boxes[index] = boxes[index].union(part.bounds);
            continue;
        };
        // A vertex is a blend of where its joints would each put it, so it lies among their boxes.
        for &(vertex, joint) in &part.influences {
            let &(joint, inverse_bind) = item("joint", joint, &skin.0)?;
            let point = inverse_bind.transform_point3(part.vertices[vertex].into());
            boxes[joint] = boxes[joint].including(point);
        }
    }
    Ok(())
}

impl Skin {
    fn read(file: &File, skin: &json::Skin, nodes: &[Node]) -> Result<Self> {
        let matrices = match skin.inverse_bind_matrices {
            Some(accessor) => file.read(accessor)?,
            None => vec![Mat4::IDENTITY.to_cols_array(); skin.joints.len()],
        };
        if matrices.len() < skin.joints.len() {
            let (joints, matrices) = (skin.joints.len(), matrices.len());
            return Err(format!("it has {joints} joints, but {matrices} inverse bind matrices"));
        }
        let joints = skin.joints.iter().zip(&matrices).map(|(joint, matrix)| {
            joint.of("node", nodes)?;
            Ok((joint.value(), Affine3::from_mat4(Mat4::from_cols_array(matrix))))
        });
        joints.collect::<Result<_>>().map(Self)
    }

    /// Returns the most that an entry of `world * inverse_bind` differs from the first joint's, as
    /// a share of the largest entry. In the pose that the skin was bound in, that is only rounding.
    pub fn strain(&self, world: &[Affine3]) -> f32 {
        let products = self.0.iter().map(|&(joint, inverse_bind)| world[joint] * inverse_bind);
        let largest = |map: Affine3| map.to_cols_array().iter().fold(0.0, |a, b| b.abs().max(a));
        let Some(first) = products.clone().next() else { return 0.0 };
        let spread = products.map(|product| largest(product - first)).fold(0.0, f32::max);
        spread / largest(first).max(f32::MIN_POSITIVE)
    }
}

/// The vertices of one primitive.
struct Part {
    vertices: Vec<[f32; 3]>,
    bounds: Aabb,
    bounds_are_as_stated: bool,
    /// Each vertex with each joint that has some weight on it.
    influences: Vec<(usize, usize)>,
}

impl Part {
    fn read(kernels: Kernels, file: &File, primitive: &Primitive) -> Result<Self> {
        let attribute = |name| primitive.attributes.get(&Checked::Valid(name)).copied();
        let (mut vertices, mut stated) = (Vec::new(), Some(Aabb::EMPTY));
        if let Some(positions) = attribute(Semantic::Positions) {
            vertices = file.read(positions)?;
            let accessor = positions.of("accessor", &file.document.accessors)?;
            let corner = |stored: &Option<Value>| {
                let stored: [f32; 3] = json::deserialize::from_value(stored.clone()?).ok()?;
                Some(Vec3::from(stored.map(|number| value_of(accessor, number.into()))))
            };
            stated = corner(&accessor.min).zip(corner(&accessor.max)).map(|(a, b)| Aabb::new(a, b));
        }
        let bounds = kernels.bounds(&vertices).unwrap_or(Aabb::EMPTY);

        let mut influences = Vec::new();
        let sets = (0..).map_while(|set| {
            attribute(Semantic::Joints(set)).zip(attribute(Semantic::Weights(set)))
        });
        for (joints, weights) in sets {
            let (joints, weights) = (file.read::<4>(joints)?, file.read::<4>(weights)?);
            if joints.len() != vertices.len() || weights.len() != vertices.len() {
                return Err("its positions, joints and weights differ in number".into());
            }
            let pairs = joints.as_flattened().iter().zip(weights.as_flattened());
            for (slot, (&joint, _)) in pairs.enumerate().filter(|(_, pair)| *pair.1 > 0.0) {
                influences.push((slot / 4, whole(f64::from(joint))?));
            }
        }
        Ok(Self { vertices, bounds, bounds_are_as_stated: stated == Some(bounds), influences })
    }
}
