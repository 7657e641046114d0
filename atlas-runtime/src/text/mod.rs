//! Turns strings into lines of positioned glyphs.
//!
//! The font sets each paragraph as one long line; in rich text, which `markup` and `span` make,
//! the font of each of its `parts` does. `wrap` finds where that line breaks, `ellipsis` where it is
//! cut, and `layout` places the pieces. Measuring, drawing, `glyphs` and `caret` all read the result.

pub(crate) mod caret;
pub(crate) mod check;
mod ellipsis;
pub(crate) mod glyphs;
mod graphemes;
pub(crate) mod layout;
pub(crate) mod markup;
pub(crate) mod parts;
mod scale;
pub(crate) mod span;
pub(crate) mod style;
mod wrap;
