//! The passes of a scene use the threads that a host lends, and give the bits of one thread.

use std::sync::atomic::{AtomicUsize, Ordering};

use swathe::{Affine3, DVec3, Field, Forest, Hierarchy, Kernels, Mask, Output, Threads, Vec3};
use swathe_catalogue::Random;

use super::forest::{below, local};
use crate::support::Spawn;

const LEN: usize = 40_001;

/// Counts the times that it is asked for threads.
struct Host(AtomicUsize);

impl Threads for Host {
    fn count(&self) -> usize {
        3
    }

    fn run(&self, count: usize, job: &(dyn Fn() + Sync)) {
        self.0.fetch_add(1, Ordering::Relaxed);
        Spawn(3).run(count, job);
    }
}

#[track_caller]
fn check<T: PartialEq>(host: &'static Host, pass: impl Fn(Kernels) -> T) {
    assert!(pass(Kernels::detect().with_threads(host)) == pass(Kernels::detect()));
    assert_eq!(host.0.swap(0, Ordering::Relaxed), 1);
}

#[test]
fn propagation_uses_the_threads_of_a_host() {
    static HOST: Host = Host(AtomicUsize::new(0));
    let random = &mut Random::new(3, false);
    let locals: Vec<_> = (0..LEN).map(|_| local(random)).collect();
    for is_tangled in [false, true] {
        let parent =
            |node: usize| (!node.is_multiple_of(50)).then(|| node - 1 - below(random, node % 50));
        let mut parents: Vec<_> = (0..LEN).map(parent).collect();
        // Some roots go under a tree in another thread's range, earlier or later.
        for root in (50..LEN).step_by(1000).filter(|_| is_tangled) {
            parents[root] = Some(below(random, LEN / 1000) * 1000 + 7);
        }
        let hierarchy = Hierarchy::new(parents).unwrap();
        let most: Mask = (0..LEN).map(|_| below(random, 10) != 0).collect();
        let blank = || (vec![Affine3::IDENTITY; LEN], Mask::new(LEN));
        for limit in [&most, &Mask::filled(LEN, true)] {
            check(&HOST, |kernels| {
                let (mut world, _) = blank();
                kernels.propagate(&hierarchy, &locals, &mut world.view_mut().only(limit));
                world
            });
            check(&HOST, |kernels| {
                let (mut world, mut written) = blank();
                let mut forest = Forest::from_hierarchy(kernels, &hierarchy);
                forest.propagate(&locals, &most, &mut world.view_mut().only(limit), &mut written);
                (world, written)
            });
        }
        check(&HOST, |kernels| {
            let (mut world, mut written) = blank();
            kernels.propagate_changed(&hierarchy, &locals, &most, &mut world, &mut written);
            (world, written)
        });
    }
}

#[test]
fn positions_use_the_threads_of_a_host() {
    static HOST: Host = Host(AtomicUsize::new(0));
    let velocities: Vec<_> = (0..LEN).map(|index| Vec3::splat(index as f32)).collect();
    for is_field in [false, true] {
        check(&HOST, |kernels| {
            let mut positions = vec![DVec3::ZERO; LEN];
            if is_field {
                kernels.advance_positions(&mut positions, Field::new(&velocities, |it| *it), 0.5);
            } else {
                kernels.advance_positions(&mut positions, &velocities, 0.5);
            }
            positions
        });
    }
}
