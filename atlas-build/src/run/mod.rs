//! What the stages of one run share.

pub(crate) mod cache;
pub(crate) mod context;
pub(crate) mod diagnostic;
pub(crate) mod index;
pub(crate) mod limits;
mod runs;
pub(crate) mod threads;
