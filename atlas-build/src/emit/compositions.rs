//! The table by which the runtime sets a letter and its accents as one of a font's characters.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

use crate::model::assets::Font;

/// As [`atlas_format::Font::compositions`]. A shaper has its own.
pub(super) fn of(font: &Font) -> Vec<[char; 3]> {
    let mut table = BTreeSet::new();
    let is_hangul = |character: &char| ('\u{ac00}'..='\u{d7a3}').contains(character);
    if font.shaping.is_none() {
        for &character in font.characters.iter().filter(|character| !is_hangul(character)) {
            add(character, &mut table);
        }
    }
    table.into_iter().collect()
}

/// Any accent may come last, if Unicode takes that for the same: `ệ` is `ẹ` and `^`, or `ê` and a dot.
fn add(character: char, table: &mut BTreeSet<[char; 3]>) {
    let parts: Vec<char> = [character].into_iter().nfd().collect();
    for last in 1..parts.len() {
        let mut others = parts.clone();
        let accent = others.remove(last);
        if let [letter] = Vec::from_iter(others.into_iter().nfc())[..]
            && [letter, accent].into_iter().nfc().eq([character])
        {
            table.insert([accent, letter, character]);
            add(letter, table);
        }
    }
}
