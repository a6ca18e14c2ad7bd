//! What a query found on a mesh.

use swathe_scalar::shared::Precise;

use super::search::velocity_of;
use crate::geometry::Contact;
use crate::{Ray, ShapeError, Sphere, Triangle, Vec3, math};

/// How far rounding can put a triangle from where a ray's test sees it, as parts of the triangle's
/// size, of the coordinates of the hit, and of the distance to it.
const CLEARANCE: [f32; 3] = [3e-7, 1.2e-7, 1e-7];
/// How far from a triangle the end of a line of sight may be and still lie on it, as parts of its own
/// coordinates and the line's length, and of the triangle's coordinates.
const END_MARGIN: [f32; 2] = [2e-6, 5e-7];
/// The length counts because an end is often worked out from the other, but only up to this, so that
/// a line to the sun still meets what is near.
const LONGEST_COUNTED: f32 = 100.0;

/// Where a query met a [`TriMesh`](super::TriMesh).
///
/// ```
/// # use swathe::{Kernels, Ray, TriMesh, Vec3};
/// let sail = TriMesh::new(Kernels::detect(), &Vec3::AXES, &[[0, 1, 2]])?;
/// let shot = Ray::new(Vec3::ONE, -Vec3::ONE)?;
/// let hit = sail.cast_ray(&shot, 9.0).unwrap();
/// let ricochet = Ray::new(hit.point, shot.direction.reflect(hit.normal))?;
/// assert!(!sail.any_hit(&ricochet, 9.0) && !sail.any_hit(&hit.ray_towards(shot.direction)?, 9.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "RaycastHit")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The triangle's position among those that the mesh was made from.
    #[doc(alias = "triangleIndex")]
    pub index: usize,
    /// Which of a [`Level`](super::Level)'s meshes it is in. For a lone mesh it is 0.
    pub mesh: usize,
    /// How far the ray or the shape went, or how far away the closest point is.
    pub distance: f32,
    /// The point on the triangle. A ray's is a few roundings short of it, so that a ray which is
    /// reflected from there does not hit the same spot.
    pub point: Vec3,
    /// The unit vector from the surface towards the query. For a ray it is the triangle's normal or its
    /// opposite. Where a shape meets an edge or a corner, it leans as the shape's surface does.
    pub normal: Vec3,
    /// The weights of the triangle's three corners that give the point. None is negative.
    #[doc(alias = "barycentricCoordinate")]
    pub weights: Vec3,
    /// Which side of the triangle was met.
    pub side: Side,
    /// How far from the surface a ray must start to be clear of it.
    clearance: f32,
}

/// A side of a triangle. Mirroring a mesh leaves the front on the outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The side that [`Triangle::normal`] points to.
    Front,
    /// The other one.
    Back,
}

impl Hit {
    /// Returns a ray that goes on from here in any direction, and does not meet this spot again. If the
    /// direction leads into the surface, the ray starts just behind it.
    ///
    /// # Errors
    ///
    /// If the direction is zero or not finite.
    #[doc(alias = "ricochet", alias = "bounce", alias = "spawn_ray")]
    #[inline]
    pub fn ray_towards(&self, direction: Vec3) -> Result<Ray, ShapeError> {
        // A ray's point is up to two clearances in front already.
        let clearances = if direction.dot(self.normal) < 0.0 { -3.0 } else { 1.0 };
        Ray::new(self.point + self.normal * (self.clearance * clearances), direction)
    }
}

/// A triangle that a query found. Only the one that wins is worked out into a [`Hit`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch<T = Contact> {
    pub mesh: usize,
    pub index: usize,
    pub triangle: Triangle,
    pub(super) is_mirrored: bool,
    pub found: T,
}

impl<T> Touch<T> {
    /// Puts this in `best` if it ranks lower. Of equals, the lower mesh and then triangle wins.
    #[inline(always)]
    pub fn keep_if_least(self, best: &mut Option<Self>, rank: impl Fn(&T) -> f32) {
        let order = |touch: &Self| (rank(&touch.found), touch.mesh, touch.index);
        if best.as_ref().is_none_or(|best| order(&self) < order(best)) {
            *best = Some(self);
        }
    }

    /// `facing` is the dot product of the normal with the triangle's own.
    #[inline(always)]
    fn hit(&self, Contact { distance, point, normal }: Contact, weights: Vec3, facing: f64) -> Hit {
        let Triangle { a, b, c } = self.triangle;
        let size = (a.max(b).max(c) - a.min(b).min(c)).max_element();
        let clearance =
            Vec3::new(size, point.abs().max_element(), distance.abs()).dot(CLEARANCE.into());
        let is_back = if self.is_mirrored { facing > 0.0 } else { facing < 0.0 };
        let side = if is_back { Side::Back } else { Side::Front };
        Hit {
            index: self.index,
            mesh: self.mesh,
            distance,
            point,
            normal,
            weights,
            side,
            clearance,
        }
    }
}

impl Touch {
    #[cfg_attr(precompiled, inline(never))]
    #[cfg_attr(not(precompiled), inline)]
    pub(super) fn to_hit(self) -> Hit {
        let (weights, own_normal) = locate(self.triangle, Precise::of(self.found.point));
        self.hit(self.found, weights, own_normal.dot(Precise::of(self.found.normal)))
    }
}

impl Touch<f32> {
    /// Returns whether two points, `length` apart, are well clear of the triangle on opposite sides.
    #[cfg_attr(precompiled, inline(never))]
    #[cfg_attr(not(precompiled), inline)]
    pub(super) fn separates(self, from: Vec3, to: Vec3, length: f32) -> bool {
        let Triangle { a, b, c } = self.triangle;
        let Some(normal) = Precise::between(a, b).cross(Precise::between(a, c)).unit() else {
            return false;
        };
        // Only rounding along the normal counts, so a level floor is exact however wide it is.
        let blur = normal.rounded().abs().dot(a.abs().max(b.abs()).max(c.abs()) * END_MARGIN[1]);
        let side_of = |end: Vec3| {
            let size = end.abs().max_element() + math::min(length, LONGEST_COUNTED);
            let height = Precise::between(a, end).dot(normal);
            (height.abs() > f64::from(size * END_MARGIN[0] + blur)).then_some(height > 0.0)
        };
        side_of(from).zip(side_of(to)).is_some_and(|(first, second)| first != second)
    }

    /// Works out the hit of a ray, from its distance.
    #[cfg_attr(precompiled, inline(never))]
    #[cfg_attr(not(precompiled), inline)]
    pub(super) fn to_hit_of(self, ray: &Ray) -> Hit {
        let velocity = velocity_of(ray);
        let reached = Precise::of(ray.origin) + Precise::of(velocity) * f64::from(self.found);
        let direction =
            Precise::of(if velocity.is_normalized() { velocity } else { velocity.normalize() });
        let (weights, own_normal) = locate(self.triangle, reached);
        let facing = -own_normal.dot(direction);
        let normal = own_normal * (1.0 / own_normal.length()).copysign(facing);
        let point = reached - normal * (reached - Precise::of(self.triangle.a)).dot(normal);

        let contact = Contact {
            distance: self.found,
            point: point.rounded(),
            normal: normal.rounded() + 0.0,
        };
        let hit = self.hit(contact, weights, facing);
        // Going back along the ray also keeps the point clear of the other walls of a corner.
        Hit { point: (point + (normal - direction) * f64::from(hit.clearance)).rounded(), ..hit }
    }

    /// Works out the hit of a search for the point closest to `target`, from its distance.
    #[cfg_attr(precompiled, inline(never))]
    #[cfg_attr(not(precompiled), inline)]
    pub(super) fn to_hit_near(self, target: Vec3) -> Hit {
        let (point, precise) = (self.triangle.closest_point(target), Precise::of(target));
        let (weights, own_normal) = locate(self.triangle, precise);
        let height = own_normal.dot(Precise::between(self.triangle.a, target));
        let over_face = (own_normal * 1_f64.copysign(height + 0.0)).direction();
        let beside =
            || Sphere::new(target, 0.0).contact(self.triangle).map_or(Vec3::Y, |it| it.normal);
        let normal = over_face.filter(|_| weights.min_element() > 0.0).unwrap_or_else(beside) + 0.0;
        self.hit(
            Contact { distance: self.found, point, normal },
            weights,
            own_normal.dot(Precise::of(normal)),
        )
    }
}

/// Returns the weights of the triangle's point that is nearest to `point`, and its normal at any length.
#[inline(always)]
fn locate(triangle: Triangle, point: Precise) -> (Vec3, Precise) {
    let corners @ [a, b, c] = [triangle.a, triangle.b, triangle.c].map(Precise::of);
    let normal = (b - a).cross(c - a);
    let (across, scale) = (normal.cross(point - a), 1.0 / normal.length_squared());
    let (second, third) = ((c - a).dot(across) * scale, (a - b).dot(across) * scale);
    let first = 1.0 - second - third;
    let is_inside = first >= 0.0 && second >= 0.0 && third >= 0.0;
    let weights = if is_inside {
        Precise::new(first, second, third).rounded()
    } else {
        on_edge(corners, point)
    };
    (weights + 0.0, normal)
}

/// Returns the weights of the nearest point on any edge.
#[inline]
fn on_edge(corners: [Precise; 3], point: Precise) -> Vec3 {
    let (mut least, mut weights) = (f64::INFINITY, Vec3::X);
    for (from, to) in [(0, 1), (1, 2), (2, 0)] {
        let (offset, edge) = (point - corners[from], corners[to] - corners[from]);
        let part = offset.fraction_of(edge);
        let away = (offset - edge * part).length_squared();
        if away < least {
            (least, weights) =
                (away, Vec3::AXES[from] * (1.0 - part) as f32 + Vec3::AXES[to] * part as f32);
        }
    }
    weights
}
