//! Each of a scene's answers, against a loop over all its nodes.

use std::collections::HashMap;

use bytemuck::Pod;
use fastrand::Rng;
use swathe::scene::{Draw, NodeFilter, NodeHit, NodeRef, SceneQuery};
use swathe::{
    Aabb, Affine3, Cone, DrawKeys, DrawLists, DrawView, Flags, Frustum, Handedness, LodBands, Mask,
    Mat3, NodeId, Quat, Ray, Scene, Sphere, Vec3,
};

use super::model::{Pair, Placed, vector};

/// Returns the bits of some floats, with all NaNs alike.
pub fn bits(value: &impl Pod) -> Vec<u32> {
    let floats: &[f32] = bytemuck::cast_slice(std::slice::from_ref(value));
    floats.iter().map(|it| if it.is_nan() { u32::MAX } else { it.to_bits() }).collect()
}

fn check_node(scene: &Scene, it: &Placed) {
    let node = scene.get(it.id).unwrap();
    let plain =
        |node: swathe::Node| (node.parent, node.mesh, node.layers, node.user, node.is_hidden);
    assert_eq!(plain(node), plain(it.node));
    let exact = |node: swathe::Node| {
        node.position.map(|it| it.to_array().map(|x| (!x.is_nan()).then(|| x.to_bits())))
    };
    assert_eq!(exact(node), exact(it.node));
    assert_eq!(
        [bits(&node.local), bits(&node.bounds)],
        [bits(&it.node.local), bits(&it.node.bounds)]
    );
    assert_eq!(bits(&scene.world(it.id).unwrap()), bits(&it.world), "{:?}", it.id);
    assert_eq!(bits(&scene.world_bounds(it.id).unwrap()), bits(&it.bounds));
    assert_eq!(scene.is_shown(it.id), Ok(it.is_shown));
}

pub fn check(pair: &mut Pair) {
    let (placed, random) = (pair.placed(), &mut pair.random.fork());
    let scene = &mut pair.scene;
    // These come before the update.
    for it in placed.iter().skip(random.usize(..100)).step_by(100) {
        check_node(scene, it);
        let children = placed.iter().filter(|child| child.node.parent == Some(it.id));
        assert!(children.map(|child| child.id).eq(scene.children(it.id).unwrap()));
    }
    let query = scene.update();
    assert!(query.scene().nodes().eq(placed.iter().map(|it| it.id)));
    assert_eq!(query.scene().len(), placed.len());
    placed.iter().for_each(|it| check_node(query.scene(), it));

    let those =
        |keep: &dyn Fn(&Placed) -> bool| Vec::from_iter(placed.iter().copied().filter(keep));
    let shown = those(&|it| it.is_shown);
    check_queries(&query, &shown, random);
    let (layers, other) = (Flags::from_bits(random.u32(1..64)), Flags::from_bits(0b101_101));
    let in_layers = those(&|it| it.is_shown && it.node.layers.intersects(layers));
    check_queries(&query.in_layers(layers), &in_layers, random);
    if let Some(me) = placed.first().map(|it| it.id) {
        let narrow =
            query.including_hidden().in_layers(other).except(me).filtered(|it| it.user() % 3 > 0);
        let is_in =
            |it: &Placed| it.node.layers.intersects(layers) && it.node.layers.intersects(other);
        let few = those(&|it| is_in(it) && it.id != me && it.node.user % 3 > 0);
        check_queries(&narrow.in_layers(layers), &few, random);
        if placed.len() < 250 || placed.len() < 600 && random.u8(..8) == 0 {
            check_pairs(&query, &shown, &narrow.in_layers(layers), &few);
        }
    }

    if random.bool() {
        let mut moved = Vec::new();
        scene.take_moved(&mut moved);
        assert_eq!(moved, Vec::from_iter(those(&|it| it.has_moved).iter().map(|it| it.id)));
        pair.plain.iter_mut().flatten().for_each(|plain| plain.has_moved = false);
    }
}

fn check_pairs(
    query: &SceneQuery<'_>,
    nodes: &[Placed],
    other: &SceneQuery<'_, impl NodeFilter>,
    others: &[Placed],
) {
    let all = |others: &[Placed]| -> Vec<[NodeId; 2]> {
        let with = |a: &Placed| {
            Vec::from_iter(
                others.iter().filter(|b| a.bounds.overlaps(b.bounds)).map(|b| [a.id, b.id]),
            )
        };
        nodes.iter().flat_map(with).collect()
    };
    let mut pairs = Vec::new();
    query.overlapping_pairs(&mut pairs);
    assert!(all(nodes).iter().filter(|[a, b]| a < b).eq(&pairs));
    query.overlapping_pairs_with(other, &mut pairs);
    assert!(all(others) == pairs);
}

fn check_queries(
    query: &SceneQuery<'_, impl NodeFilter + Sync>,
    nodes: &[Placed],
    random: &mut Rng,
) {
    let mut somewhere = || {
        let center =
            random.choice(nodes).map(|it| it.bounds.center()).filter(|it| it.length() < 1e9);
        center.unwrap_or(Vec3::ZERO) + vector(20.0, random)
    };
    let (eye, target) = (somewhere(), somewhere());
    let (forward, reach) = ((target - eye).normalize(), 200.0 * random.f32());
    let turn = Quat::from_rotation_arc(Vec3::Z, forward);
    let frustum =
        Frustum::perspective(eye, turn, 1.5, 1.5, 0.1, 10.0 + reach, Handedness::Left).unwrap();
    let cone = Cone::new(eye, forward, 0.8, reach).unwrap();
    let (ball, aabb) =
        (Sphere::new(eye, reach), Aabb::from_center_half_size(eye, Vec3::splat(reach)));
    let is_lit = |it: Aabb| cone.overlaps_sphere(Sphere::new(it.center(), it.half_size().length()));
    let ids = |keep: &dyn Fn(Aabb) -> bool| {
        Vec::from_iter(nodes.iter().filter(|it| keep(it.bounds)).map(|it| it.id))
    };

    let mut found = Vec::new();
    query.in_frustum(&frustum, &mut found);
    assert_eq!(found, ids(&|it| frustum.intersects_aabb(it)));
    query.in_aabb(&aabb, &mut found);
    assert_eq!(found, ids(&|it| aabb.overlaps(it)));
    query.in_sphere(&ball, &mut found);
    assert_eq!(found, ids(&|it| ball.overlaps_aabb(it)));
    query.in_cone(&cone, &mut found);
    assert_eq!(found, ids(&is_lit));

    let hits = |distance: &dyn Fn(&Placed) -> Option<f32>, limit: f32| {
        let solid = nodes.iter().filter(|it| it.bounds.is_finite() && !it.bounds.is_empty());
        let hit = |it: &Placed| {
            Some(NodeHit {
                node: it.id,
                distance: distance(it).filter(|it| *it <= limit && it.is_finite())?,
            })
        };
        let mut hits = Vec::from_iter(solid.filter_map(hit));
        hits.sort_by(|a, b| a.distance.partial_cmp(&b.distance).unwrap());
        hits
    };
    let rays = [forward, Vec3::X, -forward].map(|direction| Ray { origin: eye, direction });
    let limits = [f32::INFINITY, reach, reach];
    let (mut nearest, mut blocked, mut all) = ([None; 3], Mask::new(3), Vec::new());
    query.nearest_hit_of_each(&rays, &limits, &mut nearest);
    query.any_hit_of_each(&rays, &limits, &mut blocked);
    // A shape within a node's box, or none.
    let core = |bounds: Aabb, user: u64| {
        Some(Aabb::new(bounds.center(), bounds.max)).filter(|_| !user.is_multiple_of(4))
    };
    let core_of = |it: NodeRef<'_>| core(it.world_bounds(), it.user());
    for (index, (ray, limit)) in rays.into_iter().zip(limits).enumerate() {
        query.all_hits(&ray, limit, &mut all);
        assert_eq!(all, hits(&|it| ray.intersect_aabb(it.bounds), limit));
        assert_eq!(
            (nearest[index], blocked.contains(index)),
            (all.first().copied(), !all.is_empty())
        );
        let refined = query.nearest_hit_refined(&ray, limit, |it| ray.intersect_aabb(core_of(it)?));
        assert_eq!(
            refined,
            hits(&|it| ray.intersect_aabb(core(it.bounds, it.node.user)?), limit).first().copied()
        );
    }
    assert_eq!(
        query.nearest(eye, reach),
        hits(&|it| Some(it.bounds.distance(eye)), reach).first().copied()
    );
    let refined = query.nearest_refined(eye, f32::INFINITY, |it| Some(core_of(it)?.distance(eye)));
    assert_eq!(
        refined,
        hits(&|it| Some(core(it.bounds, it.node.user)?.distance(eye)), f32::INFINITY)
            .first()
            .copied()
    );

    let (bands, layers) = (LodBands::new([10.0, 40.0]).unwrap(), Flags::from_bits(0b1011));
    let views = [
        DrawView::new(frustum.clone(), eye).with_detail(&bands).front_to_back(forward),
        DrawView::new(frustum.clone(), eye)
            .with_detail(&bands)
            .back_to_front(forward)
            .with_layers(layers),
        DrawView::spot_light(&cone).with_eye(target),
    ];
    let (mut lists, mut instances) = (DrawLists::default(), Vec::<[f32; 12]>::new());
    let drawn = Vec::from_iter(
        query.draw(&views, &mut lists, &mut instances).unwrap().nodes().map(NodeRef::id),
    );
    assert_eq!([drawn.len(), instances.len()], [lists.instances(2).end; 2]);
    for view in 0..views.len() {
        let is_seen = |it: &&Placed| match view {
            0 => frustum.intersects_aabb(it.bounds),
            1 => frustum.intersects_aabb(it.bounds) && it.node.layers.intersects(layers),
            _ => is_lit(it.bounds) || !it.bounds.is_finite() && !it.bounds.is_empty(),
        };
        let center = |it: &Placed| it.world.transform_point3(it.node.bounds.center());
        let level = |it: &Placed| if view < 2 { bands.level(eye, center(it)) } else { 0 };
        let material = |it: &Placed| it.node.mesh.unwrap() * 3 + level(it);
        let seen = nodes.iter().filter(is_seen).filter(|it| it.node.mesh.is_some());
        let count = seen.clone().map(material).max().unwrap_or(0) + 1;
        let is_mirrored = |it: &Placed| {
            let Mat3 { x_axis, y_axis, z_axis } = it.world.matrix3;
            x_axis.cross(y_axis).dot(z_axis) < 0.0
        };
        let (opaque, blended) =
            (DrawKeys::opaque(eye, forward, count), DrawKeys::blended(eye, forward, count));
        // A box that is not finite is the farthest, which is last among opaque keys and first among blended ones.
        let key = |it: &Placed| match (view, it.bounds.is_finite()) {
            (0, true) => {
                (material(it), is_mirrored(it), opaque.key(material(it), center(it)).into())
            }
            (0, false) => {
                (material(it), is_mirrored(it), opaque.key(material(it), Vec3::NAN).into())
            }
            (1, true) => (0, false, blended.key(material(it), center(it))),
            (1, false) => (0, false, material(it).into()),
            _ => (material(it), is_mirrored(it), 0),
        };
        let mut left: HashMap<_, _> = seen.map(|it| (it.id, it)).collect();
        let (mut next, mut last_key) = (lists.instances(view).start, (0, false, 0));
        let kind = |draw: &Draw| (draw.mesh, draw.level, draw.is_mirrored);
        assert!(lists.draws(view).is_sorted_by(|a, b| kind(a) != kind(b)));
        for draw in lists.draws(view) {
            for instance in draw.instances.clone().map(|it| it as usize) {
                let it = left.remove(&drawn[instance]).expect("it is seen, and drawn once");
                assert_eq!(
                    (instance, kind(draw)),
                    (next, (it.node.mesh.unwrap(), level(it), is_mirrored(it)))
                );
                assert!(key(it) >= last_key);
                let translation = it.world.translation - if view < 2 { eye } else { target };
                assert_eq!(
                    bits(&instances[instance]),
                    bits(&Affine3 { translation, ..it.world }.to_rows_array())
                );
                (next, last_key) = (next + 1, key(it));
            }
        }
        assert!(left.is_empty() && next == lists.instances(view).end);
    }
}
