//! The same level in obvhs, parry and rapier.

use std::time::Duration;

use obvhs::BvhBuildParams;
use obvhs::cwbvh::CwBvh;
use obvhs::ray::RayHit;
use obvhs::rt_triangle::RtTriangle;
use parry3d::math::{Pose, Vector};
use parry3d::query::{self, PointQuery, RayCast, ShapeCastOptions};
use parry3d::shape::{Ball, Shape, TriMesh};
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, SharedShape};
use swathe::{Capsule, Ray, Vec3, WalkerSettings};

use crate::level::Level;

fn vector(vector: Vec3) -> Vector {
    vector.to_array().into()
}

/// The tree of eight children, with its triangles prepared and in the order of its leaves.
pub struct Obvhs(CwBvh, Vec<RtTriangle>);

impl Obvhs {
    pub fn new(level: &Level) -> Self {
        let triangle = |corners: &[u32; 3]| {
            let [v0, v1, v2] =
                corners.map(|index| level.vertices[index as usize].to_array().into());
            obvhs::triangle::Triangle { v0, v1, v2 }
        };
        let triangles: Vec<_> = level.triangles.iter().map(triangle).collect();
        let quality = BvhBuildParams::medium_build();
        let tree = obvhs::cwbvh::builder::build_cwbvh_from_tris(
            &triangles,
            quality,
            &mut Duration::default(),
        );
        let ordered = tree
            .primitive_indices
            .iter()
            .map(|&index| (&triangles[index as usize]).into())
            .collect();
        Self(tree, ordered)
    }

    fn ray(ray: &Ray, max_distance: f32) -> obvhs::ray::Ray {
        obvhs::ray::Ray::new(
            ray.origin.to_array().into(),
            ray.direction.to_array().into(),
            0.0,
            max_distance,
        )
    }

    pub fn cast_ray(&self, ray: &Ray) -> Option<f32> {
        let (ray, mut hit) = (Self::ray(ray, f32::INFINITY), RayHit::none());
        self.0
            .ray_traverse(ray, &mut hit, |ray, index| self.1[index].intersect(ray))
            .then_some(hit.t)
    }

    pub fn any_hit(&self, ray: &Ray, max_distance: f32) -> bool {
        !self.0.ray_traverse_miss(Self::ray(ray, max_distance), |ray, index| {
            self.1[index].intersect(ray)
        })
    }
}

pub struct Parry(TriMesh);

impl Parry {
    pub fn new(level: &Level) -> Self {
        let vertices = level.vertices.iter().copied().map(vector).collect();
        Self(TriMesh::new(vertices, level.triangles.clone()).expect("the level has triangles"))
    }

    pub fn cast_ray(&self, ray: &Ray, max_distance: f32) -> Option<f32> {
        self.0.cast_local_ray(
            &query::Ray::new(vector(ray.origin), vector(ray.direction)),
            max_distance,
            false,
        )
    }

    pub fn cast(
        &self,
        Capsule { a, b, radius }: Capsule,
        direction: Vec3,
        max_distance: f32,
    ) -> Option<f32> {
        let (ball, capsule) =
            (Ball::new(radius), parry3d::shape::Capsule::new(Vector::ZERO, vector(b - a), radius));
        let shape: &dyn Shape = if a == b { &ball } else { &capsule };
        let (start, options) = (
            Pose::from_translation(vector(a)),
            ShapeCastOptions::with_max_time_of_impact(max_distance),
        );
        let hit = query::cast_shapes(
            &Pose::IDENTITY,
            Vector::ZERO,
            &self.0,
            &start,
            vector(direction),
            shape,
            options,
        );
        hit.expect("parry has this pair").map(|hit| hit.time_of_impact)
    }

    pub fn closest_point(&self, point: Vec3) -> Vec3 {
        self.0.project_local_point(vector(point), false).point.to_array().into()
    }

    pub fn closest_on_triangle(
        swathe::Triangle { a, b, c }: swathe::Triangle,
        point: Vec3,
    ) -> Vec3 {
        let triangle = parry3d::shape::Triangle::new(vector(a), vector(b), vector(c));
        triangle.project_local_point(vector(point), true).point.to_array().into()
    }
}

/// rapier's kinematic character controller, with the settings of a walker.
pub struct Rapier {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    shape: parry3d::shape::Capsule,
}

impl Rapier {
    pub fn new(level: &Level, settings: WalkerSettings) -> Self {
        let mut world = PhysicsWorld::new();
        world.insert_collider(ColliderBuilder::new(SharedShape::new(Parry::new(level).0)), None);
        world.step();
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(settings.skin),
            autostep: Some(CharacterAutostep {
                max_height: CharacterLength::Absolute(settings.step_height),
                min_width: CharacterLength::Absolute(settings.radius / 3.0),
                include_dynamic_bodies: false,
            }),
            snap_to_ground: Some(CharacterLength::Absolute(settings.snap_distance)),
            ..KinematicCharacterController::default()
        };
        let (low, high) = (settings.radius + settings.skin, settings.height - settings.radius);
        let shape =
            parry3d::shape::Capsule::new(Vector::Y * low, Vector::Y * high, settings.radius);
        Self { world, controller, shape }
    }

    pub fn walk_each(&self, positions: &mut [Vec3], motions: &[Vec3]) {
        let queries = self.world.query_pipeline();
        for (position, &motion) in positions.iter_mut().zip(motions) {
            let pose = Pose::from_translation(vector(*position));
            let moved = self.controller.move_shape(
                1.0 / 60.0,
                &queries,
                &self.shape,
                &pose,
                vector(motion),
                |_| (),
            );
            *position += Vec3::from_array(moved.translation.to_array());
        }
    }
}
