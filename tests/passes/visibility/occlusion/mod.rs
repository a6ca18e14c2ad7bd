//! Occlusion culling.

mod exact;
mod known_answers;
mod promises;
mod rays;
mod scenes;
