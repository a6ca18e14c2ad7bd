//! A forest under random edits, against a list of parents and a `Hierarchy` built from it.

use swathe::{
    Affine3, Batch, Forest, Hierarchy, Kernels, Mask, Output, PickedMut, Quat, Structs, Transform,
    Vec3,
};
use swathe_catalogue::Random;

use crate::support::{Cases, all_kernels, cases};

pub(super) fn below(random: &mut Random, len: usize) -> usize {
    random.bits() as usize % len
}

pub(super) fn local(random: &mut Random) -> Transform {
    let scale = Vec3::ONE + random.direction() * 0.01;
    Transform::from_scale_rotation_translation(scale, random.rotation(), random.direction())
}

/// What a forest should be.
#[derive(Default)]
struct Model {
    parents: Vec<Option<usize>>,
    free: Vec<usize>,
    edited: Vec<usize>,
}

impl Model {
    fn has(&self, node: usize) -> bool {
        node < self.parents.len() && !self.free.contains(&node)
    }

    fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.parents[node])
    }

    fn edit(&mut self, forest: &mut Forest, random: &mut Random) {
        let node = below(random, self.parents.len() + 1);
        let parent = Some(below(random, self.parents.len() + 1)).filter(|_| below(random, 6) != 0);
        let parent_exists = parent.is_none_or(|parent| self.has(parent));
        match below(random, 12) {
            0..4 if !parent_exists => assert!(forest.insert(parent).is_err()),
            0..4 => {
                let node = forest.insert(parent).unwrap();
                assert!(self.free.iter().all(|&free| node <= free));
                match self.free.iter().position(|&free| free == node) {
                    Some(place) => _ = self.free.swap_remove(place),
                    None => {
                        assert!(self.free.is_empty() && node == self.parents.len());
                        self.parents.push(None);
                    }
                }
                self.parents[node] = parent;
                self.edited.push(node);
            }
            4 | 5 if !self.has(node) => {
                assert!(forest.remove(node).is_err() && forest.remove_subtree(node).is_err());
            }
            4 => {
                forest.remove(node).unwrap();
                for child in 0..self.parents.len() {
                    if self.parents[child].take_if(|parent| *parent == node).is_some() {
                        self.edited.push(child);
                    }
                }
                self.parents[node] = None;
                self.free.push(node);
            }
            5 => {
                let under = |&other: &usize| self.lineage(other).any(|up| up == node);
                let gone: Vec<_> = (0..self.parents.len()).filter(under).collect();
                assert_eq!(forest.remove_subtree(node), Ok(gone.len()));
                gone.iter().for_each(|&node| self.parents[node] = None);
                self.free.extend(gone);
            }
            _ => {
                let exist = self.has(node) && parent_exists;
                let is_sound =
                    exist && parent.is_none_or(|parent| self.lineage(parent).all(|up| up != node));
                assert_eq!(forest.set_parent(node, parent).is_ok(), is_sound);
                if is_sound && std::mem::replace(&mut self.parents[node], parent) != parent {
                    self.edited.push(node);
                }
            }
        }
    }

    fn check_shape(&self, forest: &Forest, hierarchy: &Hierarchy) {
        assert_eq!(*forest.nodes(), (0..self.parents.len()).map(|node| self.has(node)).collect());
        assert!(forest.roots().iter_ones().eq(hierarchy.roots().filter(|&root| self.has(root))));
        for node in forest.nodes().iter_ones() {
            assert!(forest.ancestors(node).eq(self.lineage(node).skip(1)));
            let is_child = |&child: &usize| self.parents[child] == Some(node);
            assert!(forest.children(node).eq((0..self.parents.len()).filter(is_child)));
            assert!(
                forest.subtree(node).eq(hierarchy.subtree(node).iter().map(|&node| node as usize))
            );
        }
    }
}

#[test]
fn edits_give_what_a_new_hierarchy_gives() {
    let frames = if cases() == Cases::Few { 4 } else { 40 };
    for (seed, kernels) in (0..).zip(all_kernels()) {
        let random = &mut Random::new(seed, false);
        let parent =
            |node: usize| (!node.is_multiple_of(9)).then(|| node - 1 - below(random, node % 9));
        let parents: Vec<_> = (0..300).map(parent).collect();
        let mut forest = Forest::new(kernels, parents.clone()).unwrap();
        let mut model = Model { edited: (0..parents.len()).collect(), parents, ..Model::default() };
        let (mut locals, mut rows, mut columns) = (Vec::new(), Vec::new(), Batch::new());
        for frame in 0..frames {
            (0..frame % 4 * 10).for_each(|_| model.edit(&mut forest, random));
            let len = forest.len();
            locals.resize_with(len, || local(random));
            rows.resize(len, ("name", Affine3::NAN));
            columns.resize(len, Affine3::NAN);
            let odds = random.pick(&[1, 3, 50, 1000]);
            let is_dense = below(random, 3) == 0;
            let changed: Mask = (0..len).map(|_| (below(random, odds) == 0) != is_dense).collect();
            changed.iter_ones().for_each(|node| locals[node] = local(random));

            let mut written = Mask::filled(len, true);
            forest.clone().propagate(&locals, &changed, &mut columns, &mut written);
            let structs = Structs::new(&mut rows);
            forest.propagate(&locals, &changed, &mut structs.field(|row| &mut row.1), &mut written);

            let hierarchy = Hierarchy::new(model.parents.clone()).unwrap();
            model.check_shape(&forest, &hierarchy);
            let (mut tops, mut moved) = (changed, Mask::new(len));
            model.edited.drain(..).for_each(|node| tops.set(node, true));
            hierarchy.mark_subtrees(&tops, &mut moved);
            assert_eq!(written, &moved & forest.nodes(), "frame {frame}");
            let mut world = vec![Affine3::NAN; len];
            kernels.propagate(&hierarchy, &locals, &mut world);
            for node in forest.nodes().iter_ones() {
                assert_eq!([rows[node].1, columns.get(node).unwrap()], [world[node]; 2]);
            }
        }
    }
}

#[test]
fn a_refused_edit_names_its_cause_and_changes_nothing() {
    let mut forest = Forest::new(Kernels::detect(), [None, Some(0), Some(1), None]).unwrap();
    let (flat, mut written) = (Transform::from_scale(Vec3::X), Mask::new(4));
    forest.propagate(flat, &Mask::new(4), &mut [Affine3::ZERO; 4], &mut written);
    let before = format!("{forest:?}");
    let errors = [
        forest.set_parent(0, Some(2)).unwrap_err(),
        forest.set_parent(3, Some(3)).unwrap_err(),
        forest.insert(Some(4)).unwrap_err(),
        forest.set_parent_keeping_pose(2, Some(3), flat).unwrap_err(),
    ];
    assert_eq!(
        errors.map(|error| error.to_string()),
        [
            "node 0 is its own ancestor",
            "node 3 is its own ancestor",
            "there is no node 4",
            "the world transform of node 3 has no inverse"
        ]
    );
    forest.propagate(flat, &Mask::new(4), &mut [Affine3::ZERO; 4], &mut written);
    assert!(format!("{forest:?}") == before && !written.any());
}

#[test]
fn a_node_can_keep_its_pose_under_a_new_parent() {
    let kernels = Kernels::detect();
    let mut forest = Forest::new(kernels, [None, Some(0), Some(1), None, Some(3)]).unwrap();
    let stretch = |node: usize| {
        let (scale, turn) = (Vec3::new(1.0, 2.0, 0.5), Quat::from_rotation_z(node as f32));
        Affine3::from_scale_rotation_translation(scale, turn, Vec3::splat(node as f32))
    };
    let (mut locals, none) = ([0, 1, 2, 3, 4].map(stretch), Mask::new(5));
    let (mut before, mut written) = ([Affine3::ZERO; 5], Mask::new(5));
    forest.propagate(&locals, &none, &mut before, &mut written);
    let mut world = before;
    for parent in [Some(4), None, Some(0)] {
        locals[1] = forest.set_parent_keeping_pose(1, parent, &locals).unwrap();
        forest.propagate(&locals, &none, &mut world, &mut written);
        assert!(written.iter_ones().eq([1, 2]) && forest.parent(1) == parent);
        assert!(world.iter().zip(before).all(|(now, before)| now.abs_diff_eq(before, 1e-4)));
    }
}

#[test]
fn a_node_that_a_limit_leaves_out_is_written_later() {
    let (step, none) = (Affine3::from_translation(Vec3::X * 5.0), Mask::new(2));
    let (mut world, mut written) = ([Affine3::IDENTITY; 2], Mask::new(2));
    let mut forest = Forest::new(Kernels::detect(), [None, None]).unwrap();
    let first = Mask::from_iter([true, false]);
    forest.propagate(step, &none, &mut world.view_mut().only(&first), &mut written);
    assert!(written == first && world == [step, Affine3::IDENTITY]);
    forest.propagate(step, &none, &mut world, &mut written);
    assert!(written.iter_ones().eq([1]) && world == [step; 2]);
}

#[test]
fn no_run_of_limited_outputs_loses_a_change_or_an_edit() {
    let random = &mut Random::new(7, false);
    let (len, kernels) = (200, Kernels::detect());
    let mut forest = Forest::new(kernels, vec![None; len]).unwrap();
    let mut locals: Vec<_> = (0..len).map(|_| local(random)).collect();
    let (mut world, mut written) = (vec![Affine3::ZERO; len], Mask::new(len));
    let backwards: Vec<u32> = (0..len as u32).rev().collect();
    for frame in 1..=60 {
        (0..5).for_each(|_| _ = forest.set_parent(below(random, len), Some(below(random, len))));
        let changed: Mask = (0..len).map(|_| below(random, 30) == 0).collect();
        changed.iter_ones().for_each(|node| locals[node] = local(random));
        let mut picked = PickedMut::new(&mut world, &backwards);
        if frame % 4 != 0 {
            let limit: Mask = (0..len).map(|_| below(random, 2) == 0).collect();
            forest.propagate(&locals, &changed, &mut picked.view_mut().only(&limit), &mut written);
            assert_eq!(written, &written & &limit);
            continue;
        }
        forest.propagate(&locals, &changed, &mut picked, &mut written);
        let hierarchy = Hierarchy::new((0..len).map(|node| forest.parent(node))).unwrap();
        let mut expected = vec![Affine3::ZERO; len];
        kernels.propagate(&hierarchy, &locals, &mut expected);
        assert!(world.iter().rev().eq(&expected), "frame {frame}");
    }
}

fn many() -> usize {
    if cases() == Cases::Few { 40_000 } else { 300_000 }
}

/// Each local transform is one step along X, so a node's place counts its ancestors.
fn check_depths(forest: &mut Forest, depth: impl Fn(usize) -> usize) {
    let (len, step) = (forest.len(), Affine3::from_translation(Vec3::X));
    let (mut world, mut written) = (vec![Affine3::ZERO; len], Mask::new(len));
    let roots = forest.roots().clone();
    for _ in ["as new nodes", "from the roots"] {
        world.fill(Affine3::ZERO);
        forest.propagate(step, &roots, &mut world, &mut written);
        assert!(written.all());
        assert!((0..len).all(|node| world[node].translation.x == (depth(node) + 1) as f32));
    }
}

/// If an edit took time for the whole chain or star, these would not finish.
#[test]
fn long_chains_and_wide_stars_are_edited_a_node_at_a_time() {
    let len = many();
    let loose = || Forest::new(Kernels::detect(), vec![None; len]).unwrap();
    let (mut down, mut up, mut star) = (loose(), loose(), loose());
    for node in 1..len {
        down.set_parent(node, Some(node - 1)).unwrap();
        up.set_parent(node - 1, Some(node)).unwrap();
        star.set_parent(node - 1, Some(len - 1)).unwrap();
    }
    check_depths(&mut down, |node| node);
    check_depths(&mut up, |node| len - 1 - node);
    check_depths(&mut star, |node| usize::from(node != len - 1));

    assert!(down.set_parent(0, Some(len - 1)).is_err());
    assert_eq!(up.remove_subtree(len - 1), Ok(len));
    (0..len - 1).rev().for_each(|leaf| star.remove(leaf).unwrap());
    assert_eq!(star.nodes().count_ones(), 1);
}

/// Each level is twice as wide as the last, which overflows the queue of the walk that marks.
#[test]
fn a_bushy_tree_is_marked_whole() {
    let (len, tree) = (many(), many() / 10);
    let parents = (0..len).map(|node| (1..tree).contains(&node).then(|| (node - 1) / 2));
    let forest = Forest::new(Kernels::detect(), parents).unwrap();
    let tops = (0..len).map(|node| node < tree && node % 777 == 0).collect();
    let mut marked = Mask::new(len);
    forest.mark_subtrees(&tops, &mut marked);
    assert!(marked.iter_ones().eq(0..tree));
}

#[test]
fn a_forest_allocates_only_to_grow() {
    let mut forest = Forest::new(Kernels::detect(), []).unwrap();
    forest.reserve(200);
    let (mut world, changed, mut written) = ([Affine3::ZERO; 200], Mask::new(200), Mask::new(200));
    let frames = allocation_counter::measure(|| {
        for _ in 0..3 {
            let mut parent = None;
            (0..200).for_each(|_| parent = forest.insert(parent).ok());
            forest.propagate(Transform::IDENTITY, &changed, &mut world.view_mut(), &mut written);
            let root = forest.roots().iter_ones().next().unwrap();
            assert_eq!(forest.remove_subtree(root), Ok(200));
        }
    });
    assert_eq!(frames.count_total, 0);
}
