//! The boxes from which a posed model's bounds are found.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use swathe::{
    Aabb, Affine3, Interpolation, Keys, Mat3, Skeleton, Skin, SkinnedMesh, Transform, Vec3,
};

use crate::{Model, Primitive};

/// As a share of the numbers involved, more than all the roundings between an instance and its vertices.
const INSTANCE_SLACK: f32 = 4e-6;

impl Model {
    /// Works out a box for each joint, for [`PoseOutput::bounds`](swathe::PoseOutput::bounds). They hold
    /// every primitive, with morph weights from 0 to 1 and any others that the file can give.
    ///
    /// It goes through a mesh once, however many nodes or instances draw it.
    #[must_use]
    pub fn joint_boxes(&self) -> Vec<Aabb> {
        let (mut boxes, weights) = (vec![Aabb::EMPTY; self.skeleton.len()], self.morph_range());
        let (mut done, mut known) = (HashSet::new(), HashMap::new());
        for Primitive { skin, mesh, instance, .. } in &self.primitives {
            if skin.len() > 1 && !done.insert((Arc::as_ptr(skin), Arc::as_ptr(mesh))) {
                continue;
            } else if skin.len() > mesh.len() {
                // So small a mesh is quicker to go through than to look up.
                skin.enclose(mesh, weights.clone(), &mut boxes);
                continue;
            }
            // A mesh's boxes depend on how it is bound, but not on which joints it is bound to.
            let binds = skin
                .joints()
                .map(|(_, bind)| if instance.is_some() { Affine3::IDENTITY } else { bind });
            let key: Vec<[u32; 12]> = binds.clone().map(bytemuck::cast).collect();
            let own = known
                .entry((Arc::as_ptr(mesh), key))
                .or_insert_with(|| enclose(mesh, binds, weights.clone()));
            for ((joint, bind), &own) in skin.joints().zip(&*own) {
                boxes[joint] =
                    boxes[joint].union(if instance.is_some() { placed(own, bind) } else { own });
            }
        }
        boxes
    }

    /// Returns the morph weights that the file can give, as far as an `f32` goes.
    fn morph_range(&self) -> RangeInclusive<f32> {
        let (mut low, mut high) = (0.0_f32, 1.0_f32);
        let mut include = |weight: f32| (low, high) = (low.min(weight), high.max(weight));
        self.primitives.iter().flat_map(|it| &it.morph_weights).copied().for_each(&mut include);
        for channel in self.animations.iter().flat_map(|it| it.clip.channels()) {
            let Keys::MorphWeights(keys) = &channel.keys else { continue };
            if channel.interpolation != Interpolation::Cubic {
                keys.iter().copied().for_each(&mut include);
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
                [value - arriving * third, value, value + leaving * third]
                    .into_iter()
                    .for_each(&mut include);
            }
        }
        low.max(f32::MIN)..=high.min(f32::MAX)
    }
}

/// Returns a box for each of a mesh's inverse bind matrices.
fn enclose(
    mesh: &SkinnedMesh,
    binds: impl ExactSizeIterator<Item = Affine3>,
    weights: RangeInclusive<f32>,
) -> Vec<Aabb> {
    let len = binds.len();
    let skin = Skeleton::new(vec![None; len], vec![Transform::IDENTITY; len])
        .and_then(|loose_joints| Skin::new(&loose_joints, binds.enumerate()))
        .expect("the matrices come from a skin");
    let mut boxes = vec![Aabb::EMPTY; len];
    skin.enclose(mesh, weights, &mut boxes);
    boxes
}

/// Returns the box of an instance, from that of its mesh.
fn placed(own: Aabb, place: Affine3) -> Aabb {
    // An empty box stays empty, and an infinite one would make the slack NaN.
    if !own.is_finite() {
        return own;
    }
    let Mat3 { x_axis, y_axis, z_axis } = place.matrix3;
    let size = Mat3::from_cols(x_axis.abs(), y_axis.abs(), z_axis.abs())
        * own.min.abs().max(own.max.abs());
    let slack: Vec3 = (size + place.translation.abs()) * INSTANCE_SLACK;
    place.transform_aabb(own).expanded(slack)
}
