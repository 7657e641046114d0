//! Levels: an entity for each layer and each object, and meshes of the tiles that the cameras see.

pub(crate) mod components;
pub(crate) mod material;
pub(crate) mod mesh;
pub(crate) mod spawn;
