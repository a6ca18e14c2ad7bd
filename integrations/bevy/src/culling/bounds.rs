//! The entities' boxes in the world, and a tree of them for as long as that pays.
//!
//! The boxes lie as Bevy's rows do. A tree spares each view a scan of them all, but has to be told
//! of every move. So the costs of both ways are estimated in each frame. Once the way in use has
//! wasted more than two builds of the tree would take, the other takes over. Both find the same
//! entities. A game's own query needs the tree: it builds it if need be, and clears the account.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use bevy_camera::primitives::Aabb;
use bevy_ecs::entity::Entity;
use bevy_transform::components::GlobalTransform;
use swathe::{AabbTree, Field};

use crate::convert::vector;
use crate::tables::{Place, Roster, STRETCH, set_len};
use crate::threads::Pool;

/// How much a box is widened, as a share of its coordinates: several times the rounding in Bevy's
/// test of a box against a plane. What a search finds wholly on one side, Bevy does too.
const SLACK: f32 = 1e-6;

// The costs for one box, in units of scanning it for one view.
const MOVING: u64 = 30;
const BUILDING: u64 = 80;
/// Finding a place in the tree for a box that is new or has jumped, or taking one out.
const PLACING: u64 = 250;

/// With this many boxes for each that a view may cull, a search would mostly find the others.
const MOSTLY_UNCULLED: usize = 16;

/// A box has jumped if it has gone this many times its size.
const JUMP: f32 = 4.0;
/// One row in this many is checked for a jump.
const SAMPLED: usize = 16;

pub(super) struct Bounds {
    /// By table and row. An entity with no box has an empty one.
    pub(super) tables: Vec<Vec<swathe::Aabb>>,
    /// The tables whose entities a view may cull, and whether they are better scanned.
    pub(super) culled: Vec<usize>,
    are_few_culled: bool,
    tree: OnceLock<AabbTree>,
    /// What the way in use has cost more than the other would have.
    waste: u64,
    /// The views that have searched since the last update, and whether the game has.
    views: AtomicUsize,
    is_queried: AtomicBool,
}

impl Default for Bounds {
    fn default() -> Self {
        let tree = OnceLock::from(AabbTree::empty(Pool::Compute.kernels()));
        let (views, is_queried) = Default::default();
        Self {
            tables: vec![],
            culled: vec![],
            are_few_culled: false,
            tree,
            waste: 0,
            views,
            is_queried,
        }
    }
}

#[inline]
pub(super) fn world_box(aabb: &Aabb, global: &GlobalTransform) -> swathe::Aabb {
    let affine = global.affine();
    let center = affine.transform_point3a(aabb.center);
    let half = affine.matrix3.abs() * aabb.half_extents.abs();
    let half = half + (center.abs() + half) * SLACK;
    swathe::Aabb { min: vector(center - half), max: vector(center + half) }
}

/// What one thread has moved.
// Threads write to neighbouring ones, so each has its own cache lines.
#[repr(align(128))]
#[derive(Default)]
pub(super) struct Moves {
    /// They are listed only while there is a tree.
    indices: Vec<u32>,
    count: u64,
    jumps: u64,
}

/// Some rows of a table, for one thread to move.
pub(super) struct Stretch<'a> {
    pub(super) table: usize,
    first_row: usize,
    boxes: &'a mut [swathe::Aabb],
    has_tree: bool,
}

impl Stretch<'_> {
    pub(super) fn rows(&self) -> Range<usize> {
        self.first_row..self.first_row + self.boxes.len()
    }

    /// Moves the box at a position in the stretch.
    #[inline]
    pub(super) fn shift(
        &mut self,
        at: usize,
        entity: Entity,
        new: swathe::Aabb,
        moves: &mut Moves,
    ) {
        let old = &mut self.boxes[at];
        if at.is_multiple_of(SAMPLED) {
            let step = (new.min - old.min).abs().max_element();
            moves.jumps += SAMPLED as u64 * u64::from(step > JUMP * new.size().max_element());
        }
        *old = new;
        moves.count += 1;
        if self.has_tree {
            moves.indices.push(entity.index_u32());
        }
    }
}

impl Bounds {
    /// Returns the tree for a view to search, unless there is none or a scan is quicker.
    pub(super) fn tree_for_view(&self) -> Option<&AabbTree> {
        self.views.fetch_add(1, Relaxed);
        self.tree.get().filter(|_| !self.are_few_culled)
    }

    pub(super) fn tree_for_game(&self, roster: &Roster) -> &AabbTree {
        // Many threads may query at once, and a needless store would have them fight over the line.
        if !self.is_queried.load(Relaxed) {
            self.is_queried.store(true, Relaxed);
        }
        // A thread that waits in Bevy's pool runs other systems, which could ask for the tree too.
        self.tree.get_or_init(|| self.build(roster, Pool::Alone))
    }

    /// Returns the box at a place, which is empty if that is nowhere.
    #[inline]
    pub(super) fn get(&self, place: Place) -> swathe::Aabb {
        let (table, row) = place.split();
        self.tables.get(table).map_or(swathe::Aabb::EMPTY, |boxes| boxes[row])
    }

    /// Gives its box to an entity that is new to its row.
    pub(super) fn set(&mut self, place: Place, aabb: Option<swathe::Aabb>) {
        let (table, row) = place.split();
        self.tables[table][row] = aabb.unwrap_or(swathe::Aabb::EMPTY);
    }

    /// Gives each table its length, and cuts them all up.
    pub(super) fn stretches(
        &mut self,
        mut lens: impl ExactSizeIterator<Item = usize>,
    ) -> impl Iterator<Item = Stretch<'_>> {
        self.tables.resize_with(self.tables.len().max(lens.len()), Vec::new);
        let has_tree = self.tree.get().is_some();
        self.tables.iter_mut().enumerate().flat_map(move |(table, boxes)| {
            set_len(boxes, lens.next().unwrap_or(0), swathe::Aabb::EMPTY);
            let chunks = boxes.chunks_mut(STRETCH).zip((0..).step_by(STRETCH));
            chunks.map(move |(boxes, first_row)| Stretch { table, first_row, boxes, has_tree })
        })
    }

    /// Ends an update: brings the tree up to date, builds it or drops it.
    pub(super) fn settle(&mut self, roster: &Roster, moves: Vec<Moves>) {
        let culled: usize = self.culled.iter().map(|&table| self.tables[table].len()).sum();
        self.are_few_culled = culled * MOSTLY_UNCULLED < roster.count();
        let building = roster.count() as u64 * BUILDING;
        let edits = (roster.joined.len() + roster.left.len()) as u64 * PLACING;
        let moving = moves.iter().map(|it| it.count * MOVING + it.jumps * PLACING).sum::<u64>();
        let upkeep = (edits + moving).min(building);
        // The extra view breaks a tie in favour of the tree, which the game may want at any time.
        let scanning = (culled * (std::mem::take(self.views.get_mut()) + 1)) as u64;

        let tree = self.tree.take();
        let (own, other) = if tree.is_some() { (upkeep, scanning) } else { (scanning, upkeep) };
        let is_queried = std::mem::take(self.is_queried.get_mut());
        self.waste = if is_queried { 0 } else { (self.waste + own).saturating_sub(other) };
        let switches = self.waste > 2 * building;
        if switches {
            self.waste = 0;
        }
        if tree.is_some() != switches {
            self.tree = OnceLock::from(match tree.filter(|_| edits <= building) {
                Some(tree) => self.updated(tree, roster, moves),
                None => self.build(roster, Pool::Compute),
            });
        }
    }

    fn build(&self, roster: &Roster, pool: Pool) -> AabbTree {
        let mut tree = AabbTree::empty(pool.kernels());
        let members = roster.lists.iter().flatten().zip(self.tables.iter().flatten());
        let members = members.filter(|(_, aabb)| **aabb != swathe::Aabb::EMPTY);
        self.tell(&mut tree, roster, &Vec::from_iter(members.map(|(it, _)| it.index_u32())));
        tree.set_kernels(Pool::Compute.kernels());
        tree
    }

    fn updated(&self, mut tree: AabbTree, roster: &Roster, moves: Vec<Moves>) -> AabbTree {
        let mut moved = Vec::new();
        moves.into_iter().for_each(|mut it| moved.append(&mut it.indices));
        for &index in roster.left.iter().chain(&roster.joined).chain(&roster.reshaped) {
            match self.get(roster.places[index as usize]) {
                aabb if aabb == swathe::Aabb::EMPTY => _ = tree.remove(index as usize),
                aabb if tree.get(index as usize) == Some(aabb) => {}
                _ => moved.push(index),
            }
        }
        self.tell(&mut tree, roster, &moved);
        tree
    }

    fn tell(&self, tree: &mut AabbTree, roster: &Roster, indices: &[u32]) {
        tree.resize(roster.len());
        tree.update_indices(Field::new(&roster.places, |&place| self.get(place)), indices);
    }
}
