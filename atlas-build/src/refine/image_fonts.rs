//! Fonts that are a grid of glyphs in an image, with no descriptor.

use std::collections::{BTreeMap, BTreeSet};

use super::cells;
use crate::model::assets::{Assets, Font, Glyph, Sprite};
use crate::model::label::Label;
use crate::model::names;
use crate::model::picture::Picture;
use crate::run::diagnostic::{Diagnostic, Diagnostics, most_similar};
use crate::settings::{FontRule, Pattern, Rule};

/// Cuts the fonts that `rules` declare. Their images are no sprites any more.
pub(super) fn cut(
    assets: &mut Assets,
    rules: &[Rule<FontRule>],
    diagnostics: &mut Diagnostics,
) -> Vec<Font> {
    let (mut fonts, mut images) = (Vec::new(), BTreeSet::new());
    for rule in rules {
        let Some(path) = rule.values.image() else { continue };
        rule.pattern.excuse();
        let Some(index) = diagnostics.take(find(path, &assets.sprites)) else { continue };
        fonts.extend(diagnostics.take(font(&assets.sprites[index], rule)));
        images.insert(index);
    }
    for &index in images.iter().rev() {
        if assets.sprite_ids().all(|sprite| sprite.index() != index) {
            assets.sprites.remove(index);
            assets
                .sprite_ids()
                .filter(|sprite| sprite.index() > index)
                .for_each(|sprite| sprite.0 -= 1);
        }
    }
    fonts
}

fn find(path: &Pattern, sprites: &[Sprite]) -> Result<usize, Diagnostic> {
    let files = || sprites.iter().map(|sprite| &*sprite.label.file);
    let wanted = path.text.to_lowercase();
    files().position(|file| file.to_lowercase() == wanted).ok_or_else(|| {
        let help = match most_similar(&path.text, files()) {
            Some(similar) => format!("did you mean `{similar}`?"),
            None => "name a loose image by its path below the asset directory".to_owned(),
        };
        path.place.error(format!("there is no image `{}`", path.text), "").with_help(help)
    })
}

fn font(image: &Sprite, Rule { pattern, values }: &Rule<FontRule>) -> Result<Font, Diagnostic> {
    let (Some(grid), Some(chars)) = (values.grid.cloned(), values.chars.get()) else {
        let error = pattern.place.error("a font from an image needs `grid` and `chars`", "");
        return Err(error.with_help(
            "`grid` is the [width, height] of a cell, and `chars` lists the cells' characters",
        ));
    };
    let (columns, cells) = cells::cut(image, grid, pattern)?;
    let [width, height] = cells[0].size.map(|side| side as f32);
    let mut pictures = BTreeMap::new();
    for (index, character) in placed(&names::composed(chars), columns as usize) {
        let picture = cells.get(index).ok_or_else(|| {
            let message = format!("`{}` has no cell for {character:?}", image.label.file);
            let label = format!("it has {} cells, {columns} in a row", cells.len());
            pattern.place.error(message, label).with_help("check `grid` and `chars`")
        })?;
        pictures.entry(character).or_insert_with(|| Picture::glyph(picture.untrimmed()));
    }
    pictures.entry(' ').or_default();
    Ok(Font {
        label: Label::new(&pattern.text, &image.label.file),
        size: height,
        line_height: height,
        base: height,
        characters: pictures.keys().copied().collect(),
        glyphs: pictures
            .into_values()
            .map(|picture| Glyph { picture, offset: [0.0; 2], advance: width })
            .collect(),
        ..Font::default()
    })
}

/// Each character with the index of its cell. A line break skips the rest of a row.
fn placed(chars: &str, columns: usize) -> Vec<(usize, char)> {
    let (mut placed, mut start) = (Vec::new(), 0);
    for line in chars.lines() {
        placed.extend((start..).zip(line.chars()));
        start += line.chars().count().max(1).next_multiple_of(columns);
    }
    placed
}
