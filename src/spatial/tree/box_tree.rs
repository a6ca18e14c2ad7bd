//! The public tree, and its edits.

use core::marker::PhantomData;

use super::edit::Moved;
use super::nodes::Tree;
use super::shape::TreeBox;
use crate::checks::check_index;
use crate::{Aabb, Aabb2, Flags, Input, Kernels, Mask};

/// An index of boxes of any size, still or moving: for culling, rays and overlaps. Use it as
/// [`AabbTree`] or [`Aabb2Tree`].
///
/// Each query gives just what the brute-force pass gives, on every backend. No query finds an
/// empty box. A box that is infinite or NaN is kept by frusta, and skipped by the other queries.
///
/// The tree keeps its own copy of the boxes, and looks after itself as they move. Queries take
/// `&self`, so threads can share it. It holds up to 2<sup>27</sup> entities.
///
/// ```
/// use swathe::{Aabb, AabbTree, Kernels, Mask, Ray, Vec3};
///
/// let crate_at = |x| Aabb::from_center_half_size(Vec3::X * x, Vec3::ONE);
/// let mut boxes = [10.0, 20.0, 30.0].map(crate_at);
/// let mut tree = AabbTree::new(Kernels::detect(), &boxes);
///
/// boxes[2] = crate_at(9.0);
/// let moved: Mask = [false, false, true].into_iter().collect();
/// tree.update(&boxes, &moved);
///
/// let hit = tree.nearest_hit(&Ray::new(Vec3::ZERO, Vec3::X)?, 100.0).unwrap();
/// assert_eq!((hit.index, hit.distance), (2, 8.0));
/// # Ok::<(), swathe::ShapeError>(())
/// ```
#[doc(alias = "Bvh")]
#[derive(Clone, Copy)]
pub struct BoxTree<B, S = Tree, R = ()> {
    pub(super) scope: S,
    /// The exact test for rays, if there is one.
    pub(super) refine: R,
    pub(super) shape: PhantomData<B>,
}

/// A [`BoxTree`] in 3D.
pub type AabbTree = BoxTree<Aabb>;
/// A [`BoxTree`] in 2D.
pub type Aabb2Tree = BoxTree<Aabb2>;

/// # Building and editing
impl<B: TreeBox> BoxTree<B> {
    /// Builds the tree in which entity `i` has `boxes[i]`. Parallel kernels use threads.
    ///
    /// # Panics
    ///
    /// If there are more than 2<sup>27</sup> boxes.
    #[must_use]
    #[track_caller]
    pub fn new(kernels: Kernels, boxes: impl Input<B>) -> Self {
        let mut scope = Tree::bare(kernels);
        scope.rebuild("AabbTree::new", B::source(boxes.view()));
        Self { scope, refine: (), shape: PhantomData }
    }

    /// Creates a tree with no entities.
    #[must_use]
    pub fn empty(kernels: Kernels) -> Self {
        Self::new(kernels, crate::data::View::from_slice(&[]))
    }

    /// Gives each index its box from a list of any length, and builds the tree again. Entities keep
    /// their layers. Boxes that have only moved need no more than an [`update`](Self::update).
    #[track_caller]
    pub fn rebuild(&mut self, boxes: impl Input<B>) {
        self.scope.rebuild("AabbTree::rebuild", B::source(boxes.view()));
    }

    /// Replaces its kernels, such as by parallel ones. No result changes.
    pub fn set_kernels(&mut self, kernels: Kernels) {
        self.scope.kernels = kernels;
    }

    /// Returns the number of indices, which is the length of the lists that an update takes. It
    /// counts those whose entities were [removed](Self::remove).
    #[must_use]
    pub fn len(&self) -> usize {
        self.scope.slots.len()
    }

    /// Returns whether there are no indices.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Returns an entity's box, or `None` if there is no entity at `index`.
    #[must_use]
    pub fn get(&self, index: usize) -> Option<B> {
        self.scope.get(index).map(B::from_3d)
    }

    /// Gives each entity whose bit is set in `moved` its box from `boxes`, and adds it if it is
    /// new or was removed. No other box is read.
    ///
    /// # Panics
    ///
    /// Before it changes anything, if either argument's length is not the tree's.
    #[doc(alias = "refit")]
    #[track_caller]
    pub fn update(&mut self, boxes: impl Input<B>, moved: &Mask) {
        self.scope.update("AabbTree::update", B::source(boxes.view()), Moved::Mask(moved));
    }

    /// [`update`](Self::update) for a list of indices, in any order, which may repeat.
    ///
    /// # Panics
    ///
    /// Before it changes anything, if the length of `boxes` is not the tree's, or an index is past it.
    #[track_caller]
    pub fn update_indices(&mut self, boxes: impl Input<B>, moved: &[u32]) {
        self.scope.update("AabbTree::update_indices", B::source(boxes.view()), Moved::List(moved));
    }

    /// [`update`](Self::update) for every index, but for those whose entities were [removed](Self::remove).
    ///
    /// Parallel kernels use threads for a tree of more than about 260,000 entities.
    #[track_caller]
    pub fn update_all(&mut self, boxes: impl Input<B>) {
        self.scope.update("AabbTree::update_all", B::source(boxes.view()), Moved::All);
    }

    /// Adds an entity at `index`, or moves the one that is there. An index past the end lengthens
    /// the tree, as [`resize`](Self::resize) does.
    #[doc(alias = "set", alias = "move")]
    #[track_caller]
    pub fn insert(&mut self, index: usize, aabb: B) {
        self.scope.insert(index, aabb.to_3d());
    }

    /// Adds an entity at the end, and returns its index.
    #[track_caller]
    pub fn push(&mut self, aabb: B) -> usize {
        self.insert(self.len(), aabb);
        self.len() - 1
    }

    /// Removes the entity at `index` and returns its box, if there is one. No other index changes.
    pub fn remove(&mut self, index: usize) -> Option<B> {
        self.scope.remove(index).map(B::from_3d)
    }

    /// Like [`remove`](Self::remove), but the last entity then takes the index, as in a `Vec` or a
    /// [`Batch`](crate::Batch).
    ///
    /// # Panics
    ///
    /// If `index` is past the end.
    #[track_caller]
    pub fn swap_remove(&mut self, index: usize) -> Option<B> {
        check_index(index, self.len());
        let (removed, last) = (self.remove(index), self.len() - 1);
        self.swap(index, last);
        self.resize(last);
        removed
    }

    /// Changes the length, as to follow a [`Forest`](crate::Forest)'s. A new index has no entity
    /// until an update gives it a box. Those past the end are removed.
    #[track_caller]
    pub fn resize(&mut self, len: usize) {
        self.scope.resize(len);
    }

    /// `clone_from`, in the memory that it has.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.scope.copy_from(&source.scope);
    }

    pub(crate) fn swap(&mut self, a: usize, b: usize) {
        self.scope.swap(a, b);
    }

    /// Returns the layers at `index`. A new entity is in all of them.
    #[must_use]
    pub fn layers(&self, index: usize) -> Flags {
        self.scope.layers.get(index).map_or(Flags::ALL, |&bits| Flags::from_bits(bits))
    }

    /// Puts one entity in just these layers, for [`in_layers`](Self::in_layers) to choose by.
    ///
    /// # Panics
    ///
    /// If `index` is past the end.
    #[track_caller]
    pub fn set_layers(&mut self, index: usize, layers: impl Into<Flags>) {
        self.scope.set_layers(index, layers.into().to_bits());
    }

    /// [`set_layers`](Self::set_layers) for every entity.
    ///
    /// # Panics
    ///
    /// Before it changes anything, if the length of `layers` is not the tree's.
    #[track_caller]
    pub fn set_all_layers(&mut self, layers: impl Input<u32>) {
        self.scope.set_all_layers(layers.view());
    }
}
