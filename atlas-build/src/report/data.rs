//! What the page's script is told about the atlas. `script/data.js` declares the same shapes.

use atlas_format::symbols::FontSymbol;
use atlas_format::{Font, Piece, Region, Sampling};
use serde_json::{Value, json};

use super::{data_url, sample};
use crate::emit::atlas::Atlas;
use crate::export;

pub(super) fn describe(atlas: &Atlas) -> Value {
    let tables = &atlas.tables;
    let list = |count: usize, item: fn(&Atlas, usize) -> Value| -> Value {
        (0..count).map(|index| item(atlas, index)).collect()
    };
    json!({
        "pages": list(atlas.pages.len(), page),
        "sprites": list(tables.sprites.len(), sprite),
        "animations": list(tables.animations.len(), animation),
        "fonts": list(tables.fonts.len(), font),
    })
}

fn page(atlas: &Atlas, index: usize) -> Value {
    let bitmap = &atlas.pages[index];
    json!({
        "size": bitmap.size(),
        "fill": atlas.fill(index),
        "image": data_url("image/png", &export::png(bitmap)),
    })
}

fn sprite(atlas: &Atlas, index: usize) -> Value {
    let (sprite, symbol) = (&atlas.tables.sprites[index], &atlas.symbols.sprites[index]);
    json!({
        "name": sprite.name,
        "constant": format!("atlas::{}", symbol.constant),
        "file": symbol.file,
        "region": region(&atlas.tables.regions[index], &sprite.pieces),
        "borders": sprite.borders.map(|borders| borders.fixed),
        "properties": export::properties(atlas, index as u32).collect::<Vec<_>>(),
    })
}

fn region(region: &Region, pieces: &[Piece]) -> Value {
    json!({
        "page": region.page,
        "rect": region.rect,
        "flipX": region.orientation.flip_x,
        "flipY": region.orientation.flip_y,
        "transpose": region.orientation.transpose,
        "offset": region.offset,
        "size": region.size,
        "pivot": region.pivot,
        "pieces": pieces.iter().map(piece).collect::<Value>(),
    })
}

fn piece(&Piece { lines, rect, orientation }: &Piece) -> Value {
    let [left, top, right, bottom] = lines.map(i32::from);
    json!({
        "area": [left - 1, top - 1, right - left + 1, bottom - top + 1],
        "rect": rect,
        "flipX": orientation.flip_x,
        "flipY": orientation.flip_y,
        "transpose": orientation.transpose,
    })
}

fn animation(atlas: &Atlas, index: usize) -> Value {
    let animation = &atlas.tables.animations[index];
    let frames = animation.frames.iter().map(
        |frame| json!({ "sprite": frame.sprite, "duration": f64::from(frame.duration) / 1000.0 }),
    );
    json!({
        "name": animation.name,
        "constant": format!("atlas::anim::{}", atlas.symbols.animations[index].constant),
        "frames": frames.collect::<Value>(),
        "pingPong": animation.ping_pong,
    })
}

fn font(atlas: &Atlas, index: usize) -> Value {
    let (font, symbols) = (&atlas.tables.fonts[index], &atlas.symbols.fonts[index]);
    let regions = &atlas.tables.regions[font.first_region as usize..];
    let placed = sample::line(font).into_iter();
    let sample = placed.map(|(id, pen)| json!({ "region": region(&regions[id], &[]), "pen": pen }));
    let glyphs = (0..font.characters.len()).map(|id| glyph(font, symbols, id, &regions[id]));
    let is_field = |region: &Region| matches!(region.sampling, Sampling::DistanceField { .. });
    json!({
        "constant": format!("atlas::font::{}", symbols.symbol.constant),
        "lineHeight": font.line_height,
        "distanceField": regions.first().is_some_and(is_field),
        "sample": sample.collect::<Value>(),
        "glyphs": glyphs.collect::<Value>(),
    })
}

/// Most glyphs of a very large font have no constant, so they show their font's.
fn glyph(font: &Font, symbols: &FontSymbol, id: usize, place: &Region) -> Value {
    let constant = match symbols.glyphs.get(id) {
        Some(constant) => format!("{}::{constant}", symbols.module),
        None => symbols.symbol.constant.clone(),
    };
    json!({
        "name": format!("{:?} of {}", font.characters[id], font.name),
        "constant": format!("atlas::font::{constant}"),
        "file": symbols.symbol.file,
        "region": region(place, &[]),
        "borders": null,
        "properties": [],
    })
}
