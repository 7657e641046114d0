//! What a font knows: which glyphs a paragraph becomes, how far each advances, and their pictures.
//!
//! `face` sets text by the baked tables, or hands it to `shaping`. Lines are `text`'s business.

mod composition;
pub(crate) mod directions;
pub(crate) mod face;
pub(crate) mod placed;
#[cfg(feature = "shaping")]
mod shaping;
