//! Aseprite's own files, `.aseprite` and `.ase`, flattened as Aseprite flattens them.
//!
//! The layout is that of `docs/ase-file-specs.md` in Aseprite's repository. It is parsed here
//! because aseprite-loader panics on some damaged files, and asefile rejects some sound ones.

mod blend;
mod cel;
mod color;
mod compose;
mod document;
mod header;
mod layer;
mod markers;
mod pixels;
mod reader;
mod split;
#[cfg(test)]
mod tests;
mod tiles;

use super::timeline::Timeline;
use crate::model::picture::Picture;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits::{self, PixelBudget};
use document::Document;
pub(super) use split::read_layers;

/// What visiting a layer costs, in pixels. Empty layers take time in every frame too.
const LAYER_COST: u64 = 16;

/// One picture for each frame, and the timing, tags and slices that go with them.
pub(super) fn read(
    bytes: &[u8],
    budget: &PixelBudget<'_>,
) -> Result<(Vec<Picture>, Timeline), Diagnostic> {
    let document = Document::parse(bytes)?;
    Ok((pictures(&document, budget)?, document.timeline))
}

/// The embedded ICC profile, if there is one.
pub(super) fn icc_profile(bytes: &[u8]) -> Result<Option<&[u8]>, Diagnostic> {
    Ok(Document::parse(bytes)?.icc_profile)
}

fn pictures(document: &Document<'_>, budget: &PixelBudget<'_>) -> Result<Vec<Picture>, Diagnostic> {
    let frame_cost = limits::area(document.header.size) + document.layers.len() as u64 * LAYER_COST;
    budget.spend(frame_cost * document.frames.len() as u64)?;
    let flatten = |frame| compose::flatten(document, frame, budget).map(Picture::trim);
    document.frames.iter().map(flatten).collect()
}

fn damaged(reason: impl Into<String>) -> Diagnostic {
    Diagnostic::new("this Aseprite file is damaged")
        .note(reason)
        .with_help("restore it from a backup, or open it in Aseprite and save it again")
}

/// A later version of Aseprite may have written it.
fn unknown(what: &str, number: u16) -> Diagnostic {
    Diagnostic::new(format!("this Aseprite file uses the unknown {what} {number}"))
        .with_help("export it as a sprite sheet with JSON data, and use that instead")
}
