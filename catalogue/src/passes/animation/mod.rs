//! Poses, skinning and limbs.

pub(super) mod limbs;
pub(super) mod pose;
pub(super) mod skin;
