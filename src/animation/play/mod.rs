//! Playing clips: time, cross-fades, events and root motion.
//!
//! A `ClipSet` holds what all characters share, and a `Playhead` what each has of its own: a few
//! *layers*, each of them a clip with a position and a weight. Two things tie layers together.
//!
//! - A *family* is the clips with one mask and one way of blending. A cross-fade stays in its family.
//! - A *group* is the loops that keep in step. Those of one family that play are a *run* of layers. One
//!   layer *speaks* for the run, so that a walk and a jog give one footstep between them.
//!
//! A character's work is branchy and short, so it is scalar code on every backend.

mod events;
mod fades;
mod layers;
mod path;
mod playable;
mod playback;
mod playhead;
mod set;
mod step;
#[cfg(feature = "serde")]
mod stored;
mod timeline;
mod travel;

pub use events::ClipEvent;
pub use layers::PoseLayers;
pub use playable::Playable;
pub use playback::{Advanced, Playback};
pub use playhead::Playhead;
pub use set::ClipSet;

/// No playhead has room for more layers than this.
const MOST_LAYERS: usize = 16;
