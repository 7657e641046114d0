//! What the stages of one run share.

pub(crate) mod cache;
pub(crate) mod context;
pub(crate) mod diagnostic;
pub(crate) mod limits;
pub(crate) mod threads;
