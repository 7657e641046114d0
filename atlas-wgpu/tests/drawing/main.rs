//! What batches look like on Vulkan.

mod effects;
mod gpu;
mod groups;
mod invisible;
mod light;
mod materials;
mod meshes;
mod software;
mod submission;
