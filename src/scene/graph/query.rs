//! A scene that is up to date, and the ways to narrow its queries.

use core::fmt;
use core::sync::atomic::Ordering::Relaxed;

use super::page::{Group, NO_MESH, Page, Slot};
use super::{NodeId, Scene};
use crate::spatial::bits::{LANES, lanes_of};
use crate::{Aabb, Affine3, Flags};

/// A node of a scene that is up to date, as a filter or an exact test gets it.
#[derive(Clone, Copy)]
pub struct NodeRef<'a> {
    scene: &'a Scene,
    group: &'a Group,
    lane: usize,
}

impl<'a> NodeRef<'a> {
    #[inline]
    pub(super) fn new(scene: &'a Scene, slot: Slot) -> Self {
        Self { scene, group: scene.pages.group(slot), lane: slot.lane() }
    }

    #[inline]
    pub(super) fn index(self) -> u32 {
        self.group.indices[self.lane]
    }

    /// Returns its handle.
    #[inline]
    #[must_use]
    pub fn id(self) -> NodeId {
        self.scene.table.id(self.index())
    }

    /// Returns its world transform.
    #[inline]
    #[must_use]
    pub fn world(self) -> Affine3 {
        self.group.world[self.lane]
    }

    /// Returns its box in its own space.
    #[inline]
    #[must_use]
    pub fn bounds(self) -> Aabb {
        self.group.local_boxes.lane(self.lane)
    }

    /// Returns its box in the world.
    #[inline]
    #[must_use]
    pub fn world_bounds(self) -> Aabb {
        self.world().transform_aabb(self.bounds())
    }

    /// Returns its mesh, if it has one.
    #[inline]
    #[must_use]
    pub fn mesh(self) -> Option<u32> {
        Some(self.group.meshes[self.lane]).filter(|&mesh| mesh != NO_MESH)
    }

    /// Returns its layers.
    #[inline]
    #[must_use]
    pub fn layers(self) -> Flags {
        Flags::from_bits(self.group.layers[self.lane])
    }

    /// Returns your own number for it.
    #[inline]
    #[must_use]
    pub fn user(self) -> u64 {
        self.group.users[self.lane]
    }
}

impl fmt::Debug for NodeRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("NodeRef").field(&self.id()).finish()
    }
}

/// What narrows a [`SceneQuery`]. A function takes any query as `&SceneQuery<'_, impl NodeFilter>`.
pub trait NodeFilter {
    #[doc(hidden)]
    fn admits(&self, node: NodeRef<'_>) -> bool;
}

impl<F: Fn(NodeRef<'_>) -> bool> NodeFilter for F {
    fn admits(&self, node: NodeRef<'_>) -> bool {
        self(node)
    }
}

impl<Earlier: NodeFilter, F: NodeFilter> NodeFilter for (Option<Earlier>, F) {
    fn admits(&self, node: NodeRef<'_>) -> bool {
        self.0.as_ref().is_none_or(|earlier| earlier.admits(node)) && self.1.admits(node)
    }
}

type Narrower<'a, F, A> = SceneQuery<'a, (Option<F>, A)>;

/// A [`Scene`] that is up to date, from [`Scene::update`]. It answers queries and makes draw lists,
/// and threads can share it.
///
/// Each query gives just what a test of every node's world box gives. It skips the nodes that are
/// hidden, and those whose boxes are empty. A box that is infinite or NaN is kept by frusta and by
/// views, and skipped by all else.
///
/// ```
/// # use swathe::{Aabb, Flags, Kernels, Node, Scene, Transform, Vec3};
/// const ENEMIES: Flags = Flags::bit(3);
/// let mut scene = Scene::new(Kernels::detect());
/// let orc = |x| Node::new(Transform::from_xyz(x, 0.0, 0.0)).with_bounds(Aabb::new(-Vec3::ONE, Vec3::ONE));
/// let [me, dead, other] = [0.0, 5.0, 9.0].map(|x| scene.spawn(orc(x).with_layers(ENEMIES).with_user(1)).unwrap());
/// scene.set_user(dead, 0)?;
///
/// let living = scene.update().in_layers(ENEMIES).except(me).filtered(|node| node.user() > 0);
/// assert_eq!(living.nearest(Vec3::ZERO, 50.0).unwrap().node, other);
/// # Ok::<(), swathe::SceneError>(())
/// ```
#[derive(Clone, Copy)]
pub struct SceneQuery<'a, F = fn(NodeRef<'_>) -> bool> {
    pub(super) scene: &'a Scene,
    /// `None` until a filter is added, which spares the calls.
    filter: Option<F>,
    choice: Choice,
}

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) layers: Option<u32>,
    has_hidden: bool,
    pub(super) is_ordered: bool,
}

impl<'a> SceneQuery<'a> {
    #[inline]
    pub(super) fn new(scene: &'a Scene) -> Self {
        Self {
            scene,
            filter: None,
            choice: Choice { layers: None, has_hidden: false, is_ordered: true },
        }
    }
}

/// # Narrowing a query
///
/// These can be chained, and hold for draw lists too.
impl<'a, F: NodeFilter> SceneQuery<'a, F> {
    /// Returns the scene, to read.
    #[must_use]
    pub fn scene(&self) -> &'a Scene {
        self.scene
    }

    /// Looks only at the nodes that `accept` takes. It is asked only about those whose boxes the
    /// query reaches, so it can also be the exact test of a region.
    #[must_use]
    pub fn filtered<A: Fn(NodeRef<'_>) -> bool>(self, accept: A) -> Narrower<'a, F, A> {
        SceneQuery { scene: self.scene, filter: Some((self.filter, accept)), choice: self.choice }
    }

    /// Looks only at the nodes that are in at least one of the `wanted` layers. It skips the parts of
    /// the scene that have none.
    #[doc(alias = "LayerMask")]
    #[must_use]
    pub fn in_layers<W: Into<Flags>>(
        self,
        wanted: W,
    ) -> Narrower<'a, F, impl NodeFilter + Copy + use<F, W>> {
        let (wanted, earlier) = (wanted.into(), self.choice.layers);
        let choice = Choice { layers: Some(wanted.to_bits()), ..self.choice };
        // Layers that were chosen before become part of the filter.
        let has_filter = self.filter.is_some() || earlier.is_some();
        let query =
            self.filtered(move |node| earlier.is_none_or(|it| node.layers().to_bits() & it != 0));
        SceneQuery { scene: query.scene, filter: query.filter.filter(|_| has_filter), choice }
    }

    /// Leaves out one node, such as the one that is shooting or looking.
    #[must_use]
    pub fn except(self, node: NodeId) -> Narrower<'a, F, impl NodeFilter + Copy + use<F>> {
        self.filtered(move |other| other.index() != node.index || other.id() != node)
    }

    /// Looks at hidden nodes too, as an editor may.
    #[must_use]
    pub fn including_hidden(self) -> Self {
        Self { choice: Choice { has_hidden: true, ..self.choice }, ..self }
    }

    /// Leaves lists and pairs unsorted, which saves time if you sort them anyway. Their order then
    /// depends on the edits so far, so a game that is saved and loaded may see another.
    #[doc(alias = "unordered", alias = "unsorted")]
    #[must_use]
    pub fn in_any_order(self) -> Self {
        Self { choice: Choice { is_ordered: false, ..self.choice }, ..self }
    }

    /// Returns the scope of a search, which tells the scene that its index is needed.
    pub(super) fn scope(&self) -> Scope<'_> {
        let was_searched = &self.scene.upkeep.was_searched;
        // Threads that only read the flag share its cache line in peace.
        if !was_searched.load(Relaxed) {
            was_searched.store(true, Relaxed);
        }
        self.scope_of_views()
    }

    pub(super) fn scope_of_views(&self) -> Scope<'_> {
        Scope {
            scene: self.scene,
            filter: self.filter.as_ref().map(|it| it as _),
            choice: self.choice,
        }
    }
}

impl<F> fmt::Debug for SceneQuery<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SceneQuery").field("scene", self.scene).finish_non_exhaustive()
    }
}

/// A query, whatever the type of its filter.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) scene: &'a Scene,
    filter: Option<&'a dyn NodeFilter>,
    pub(super) choice: Choice,
}

impl Scope<'_> {
    /// Returns which of a page's `seats` may be admitted, without a look at its groups.
    #[inline(always)]
    pub(super) fn candidates(&self, page: &Page, seats: u64) -> u64 {
        match self.choice {
            Choice { layers: Some(layers), .. } if page.layers & layers == 0 => 0,
            Choice { has_hidden: true, .. } => seats,
            _ => seats & page.seats.shown,
        }
    }

    /// Returns which of the candidates in some `lanes` of a group are admitted.
    #[inline(always)]
    pub(super) fn admitted(&self, group: &Group, lanes: u32) -> u32 {
        let lanes = lanes & group.in_layers(self.choice.layers);
        let Some(filter) = self.filter else { return lanes };
        let admits = |&lane: &usize| filter.admits(NodeRef { scene: self.scene, group, lane });
        lanes_of(lanes).filter(admits).fold(0, |all, lane| all | 1 << lane)
    }
}

impl Group {
    /// Returns the lanes that are in one of the `wanted` layers, if any are chosen.
    #[inline(always)]
    pub(super) fn in_layers(&self, wanted: Option<u32>) -> u32 {
        let Some(wanted) = wanted else { return u32::MAX };
        (0..LANES).fold(0, |all, lane| all | u32::from(self.layers[lane] & wanted != 0) << lane)
    }
}
