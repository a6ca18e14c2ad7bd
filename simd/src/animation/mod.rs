//! Joints, vertices and limbs.

pub(crate) mod blend;
pub(crate) mod limb;
pub(crate) mod skin;
