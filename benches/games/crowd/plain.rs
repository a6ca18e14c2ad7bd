//! The crowd on glam.

use bytemuck::cast_slice_mut;
use glam::{Affine3A, Vec3A};

use super::glam_loops::{self, Block, Poser, to_glam};
use super::rig::{JOINTS, Rig};
use super::{Outcome, Stage};

pub struct Game {
    stage: Stage,
    poser: Poser,
    vertices: Vec<Block>,
    mesh_len: usize,
    places: Vec<Affine3A>,
    /// Each as its centre and half its size.
    joint_boxes: [(Vec3A, Vec3A); JOINTS],
    seen: Vec<(f32, u32)>,
    outcome: Outcome,
}

fn wide(vector: swathe::Vec3) -> Vec3A {
    vector.to_array().into()
}

impl Game {
    pub(super) fn new(rig: &Rig, stage: Stage) -> Self {
        Self {
            poser: Poser::new(rig),
            vertices: glam_loops::vertices(&rig.vertices),
            mesh_len: rig.mesh.len(),
            places: stage.places.iter().copied().map(to_glam).collect(),
            joint_boxes: std::array::from_fn(|it| {
                (wide(stage.joint_boxes[it].center()), wide(stage.joint_boxes[it].half_size()))
            }),
            seen: Vec::new(),
            outcome: Outcome::new(rig),
            stage,
        }
    }

    pub(super) fn frame(&mut self) -> &Outcome {
        let Self { stage, poser, vertices, mesh_len, places, joint_boxes, seen, outcome } = self;
        let (view, forward) = stage.tick();
        let planes: Vec<_> = view.planes().map(|plane| (wide(plane.normal), plane.d)).collect();
        seen.clear();
        for (character, (&play, &place)) in (0..).zip(stage.plays.iter().zip(&*places)) {
            let (mut min, mut max) = (Vec3A::INFINITY, Vec3A::NEG_INFINITY);
            poser.pose(play, place, |joint, map| {
                let (center, half) = (
                    map.transform_point3a(joint_boxes[joint].0),
                    map.matrix3.abs() * joint_boxes[joint].1,
                );
                (min, max) = (min.min(center - half), max.max(center + half));
            });
            let (center, half) = ((min + max) * 0.5, (max - min) * 0.5);
            if planes.iter().all(|(normal, d)| normal.dot(center) + d >= -normal.abs().dot(half)) {
                seen.push((place.translation.dot(wide(forward)), character));
            }
        }
        seen.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        outcome.list.clear();
        outcome.list.extend(seen.iter().map(|entry| entry.1));

        let (inverse_binds, mut palette) = (poser.inverse_binds, [Affine3A::IDENTITY; JOINTS]);
        let meshes =
            outcome.positions.chunks_mut(*mesh_len).zip(outcome.normals.chunks_mut(*mesh_len));
        for (&character, (positions, normals)) in outcome.list.iter().zip(meshes) {
            let (play, place) = (stage.plays[character as usize], places[character as usize]);
            poser.pose(play, place, |joint, map| palette[joint] = *map * inverse_binds[joint]);
            glam_loops::skin::<true>(
                vertices,
                &palette,
                cast_slice_mut(positions),
                cast_slice_mut(normals),
            );
        }
        outcome
    }
}
