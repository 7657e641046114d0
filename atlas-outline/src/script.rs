//! Which writing system a character belongs to.

use harfrust::{Script, unicode};

/// Scripts that run left to right with one glyph for each character.
const SIMPLE: [Script; 17] = [
    Script::ARMENIAN,
    Script::BOPOMOFO,
    Script::BRAILLE,
    Script::CANADIAN_SYLLABICS,
    Script::CHEROKEE,
    Script::COPTIC,
    Script::CYRILLIC,
    Script::ETHIOPIC,
    Script::GEORGIAN,
    Script::GREEK,
    Script::HAN,
    Script::HANGUL,
    Script::HIRAGANA,
    Script::KATAKANA,
    Script::LATIN,
    Script::RUNIC,
    Script::YI,
];

/// `None` for digits, punctuation and marks, which take the script of the text around them.
pub fn script(character: char) -> Option<Script> {
    let script = unicode::script(character.into());
    (![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(&script)).then_some(script)
}

/// Whether text with this character would be wrong if it were set glyph by glyph.
pub fn needs_shaping(character: char) -> bool {
    script(character).is_some_and(|script| !SIMPLE.contains(&script))
}

/// Whether a character belongs to the one before it.
pub fn is_mark(character: char) -> bool {
    unicode::script(character.into()) == Script::INHERITED
        || unicode::combining_class(character.into()) != 0
}

/// The one character that stands for a letter and the accent after it, if there is one.
pub fn compose(letter: char, accent: char) -> Option<char> {
    char::from_u32(unicode::compose(letter.into(), accent.into())?)
}
