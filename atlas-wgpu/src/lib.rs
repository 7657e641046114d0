//! Draws an atlas2d [`Batch`](atlas_runtime::Batch) into a wgpu render pass.
//!
//! ```no_run
//! use atlas_wgpu::{Attachments, Renderer};
//! # fn run(device: &wgpu::Device, queue: &wgpu::Queue, frame: &wgpu::Texture,
//! #     mut pass: wgpu::RenderPass<'_>, batch: atlas_runtime::Batch) -> Result<(), atlas_wgpu::DrawError> {
//!
//! let mut renderer = Renderer::new(device, queue);
//! // Each frame, in a pass that draws into the texture `frame`:
//! renderer.draw(&mut pass, Attachments::of(frame), &batch)?;
//! # Ok(()) }
//! ```
//!
//! This crate turns on none of wgpu's graphics APIs: your own dependency on wgpu does.
//! [`Attachments::linear_light`] says which colour space blends.

mod arena;
mod attachments;
mod bindings;
mod gpu;
mod lease;
mod objects;
mod pipelines;
mod renderer;
mod shader;
mod textures;
mod uniformity;

pub use atlas_runtime::{DrawError, PageTooLarge, Stats};
pub use attachments::Attachments;
pub use renderer::Renderer;
