//! Many queries in one call.

use alloc::vec::Vec;

use super::hit::Hit;
use super::level::{Level, Vicinity, Visit};
use super::search::Scope;
use super::tri_mesh::TriMesh;
use super::view::MeshScope;
use crate::data::mask::WORD_BITS;
use crate::data::{Element, View};
use crate::spatial::found::answer_each;
use crate::threads::MaybeSync;
use crate::{Aabb, Capsule, Input, Kernels, Mask, Ray, Sphere, Vec3};

/// So many queries are worth waking a thread for.
const PART: usize = 2 * WORD_BITS;

/// Checks that an argument has `len` values or one for all, and returns the kernels to read it with.
#[track_caller]
fn check_input<T: Element>(
    kernels: Kernels,
    name: &str,
    len: usize,
    input: &View<'_, T>,
) -> Kernels {
    crate::checks::check_lengths(name, len, input.len().unwrap_or(len));
    // Threads would only queue for the lock of `Structs`.
    if input.is_direct() { kernels } else { kernels.alone() }
}

/// Where a batch puts its answers.
trait Answers<T> {
    fn len(&self) -> usize;
    fn fill(&mut self, kernels: Kernels, answer: impl Fn(usize, &mut T) + MaybeSync);
}

impl<T: Send> Answers<T> for [T] {
    fn len(&self) -> usize {
        self.len()
    }

    fn fill(&mut self, kernels: Kernels, answer: impl Fn(usize, &mut T) + MaybeSync) {
        answer_each(kernels, PART, self, answer);
    }
}

impl Answers<bool> for Mask {
    fn len(&self) -> usize {
        self.len()
    }

    fn fill(&mut self, kernels: Kernels, answer: impl Fn(usize, &mut bool) + MaybeSync) {
        let len = self.len();
        answer_each(kernels, PART / WORD_BITS, self.words_mut(), |word, bits| {
            *bits = 0;
            for index in word * WORD_BITS..len.min((word + 1) * WORD_BITS) {
                let mut is_set = false;
                answer(index, &mut is_set);
                *bits |= u64::from(is_set) << (index % WORD_BITS);
            }
        });
    }
}

/// Returns the kernels of the first mesh that a level offers. Only their threads matter.
fn kernels_of(level: &(impl Level + ?Sized)) -> Kernels {
    let mut kernels = None;
    let search = &mut |_: usize, scope: Scope<'_>, limit: &mut f32| {
        kernels.get_or_insert(scope.mesh.kernels);
        *limit = -1.0;
    };
    let (start, limit) = (Aabb::new(Vec3::ZERO, Vec3::ZERO), f32::MAX);
    let everywhere = Vicinity { start, velocity: None, max_distance: limit };
    level.meshes_near(&everywhere, &mut Visit { search, limit });
    kernels.unwrap_or_else(Kernels::detect)
}

/// Declares a batch of the type `$owner`. In its body, an argument's name stands for one query's value.
macro_rules! batch {
    (
        $owner:literal, $(#[$meta:meta])*
        $vis:vis fn $name:ident($level:ident, $($input:ident: $type:ty),+; $out:ident: $answers:ty) $body:block
    ) => {
        $(#[$meta])*
        #[track_caller]
        $vis fn $name(&self, $($input: impl Input<$type>,)+ $out: &mut $answers) {
            let ($level, name) = (self, concat!($owner, "::", stringify!($name)));
            let kernels = kernels_of(self);
            $(
                let $input = $input.view();
                let kernels = check_input(kernels, name, Answers::len($out), &$input);
            )+
            Answers::fill($out, kernels, |index, $out| {
                $(let $input = $input.get(index);)+
                $body
            });
        }
    };
}

/// Declares batches for every level, and as a mesh's own methods, which need no import.
macro_rules! batches {
    ($($(#[$meta:meta])* fn $name:ident $arguments:tt $body:block)+) => {
        /// Many queries at once on any [`Level`], as [a mesh has them](TriMesh#many-queries-at-once).
        ///
        /// They use the threads of the meshes' [`Kernels`], or of any one mesh if those differ.
        pub trait LevelBatches: Level + Sync {
            $(batch! { "LevelBatches", $(#[$meta])* fn $name $arguments $body })+
        }

        /// # Many queries at once
        ///
        /// A batch takes each argument in any layout, or one value for all. Kernels with threads share it among
        /// them. It panics, before it writes anything, if the lengths differ.
        ///
        /// ```
        /// # use swathe::{Kernels, Mask, TriMesh, Vec3};
        /// let sail = TriMesh::new(Kernels::detect(), &Vec3::AXES, &[[0, 1, 2]])?;
        /// let (guards, thief) = ([Vec3::ONE, -Vec3::ONE], Vec3::ZERO);
        /// let mut blocked = Mask::new(2);
        /// sail.any_hit_between_each(&guards, thief, &mut blocked);
        /// assert!(blocked.iter().eq([true, false]));
        /// # Ok::<(), swathe::MeshError>(())
        /// ```
        impl<S: MeshScope + Sync> TriMesh<S> {
            $(batch! { "TriMesh", $(#[$meta])* pub fn $name $arguments $body })+

            batch! {
                "TriMesh",
                /// [`in_aabb`](Self::in_aabb) for each box.
                pub fn in_each_aabb(mesh, boxes: Aabb; found: [Vec<u32>]) {
                    mesh.in_aabb(&boxes, found);
                }
            }
        }
    };
}

impl<T: Level + Sync + ?Sized> LevelBatches for T {}

batches! {
    /// [`cast_ray`](TriMesh::cast_ray) for each ray.
    #[doc(alias = "RaycastCommand")]
    fn cast_rays(level, rays: Ray, max_distance: f32; hits: [Option<Hit>]) {
        *hits = level.cast_ray(&rays, max_distance);
    }

    /// Sets each ray's bit to [`any_hit`](TriMesh::any_hit).
    fn any_hit_of_each(level, rays: Ray, max_distance: f32; blocked: Mask) {
        *blocked = level.any_hit(&rays, max_distance);
    }

    /// Sets each pair's bit to [`any_hit_between`](TriMesh::any_hit_between).
    fn any_hit_between_each(level, from: Vec3, to: Vec3; blocked: Mask) {
        *blocked = level.any_hit_between(from, to);
    }

    /// [`all_hits`](TriMesh::all_hits) for each ray.
    fn all_hits_of_each(level, rays: Ray, max_distance: f32; hits: [Vec<Hit>]) {
        level.all_hits(&rays, max_distance, hits);
    }

    /// [`cast_sphere`](TriMesh::cast_sphere) for each sphere.
    #[doc(alias = "SpherecastCommand")]
    fn cast_spheres(level, spheres: Sphere, directions: Vec3, max_distance: f32; hits: [Option<Hit>]) {
        *hits = level.cast_sphere(spheres, directions, max_distance);
    }

    /// [`cast_capsule`](TriMesh::cast_capsule) for each capsule.
    #[doc(alias = "CapsulecastCommand")]
    fn cast_capsules(level, capsules: Capsule, directions: Vec3, max_distance: f32; hits: [Option<Hit>]) {
        *hits = level.cast_capsule(capsules, directions, max_distance);
    }

    /// [`closest_point`](TriMesh::closest_point) for each point.
    #[doc(alias = "ClosestPointCommand")]
    fn closest_points(level, points: Vec3, max_distance: f32; hits: [Option<Hit>]) {
        *hits = level.closest_point(points, max_distance);
    }

    /// Sets each capsule's bit to [`overlaps`](TriMesh::overlaps).
    fn overlaps_each(level, capsules: Capsule; overlap: Mask) {
        *overlap = level.overlaps(capsules);
    }

    /// [`contacts`](TriMesh::contacts) for each capsule.
    fn contacts_of_each(level, capsules: Capsule; hits: [Vec<Hit>]) {
        level.contacts(capsules, hits);
    }

    /// [`push_out`](TriMesh::push_out) for each capsule.
    fn push_out_each(level, capsules: Capsule; moves: [Option<Vec3>]) {
        *moves = level.push_out(capsules);
    }
}
