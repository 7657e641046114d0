//! From paths to asset names, and from asset names to identifiers.

use std::collections::{BTreeSet, HashMap};

use heck::ToShoutySnakeCase;
use unicode_ident::{is_xid_continue, is_xid_start};
use unicode_normalization::UnicodeNormalization;

/// Strict and reserved keywords of every edition.
const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield";

/// Whether it is `ase` or `aseprite`, in any letter case.
pub(crate) fn is_aseprite_extension(extension: &str) -> bool {
    ["ase", "aseprite"].iter().any(|known| known.eq_ignore_ascii_case(extension))
}

/// macOS stores accents apart from their letters, and other systems do not.
pub(crate) fn composed(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}

pub(crate) fn file_name(path: &str) -> &str {
    &path[folder(path).len()..]
}

/// The path up to and including its last `/`.
pub(crate) fn folder(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

pub(crate) fn without_extension(path: &str) -> &str {
    match path.rfind(['.', '/']) {
        Some(dot) if path[dot..].starts_with('.') => &path[..dot],
        _ => path,
    }
}

/// A name before its last digits, and those digits.
pub(crate) fn split_number(name: &str) -> (&str, &str) {
    name.split_at(name.trim_end_matches(|character: char| character.is_ascii_digit()).len())
}

/// Adobe Animate adds four digits to a symbol's name, which may end in a number itself: `hit10002`
/// is frame 2 of `hit1`. Other names split as in [`split_number`].
pub(crate) fn split_symbol(name: &str) -> (&str, &str) {
    match split_number(name) {
        (_, digits) if digits.len() > 4 && !digits.starts_with('0') => {
            name.split_at(name.len() - 4)
        }
        split => split,
    }
}

/// A font's name does not repeat the module that it lives in.
pub(crate) fn font_name(name: &str) -> &str {
    without_folder(name, &["font", "fonts"])
}

/// Nor does a level's.
#[cfg(feature = "_levels")]
pub(crate) fn level_name(name: &str) -> &str {
    without_folder(name, &["level", "levels", "map", "maps"])
}

fn without_folder<'a>(name: &'a str, folders: &[&str]) -> &'a str {
    match name.split_once('/') {
        Some((first, rest)) if folders.contains(&first.to_ascii_lowercase().as_str()) => rest,
        _ => name,
    }
}

/// A name in upper camel case, for a type or a variant.
#[cfg(feature = "_levels")]
pub(crate) fn type_name(name: &str) -> String {
    let constant = constant(name);
    let camel = composed(&heck::ToUpperCamelCase::to_upper_camel_case(&*constant));
    if camel.starts_with(is_xid_start) && camel.chars().all(is_xid_continue) {
        camel
    } else {
        constant
    }
}

/// An asset name in upper snake case.
pub(crate) fn constant(name: &str) -> String {
    let parts: Vec<String> = name.split('/').filter(|part| !part.is_empty()).map(words).collect();
    let constant = if parts.is_empty() {
        spelled(if name.is_empty() { "\0" } else { name })
    } else {
        composed(&parts.join("_"))
    };
    if constant.starts_with(is_xid_start) { constant } else { format!("_{constant}") }
}

/// Of `names`, those that punctuation alone tells apart and that would share a constant, each with
/// a name in which that punctuation is spelled out.
pub(crate) fn respelled<'a>(names: impl Iterator<Item = &'a str>) -> HashMap<&'a str, String> {
    let mut alike = HashMap::<String, BTreeSet<&str>>::new();
    for name in names {
        alike.entry(name.replace(is_punctuation, "")).or_default().insert(name);
    }
    let mut clashes = HashMap::<_, Vec<&str>>::new();
    for (letters, names) in alike.iter().filter(|(_, names)| names.len() > 1) {
        for name in names {
            clashes.entry((letters, constant(name))).or_default().push(name);
        }
    }
    let clashes = clashes.into_values().filter(|names| names.len() > 1);
    clashes.flat_map(|names| spell_differences(&names)).collect()
}

/// `names` have the same letters, so their runs of punctuation between those correspond.
fn spell_differences<'a>(names: &[&'a str]) -> Vec<(&'a str, String)> {
    let runs = |name: &'a str| name.split(|character| !is_punctuation(character));
    let first: Vec<&str> = runs(names[0]).collect();
    let mut differs = vec![false; first.len()];
    for name in names {
        for (index, run) in runs(name).enumerate() {
            differs[index] |= run != first[index];
        }
    }
    let respell = |name: &'a str| {
        let mut letters = name.chars().filter(|&character| !is_punctuation(character));
        let mut respelled = String::new();
        for (run, &differs) in runs(name).zip(&differs) {
            match (differs, run) {
                (false, _) => respelled += run,
                // Left bare, a new `a` would silently take over the constant of an older `-a`.
                (true, "") => respelled += "_PLAIN_",
                (true, _) => respelled += &format!("_{}_", spelled(run)),
            }
            respelled.extend(letters.next());
        }
        respelled
    };
    names.iter().map(|&name| (name, respell(name))).collect()
}

/// A `/` is none: names that differ in their folders stay a clash.
fn is_punctuation(character: char) -> bool {
    !character.is_alphanumeric() && character != '/'
}

/// A name in lower snake case, for a module or a field.
pub(crate) fn lower_identifier(name: &str) -> String {
    let identifier = composed(&constant(name).to_lowercase());
    if KEYWORDS.split(' ').any(|keyword| keyword == identifier) {
        identifier + "_"
    } else {
        identifier
    }
}

pub(crate) fn glyph_constant(character: char) -> String {
    match character {
        '0'..='9' => format!("DIGIT_{character}"),
        'A'..='Z' => format!("UPPER_{character}"),
        'a'..='z' => format!("LOWER_{}", character.to_ascii_uppercase()),
        _ => code_point(character),
    }
}

fn words(part: &str) -> String {
    // Most names are in snake case already, and finding words is slow in an unoptimised build.
    if is_snake_case(part.as_bytes()) {
        return part.to_ascii_uppercase();
    }
    let words = part.to_shouty_snake_case();
    if words.is_empty() {
        return spelled(part);
    }
    if words.is_ascii() {
        return words;
    }
    // Some letters and digits, such as `²`, may not be part of an identifier.
    let allowed = |character: char| {
        if is_xid_continue(character) {
            character.to_string()
        } else {
            format!("_{}_", code_point(character))
        }
    };
    let words: String = words.chars().map(allowed).collect();
    words.split('_').filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

fn is_snake_case(name: &[u8]) -> bool {
    let mut previous = b'_';
    for &byte in name {
        if !matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_') || (byte == b'_' && previous == b'_') {
            return false;
        }
        previous = byte;
    }
    previous != b'_'
}

fn spelled(text: &str) -> String {
    text.chars().map(code_point).collect::<Vec<_>>().join("_")
}

fn code_point(character: char) -> String {
    format!("U_{:04X}", u32::from(character))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constants_follow_one_rule() {
        for (path, expected) in [
            ("map/spot_done.png", "MAP_SPOT_DONE"),
            ("Map/spotDone.PNG", "MAP_SPOT_DONE"),
            ("ui/panel.9.png", "UI_PANEL_9"),
            ("01.png", "_01"),
            ("icon@2x.png", "ICON_2X"),
            ("v1.2/run1", "V1_2_RUN1"),
            (",.png", "U_002C"),
            ("keys/+=.png", "KEYS_U_002B_U_003D"),
            ("caf\u{e9}.png", "CAF\u{c9}"),
            ("cafe\u{301}.png", "CAF\u{c9}"),
            ("中 文.png", "中_文"),
            ("m² x.png", "M_U_00B2_X"),
            ("a\"\n*/ b.png", "A_B"),
        ] {
            assert_eq!(constant(without_extension(&composed(path))), expected);
        }
    }

    #[test]
    fn keywords_get_an_underscore() {
        assert_eq!(
            ["Type", "self", "8bit", "score"].map(lower_identifier),
            ["type_", "self_", "_8bit", "score"]
        );
    }
}
