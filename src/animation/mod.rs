//! Skeletons, clips, poses and skinning.
//!
//! Eight neighbouring joints of one character take the lanes. They share their clips, times and
//! weights, so their keys load as whole vectors and no lane waits for another's layers.

mod animator;
mod clip;
mod error;
mod limbs;
mod mesh;
mod pose;
mod skeleton;
mod skin;

pub use animator::{Animator, Crowd, PoseOutput};
#[cfg(feature = "serde")]
pub(crate) use clip::Root;
pub use clip::{Channel, Clip, Interpolation, Keys, RootMotion};
pub use error::AnimationError;
pub use mesh::{MorphTarget, Skinned, SkinnedMesh, Vertices};
pub use pose::PoseLayer;
pub use skeleton::Skeleton;
pub use skin::Skin;

/// The joints in a *group*, and the vertices in a block: the width of every vector here.
const LANES: usize = 8;
