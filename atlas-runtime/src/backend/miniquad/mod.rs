//! Draws batches on the GPU. No other module knows miniquad.
//!
//! Each run of a batch is one draw call. `textures` uploads what it samples, `buffers` its quads,
//! and `pipelines` compiles the variant of the shader that it needs. `renderer` puts them together.

mod buffers;
pub(crate) mod device;
pub(crate) mod mesh;
mod pipelines;
pub(crate) mod renderer;
pub(crate) mod textures;
