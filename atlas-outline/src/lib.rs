//! Shapes and rasterises TrueType and OpenType fonts. The build bakes glyphs with this, and the
//! runtime makes the rest with it, so the two cannot differ. Games do not depend on it themselves.

mod field;
mod pair_rules;
mod path;
mod pixel_grid;
mod raster;
mod script;
mod shaper;
mod typeface;

pub use harfrust::Script;
pub use pair_rules::{PairRules, mix};
pub use raster::{Raster, Rasterizer};
pub use script::{is_mark, needs_shaping, script};
pub use shaper::{Features, Segment, ShapedGlyph, Shaper};
pub use typeface::Typeface;
