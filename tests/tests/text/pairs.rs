//! Baked kerning is what the shaper gives for each pair, though few pairs are shaped.

use std::collections::HashMap;

use atlas_build::Cache;
use atlas_outline::{Features, Script, Segment, Shaper, Typeface, script};
use atlas_tests::{Folder, corpus};

const SIZE: f32 = 23.0;

fn folder(font: &[u8], ranges: &str) -> Folder {
    let folder = Folder::new();
    folder
        .write("f.ttf", font)
        .write("atlas.toml", format!("[font.f]\nsize = {SIZE}\nranges = {ranges}"));
    folder
}

/// The kerning in pixels, by shaping. `None` if the pair becomes one glyph.
fn shaped(shaper: &mut Shaper, first: &str, second: &str) -> Option<f32> {
    let script_of = |text: &str| text.chars().find_map(script);
    let mut shape = |text: &str, ligatures| {
        let script = script_of(text).or(Some(Script::LATIN));
        let features = Features { ligatures, contextual: false };
        let segment = Segment { script, right_to_left: false, features };
        Vec::from_iter(shaper.shape(text, 0..text.len(), segment))
    };
    if script_of(first).zip(script_of(second)).is_some_and(|(one, other)| one != other) {
        return Some(0.0);
    }
    let (&[alone], &[other]) = (&shape(first, true)[..], &shape(second, true)[..]) else {
        return None;
    };
    let text = [first, second].concat();
    let pair = match shape(&text, true)[..] {
        [_] => return None,
        [left, right] if [left.id, right.id] == [alone.id, other.id] => vec![left, right],
        _ => shape(&text, false),
    };
    Some(match pair[..] {
        [left, right] if left.id == alone.id => {
            (left.advance + right.offset[0] - alone.advance) * SIZE
        }
        _ => 0.0,
    })
}

/// Compares one in `step` of the pairs of characters and ligatures.
fn check(file: &[u8], ranges: &str, step: usize) {
    check_variation(file, ranges, step, &[]);
}

fn check_variation(file: &[u8], ranges: &str, step: usize, axes: &[(String, f32)]) {
    let settings = axes.iter().map(|(tag, value)| format!("\naxes.{tag} = {value}"));
    let atlas = folder(file, &(ranges.to_owned() + &String::from_iter(settings))).build();
    let font = atlas.font("F");
    let characters = font.characters.iter().map(char::to_string).zip(0..);
    let units: Vec<(String, u32)> = characters.chain(font.ligatures.iter().cloned()).collect();
    let baked: HashMap<_, _> = font.kerning.iter().map(|it| (it.pair, it.amount)).collect();
    let shaper = &mut Shaper::new(Typeface::new(file.to_vec(), axes).unwrap());
    let mut kerned = 0;
    for index in (0..units.len().pow(2)).step_by(step) {
        let ((first, left), (second, right)) =
            (&units[index / units.len()], &units[index % units.len()]);
        let Some(expected) = shaped(shaper, first, second) else { continue };
        let ours = baked.get(&[*left, *right]).copied().unwrap_or(0.0);
        assert!((ours - expected).abs() < 1e-3, "{first:?} {second:?}: {ours}, not {expected}");
        kerned += usize::from(ours != 0.0);
    }
    assert!(kerned > 50, "only {kerned} pairs are kerned");
}

#[test]
fn letters_marks_and_ligatures_kern_as_they_are_shaped() {
    let ranges =
        "[',-.', 'A-F', 'T-Y', 'a-l', 'À-Ç', 'U+0300-U+0303', 'U+0323-U+0323', 'Α-Δ', 'А-Д']";
    check(dejavu::sans::regular(), ranges, 1);
}

#[test]
fn a_new_character_gives_the_same_with_the_cache() {
    let mut cache = Cache::default();
    for ranges in ["['A-U', 'a-o']", "['A-V', 'a-o']", "['T-Y', 'f-i']"] {
        let folder = folder(dejavu::sans::regular(), ranges);
        let cached = folder.builder().build_with(&mut cache).atlas.unwrap();
        assert_eq!(cached.tables, folder.builder().build().atlas.unwrap().tables);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn whole_fonts_kern_as_they_are_shaped() {
    let read = |path| std::fs::read(corpus(path)).unwrap();
    check(&read("fonts/lato/Lato-Regular.ttf"), "['U+0020-U+FFFF']", 211);
    for path in ["fonts/eb-garamond/EBGaramond12-Regular.otf", "fonts/inter-variable/Inter.var.ttf"]
    {
        check(&read(path), "['U+0020-U+00FF', 'U+0300-U+0302']", 7);
    }
}

/// These have other glyphs after a capital, before a mark, in Greek, or once they are normalised.
#[test]
#[ignore = "needs the corpus"]
fn so_do_characters_that_change_their_glyphs() {
    let ranges = "['1-2', 'A-A', 'T-W', '`-a', 'f-j', 't-t', 'U+00B4-U+00B4', 'U+0300-U+0314', 'U+0340-U+0345', \
        'U+034F-U+034F', 'U+037E-U+037E', 'Α-Δ', 'А-Г', 'U+1F70-U+1F73', 'U+2044-U+2044']";
    for path in [
        "lato/Lato-Regular.ttf",
        "eb-garamond/EBGaramond12-Regular.otf",
        "inter-variable/Inter.var.ttf",
    ] {
        check(&std::fs::read(corpus("fonts").join(path)).unwrap(), ranges, 1);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn so_does_a_variation() {
    let inter = std::fs::read(corpus("fonts/inter-variable/Inter.var.ttf")).unwrap();
    check_variation(&inter, "['U+0020-U+00FF']", 1, &[("wght".to_owned(), 900.0)]);
}
