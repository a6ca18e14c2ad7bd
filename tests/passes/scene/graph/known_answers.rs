//! Small scenes whose answers are known, and calls that are refused.

use swathe::scene::Draw;
use swathe::{
    Aabb, DVec3, DrawLists, DrawView, Field, Frustum, Hierarchy, LodBands, MatrixLayout, Node,
    NodeId, Quat, Scene, SceneError, Transform, Vec3,
};

use crate::support::panic_of;

const CUBE: Aabb = Aabb::new(Vec3::splat(-1.0), Vec3::ONE);

fn at(x: f32) -> Node {
    Node::new(Transform::from_xyz(x, 0.0, 0.0)).with_mesh(0, CUBE)
}

fn all_of_space() -> DrawView<'static> {
    DrawView::new(Frustum::from_planes([]).unwrap(), Vec3::ZERO)
}

#[test]
fn a_stale_handle_harms_no_later_node() {
    let mut scene = Scene::default();
    let bullet = scene.spawn(at(1.0)).unwrap();
    scene.despawn(bullet).unwrap();
    let player = scene.spawn(at(2.0)).unwrap();
    assert_eq!(player.index(), bullet.index());

    let errors = [
        scene.despawn(bullet).err(),
        scene.despawn_all([player, bullet]).err(),
        scene.spawn(at(0.0).with_parent(bullet)).err(),
        scene.set_parent(player, Some(bullet)).err(),
        scene.set_parent_keeping_pose(bullet, None).err(),
        scene.set_translations([player, bullet], Vec3::ZERO).err(),
        scene.set_hidden(bullet, true).err(),
        scene.world(bullet).err(),
    ];
    assert_eq!(errors, [Some(SceneError::Stale(bullet)); 8]);
    assert_eq!(scene.get(player), Ok(at(2.0).with_position(DVec3::new(2.0, 0.0, 0.0))));
    assert_eq!(scene.update().except(bullet).nearest(Vec3::ZERO, 9.0).unwrap().node, player);
    assert_eq!([player.to_bits(), 0].map(NodeId::from_bits), [Some(player), None]);
}

#[test]
fn handles_do_not_depend_on_the_order_of_despawns() {
    let [a, b] = [[1, 2], [2, 1]].map(|order| {
        let mut scene = Scene::default();
        let nodes = [0.0; 4].map(|x| scene.spawn(at(x)).unwrap());
        assert_eq!(scene.despawn_all(order.map(|index| nodes[index])), Ok(2));
        scene.spawn(at(0.0)).unwrap()
    });
    assert_eq!((a, a.index()), (b, 1));
}

#[test]
fn a_pose_is_kept_or_the_edit_is_refused() {
    let mut scene = Scene::default();
    let mut spawn = |local| scene.spawn(Node::new(local)).unwrap();
    let turned = Transform::from_xyz(1.0, 12.0, 0.0).with_rotation(Quat::from_rotation_z(0.7));
    let (rider, lift) =
        (spawn(turned), spawn(Transform::from_xyz(0.0, 10.0, 0.0).with_scale(Vec3::splat(-2.0))));
    let [uneven, flat] =
        [3.0, 0.0].map(|x| spawn(Transform::IDENTITY.with_scale(Vec3::new(x, 1.0, 1.0))));

    assert_eq!(scene.set_parent_keeping_pose(rider, Some(uneven)), Err(SceneError::Shear(rider)));
    assert_eq!(scene.set_parent_keeping_pose(rider, Some(flat)), Err(SceneError::NoInverse(flat)));
    assert_eq!((scene.parent(rider), scene.local(rider)), (Ok(None), Ok(turned)));
    for parent in [Some(lift), None] {
        scene.set_parent_keeping_pose(rider, parent).unwrap();
        assert!(scene.world(rider).unwrap().abs_diff_eq(turned.to_affine3(), 1e-5));
        assert_eq!(scene.parent(rider), Ok(parent));
    }
    assert_eq!(scene.set_parent_keeping_pose(rider, Some(rider)), Err(SceneError::Cycle(rider)));
}

#[test]
fn a_slow_walk_far_away_gets_somewhere() {
    let (mut scene, start) = (Scene::default(), DVec3::new(4e7, 0.0, 0.0));
    let walker = scene.spawn(at(0.0).with_position(start)).unwrap();
    for _ in 0..600 {
        scene.advance([walker], Vec3::X * 0.1, 1.0 / 60.0).unwrap();
        // Writing back what was read loses nothing.
        scene.set_local(walker, scene.local(walker).unwrap()).unwrap();
    }
    for dt in [0.0, -1.0, f32::NAN] {
        scene.advance([walker], Vec3::X, dt).unwrap();
    }
    assert_eq!(scene.follow(start, 1000.0), Ok(Vec3::ZERO));
    assert_eq!(scene.follow(start + Vec3::X * 999.0, 1000.0), Ok(Vec3::X * 999.0));
    assert!(scene.world(walker).unwrap().translation.abs_diff_eq(Vec3::X, 1e-6));
    assert_eq!(
        scene.follow(DVec3::new(f64::NAN, 0.0, 0.0), 1000.0),
        Err(SceneError::OriginNotFinite)
    );
    assert_eq!(scene.origin(), start);
}

#[test]
fn a_hierarchy_is_spawned_whole_or_not_at_all() {
    let (mut scene, prefab) = (Scene::default(), Hierarchy::new([Some(2), None, Some(1)]).unwrap());
    let base = scene.spawn(at(10.0)).unwrap();
    let refused =
        scene.spawn_hierarchy(&prefab, |index| at(0.0).with_mesh(u32::MAX - index as u32, CUBE));
    assert_eq!(refused, Err(SceneError::MeshOutOfRange(u32::MAX)));
    let refused = scene.spawn_hierarchy(&prefab, |_| at(0.0).with_position(DVec3::ZERO));
    assert_eq!((refused, scene.len()), (Err(SceneError::NotARoot), 1));

    let nodes = scene.spawn_hierarchy(&prefab, |_| at(1.0).with_parent(base)).unwrap();
    assert!(nodes.iter().map(|&node| scene.position(node).unwrap().x).eq([13.0, 11.0, 12.0]));
    assert_eq!(scene.subtree(base), Ok(vec![base, nodes[1], nodes[2], nodes[0]]));
}

#[test]
fn edits_in_bulk_read_any_layout_and_check_lengths() {
    let mut scene = Scene::default();
    let bodies = [3.0, 4.0].map(|x| (scene.spawn(at(0.0)).unwrap(), Vec3::X * x));
    let (nodes, turn) = (bodies.iter().map(|body| body.0), Quat::from_rotation_x(1.0));
    scene.set_translations(nodes.clone(), Field::new(&bodies, |body| body.1)).unwrap();
    scene.set_rotations(nodes.clone(), turn).unwrap();
    let message = panic_of(|| _ = scene.set_translations(nodes, &[Vec3::ZERO; 3]));
    assert_eq!(
        message,
        "Scene::set_translations: lengths differ: it writes 2 entities, but an argument has 3"
    );
    assert_eq!(
        scene.local(bodies[1].0),
        Ok(Transform::from_xyz(4.0, 0.0, 0.0).with_rotation(turn))
    );

    assert!(scene.query().is_none());
    scene.update();
    assert_eq!(scene.query().unwrap().nearest(Vec3::ZERO, 9.0).unwrap().node, bodies[0].0);
}

#[test]
fn instances_go_only_where_they_should() {
    let mut scene = Scene::default();
    scene.spawn(at(5.0).with_user(77)).unwrap();
    let (query, views) = (scene.update(), [all_of_space(), all_of_space().with_eye(Vec3::X)]);
    let (mut lists, mut buffer) =
        (DrawLists::new(MatrixLayout::Columns4x4).with_stride(72, 8), [-1.0_f32; 40]);

    let refused = query.draw(&views, &mut lists, &mut buffer[..35]).err();
    assert_eq!(refused, Some(SceneError::BufferTooSmall { needed: 144, len: 140 }));
    assert!(buffer == [-1.0; 40] && lists.draws(1).is_empty());
    let bands = LodBands::new([1.0; 256]).unwrap();
    let refused =
        query.draw(&[all_of_space().with_detail(&bands)], &mut lists, &mut buffer[..]).err();
    assert_eq!(refused, Some(SceneError::TooManyLevels(257)));

    let drawn = query.draw(&views, &mut lists, &mut buffer[..]).unwrap();
    assert!(drawn.nodes().map(|node| node.user()).eq([77, 77]));
    assert_eq!(drawn.draws(1), [Draw { mesh: 0, level: 0, is_mirrored: false, instances: 1..2 }]);
    assert!((0..40).filter(|&index| buffer[index] == -1.0).eq([0, 1, 18, 19, 36, 37, 38, 39]));
    assert_eq!([buffer[14], buffer[32]], [5.0, 4.0]);
    assert_eq!(query.draw(&[], &mut lists, &mut buffer[..]).unwrap().nodes().len(), 0);
}

/// So many are packed in bands, and by several threads.
#[cfg(feature = "std")]
#[test]
fn each_of_many_instances_gets_its_own_matrix() {
    const LEN: u32 = 20_000;
    let mut scene = Scene::default();
    for number in 0..LEN {
        scene.spawn(at(number as f32).with_mesh(number.trailing_zeros(), CUBE)).unwrap();
    }
    let mut expected = Vec::from_iter(0..LEN);
    expected.sort_by_key(|number| number.trailing_zeros());
    let views = [0.0, 1.0].map(|x| all_of_space().with_eye(Vec3::X * x).front_to_back(Vec3::X));
    let kernels = swathe::Kernels::detect();
    for kernels in [kernels, kernels.with_threads(&crate::support::Spawn(3))] {
        let mut instances = Vec::<[f32; 12]>::new();
        scene.set_kernels(kernels);
        scene.update().draw(&views, &mut DrawLists::default(), &mut instances).unwrap();
        let from = |eye: f32| expected.iter().map(move |&number| number as f32 - eye);
        assert!(instances.iter().map(|rows| rows[3]).eq(from(0.0).chain(from(1.0))));
    }
}

#[test]
fn a_rollback_lists_what_it_moved() {
    let (mut scene, mut moved) = (Scene::default(), Vec::new());
    let [_still, walker, doomed] = [(); 3].map(|()| scene.spawn(Node::default()).unwrap());
    let hat = scene.spawn(Node::default().with_parent(walker)).unwrap();
    scene.take_moved(&mut moved);
    let saved = scene.clone();
    scene.set_translation(walker, Vec3::X * 9.0).unwrap();
    scene.despawn(doomed).unwrap();
    scene.take_moved(&mut moved);
    scene.clone_from(&saved);
    scene.take_moved(&mut moved);
    assert_eq!(moved, [walker, doomed, hat]);
}

#[test]
fn far_from_the_origin_edits_keep_their_precision() {
    let (mut scene, far) = (Scene::default(), |x: f64| DVec3::new(1e8 + x, 0.0, 0.0));
    let [ship, boat] =
        [0.25, 2.25].map(|x| scene.spawn(Node::default().with_position(far(x))).unwrap());
    scene.set_parent_keeping_pose(boat, Some(ship)).unwrap();
    assert_eq!(scene.local(boat).unwrap().translation, Vec3::X * 2.0);
    scene.set_parent_keeping_pose(boat, None).unwrap();
    assert_eq!(scene.position(boat), Ok(far(2.25)));

    let mut local = scene.local(ship).unwrap();
    local.translation.y = 3.0;
    scene.set_local(ship, local).unwrap();
    assert_eq!(scene.position(ship), Ok(far(0.25) + Vec3::Y * 3.0));
}

#[test]
fn a_new_parent_does_not_depend_on_the_origin() {
    for origin in [DVec3::ZERO, DVec3::new(5000.0, 0.0, 0.0)] {
        let mut scene = Scene::default();
        let [hat, head] = [Vec3::Y * 2.0, Vec3::X * 5000.0]
            .map(|at| scene.spawn(Node::default().with_position(at.into())).unwrap());
        scene.set_origin(origin).unwrap();
        scene.set_parent(hat, Some(head)).unwrap();
        assert_eq!(scene.position(hat), Ok(DVec3::new(5000.0, 2.0, 0.0)));
        scene.set_parent(hat, None).unwrap();
        assert_eq!(scene.position(hat), Ok(DVec3::new(0.0, 2.0, 0.0)));
    }
}

#[test]
fn mirrored_instances_get_draws_of_their_own() {
    let mut scene = Scene::default();
    let flipped = |x| Transform::from_xyz(x, 0.0, 0.0).with_scale(Vec3::new(1.0, -1.0, 1.0));
    let mirror = scene.spawn(Node::new(flipped(1.0)).with_mesh(0, CUBE)).unwrap();
    scene.spawn(at(2.0)).unwrap();
    scene.spawn(at(2.0).with_parent(mirror)).unwrap();
    scene.spawn(Node::new(flipped(3.0)).with_mesh(0, CUBE).with_parent(mirror)).unwrap();

    let views = [all_of_space().front_to_back(Vec3::X), all_of_space().back_to_front(Vec3::X)];
    let (mut lists, mut instances) = (DrawLists::default(), Vec::<[f32; 12]>::new());
    scene.update().draw(&views, &mut lists, &mut instances).unwrap();
    let draws = |view| lists.draws(view).iter().map(|it| (it.is_mirrored, it.instances.clone()));
    assert!(draws(0).eq([(false, 0..2), (true, 2..4)]));
    assert!(draws(1).eq([(false, 4..5), (true, 5..6), (false, 6..7), (true, 7..8)]));
    assert!(instances.iter().map(|rows| rows[3]).eq([2.0, 4.0, 1.0, 3.0, 4.0, 3.0, 2.0, 1.0]));
}

#[test]
fn the_sky_is_behind_everything() {
    let mut scene = Scene::default();
    let everywhere = Aabb::new(Vec3::NEG_INFINITY, Vec3::INFINITY);
    let [near, sky, far] =
        [at(1.0), at(0.0).with_bounds(everywhere), at(1e30)].map(|node| scene.spawn(node).unwrap());
    let views = [all_of_space().front_to_back(Vec3::X), all_of_space().back_to_front(Vec3::X)];
    let mut lists = DrawLists::default();
    let drawn = scene.update().draw(&views, &mut lists, &mut Vec::<u8>::new()).unwrap();
    assert!(drawn.nodes().map(|node| node.id()).eq([near, far, sky, sky, far, near]));
}

#[test]
fn a_copy_of_a_root_goes_where_its_translation_was_moved() {
    let (mut scene, start) = (Scene::default(), DVec3::new(1e8 + 0.25, 1.0, 0.0));
    let root = scene.spawn(Node::default().with_position(start)).unwrap();
    let (mut raised, mut moved) = (scene.get(root).unwrap(), scene.get(root).unwrap());
    raised.local.translation.y += 2.0;
    moved.position = Some(DVec3::ZERO);
    let copies = [raised, moved, raised.with_position(start)].map(|it| scene.spawn(it).unwrap());
    let expected = [start + Vec3::Y * 2.0, DVec3::ZERO, start];
    assert_eq!(copies.map(|copy| scene.position(copy).unwrap()), expected);
}
