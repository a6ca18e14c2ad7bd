//! Finding what each view sees.
//!
//! Each view first marks the pages that it reaches. One sweep of all those then serves every view, so
//! a group is fetched only once, and its boxes are worked out at most once.

use alloc::vec::Vec;
use core::mem::offset_of;

use bytemuck::{Zeroable, must_cast_slice};
use swathe_scalar::shared::{FrustumTest, frustum_test};
use swathe_simd::layout;
use swathe_simd::shared::{components, prefetch, rank};

use super::fetch::Fetch;
use super::page::{Group, NO_MESH, Slot, groups_of, lanes_in, seats_of};
use super::query::Scope;
use super::regions::{apart, sort_out};
use super::view::{DrawView, Order, Volume};
use crate::engine::dispatched;
use crate::lanes::AabbxN;
use crate::spatial::bits::{LANES, lanes_of};
use crate::spatial::probes::Region;
use crate::spatial::walk::{Boxes, Branch, Verdict, Visitor};
use crate::{IntLanes, LaneMask, Lanes, Mask, Vec3xN};

/// How many pages ahead the sweep asks for groups. It asks twice as early for the pages themselves.
const AHEAD: usize = 2;

/// The pages that a view may see into, and those that are wholly inside it.
#[derive(Clone, Default)]
pub(super) struct Reach {
    pub(super) touched: Mask,
    inside: Mask,
}

/// Fills a [`Reach`], and leaves out what the view's occlusion buffer hides.
struct Reaching<'a, R>(&'a R, &'a DrawView<'a>, &'a mut Reach);

impl<R: Region> Visitor for Reaching<'_, R> {
    const NEAREST_FIRST: bool = false;

    #[inline(always)]
    fn test<L: Lanes>(&mut self, branch: &Branch<'_>, is_inside: bool) -> Verdict<L> {
        let (touched, inside) = sort_out::<L>(self.0, branch.boxes, is_inside);
        let wanted = self.1.may_show::<L>(branch.boxes, touched & branch.used);
        Verdict { wanted, inside, distances: L::splat(0.0) }
    }

    #[inline(always)]
    fn visit<L: Lanes>(&mut self, page: u32, _: f32, is_inside: bool) {
        self.2.touched.set(page as usize, true);
        self.2.inside.set(page as usize, is_inside);
    }
}

impl DrawView<'_> {
    /// Returns which of the `wanted` boxes may hold a node that is not occluded.
    #[inline(always)]
    fn may_show<L: Lanes>(&self, boxes: &Boxes, mut wanted: u32) -> u32 {
        match self.occlusion {
            Some(buffer) if wanted != 0 => {
                apart!(wanted = buffer.may_show_within(boxes.load::<L>(), wanted));
                wanted
            }
            _ => wanted,
        }
    }
}

/// What a view sees in some pages, as columns.
#[derive(Clone, Default)]
pub(super) struct Seen {
    pub(super) slots: Vec<u32>,
    /// Each is a mesh times the number of levels, plus a level.
    pub(super) materials: Vec<u32>,
    /// Their ranks, if the view sorts by them.
    pub(super) depths: Vec<u32>,
}

impl Seen {
    #[inline(always)]
    fn add<L: Lanes>(
        &mut self,
        view: &DrawView<'_>,
        first: Slot,
        group: &Group,
        centers: Vec3xN<L>,
        lanes: u32,
    ) {
        let mut materials = group.meshes_in::<L>();
        if let Some(bands) = view.bands {
            materials = materials * L::Bits::splat(view.levels() as u32)
                + centers.level_of_detail(bands, view.eye);
        }
        let slots = L::Bits::splat(first.0) + layout::lane_indices::<L>();
        push(&mut self.slots, components(&slots), lanes);
        push(&mut self.materials, components(&materials), lanes);
        let later = match view.order {
            Order::ByMesh => return,
            Order::FrontToBack(forward) => forward,
            Order::BackToFront(forward) => -forward,
        };
        push(
            &mut self.depths,
            components(&rank((centers - view.eye).dot(Vec3xN::splat(later)))),
            lanes,
        );
    }
}

#[inline(always)]
fn push(column: &mut Vec<u32>, values: &[u32], lanes: u32) {
    // Most groups are seen whole, and have any free seats at their end.
    if lanes & (lanes + 1) == 0 {
        let len = column.len() + lanes.trailing_ones() as usize;
        column.extend_from_slice(&values[..LANES]);
        column.truncate(len);
    } else {
        lanes_of(lanes).for_each(|lane| column.push(values[lane]));
    }
}

dispatched! {
    pub(super) fn find_pages(scope: Scope<'_>, view: &DrawView<'_>, reach: &mut Reach) {
        let (pages, layers) = (&scope.scene.pages, view.layers.or(scope.choice.layers));
        for mask in [&mut reach.touched, &mut reach.inside] {
            mask.truncate(0);
            mask.resize(pages.list.len(), false);
        }
        reach.touched.copy_from(&pages.loose);
        match &view.volume {
            Volume::Frustum(it) => pages.tree.walk::<L>(layers, &mut Reaching(&frustum_test(it), view, reach)),
            Volume::Cone(cone) => pages.tree.walk::<L>(layers, &mut Reaching(cone, view, reach)),
        }
    }
}

/// What has been worked out for the groups of a page. Each step has a loop of its own over them,
/// which is short enough for the CPU to overlap its rounds.
struct Visit<'a, L: Lanes> {
    scope: Scope<'a>,
    number: usize,
    boxes: [AabbxN<L>; LANES],
    centers: [Vec3xN<L>; LANES],
    /// A bit for each group that has its boxes, and one for each that has its centres.
    has_boxes: u32,
    has_centers: u32,
    /// The world transforms, boxes and meshes of a later page.
    later: Fetch<'a, { offset_of!(Group, world) }, { offset_of!(Group, indices) }>,
}

impl<L: Lanes> Visit<'_, L> {
    #[inline(always)]
    fn show(
        &mut self,
        view: &DrawView<'_>,
        region: &impl Region,
        is_inside: bool,
        seen: &mut Seen,
    ) {
        let page = &self.scope.scene.pages[self.number];
        let mut seats = self.scope.candidates(page, page.seats.solid | page.seats.loose);
        let loose = seats & page.seats.loose;
        let (touched, inside) = sort_out::<L>(region, &page.boxes, is_inside);
        let touched = view.may_show::<L>(&page.boxes, touched & groups_of(seats & !loose));
        let unsure = touched & if view.occlusion.is_some() { !0 } else { !inside };
        for number in lanes_of(unsure & !self.has_boxes) {
            self.later.ask(2);
            self.boxes[number] = page.group(number).boxes::<L>();
        }
        self.has_boxes |= unsure;
        for number in lanes_of(unsure) {
            self.later.ask(1);
            let mut kept = region.keeps(self.boxes[number]).bitmask() & lanes_in(seats, number);
            if let Some(buffer) = view.occlusion {
                apart!(kept = buffer.shows(self.boxes[number], kept));
            }
            seats &= !seats_of(!kept, number) | loose;
        }

        let groups = touched & groups_of(seats) | groups_of(loose);
        for number in lanes_of(groups & !self.has_centers) {
            self.later.ask(2);
            self.centers[number] = page.group(number).centers::<L>();
        }
        self.has_centers |= groups;
        for number in lanes_of(groups) {
            self.later.ask(3);
            let (group, seats) =
                (page.group(number), if touched >> number & 1 == 0 { loose } else { seats });
            let is_drawn = !group.meshes_in::<L>().cmpeq(L::Bits::splat(NO_MESH)).bitmask();
            let lanes = self
                .scope
                .admitted(group, lanes_in(seats, number) & is_drawn & group.in_layers(view.layers));
            seen.add::<L>(
                view,
                Slot::new(self.number, number * LANES),
                group,
                self.centers[number],
                lanes,
            );
        }
    }
}

/// A frustum with the passes' test, which is the quicker where a page's nodes are far apart.
struct Culling<'a>(FrustumTest<'a>);

impl Region for Culling<'_> {
    #[inline(always)]
    fn sort_out<L: Lanes>(&self, boxes: AabbxN<L>) -> (L::Mask, L::Mask) {
        self.0.sort_out(boxes)
    }

    #[inline(always)]
    fn keeps<L: Lanes>(&self, boxes: AabbxN<L>) -> L::Mask {
        boxes.passes_frustum_test(&self.0)
    }
}

impl Group {
    #[inline(always)]
    fn centers<L: Lanes>(&self) -> Vec3xN<L> {
        self.maps::<L>().transform_point3(self.local_boxes::<L>().center())
    }

    #[inline(always)]
    fn meshes_in<L: Lanes>(&self) -> L::Bits {
        layout::load::<L>(must_cast_slice(&self.meshes)).to_bits()
    }
}

dispatched! {
    /// Makes `seen` what each view sees in the `chosen` pages.
    pub(super) fn cull(scope: Scope<'_>, views: &[DrawView<'_>], reaches: &[Reach], chosen: &[u32], seen: &mut [Seen]) {
        let (pages, (boxes, centers)) = (&scope.scene.pages, Zeroable::zeroed());
        let mut visit = Visit::<L> { scope, number: 0, boxes, centers, has_boxes: 0, has_centers: 0, later: Fetch::default() };
        for Seen { slots, materials, depths } in &mut *seen {
            [slots, materials, depths].into_iter().for_each(Vec::clear);
        }
        for (step, number) in chosen.iter().map(|&number| number as usize).enumerate() {
            if let Some(&later) = chosen.get(step + 2 * AHEAD) {
                prefetch(&pages[later as usize].boxes);
                prefetch(&pages[later as usize].groups[0]);
                prefetch(&pages[later as usize].seats.used);
            }
            if let Some(later) = chosen.get(step + AHEAD).map(|&later| &pages[later as usize]) {
                visit.later.turn_to(later, groups_of(later.seats.used));
            }
            (visit.number, visit.has_boxes, visit.has_centers) = (number, 0, 0);
            for ((view, reach), seen) in views.iter().zip(reaches).zip(&mut *seen) {
                if reach.touched.contains(number) {
                    let is_inside = reach.inside.contains(number);
                    match &view.volume {
                        Volume::Frustum(it) => {
                            apart!(visit.show(view, &Culling(frustum_test(it)), is_inside, seen));
                        }
                        Volume::Cone(cone) => apart!(visit.show(view, cone, is_inside, seen)),
                    }
                }
            }
        }
    }
}
