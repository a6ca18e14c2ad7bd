//! The game's components, beside Bevy's own `Transform` and `GlobalTransform`.
//!
//! Those that are `Pod` can be cast to the slices that a pass reads.

use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bytemuck::{Pod, Zeroable};

use crate::frame::Sight;

#[derive(Component, Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Velocity(pub Vec3);

#[derive(Component, Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct WantedVelocity(pub Vec3);

/// The rotation to turn to.
#[derive(Component, Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Heading(pub Quat);

/// The least and greatest corners of the mesh.
#[derive(Component, Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Bounds(pub [Vec3; 2]);

/// A bit for each guard.
#[derive(Component, Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct SeenBy(pub u32);

#[derive(Component, Clone, Copy)]
pub struct Visible(pub bool);

/// A marker that only makes another archetype.
#[derive(Component)]
pub struct Tag<const BIT: usize>;

#[derive(Resource)]
pub struct CurrentSight(pub Sight);

#[derive(Resource, Default)]
pub struct Simd(pub swathe::Kernels);
