//! Draws batches on the GPU. No other module knows miniquad.
//!
//! `gpu` is the back end, for which `pipelines` compiles the shader in `generated/` and `streams`
//! finds buffers. `renderer` gives it a front end.

mod device;
mod gpu;
mod pipelines;
pub(crate) mod renderer;
mod streams;
