//! Going through a mesh from near to far, for the triangles that a query may meet.
//!
//! This is not the tree's general walk, with which a ray takes about a fifth longer. A query here visits
//! only about six nodes, so the cost of sorting children and of clearing a stack shows.

use arrayvec::ArrayVec;
use swathe_simd::shared::SweepxN;

use super::nodes::{Child, Leaf, Mesh};
use super::placement::Placement;
use super::probes::{Around, Beam, BoxProbe, Sight, TriangleProbe};
use crate::engine::dispatched;
use crate::lanes::TrianglexN;
use crate::spatial::bits::{LANES, lanes_of};
use crate::spatial::tree::Filter;
use crate::spatial::walk::MAX_LEVELS;
use crate::{Aabb, Affine3xN, Capsule, Lanes, Ray, Sphere, Triangle, Vec3};

/// A mesh, where it stands, and which of its triangles count.
#[derive(Clone, Copy)]
#[allow(missing_debug_implementations, reason = "no other crate can name it")]
pub struct Scope<'a> {
    pub(super) mesh: &'a Mesh,
    pub(super) placement: Option<&'a Placement>,
    pub(super) layers: Option<u32>,
    pub(super) filter: Option<&'a dyn Filter>,
}

impl Scope<'_> {
    #[inline(always)]
    pub(super) fn is_mirrored(self) -> bool {
        self.placement.is_some_and(|placement| placement.is_mirrored)
    }

    #[inline(always)]
    pub(super) fn to_world(self, triangle @ Triangle { a, b, c }: Triangle) -> Triangle {
        let Some(Placement { to_world, .. }) = self.placement else { return triangle };
        Triangle::new(
            to_world.transform_point3(a),
            to_world.transform_point3(b),
            to_world.transform_point3(c),
        )
    }

    /// Returns whether there can be anything to find within `limit`.
    #[inline(always)]
    fn is_worth(self, limit: f32) -> bool {
        limit >= 0.0 && self.placement.is_none_or(|placement| placement.to_world.is_finite())
    }

    #[inline(always)]
    fn admits(self, index: u32) -> bool {
        self.layers.is_none_or(|wanted| self.mesh.layers_of(index as usize) & wanted != 0)
            && self.filter.is_none_or(|filter| filter.admits(index))
    }
}

/// Gives a triangle its exact test. It gets the triangle's index, its corners in the world, and the
/// greatest distance that is still of interest, which it may lower. Below 0, the search ends.
pub(super) type Settle<'a> = &'a mut dyn FnMut(usize, &Triangle, &mut f32);

/// A child that is still to be entered, below the bits of its distance. So the nearer is the lesser.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Lead(u64);

impl Lead {
    #[inline(always)]
    fn new(distance: f32, child: Child) -> Self {
        Self(u64::from(distance.to_bits()) << 32 | u64::from(child.0))
    }

    #[inline(always)]
    fn distance(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }

    #[inline(always)]
    fn child(self) -> Child {
        Child(self.0 as u32)
    }
}

#[inline(always)]
fn search<L: Lanes>(
    scope: &Scope<'_>,
    &boxes: &impl BoxProbe,
    triangles: &impl TriangleProbe<L>,
    mut limit: f32,
    settle: Settle<'_>,
) {
    let (nodes, leaves, layers) = (&scope.mesh.nodes[..], &scope.mesh.leaves[..], scope.layers);
    let mut leads = ArrayVec::<Lead, { (LANES - 1) * MAX_LEVELS }>::new();
    let mut next = Child::ROOT;
    loop {
        if let Some(slot) = next.as_leaf() {
            visit(scope, &leaves[slot.leaf()], slot.lanes(), triangles, &mut limit, settle);
            if limit < 0.0 {
                return;
            }
        } else {
            let node = &nodes[next.0 as usize];
            let (distances, near) = boxes.measure::<L>(&node.boxes, limit);
            let is_wanted = layers.is_none_or(|wanted| node.layers & wanted != 0);
            let mut lanes = lanes_of(if is_wanted { near & node.used } else { 0 });
            if let Some(first) = lanes.next() {
                // The nearest child is entered at once. Sorting the others would cost more than it saves.
                let mut nearest = Lead::new(distances.lane(first), node.children[first]);
                next = node.children[first];
                scope.mesh.prefetch(next);
                for lane in lanes {
                    let lead = Lead::new(distances.lane(lane), node.children[lane]);
                    scope.mesh.prefetch(lead.child());
                    leads.push(nearest.max(lead));
                    nearest = nearest.min(lead);
                    next = nearest.child();
                }
                continue;
            }
        }
        next = loop {
            let Some(lead) = leads.pop() else { return };
            if lead.distance() <= limit {
                break lead.child();
            }
        };
    }
}

/// Settles those of a leaf's `lanes` that the probe cannot rule out.
#[inline(always)]
fn visit<L: Lanes>(
    scope: &Scope<'_>,
    leaf: &Leaf,
    lanes: u32,
    probe: &impl TriangleProbe<L>,
    limit: &mut f32,
    settle: Settle<'_>,
) {
    let mut triangles = leaf.load::<L>();
    if let Some(placement) = scope.placement {
        let (map, TrianglexN { a, b, c }) = (Affine3xN::splat(placement.to_world), triangles);
        triangles = TrianglexN::new(
            map.transform_point3(a),
            map.transform_point3(b),
            map.transform_point3(c),
        );
    }
    let (distances, near) = probe.measure(&triangles, *limit);
    let mut left = near & lanes;
    // The nearest goes first, since its hit often rules out the rest.
    while let Some(lane) =
        lanes_of(left).reduce(|a, b| if distances.lane(b) < distances.lane(a) { b } else { a })
        && distances.lane(lane) <= *limit
    {
        left ^= 1 << lane;
        if scope.admits(leaf.indices[lane]) {
            settle(leaf.indices[lane] as usize, &scope.to_world(leaf.get(lane)), limit);
        }
    }
}

/// Returns how far a ray goes for a distance of 1, as [`Ray::intersect_triangle`] counts it.
#[inline(always)]
pub(super) fn velocity_of(ray: &Ray) -> Vec3 {
    // Near unit length, this is the direction over its squared length.
    let direction = ray.direction;
    if direction.is_normalized() {
        direction * (2.0 - direction.length_squared())
    } else {
        direction
    }
}

// Each query is checked and prepared before it is dispatched. Behind that many branches the compiler
// would take the walk for cold code, and stop inlining its lanes.

#[cfg_attr(precompiled, inline(never))]
#[cfg_attr(not(precompiled), inline)]
pub(super) fn along_ray(scope: Scope<'_>, ray: &Ray, limit: f32, settle: Settle<'_>) {
    let velocity = velocity_of(ray);
    if scope.is_worth(limit) & (ray.origin * 0.0 + velocity).is_finite() & (velocity != Vec3::ZERO)
    {
        let beam = match scope.placement {
            Some(_) => Beam::of(Sphere::new(ray.origin, 0.0).into(), velocity, scope.placement),
            None => Beam::new(Aabb::new(ray.origin, ray.origin), velocity),
        };
        search_ray(scope.mesh.kernels, &scope, &(beam, Sight::new(*ray)), limit, settle);
    }
}

/// With no direction, it finds what the capsule overlaps.
#[cfg_attr(precompiled, inline(never))]
#[cfg_attr(not(precompiled), inline)]
pub(super) fn along_sweep(
    scope: Scope<'_>,
    capsule: &Capsule,
    direction: Vec3,
    limit: f32,
    settle: Settle<'_>,
) {
    let Capsule { a, b, radius } = *capsule;
    let is_usable = a.is_finite() && b.is_finite() && (0.0..f32::INFINITY).contains(&radius);
    if is_usable && direction.is_finite() && scope.is_worth(limit) {
        let beam = Beam::of(*capsule, direction.normalize(), scope.placement);
        search_sweep(scope.mesh.kernels, &scope, &(beam, *capsule, direction), limit, settle);
    }
}

#[cfg_attr(precompiled, inline(never))]
#[cfg_attr(not(precompiled), inline)]
pub(super) fn around_point(scope: Scope<'_>, point: Vec3, limit: f32, settle: Settle<'_>) {
    if point.is_finite() && scope.is_worth(limit) {
        search_point(
            scope.mesh.kernels,
            &scope,
            &(Around::of(point, scope.placement), point),
            limit,
            settle,
        );
    }
}

#[cfg_attr(precompiled, inline(never))]
#[cfg_attr(not(precompiled), inline)]
pub(super) fn within_aabb(scope: Scope<'_>, aabb: &Aabb, settle: Settle<'_>) {
    if aabb.is_finite() && !aabb.is_empty() && scope.is_worth(0.0) {
        let ball = Sphere::new(aabb.center(), aabb.half_size().length());
        let beam = match scope.placement {
            Some(_) => Beam::of(ball.into(), Vec3::ZERO, scope.placement),
            None => Beam::new(*aabb, Vec3::ZERO),
        };
        search_aabb(scope.mesh.kernels, &scope, &(beam, *aabb), settle);
    }
}

dispatched! {
    fn search_ray(scope: &Scope<'_>, probes: &(Beam, Sight), limit: f32, settle: Settle<'_>) {
        search::<L>(scope, &probes.0, &probes.1, limit, settle);
    }
}

dispatched! {
    fn search_sweep(scope: &Scope<'_>, probes: &(Beam, Capsule, Vec3), limit: f32, settle: Settle<'_>) {
        search::<L>(scope, &probes.0, &SweepxN::new(probes.1.into(), probes.2.into()), limit, settle);
    }
}

dispatched! {
    fn search_point(scope: &Scope<'_>, probes: &(Around, Vec3), limit: f32, settle: Settle<'_>) {
        search::<L>(scope, &probes.0, &probes.1, limit, settle);
    }
}

dispatched! {
    fn search_aabb(scope: &Scope<'_>, probes: &(Beam, Aabb), settle: Settle<'_>) {
        search::<L>(scope, &probes.0, &probes.1, 0.0, settle);
    }
}
