//! The game's figure, as the animation benchmark's loops take it.

use anyhow::Result;
use swathe::{Clip, Skeleton, Skin};

use crate::game::figure::Figure;
pub use crate::game::figure::JOINTS;
use crate::game::gait::GAITS;
pub use crate::game::gait::KEYS_A_SECOND;

pub struct Rig {
    pub skeleton: Skeleton,
    pub skin: Skin,
    pub clips: Vec<Clip>,
}

impl Rig {
    pub fn new(Figure { skeleton, skin, .. }: &Figure) -> Result<Self> {
        let clips = GAITS.iter().map(|gait| gait.clip(skeleton)).collect::<Result<_>>()?;
        Ok(Self { skeleton: skeleton.clone(), skin: skin.clone(), clips })
    }
}

/// Two clips, a time in each, and the share of the second.
#[derive(Clone, Copy)]
pub struct Play {
    pub clips: [usize; 2],
    pub times: [f32; 2],
    pub fade: f32,
}
