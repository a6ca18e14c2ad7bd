//! A million nodes in trees of 64, each under a random earlier node of its tree.

use glam::Affine3A;
use swathe::{Affine3, Forest, Hierarchy, Mask, Transform, Vec3};
use swathe_catalogue::Random;

use crate::linked::{Linked, Local};
use crate::{Job, job, race};

const LEN: usize = 1_000_000;
const TREE: usize = 64;
const NEW_PARENTS: usize = 50;

pub fn run() {
    let (kernels, random) = (crate::arguments::kernels(), &mut Random::new(0, false));
    let parent =
        |node: usize| (!node.is_multiple_of(TREE)).then(|| node - 1 - below(random, node % TREE));
    let parents: Vec<_> = (0..LEN).map(parent).collect();
    let local = |_| {
        Transform::from_scale_rotation_translation(Vec3::ONE, random.rotation(), random.direction())
    };
    let locals: &Vec<_> = &(0..LEN).map(local).collect();
    // Many sets in turn, so that none stays in the cache.
    let some = |_| (0..LEN).map(|_| below(random, 100) == 0).collect();
    let changes: &Vec<Mask> = &(0..16).map(some).collect();
    let hierarchy = &Hierarchy::new(parents.clone()).expect("they are trees");
    let mut forest = Forest::from_hierarchy(kernels, hierarchy);

    let (mut world, mut written) = (vec![Affine3::IDENTITY; LEN], Mask::new(LEN));
    let mut sets = changes.iter().cycle();
    let fixed = job("propagate_changed, with no edits", move || {
        let changed = sets.next().expect("they cycle");
        kernels.propagate_changed(hierarchy, locals, changed, &mut world, &mut written);
    });
    race(
        "1% changed at random, and 50 new parents",
        [
            linked(&parents, locals, changes),
            edited("Forest", forest.clone(), locals, changes),
            fixed,
            whole(hierarchy, locals),
        ],
    );

    let everything = &[Mask::filled(LEN, true)];
    for (title, frames) in [("Everything changed", 0), ("After 10,000 frames of edits", 10_000)] {
        for _ in 0..frames {
            reparent(random, |node, parent| _ = forest.set_parent(node, Some(parent)));
        }
        let parents = (0..LEN).map(|node| forest.parent(node));
        let hierarchy = &Hierarchy::new(parents).expect("they are trees");
        let roots = &[forest.roots().clone()];
        race(
            title,
            [
                whole(hierarchy, locals),
                edited("Forest, with 50 new parents", forest.clone(), locals, everything),
                edited("the same, with only roots marked", forest.clone(), locals, roots),
            ],
        );
    }
}

fn below(random: &mut Random, len: usize) -> usize {
    random.bits() as usize % len
}

/// Gives any nodes any parents. The few that would make a cycle are refused.
fn reparent(random: &mut Random, mut set_parent: impl FnMut(usize, usize)) {
    (0..NEW_PARENTS).for_each(|_| set_parent(below(random, LEN), below(random, LEN)));
}

fn whole<'a>(hierarchy: &'a Hierarchy, locals: &'a [Transform]) -> Job<'a> {
    let mut world = vec![Affine3::IDENTITY; LEN];
    job("a full pass of Hierarchy", move || {
        crate::arguments::kernels().propagate(hierarchy, locals, &mut world)
    })
}

fn edited<'a>(
    name: &'static str,
    mut forest: Forest,
    locals: &'a [Transform],
    changes: &'a [Mask],
) -> Job<'a> {
    let (mut world, mut written) = (vec![Affine3::IDENTITY; LEN], Mask::new(LEN));
    let (mut random, mut sets) = (Random::new(1, false), changes.iter().cycle());
    job(name, move || {
        reparent(&mut random, |node, parent| _ = forest.set_parent(node, Some(parent)));
        forest.propagate(locals, sets.next().expect("they cycle"), &mut world, &mut written);
    })
}

fn linked<'a>(parents: &[Option<usize>], locals: &[Transform], changes: &'a [Mask]) -> Job<'a> {
    let (mut graph, mut world) = (Linked::new(parents), vec![Affine3A::IDENTITY; LEN]);
    let (locals, mut written) =
        (Vec::from_iter(locals.iter().copied().map(Local::from)), Vec::new());
    let (mut random, mut sets) = (Random::new(1, false), changes.iter().cycle());
    job("glam, with linked children", move || {
        graph.changed.copy_from_slice(sets.next().expect("they cycle").words());
        reparent(&mut random, |node, parent| _ = graph.set_parent(node as u32, parent as u32));
        graph.propagate(&locals, &mut world, &mut written);
    })
}
