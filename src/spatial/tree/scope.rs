//! Narrowing a tree's queries to some of its entities, or to their own shapes.

use core::fmt;
use core::marker::PhantomData;

use super::box_tree::BoxTree;
use super::nodes::Tree;
use super::shape::TreeBox;
use super::visitors::{Filter, Scope};
use crate::Flags;

/// What the queries of a [`BoxTree`] look at: a whole tree, or a [`Narrowed`] one. A function takes
/// either as `&BoxTree<Aabb, impl TreeScope>`.
pub trait TreeScope {
    #[doc(hidden)]
    fn scope(&self) -> Scope<'_>;
}

impl TreeScope for Tree {
    #[inline]
    fn scope(&self) -> Scope<'_> {
        Scope::whole(self)
    }
}

/// Marks a [`BoxTree`] that borrows another, and [narrows its queries](BoxTree#narrowing-a-query).
#[derive(Clone, Copy, Debug)]
pub struct Narrowed<'a, F> {
    tree: &'a Tree,
    /// `None` until a filter is added, which spares the calls.
    filter: Option<F>,
    layers: Option<u32>,
    is_ordered: bool,
}

impl<F: Filter> TreeScope for Narrowed<'_, F> {
    #[inline]
    fn scope(&self) -> Scope<'_> {
        let Self { tree, layers, is_ordered, .. } = *self;
        Scope { tree, filter: self.filter.as_ref().map(|it| it as _), layers, is_ordered }
    }
}

impl<F: Fn(usize) -> bool> Filter for F {
    fn admits(&self, entity: u32) -> bool {
        self(entity as usize)
    }
}

impl<Earlier: Filter, F: Filter> Filter for (Option<Earlier>, F) {
    fn admits(&self, entity: u32) -> bool {
        self.0.as_ref().is_none_or(|earlier| earlier.admits(entity)) && self.1.admits(entity)
    }
}

/// The type of a filter that is not there.
type All = fn(usize) -> bool;
type Narrow<'a, B, F = All, R = ()> = BoxTree<B, Narrowed<'a, F>, R>;

/// An entity whose box a ray may hit, for [`refined`](BoxTree::refined) to settle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate<R = crate::Ray> {
    /// The entity.
    pub index: usize,
    /// The ray that is being cast.
    pub ray: R,
    /// The ray's position in a batch, or 0 if it is cast alone.
    pub ray_index: usize,
}

/// # Narrowing a query
///
/// Each of these borrows the tree, and returns one to query in its place. They can be chained.
impl<B: TreeBox> BoxTree<B> {
    /// Looks only at the entities that `accept` takes. It is asked only about those whose boxes the
    /// query reaches, so it can also be the exact test of a region.
    ///
    /// ```
    /// # use swathe::{AabbTree, Kernels, Sphere, Vec3};
    /// let balls = [Vec3::ONE, Vec3::X].map(|center| Sphere::new(center * 1.4, 1.0));
    /// let tree = AabbTree::new(Kernels::detect(), &balls.map(Sphere::bounds));
    /// let (blast, mut hurt) = (Sphere::new(Vec3::ZERO, 1.0), Vec::new());
    /// tree.filtered(|index| balls[index].overlaps(blast)).in_sphere(&blast, &mut hurt);
    /// assert_eq!(hurt, [1]);
    /// ```
    #[must_use]
    pub fn filtered<F: Fn(usize) -> bool>(&self, accept: F) -> Narrow<'_, B, (Option<All>, F)> {
        self.borrowed().filtered(accept)
    }

    /// Looks only at the entities that are in at least one of the `wanted` layers, as
    /// [`in_any_layer`](crate::Kernels::in_any_layer) does. It skips the branches that have none.
    #[doc(alias = "LayerMask")]
    #[must_use]
    pub fn in_layers(&self, wanted: impl Into<Flags>) -> Narrow<'_, B, impl Filter + Copy> {
        self.borrowed().in_layers(wanted)
    }

    /// Leaves out one entity, such as the one that is shooting or looking.
    #[must_use]
    pub fn except(&self, index: usize) -> Narrow<'_, B, impl Filter + Copy> {
        self.filtered(move |other| other != index)
    }

    /// Leaves lists and pairs unsorted, which saves time if you sort them anyway. Their order then
    /// depends on the edits so far and on the threads, so a game that is saved and loaded may see another.
    #[doc(alias = "unordered", alias = "unsorted")]
    #[must_use]
    pub fn in_any_order(&self) -> Narrow<'_, B> {
        self.borrowed().in_any_order()
    }

    /// Casts rays at the entities' own shapes. `hit` returns the distance to a candidate's shape,
    /// or `None` if the ray misses it or is to pass through.
    ///
    /// Each shape must lie within its box. The result is then that of calling `hit` for every
    /// entity: the tree allows for the rounding in [`Ray`](crate::Ray)'s tests, so no ray slips
    /// between the triangles of a mesh.
    ///
    /// ```
    /// # use swathe::{Aabb, AabbTree, Kernels, Ray, Triangle, Vec3};
    /// let mesh = [Triangle::new(Vec3::X, Vec3::Y, Vec3::Z)];
    /// let boxes = mesh.map(|face| Aabb::from_points([face.a, face.b, face.c]).unwrap());
    /// let tree = AabbTree::new(Kernels::detect(), &boxes);
    /// let faces = tree.refined(|it| it.ray.intersect_triangle(mesh[it.index]));
    /// let up = Ray::new(Vec3::new(0.25, 0.0, 0.25), Vec3::Y)?;
    /// assert_eq!(faces.nearest_hit(&up, 9.0).unwrap().distance, 0.5);
    /// # Ok::<(), swathe::ShapeError>(())
    /// ```
    ///
    /// It has only the queries for rays. For a point, use [`nearest_refined`](Self::nearest_refined).
    ///
    /// ```compile_fail,E0599
    /// # use swathe::{AabbTree, Kernels, Vec3};
    /// AabbTree::empty(Kernels::detect()).refined(|_| None).nearest(Vec3::ZERO, 1.0);
    /// ```
    #[must_use]
    pub fn refined<R: Fn(Candidate<B::Ray>) -> Option<f32>>(
        &self,
        hit: R,
    ) -> Narrow<'_, B, All, R> {
        self.borrowed().refined(hit)
    }

    fn borrowed(&self) -> Narrow<'_, B> {
        let scope = Narrowed { tree: &self.scope, filter: None, layers: None, is_ordered: true };
        BoxTree { scope, refine: (), shape: PhantomData }
    }
}

impl<'a, B: TreeBox, F: Filter, R> Narrow<'a, B, F, R> {
    /// Of the entities that are left, looks only at those that `accept` takes.
    #[must_use]
    pub fn filtered<A: Fn(usize) -> bool>(self, accept: A) -> Narrow<'a, B, (Option<F>, A), R> {
        let Narrowed { tree, filter, layers, is_ordered } = self.scope;
        let scope = Narrowed { tree, filter: Some((filter, accept)), layers, is_ordered };
        BoxTree { scope, refine: self.refine, shape: PhantomData }
    }

    /// Of the entities that are left, looks only at those in the `wanted` layers.
    #[must_use]
    pub fn in_layers(
        mut self,
        wanted: impl Into<Flags>,
    ) -> Narrow<'a, B, (Option<F>, impl Filter + Copy), R> {
        let (tree, wanted) = (self.scope.tree, wanted.into().to_bits());
        self.scope.layers = Some(wanted);
        self.filtered(move |index| tree.layers_of(index as u32) & wanted != 0)
    }

    /// Leaves out one more entity.
    #[must_use]
    pub fn except(self, index: usize) -> Narrow<'a, B, (Option<F>, impl Filter + Copy), R> {
        self.filtered(move |other| other != index)
    }
}

impl<'a, B: TreeBox, F> Narrow<'a, B, F> {
    /// Leaves lists and pairs unsorted.
    #[must_use]
    pub fn in_any_order(self) -> Self {
        Self { scope: Narrowed { is_ordered: false, ..self.scope }, ..self }
    }

    /// Casts rays at the shapes that `hit` tests.
    #[must_use]
    pub fn refined<R: Fn(Candidate<B::Ray>) -> Option<f32>>(self, hit: R) -> Narrow<'a, B, F, R> {
        BoxTree { scope: self.scope, refine: hit, shape: PhantomData }
    }
}

impl<B, S: TreeScope, R> fmt::Debug for BoxTree<B, S, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let len = self.scope.scope().tree.slots.len();
        f.debug_struct("BoxTree").field("len", &len).finish_non_exhaustive()
    }
}
