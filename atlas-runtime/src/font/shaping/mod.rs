//! Fonts that are shaped at run time.
//!
//! `segments` itemises a paragraph by direction, script and font file, and `shaped` has harfrust
//! shape each segment. A glyph that the build did not bake is rasterised into `glyph_cache`.

mod glyph_cache;
mod segments;
pub(super) mod shaped;
