//! Text in our fonts. The runtime lays it out, and Bevy draws its glyphs as it does those of its own text.

pub(crate) mod component;
pub(crate) mod ui;
pub(crate) mod world;
