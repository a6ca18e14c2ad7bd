//! A scene that owns its memory.
//!
//! A node is kept in two places. Its *entry* in the [`table`] stays where its handle points, and
//! has its links to other nodes. Its transforms and its box are in a [`page`], among up to 63 nodes
//! that are near it in space, so that a frame reads little but what it needs. An `AabbTree` holds
//! the box around each page.
//!
//! An edit only sets bits. [`update`] then works out what they name, and [`tidy`] moves nodes to
//! the pages where they now belong. Any node may be in any page, and no result shows which: tidying
//! only saves time, so it can be spread over frames, as [`plan`] decides. Queries walk the tree to
//! pages, and then test eight groups of nodes, or the eight nodes of a group, at once.
//!
//! As in `spatial`, whatever is not generic is `#[inline]`, so that only a game that uses it compiles it.

mod cull;
mod draw;
mod edit;
mod error;
mod families;
mod fetch;
mod lists;
mod meshes;
mod moves;
mod node;
mod order;
mod pack;
mod page;
mod pages;
mod pairs;
mod place;
mod plan;
mod query;
mod rays;
mod read;
mod rebuild;
mod regions;
mod repack;
#[cfg(feature = "serde")]
mod stored;
mod table;
mod tidy;
mod update;
mod view;

use core::fmt;
use core::num::NonZeroU32;
use core::sync::atomic::Ordering::Relaxed;

pub use error::SceneError;
pub use lists::{Draw, DrawLists, Drawn, InstanceBuffer};
pub use meshes::MeshScene;
pub use node::{Node, NodeId, NodeIds};
pub use query::{NodeFilter, NodeRef, SceneQuery};
pub use rays::NodeHit;
pub use view::DrawView;

use self::pages::Pages;
use self::table::Table;
use self::update::Upkeep;
use crate::{DVec3, Kernels};

/// Each thread gets several parts, so that a late one delays a frame little.
const PARTS_FOR_A_THREAD: usize = 4;

/// A scene graph that keeps its own transforms, bounds and spatial index, and makes draw lists.
///
/// Edit it in any order. Queries and draw lists are methods of what [`update`](Self::update)
/// returns, and that borrows the scene, so none can see it half done.
///
/// ```
/// use swathe::{Aabb, Kernels, Node, Ray, Scene, Transform, Vec3};
///
/// let mut scene = Scene::new(Kernels::detect());
/// let hull = Aabb::new(-Vec3::ONE, Vec3::ONE);
/// let tank = scene.spawn(Node::new(Transform::IDENTITY).with_bounds(hull))?;
/// let turret = scene.spawn(Node::new(Transform::from_xyz(0.0, 2.0, 0.0)).with_bounds(hull).with_parent(tank))?;
///
/// scene.set_translation(tank, Vec3::X * 10.0)?;
/// let shot = Ray::new(Vec3::Y * 2.0, Vec3::X)?;
/// assert_eq!(scene.update().nearest_hit(&shot, 100.0).unwrap().node, turret);
///
/// scene.despawn(tank)?;
/// assert!(scene.world(turret).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// World transforms have the bits that a [`Forest`](crate::Forest) gives, and world boxes those of
/// [`Affine3::transform_aabb`](crate::Affine3::transform_aabb). All `f32` coordinates in world space,
/// a root's translation among them, are measured from the [`origin`](Self::origin).
///
/// What a scene returns, the handles of new nodes included, depends only on what it holds. So a
/// clone, or a scene that was saved and loaded, goes on as the first one does. To roll back, use
/// `clone_from`, which reuses memory.
#[doc(alias = "scene graph", alias = "World")]
pub struct Scene {
    kernels: Kernels,
    origin: DVec3,
    /// That of the next node. One count for all indices leaves a free one nothing to remember.
    generation: NonZeroU32,
    table: Table,
    pages: Pages,
    upkeep: Upkeep,
}

impl Scene {
    /// The most nodes that a scene holds.
    pub const MAX_NODES: usize = 1 << 27;
    /// The highest mesh number. With its level of detail, it still fits in a sort key.
    pub const MAX_MESH: u32 = (1 << 24) - 1;

    /// Creates a scene with no nodes. Parallel kernels share updates, draw lists and batches of
    /// rays among threads.
    #[inline]
    #[must_use]
    pub fn new(kernels: Kernels) -> Self {
        Self {
            kernels,
            origin: DVec3::ZERO,
            generation: NonZeroU32::MIN,
            table: Table::default(),
            pages: Pages::new(kernels),
            upkeep: Upkeep::default(),
        }
    }

    /// Replaces its kernels, such as by parallel ones. No result changes.
    #[inline]
    pub fn set_kernels(&mut self, kernels: Kernels) {
        self.kernels = kernels;
        self.pages.tree.set_kernels(kernels.alone());
        self.pages.homes.set_kernels(kernels.alone());
    }
}

impl Default for Scene {
    /// Returns an empty scene with [`Kernels::detect`].
    #[inline]
    fn default() -> Self {
        Self::new(Kernels::detect())
    }
}

impl Clone for Scene {
    #[inline]
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.kernels);
        copy.clone_from(self);
        copy
    }

    #[cfg_attr(not(precompiled), inline)]
    fn clone_from(&mut self, source: &Self) {
        let Self { kernels, origin, generation, table, pages, upkeep } = source;
        self.keeping_track(source, |scene| {
            (scene.kernels, scene.origin, scene.generation) = (*kernels, *origin, *generation);
            scene.table.copy_from(table);
            scene.pages.copy_from(pages);
            scene.upkeep.ledger = upkeep.ledger;
            *scene.upkeep.was_searched.get_mut() = upkeep.was_searched.load(Relaxed);
        });
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut scene = f.debug_struct("Scene");
        scene.field("len", &self.len()).field("origin", &self.origin).finish_non_exhaustive()
    }
}
