//! Says which glyphs would be blank, and why.

use atlas_format::GlyphStyle;
use atlas_outline::{Rasterizer, Typeface, Undrawable};

use crate::discover::characters::Characters;
use crate::model::assets::Font;
use crate::run::diagnostic::Diagnostic;

const MOST_LISTED: usize = 10;

/// `glyph` names the one that cannot be drawn.
pub(super) fn explain(reason: Undrawable, glyph: &str) -> Diagnostic {
    match reason {
        Undrawable::Corrupt => Diagnostic::new(format!("the outline of {glyph} is corrupt"))
            .with_help("get the font file again"),
        Undrawable::Format(format) => {
            Diagnostic::new(format!("{glyph} is only in a format that is not read: {format}"))
                .with_help("use an edition of the font with plain outlines or with COLR version 0, or list the file under `ignore` in atlas.toml")
        }
        Undrawable::FieldOfColors => {
            Diagnostic::new(format!("{glyph} has only layers of colour, and a distance field has none"))
                .with_help("remove `distance_field`, or use an edition of the font with plain outlines")
        }
    }
}

/// A shaped font draws characters that were not declared, and at run time can only leave them out.
pub(super) fn undrawable_later(typeface: &Typeface, style: GlyphStyle) -> Option<Diagnostic> {
    let rasterizer = Rasterizer::new(typeface, style, 1.0);
    typeface.colored_characters().find_map(|(character, glyph)| {
        let error = explain(rasterizer.check(glyph).err()?, &format!("`{character}`"));
        Some(error.note("it will be blank, as will others of its kind"))
    })
}

/// Some fonts give an empty glyph to each letter that their maker left out.
pub(super) fn blank_letters(font: &Font, wanted: &Characters) -> Option<Diagnostic> {
    let mut blank = Vec::new();
    for (&character, glyph) in font.characters.iter().zip(&font.glyphs) {
        if glyph.picture.is_empty() && character.is_alphanumeric() && wanted.is_declared(character)
        {
            blank.push(format!("`{character}`"));
        }
    }
    if blank.len() > MOST_LISTED {
        let more = format!("and {} more", blank.len() - MOST_LISTED);
        blank.splice(MOST_LISTED.., [more]);
    }
    (!blank.is_empty()).then(|| {
        Diagnostic::new(format!("this font has empty glyphs for {}", blank.join(", ")))
            .with_help("use another font, or change the text")
    })
}
