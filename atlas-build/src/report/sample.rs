//! A line that shows what a font looks like.

use atlas_format::{Font, is_invisible};

const PANGRAMS: [&str; 3] = [
    "Sphinx of black quartz, judge my vow",
    "SPHINX OF BLACK QUARTZ JUDGE MY VOW",
    "sphinx of black quartz judge my vow",
];
/// How many of its own characters a font shows if it can spell no pangram.
const OWN_CHARACTERS: usize = 32;

/// In drawing order, each picture's index among the font's regions, and the pen's distance from
/// the start of the line.
pub(super) fn line(font: &Font) -> Vec<(usize, f32)> {
    let glyphs = glyphs(font);
    let mut placed = Vec::new();
    // The plain sets come first, the fill before its backing.
    for set in (0..=usize::from(font.sets.backing)).rev() {
        let mut pen = 0.0;
        for (position, &id) in glyphs.iter().enumerate() {
            placed.push((set * font.advances.len() + id, pen));
            pen += font.advances[id];
            pen += glyphs.get(position + 1).map_or(0.0, |&next| kerning(font, [id, next]));
        }
    }
    placed
}

fn glyphs(font: &Font) -> Vec<usize> {
    let spell = |text: &str| {
        text.chars().map(|character| font.characters.binary_search(&character).ok()).collect()
    };
    PANGRAMS.into_iter().find_map(spell).unwrap_or_else(|| {
        let is_shown = |character: char| !character.is_whitespace() && !is_invisible(character);
        let ids = (0..font.characters.len()).filter(|&id| is_shown(font.characters[id]));
        ids.take(OWN_CHARACTERS).collect()
    })
}

fn kerning(font: &Font, pair: [usize; 2]) -> f32 {
    let found = font.kerning.binary_search_by_key(&pair.map(|id| id as u32), |entry| entry.pair);
    found.map_or(0.0, |index| font.kerning[index].amount)
}
