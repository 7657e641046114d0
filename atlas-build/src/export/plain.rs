//! Removes from the assets what other engines cannot express.

use atlas_format::{Bitmap, GlyphSets, over};

use crate::model::assets::{Assets, Font, Glyph};
use crate::model::picture::Picture;

pub(super) fn simplify(assets: &mut Assets) {
    for sprite in &mut assets.sprites {
        sprite.cut = Some(false);
        let picture = &mut sprite.picture;
        if sprite.borders.is_some() {
            // Engines cut a nine-patch's rectangle without looking at its trimming.
            *picture =
                Picture { size: picture.size, ink: picture.untrimmed(), ..Picture::default() };
        }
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

/// Gives transparent pixels the colour of a visible neighbour. An engine that filters straight alpha
/// would otherwise darken every edge.
pub(super) fn bleed(page: &Bitmap) -> Bitmap {
    const NEIGHBOURS: [[i32; 2]; 8] =
        [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, -1], [-1, 1], [1, 1]];
    let [width, height] = page.size();
    Bitmap::from_fn(page.size(), |[x, y]| match page.pixel([x, y]) {
        [_, _, _, 0] => {
            let points = NEIGHBOURS
                .iter()
                .map(|&[right, down]| [x.wrapping_add_signed(right), y.wrapping_add_signed(down)]);
            let mut colors =
                points.filter(|&[x, y]| x < width && y < height).map(|point| page.pixel(point));
            colors
                .find(|color| color[3] > 0)
                .map_or([0; 4], |[red, green, blue, _]| [red, green, blue, 0])
        }
        visible => visible,
    })
}
