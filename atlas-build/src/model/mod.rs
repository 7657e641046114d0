//! The data that the stages pass on. It imports no stage.

pub(crate) mod assets;
pub(crate) mod geometry;
pub(crate) mod ids;
pub(crate) mod label;
pub(crate) mod levels;
pub(crate) mod names;
pub(crate) mod painting;
pub(crate) mod picture;
pub(crate) mod regions;
