//! What batches look like on Vulkan.

mod effects;
mod gpu;
mod invisible;
mod materials;
