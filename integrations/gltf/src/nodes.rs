//! A file's nodes as a skeleton, and its skins.

use std::collections::HashSet;

use swathe::{Affine3, Mat3, Mat4, Quat, Skeleton, Skin, Transform, Vec3, Vec4};

use crate::document::{self, Node};
use crate::error::{Context, Result, fail};
use crate::file::File;
use crate::json::look_up;
use crate::{Error, clips};

/// A matrix within this of a transform, as a share of each column's length, was only rounded.
const ROUNDING: f32 = 1e-4;

pub(crate) fn skeleton(file: &File) -> Result<Skeleton> {
    let nodes = &file.document.nodes;
    let mut parents = vec![None; nodes.len()];
    for (parent, node) in nodes.iter().enumerate() {
        for &child in &node.children {
            let (child, _) = look_up("node", child, nodes)
                .context(format_args!("the children of node {parent}"))?;
            if let Some(other) = parents[child].replace(parent).filter(|&other| other != parent) {
                fail!("node {child} is a child of both {other} and {parent}");
            }
        }
    }

    let animated: HashSet<usize> = clips::moved_nodes(&file.document).collect();
    let (mut rest, mut extra_joints) = (Vec::with_capacity(nodes.len()), Vec::new());
    for (index, node) in nodes.iter().enumerate() {
        let (own, above) =
            file.within("node", index, || rest_transform(file, node, animated.contains(&index)))?;
        rest.push(own);
        if let Some(above) = above {
            let joint = parents.len();
            let parent = parents[index].replace(joint);
            parents.push(parent);
            extra_joints.push(above);
        }
    }
    Skeleton::new(parents, rest.into_iter().chain(extra_joints)).map_err(|error| {
        match error.joint() {
            Some(node) => Error::new(format_args!("node {node}: {}", error.reason())),
            None => Error::new(error),
        }
    })
}

/// Returns a node's transform, and that of a joint to put above it if one cannot hold its matrix.
fn rest_transform(
    file: &File,
    node: &Node,
    is_animated: bool,
) -> Result<(Transform, Option<Transform>)> {
    let mut parts = Transform {
        translation: node.translation.map_or(Vec3::ZERO, Vec3::from),
        rotation: node.rotation.map_or(Quat::IDENTITY, Quat::from_array),
        scale: node.scale.map_or(Vec3::ONE, Vec3::from),
    };
    // Some exporters write an identity matrix beside the parts that they mean.
    let Some(matrix) =
        node.matrix.as_deref().map(Mat4::from_cols_array).filter(|&it| it != Mat4::IDENTITY)
    else {
        if replace_zero_rotations(std::slice::from_mut(&mut parts.rotation)) {
            file.mend("its rotation is zero, and was taken as no rotation");
        } else if (parts.rotation.length() - 1.0).abs() > 1e-2 {
            file.mend("its rotation is not of unit length, and was normalised");
        }
        return Ok((parts, None));
    };
    if !matrix.is_finite() {
        fail!("its matrix is not finite");
    } else if !is_affine(matrix) {
        fail!("its matrix has a last row other than 0, 0, 0, 1");
    } else if parts != Transform::IDENTITY {
        file.mend(
            "it has both a matrix and a translation, rotation or scale; the matrix was taken",
        );
    }

    let matrix = Affine3::from_mat4(matrix);
    let transform = Transform::from_affine3(matrix);
    if is_near(transform.to_affine3(), matrix, ROUNDING) {
        return Ok((transform, None));
    } else if !is_animated {
        let (above, own) = split_shear(matrix);
        if is_near(above.to_affine3() * own.to_affine3(), matrix, ROUNDING) {
            file.mend("its matrix is sheared, so a joint was added above it");
            return Ok((own, Some(above)));
        }
    } else if is_near(transform.to_affine3(), matrix, 1e-2) {
        file.mend("it is animated, so the slight shear of its matrix was left out");
        return Ok((transform, None));
    }
    fail!("its matrix is not just a scale, a rotation and a translation, as glTF requires")
}

/// Viewers make the identity matrix from a quaternion of zeros. Returns whether there was one.
pub(crate) fn replace_zero_rotations(rotations: &mut [Quat]) -> bool {
    let mut found = false;
    for rotation in rotations.iter_mut().filter(|it| it.to_array() == [0.0; 4]) {
        (*rotation, found) = (Quat::IDENTITY, true);
    }
    found
}

fn is_affine(matrix: Mat4) -> bool {
    matrix.row(3).abs_diff_eq(Vec4::W, 1e-3)
}

fn columns(matrix: Mat3) -> [Vec3; 3] {
    [matrix.x_axis, matrix.y_axis, matrix.z_axis]
}

/// Compares each column by its own length, so that a long one does not hide an error in a short one.
fn is_near(found: Affine3, wanted: Affine3, tolerance: f32) -> bool {
    let mut pairs = columns(found.matrix3).into_iter().zip(columns(wanted.matrix3));
    pairs.all(|(found, wanted)| found.abs_diff_eq(wanted, tolerance * wanted.abs().max_element()))
}

/// Returns a transform and a rotation whose product is `matrix`.
///
/// This is Jacobi's singular value decomposition. It turns pairs of columns within their plane until all
/// are at right angles. They are then a scale and a rotation, and the second result undoes the turns.
fn split_shear(matrix: Affine3) -> (Transform, Transform) {
    const SWEEPS: usize = 6;
    let mut turns = Quat::IDENTITY;
    let mut turned = matrix.matrix3;
    for (a, b, axis) in [(0, 1, Vec3::Z), (1, 2, Vec3::X), (2, 0, Vec3::Y)].repeat(SWEEPS) {
        let (a, b) = (columns(turned)[a], columns(turned)[b]);
        if a.dot(b) != 0.0 {
            let (along, across) = (a.length_squared() - b.length_squared(), 2.0 * a.dot(b));
            let angle = swathe::math::atan2(across * along.signum(), along.abs()) / 2.0;
            let turn = Quat::from_axis_angle(axis, angle);
            (turned, turns) = (turned * Mat3::from_quat(turn), turns * turn);
        }
    }
    let above = Transform::from_affine3(Affine3::from_mat3_translation(turned, matrix.translation));
    (above, Transform::from_rotation(turns.normalize().inverse()))
}

pub(crate) fn skin(file: &File, skeleton: &Skeleton, skin: &document::Skin) -> Result<Skin> {
    let len = skin.joints.len();
    let matrices = match skin.inverse_binds {
        Some(accessor) => file.read(accessor)?,
        None => vec![Mat4::IDENTITY; len],
    };
    if matrices.len() < len {
        fail!("it has {len} joints, but {} inverse bind matrices", matrices.len());
    } else if !matrices[..len].iter().all(|&it| is_affine(it)) {
        file.mend("the last row of an inverse bind matrix was taken as 0, 0, 0, 1");
    }
    let joint = |(&joint, matrix)| {
        Ok((look_up("node", joint, &file.document.nodes)?.0, Affine3::from_mat4(matrix)))
    };
    let joints: Vec<_> = skin.joints.iter().zip(matrices).map(joint).collect::<Result<_>>()?;
    Skin::new(skeleton, joints).map_err(Error::new)
}
