//! The arithmetic of an update, a page at a time: world transforms, and then boxes.

use core::iter;
use core::mem::offset_of;

use bytemuck::{Zeroable, must_cast_slice};
use swathe_simd::layout;
use swathe_simd::shared::{PaddedAffine3, enclosing, prefetch, prefetch_after};

use super::fetch::{BLOCK, CACHED, Fetch};
use super::page::{Drift, Group, Page, SEATS, groups_of, lanes_in, seats_of};
use super::tidy::{LEASH, MARGIN, extent};
use crate::data::mask::ones_of;
use crate::engine::dispatched;
use crate::lanes::{AabbxN, TransformxN};
use crate::spatial::bits::{LANES, lanes_of};
use crate::{Aabb, Affine3, LaneMask, Lanes, Vec3, Vec3xN};

/// How many pages ahead the sweep asks for whole groups.
const AHEAD: usize = 2;
/// The share of its size by which a page's box in the tree may be too large on each side.
const ROOM: f32 = 0.02;
/// A page is scattered once strays make its box so many times its span.
const STRETCH: f32 = 3.0;

/// The transforms and boxes of a later page.
type Later<'a> = Fetch<'a, 0, { offset_of!(Group, meshes) }>;

/// The world transforms of one page, while they are worked out.
pub(super) struct Maps([PaddedAffine3; SEATS]);

impl Maps {
    #[inline]
    pub(super) fn new() -> Self {
        Self(Zeroable::zeroed())
    }
}

/// Works out the world transforms of the `ready` seats. `above` has those of their parents, for any
/// that are far, in order.
#[inline(always)]
fn place<L: Lanes>(
    page: &mut Page,
    ready: u64,
    above: impl Iterator<Item = Affine3>,
    Maps(maps): &mut Maps,
    later: &mut Later<'_>,
) {
    for group in lanes_of(groups_of(ready)) {
        later.ask();
        let locals: TransformxN<L> =
            layout::load_rows::<L, _>(must_cast_slice(&page.group(group).locals));
        PaddedAffine3::store(&locals.to_affine3(), &mut maps[group * LANES..][..LANES]);
    }
    for (seat, parent) in ones_of(ready & page.seats.far).zip(above) {
        maps[seat % SEATS] = PaddedAffine3::from(parent).times::<L>(&maps[seat % SEATS]);
    }
    for seat in ones_of(ready & page.seats.members) {
        let parent = page.seats.parent(seat);
        if ready >> parent & 1 == 0 {
            maps[parent] = page.group(parent / LANES).world[parent % LANES].into();
        }
        maps[seat % SEATS] = maps[parent].times::<L>(&maps[seat % SEATS]);
    }
    for group in lanes_of(groups_of(ready)) {
        later.ask();
        // What a free seat holds is never used.
        let lanes = lanes_in(ready | !page.seats.used, group);
        let (world, maps) = (&mut page.group_mut(group).world, &maps[group * LANES..][..LANES]);
        match lanes {
            0xff => world.iter_mut().zip(maps).for_each(|(world, map)| *world = map.unpadded()),
            _ => lanes_of(lanes).for_each(|lane| world[lane] = maps[lane].unpadded()),
        }
    }
    page.seats.dirty &= !ready;
    page.seats.moved |= ready;
    page.stale |= groups_of(ready) as u8;
}

/// Works out the boxes of the stale groups and of the page. If it `is_watchful`, it marks strays too.
#[inline(always)]
fn refit<L: Lanes>(page: &mut Page, bounds: &mut Aabb, is_watchful: bool, later: &mut Later<'_>) {
    // The nodes of a page with no home are about to leave it.
    if page.stale == 0 || page.seats.dirty != 0 || page.home.is_empty() {
        return;
    }
    let (stale, home) = (core::mem::take(&mut page.stale), page.home);
    let before = page.boxes.load::<L>().min;
    for number in lanes_of(stale.into()) {
        let Some(group) = &page.groups[number] else {
            page.boxes.set(number, Aabb::EMPTY);
            continue;
        };
        later.ask();
        let (maps, seats) = (group.maps::<L>(), &mut page.seats);
        let (boxes, used) =
            (maps.transform_aabb(group.local_boxes::<L>()), lanes_in(seats.used, number));
        // A world box is finite, empty, infinite or NaN in all three axes alike.
        let width = boxes.max.x - boxes.min.x;
        let is_solid = width.abs().cmplt(f32::INFINITY) & L::Mask::from_bitmask(used);
        let loose = used & !(is_solid | width.cmplt(0.0)).bitmask();
        later.ask();
        let others = !seats_of(!0, number);
        seats.solid = seats.solid & others | seats_of(is_solid.bitmask(), number);
        seats.loose = seats.loose & others | seats_of(loose, number);
        page.boxes.set(number, enclosing(AabbxN::select(is_solid, boxes, Aabb::EMPTY.into())));

        later.ask();
        if is_watchful {
            let spots = Vec3xN::select(is_solid, boxes.center(), maps.translation);
            let outside = (Vec3xN::splat(home.min) - spots).max(spots - home.max).max_element();
            let [for_heads, for_all] = [MARGIN, MARGIN + LEASH].map(|share| share * extent(home));
            let heads = outside.cmpgt(for_heads).bitmask() & !lanes_in(seats.members, number);
            seats.strays |= seats_of(heads | outside.cmpgt(for_all).bitmask(), number) & seats.used;
        }
    }

    let exact = page.boxes.enclosing::<L>();
    let size = if exact.is_empty() { 0.0 } else { extent(exact) };
    if page.seats.strays == 0 {
        page.span = size;
    }
    page.drift = if size <= STRETCH * page.span {
        Drift::Compact
    } else if (page.boxes.load::<L>().min - before).abs().max_element().cmpgt(page.span).any() {
        Drift::Jumping
    } else {
        Drift::Scattered
    };

    let holds = |outer: Aabb, inner: Aabb| {
        (0..3).fold(true, |all, axis| {
            all & (outer.min[axis] <= inner.min[axis]) & (inner.max[axis] <= outer.max[axis])
        })
    };
    // The tree can do nothing for a scattered page, so that gets a box which will last.
    let is_compact = page.drift == Drift::Compact;
    let room = Vec3::splat(size * if is_compact { ROOM } else { 1.0 });
    if !holds(*bounds, exact) || is_compact && !holds(exact.expanded(room), *bounds) {
        let roomy = exact.expanded(room * 0.5);
        (*bounds, page.is_outgrown) = (if roomy.is_finite() { roomy } else { exact }, true);
    }
}

impl Page {
    /// Asks for the memory that it takes to work out the `ready` seats, and the boxes.
    #[inline(always)]
    pub(super) fn prefetch_to_place(&self, ready: u64) {
        lanes_of(groups_of(ready)).for_each(|group| prefetch(&self.group(group).locals));
        let groups = (groups_of(ready) | u32::from(self.stale)) & groups_of(self.seats.used);
        lanes_of(groups).for_each(|group| self.group(group).prefetch_boxes());
    }
}

/// What a sweep knows besides its pages.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    /// Whether it marks strays.
    pub(super) is_watchful: bool,
    /// The index of a far parent that is not dirty, and its world transform.
    pub(super) hub: Option<(u32, Affine3)>,
}

impl Sweep {
    /// Returns the dirty seats that need not wait for another page.
    #[inline(always)]
    fn ready(&self, page: &Page) -> u64 {
        let knows_hub = self.hub.is_some_and(|(hub, _)| hub == page.hub);
        let waiting =
            page.seats.dirty & page.seats.far & if knows_hub { !page.seats.of_hub } else { !0 };
        page.seats.dirty & !if waiting == 0 { 0 } else { page.seats.spread(waiting) }
    }
}

dispatched! {
    /// Does all that the `chosen` pages can do alone: all but the families whose heads are far and dirty.
    pub(super) fn sweep(pages: &mut [Page], bounds: &mut [Aabb], chosen: &[u32], first: usize, how: &Sweep) {
        let (maps, at) = (&mut Maps::new(), |step: usize| chosen.get(step).map(|&it| it as usize - first));
        let hub = how.hub.map_or(Affine3::IDENTITY, |hub| hub.1);
        for step in 0..chosen.len() + AHEAD {
            if step % BLOCK == 0 {
                for number in (step + 2 * BLOCK..step + 3 * BLOCK).map_while(at) {
                    prefetch(&pages[number].seats.dirty);
                    prefetch(&pages[number].groups[0]);
                }
            }
            if let Some(number) = at(step + BLOCK / 2) {
                prefetch_after(&pages[number].seats.dirty, 64);
                prefetch(&pages[number].stale);
            }
            // The pages rise, so the one to ask for can be borrowed apart from the one to work on.
            let (earlier, rest) = pages.split_at_mut(at(step).unwrap_or(pages.len()));
            let mut later = Later::NOTHING;
            if let Some(page) = rest.first_mut().filter(|page| page.seats.dirty != 0 || page.stale != 0) {
                prefetch(&page.boxes);
                prefetch(&bounds[earlier.len()]);
                page.seats.dirty = page.seats.spread(page.seats.dirty);
                let ready = groups_of(how.ready(page));
                let only_stale = u32::from(page.stale) & groups_of(page.seats.used) & !ready;
                lanes_of(only_stale).for_each(|group| page.group(group).prefetch_boxes());
                later = Later::new(page, if chosen.len() > CACHED { ready } else { 0 });
            }
            if let Some(number) = step.checked_sub(AHEAD).and_then(at) {
                let page = &mut earlier[number];
                place::<L>(page, how.ready(page), iter::repeat(hub), maps, &mut later);
                refit::<L>(page, &mut bounds[number], how.is_watchful, &mut later);
            }
            later.finish();
        }
    }
}

dispatched! {
    /// Works out the families of some far `heads`, whose parents' world transforms are `above`.
    pub(super) fn place_families(page: &mut Page, bounds: &mut Aabb, heads: u64, above: &[Affine3], maps: &mut Maps) {
        let mut nothing = Later::NOTHING;
        place::<L>(page, page.seats.spread(heads), above.iter().copied(), maps, &mut nothing);
        refit::<L>(page, bounds, true, &mut nothing);
    }
}
