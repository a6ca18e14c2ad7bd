//! Whole games, with the plugin and without it. They are one program, since each takes long to link.

mod frames;
mod maze;
mod physics;
mod renderer;
mod stage;
mod twins;
