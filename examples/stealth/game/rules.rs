//! The numbers that the game is played by, in metres, seconds and radians.

use swathe::Handedness;

/// Y is up, and people face -Z.
pub const HAND: Handedness = Handedness::Right;
pub const DT: f32 = 1.0 / 60.0;
pub const GRAVITY: f32 = 9.81;

pub const GUARDS: usize = 500;
pub const THIEVES: usize = 20;

/// One who is this near a post, or has tried this long to get there, heads for the next.
pub const ARRIVAL: f32 = 1.0;
pub const PATIENCE: f32 = 10.0;
pub const TURN_SHARPNESS: f32 = 4.0;

/// A pace is the share of the run in a blend with the walk.
pub const PATROL_PACE: f32 = 0.1;
pub const CHASE_PACE: f32 = 0.8;
pub const THIEF_PACE: f32 = 0.95;
pub const PACE_FADE: f32 = 0.4;

pub const SIGHT_HALF_ANGLE: f32 = 0.7;
pub const SIGHT_RANGE: f32 = 18.0;

pub const RELOAD: f32 = 1.0;
/// How far a bullet may stray for each metre that it flies.
pub const SCATTER: f32 = 0.06;
pub const SHOT_RANGE: f32 = 30.0;
/// A thief is caught after so many hits.
pub const HITS_TO_CATCH: u32 = 8;
