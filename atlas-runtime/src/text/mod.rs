//! Turns strings into lines of positioned glyphs.
//!
//! The font sets each paragraph as one long line. `wrap` finds where that line breaks, and `layout`
//! places the pieces. Measuring, drawing and `caret` all read the result.

pub(crate) mod caret;
pub(crate) mod check;
pub(crate) mod layout;
pub(crate) mod style;
mod wrap;
