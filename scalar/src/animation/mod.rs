//! What happens to one joint, one vertex or one limb.

pub(crate) mod blend;
pub(crate) mod limb;
pub(crate) mod skin;
