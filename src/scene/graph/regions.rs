//! Listing the nodes in a region.

use alloc::vec::Vec;

use swathe_scalar::shared::frustum_test;

use super::page::{Page, groups_of, lanes_in};
use super::query::Scope;
use super::table::Table;
use super::{NodeFilter, NodeId, SceneQuery};
use crate::engine::dispatched;
use crate::spatial::bits::{LANES, lanes_of};
use crate::spatial::probes::Region;
use crate::spatial::sort::{bits_below, radix_sort};
use crate::spatial::walk::{Boxes, Branch, Verdict, Visitor};
use crate::{Aabb, Cone, Frustum, LaneMask, Lanes, Sphere};

/// # Regions
///
/// Each makes `found` the list of the nodes that it finds, in rising order.
impl<F: NodeFilter> SceneQuery<'_, F> {
    /// Finds the nodes whose world boxes [`Frustum::intersects_aabb`] keeps.
    #[doc(alias = "cull")]
    pub fn in_frustum(&self, frustum: &Frustum, found: &mut Vec<NodeId>) {
        in_frustum(self.scene.kernels, self.scope(), frustum, found);
    }

    /// Finds the nodes whose world boxes overlap or touch `aabb`, by [`Aabb::overlaps`].
    #[doc(alias = "OverlapBox")]
    pub fn in_aabb(&self, aabb: &Aabb, found: &mut Vec<NodeId>) {
        in_aabb(self.scene.kernels, self.scope(), aabb, found);
    }

    /// Finds the nodes whose world boxes overlap or touch `sphere`, by [`Sphere::overlaps_aabb`].
    #[doc(alias = "OverlapSphere")]
    pub fn in_sphere(&self, sphere: &Sphere, found: &mut Vec<NodeId>) {
        in_sphere(self.scene.kernels, self.scope(), sphere, found);
    }

    /// Finds the nodes that a spot light may light. The test is [`Cone::overlaps_sphere`], for the
    /// sphere around each world box.
    pub fn in_cone(&self, cone: &Cone, found: &mut Vec<NodeId>) {
        in_cone(self.scene.kernels, self.scope(), cone, found);
    }
}

impl Page {
    /// Returns a handle that has yet to get its generation.
    #[inline(always)]
    pub(super) fn unnamed(&self, seat: usize) -> NodeId {
        NodeId::unnamed(self.group(seat / LANES).indices[seat % LANES])
    }
}

/// Gives handles their generations. Sorting them first reads the table in order.
#[cfg_attr(precompiled, inline(never))]
#[cfg_attr(not(precompiled), inline)]
pub(super) fn name_nodes(table: &Table, nodes: &mut Vec<NodeId>, is_ordered: bool) {
    if is_ordered {
        radix_sort(nodes, bits_below(table.end() as u128), |node, shift| node.index >> shift);
    }
    nodes.iter_mut().for_each(|node| *node = table.id(node.index));
}

/// Gives lane code a stack frame of its own. Unoptimised, each inlined copy adds to its caller's.
macro_rules! apart {
    ($work:expr) => {
        swathe_simd::layout::out_of_line::<L>(
            #[inline(always)]
            || $work,
        )
    };
}

pub(super) use apart;

/// Takes the pages that a region may reach.
pub(super) trait TakePage {
    fn take<L: Lanes>(&mut self, page: usize, is_inside: bool);
}

/// Walks the tree for such a taker.
pub(super) struct InRegion<'a, R, T>(pub(super) &'a R, pub(super) T);

impl<R: Region, T: TakePage> Visitor for InRegion<'_, R, T> {
    const NEAREST_FIRST: bool = false;

    #[inline(always)]
    fn test<L: Lanes>(&mut self, branch: &Branch<'_>, is_inside: bool) -> Verdict<L> {
        let (wanted, inside) = sort_out::<L>(self.0, branch.boxes, is_inside || branch.used == 0);
        Verdict { wanted, inside, distances: L::splat(0.0) }
    }

    #[inline(always)]
    fn visit<L: Lanes>(&mut self, page: u32, _: f32, is_inside: bool) {
        apart!(self.1.take::<L>(page as usize, is_inside));
    }
}

/// [`Region::sort_out`] as bits, for boxes that may be known to be inside.
#[inline(always)]
pub(super) fn sort_out<L: Lanes>(
    region: &impl Region,
    boxes: &Boxes,
    is_inside: bool,
) -> (u32, u32) {
    if is_inside {
        return (u32::MAX, u32::MAX);
    }
    let (wanted, inside) = region.sort_out(boxes.load::<L>());
    (wanted.bitmask(), inside.bitmask())
}

struct Listing<'a, R> {
    scope: Scope<'a>,
    region: &'a R,
    found: &'a mut Vec<NodeId>,
}

impl<R: Region> TakePage for Listing<'_, R> {
    #[inline(always)]
    fn take<L: Lanes>(&mut self, page: usize, is_inside: bool) {
        let page = &self.scope.scene.pages[page];
        let seats = self.scope.candidates(page, page.seats.solid);
        let (wanted, inside) = sort_out::<L>(self.region, &page.boxes, is_inside);
        let wanted = wanted & groups_of(seats);
        lanes_of(wanted & !inside).for_each(|group| page.group(group).prefetch_boxes());
        for group in lanes_of(wanted) {
            let mut lanes = lanes_in(seats, group);
            if inside >> group & 1 == 0 {
                lanes &= self.region.keeps(page.group(group).boxes::<L>()).bitmask();
            }
            add(&self.scope, page, group, lanes, self.found);
        }
    }
}

#[inline(always)]
fn add(scope: &Scope<'_>, page: &Page, group: usize, lanes: u32, found: &mut Vec<NodeId>) {
    let lanes = scope.admitted(page.group(group), lanes);
    found.extend(lanes_of(lanes).map(|lane| page.unnamed(group * LANES + lane)));
}

/// Adds the solid nodes in `region`, if there is one, to those that were `found`, and finishes the list.
#[inline(always)]
fn list<L: Lanes>(scope: Scope<'_>, region: Option<&impl Region>, found: &mut Vec<NodeId>) {
    if let Some(region) = region {
        let visitor = &mut InRegion(region, Listing { scope, region, found });
        scope.scene.pages.tree.walk::<L>(scope.choice.layers, visitor);
    }
    name_nodes(&scope.scene.table, found, scope.choice.is_ordered);
}

dispatched! {
    fn in_frustum(scope: Scope<'_>, frustum: &Frustum, found: &mut Vec<NodeId>) {
        found.clear();
        for page in scope.scene.pages.loose.iter_ones().map(|page| &scope.scene.pages[page]) {
            let seats = scope.candidates(page, page.seats.loose);
            lanes_of(groups_of(seats)).for_each(|group| add(&scope, page, group, lanes_in(seats, group), found));
        }
        list::<L>(scope, Some(&frustum_test(frustum)), found);
    }
}

dispatched! {
    fn in_aabb(scope: Scope<'_>, aabb: &Aabb, found: &mut Vec<NodeId>) {
        found.clear();
        list::<L>(scope, aabb.overlaps(*aabb).then_some(aabb), found);
    }
}

dispatched! {
    fn in_sphere(scope: Scope<'_>, sphere: &Sphere, found: &mut Vec<NodeId>) {
        found.clear();
        let is_usable = sphere.center.is_finite() && (0.0..f32::INFINITY).contains(&sphere.radius);
        list::<L>(scope, is_usable.then_some(sphere), found);
    }
}

dispatched! {
    fn in_cone(scope: Scope<'_>, cone: &Cone, found: &mut Vec<NodeId>) {
        found.clear();
        list::<L>(scope, Some(cone), found);
    }
}
