//! Skeletons, clips, poses, inverse kinematics and skinning.
//!
//! An [`Animator`] samples and blends [`Clip`]s for one character or a whole [`Crowd`], and writes
//! joints, skinning palettes and bounds. A [`Playback`] moves their [`Playhead`]s through time.
//!
//! | to | passes |
//! |---|---|
//! | skin a mesh on the CPU | [`skin`](crate::Kernels::skin) |
//! | turn joints towards targets | [`aim`](crate::Kernels::aim), [`reach`](crate::Kernels::reach) |

mod animator;
mod clip;
mod error;
mod ik;
mod limbs;
mod mesh;
mod play;
mod pose;
mod skeleton;
mod skin;
mod slot;

pub use animator::{Animator, Crowd, PoseOutput};
pub use clip::{Channel, Clip, Interpolation, Keys, RootMotion, Tolerance};
#[cfg(feature = "serde")]
pub(crate) use clip::{Root, StoredChannel};
pub use error::AnimationError;
pub use ik::{IkChain, IkRig, IkTarget};
pub use mesh::{MorphTarget, Skinned, SkinnedMesh, Vertices};
pub use play::{Advanced, ClipEvent, ClipSet, Playable, Playback, Playhead, PoseLayers};
pub use pose::PoseLayer;
pub use skeleton::Skeleton;
pub use skin::Skin;
use slot::{Slot, load, local, local_mut, store};
pub use swathe_scalar::Reach;

/// The joints in a *group*, the characters in a *bunch*, and the vertices in a block: the width of every vector here.
const LANES: usize = 8;
