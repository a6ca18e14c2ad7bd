//! Many meshes as one world.

use alloc::vec::Vec;

use super::escape::push_out;
use super::hit::{Hit, Touch};
use super::nodes::{extent, padding};
use super::search::Scope;
use super::touches::{contacts, first_on_ray, first_touch, near_touches, ray_touches};
use super::tri_mesh::TriMesh;
use super::view::MeshScope;
use crate::{Aabb, Capsule, Ray, Sphere, Vec3, math};

/// A line of sight is searched for this many times its length, since distances along it are rounded.
const OVERSHOOT: f32 = 1.001;

/// Meshes that are queried as one, and that a [`Walker`](crate::Walker) moves through.
///
/// A level is a [`TriMesh`] or a view of one, a slice, an array or a `Vec` of them, or
/// [a tree of them](crate::spatial::BoxTree::of_meshes). Its queries are those of [`TriMesh`], and
/// [`Hit::mesh`] says which mesh was met. Of equal distances, the lowest mesh wins.
/// [`LevelBatches`](super::LevelBatches) has their forms for many at once.
///
/// ```
/// # use swathe::{Affine3, Kernels, Level, TriMesh, Vec3};
/// let sail = TriMesh::new(Kernels::detect(), &Vec3::AXES, &[[0, 1, 2]])?;
/// let fleet = [0.0, 10.0, 20.0].map(|x| sail.placed(Affine3::from_translation(Vec3::X * x)));
/// assert_eq!(fleet.closest_point(Vec3::X * 12.0, 5.0).unwrap().mesh, 1);
/// # Ok::<(), swathe::MeshError>(())
/// ```
pub trait Level {
    /// Gives `visit` each mesh that may reach into `vicinity`, in any order. More do no harm.
    ///
    /// Write this to make a level of an index of your own.
    fn meshes_near(&self, vicinity: &Vicinity, visit: &mut Visit<'_>);

    /// [`TriMesh::cast_ray`] on all the meshes.
    #[inline]
    fn cast_ray(&self, ray: &Ray, max_distance: f32) -> Option<Hit> {
        first_on_ray(self, ray, max_distance).map(|touch| touch.to_hit_of(ray))
    }

    /// [`TriMesh::any_hit`] on all the meshes.
    #[inline]
    fn any_hit(&self, ray: &Ray, max_distance: f32) -> bool {
        let mut is_hit = false;
        ray_touches(self, ray, max_distance, |_, limit| (is_hit, *limit) = (true, -1.0));
        is_hit
    }

    /// [`TriMesh::any_hit_between`] on all the meshes.
    #[inline]
    fn any_hit_between(&self, from: Vec3, to: Vec3) -> bool {
        // A ray is most exact where it starts, so it starts at the end whose coordinates are finer.
        let rank = |end: Vec3| (end.abs().max_element(), end.to_array());
        let (from, to) = if rank(to) < rank(from) { (to, from) } else { (from, to) };
        let Ok(ray) = Ray::from_points(from, to) else { return false };
        let (length, mut is_hit) = (from.distance(to), false);
        ray_touches(self, &ray, length * OVERSHOOT, |touch, limit| {
            if touch.separates(from, to, length) {
                (is_hit, *limit) = (true, -1.0);
            }
        });
        is_hit
    }

    /// [`TriMesh::all_hits`] on all the meshes.
    #[inline]
    fn all_hits(&self, ray: &Ray, max_distance: f32, hits: &mut Vec<Hit>) {
        hits.clear();
        ray_touches(self, ray, max_distance, |touch, _| hits.push(touch.to_hit_of(ray)));
        sort(hits);
    }

    /// [`TriMesh::cast_sphere`] on all the meshes.
    #[inline]
    fn cast_sphere(&self, sphere: Sphere, direction: Vec3, max_distance: f32) -> Option<Hit> {
        self.cast_capsule(sphere.into(), direction, max_distance)
    }

    /// [`TriMesh::cast_capsule`] on all the meshes.
    #[inline]
    fn cast_capsule(&self, capsule: Capsule, direction: Vec3, max_distance: f32) -> Option<Hit> {
        first_touch(self, capsule, direction, max_distance, |_| true).map(Touch::to_hit)
    }

    /// [`TriMesh::closest_point`] on all the meshes.
    #[inline]
    fn closest_point(&self, point: Vec3, max_distance: f32) -> Option<Hit> {
        let mut best = None;
        near_touches(self, point, max_distance, |touch, limit| {
            *limit = touch.found;
            touch.keep_if_least(&mut best, |&distance| distance);
        });
        best.map(|touch| touch.to_hit_near(point))
    }

    /// [`TriMesh::overlaps`] on all the meshes.
    #[inline]
    fn overlaps(&self, capsule: Capsule) -> bool {
        let mut is_touched = false;
        contacts(self, capsule, |_, limit| (is_touched, *limit) = (true, -1.0));
        is_touched
    }

    /// [`TriMesh::contacts`] on all the meshes.
    #[inline]
    fn contacts(&self, capsule: Capsule, hits: &mut Vec<Hit>) {
        hits.clear();
        contacts(self, capsule, |touch, _| hits.push(touch.to_hit()));
        sort(hits);
    }

    /// [`TriMesh::push_out`] on all the meshes.
    #[inline]
    fn push_out(&self, capsule: Capsule) -> Option<Vec3> {
        push_out(self, capsule)
    }
}

#[inline]
fn sort(hits: &mut [Hit]) {
    hits.sort_unstable_by(|a, b| {
        let by_distance = (a.distance + 0.0).total_cmp(&(b.distance + 0.0));
        by_distance.then((a.mesh, a.index).cmp(&(b.mesh, b.index)))
    });
}

/// The part of the world that a query can reach, for [`Level::meshes_near`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vicinity {
    /// The box around the query, where it starts.
    pub(crate) start: Aabb,
    /// How far it moves for a distance of 1, or `None` if it spreads in every direction.
    pub(crate) velocity: Option<Vec3>,
    pub(crate) max_distance: f32,
}

impl Vicinity {
    /// Returns a finite box around it, with room for rounding.
    #[inline]
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        let (Aabb { min, max }, distance) = (self.start, math::min(f32::MAX, self.max_distance));
        let (back, forth) = self
            .velocity
            .map_or((-Vec3::ONE, Vec3::ONE), |it| (it.min(Vec3::ZERO), it.max(Vec3::ZERO)));
        let reached = Aabb::new(min + back * distance, max + forth * distance);
        let Aabb { min, max } = reached.expanded(Vec3::splat(padding(extent(reached))));
        Aabb::new(min.max(Vec3::splat(f32::MIN)), max.min(Vec3::splat(f32::MAX)))
    }
}

/// A query that is under way, for [`Level::meshes_near`].
#[allow(missing_debug_implementations, reason = "it is a closure")]
pub struct Visit<'a> {
    pub(super) search: &'a mut dyn FnMut(usize, Scope<'_>, &mut f32),
    /// The greatest distance that is still of interest.
    pub(crate) limit: f32,
}

impl Visit<'_> {
    /// Runs the query on one mesh, which its hits will know as `number`.
    #[inline]
    pub fn mesh(&mut self, number: usize, mesh: &TriMesh<impl MeshScope>) {
        (self.search)(number, mesh.scope.scope(), &mut self.limit);
    }
}

impl<S: MeshScope> Level for TriMesh<S> {
    #[inline]
    fn meshes_near(&self, _: &Vicinity, visit: &mut Visit<'_>) {
        visit.mesh(0, self);
    }
}

macro_rules! lists {
    ($([$($generics:tt)*] $list:ty),+) => {$(
        impl<S: MeshScope, $($generics)*> Level for $list {
            #[inline]
            fn meshes_near(&self, _: &Vicinity, visit: &mut Visit<'_>) {
                self.iter().enumerate().for_each(|(number, mesh)| visit.mesh(number, mesh));
            }
        }
    )+};
}

lists!([] [TriMesh<S>], [const N: usize] [TriMesh<S>; N], [] Vec<TriMesh<S>>);
