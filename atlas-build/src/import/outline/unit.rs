//! What a baked font has a glyph for.

use atlas_outline::{Features, Script, Segment, ShapedGlyph, Shaper, Typeface, script};

/// A character or a ligature, with its glyph.
#[derive(Clone, Debug)]
pub(super) struct Unit {
    pub(super) text: String,
    /// Index of the typeface.
    pub(super) file: usize,
    pub(super) id: u32,
    /// In ems.
    pub(super) advance: f32,
    pub(super) script: Option<Script>,
}

impl Unit {
    /// The glyph that stands for characters that the font lacks.
    pub(super) fn missing(typeface: &Typeface) -> Self {
        Self { text: String::new(), file: 0, id: 0, advance: typeface.advance(0), script: None }
    }

    /// `None` if none of the typefaces has the character.
    pub(super) fn of(character: char, shapers: &mut [Shaper]) -> Option<Self> {
        let (file, id) = shapers
            .iter()
            .enumerate()
            .find_map(|(file, shaper)| Some((file, shaper.typeface().glyph(character)?)))?;
        let (text, script, shaper) = (character.to_string(), script(character), &mut shapers[file]);
        // A font may have other punctuation for Latin than its character map says.
        let (id, advance) = match shape(shaper, &text, script, true)[..] {
            [glyph] => (glyph.id, glyph.advance),
            _ => (id, shaper.typeface().advance(id)),
        };
        Some(Self { text, file, id, advance, script })
    }

    /// Ideographs are many, and stand on a grid.
    pub(super) fn is_kerned(&self) -> bool {
        !matches!(self.script, Some(Script::HAN | Script::HANGUL | Script::YI))
    }
}

pub(super) fn shape(
    shaper: &mut Shaper,
    text: &str,
    script: Option<Script>,
    ligatures: bool,
) -> Vec<ShapedGlyph> {
    let features = Features { ligatures, contextual: false };
    let segment =
        Segment { script: script.or(Some(Script::LATIN)), right_to_left: false, features };
    shaper.shape(text, 0..text.len(), segment).collect()
}
