//! Readies the assets for plain pages, which an engine such as Bevy draws as mere rectangles.
//! `layout/plain.rs` and `paint/plain.rs` do the rest.

use atlas_format::{Bitmap, Sampling};

use crate::model::assets::{Assets, Font};
use crate::model::label::Label;
use crate::model::picture::Picture;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits::{self, PixelBudget};

/// Gives each picture its transparent margins again.
pub(crate) fn untrim(
    mut pictures: Vec<(&Label, &mut Picture)>,
    whom: &str,
) -> Result<(), Diagnostic> {
    // A sheet can declare margins of any size, which have cost no memory so far.
    let budget = PixelBudget::default();
    pictures.retain(|(_, picture)| picture.ink.size() != picture.size);
    for (label, picture) in &pictures {
        let fits = limits::check_size(picture.size).and(budget.spend(limits::area(picture.size)));
        fits.map_err(|error| error.note(format!("`{}` is {whom} untrimmed", label.name)))?;
    }
    for (_, picture) in pictures {
        *picture = Picture { size: picture.size, ink: picture.untrimmed(), ..Picture::default() };
    }
    Ok(())
}

/// Glyphs stay trimmed, because only the runtime places them.
pub(super) fn refine(Assets { sprites, fonts, levels, .. }: &mut Assets) -> Result<(), Diagnostic> {
    fonts.iter_mut().for_each(resolve_field);
    for sprite in sprites.iter_mut() {
        (sprite.cut, sprite.smooth) = (Some(false), false);
        if !sprite.has_pivot {
            sprite.pivot = sprite.picture.size.map(|side| side as f32 / 2.0);
        }
    }
    for tile in &mut levels.tiles {
        tile.pivot = tile.picture.size.map(|side| side as f32 / 2.0);
    }
    let sprites = sprites.iter_mut().filter(|it| !it.standalone || it.painting.is_none());
    let tiles = levels.tiles.iter_mut().map(|it| (&it.label, &mut it.picture));
    untrim(sprites.map(|it| (&it.label, &mut it.picture)).chain(tiles).collect(), "given to Bevy")
}

/// Turns distances into the coverage that they give at the font's own size.
fn resolve_field(font: &mut Font) {
    let Sampling::DistanceField { range } = font.sampling else { return };
    font.sampling = Sampling::Linear;
    font.shaping.iter_mut().for_each(|shaping| shaping.style.field = None);
    for picture in font.glyphs.iter_mut().map(|glyph| &mut glyph.picture) {
        let field = picture.untrimmed();
        *picture = Picture::glyph(Bitmap::from_fn(field.size(), |point| {
            let [red, green, blue, _] = field.pixel(point);
            let median = f32::from(red.min(green).max(red.max(green).min(blue)));
            let coverage = (median / 255.0 - 0.5) * f32::from(range) / 4.0 + 0.5;
            [u8::MAX, u8::MAX, u8::MAX, (coverage * 255.0).round() as u8]
        }));
    }
}
