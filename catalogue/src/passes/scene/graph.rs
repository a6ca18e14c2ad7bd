//! A `Scene` of small trees along a street, against a loop over its nodes.

use bytemuck::must_cast;
use swathe::scene::NodeHit;
use swathe::{
    Aabb, Affine3, DrawKeys, DrawLists, DrawView, Kernels, LodBands, Node, NodeId, Ray, Scene,
    Transform, Vec3,
};

use crate::passes::spatial::{in_street, view};
use crate::plan::Setup;
use crate::store::{Plain, Store};
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("Scene::update", update, 0x430b_44b4_118c_5db3),
    Pass::new("SceneQuery::draw", draw, 0x5f52_47ac_c030_2a9e),
    Pass::new("SceneQuery::nearest_hit_of_each", nearest_hits, 0x9616_0bbb_c1e3_d38f),
];

/// About what a scene keeps for a node.
const NODE_BYTES: usize = 200;
/// The nodes in a tree.
const TREE: usize = 4;
const MESHES: u32 = 8;
const LEVELS: u32 = 2;
const BOUNDS: Aabb = Aabb::new(Vec3::splat(-0.5), Vec3::splat(0.5));
const EYE: Vec3 = Vec3::splat(4.0);

/// A scene, and each node's handle, local transform and world transform.
struct Street {
    scene: Scene,
    nodes: Vec<NodeId>,
    locals: Vec<Transform>,
    world: Vec<Affine3>,
}

impl Street {
    fn new(random: &mut Random, len: usize) -> Self {
        let (scene, nodes, locals, world) = Default::default();
        let mut street = Self { scene, nodes, locals, world };
        for index in 0..len {
            let parent =
                (index % TREE > 0).then(|| index - 1 - random.bits() as usize % (index % TREE));
            let translation =
                if parent.is_some() { random.direction() } else { in_street(random, len) };
            let scale =
                Vec3::new(if random.rarely(8) { -1.0 } else { 1.0 }, random.between(0.8, 1.2), 1.0);
            let local = Transform { translation, rotation: random.rotation(), scale };
            let node = Node::new(local).with_mesh(index as u32 % MESHES, BOUNDS);
            let node = street.scene.spawn(node.with_parent(parent.map(|it| street.nodes[it])));
            street.nodes.push(node.expect("its parent is there"));
            street.locals.push(local);
            let map = local.to_affine3();
            street.world.push(parent.map_or(map, |parent| street.world[parent] * map));
        }
        street.scene.update();
        street
    }
}

/// Every root is placed again, as in a frame where all move. The results are read from the scene.
fn update(setup: &mut Setup) -> Trial {
    let len = setup.plain_argument(NODE_BYTES);
    let Street { scene, nodes, locals, world } = Street::new(&mut setup.random, len);
    let roots = Vec::from_iter(nodes.iter().copied().step_by(TREE));
    let locals = Vec::from_iter(locals.into_iter().step_by(TREE));
    Trial::expect(Placed { scene, nodes, locals: locals.clone() }, |index, _| world[index])
        .from_warm(move |kernels, Placed { scene, .. }| {
            scene.set_kernels(kernels);
            scene.set_locals(&roots, &locals).expect("they are there");
            scene.update();
        })
}

/// The world transforms in a scene, and the local transforms that its roots are to get.
struct Placed {
    scene: Scene,
    nodes: Vec<NodeId>,
    locals: Vec<Transform>,
}

impl Store for Placed {
    type Value = Affine3;

    fn len(&self) -> usize {
        self.nodes.len()
    }

    fn get(&self, index: usize) -> Affine3 {
        self.scene.world(self.nodes[index]).expect("it is there")
    }

    fn write_bits(value: &Affine3, bits: &mut Vec<u32>) {
        Plain::write_bits(value, bits);
    }

    /// Makes every world transform wrong, but moves no node far.
    fn restore(&mut self) {
        for (&root, local) in self.nodes.iter().step_by(TREE).zip(&self.locals) {
            self.scene.set_local(root, local.with_scale(local.scale * 1.001)).expect("it is there");
        }
        self.scene.update();
    }

    fn guards_hold(&self) -> bool {
        true
    }
}

fn draw(setup: &mut Setup) -> Trial {
    let len = setup.plain_argument(NODE_BYTES);
    let (Street { mut scene, world, .. }, frustum) =
        (Street::new(&mut setup.random, len), view(&mut setup.random, len));
    let bands = LodBands::new([len as f32 / 40.0]).expect("it is a distance");
    let seen =
        (0..).zip(&world).filter(|(_, map)| frustum.intersects_aabb(map.transform_aabb(BOUNDS)));
    let mut expected = Vec::from_iter(seen.map(|(index, map): (u32, _)| {
        let material = index % MESHES * LEVELS + bands.level(EYE, map.translation);
        let rows = Affine3 { translation: map.translation - EYE, ..*map }.to_rows_array();
        Instance::new(material, map.determinant() < 0.0, must_cast(rows))
    }));
    expected.sort_unstable();
    Trial::expect(Drawn::default(), |_, _| expected.clone()).from_warm(move |kernels, drawn| {
        let view = DrawView::new(frustum.clone(), EYE).with_detail(&bands).front_to_back(Vec3::X);
        scene.set_kernels(kernels);
        scene.update().draw(&[view], &mut drawn.lists, &mut drawn.rows).expect("a Vec has room");
    })
}

/// The fields are in the order that instances are drawn by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Instance {
    material: u32,
    is_mirrored: bool,
    key: u32,
    rows: Vec<u32>,
}

impl Instance {
    fn new(material: u32, is_mirrored: bool, rows: [f32; 12]) -> Self {
        let keys = DrawKeys::opaque(Vec3::ZERO, Vec3::X, MESHES * LEVELS);
        let (key, mut bits) =
            (keys.key(material, Vec3::new(rows[3], rows[7], rows[11])), Vec::new());
        Plain::write_bits(&rows, &mut bits);
        Self { material, is_mirrored, key, rows: bits }
    }
}

/// A view's instances, which count as one result.
#[derive(Default)]
struct Drawn {
    lists: DrawLists,
    rows: Vec<[f32; 12]>,
}

impl Store for Drawn {
    type Value = Vec<Instance>;

    fn len(&self) -> usize {
        1
    }

    /// A scene leaves the order of equal keys open, so this settles it.
    fn get(&self, _: usize) -> Vec<Instance> {
        let mut instances = Vec::new();
        for draw in if self.rows.is_empty() { &[] } else { self.lists.draws(0) } {
            let rows = draw.instances.clone().map(|index| self.rows[index as usize]);
            instances.extend(
                rows.map(|it| Instance::new(draw.mesh * LEVELS + draw.level, draw.is_mirrored, it)),
            );
        }
        let ties = instances.chunk_by_mut(|a, b| (a.key, a.is_mirrored) == (b.key, b.is_mirrored));
        ties.for_each(<[_]>::sort_unstable);
        instances
    }

    fn write_bits(instances: &Vec<Instance>, bits: &mut Vec<u32>) {
        for Instance { material, is_mirrored, rows, .. } in instances {
            bits.extend([*material, u32::from(*is_mirrored)].iter().chain(rows));
        }
    }

    fn restore(&mut self) {
        self.rows.clear();
    }

    fn guards_hold(&self) -> bool {
        true
    }
}

/// An entity is a ray, and the scene is small enough for brute force.
fn nearest_hits(setup: &mut Setup) -> Trial {
    const NODES: usize = 128;
    let (len, random) = (setup.plain_argument(size_of::<Ray>()), &mut setup.random);
    let (Street { mut scene, world, .. }, limit) =
        (Street::new(random, NODES), random.number(5.0, 20.0));
    let boxes = Vec::from_iter(world.iter().map(|map| map.transform_aabb(BOUNDS)));
    let ray = |_| Ray { origin: in_street(random, NODES), direction: random.direction() };
    let (rays, mut hits) = (Vec::from_iter((0..len).map(ray)), vec![None::<NodeHit>; len]);
    let stored = |hit: Option<(usize, f32)>| {
        hit.map_or([u32::MAX; 2], |(index, distance)| [index as u32, distance.to_bits()])
    };
    Trial::expect(Plain::new(vec![[0; 2]; len]), |i, _| {
        stored(
            Kernels::detect()
                .nearest_hit(&rays[i], limit, &boxes)
                .map(|hit| (hit.index, hit.distance)),
        )
    })
    .from(move |kernels, out| {
        scene.set_kernels(kernels);
        scene.update().nearest_hit_of_each(&rays, limit, &mut hits);
        for (out, hit) in out.current.iter_mut().zip(&hits) {
            *out = stored(hit.map(|hit| (hit.node.index(), hit.distance)));
        }
    })
}
