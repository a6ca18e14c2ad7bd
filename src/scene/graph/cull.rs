//! Finding what each view sees.
//!
//! Each view first marks the pages that it reaches. One sweep of all those then serves every view, so
//! a group is fetched only once, and its boxes are worked out at most once.

use alloc::vec::Vec;
use core::mem::offset_of;

use bytemuck::{Zeroable, must_cast_slice};
use swathe_scalar::shared::{FrustumTest, frustum_test};
use swathe_simd::layout;
use swathe_simd::shared::{prefetch, rank};

use super::fetch::{BLOCK, CACHED, Fetch};
use super::page::{Group, NO_MESH, Page, SEATS, Slot, all_seats_of, groups_of, lanes_in, seats_of};
use super::query::Scope;
use super::regions::{apart, sort_out};
use super::view::{DrawView, Order, Volume};
use crate::engine::dispatched;
use crate::lanes::{AabbxN, Mat3xN};
use crate::spatial::bits::{LANES, lanes_of, store_integers};
use crate::spatial::probes::Region;
use crate::spatial::walk::{Boxes, Branch, Verdict, Visitor};
use crate::{IntLanes, LaneMask, Lanes, Mask, Vec3xN};

/// How many pages ahead the sweep asks for groups.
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

/// Marks the slot of an instance whose world transform is a reflection.
pub(super) const MIRRORED: u32 = 1 << 31;

/// What a view sees in some pages, as columns. They have room to spare past `len`.
#[derive(Clone, Default)]
pub(super) struct Seen {
    pub(super) len: usize,
    pub(super) slots: Vec<u32>,
    /// Each is a mesh times the number of levels, plus a level.
    pub(super) materials: Vec<u32>,
    /// Their ranks, if the view sorts by them.
    pub(super) depths: Vec<u32>,
}

/// The world transforms, boxes and meshes of a later page.
type Later<'a> = Fetch<'a, { offset_of!(Group, world) }, { offset_of!(Group, indices) }>;

/// What every view needs of a page's groups, as far as any has asked.
struct Placed<L: Lanes> {
    centers: [Vec3xN<L>; LANES],
    /// With their marks.
    slots: [L::Bits; LANES],
    /// A bit for each group that has these.
    known: u32,
}

impl<L: Lanes> Placed<L> {
    #[inline(always)]
    fn work_out(&mut self, page: &Page, number: usize, groups: u32, later: &mut Later<'_>) {
        for step in lanes_of(groups & !self.known) {
            later.ask();
            let (maps, boxes) = (page.group(step).maps::<L>(), page.group(step).local_boxes::<L>());
            self.centers[step] = maps.transform_point3(boxes.center());
            let Mat3xN { x_axis, y_axis, z_axis } = maps.matrix3;
            let is_mirrored = x_axis.cross(y_axis).dot(z_axis).cmplt(0.0);
            let slots =
                L::Bits::splat(Slot::new(number, step * LANES).0) + layout::lane_indices::<L>();
            self.slots[step] =
                L::Bits::select(is_mirrored, slots | L::Bits::splat(MIRRORED), slots);
            later.ask();
        }
        self.known |= groups;
    }
}

impl Seen {
    /// Adds those in some `seats` of a page that are to be drawn.
    #[inline(always)]
    fn add<L: Lanes>(
        &mut self,
        scope: &Scope<'_>,
        view: &DrawView<'_>,
        number: usize,
        seats: u64,
        placed: &Placed<L>,
        later: &mut Later<'_>,
    ) {
        let (page, first, mut len) = (&scope.scene.pages[number], self.len, 0);
        if self.slots.len() < first + SEATS {
            self.grow();
        }
        let slots = &mut self.slots[first..][..SEATS];
        let materials = &mut self.materials[first..][..SEATS];
        let depths = &mut self.depths[first..][..SEATS];
        // What has no finite box, such as the sky, is the farthest of all.
        let (forward, farthest) = match view.order {
            Order::ByMesh => (None, 0),
            Order::FrontToBack(forward) => (Some(forward), u32::MAX),
            Order::BackToFront(forward) => (Some(-forward), 0),
        };
        for step in lanes_of(groups_of(seats)) {
            later.ask();
            let (group, centers) = (page.group(step), placed.centers[step]);
            let meshes = layout::load::<L>(must_cast_slice(&group.meshes)).to_bits();
            let is_drawn = !meshes.cmpeq(L::Bits::splat(NO_MESH)).bitmask();
            let lanes = scope
                .admitted(group, lanes_in(seats, step) & is_drawn & group.in_layers(view.layers));
            store_integers::<L>(placed.slots[step], &mut slots[len..]);

            later.ask();
            let mut material = meshes;
            if let Some(bands) = view.bands {
                material = meshes * L::Bits::splat(view.levels() as u32)
                    + centers.level_of_detail(bands, view.eye);
            }
            store_integers::<L>(material, &mut materials[len..]);
            if let Some(forward) = forward {
                let depth = rank((centers - view.eye).dot(Vec3xN::splat(forward)));
                store_integers::<L>(depth, &mut depths[len..]);
                lanes_of(lanes_in(page.seats.loose, step))
                    .for_each(|lane| depths[len + lane] = farthest);
            }

            // Most groups are seen whole, and have any free seats at their end.
            let start = len;
            len += lanes.trailing_ones() as usize;
            for from in lanes_of(lanes & (lanes + 1)).map(|lane| start + lane) {
                (slots[len], materials[len], depths[len]) =
                    (slots[from], materials[from], depths[from]);
                len += 1;
            }
        }
        self.len += len;
    }

    #[cold]
    #[inline]
    fn grow(&mut self) {
        for column in [&mut self.slots, &mut self.materials, &mut self.depths] {
            column.resize(column.len() + column.len() / 2 + SEATS, 0);
        }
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

/// The world boxes of a page's groups, as far as any view has needed them.
struct Tested<L: Lanes> {
    boxes: [AabbxN<L>; LANES],
    /// A bit for each group that has its boxes.
    known: u32,
}

impl<L: Lanes> Tested<L> {
    /// Returns which of some solid `seats` a view sees. Each step has a loop of its own over the groups,
    /// which is short enough for the CPU to overlap its rounds.
    #[inline(always)]
    fn seen(
        &mut self,
        page: &Page,
        seats: u64,
        view: &DrawView<'_>,
        region: &impl Region,
        later: &mut Later<'_>,
    ) -> u64 {
        let (touched, inside) = sort_out::<L>(region, &page.boxes, false);
        let touched = view.may_show::<L>(&page.boxes, touched & groups_of(seats));
        let unsure = touched & if view.occlusion.is_some() { !0 } else { !inside };
        for number in lanes_of(unsure & !self.known) {
            later.ask();
            self.boxes[number] = page.group(number).boxes::<L>();
        }
        self.known |= unsure;
        let mut seen = seats & all_seats_of(touched & !unsure);
        for number in lanes_of(unsure) {
            later.ask();
            let mut kept = region.keeps(self.boxes[number]).bitmask() & lanes_in(seats, number);
            if let Some(buffer) = view.occlusion {
                apart!(kept = buffer.shows(self.boxes[number], kept));
            }
            seen |= seats_of(kept, number);
        }
        seen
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

dispatched! {
    /// Makes `seen` what each view sees in the `chosen` pages.
    pub(super) fn cull(scope: Scope<'_>, views: &[DrawView<'_>], reaches: &[Reach], chosen: &[u32], seen: &mut [Seen]) {
        let mut tested = Tested::<L> { boxes: Zeroable::zeroed(), known: 0 };
        let mut placed = Placed::<L> { centers: Zeroable::zeroed(), slots: [L::Bits::splat(0); LANES], known: 0 };
        let at = |step: usize| chosen.get(step).map(|&number| &scope.scene.pages[number as usize]);
        seen.iter_mut().for_each(|seen| seen.len = 0);
        for (step, number) in chosen.iter().map(|&number| number as usize).enumerate() {
            if step % BLOCK == 0 {
                (step + AHEAD..step + AHEAD + BLOCK).map_while(at).for_each(|page| page.touch(page.seats.used));
                for page in (step + AHEAD + BLOCK..step + AHEAD + 2 * BLOCK).map_while(at) {
                    prefetch(&page.groups[0]);
                    prefetch(&page.seats.used);
                }
            }
            let mut later = Later::NOTHING;
            if let Some(page) = at(step + AHEAD).filter(|_| chosen.len() > CACHED) {
                prefetch(&page.boxes);
                later = Later::new(page, groups_of(page.seats.used));
            }
            let page = &scope.scene.pages[number];
            let (solid, loose) = (scope.candidates(page, page.seats.solid), scope.candidates(page, page.seats.loose));
            (tested.known, placed.known) = (0, 0);
            for ((view, reach), seen) in views.iter().zip(reaches).zip(&mut *seen) {
                if !reach.touched.contains(number) {
                    continue;
                }
                let mut seats = solid;
                match &view.volume {
                    _ if reach.inside.contains(number) && view.occlusion.is_none() => {}
                    Volume::Frustum(it) => {
                        apart!(seats = tested.seen(page, solid, view, &Culling(frustum_test(it)), &mut later));
                    }
                    Volume::Cone(cone) => apart!(seats = tested.seen(page, solid, view, cone, &mut later)),
                }
                if seats | loose != 0 {
                    apart!({
                        placed.work_out(page, number, groups_of(seats | loose), &mut later);
                        seen.add::<L>(&scope, view, number, seats | loose, &placed, &mut later);
                    });
                }
            }
            later.finish();
        }
    }
}
