//! Reads a letter and the accents after it as one character, where a baked font has that.

use std::cell::Cell;
use std::ops::RangeInclusive;

use atlas_format::Font;

use super::directions::Directions;
use super::placed::{Paragraph, Placed};

/// The vowels and final consonants of Hangul, which join what is before them as accents do.
const HANGUL_ENDINGS: RangeInclusive<char> = '\u{1161}'..='\u{11c2}';

/// Whether a font may compose a character with the one before it.
#[inline]
pub(super) fn is_accent(font: &Font, character: char) -> bool {
    let table = &font.compositions;
    let is_near = table.last().is_some_and(|last| ('\u{300}'..=last[0]).contains(&character));
    HANGUL_ENDINGS.contains(&character)
        || (is_near && table.binary_search_by_key(&character, |entry| entry[0]).is_ok())
}

/// Has `set` add the glyphs for the composed form of the paragraph at `start`, and then gives them
/// their bytes in `text`.
#[cold]
pub(super) fn set_composed(
    font: &Font,
    text: &str,
    start: usize,
    glyphs: &mut Vec<Placed>,
    set: impl FnOnce(&str, &mut Vec<Placed>) -> Paragraph,
) -> Paragraph {
    thread_local!(static SPARE: Cell<(String, Vec<u32>)> = Cell::default());
    // For each byte of `composed`, `origins` has where its letter starts in `text`.
    let (mut composed, mut origins) = SPARE.take();
    composed.clear();
    origins.clear();
    let (mut next, end) = (start, Directions::left_to_right(text, start).bytes.end);
    while let Some((letter, length)) = first_letter(font, &text[next..end]) {
        composed.push(letter);
        origins.resize(composed.len(), next as u32);
        next += length;
    }
    origins.push(end as u32);

    let first = glyphs.len();
    let paragraph = set(&composed, glyphs);
    for glyph in &mut glyphs[first..] {
        glyph.cluster = glyph.cluster.map(|offset| origins[offset as usize]);
    }
    SPARE.set((composed, origins));
    Paragraph { end, ..paragraph }
}

/// The character that `text` starts with, and how many bytes spell it.
fn first_letter(font: &Font, text: &str) -> Option<(char, usize)> {
    let mut characters = text.chars();
    let mut letter = characters.next()?;
    let mut longest = (letter, letter.len_utf8());
    // The font may have a letter with two accents, and lack that with one.
    while let Some(composed) = characters.next().and_then(|accent| compose(font, letter, accent)) {
        letter = composed;
        if font.characters.binary_search(&letter).is_ok() {
            longest = (letter, text.len() - characters.as_str().len());
        }
    }
    Some(longest)
}

fn compose(font: &Font, letter: char, accent: char) -> Option<char> {
    if HANGUL_ENDINGS.contains(&accent) {
        return compose_hangul(letter.into(), accent.into());
    }
    let table = &font.compositions;
    let found = table.binary_search_by_key(&[accent, letter], |entry| [entry[0], entry[1]]);
    Some(table[found.ok()?][2])
}

/// By section 3.12 of the Unicode Standard: a consonant, a vowel, and perhaps a final consonant.
fn compose_hangul(first: u32, second: u32) -> Option<char> {
    const SYLLABLES: u32 = 0xac00;
    const VOWELS: u32 = 21;
    const FINALS: u32 = 28;
    char::from_u32(match (first, second) {
        (0x1100..=0x1112, 0x1161..=0x1175) => {
            SYLLABLES + ((first - 0x1100) * VOWELS + second - 0x1161) * FINALS
        }
        (SYLLABLES..=0xd7a3, 0x11a8..=0x11c2) if (first - SYLLABLES).is_multiple_of(FINALS) => {
            first + second - 0x11a7
        }
        _ => return None,
    })
}
