//! Decides which images are strips or tilesets: by maps, then by names, then by pixels.

use std::collections::{BTreeMap, HashMap};

use atlas_build::Asset;

use super::cells::Cells;
use super::maps::Declaration;
use super::pixels::{self, CONVINCING, Guesses, LIKELY};
use super::{dropped, hints};

/// Among this many images of one size in a folder, a lone grid is more likely a patterned tile.
const CROWD: usize = 8;

pub(super) struct Grid<'a> {
    pub(super) image: &'a Asset,
    pub(super) cells: Cells,
    /// What the cells are known from.
    pub(super) source: &'static str,
    /// Why it is only a comment. A wrong grid is worse than none.
    pub(super) doubt: Option<String>,
}

/// An image that only its pixels can tell about.
struct Unknown<'a> {
    image: &'a Asset,
    guesses: Guesses,
    sure: Option<Cells>,
}

/// `declared` has what maps say of their images, by file.
pub(super) fn find<'a>(
    assets: &'a [Asset],
    declared: &HashMap<&str, Declaration>,
) -> Vec<Grid<'a>> {
    let mut grids = Vec::new();
    let mut folders = BTreeMap::<&str, Vec<Unknown<'_>>>::new();
    for image in assets.iter().filter(|asset| asset.is_loose) {
        if let Some(&Declaration { cells: Some(cells), key, .. }) = declared.get(&*image.file) {
            grids.push(from_map(image, cells, key));
        } else if let Some(cells) = hints::cells(&image.name, image.size()) {
            grids.push(Grid { image, cells, source: "the name", doubt: None });
        } else if !hints::suggests_one_picture(image) {
            let guesses = Guesses::new(&image.bitmap());
            let is_hinted = hints::suggests_cells(&image.name);
            let sure = guesses.sure(if is_hinted { LIKELY } else { CONVINCING });
            let folder = image.file.rsplit_once('/').map_or("", |(folder, _)| folder);
            folders.entry(folder).or_default().push(Unknown { image, guesses, sure });
        }
    }
    grids.extend(folders.values().flat_map(|images| among_neighbours(images)));
    grids.retain(|grid| grid.cells.divide(grid.image.size()));
    grids
}

fn from_map(image: &Asset, mut cells: Cells, key: Option<[u8; 4]>) -> Grid<'_> {
    let whole = Cells { keeps_partial: false, ..cells };
    if whole.counts(image.size()) == cells.counts(image.size()) {
        cells = whole;
    }
    let doubt = loss(dropped::beyond(cells, &image.bitmap(), key));
    Grid { image, cells, source: "a map's tileset", doubt }
}

fn from_pixels(image: &Asset, cells: Cells, doubt: Option<String>) -> Grid<'_> {
    let bitmap = image.bitmap();
    let lost = dropped::outside(cells, &bitmap, pixels::color_key(&bitmap));
    Grid { image, cells, source: "the pixels", doubt: loss(lost).or(doubt) }
}

fn loss(pixels: usize) -> Option<String> {
    let plural = if pixels == 1 { "" } else { "s" };
    (pixels > 0).then(|| format!("it would drop {pixels} pixel{plural} of ink"))
}

/// The images of one folder tend to be of one kind, which settles doubtful cases either way.
fn among_neighbours<'a>(images: &[Unknown<'a>]) -> Vec<Grid<'a>> {
    let mut votes = BTreeMap::<Cells, usize>::new();
    let mut by_size = HashMap::<[u32; 2], (usize, usize)>::new();
    for Unknown { image, sure, .. } in images {
        let (all, divided) = by_size.entry(image.size()).or_default();
        *all += 1;
        if let Some(cells) = sure {
            *divided += 1;
            *votes.entry(*cells).or_default() += 1;
        }
    }
    let usual = votes.into_iter().find(|&(_, votes)| votes >= 2 && votes * 2 > images.len());
    let mut grids = Vec::new();
    for Unknown { image, guesses, sure } in images {
        let (all, divided) = by_size[&image.size()];
        if all >= CROWD && divided * 4 <= all {
            continue;
        }
        let is_plausible =
            |cells: &Cells| cells.size == image.size() || (sure.is_none() && guesses.allow(*cells));
        if let Some(cells) = usual.map(|(cells, _)| cells).filter(is_plausible).or(*sure) {
            grids.push(from_pixels(image, cells, None));
        } else if let Some(cells) = guesses.likely() {
            grids.push(from_pixels(image, cells, Some("they leave doubt".to_owned())));
        }
    }
    grids
}
