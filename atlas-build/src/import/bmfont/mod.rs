//! Bitmap fonts in AngelCode's BMFont format. Every syntax is read into the same records.

pub(super) mod binary;
mod charset;
mod coverage;
mod cut;
mod descriptor;
pub(super) mod json;
pub(super) mod text;

pub(super) use cut::{PageImage, cut};
pub(super) use descriptor::Descriptor;
