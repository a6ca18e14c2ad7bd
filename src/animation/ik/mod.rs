//! Inverse kinematics: inside a crowd's pose, and on a pose of the caller's.

mod effect;
mod goal;
mod limb;
mod rig;
mod single;
mod solve;
mod target;

pub use rig::{IkChain, IkRig};
pub(super) use solve::Solver;
pub use target::IkTarget;
