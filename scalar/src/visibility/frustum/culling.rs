//! Shapes against a frustum.
//!
//! Each test asks whether a shape is beyond a plane by more than a slack that grows with its
//! coordinates. A shape that is not finite has a slack that is not either, so it never is. An empty
//! shape is dropped whatever the planes say.

use super::Frustum;
use crate::{Aabb, Affine3, Mat3, Plane, Sphere, Vec3, math};

/// Sixteen roundings, as a fraction of the sizes that go into a test.
pub const CULLING_SLACK: f32 = 8.0 * f32::EPSILON;

impl Frustum {
    /// Returns whether `point` may be visible. The boundary is inside, and so is a point that is not
    /// finite.
    #[inline]
    #[must_use]
    pub fn contains(&self, point: Vec3) -> bool {
        frustum_test(self).keeps_point(point)
    }

    /// Returns whether some of `sphere` may be visible, as it may if it is not finite. An empty
    /// sphere never is.
    #[inline]
    #[must_use]
    pub fn intersects_sphere(&self, sphere: Sphere) -> bool {
        frustum_test(self).keeps_sphere(sphere)
    }

    /// Returns whether some of `aabb` may be visible, as it may if it is not finite. It may have no
    /// thickness. An [empty](Aabb::is_empty) box is never visible.
    #[doc(alias = "TestPlanesAABB")]
    #[inline]
    #[must_use]
    pub fn intersects_aabb(&self, aabb: Aabb) -> bool {
        frustum_test(self).keeps_aabb(aabb)
    }

    /// Like [`intersects_aabb`](Self::intersects_aabb), for a box in the space that `transform`
    /// takes to the world. It tests the turned box itself, which is tighter than a box around it.
    ///
    /// The transform may mirror, shear or flatten. The box's size, for the bound on what is kept,
    /// reaches to its local origin.
    #[doc(alias = "intersects_obb")]
    #[inline]
    #[must_use]
    pub fn intersects_local_aabb(&self, transform: &Affine3, aabb: Aabb) -> bool {
        frustum_test(self).keeps_placed_box(&PlacedBox::new(transform, aabb))
    }
}

/// A frustum in a form that a loop can keep a copy of.
#[derive(Clone, Copy, Debug)]
pub struct FrustumTest<'a> {
    /// The origin of the planes' coordinates.
    pub anchor: Vec3,
    /// Planes that face outwards. A loop over six unrolls.
    pub first: [Plane; 6],
    /// Any more of them.
    pub rest: &'a [Plane],
    /// The `d` of each of the first planes about the world's origin. A missing plane has minus infinity.
    pub rough_offsets: [f32; 6],
}

/// Returns the prepared test of `frustum`.
#[inline]
#[must_use]
pub fn frustum_test(frustum: &Frustum) -> FrustumTest<'_> {
    let Frustum { anchor, first, ref rest, rough_offsets } = *frustum;
    FrustumTest { anchor, first, rest, rough_offsets }
}

impl FrustumTest<'_> {
    /// [`Frustum::contains`].
    #[inline(always)]
    #[must_use]
    pub fn keeps_point(&self, point: Vec3) -> bool {
        let point = point - self.anchor;
        !self.shuts_out(taxicab(point) * CULLING_SLACK, |side| side.height(point))
    }

    /// [`Frustum::intersects_sphere`].
    #[inline(always)]
    #[must_use]
    pub fn keeps_sphere(&self, sphere: Sphere) -> bool {
        let center = sphere.center - self.anchor;
        let reach = sphere.radius + taxicab(center) * CULLING_SLACK;
        !(sphere.is_empty() | self.shuts_out(reach, |side| side.height(center)))
    }

    /// [`Frustum::intersects_aabb`].
    #[inline(always)]
    #[must_use]
    pub fn keeps_aabb(&self, aabb: Aabb) -> bool {
        let (min, max) = (aabb.min - self.anchor, aabb.max - self.anchor);
        let (center, half) = ((max + min) * 0.5, (max - min) * 0.5);
        let slack = (center.abs() + half).element_sum() * CULLING_SLACK;
        let beyond = |side: Plane| side.height(center) - side.normal.abs().dot(half);
        !(aabb.is_empty() | self.shuts_out(slack, beyond))
    }

    /// [`Frustum::intersects_local_aabb`].
    #[inline(always)]
    #[must_use]
    pub fn keeps_placed_box(&self, placed: &PlacedBox) -> bool {
        let pivot = placed.pivot - self.anchor;
        let center = pivot + placed.to_center;
        let slack = (taxicab(pivot) + placed.size) * CULLING_SLACK;

        // The centre and a sphere around it settle all but the few boxes near a plane.
        let beyond = self.greatest(|side| side.height(center));
        let center_is_out = beyond > slack;
        if placed.is_empty | !(center_is_out & (beyond <= placed.radius + slack)) {
            return !(placed.is_empty | center_is_out);
        }
        let Mat3 { x_axis, y_axis, z_axis } = placed.axes;
        let edges = [x_axis * placed.edges.x, y_axis * placed.edges.y, z_axis * placed.edges.z];
        !self.shuts_out(slack, |side| {
            let [x, y, z] = edges.map(|edge| side.normal.dot(edge).abs());
            side.height(center) - (x + y + z) * 0.5
        })
    }

    #[inline(always)]
    fn shuts_out(&self, allowed: f32, beyond: impl Fn(Plane) -> f32) -> bool {
        self.greatest(beyond) > allowed
    }

    /// No early exit: which plane it would be at is as good as random.
    #[inline(always)]
    fn greatest(&self, beyond: impl Fn(Plane) -> f32) -> f32 {
        let [a, b, c, d, e, f] = self.first;
        let pair = |one, other| math::max(beyond(one), beyond(other));
        let first = math::max(math::max(pair(a, b), pair(c, d)), pair(e, f));
        self.rest.iter().fold(first, |greatest, &side| math::max(greatest, beyond(side)))
    }
}

/// A local box under its transform: the part of its test that all frusta share.
#[derive(Clone, Copy, Debug)]
pub struct PlacedBox {
    pivot: Vec3,
    /// It is kept apart from the pivot, to which it would be rounded far from the origin.
    to_center: Vec3,
    axes: Mat3,
    edges: Vec3,
    /// At least the distance from the centre to a corner.
    radius: f32,
    /// At least the distance from the pivot to a corner, with nothing cancelled.
    size: f32,
    is_empty: bool,
}

impl PlacedBox {
    /// Places `aabb`.
    #[inline(always)]
    #[must_use]
    pub fn new(transform: &Affine3, aabb: Aabb) -> Self {
        let axes = transform.matrix3;
        let stretch = Vec3::new(taxicab(axes.x_axis), taxicab(axes.y_axis), taxicab(axes.z_axis));
        // Halving comes last, where an underflow has no scale to magnify it.
        let (twice_center, edges) = (aabb.max + aabb.min, aabb.max - aabb.min);
        let radius = stretch.dot(edges) * 0.5;
        Self {
            pivot: transform.translation,
            to_center: axes * twice_center * 0.5,
            axes,
            edges,
            radius,
            size: stretch.dot(twice_center.abs()) * 0.5 + radius,
            is_empty: aabb.is_empty(),
        }
    }
}

/// At least the length, and at most 1.74 times it.
#[inline(always)]
fn taxicab(vector: Vec3) -> f32 {
    vector.abs().element_sum()
}
