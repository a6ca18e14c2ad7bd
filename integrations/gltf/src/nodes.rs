//! A file's nodes as a skeleton, and its skins.

use gltf::json::{self, Node};
use swathe::{Affine3, Mat4, Quat, Skeleton, Skin, Transform, Vec3};

use crate::Error;
use crate::checked::{Of, each};
use crate::error::{Context, Result, fail};
use crate::file::File;

pub(crate) fn skeleton(nodes: &[Node]) -> Result<Skeleton> {
    let mut parents = vec![None; nodes.len()];
    for (parent, node) in nodes.iter().enumerate() {
        for child in node.children.iter().flatten() {
            child.of("node", nodes).context(format_args!("the children of node {parent}"))?;
            if let Some(other) =
                parents[child.value()].replace(parent).filter(|&other| other != parent)
            {
                fail!("node {} is a child of both {other} and {parent}", child.value());
            }
        }
    }
    Skeleton::new(parents, each("node", nodes, rest_transform)?).map_err(|error| {
        match error.joint() {
            Some(node) => Error::new(format_args!("node {node}: {}", error.reason())),
            None => Error::new(error),
        }
    })
}

fn rest_transform(node: &Node) -> Result<Transform> {
    // Some exporters write an identity matrix beside the parts that they mean.
    let Some(matrix) =
        node.matrix.as_ref().map(Mat4::from_cols_array).filter(|&it| it != Mat4::IDENTITY)
    else {
        return Ok(Transform {
            translation: node.translation.map_or(Vec3::ZERO, Vec3::from),
            rotation: node.rotation.map_or(Quat::IDENTITY, |stored| Quat::from_array(stored.0)),
            scale: node.scale.map_or(Vec3::ONE, Vec3::from),
        });
    };
    let transform = Transform::from_mat4(matrix);
    if !transform.to_mat4().abs_diff_eq(matrix, 1e-2 * transform.scale.abs().max_element()) {
        fail!("its matrix is not just a scale, a rotation and a translation, as glTF requires");
    }
    Ok(transform)
}

pub(crate) fn skin(file: &File, skeleton: &Skeleton, skin: &json::Skin) -> Result<Skin> {
    let matrices = match skin.inverse_bind_matrices {
        Some(accessor) => file.read(accessor)?,
        None => vec![Mat4::IDENTITY; skin.joints.len()],
    };
    if matrices.len() < skin.joints.len() {
        fail!("it has {} joints, but {} inverse bind matrices", skin.joints.len(), matrices.len());
    }
    let joints = skin
        .joints
        .iter()
        .zip(matrices)
        .map(|(joint, matrix)| (joint.value(), Affine3::from_mat4(matrix)));
    Skin::new(skeleton, joints).map_err(Error::new)
}
