//! Divides a paragraph into stretches of one direction, script and font file.

use std::ops::Range;

use atlas_format::is_invisible;
use atlas_outline::{Script, Typeface, is_mark, script};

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
    let mut characters = paragraph.char_indices().peekable();
    std::iter::from_fn(move || {
        let (start, first) = characters.next()?;
        let file = (!first.is_control()).then(|| file_with(first).unwrap_or(0));
        let mut stretch = Stretch {
            bytes: start..start + first.len_utf8(),
            level: level_at(start),
            script: script(first),
            file,
        };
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
        while let Some((offset, character)) =
            characters.next_if(|&(offset, character)| belongs(&stretch, offset, character))
        {
            stretch.bytes.end = offset + character.len_utf8();
            stretch.script = stretch.script.or(script(character));
        }
        Some(stretch)
    })
}
