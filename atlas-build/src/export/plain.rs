//! Removes from the assets what other engines cannot express.

use atlas_format::{Bitmap, GlyphSets, over};

use crate::model::assets::{Assets, Font, Glyph};
use crate::model::picture::Picture;

/// Whether each sprite's pivot is written. An engine keeps the last pivot through frames that have
/// none, so the frames of an animation go together.
pub(super) fn pivoted(assets: &Assets) -> Vec<bool> {
    let mut pivoted: Vec<bool> = assets.sprites.iter().map(|sprite| sprite.has_pivot).collect();
    for animation in &assets.animations {
        let sprites = || animation.frames.iter().map(|frame| frame.sprite.0 as usize);
        if sprites().any(|sprite| assets.sprites[sprite].has_pivot) {
            sprites().for_each(|sprite| pivoted[sprite] = true);
        }
    }
    pivoted
}

pub(super) fn simplify(assets: &mut Assets) {
    for sprite in &mut assets.sprites {
        sprite.cut = Some(false);
        let picture = &mut sprite.picture;
        if picture.is_empty() {
            // A frame of no size is an error to some of them.
            *picture = Picture {
                size: picture.size.map(|side| side.max(1)),
                ink: Bitmap::new([1, 1]),
                ..Picture::default()
            };
        }
    }
    assets.fonts.iter_mut().for_each(one_picture_a_character);
}

fn one_picture_a_character(font: &mut Font) {
    let count = font.glyphs.len() / font.sets.all().count();
    let kept = (0..font.characters.len())
        .chain(font.fallback.map(|id| id as usize).filter(|&id| id >= font.characters.len()));
    let flat = |id: usize| {
        if font.sets.backing {
            flatten(&font.glyphs[id], &font.glyphs[count + id])
        } else {
            font.glyphs[id].clone()
        }
    };
    font.glyphs = kept.map(flat).collect();
    let characters = font.characters.len() as u32;
    font.fallback = font.fallback.map(|id| id.min(characters));
    font.kerning.retain(|pair, _| pair.iter().all(|&id| id < characters));
    font.ligatures.clear();
    (font.sets, font.shaping) = (GlyphSets::default(), None);
}

fn flatten(fill: &Glyph, backing: &Glyph) -> Glyph {
    let corner = [0, 1].map(|axis| fill.offset[axis].min(backing.offset[axis]));
    let [(top_shift, top_end), (under_shift, under_end)] = [fill, backing].map(|glyph| {
        let shift = [0, 1].map(|axis| (glyph.offset[axis] - corner[axis]) as u32);
        (shift, [0, 1].map(|axis| shift[axis] + glyph.picture.size[axis]))
    });
    let size = [0, 1].map(|axis| top_end[axis].max(under_end[axis]));
    let [top, under] = [(fill, top_shift), (backing, under_shift)]
        .map(|(glyph, shift)| glyph.picture.clone().within(size, shift).untrimmed());
    let picture =
        Picture::glyph(Bitmap::from_fn(size, |pixel| over(top.pixel(pixel), under.pixel(pixel))));
    Glyph { picture, offset: corner, advance: fill.advance }
}
