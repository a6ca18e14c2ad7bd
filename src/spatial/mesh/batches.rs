//! Many queries in one call.

use alloc::vec::Vec;

use super::hit::Hit;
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

/// Declares batches. In each body, an argument's name stands for one query's value.
macro_rules! batches {
    ($(
        $(#[$meta:meta])*
        fn $name:ident($mesh:ident, $($input:ident: $type:ty),+; $out:ident: $answers:ty) $body:block
    )+) => {$(
        $(#[$meta])*
        #[track_caller]
        pub fn $name(&self, $($input: impl Input<$type>,)+ $out: &mut $answers) {
            let ($mesh, name) = (self, concat!("TriMesh::", stringify!($name)));
            let kernels = self.scope.scope().mesh.kernels;
            $(
                let $input = $input.view();
                let kernels = check_input(kernels, name, Answers::len($out), &$input);
            )+
            Answers::fill($out, kernels, |index, $out| {
                $(let $input = $input.get(index);)+
                $body
            });
        }
    )+};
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
    batches! {
        /// [`cast_ray`](Self::cast_ray) for each ray.
        #[doc(alias = "RaycastCommand")]
        fn cast_rays(mesh, rays: Ray, max_distance: f32; hits: [Option<Hit>]) {
            *hits = mesh.cast_ray(&rays, max_distance);
        }

        /// Sets each ray's bit to [`any_hit`](Self::any_hit).
        fn any_hit_of_each(mesh, rays: Ray, max_distance: f32; blocked: Mask) {
            *blocked = mesh.any_hit(&rays, max_distance);
        }

        /// Sets each pair's bit to [`any_hit_between`](Self::any_hit_between).
        fn any_hit_between_each(mesh, from: Vec3, to: Vec3; blocked: Mask) {
            *blocked = mesh.any_hit_between(from, to);
        }

        /// [`all_hits`](Self::all_hits) for each ray.
        fn all_hits_of_each(mesh, rays: Ray, max_distance: f32; hits: [Vec<Hit>]) {
            mesh.all_hits(&rays, max_distance, hits);
        }

        /// [`cast_sphere`](Self::cast_sphere) for each sphere.
        #[doc(alias = "SpherecastCommand")]
        fn cast_spheres(mesh, spheres: Sphere, directions: Vec3, max_distance: f32; hits: [Option<Hit>]) {
            *hits = mesh.cast_sphere(spheres, directions, max_distance);
        }

        /// [`cast_capsule`](Self::cast_capsule) for each capsule.
        #[doc(alias = "CapsulecastCommand")]
        fn cast_capsules(mesh, capsules: Capsule, directions: Vec3, max_distance: f32; hits: [Option<Hit>]) {
            *hits = mesh.cast_capsule(capsules, directions, max_distance);
        }

        /// [`closest_point`](Self::closest_point) for each point.
        #[doc(alias = "ClosestPointCommand")]
        fn closest_points(mesh, points: Vec3, max_distance: f32; hits: [Option<Hit>]) {
            *hits = mesh.closest_point(points, max_distance);
        }

        /// Sets each capsule's bit to [`overlaps`](Self::overlaps).
        fn overlaps_each(mesh, capsules: Capsule; overlap: Mask) {
            *overlap = mesh.overlaps(capsules);
        }

        /// [`contacts`](Self::contacts) for each capsule.
        fn contacts_of_each(mesh, capsules: Capsule; hits: [Vec<Hit>]) {
            mesh.contacts(capsules, hits);
        }

        /// [`in_aabb`](Self::in_aabb) for each box.
        fn in_each_aabb(mesh, boxes: Aabb; found: [Vec<u32>]) {
            mesh.in_aabb(&boxes, found);
        }

        /// [`push_out`](Self::push_out) for each capsule.
        fn push_out_each(mesh, capsules: Capsule; moves: [Option<Vec3>]) {
            *moves = mesh.push_out(capsules);
        }
    }
}
