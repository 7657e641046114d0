//! Shapes and rasterises TrueType and OpenType fonts. The build bakes glyphs with this, and the
//! runtime makes the rest with it, so the two cannot differ. Games do not depend on it themselves.

mod anchors;
mod artwork;
mod field;
mod lookups;
mod overlap;
mod pair_rules;
mod path;
mod pixel_grid;
mod polygon;
mod raster;
mod script;
mod shaper;
mod strike;
mod typeface;

pub use artwork::Undrawable;
pub use harfrust::Script;
pub use lookups::Swaps;
pub use pair_rules::{Bond, PairRules, Row, mix};
pub use raster::{Raster, Rasterizer};
pub use script::{compose, is_mark, needs_shaping, script};
pub use shaper::{Features, Segment, ShapedGlyph, Shaper};
pub use typeface::Typeface;
