//! The tree against the brute-force passes, through random edits.

use proptest::prelude::*;
use swathe::geometry::Nearest;
use swathe::spatial::{BoxTree, TreeScope};
use swathe::{
    Aabb, Aabb2, Aabb2Tree, AabbTree, Batch, Circle, Field, Kernels, Mask, Ray, Ray2, Sphere,
    Triangle, Vec3,
};

use super::layouts::{LAYOUTS, Layout, Scene};
use super::{config, ones, scaled, sorted};
use crate::support::all_kernels;

/// What a tree should hold, beside one for each backend.
struct World {
    scene: Scene,
    boxes: Vec<Aabb>,
    layers: Vec<u32>,
    present: Mask,
    trees: Vec<AabbTree>,
}

impl World {
    fn new(mut scene: Scene, len: usize) -> Self {
        let boxes: Vec<_> = (0..len).map(|_| scene.aabb()).collect();
        let trees = all_kernels().map(|kernels| AabbTree::new(kernels, &boxes)).collect();
        Self { scene, boxes, layers: vec![u32::MAX; len], present: Mask::filled(len, true), trees }
    }

    fn edit(&mut self) {
        let (len, kind) = (self.boxes.len(), self.scene.random.u8(..13));
        let count = [1, 20, len / 3, len][self.scene.random.usize(..4)];
        match kind {
            _ if len == 0 => self.push(200),
            0..6 => self.shift(kind),
            6 => self.push(count.min(300)),
            7 => {
                for _ in 0..count.min(300) {
                    let (index, aabb) = (self.scene.random.usize(..len), self.scene.aabb());
                    self.boxes[index] = aabb;
                    self.present.set(index, true);
                    self.trees.iter_mut().for_each(|tree| tree.insert(index, aabb));
                }
            }
            8 => {
                for index in self.scene.random.choose_multiple(0..len, count) {
                    let was_present = self.present.contains(index);
                    self.present.set(index, false);
                    self.layers[index] = u32::MAX;
                    assert!(
                        self.trees.iter_mut().all(|it| it.remove(index).is_some() == was_present)
                    );
                }
            }
            9 => {
                for _ in 0..count.min(len) {
                    let index = self.scene.random.usize(..self.boxes.len());
                    let (_, _) = (self.boxes.swap_remove(index), self.layers.swap_remove(index));
                    let was_present = self.present.swap_remove(index);
                    assert!(
                        self.trees
                            .iter_mut()
                            .all(|it| it.swap_remove(index).is_some() == was_present)
                    );
                }
            }
            10 => {
                // By halves of the world too, so that whole branches lack a layer.
                let middle = self.scene.point().y;
                for (layers, aabb) in self.layers.iter_mut().zip(&self.boxes) {
                    *layers = self.scene.random.u32(..4) | u32::from(aabb.min.y < middle) << 2;
                }
                self.trees.iter_mut().for_each(|tree| tree.set_all_layers(&self.layers));
            }
            11 => {
                self.boxes.truncate(len - count.min(len));
                self.layers.truncate(self.boxes.len());
                self.present.truncate(self.boxes.len());
                self.trees.iter_mut().for_each(|tree| tree.resize(self.boxes.len()));
            }
            _ => {
                for index in self.scene.random.choose_multiple(0..len, count) {
                    self.layers[index] = self.scene.random.u32(..16);
                    self.trees
                        .iter_mut()
                        .for_each(|tree| tree.set_layers(index, self.layers[index]));
                }
            }
        }
    }

    fn push(&mut self, count: usize) {
        for _ in 0..count {
            let aabb = self.scene.aabb();
            assert!(self.trees.iter_mut().all(|tree| tree.push(aabb) == self.boxes.len()));
            self.boxes.push(aabb);
            self.layers.push(u32::MAX);
            self.present.push(true);
        }
    }

    /// Moves some entities for a few frames: by steps, as a herd, or by jumps.
    fn shift(&mut self, kind: u8) {
        let share = [0.02, 0.3, 1.0][self.scene.random.usize(..3)];
        let jumps = [0.0, 0.02, 1.0][self.scene.random.usize(..3)];
        let stride = self.scene.unit() * self.scene.random.f32();
        let gale = [0.0, 1.0, 10.0][self.scene.random.usize(..3)];
        let wind = self.scene.in_cube(stride) * gale;
        for _ in 0..if jumps < 1.0 { 6 } else { 1 } {
            let moved: Mask = self.boxes.iter().map(|_| self.scene.random.f32() < share).collect();
            for index in moved.iter_ones() {
                let (step, Aabb { min, max }) =
                    (wind + self.scene.in_cube(stride), self.boxes[index]);
                let jumps = self.scene.random.f32() < jumps;
                self.boxes[index] =
                    if jumps { self.scene.aabb() } else { Aabb::new(min + step, max + step) };
            }
            if kind > 1 {
                self.present |= &moved;
            }
            let (boxes, list) = (&self.boxes, [ones(&moved), ones(&moved)].concat());
            for tree in &mut self.trees {
                match kind {
                    0 => tree.update_all(boxes),
                    1 => tree.update_all(&Batch::from(&boxes[..])),
                    2 => tree.update_indices(boxes, &list),
                    3 => tree.update(Field::new(boxes, |aabb: &Aabb| *aabb), &moved),
                    _ => tree.update(boxes, &moved),
                }
            }
        }
    }

    fn check(&mut self) {
        let (seed, len) = (self.scene.random.u64(..), self.boxes.len());
        let (wanted, except) = (1 << self.scene.random.u32(..4), self.scene.random.usize(..=len));
        let mut chosen = Mask::new(len);
        Kernels::detect().in_any_layer(&self.layers, wanted, &mut chosen);
        chosen &= &self.present;
        if except < len {
            chosen.set(except, false);
        }

        let scene = || Scene::new(self.scene.layout, seed);
        let expected = brute_force(&self.boxes, &self.present, scene());
        let expected_of_chosen = brute_force(&self.boxes, &chosen, scene());
        for tree in &self.trees {
            let bits = |aabb: Aabb| bytemuck::cast::<_, [u32; 6]>(aabb);
            let index = except.min(len.saturating_sub(1));
            let held = self.present.contains(index).then(|| bits(self.boxes[index]));
            assert_eq!((tree.len(), tree.get(index).map(bits)), (len, held));
            assert_eq!(answers(tree, scene()), expected);
        }
        let tree = self.trees.last().unwrap();
        assert_eq!(answers(&tree.in_layers(wanted).except(except), scene()), expected_of_chosen);
        let filtered = tree.filtered(|index| chosen.contains(index));
        assert_eq!(answers(&filtered, scene()), expected_of_chosen);
        assert_eq!(answers(&filtered.in_any_order(), scene()).sorted(), expected_of_chosen);
    }

    fn check_pairs(&mut self) {
        let (len, boxes) = (self.boxes.len(), &self.boxes);
        let others: Vec<_> =
            (0..[3, 2 * len][self.scene.random.usize(..2)]).map(|_| self.scene.aabb()).collect();
        let other_tree = AabbTree::new(Kernels::detect(), &others);
        let (mut within, mut between) = (Vec::new(), Vec::new());
        let (mut own, mut other) = (Mask::new(len), Mask::new(others.len()));
        for index in self.present.iter_ones() {
            Kernels::detect().shapes_in_aabb(&boxes[index], boxes, &mut own);
            Kernels::detect().shapes_in_aabb(&boxes[index], &others, &mut other);
            own &= &self.present;
            within.extend(
                own.iter_ones().filter(|&it| it > index).map(|it| [index as u32, it as u32]),
            );
            between.extend(other.iter_ones().map(|it| [index as u32, it as u32]));
        }

        let (mut pairs, mut first) = (Vec::new(), vec![[7, 7]]);
        self.trees[0].in_any_order().overlapping_pairs(&mut first);
        assert!(sorted(&first) == within);
        for tree in &self.trees {
            tree.overlapping_pairs(&mut pairs);
            assert!(pairs == within);
        }
        let tree = &self.trees[self.scene.random.usize(..self.trees.len())];
        let is_chosen = |index: &u32| self.layers[*index as usize] & 4 != 0;
        tree.in_layers(4).overlapping_pairs(&mut pairs);
        assert!(pairs.iter().eq(within.iter().filter(|pair| pair.iter().all(is_chosen))));
        tree.overlapping_pairs_with(&other_tree, &mut pairs);
        assert!(pairs == between);
        other_tree.overlapping_pairs_with(&tree.in_layers(4), &mut pairs);
        assert!(pairs.is_sorted());
        pairs.iter_mut().for_each(|pair| pair.reverse());
        assert!(sorted(&pairs).iter().eq(between.iter().filter(|pair| is_chosen(&pair[0]))));
    }
}

/// The results of a few queries of each kind.
#[derive(Debug, Default, PartialEq)]
struct Answers {
    lists: Vec<Vec<u32>>,
    nearest: Vec<Option<Nearest>>,
    hits: Vec<Vec<Nearest>>,
}

impl Answers {
    fn sorted(self) -> Self {
        Self { lists: self.lists.iter().map(|list| sorted(list)).collect(), ..self }
    }
}

const QUERIES: usize = 2;

fn answers(tree: &BoxTree<Aabb, impl TreeScope>, mut scene: Scene) -> Answers {
    let mut answers = Answers::default();
    for _ in 0..QUERIES {
        let [mut seen, mut boxed, mut round, mut lit] = [(); 4].map(|()| vec![9]);
        let (frustum, mut mask) = (scene.frustum(), Mask::filled(3, true));
        tree.in_frustum(&frustum, &mut seen);
        tree.in_frustum(&frustum, &mut mask);
        assert_eq!(ones(&mask), sorted(&seen));
        tree.in_aabb(&scene.aabb().expanded(Vec3::splat(scene.length())), &mut boxed);
        tree.in_sphere(&Sphere::new(scene.any_point(), 3.0 * scene.length()), &mut round);
        tree.in_cone(&scene.cone(), &mut lit);
        answers.lists.extend([seen, boxed, round, lit]);

        answers.nearest.push(tree.nearest(scene.ray().origin, scene.length()));
        let (ray, limit, mut hits) = (scene.ray(), 8.0 * scene.length(), Vec::new());
        answers.nearest.push(tree.nearest_hit(&ray, limit));
        tree.all_hits(&ray, limit, &mut hits);
        assert_eq!(tree.any_hit(&ray, limit), !hits.is_empty());
        answers.hits.push(hits);
    }
    answers
}

fn brute_force(boxes: &[Aabb], chosen: &Mask, mut scene: Scene) -> Answers {
    let (kernels, mut answers) = (Kernels::detect(), Answers::default());
    let mut usable = Mask::new(boxes.len());
    kernels.shapes_in_aabb(
        &Aabb::new(Vec3::splat(f32::MIN), Vec3::splat(f32::MAX)),
        boxes,
        &mut usable,
    );
    usable &= chosen;
    let around = |aabb: &Aabb| Sphere::new(aabb.center(), aabb.half_size().length());
    let spheres: Vec<_> = boxes.iter().map(around).collect();
    for _ in 0..QUERIES {
        let [mut seen, mut boxed, mut round, mut lit, mut hit] = [(); 5].map(|()| chosen.clone());
        kernels.aabbs_in_frustum(&scene.frustum(), boxes, &mut seen);
        kernels.shapes_in_aabb(
            &scene.aabb().expanded(Vec3::splat(scene.length())),
            boxes,
            &mut boxed,
        );
        kernels.shapes_in_sphere(
            &Sphere::new(scene.any_point(), 3.0 * scene.length()),
            boxes,
            &mut round,
        );
        kernels.spheres_in_cone(&scene.cone(), &spheres, &mut lit);
        answers
            .lists
            .extend([&seen, &boxed, &round, &(&lit & &usable)].map(|it| ones(&(it & chosen))));

        let (point, limit) = (scene.ray().origin, scene.length());
        let near = in_order(&usable, |index| Some(boxes[index].distance(point)));
        answers.nearest.push(near.first().copied().filter(|it| it.distance <= limit));
        let (ray, limit) = (scene.ray(), 8.0 * scene.length());
        answers.nearest.push(kernels.nearest_hit_among(&ray, limit, boxes, chosen));
        kernels.ray_hits(&ray, limit, boxes, &mut hit);
        answers.hits.push(in_order(&(&hit & chosen), |index| ray.intersect_aabb(boxes[index])));
    }
    answers
}

/// Lists the chosen entities that have a finite distance, from the nearest on.
pub fn in_order(chosen: &Mask, distance: impl Fn(usize) -> Option<f32>) -> Vec<Nearest> {
    let found =
        chosen.iter_ones().filter_map(|index| Some(Nearest { index, distance: distance(index)? }));
    let mut found: Vec<_> = found.filter(|found| found.distance.is_finite()).collect();
    found.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    found
}

proptest! {
    #![proptest_config(config(3))]

    #[test]
    fn a_tree_answers_as_brute_force_does_through_any_edits(seed: u64) {
        for layout in LAYOUTS {
            let mut scene = Scene::new(layout, seed ^ layout as u64);
            // All of these overlap, and their pairs take long to sort.
            let is_crowded = matches!(layout, Layout::Equal | Layout::EverySize);
            let len = scene.random.usize(..scaled(if is_crowded { 250 } else { 1200 }));
            let mut world = World::new(scene, len);
            for _ in 0..8 {
                world.check();
                world.edit();
            }
            world.check();
            world.check_pairs();
        }
    }

    #[test]
    fn a_tree_of_rectangles_answers_as_each_rectangle_does(seed: u64) {
        let mut scene = Scene::new(LAYOUTS[seed as usize % 2], seed);
        let flat = |aabb: Aabb| Aabb2::new(aabb.min.truncate(), aabb.max.truncate());
        let mut boxes: Vec<_> = (0..scaled(400)).map(|_| flat(scene.aabb())).collect();
        let (all, mut found, mut pairs) = (Mask::filled(boxes.len(), true), Mask::default(), Vec::new());
        let mut tree = Aabb2Tree::new(Kernels::detect(), &boxes);
        for _ in 0..20 {
            let moved: Mask = boxes.iter().map(|_| scene.random.u8(..10) == 0).collect();
            moved.iter_ones().for_each(|index| boxes[index] = flat(scene.aabb()));
            tree.update(&boxes, &moved);

            let (aabb, circle) = (flat(scene.aabb()), Circle::new(scene.point().truncate(), scene.length()));
            tree.in_aabb(&aabb, &mut found);
            assert!(found.iter().eq(boxes.iter().map(|it| it.overlaps(aabb))));
            tree.in_circle(&circle, &mut found);
            assert!(found.iter().eq(boxes.iter().map(|it| it.overlaps_circle(circle))));
            let ray = Ray2::new(circle.center, scene.in_cube(1.0).truncate()).unwrap();
            let hits = in_order(&all, |index| ray.intersect_aabb(boxes[index]));
            assert_eq!(tree.nearest_hit(&ray, f32::INFINITY), hits.first().copied());
        }
        tree.overlapping_pairs(&mut pairs);
        let every_pair = (0..boxes.len() as u32).flat_map(|a| (a + 1..boxes.len() as u32).map(move |b| [a, b]));
        assert!(every_pair.filter(|&[a, b]| boxes[a as usize].overlaps(boxes[b as usize])).eq(pairs));
    }

    /// The rays aim at corners and edges, where a triangle's test and its box's round differently.
    #[test]
    fn a_refined_tree_hits_what_the_shapes_pass_hits(seed: u64) {
        let (kernels, mut scene) = (Kernels::detect(), Scene::new(Layout::Even, seed));
        let corner = |x: usize, z: usize| Vec3::new(x as f32 * 0.7, (x / 4 + z / 5) as f32 * 0.3, z as f32 * 1.1);
        let quads = (0..400).map(|it| [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, z)| corner(it % 20 + x, it / 20 + z)));
        let mesh: Vec<_> = quads.flat_map(|[a, b, c, d]| [Triangle::new(a, b, c), Triangle::new(b, d, c)]).collect();
        let boxes: Vec<_> = mesh.iter().map(|face| Aabb::from_points([face.a, face.b, face.c]).unwrap()).collect();
        let tree = AabbTree::new(kernels, &boxes);
        let faces = tree.refined(|it| it.ray.intersect_triangle(mesh[it.index]));

        let rays: Vec<_> = (0..scaled(700)).map(|_| {
            let face = mesh[scene.random.usize(..mesh.len())];
            let target = face.a.lerp(face.b, scene.random.f32().round() * scene.random.f32());
            let spread = [0.01, 30.0][scene.random.usize(..2)];
            Ray::from_points(target + Vec3::Y * 40.0 + scene.in_cube(spread), target).unwrap()
        }).collect();
        let limits: Vec<_> = rays.iter().map(|_| 30.0 + scene.random.f32() * 70.0).collect();
        let (mut nearest, mut any) = (vec![None; rays.len()], Mask::filled(rays.len(), true));
        let (mut all, mut hit) = (vec![Vec::new(); rays.len()], Mask::new(mesh.len()));
        faces.nearest_hit_of_each(&rays, &limits, &mut nearest);
        faces.any_hit_of_each(&rays, &limits, &mut any);
        faces.all_hits_of_each(&rays, &limits, &mut all);
        for (index, ray) in rays.iter().enumerate() {
            assert_eq!(nearest[index], kernels.nearest_hit(ray, limits[index], &mesh));
            assert_eq!(any.contains(index), nearest[index].is_some());
            kernels.ray_hits(ray, limits[index], &mesh, &mut hit);
            assert_eq!(all[index], in_order(&hit, |face| ray.intersect_triangle(mesh[face])));
        }
        for ray in rays.iter().step_by(10) {
            let point = ray.point_at(40.0);
            let distance = |face: usize| Some(mesh[face].closest_point(point).distance(point));
            let nearest = in_order(&Mask::filled(mesh.len(), true), distance)[0];
            assert_eq!(tree.nearest_refined(point, f32::INFINITY, distance), Some(nearest));
        }
    }
}

/// It is tall enough for branches to split, empty and leave the root.
#[test]
fn a_tree_grows_from_nothing_marches_and_shrinks_to_nothing() {
    let mut world = World::new(Scene::new(Layout::Even, 5), 0);
    world.push(scaled(4000));
    world.check();
    for _ in 0..60 {
        for aabb in &mut world.boxes {
            *aabb = Aabb::new(aabb.min + Vec3::X, aabb.max + Vec3::X);
        }
        world.trees.iter_mut().for_each(|tree| tree.update_all(&world.boxes));
    }
    world.check_pairs();
    while let Some(last) = world.boxes.len().checked_sub(1) {
        let (_, _, _) = (world.boxes.pop(), world.layers.pop(), world.present.pop());
        assert!(world.trees.iter_mut().all(|tree| tree.swap_remove(last).is_some()));
        if last % 1000 == 100 {
            world.check_pairs();
        }
    }
    world.check();
}
