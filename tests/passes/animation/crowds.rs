use std::panic::{AssertUnwindSafe, catch_unwind};

use bytemuck::cast_slice;
use swathe::*;
use swathe_catalogue::Random as Draws;

use super::{chain, posed};
use crate::support::all_kernels;

const CHARACTERS: usize = 5;

fn waving(joints: usize, random: &mut Draws) -> (Skeleton, Clip) {
    let rest = Vec::from_iter((0..joints).map(|_| Transform::from_translation(random.direction())));
    let skeleton =
        Skeleton::new((1..=joints).map(|next| (next < joints).then_some(next)), rest).unwrap();
    let keys = |joint| {
        Channel::new(
            joint,
            Interpolation::Linear,
            vec![0.0, 1.0],
            Keys::Rotations(vec![random.rotation(), random.rotation()]),
        )
    };
    let clip = Clip::new(&skeleton, (0..joints).map(keys)).unwrap();
    (skeleton, clip)
}

#[test]
fn every_output_has_the_bits_of_the_separate_passes() {
    for (joints, kernels) in
        [1, 8, 21].into_iter().flat_map(|it| all_kernels().map(move |kernels| (it, kernels)))
    {
        let random = &mut Draws::new(joints as u64, false);
        let (skeleton, clip) = waving(joints, random);
        let skin =
            Skin::at_rest(&skeleton, (0..joints).rev().step_by(2).chain(0..joints / 2)).unwrap();
        let (layers, list) = (|it: usize| [PoseLayer::new(&clip, it as f32 * 0.2)], [4, 0, 3]);

        let (mut expected_joints, mut expected_palettes) = (Vec::new(), Vec::new());
        for character in list {
            let mut joints = vec![Affine3::ZERO; joints];
            kernels.propagate(
                skeleton.hierarchy(),
                &posed(&skeleton, &layers(character as usize)),
                &mut joints,
            );
            expected_palettes
                .extend(skin.joints().map(|(joint, inverse_bind)| joints[joint] * inverse_bind));
            expected_joints.extend(joints);
        }
        for layout in [MatrixLayout::Rows3x4, MatrixLayout::Columns4x4, MatrixLayout::Rows4x4] {
            let (mut all, mut tips) = (vec![Affine3::ZERO; 3 * joints], [Affine3::ZERO; 4]);
            let mut palettes = vec![Affine3::ZERO; expected_palettes.len()];
            let mut expected_bytes = vec![7_u8; palettes.len() * layout.bytes() + 8];
            let (mut bytes, mut aligned) =
                (expected_bytes.clone(), vec![0_u32; expected_bytes.len() / 4 - 2]);
            let outputs = [
                PoseOutput::joints(&mut all),
                PoseOutput::joint(0, &mut tips),
                PoseOutput::palettes(&skin, &mut palettes),
                PoseOutput::packed_palettes(&skin, layout, &mut bytes[1..]),
                PoseOutput::packed_palettes(&skin, layout, &mut aligned),
            ];
            Animator::new(kernels).pose_crowd(
                &skeleton,
                &Crowd::new(CHARACTERS, layers).listed(&list),
                outputs,
            );
            kernels.pack_matrices(layout, &expected_palettes, &mut expected_bytes[1..]);
            assert_eq!(
                (&all, &palettes, &bytes),
                (&expected_joints, &expected_palettes, &expected_bytes)
            );
            assert_eq!(tips, [all[0], all[joints], all[2 * joints], Affine3::ZERO]);
            assert_eq!(bytemuck::cast_slice::<_, u8>(&aligned), &bytes[1..bytes.len() - 7]);
        }
    }
}

#[test]
fn a_character_has_the_same_bits_alone_and_anywhere_in_a_crowd() {
    let random = &mut Draws::new(2, false);
    for (joints, count) in [(1, 8), (8, 5), (13, 11), (21, 15)] {
        let (skeleton, clip) = waving(joints, random);
        let skin = Skin::at_rest(&skeleton, (0..joints).rev().chain(0..joints / 2)).unwrap();
        let boxes = Vec::from_iter((0..joints).map(|joint| match joint {
            2 => Aabb::EMPTY,
            20 => Aabb::new(Vec3::NEG_INFINITY, Vec3::INFINITY),
            _ => Aabb::new(-Vec3::ONE, random.direction()),
        }));
        let places =
            Vec::from_iter((0..count).map(|_| {
                Affine3::from_rotation_translation(random.rotation(), random.direction())
            }));
        let outputs = |kernels, list: &[u32]| {
            let (len, entries) = (list.len(), list.len() * skin.len());
            let (mut locals, mut bounds) =
                (vec![Transform::IDENTITY; len * joints], vec![Aabb::EMPTY; len]);
            let [mut all, mut tips, mut palettes] =
                [len * joints, len, entries].map(|it| vec![Affine3::ZERO; it]);
            let layouts = [MatrixLayout::Rows3x4, MatrixLayout::Columns4x4, MatrixLayout::Rows4x4];
            let mut buffers = layouts.map(|it| vec![0_u8; 1 + entries * it.bytes()]);
            let mut outputs = vec![
                PoseOutput::joints(&mut all),
                PoseOutput::locals(&mut locals),
                PoseOutput::joint(0, &mut tips),
                PoseOutput::palettes(&skin, &mut palettes),
                PoseOutput::bounds(&boxes, &mut bounds),
            ];
            outputs.extend(
                layouts
                    .iter()
                    .zip(&mut buffers)
                    .map(|(&it, bytes)| PoseOutput::packed_palettes(&skin, it, &mut bytes[1..])),
            );
            let crowd =
                Crowd::new(count, |it| [PoseLayer::new(&clip, it as f32 * 0.06)]).placed(&places);
            Animator::new(kernels).pose_crowd(&skeleton, &crowd.listed(list), outputs);
            let [a, b, c] = buffers.each_ref().map(|it| &it[1..]);
            let [d, e, f] = [&all, &tips, &palettes].map(|it| cast_slice(it));
            [a, b, c, d, e, f, cast_slice(&locals), cast_slice(&bounds)].map(<[u8]>::to_vec)
        };
        let list = Vec::from_iter((0..count as u32).rev());
        let alone = Vec::from_iter(list.iter().map(|&it| outputs(Kernels::detect(), &[it])));
        let expected = std::array::from_fn(|kind| {
            Vec::from_iter(alone.iter().flat_map(|it| it[kind].clone()))
        });
        assert!(
            all_kernels().all(|kernels| outputs(kernels, &list) == expected),
            "{joints} joints"
        );
    }
}

#[test]
fn bounds_hold_every_vertex_far_from_the_origin_and_are_tight() {
    let random = &mut Draws::new(3, false);
    let (skeleton, clip) = waving(11, random);
    let skin = Skin::at_rest(&skeleton, 1..11).unwrap();
    // The vertices are at the joints, so each box is a point and only the slack can hold the rounding.
    let at_joint =
        |joint: usize| skeleton.model_transform(skeleton.rest_pose(), 1 + joint).translation;
    let mesh = SkinnedMesh::new(
        &Vertices::new((0..10).map(at_joint).collect(), (0..10).collect(), vec![1.0; 10]),
        10,
    )
    .unwrap();
    let mut boxes = vec![Aabb::EMPTY; 11];
    skin.enclose(&mesh, 0.0..=1.0, &mut boxes);

    let mut places = Vec::from_iter((0..200).map(|it| {
        Affine3::from_rotation_translation(random.rotation(), random.direction() * (it * it) as f32)
    }));
    places[7].translation.y = f32::NAN;
    let results = all_kernels().map(|kernels| {
        let (mut palettes, mut bounds) = (vec![Affine3::ZERO; 2000], vec![Aabb::EMPTY; 200]);
        let crowd =
            Crowd::new(200, |it| [PoseLayer::new(&clip, it as f32 / 200.0)]).placed(&places);
        Animator::new(kernels).pose_crowd(
            &skeleton,
            &crowd,
            [PoseOutput::palettes(&skin, &mut palettes), PoseOutput::bounds(&boxes, &mut bounds)],
        );
        assert!(bounds[7].min.is_nan());
        for (character, palette) in palettes.chunks(10).enumerate().filter(|it| it.0 != 7) {
            let mut positions = [Vec3::ZERO; 10];
            kernels.skin(&mesh, palette, &[], Skinned::new(&mut positions));
            let (exact, slack) = (
                Aabb::from_points(positions).unwrap(),
                2e-4 + 1e-5 * (character * character) as f32,
            );
            assert!(
                bounds[character].contains_aabb(exact)
                    && exact.expanded(Vec3::splat(slack)).contains_aabb(bounds[character])
            );
        }
        format!("{bounds:?}")
    });
    assert_eq!(std::collections::BTreeSet::from_iter(results).len(), 1);
}

#[test]
fn any_number_of_outputs() {
    let ((skeleton, clip), mut sockets) =
        (waving(20, &mut Draws::new(1, false)), [[Affine3::ZERO]; 20]);
    let (layers, mut joints) = ([PoseLayer::new(&clip, 0.5)], [Affine3::ZERO; 20]);
    let mut outputs = Vec::from_iter(
        sockets.iter_mut().enumerate().map(|(joint, it)| PoseOutput::joint(joint, it)),
    );
    outputs.push(PoseOutput::joints(&mut joints));
    Animator::new(Kernels::detect()).pose(&skeleton, &layers, outputs);
    assert!(sockets.as_flattened() == joints && joints[19] != Affine3::ZERO);
}

#[test]
fn misuse_panics_before_anything_is_written() {
    let (skeleton, fits, other) =
        (chain(2), Clip::new(&chain(2), []).unwrap(), Clip::new(&chain(3), []).unwrap());
    let message = |last: PoseLayer<'_>, list: &[u32], room: usize| {
        let mut joints = vec![Affine3::ZERO; room];
        let crowd = Crowd::new(2, |it| [if it == 1 { last } else { PoseLayer::new(&fits, 0.0) }])
            .listed(list);
        let call = || {
            Animator::new(Kernels::detect()).pose_crowd(
                &skeleton,
                &crowd,
                [PoseOutput::joints(&mut joints)],
            )
        };
        let panic = catch_unwind(AssertUnwindSafe(call)).unwrap_err();
        assert!(joints.iter().all(|&it| it == Affine3::ZERO));
        panic.downcast::<String>().unwrap().replace("Animator::pose_crowd: ", "")
    };
    let good = PoseLayer::new(&fits, 0.0);
    assert_eq!(
        message(PoseLayer::new(&other, 0.0), &[0, 1], 4),
        "the skeleton has 2 joints, but a clip has 3"
    );
    assert_eq!(
        message(good.masked(&[1.0]), &[0, 1], 4),
        "the skeleton has 2 joints, but a mask has 1"
    );
    assert_eq!(message(good, &[0, 2], 4), "entry 1 of the list is 2, but there are 2 entities");
    assert_eq!(message(good, &[0, 1], 3), "an output has room for 3 joints, but needs it for 4");
}

#[cfg(feature = "std")]
#[test]
fn a_host_lends_its_threads_to_a_crowd() {
    use std::sync::atomic::{AtomicUsize, Ordering};

    struct Host(AtomicUsize);

    impl Threads for Host {
        fn count(&self) -> usize {
            3
        }

        fn run(&self, count: usize, job: &(dyn Fn() + Sync)) {
            self.0.fetch_add(count, Ordering::Relaxed);
            std::thread::scope(|scope| (0..count).for_each(|_| _ = scope.spawn(job)));
        }
    }

    static HOST: Host = Host(AtomicUsize::new(0));
    let (skeleton, clip) = waving(64, &mut Draws::new(4, false));
    let list = Vec::from_iter((0..515).rev());
    let crowd = Crowd::new(515, |it| [PoseLayer::new(&clip, it as f32 / 515.0)]).listed(&list);
    let sockets = |kernels, count| {
        let mut all = vec![vec![Affine3::ZERO; 515]; count];
        let outputs = all.iter_mut().enumerate().map(|(joint, it)| PoseOutput::joint(joint, it));
        Animator::new(kernels).pose_crowd(&skeleton, &crowd, Vec::from_iter(outputs));
        all
    };
    let expected = sockets(Kernels::detect(), 64);
    // Threads pose the crowd once for each 16 outputs, so with very many one thread is quicker.
    for (outputs, jobs) in [(2, 3), (17, 6), (64, 0)] {
        assert!(sockets(Kernels::detect().with_threads(&HOST), outputs) == expected[..outputs]);
        assert_eq!(HOST.0.swap(0, Ordering::Relaxed), jobs);
    }
}
