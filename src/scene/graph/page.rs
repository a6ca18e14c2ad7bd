//! Up to 64 nodes that are near each other.
//!
//! A page has 64 *seats*, in eight *groups* that each fill the lanes once. Only a group with a node in it
//! takes memory. A node's world box is not kept: it is quicker to work out than to fetch.
//!
//! A node whose parent has an earlier seat in the same page is a *member* of that one's *family*, so
//! one sweep of the seats works out whole families. Any other child is *far* from its parent.

use alloc::boxed::Box;
use alloc::vec::Vec;

use bytemuck::{Zeroable, must_cast_slice};
use swathe_simd::layout;
use swathe_simd::shared::{components, prefetch};

use crate::data::mask::ones_of;
use crate::lanes::{Aabbx8, AabbxN};
use crate::spatial::bits::LANES;
use crate::spatial::walk::Boxes;
use crate::{Aabb, Affine3, Affine3xN, Lanes, Transform, Vec3};

pub(super) const SEATS: usize = 64;
pub(super) const NO_MESH: u32 = u32::MAX;

/// A page and a seat in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Slot(pub(super) u32);

impl Slot {
    #[inline(always)]
    pub(super) fn new(page: usize, seat: usize) -> Self {
        Self((page * SEATS + seat) as u32)
    }

    #[inline(always)]
    pub(super) fn page(self) -> usize {
        self.0 as usize / SEATS
    }

    #[inline(always)]
    pub(super) fn seat(self) -> usize {
        self.0 as usize % SEATS
    }

    #[inline(always)]
    pub(super) fn lane(self) -> usize {
        self.0 as usize % LANES
    }

    #[inline(always)]
    pub(super) fn bit(self) -> u64 {
        1 << self.seat()
    }
}

/// Returns the last seat of each group that has one of `seats`.
#[inline(always)]
fn tops_of(seats: u64) -> u64 {
    const LOW_SEVEN: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    // The sum carries into the top bit of each byte that has another set.
    (((seats & LOW_SEVEN) + LOW_SEVEN) | seats) & !LOW_SEVEN
}

/// Returns a bit for each group that has one of `seats`. The product gathers them in the top byte.
#[inline(always)]
pub(super) fn groups_of(seats: u64) -> u32 {
    (tops_of(seats).wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32
}

/// Returns the bits of `seats` that are for one group.
#[inline(always)]
pub(super) fn lanes_in(seats: u64, group: usize) -> u32 {
    u32::from((seats >> (group * LANES)) as u8)
}

/// Returns all the seats of some groups.
#[inline(always)]
pub(super) fn all_seats_of(groups: u32) -> u64 {
    // Each byte gets a copy of the bits, and keeps its own.
    let own = (u64::from(groups as u8) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
    (tops_of(own) >> 7) * 0xff
}

/// The inverse of [`lanes_in`].
#[inline(always)]
pub(super) fn seats_of(lanes: u32, group: usize) -> u64 {
    u64::from(lanes as u8) << (group * LANES)
}

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Group {
    pub(super) locals: [Transform; LANES],
    pub(super) world: [Affine3; LANES],
    pub(super) local_boxes: Aabbx8,
    pub(super) meshes: [u32; LANES],
    pub(super) indices: [u32; LANES],
    pub(super) layers: [u32; LANES],
    pub(super) users: [u64; LANES],
}

impl Group {
    #[inline(always)]
    pub(super) fn maps<L: Lanes>(&self) -> Affine3xN<L> {
        layout::load_rows::<L, _>(must_cast_slice(&self.world))
    }

    #[inline(always)]
    pub(super) fn local_boxes<L: Lanes>(&self) -> AabbxN<L> {
        layout::load_packets::<L, _>(components(&self.local_boxes))
    }

    /// Works out the world boxes.
    #[inline(always)]
    pub(super) fn boxes<L: Lanes>(&self) -> AabbxN<L> {
        self.maps::<L>().transform_aabb(self.local_boxes::<L>())
    }

    #[inline(always)]
    pub(super) fn prefetch_boxes(&self) {
        prefetch(&self.world);
        prefetch(&self.local_boxes);
    }
}

/// Groups that no page has at the moment.
#[derive(Default)]
#[allow(clippy::vec_box, reason = "the boxes go to pages")]
pub(super) struct Spares(pub(super) Vec<Box<Group>>);

impl Spares {
    #[inline]
    pub(super) fn take(&mut self) -> Box<Group> {
        self.0.iter().nth_back(1).inspect(|next| prefetch::<Group>(next));
        self.0.pop().unwrap_or_else(|| {
            let (locals, world, local_boxes, meshes, indices, layers, users) = Zeroable::zeroed();
            Box::new(Group { locals, world, local_boxes, meshes, indices, layers, users })
        })
    }
}

/// All that a page has of one node, on its way to a seat.
#[derive(Clone, Copy)]
pub(super) struct Record {
    pub(super) local: Transform,
    pub(super) world: Affine3,
    pub(super) local_box: Aabb,
    pub(super) mesh: u32,
    pub(super) index: u32,
    pub(super) layers: u32,
    pub(super) user: u64,
    pub(super) is_shown: bool,
    pub(super) has_moved: bool,
}

impl Record {
    /// Returns the finite point that says which page suits it.
    #[inline]
    pub(super) fn spot(&self) -> Vec3 {
        let spots = [self.world.transform_point3(self.local_box.center()), self.world.translation];
        spots.into_iter().find(|spot| spot.is_finite()).unwrap_or(Vec3::ZERO)
    }
}

/// What a page knows of its seats. Each `u64` has a bit for each.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Seats {
    pub(super) used: u64,
    /// Neither they nor their ancestors are hidden.
    pub(super) shown: u64,
    /// Their world boxes are finite, and not empty.
    pub(super) solid: u64,
    /// Their world boxes are infinite or NaN. Only culling finds those.
    pub(super) loose: u64,
    /// Their world transforms are to be worked out, as are their descendants'.
    pub(super) dirty: u64,
    pub(super) far: u64,
    /// At least every node that has a far child.
    pub(super) exporters: u64,
    pub(super) members: u64,
    /// They have moved since the caller last asked.
    pub(super) moved: u64,
    /// They have left the page's home.
    pub(super) strays: u64,
    /// Those of the far nodes whose parent is the page's `hub`.
    pub(super) of_hub: u64,
    /// The seat of each member's parent.
    pub(super) parents: [u8; SEATS],
}

impl Seats {
    const VACANT: Self = Self {
        used: 0,
        shown: 0,
        solid: 0,
        loose: 0,
        dirty: 0,
        members: 0,
        far: 0,
        exporters: 0,
        moved: 0,
        strays: 0,
        of_hub: 0,
        parents: [0; SEATS],
    };

    /// Returns `tops` with the members that descend from them.
    #[inline(always)]
    pub(super) fn spread(&self, tops: u64) -> u64 {
        if self.used & !self.members & !tops == 0 {
            return self.used;
        }
        let after_first = tops ^ tops.wrapping_neg();
        ones_of(self.members & after_first & !tops)
            .fold(tops, |all, seat| all | (all >> self.parent(seat) & 1) << seat)
    }

    #[inline(always)]
    pub(super) fn parent(&self, member: usize) -> usize {
        usize::from(self.parents[member % SEATS]) % SEATS
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.used.count_ones() as usize
    }

    /// Returns a free seat: after that of `parent` if it can be, and in a group that has memory.
    #[inline]
    pub(super) fn vacancy(&self, parent: Option<usize>) -> usize {
        let later = !self.used & parent.map_or(u64::MAX, |parent| !1 << parent);
        let free = if later == 0 { !self.used } else { later };
        let cheap = free & all_seats_of(groups_of(self.used));
        (if cheap == 0 { free } else { cheap }).trailing_zeros() as usize
    }
}

/// Whether strays have stretched a page to several times its span.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Drift {
    Compact,
    Scattered,
    /// It is scattered, and some of its nodes have jumped in this update.
    Jumping,
}

#[repr(C)]
pub(super) struct Page {
    /// The box around the solid nodes of each group.
    pub(super) boxes: Boxes,
    pub(super) groups: [Option<Box<Group>>; LANES],
    pub(super) seats: Seats,
    /// Where the heads of its families should be. It is empty if all its nodes are to leave.
    pub(super) home: Aabb,
    /// At least every layer that one of its nodes is in.
    pub(super) layers: u32,
    /// The index of one far parent. Under a level's root, it spares most heads a look at the table.
    pub(super) hub: u32,
    /// The extent of its box when it last had no strays.
    pub(super) span: f32,
    pub(super) drift: Drift,
    /// How many nodes have come or gone since it was put in order.
    pub(super) wear: u8,
    /// A bit for each group whose box is to be worked out.
    pub(super) stale: u8,
    /// Whether its box in the tree, or its layers there, must change.
    pub(super) is_outgrown: bool,
}

impl Page {
    pub(super) const EMPTY: Self = Self {
        boxes: Boxes::EMPTY,
        groups: [const { None }; LANES],
        seats: Seats::VACANT,
        home: Aabb::EMPTY,
        layers: 0,
        hub: 0,
        span: f32::INFINITY,
        drift: Drift::Compact,
        wear: 0,
        stale: 0,
        is_outgrown: false,
    };

    #[inline(always)]
    pub(super) fn group(&self, group: usize) -> &Group {
        self.groups[group % LANES].as_deref().expect("a group with a node has memory")
    }

    #[inline(always)]
    pub(super) fn group_mut(&mut self, group: usize) -> &mut Group {
        self.groups[group % LANES].as_deref_mut().expect("a group with a node has memory")
    }

    #[inline]
    pub(super) fn get(&self, seat: usize) -> Record {
        let (group, lane) = (self.group(seat / LANES), seat % LANES);
        Record {
            local: group.locals[lane],
            world: group.world[lane],
            local_box: group.local_boxes.lane(lane),
            mesh: group.meshes[lane],
            index: group.indices[lane],
            layers: group.layers[lane],
            user: group.users[lane],
            is_shown: self.seats.shown >> seat & 1 != 0,
            has_moved: self.seats.moved >> seat & 1 != 0,
        }
    }

    /// Fills a free seat, as if with a root.
    #[inline]
    pub(super) fn put(&mut self, seat: usize, record: &Record, spares: &mut Spares) {
        let group = self.groups[seat / LANES].get_or_insert_with(|| spares.take());
        let (lane, seats) = (seat % LANES, &mut self.seats);
        (group.locals[lane], group.world[lane]) = (record.local, record.world);
        group.local_boxes.set_lane(lane, record.local_box);
        (group.meshes[lane], group.indices[lane]) = (record.mesh, record.index);
        (group.layers[lane], group.users[lane]) = (record.layers, record.user);
        seats.used |= 1 << seat;
        seats.shown |= u64::from(record.is_shown) << seat;
        seats.moved |= u64::from(record.has_moved) << seat;
        self.wear = self.wear.saturating_add(1);
        self.stale |= 1 << (seat / LANES);
        self.add_layers(record.layers);
    }

    #[inline]
    pub(super) fn add_layers(&mut self, layers: u32) {
        self.is_outgrown |= layers & !self.layers != 0;
        self.layers |= layers;
    }

    /// Frees some seats, which leave no members behind. The boxes of groups that are left stay as they are.
    #[inline]
    pub(super) fn remove(&mut self, gone: u64, spares: &mut Spares) {
        let Seats {
            used,
            shown,
            solid,
            loose,
            dirty,
            members,
            far,
            exporters,
            moved,
            strays,
            of_hub,
            ..
        } = &mut self.seats;
        for mask in
            [used, shown, solid, loose, dirty, members, far, exporters, moved, strays, of_hub]
        {
            *mask &= !gone;
        }
        let emptied = groups_of(gone) & !groups_of(self.seats.used);
        self.stale |= emptied as u8;
        self.wear = self.wear.saturating_add(1);
        if emptied != 0 {
            // Spares are taken from the end, so the groups come back in their order.
            for group in (0..LANES).rev().filter(|group| emptied >> group & 1 != 0) {
                spares.0.extend(self.groups[group].take());
            }
        }
    }

    #[inline]
    pub(super) fn copy_from(&mut self, source: &Self, spares: &mut Spares) {
        for (group, source) in self.groups.iter_mut().zip(&source.groups) {
            match source {
                Some(source) => **group.get_or_insert_with(|| spares.take()) = **source,
                None => spares.0.extend(group.take()),
            }
        }
        *self = Self { groups: core::mem::take(&mut self.groups), ..*source };
    }
}
