//! The other crates' indexes, built from swathe's types and asked in their quickest ways.

use std::time::Duration;

use obvhs::BvhBuildParams;
use obvhs::bvh2::Bvh2;
use obvhs::cwbvh::CwBvh;
use obvhs::ray::RayHit;
use packed_spatial_index::{Box3D, Frustum3D, Index3DBuilder, Point3D, Ray3D};
use parry3d::math::Vector;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, TraversalAction};
use swathe::{Aabb, Frustum, Ray, Vec3};

pub type ParryAabb = parry3d::bounding_volume::Aabb;
pub type ObvhsAabb = obvhs::aabb::Aabb;

fn vector(vector: Vec3) -> Vector {
    vector.to_array().into()
}

pub fn parry_aabb(aabb: Aabb) -> ParryAabb {
    ParryAabb::new(vector(aabb.min), vector(aabb.max))
}

pub fn parry(boxes: &[Aabb]) -> Bvh {
    Bvh::from_iter(BvhBuildStrategy::Binned, boxes.iter().map(|&aabb| parry_aabb(aabb)).enumerate())
}

/// Takes whole subtrees that are inside with no more tests.
pub fn parry_view(tree: &Bvh, frustum: &Frustum, found: &mut Vec<u32>) {
    let planes: Vec<_> = frustum.planes().map(|plane| (vector(plane.normal), plane.d)).collect();
    found.clear();
    tree.traverse_indexed(None, |node, index| {
        let (center, half) = (node.center(), (node.maxs() - node.mins()) * 0.5);
        let mut is_inside = true;
        for &(normal, d) in &planes {
            let (height, thickness) = (normal.dot(center) + d, normal.abs().dot(half));
            if height < -thickness {
                return TraversalAction::Prune;
            }
            is_inside &= height >= thickness;
        }
        if let Some(entity) = node.leaf_data() {
            found.push(entity);
        } else if is_inside {
            tree.traverse_indexed(Some(index), |node, _| {
                if let Some(entity) = node.leaf_data() {
                    found.push(entity);
                }
                TraversalAction::Continue
            });
            return TraversalAction::Prune;
        }
        TraversalAction::Continue
    });
}

pub fn parry_hit(tree: &Bvh, boxes: &[ParryAabb], ray: &Ray, max_distance: f32) -> bool {
    use parry3d::query::RayCast;
    let ray = parry3d::query::Ray::new(vector(ray.origin), vector(ray.direction));
    let hit = |entity: u32, limit| boxes[entity as usize].cast_local_ray(&ray, limit, true);
    tree.cast_ray(&ray, max_distance, hit).is_some()
}

pub fn obvhs_aabb(aabb: Aabb) -> ObvhsAabb {
    ObvhsAabb::new(aabb.min.to_array().into(), aabb.max.to_array().into())
}

pub fn obvhs_binary(boxes: &[ObvhsAabb]) -> Bvh2 {
    obvhs::bvh2::builder::build_bvh2(
        boxes,
        BvhBuildParams::fastest_build(),
        &mut Duration::default(),
    )
}

/// The wide tree that obvhs casts rays at, with the boxes in the order of its leaves.
pub struct Wide(CwBvh, Vec<ObvhsAabb>);

impl Wide {
    pub fn new(boxes: &[Aabb]) -> Self {
        let boxes: Vec<_> = boxes.iter().map(|&aabb| obvhs_aabb(aabb)).collect();
        let quality = BvhBuildParams::medium_build();
        let tree = obvhs::cwbvh::builder::build_cwbvh(&boxes, quality, &mut Duration::default());
        let boxes = tree.primitive_indices.iter().map(|&index| boxes[index as usize]).collect();
        Self(tree, boxes)
    }

    pub fn hit(&self, ray: &Ray, max_distance: f32) -> bool {
        let (origin, direction) = (ray.origin.to_array().into(), ray.direction.to_array().into());
        let ray = obvhs::ray::Ray::new(origin, direction, 0.0, max_distance);
        self.0.ray_traverse(ray, &mut RayHit::none(), |ray, index| {
            self.1[index].intersect_ray(ray).max(0.0)
        })
    }
}

pub fn packed(boxes: impl ExactSizeIterator<Item = Aabb>) -> Index3DBuilder {
    let mut builder = Index3DBuilder::new(boxes.len());
    for Aabb { min, max } in boxes {
        let ([a, b, c], [d, e, f]) = (min.to_array().map(f64::from), max.to_array().map(f64::from));
        builder.add(Box3D::new(a, b, c, d, e, f));
    }
    builder
}

pub fn packed_frustum(frustum: &Frustum) -> Frustum3D {
    let planes: Vec<_> =
        frustum.planes().map(|it| it.normal.extend(it.d).to_array().map(f64::from)).collect();
    Frustum3D::from_planes(planes.try_into().expect("it has six planes"))
}

pub fn packed_ray(ray: &Ray, max_distance: f32) -> Ray3D {
    let ([x, y, z], [a, b, c]) =
        (ray.origin.to_array().map(f64::from), ray.direction.to_array().map(f64::from));
    Ray3D::new(Point3D::new(x, y, z), a, b, c, max_distance.into())
}
