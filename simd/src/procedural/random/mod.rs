//! Many draws at once. The passes are the public form of these.

pub(crate) mod color;
pub(crate) mod philox;
pub(crate) mod ranges;
pub mod shapes;
