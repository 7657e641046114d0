//! What the page's script is told about the atlas. `script/data.js` declares the same shapes.

use std::collections::BTreeMap;

use atlas_format::level::symbols::Name;
use atlas_format::symbols::Symbol;
use atlas_format::{Piece, Region, Sampling, SliceKey};
use serde_json::{Value, json};

use super::{data_url, levels};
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
        "grids": list(tables.grids.len(), grid),
        "slices": list(tables.slices.len(), slice),
        "levels": levels(atlas),
    })
}

fn levels(atlas: &Atlas) -> Value {
    let pictures = levels::pictures(atlas).into_iter().zip(&atlas.symbols.world.levels);
    let described = pictures.map(|((entry, level, picture), symbol)| {
        let layer = |name: &Name| format!("atlas::level::{}::{}", symbol.module, name.identifier);
        json!({
            "name": entry.name,
            "constant": format!("atlas::level::{}", symbol.name.identifier),
            "size": entry.bounds[2..],
            "image": data_url("image/png", &export::png(&picture)),
            "objects": level.objects.len(),
            "layers": symbol.layers.iter().map(layer).collect::<Value>(),
        })
    });
    described.collect()
}

/// Adds what every asset has to the `fields` of its kind.
fn asset(kind: &str, module: &str, name: &str, symbol: &Symbol, mut fields: Value) -> Value {
    fields["kind"] = kind.into();
    fields["name"] = name.into();
    fields["constant"] = format!("{module}::{}", symbol.constant).into();
    fields["file"] = symbol.file.as_str().into();
    fields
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
    let fields = json!({
        "region": region(&atlas.tables.regions[index], &sprite.pieces),
        "borders": sprite.borders,
        "properties": export::properties(atlas, index as u32).collect::<Vec<_>>(),
    });
    asset("sprite", "atlas", &sprite.name, symbol, fields)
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
        "density": region.density,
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
    let fields = json!({
        "frames": frames.collect::<Value>(),
        "pingPong": animation.ping_pong,
        "repeat": animation.repeat,
        "next": animation.next,
    });
    asset("animation", "atlas::anim", &animation.name, &atlas.symbols.animations[index], fields)
}

fn grid(atlas: &Atlas, index: usize) -> Value {
    let grid = &atlas.tables.grids[index];
    let fields = json!({ "columns": grid.columns, "cells": grid.cells });
    asset("grid", "atlas", &grid.name, &atlas.symbols.grids[index], fields)
}

fn slice(atlas: &Atlas, index: usize) -> Value {
    let slice = &atlas.tables.slices[index];
    let in_texels = |&SliceKey { sprite, rect, point }: &SliceKey| {
        let density = atlas.tables.regions[sprite as usize].density;
        SliceKey { sprite, rect: rect.map(|it| it * density), point: point.map(|it| it * density) }
    };
    let fields = json!({ "keys": Vec::from_iter(slice.keys.iter().map(in_texels)) });
    asset("slice", "atlas::slice", &slice.name, &atlas.symbols.slices[index], fields)
}

fn font(atlas: &Atlas, index: usize) -> Value {
    let font = &atlas.tables.fonts[index];
    let first_region = atlas.tables.regions.get(font.first_region as usize);
    let is_field = |region: &Region| matches!(region.sampling, Sampling::DistanceField { .. });
    let fields = json!({
        "lineHeight": font.line_height,
        "distanceField": first_region.is_some_and(is_field),
        "hasBacking": font.sets.backing,
        "isShaped": font.shaping.is_some(),
        "fallback": font.fallback,
        "kerning": font.kerning,
        "glyphs": glyphs(atlas, index),
    });
    asset("font", "atlas::font", &font.name, &atlas.symbols.fonts[index].symbol, fields)
}

fn glyphs(atlas: &Atlas, index: usize) -> Value {
    let (font, symbols) = (&atlas.tables.fonts[index], &atlas.symbols.fonts[index]);
    let regions = &atlas.tables.regions[font.first_region as usize..];
    let count = font.advances.len();
    let mut texts: BTreeMap<usize, String> =
        font.characters.iter().map(char::to_string).enumerate().collect();
    texts.extend(font.ligatures.iter().map(|(text, id)| (*id as usize, text.clone())));

    let glyph = |id: usize| {
        let text = texts.get(&id).map_or("", String::as_str);
        let label = if text.is_empty() { format!("glyph {id}") } else { format!("‘{text}’") };
        // Ligatures, and most glyphs of a very large font, have no constant but their font's.
        let constant = match symbols.glyphs.get(id) {
            Some(constant) => format!("{}::{constant}", symbols.module),
            None => symbols.symbol.constant.clone(),
        };
        let layers =
            (1..font.sets.all().count()).map(|set| region(&regions[set * count + id], &[]));
        let fields = json!({
            "text": text,
            "advance": font.advances[id],
            "font": index,
            "region": region(&regions[id], &[]),
            "layers": layers.collect::<Value>(),
        });
        let symbol = Symbol { constant, ..symbols.symbol.clone() };
        asset("glyph", "atlas::font", &format!("{label} of {}", font.name), &symbol, fields)
    };
    (0..count).map(glyph).collect()
}
