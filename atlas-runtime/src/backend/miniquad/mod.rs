//! Draws batches on the GPU. No other module knows miniquad.
//!
//! Each run of a batch is one draw call. `textures` uploads what it samples. `form` chooses the
//! records that it is sent as, `buffers` sends them, and `streams` finds a buffer for that.
//! `call` chooses its variant of the shader and gathers the inputs, `shaders` writes that variant,
//! and `pipelines` compiles it. `pass` knows where the picture goes, and `renderer` puts them all
//! together.

mod buffers;
mod call;
pub(crate) mod device;
mod form;
pub(crate) mod mesh;
pub(crate) mod pass;
mod pipelines;
pub(crate) mod renderer;
mod shaders;
mod streams;
pub(crate) mod textures;
