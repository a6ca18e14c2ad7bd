//! Many copies of a model, each at its own point of a clip.

use anyhow::{Result, ensure};
use swathe::{
    Aabb, Affine3, Animator, Clip, Crowd, Frustum, Kernels, Mask, PoseLayer, PoseOutput, Skinned,
    Vec3,
};
use swathe_gltf::{Model, Primitive};

/// The most characters along a side of the field.
const SIDE: usize = 20;
/// A model of very many joints and vertices gets a smaller crowd, with about this many in all.
const BUDGET: usize = 1 << 22;

pub struct Herd<'a> {
    kernels: Kernels,
    animator: Animator,
    model: &'a Model,
    clip: &'a Clip,
    joint_boxes: Vec<Aabb>,
    /// The length of a side of the field.
    pub width: f32,

    // For each character.
    times: Vec<f32>,
    places: Vec<Affine3>,
    pub bounds: Vec<Aabb>,
    in_view: Mask,

    pub visible: Vec<u32>,
    /// The joints of one visible character after another.
    joints: Vec<Affine3>,
    palette: Vec<Affine3>,
    morph_weights: Vec<f32>,
    /// For each primitive, the vertices of one visible character after another.
    positions: Vec<Vec<Vec3>>,
}

impl<'a> Herd<'a> {
    pub fn new(kernels: Kernels, model: &'a Model, clip: &'a Clip) -> Result<Self> {
        let (mut animator, mut joint_boxes, mut at_rest) =
            (Animator::new(kernels), model.joint_boxes(), [Aabb::EMPTY]);
        if joint_boxes.iter().all(|it| it.is_empty()) {
            // A bare skeleton is seen by its joints.
            joint_boxes.fill(Aabb::new(Vec3::ZERO, Vec3::ZERO));
        }
        animator.pose(&model.skeleton, &[], [PoseOutput::bounds(&joint_boxes, &mut at_rest)]);
        let size = at_rest[0].size().max(Vec3::ZERO).length();
        ensure!(size < 1e30, "the model reaches beyond the range of f32");
        let spacing = if size > 1e-20 { size } else { 1.0 };

        let work: usize = model.primitives.iter().map(|it| it.mesh.len() + it.skin.len()).sum();
        let side = (BUDGET / (model.skeleton.len() + work + 1)).isqrt().clamp(1, SIDE);
        let (count, middle) = (side * side, (side - 1) as f32 / 2.0);
        let place =
            |it| Vec3::new((it % side) as f32 - middle, 0.0, (it / side) as f32 - middle) * spacing;
        Ok(Self {
            kernels,
            animator,
            model,
            clip,
            joint_boxes,
            width: spacing * side as f32,
            times: (0..count).map(|it| clip.duration() * it as f32 / count as f32).collect(),
            places: (0..count).map(place).map(Affine3::from_translation).collect(),
            bounds: vec![Aabb::EMPTY; count],
            in_view: Mask::new(count),
            visible: Vec::new(),
            joints: Vec::new(),
            palette: Vec::new(),
            morph_weights: Vec::new(),
            positions: vec![Vec::new(); model.primitives.len()],
        })
    }

    pub fn advance_and_cull(&mut self, dt: f32, view: &Frustum) {
        self.kernels.advance(&mut self.times, 1.0, dt);
        let crowd = Crowd::new(self.times.len(), |it| [PoseLayer::new(self.clip, self.times[it])]);
        let bounds = PoseOutput::bounds(&self.joint_boxes, &mut self.bounds);
        self.animator.pose_crowd(&self.model.skeleton, &crowd.placed(&self.places), [bounds]);
        self.kernels.aabbs_in_frustum(view, &self.bounds, &mut self.in_view);
        self.in_view.indices_into(&mut self.visible);
    }

    /// Returns the number of vertices.
    pub fn skin_the_visible(&mut self) -> usize {
        let (skeleton, layers) =
            (&self.model.skeleton, |it: usize| [PoseLayer::new(self.clip, self.times[it])]);
        let crowd = Crowd::new(self.times.len(), layers).placed(&self.places).listed(&self.visible);
        self.joints.resize(self.visible.len() * skeleton.len(), Affine3::IDENTITY);
        self.animator.pose_crowd(skeleton, &crowd, [PoseOutput::joints(&mut self.joints)]);

        for (primitive, positions) in self.model.primitives.iter().zip(&mut self.positions) {
            let Primitive { joint, skin, mesh, morph_weights, .. } = primitive;
            positions.resize(self.visible.len() * mesh.len(), Vec3::ZERO);
            let each =
                self.joints.chunks(skeleton.len()).zip(positions.chunks_mut(mesh.len().max(1)));
            for (&character, (joints, positions)) in self.visible.iter().zip(each) {
                crate::fill_palette(skin, joints, &mut self.palette);
                self.morph_weights.clone_from(morph_weights);
                skeleton.morph_weights(
                    &layers(character as usize),
                    *joint,
                    &mut self.morph_weights,
                );
                self.kernels.skin(
                    mesh,
                    &self.palette,
                    &self.morph_weights,
                    Skinned::new(positions),
                );
            }
        }
        self.positions.iter().map(Vec::len).sum()
    }

    /// Checks that every skinned vertex is within its character's bounds.
    pub fn check(&self) -> Result<()> {
        for (primitive, positions) in self.model.primitives.iter().zip(&self.positions) {
            for (&character, positions) in
                self.visible.iter().zip(positions.chunks(primitive.mesh.len().max(1)))
            {
                let bounds = self.bounds[character as usize];
                ensure!(
                    bounds.size().is_finite(),
                    "the clip takes the model beyond the range of f32"
                );
                ensure!(
                    positions.iter().all(|&it| bounds.contains(it)),
                    "character {character} is outside its bounds"
                );
            }
        }
        Ok(())
    }
}
