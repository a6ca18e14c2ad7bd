//! Local transforms to world transforms.

use super::mark::Numbering;
use super::run::Run;
use crate::checks::check_lengths;
use crate::data::ViewMut;
use crate::engine::compiled;
use crate::scene::Locals;
use crate::scene::propagation::LocalViews;
use crate::{Affine3, Hierarchy, Kernels, Mask, Output};

impl Kernels {
    /// Works out the world transform of every node: `world[parent] * local` by
    /// [`Affine3::mul_affine3`], and for a root its local matrix as it is.
    ///
    /// NaN or infinity in a node reaches its descendants and no other node. If `world` is
    /// limited to [`only`](ViewMut::only) some nodes, their parents are read from it as they are.
    ///
    /// Parallel kernels share out runs of whole trees that lie side by side. One tree, or trees
    /// whose nodes are mingled, stay on one thread.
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
        let pass = Propagate { hierarchy, locals: &locals.views(), changes: None };
        propagate(self, "propagate", pass, world.view_mut());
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
    #[track_caller]
    pub fn propagate_changed<Form>(
        self,
        hierarchy: &Hierarchy,
        locals: impl Locals<Form>,
        changed: &Mask,
        world: &mut (impl Output<Affine3> + ?Sized),
        written: &mut Mask,
    ) {
        let pass =
            Propagate { hierarchy, locals: &locals.views(), changes: Some((changed, written)) };
        propagate(self, "propagate_changed", pass, world.view_mut());
    }
}

struct Propagate<'call, 'views> {
    hierarchy: &'call Hierarchy,
    locals: &'call LocalViews<'views>,
    /// The nodes that changed, and the mask for those written.
    changes: Option<(&'call Mask, &'call mut Mask)>,
}

compiled! {
    fn propagate(kernels: Kernels, name: &str, job: Propagate<'_, '_>, world: ViewMut<'_, Affine3>) {
        { job }.run(kernels, name, &mut { world });
    }
}

impl Propagate<'_, '_> {
    #[inline]
    #[track_caller]
    fn run(&mut self, kernels: Kernels, name: &str, world: &mut ViewMut<'_, Affine3>) {
        let Self { hierarchy, locals, changes } = self;
        check_lengths(name, world.len(), hierarchy.len());
        locals.check_lengths(name, world.len());
        let Some((changed, written)) = changes else {
            return Run::whole(kernels, hierarchy, locals, None).spread(world);
        };
        check_lengths(name, world.len(), changed.len());
        check_lengths(name, world.len(), written.len());

        // `written` first holds the steps to take, so that the pass needs no memory of its own.
        hierarchy.mark(changed, Numbering::Steps, written);
        Run::whole(kernels, hierarchy, locals, Some(written)).spread(world);
        if hierarchy.reordered {
            hierarchy.mark(changed, Numbering::Nodes, written);
        }
        world.limit.restrict(written);
    }
}
