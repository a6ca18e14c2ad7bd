//! The crowd on swathe.

use swathe::{
    Aabb, Affine3, Animator, Clip, Crowd, Field, Kernels, Mask, PoseOutput, Skinned, SortOrder,
    Sorter,
};

use super::rig::{JOINTS, Rig};
use super::{CHARACTERS, Outcome, Stage};

pub struct Game<'a> {
    kernels: Kernels,
    rig: &'a Rig,
    clips: Vec<Clip>,
    stage: Stage,
    animator: Animator,
    sorter: Sorter<f32>,
    bounds: Vec<Aabb>,
    visible: Mask,
    palettes: Vec<Affine3>,
    outcome: Outcome,
}

impl<'a> Game<'a> {
    pub(super) fn new(kernels: Kernels, rig: &'a Rig, stage: Stage) -> Self {
        Self {
            kernels,
            rig,
            clips: rig.pack(&rig.clips),
            stage,
            animator: Animator::new(kernels),
            sorter: Sorter::new(kernels),
            bounds: vec![Aabb::EMPTY; CHARACTERS],
            visible: Mask::new(CHARACTERS),
            palettes: vec![Affine3::IDENTITY; CHARACTERS * JOINTS],
            outcome: Outcome::new(rig),
        }
    }

    pub(super) fn frame(&mut self) -> &Outcome {
        let Self { kernels, rig, clips, stage, animator, bounds, visible, palettes, .. } = self;
        let Outcome { list, positions, normals } = &mut self.outcome;
        let (view, forward) = stage.tick();
        let crowd =
            Crowd::new(CHARACTERS, |it| stage.plays[it].layers(clips)).placed(&stage.places);
        animator.pose_crowd(
            &rig.skeleton,
            &crowd,
            [PoseOutput::bounds(&stage.joint_boxes, bounds)],
        );

        kernels.aabbs_in_frustum(&view, &*bounds, visible);
        visible.indices_into(list);
        let depths = Field::new(&stage.places, |place| place.translation.dot(forward));
        self.sorter.sort_by_entity(depths, SortOrder::Ascending, list);

        animator.pose_crowd(
            &rig.skeleton,
            &crowd.listed(list),
            [PoseOutput::palettes(&rig.skin, palettes)],
        );
        let meshes = positions.chunks_mut(rig.mesh.len()).zip(normals.chunks_mut(rig.mesh.len()));
        for (palette, (positions, normals)) in palettes.chunks(JOINTS).take(list.len()).zip(meshes)
        {
            kernels.skin(&rig.mesh, palette, &[], Skinned::new(positions).with_normals(normals));
        }
        &self.outcome
    }
}
