//! Converts assets to the blob's types.

use atlas_format::{self as format, Page, Piece, Region, Tables};

use crate::model::assets::{Animation, Assets, Font, Grid, Slice, Sprite};

pub(crate) fn tables(
    assets: &Assets,
    regions: Vec<Region>,
    pieces: Vec<Vec<Piece>>,
    pages: Vec<Page>,
) -> Tables {
    let fonts = assets
        .fonts
        .iter()
        .zip(assets.first_glyph_regions())
        .map(|(font, first)| self::font(font, first.0));
    Tables {
        regions,
        pages,
        sprites: assets.sprites.iter().zip(pieces).map(sprite).collect(),
        fonts: fonts.collect(),
        animations: assets.animations.iter().map(animation).collect(),
        grids: assets.grids.iter().map(grid).collect(),
        slices: assets.slices.iter().map(|it| slice(it, &assets.sprites)).collect(),
        tiles: assets.levels.tiles.len() as u32,
        level_parts: 0,
    }
}

fn sprite((sprite, pieces): (&Sprite, Vec<Piece>)) -> format::Sprite {
    format::Sprite { name: sprite.label.name.clone(), borders: sprite.borders, pieces }
}

fn font(font: &Font, first_region: u32) -> format::Font {
    let first_set = &font.glyphs[..font.glyphs.len() / font.sets.all().count()];
    format::Font {
        name: font.label.name.clone(),
        size: font.size,
        line_height: font.line_height,
        base: font.base,
        first_region,
        characters: font.characters.clone(),
        sets: font.sets,
        advances: first_set.iter().map(|glyph| glyph.advance).collect(),
        kerning: font
            .kerning
            .iter()
            .map(|(&pair, &amount)| format::Kerning { pair, amount })
            .collect(),
        ligatures: font.ligatures.clone(),
        compositions: super::compositions::of(font),
        fallback: font.fallback,
        shaping: font.shaping.clone(),
    }
}

fn animation(animation: &Animation) -> format::Animation {
    let Animation { ping_pong, repeat, next, .. } = *animation;
    format::Animation {
        name: animation.label.name.clone(),
        frames: animation
            .frames
            .iter()
            .map(|frame| format::Frame { sprite: frame.sprite.0, duration: frame.duration })
            .collect(),
        ping_pong,
        repeat,
        next: next.map(|next| next.0),
    }
}

fn grid(grid: &Grid) -> format::Grid {
    format::Grid {
        name: grid.label.name.clone(),
        columns: grid.columns,
        cells: grid.cells.iter().map(|cell| cell.0).collect(),
    }
}

fn slice(slice: &Slice, sprites: &[Sprite]) -> format::Slice {
    format::Slice {
        name: slice.label.name.clone(),
        keys: slice
            .keys
            .iter()
            .map(|key| format::SliceKey {
                sprite: key.sprite.0,
                rect: key.rect.to_array().map(|it| it / sprites[key.sprite.index()].density),
                point: key.point.map(|it| it / sprites[key.sprite.index()].density),
            })
            .collect(),
    }
}
