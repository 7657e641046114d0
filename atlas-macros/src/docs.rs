//! What hovering over a constant shows.

use atlas_format::symbols::Symbol;
use atlas_format::{Animation, Font, Grid, Region};

pub(crate) fn sprite(symbol: &Symbol, region: &Region) -> String {
    let [width, height] = region.size;
    let storage = if region.may_be_cut { ", which may be stored in pieces" } else { "" };
    let density = if region.density == 1.0 {
        String::new()
    } else {
        format!(" at density {}", region.density)
    };
    format!("{}, {width}x{height} pixels{density}{storage}.", code(&symbol.file))
}

pub(crate) fn font(symbol: &Symbol, font: &Font) -> String {
    let (file, count) = (code(&symbol.file), font.characters.len());
    format!("{file}, {count} characters, lines of {} pixels.", font.line_height)
}

pub(crate) fn glyphs(symbol: &Symbol) -> String {
    format!("The glyphs of {}.", code(&symbol.file))
}

pub(crate) fn glyph(character: char, symbol: &Symbol, region: &Region) -> String {
    format!("{} in {}", code(&character.to_string()), sprite(symbol, region))
}

pub(crate) fn grid(symbol: &Symbol, grid: &Grid, cell: &Region) -> String {
    format!("{} cells in rows of {}, from {}", grid.cells.len(), grid.columns, sprite(symbol, cell))
}

pub(crate) fn animation(symbol: &Symbol, animation: &Animation) -> String {
    let microseconds: u64 = animation.frames.iter().map(|frame| u64::from(frame.duration)).sum();
    let (file, count) = (code(&symbol.file), animation.frames.len());
    format!("{file}, {count} frames in {} ms.", (microseconds + 500) / 1000)
}

pub(crate) fn slice(symbol: &Symbol) -> String {
    format!("A slice of {}.", code(&symbol.file))
}

/// A Markdown code span that no text can break out of, to become markup or a doctest.
pub(crate) fn code(text: &str) -> String {
    let printable = |character: char| match character {
        '\'' | '"' | '\\' => character.to_string(),
        _ => character.escape_debug().to_string(),
    };
    let text: String = text.chars().map(printable).collect();
    match text.split(|character| character != '`').map(str::len).max() {
        // Three backticks at the start of a line open a code block only if none follow on it.
        Some(longest @ 1..) => format!("{fence} {text} {fence}", fence = "`".repeat(longest + 1)),
        _ => format!("`{text}`"),
    }
}

#[cfg(test)]
mod tests {
    use super::code;

    #[test]
    fn file_names_stay_text() {
        assert_eq!(code("map/it's <b>.png"), "`map/it's <b>.png`");
        assert_eq!(code("a\n```\nb\u{202e}"), "```` a\\n```\\nb\\u{202e} ````");
    }
}
