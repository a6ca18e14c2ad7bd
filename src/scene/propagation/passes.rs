//! Local transforms to world transforms.

use super::parts::threads_for;
use super::sweep::{Order, Sweep, propagate};
use super::{LocalViews, Locals};
use crate::checks::check_lengths;
use crate::data::ViewMut;
use crate::data::mask::{WORD_BITS, ones_of};
use crate::{Affine3, Forest, Hierarchy, Kernels, Mask, Output};

impl Kernels {
    /// Works out the world transform of every node: `world[parent] * local` by
    /// [`Affine3::mul_affine3`], and for a root its local matrix as it is.
    ///
    /// NaN or infinity in a node reaches its descendants and no other node. If `world` is
    /// limited to [`only`](ViewMut::only) some nodes, their parents are read from it as they are.
    ///
    /// Parallel kernels give each thread a range of indices. A node whose parent is in another
    /// range is done afterwards on one thread, with its descendants.
    ///
    /// ```
    /// # use swathe::{Affine3, Hierarchy, Kernels, Vec3};
    /// let hierarchy = Hierarchy::new([None, Some(0)])?;
    /// let locals = [Affine3::from_scale(Vec3::splat(3.0)), Affine3::from_translation(Vec3::X)];
    /// let mut world = [Affine3::IDENTITY; 2];
    /// Kernels::detect().propagate(&hierarchy, &locals, &mut world);
    /// assert_eq!(world, [locals[0], locals[0] * locals[1]]);
    /// # Ok::<(), swathe::HierarchyError>(())
    /// ```
    #[doc(alias = "localToWorldMatrix")]
    #[track_caller]
    pub fn propagate<Form>(
        self,
        hierarchy: &Hierarchy,
        locals: impl Locals<Form>,
        world: &mut (impl Output<Affine3> + ?Sized),
    ) {
        let (locals, world) = (&locals.views(), &mut world.view_mut());
        check("propagate", world, locals, &[hierarchy.len()]);
        propagate(
            self,
            hierarchy.sweep(locals, &hierarchy.links.roots, &hierarchy.links.nodes),
            world,
        );
    }

    /// [`propagate`](Self::propagate) for the nodes in `changed` and their descendants. It sets
    /// `written` to exactly those, and leaves the rest of `world` as it is.
    ///
    /// `world` must hold the last results, since an unchanged parent's is read from there. Beyond
    /// a scan of the masks, the pass takes time only for the nodes that it writes.
    ///
    /// ```
    /// # use swathe::{Affine3, Hierarchy, Kernels, Mask, Transform};
    /// let (kernels, hierarchy) = (Kernels::detect(), Hierarchy::new([None, Some(0), Some(1), None])?);
    /// let (mut locals, mut world) = ([Transform::IDENTITY; 4], [Affine3::IDENTITY; 4]);
    /// let (mut changed, mut written) = (Mask::new(4), Mask::new(4));
    /// locals[1].translation.y = 5.0;
    /// changed.set(1, true);
    /// kernels.propagate_changed(&hierarchy, &locals, &changed, &mut world, &mut written);
    /// assert!(written.iter_ones().eq([1, 2]));
    /// assert_eq!(world[2].translation.y, 5.0);
    /// # Ok::<(), swathe::HierarchyError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// Before it writes a transform, if the lengths differ, or if `world` is limited to
    /// [`only`](ViewMut::only) some nodes and a node that moves is not among them. A hierarchy cannot
    /// keep such a node for a later call, as a [`Forest`] does.
    #[track_caller]
    pub fn propagate_changed<Form>(
        self,
        hierarchy: &Hierarchy,
        locals: impl Locals<Form>,
        changed: &Mask,
        world: &mut (impl Output<Affine3> + ?Sized),
        written: &mut Mask,
    ) {
        let (locals, world) = (&locals.views(), &mut world.view_mut());
        check("propagate_changed", world, locals, &[hierarchy.len(), changed.len(), written.len()]);
        hierarchy.mark_subtrees(changed, written);
        if world.limit.is_set() {
            refuse_lost_work(world, written);
        }
        propagate(self, hierarchy.sweep(locals, changed, written), world);
    }
}

impl Hierarchy {
    fn sweep<'a>(
        &'a self,
        locals: &'a LocalViews<'a>,
        tops: &'a Mask,
        marked: &'a Mask,
    ) -> Sweep<'a> {
        let order = Order::Listed { hierarchy: self, tops };
        Sweep { links: &self.links, locals, marked, parts: &self.parts, order }
    }
}

impl Forest {
    /// Works out the world transforms of the nodes in `changed`, of those that are new or have a new
    /// parent since the last call, and of their descendants. It sets `written` to exactly those, and
    /// leaves the rest of `world` as it is. A free index is never written, even if it is in `changed`.
    ///
    /// If `world` is limited to [`only`](ViewMut::only) some nodes, the forest keeps the others as
    /// changed. The first call that may write one does so, and works out its descendants again.
    ///
    /// It has the bits of [`Kernels::propagate`], and uses threads in the same way. It reads an
    /// unchanged parent's last result from `world`. Beyond a scan of the masks, the call takes time
    /// only for the nodes that move, and it allocates nothing.
    ///
    /// # Panics
    ///
    /// Before it writes anything, if an argument is not as long as the forest.
    #[track_caller]
    pub fn propagate<Form>(
        &mut self,
        locals: impl Locals<Form>,
        changed: &Mask,
        world: &mut (impl Output<Affine3> + ?Sized),
        written: &mut Mask,
    ) {
        let (locals, world) = (&locals.views(), &mut world.view_mut());
        check("Forest::propagate", world, locals, &[self.len(), changed.len(), written.len()]);
        propagate(self.kernels, self.sweep(locals, changed, written), world);
        self.keep_unwritten(world, written);
    }

    fn sweep<'a>(
        &'a mut self,
        locals: &'a LocalViews<'a>,
        changed: &Mask,
        marked: &'a mut Mask,
    ) -> Sweep<'a> {
        let Self { kernels, links, stale, waiting, line, parts, .. } = self;
        *stale |= changed;
        links.mark(stale, marked);
        // Two parts for each thread even out the work. More would cut more trees.
        let threads = threads_for(*kernels, marked);
        parts.plan(
            links,
            marked,
            if threads == 1 { 1 } else { threads.saturating_mul(2) },
            waiting,
        );
        let order = Order::Climbing { waiting: waiting.words_mut(), line };
        Sweep { links, locals, marked, parts, order }
    }

    /// Leaves in `marked` the nodes that were written, and keeps the others as stale.
    fn keep_unwritten(&mut self, world: &ViewMut<'_, Affine3>, marked: &mut Mask) {
        if !world.limit.is_set() {
            return self.stale.fill(false);
        }
        self.stale.copy_from(marked);
        world.limit.restrict(marked);
        self.stale -= marked;
    }
}

#[track_caller]
fn check(name: &str, world: &ViewMut<'_, Affine3>, locals: &LocalViews<'_>, lengths: &[usize]) {
    for &len in lengths {
        check_lengths(name, world.len(), len);
    }
    locals.check_lengths(name, world.len());
}

#[track_caller]
fn refuse_lost_work(world: &ViewMut<'_, Affine3>, marked: &Mask) {
    for (index, &word) in marked.words().iter().enumerate() {
        if let Some(step) = ones_of(word & !world.limit.chosen(index)).next() {
            let node = index * WORD_BITS + step;
            panic!(
                "propagate_changed: node {node} moves, but the output leaves it out; a Forest can keep it for later"
            );
        }
    }
}
