//! Whole frames, for comparing CPUs by real work. Each does the same work every time that it runs.
//!
//! Their steps have entries of their own, with references from single values. A frame's reference is
//! the same frame on the scalar backend.

use bytemuck::Pod;
use swathe::{
    Aabb, AabbTree, Affine3, Animator, Backend, Crowd, Field, Forest, Kernels, Lanes, Mask,
    MatrixLayout, NeighborKernel, Output, Picked, PointGrid, PoseOutput, Skinned, SkinnedMesh,
    Slots, SortOrder, Sorter, Transform, Vec3, Vec3xN,
};

use super::animation::pose::Rig;
use super::animation::skin::vertices;
use super::spatial::{in_street, view};
use crate::plan::Setup;
use crate::store::Plain;
use crate::{Pass, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("frame/world", world, 0xddea_842c_b835_c504),
    Pass::new("frame/swarm", swarm, 0x7b55_0148_6dfe_ee15),
    Pass::new("frame/crowd", crowd, 0x97d6_832d_781c_2079),
    Pass::new("frame/stealth", super::stealth::frame, 0xfcde_0f22_6168_346d),
];

/// Makes the trial of a frame that leaves `len` results.
pub(super) fn trial<T: Pod + std::fmt::Debug>(
    len: usize,
    mut frame: impl FnMut(Kernels, &mut [T]) + 'static,
) -> Trial {
    let mut expected = vec![T::zeroed(); len];
    frame(Kernels::with_backend(Backend::Scalar).expect("every CPU has it"), &mut expected);
    Trial::expect(Plain::new(vec![T::zeroed(); len]), |index, _| expected[index])
        .from_warm(move |kernels, out| frame(kernels, &mut out.current))
}

/// A tenth of the trees move. All are indexed and culled, and what is seen is sorted and packed.
fn world(setup: &mut Setup) -> Trial {
    const TREE: usize = 8;
    const MESH: Aabb = Aabb::new(Vec3::splat(-0.5), Vec3::splat(0.5));
    let (len, random) = (setup.plain_argument(size_of::<Transform>()), &mut setup.random);
    let parent = |node: usize| {
        (!node.is_multiple_of(TREE)).then(|| node - node % TREE + (node % TREE - 1) / 2)
    };
    let local = |node| {
        let translation =
            if parent(node).is_some() { random.direction() } else { in_street(random, len) };
        Transform { translation, rotation: random.rotation(), scale: Vec3::ONE }
    };
    let (locals, view) = (Vec::from_iter((0..len).map(local)), view(random, len));
    let changed: Mask = (0..len).map(|node| node.is_multiple_of(10 * TREE)).collect();

    let kernels = Kernels::detect();
    let mut forest = Forest::new(kernels, (0..len).map(parent)).expect("they are trees");
    let (mut world, mut bounds, mut written) =
        (vec![Affine3::ZERO; len], vec![MESH; len], Mask::new(len));
    forest.propagate(&locals, &changed, &mut world, &mut written);
    kernels.transform_aabbs(&world, MESH, &mut bounds);
    let (mut tree, mut sorter, mut list) =
        (AabbTree::new(kernels, &bounds), Sorter::<f32>::new(kernels), Vec::new());
    trial::<Affine3>(len, move |kernels, instances| {
        forest.set_kernels(kernels);
        tree.set_kernels(kernels);
        sorter.set_kernels(kernels);
        forest.propagate(&locals, &changed, &mut world, &mut written);
        kernels.transform_aabbs(&world, MESH, &mut bounds.view_mut().only(&written));
        tree.update(&bounds, &written);
        tree.in_frustum(&view, &mut list);
        sorter.sort_by_entity(
            Field::new(&world, |map| map.translation.x),
            SortOrder::Ascending,
            &mut list,
        );
        let slots = Slots::new(instances, size_of::<Affine3>(), 0);
        kernels.pack_transforms(
            MatrixLayout::Rows3x4,
            Picked::new(&world, &list),
            Vec3::ZERO,
            slots,
        );
    })
}

const SPACING: f32 = 3.0;

struct Separation;

impl NeighborKernel<Vec3> for Separation {
    type Data = ();
    type Total = Vec3;

    const START: Vec3 = Vec3::ZERO;

    #[inline(always)]
    fn add<L: Lanes>(&self, offset: Vec3xN<L>, (): (), (): (), push: &mut Vec3xN<L>) {
        *push += offset * (offset.length_squared() - SPACING * SPACING);
    }
}

/// Each entity is pushed from its neighbours, and drawn to one place.
fn swarm(setup: &mut Setup) -> Trial {
    let (len, random) = (setup.plain_argument(size_of::<Vec3>()), &mut setup.random);
    let (start, mut pushes) =
        (Vec::from_iter((0..len).map(|_| in_street(random, len))), vec![Vec3::ZERO; len]);
    let mut grid = PointGrid::<Vec3>::new(Kernels::detect(), SPACING).expect("it is a length");
    trial::<Vec3>(len, move |kernels, positions| {
        grid.set_kernels(kernels);
        grid.rebuild(&start);
        grid.sum_neighbors(SPACING, &Separation, |_| (), &mut pushes);
        positions.copy_from_slice(&start);
        kernels.advance(positions, &pushes, 0.01);
        kernels.damp(positions, Vec3::ZERO, 0.1, 0.01);
    })
}

/// An entity is a joint. Every character is posed and bounded, and those that are seen are skinned.
fn crowd(setup: &mut Setup) -> Trial {
    const VERTICES_FOR_A_JOINT: usize = 16;
    let (len, random) = (setup.plain_argument(size_of::<Affine3>()), &mut setup.random);
    let joints = (len / 8).clamp(1, 32);
    let (rig, count) = (Rig::new(random, joints), len / joints);
    let mesh = SkinnedMesh::new(&vertices(random, VERTICES_FOR_A_JOINT * joints, joints), joints)
        .expect("it is sound");
    let mut joint_boxes = vec![Aabb::EMPTY; joints];
    rig.skin.enclose(&mesh, 0.0..=0.0, &mut joint_boxes);
    let plays: Vec<_> = (0..count).map(|_| Rig::draw_plays(random)).collect();
    let places: Vec<_> =
        (0..count).map(|_| Affine3::from_translation(in_street(random, len))).collect();

    let (view, mut animator) = (view(random, len), Animator::new(Kernels::detect()));
    let (mut bounds, mut seen, mut list) = (vec![Aabb::EMPTY; count], Mask::new(count), Vec::new());
    let mut palettes = vec![Affine3::ZERO; len];
    // The meshes take turns in one buffer, as if each were drawn at once.
    trial::<Vec3>(2 * mesh.len(), move |kernels, out| {
        animator.set_kernels(kernels);
        let crowd = Crowd::new(count, |character| rig.layers(plays[character])).placed(&places);
        animator.pose_crowd(&rig.skeleton, &crowd, [PoseOutput::bounds(&joint_boxes, &mut bounds)]);
        kernels.aabbs_in_frustum(&view, &bounds, &mut seen);
        seen.indices_into(&mut list);
        animator.pose_crowd(
            &rig.skeleton,
            &crowd.listed(&list),
            [PoseOutput::palettes(&rig.skin, &mut palettes)],
        );
        let (positions, normals) = out.split_at_mut(mesh.len());
        for palette in palettes.chunks(joints).take(list.len()) {
            kernels.skin(&mesh, palette, &[], Skinned::new(positions).with_normals(normals));
        }
    })
}
