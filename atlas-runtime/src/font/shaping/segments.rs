//! Divides a paragraph into stretches of one direction, script and font file.

use std::ops::Range;

use atlas_format::is_invisible;
use atlas_outline::{Script, Typeface, compose, is_mark, script};

pub(super) struct Stretch {
    pub(super) bytes: Range<usize>,
    pub(super) level: u8,
    pub(super) script: Option<Script>,
    /// `None` for a single control character, which is not shaped.
    pub(super) file: Option<usize>,
}

pub(super) fn divide(
    paragraph: &str,
    level_at: impl Fn(usize) -> u8,
    typefaces: &[Typeface],
) -> impl Iterator<Item = Stretch> {
    let file_with =
        |character: char| typefaces.iter().position(|typeface| typeface.glyph(character).is_some());
    let mut characters = letters(paragraph, typefaces).peekable();
    std::iter::from_fn(move || {
        let (bytes, first) = characters.next()?;
        let file = (!first.is_control()).then(|| file_with(first).unwrap_or(0));
        let mut stretch =
            Stretch { level: level_at(bytes.start), bytes, script: script(first), file };
        let belongs = |stretch: &Stretch, offset: usize, character: char| {
            let is_attached = is_mark(character) || is_invisible(character);
            let same_file = || {
                is_attached
                    || typefaces.len() == 1
                    || Some(file_with(character).unwrap_or(0)) == stretch.file
            };
            let same_script =
                stretch.script.zip(script(character)).is_none_or(|(ours, its)| ours == its);
            stretch.file.is_some()
                && !character.is_control()
                && level_at(offset) == stretch.level
                && same_script
                && same_file()
        };
        while let Some((bytes, character)) =
            characters.next_if(|(bytes, character)| belongs(&stretch, bytes.start, *character))
        {
            stretch.bytes.end = bytes.end;
            stretch.script = stretch.script.or(script(character));
        }
        Some(stretch)
    })
}

/// The characters and their bytes. A letter and its accents are one if a typeface has that, so that
/// they are set in the same file as their composed form.
fn letters(paragraph: &str, typefaces: &[Typeface]) -> impl Iterator<Item = (Range<usize>, char)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let (start, mut characters) = (end, paragraph[end..].chars());
        let mut letter = characters.next()?;
        let mut longest = letter;
        end += letter.len_utf8();
        while typefaces.len() > 1
            && let Some(accent) = characters.next().filter(|&accent| accent >= '\u{300}')
            && let Some(composed) = compose(letter, accent)
        {
            letter = composed;
            if typefaces.iter().any(|typeface| typeface.glyph(letter).is_some()) {
                (longest, end) = (letter, paragraph.len() - characters.as_str().len());
            }
        }
        Some((start..end, longest))
    })
}
