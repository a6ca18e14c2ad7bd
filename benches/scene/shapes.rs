//! A `Hierarchy` in each order that its nodes may have, in the cache and out of it.

use swathe::{Affine3, Hierarchy, Mask, Transform, Vec3};
use swathe_catalogue::Random;

use crate::{job, race};

const TREE: usize = 64;

pub fn run() {
    let (kernels, random) = (crate::arguments::kernels(), &mut Random::new(0, false));
    for len in [4096, 1_000_000] {
        let local = |_| {
            let (rotation, translation) = (random.rotation(), random.direction());
            Transform::from_scale_rotation_translation(Vec3::ONE, rotation, translation)
        };
        let locals: &Vec<_> = &(0..len).map(local).collect();
        let mut shuffled: Vec<_> = (0..len).collect();
        (1..len).for_each(|index| shuffled.swap(index, random.bits() as usize % (index + 1)));
        let orders = [
            ("parents first", (0..len).collect()),
            ("children first", (0..len).rev().collect()),
            ("shuffled", shuffled),
        ];
        for (order, names) in orders {
            let mut parents = vec![None; len];
            for node in (0..len).filter(|node| !node.is_multiple_of(TREE)) {
                parents[names[node]] =
                    Some(names[node - 1 - random.bits() as usize % (node % TREE)]);
            }
            let hierarchy = &Hierarchy::new(parents).expect("they are trees");
            let changed = |name, changed: Mask| {
                let (mut world, mut written) = (vec![Affine3::IDENTITY; len], Mask::new(len));
                job(name, move || {
                    kernels.propagate_changed(
                        hierarchy,
                        locals,
                        &changed,
                        &mut world,
                        &mut written,
                    );
                })
            };
            let mut some_roots = Mask::new(len);
            names.iter().step_by(20 * TREE).for_each(|&root| some_roots.set(root, true));
            let mut world = vec![Affine3::IDENTITY; len];
            race(
                &format!("A hierarchy of {len} nodes, {order}"),
                [
                    job("a full pass", move || kernels.propagate(hierarchy, locals, &mut world)),
                    changed("every node changed", Mask::filled(len, true)),
                    changed("5% of the roots changed", some_roots),
                    changed(
                        "1% changed at random",
                        (0..len).map(|_| random.bits().is_multiple_of(100)).collect(),
                    ),
                ],
            );
        }
    }
}
