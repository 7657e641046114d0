//! Decides which images are strips or tilesets: by maps, then by names, then by pixels.

use std::collections::{BTreeMap, HashMap};

use atlas_build::Asset;

use super::cells::Cells;
use super::hints;
use super::pixels::{self, CONVINCING, Guess, PLAUSIBLE};

/// Among this many images of one size in a folder, a lone grid is more likely a patterned tile.
const CROWD: usize = 8;

pub(super) struct Grid<'a> {
    pub(super) image: &'a Asset,
    pub(super) cells: Cells,
    /// What the cells are known from.
    pub(super) source: &'static str,
}

/// An image that only its pixels can tell about.
struct Unknown<'a> {
    image: &'a Asset,
    guesses: Vec<Guess>,
    best: Option<Cells>,
}

/// `tilesets` has the cells that maps give, by file.
pub(super) fn find<'a>(assets: &'a [Asset], tilesets: &HashMap<&str, Cells>) -> Vec<Grid<'a>> {
    let mut grids = Vec::new();
    let mut folders = BTreeMap::<&str, Vec<Unknown<'_>>>::new();
    for image in assets.iter().filter(|asset| asset.is_loose) {
        if let Some(&cells) = tilesets.get(&*image.file) {
            grids.push(Grid { image, cells, source: "a map's tileset" });
        } else if let Some(cells) = hints::cells(&image.name, image.size()) {
            grids.push(Grid { image, cells, source: "the name" });
        } else if hints::store_art_pattern(image).is_none() {
            let guesses = pixels::guesses(&image.bitmap());
            let is_hinted = hints::suggests_cells(&image.name);
            let best = pixels::best(&guesses, if is_hinted { 0.8 } else { CONVINCING });
            let folder = image.file.rsplit_once('/').map_or("", |(folder, _)| folder);
            folders.entry(folder).or_default().push(Unknown { image, guesses, best });
        }
    }
    grids.extend(folders.values().flat_map(|images| among_neighbours(images)));
    grids.retain(|grid| grid.cells.divide(grid.image.size()));
    grids
}

/// The images of one folder tend to be of one kind, which settles doubtful cases either way.
fn among_neighbours<'a>(images: &[Unknown<'a>]) -> Vec<Grid<'a>> {
    let mut votes = BTreeMap::<Cells, usize>::new();
    let mut by_size = HashMap::<[u32; 2], (usize, usize)>::new();
    for Unknown { image, best, .. } in images {
        let (all, divided) = by_size.entry(image.size()).or_default();
        *all += 1;
        if let Some(cells) = best {
            *divided += 1;
            *votes.entry(*cells).or_default() += 1;
        }
    }
    let usual = votes.into_iter().find(|&(_, votes)| votes >= 2 && votes * 2 > images.len());
    let mut grids = Vec::new();
    for Unknown { image, guesses, best } in images {
        let (all, divided) = by_size[&image.size()];
        if all >= CROWD && divided * 4 <= all {
            continue;
        }
        let is_plausible = |cells: &Cells| {
            let is_guessed =
                guesses.iter().any(|guess| guess.cells == *cells && guess.score >= PLAUSIBLE);
            cells.size == image.size() || (best.is_none() && is_guessed)
        };
        let cells = usual.map(|(cells, _)| cells).filter(is_plausible).or(*best);
        grids.extend(cells.map(|cells| Grid { image, cells, source: "the pixels" }));
    }
    grids
}
