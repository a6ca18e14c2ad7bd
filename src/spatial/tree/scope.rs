//! Narrowing a tree's queries to some of its entities, or to their own shapes.

use core::fmt;
use core::marker::PhantomData;

use super::nodes::{Node, Tree};
use super::{BoxTree, TreeBox};
use crate::Flags;

/// Which entities a query may find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filter {
    layers: Option<u32>,
    /// Entities to leave out, and then [`NOBODY`].
    except: [u32; 4],
}

const NOBODY: u32 = u32::MAX;

impl Filter {
    pub(super) const NONE: Self = Self { layers: None, except: [NOBODY; _] };

    #[inline(always)]
    pub(super) fn has_layers(self) -> bool {
        self.layers.is_some()
    }

    /// Returns whether some entity under a node may pass.
    #[inline(always)]
    pub(super) fn may_admit(self, node: &Node) -> bool {
        self.layers.is_none_or(|wanted| node.layers & wanted != 0)
    }

    #[inline(always)]
    pub(super) fn admits(self, tree: &Tree, entity: u32) -> bool {
        !self.except.contains(&entity)
            && self.layers.is_none_or(|wanted| tree.layers_of(entity) & wanted != 0)
    }
}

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

type NoRefining<B> = fn(Candidate<<B as TreeBox>::Ray>) -> Option<f32>;

/// What the queries of a [`BoxTree`] look at: a whole tree, or a [`Filtered`] one.
///
/// ```
/// # use swathe::{Aabb, AabbTree, spatial::BoxTree, Kernels, Vec3, spatial::TreeScope};
/// fn is_near(tree: &BoxTree<Aabb, impl TreeScope<Aabb>>, point: Vec3) -> bool {
///     tree.nearest(point, 2.0).is_some()
/// }
/// let tree = AabbTree::new(Kernels::detect(), &[Aabb::new(Vec3::ZERO, Vec3::ONE)]);
/// assert!(is_near(&tree, Vec3::X) && !is_near(&tree.except(0), Vec3::X));
/// ```
pub trait TreeScope<B: TreeBox>: Sync {
    #[doc(hidden)]
    fn parts(&self) -> (&Tree, Filter);
    #[doc(hidden)]
    fn refine(&self) -> Option<&impl Fn(Candidate<B::Ray>) -> Option<f32>>;
}

impl<B: TreeBox> TreeScope<B> for Tree {
    #[inline]
    fn parts(&self) -> (&Tree, Filter) {
        (self, Filter::NONE)
    }

    #[inline]
    fn refine(&self) -> Option<&impl Fn(Candidate<B::Ray>) -> Option<f32>> {
        None::<&NoRefining<B>>
    }
}

/// Marks a [`BoxTree`] that borrows another, and narrows its queries. It comes from
/// [`in_layers`](BoxTree::in_layers), [`except`](BoxTree::except) or [`refined`](BoxTree::refined).
#[derive(Clone, Copy)]
pub struct Filtered<'a, F> {
    tree: &'a Tree,
    filter: Filter,
    refine: Option<F>,
}

impl<B: TreeBox, F: Fn(Candidate<B::Ray>) -> Option<f32> + Sync> TreeScope<B> for Filtered<'_, F> {
    #[inline]
    fn parts(&self) -> (&Tree, Filter) {
        (self.tree, self.filter)
    }

    #[inline]
    fn refine(&self) -> Option<&impl Fn(Candidate<B::Ray>) -> Option<f32>> {
        self.refine.as_ref()
    }
}

impl<F> fmt::Debug for Filtered<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Filter { layers, except } = self.filter;
        f.debug_struct("Filtered")
            .field("layers", &layers.map(Flags::from_bits))
            .field("except", &&except[..except.partition_point(|&it| it != NOBODY)])
            .field("is_refined", &self.refine.is_some())
            .finish()
    }
}

/// # Narrowing a query
///
/// Each of these costs nothing, and returns a tree with the same queries. They can be chained.
impl<B: TreeBox> BoxTree<B> {
    /// Looks only at the entities that are in at least one of the `wanted` layers, as
    /// [`in_any_layer`](crate::Kernels::in_any_layer) does.
    ///
    /// ```
    /// # use swathe::{Aabb, AabbTree, Flags, Kernels, Ray, Vec3};
    /// const GLASS: Flags = Flags::bit(0);
    /// const STONE: Flags = Flags::bit(1);
    /// let walls = [3.0, 7.0].map(|x| Aabb::from_center_half_size(Vec3::X * x, Vec3::ONE));
    /// let mut tree = AabbTree::new(Kernels::detect(), &walls);
    /// tree.set_all_layers(&[GLASS, STONE]);
    /// let sight = Ray::new(Vec3::ZERO, Vec3::X)?;
    /// assert_eq!(tree.in_layers(!GLASS).nearest_hit(&sight, 99.0).unwrap().distance, 6.0);
    /// # Ok::<(), swathe::ShapeError>(())
    /// ```
    #[doc(alias = "LayerMask")]
    #[must_use]
    pub fn in_layers(&self, wanted: impl Into<Flags>) -> BoxTree<B, Filtered<'_, NoRefining<B>>> {
        self.borrowed().in_layers(wanted)
    }

    /// Leaves out one entity, such as the one that is shooting or looking. Chain up to four.
    #[must_use]
    pub fn except(&self, index: usize) -> BoxTree<B, Filtered<'_, NoRefining<B>>> {
        self.borrowed().except(index)
    }

    /// Casts rays at the entities' own shapes. `hit` returns the distance to a candidate's shape,
    /// or `None` if the ray misses it or is to pass through. Other queries still go by the boxes.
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
    #[must_use]
    pub fn refined<F>(&self, hit: F) -> BoxTree<B, Filtered<'_, F>>
    where
        F: Fn(Candidate<B::Ray>) -> Option<f32> + Sync,
    {
        self.borrowed().refined(hit)
    }

    fn borrowed(&self) -> BoxTree<B, Filtered<'_, NoRefining<B>>> {
        let scope = Filtered { tree: &self.scope, filter: Filter::NONE, refine: None };
        BoxTree { scope, shape: PhantomData }
    }
}

impl<B: TreeBox, F> BoxTree<B, Filtered<'_, F>> {
    /// Looks only at the `wanted` layers.
    ///
    /// # Panics
    ///
    /// If layers were chosen already. Combine the flags first.
    #[must_use]
    #[track_caller]
    pub fn in_layers(mut self, wanted: impl Into<Flags>) -> Self {
        let before = self.scope.filter.layers.replace(wanted.into().to_bits());
        assert!(before.is_none(), "in_layers: layers are chosen already; combine the flags first");
        self
    }

    /// Leaves out one more entity.
    ///
    /// # Panics
    ///
    /// If four are left out already. For more, use layers.
    #[must_use]
    #[track_caller]
    pub fn except(mut self, index: usize) -> Self {
        let room = self.scope.filter.except.iter_mut().find(|entity| **entity == NOBODY);
        *room.expect("except: only four entities can be left out; use layers") =
            index.try_into().unwrap_or(NOBODY);
        self
    }
}

impl<'a, B: TreeBox> BoxTree<B, Filtered<'a, NoRefining<B>>> {
    /// Casts rays at the shapes that `hit` tests.
    #[must_use]
    pub fn refined<F>(self, hit: F) -> BoxTree<B, Filtered<'a, F>>
    where
        F: Fn(Candidate<B::Ray>) -> Option<f32> + Sync,
    {
        let Filtered { tree, filter, .. } = self.scope;
        BoxTree { scope: Filtered { tree, filter, refine: Some(hit) }, shape: PhantomData }
    }
}
