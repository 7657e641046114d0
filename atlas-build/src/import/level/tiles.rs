//! Cuts the pictures of tiles out of their images. An image is decoded once, and a rectangle cut once.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use atlas_format::Sampling;
use atlas_format::level::Key;

use super::draft::{Cutout, Sheet};
use super::reader::Library;
use crate::discover::files::File;
use crate::import::color::Coloring;
use crate::import::{alpha, density, job};
use crate::model::levels::{Levels, Tile};
use crate::model::picture::Picture;
use crate::run::context::Context;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::run::{cache, limits};
use crate::settings::Settings;

/// Stands for all of an image.
const WHOLE: [u32; 4] = [0; 4];

/// An image that a property names is a tile too, unless it is among those `with_sprites`.
pub(super) fn cut(
    sheets: Vec<(Key, Sheet)>,
    with_sprites: &HashSet<&str>,
    library: &Library<'_>,
    settings: &Settings,
    context: Context<'_>,
    levels: &mut Levels,
    diagnostics: &mut Diagnostics,
) {
    let loose = levels.images.extract_if(.., |_, file| !with_sprites.contains(&**file));
    let loose: Vec<_> =
        loose.map(|(key, file)| (key, Cutout { file, color_key: None, rect: WHOLE })).collect();
    let all =
        sheets.iter().flat_map(|(_, sheet)| &sheet.cutouts).chain(loose.iter().map(|it| &it.1));
    let distinct = Vec::from_iter(BTreeSet::from_iter(all));
    if diagnostics.take(limits::check_total(distinct.len())).is_none() {
        return *levels = Levels::default();
    }
    let images: Vec<_> =
        distinct.chunk_by(|a, b| (&a.file, a.color_key) == (&b.file, b.color_key)).collect();
    let made = context.threads.map(&images, |cutouts| {
        let file = library.at(&cutouts[0].file).expect("its level has found it");
        let label = density::label(file.name(), &file.path, settings);
        let mut coloring = Coloring::of(&label, &settings.sprites);
        coloring.key = cutouts[0].color_key.or(coloring.key);
        let rects: Vec<[u32; 4]> = cutouts.iter().map(|cutout| cutout.rect).collect();
        let job = context.cache.map(|_| cache::Key::of_job(&("tiles", file, coloring, &rects)));
        let pictures = context
            .cached(job.unwrap_or_default(), |context| pictures(file, coloring, &rects, context));
        (label, pictures.map_err(|error| error.in_file(&file.path)))
    });
    for ((label, pictures), cutouts) in made.into_iter().zip(images) {
        let pictures =
            diagnostics.take(pictures).unwrap_or_else(|| vec![Picture::default(); cutouts.len()]);
        let tile = |(picture, cutout): (_, &&Cutout)| Tile {
            is_as_in_file: cutout.color_key.is_none() && cutout.rect[..2] == [0; 2],
            label: label.clone(),
            picture,
            pivot: [0.0; 2],
            sampling: Sampling::Linear,
            smooth: false,
            same_as: None,
        };
        levels.tiles.extend(pictures.into_iter().zip(cutouts).map(tile));
    }

    let indices: BTreeMap<&Cutout, u32> = distinct.into_iter().zip(0..).collect();
    levels.world.sprites.extend(loose.iter().map(|(key, cutout)| (*key, indices[cutout])));
    for (key, Sheet { tileset, cutouts, .. }) in &sheets {
        let mut tileset = tileset.clone();
        tileset
            .tiles
            .iter_mut()
            .zip(cutouts)
            .for_each(|(tile, cutout)| tile.region = indices[cutout]);
        levels.world.tilesets.insert(*key, tileset);
    }
}

fn pictures(
    file: &File,
    coloring: Coloring,
    rects: &[[u32; 4]],
    context: Context<'_>,
) -> Result<Vec<Picture>, Diagnostic> {
    context
        .budget
        .spend(rects.iter().map(|&[_, _, width, height]| limits::area([width, height])).sum())?;
    let mut whole = job::first_picture(file, coloring, context)?;
    if coloring.premultiplied == Some(true) {
        whole.ink = alpha::straight(whole.ink);
    }
    let part = |rect @ &[x, y, width, height]: &[u32; 4]| match *rect {
        WHOLE => whole.clone(),
        _ => whole.part([x.into(), y.into()], [width, height]),
    };
    Ok(rects.iter().map(part).collect())
}
