//! Checks text against a font at compile time.

use crate::atlas::font::Font;

/// Gives back a string, and stops the build if the font lacks any of its characters.
///
/// ```
/// # use atlas_tests::manual::*;
/// # let mut batch = Batch::new();
/// batch.text(atlas::font::TITLE, checked_text!(atlas::font::TITLE, "Déjà vu"), [20.0, 20.0]);
/// ```
#[macro_export]
macro_rules! checked_text {
    ($font:expr, $text:expr $(,)?) => {{
        // An item is checked by `cargo check` too, which an inline constant is not.
        const _: () = $crate::__private::assert_covers($font, $text);
        $text
    }};
}

#[doc(hidden)]
#[track_caller]
pub const fn assert_covers(font: Font, text: &str) {
    let mut rest = text.as_bytes();
    while let Some(&first) = rest.first() {
        let length = if first.is_ascii() { 1 } else { first.leading_ones() as usize };
        let encoded;
        (encoded, rest) = rest.split_at(length);
        let character = decode(encoded);
        // Layout gives room to any kind of space.
        if !atlas_format::is_invisible(character)
            && !character.is_whitespace()
            && !font.has(character)
        {
            complain(encoded);
        }
    }
}

/// `str::chars` is not available at compile time.
const fn decode(encoded: &[u8]) -> char {
    let (mut code, mut index) = ((encoded[0] & (0xff >> encoded.len())) as u32, 1);
    while index < encoded.len() {
        code = code << 6 | (encoded[index] & 0x3f) as u32;
        index += 1;
    }
    char::from_u32(code).expect("the bytes come from a string")
}

/// Nor is formatting, beyond one string.
#[track_caller]
const fn complain(character: &[u8]) -> ! {
    const START: &[u8] = b"the font has no glyph for: ";
    let mut buffer = [0; START.len() + 4];
    let (message, _) = buffer.split_at_mut(START.len() + character.len());
    let (start, end) = message.split_at_mut(START.len());
    start.copy_from_slice(START);
    end.copy_from_slice(character);
    match str::from_utf8(message) {
        Ok(message) => panic!("{}", message),
        Err(_) => unreachable!(),
    }
}
