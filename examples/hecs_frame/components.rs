//! The game's components, which hold glam's types and know nothing of swathe.
//!
//! Those that are `Pod` can be cast to the slices that a pass reads.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3, Quat, Vec3};

macro_rules! components {
    ($($(#[$doc:meta])* $name:ident($value:ty);)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Pod, Zeroable)]
        #[repr(transparent)]
        pub struct $name(pub $value);
    )+};
}

components! {
    Position(Vec3);
    Rotation(Quat);
    Scale(Vec3);
    Velocity(Vec3);
    WantedVelocity(Vec3);
    /// The rotation to turn to.
    Heading(Quat);
    /// From the mesh's space to the world.
    Model(Affine3);
    /// The least and greatest corners of the mesh.
    Bounds([Vec3; 2]);
    /// A bit for each guard.
    SeenBy(u32);
}

#[derive(Clone, Copy)]
pub struct Visible(pub bool);

/// A marker that only makes another archetype.
pub struct Tag<const BIT: usize>;
