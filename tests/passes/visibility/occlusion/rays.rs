//! What a renderer of unlimited resolution would show, by rays in `f64`. Points are offsets from the eye.

use glam::{DAffine3, DMat4, DVec2, DVec3};
use swathe::{Affine3, DepthRange, Mat4, Vec3};

use super::scenes::Mesh;

pub struct Tracer {
    eye: DVec3,
    to_clip: DMat4,
    from_clip: DMat4,
    range: [f64; 2],
    /// Each is wound as it faces in the world, and says whether its back blocks too.
    pub triangles: Vec<([DVec3; 3], bool)>,
}

pub fn widen(point: Vec3) -> DVec3 {
    point.to_array().map(f64::from).into()
}

impl Tracer {
    pub fn new(eye: Vec3, to_clip: Mat4, range: DepthRange, meshes: &[(Mesh, Affine3)]) -> Self {
        let (eye, mut triangles) = (widen(eye), Vec::new());
        for (mesh, placement) in meshes {
            let mut matrix = DAffine3::from_cols_array(&placement.to_cols_array().map(f64::from));
            matrix.translation -= eye;
            let is_mirrored = matrix.matrix3.determinant() < 0.0;
            triangles.extend(mesh.triangles.iter().map(|&[a, b, c]| {
                let corners = if is_mirrored { [a, c, b] } else { [a, b, c] };
                let place = |it: u32| matrix.transform_point3(widen(mesh.vertices[it as usize]));
                (corners.map(place), mesh.is_two_sided)
            }));
        }
        let to_clip = DMat4::from_cols_array(&to_clip.to_cols_array().map(f64::from));
        let range = [range.near(), range.far()].map(f64::from);
        Self { eye, to_clip, from_clip: to_clip.inverse(), range, triangles }
    }

    pub fn offset(&self, point: Vec3) -> DVec3 {
        widen(point) - self.eye
    }

    /// Returns the normalized device coordinates of a point that is within the frustum.
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        let clip = self.to_clip * point.extend(1.0);
        let ndc = clip.truncate() / clip.w;
        let depth = (ndc.z - self.range[0]) / (self.range[1] - self.range[0]);
        let is_inside = ndc.truncate().abs().max_element() <= 1.0 && (0.0..=1.0).contains(&depth);
        (clip.w > 0.0 && is_inside).then_some(ndc.truncate())
    }

    /// Returns a point on the near plane, and the unit direction in which the view goes on from it.
    pub fn ray(&self, ndc: DVec2) -> (DVec3, DVec3) {
        let at = |depth| self.from_clip * ndc.extend(depth).extend(1.0);
        let (start, step) = (at(self.range[0]), at(self.range[1]) - at(self.range[0]));
        let direction = step.truncate() * start.w - start.truncate() * step.w;
        (start.truncate() / start.w, direction.normalize())
    }

    /// Returns whether a triangle is rendered at `ndc`, with a point for which `is_near_enough` holds.
    pub fn is_blocked(&self, ndc: DVec2, is_near_enough: impl Fn(DVec3) -> bool) -> bool {
        let (origin, direction) = self.ray(ndc);
        self.triangles.iter().any(|&(corners, is_two_sided)| {
            let [a, b, c] = corners.map(|corner| corner - origin);
            // Two triangles get opposite numbers for the edge that they share, so no ray leaks.
            let sides = [b.cross(c), c.cross(a), a.cross(b)].map(|normal| normal.dot(direction));
            let is_inside = sides.iter().all(|&side| side <= 0.0)
                || is_two_sided && sides.iter().all(|&side| side >= 0.0);
            is_inside && {
                let normal = (b - a).cross(c - a);
                let distance = a.dot(normal) / direction.dot(normal);
                distance >= 0.0 && is_near_enough(origin + direction * distance)
            }
        })
    }

    pub fn sees(&self, point: DVec3) -> bool {
        self.project(point).is_some_and(|ndc| {
            let direction = self.ray(ndc).1;
            !self.is_blocked(ndc, |hit| (point - hit).dot(direction) > 0.0)
        })
    }
}
