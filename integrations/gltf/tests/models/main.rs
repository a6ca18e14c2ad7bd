//! Small files that are made here, whole and broken.

mod builder;
mod collision;
mod compressed;
mod damaged;
mod files;
mod limit;
mod mended;
mod reference;
mod scenes;
mod valid;
