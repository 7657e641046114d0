//! The stage that gives each sprite and glyph a region: it merges equal pictures, cuts those that may
//! be cut, and packs the rest.

pub(crate) mod alias;
mod cut;
mod overflow;
pub(crate) mod pack;
mod pieces;
pub(crate) mod plain;
pub(crate) mod standalone;
mod storage;

use atlas_format::{Orientation, Piece, Region, Sampling};

use crate::model::assets::Assets;
use crate::model::ids::RegionId;
use crate::model::picture::Picture;
use crate::model::regions::RegionSource;
use crate::refine::Refined;
use crate::run::cache::Key;
use crate::run::context::Context;
use crate::run::diagnostic::Diagnostic;
use crate::settings::Packing;
use alias::{Alias, Aliases};
use cut::{Part, junctions};
use pack::{Effort, Item, Layout, Packer, Placement};
use storage::Storage;

/// The assets, and where each lies.
pub(crate) struct LaidOut {
    pub(crate) refined: Refined,
    pub(crate) layout: Layout,
    /// One for each placement of `layout`.
    pub(crate) stored: Vec<Stored>,
    /// By [`RegionId`].
    pub(crate) regions: Vec<Region>,
    /// Likewise; none for a whole one.
    pub(crate) pieces: Vec<Vec<Piece>>,
}

/// A picture that takes room in a page.
pub(crate) struct Stored {
    /// The first of the regions that show it.
    pub(crate) region: RegionId,
    /// Whether its channels are distances, which a palette must not quantise.
    pub(crate) holds_data: bool,
    /// If there are any, they lie in the page in its stead.
    pub(crate) parts: Vec<Part>,
}

/// All inputs of packing, and so its cache key.
#[derive(Hash)]
struct PackJob {
    items: Vec<Item>,
    groups: Vec<Vec<usize>>,
    packing: Packing,
    effort: Effort,
}

pub(crate) fn lay_out(
    refined: Refined,
    effort: Effort,
    context: Context<'_>,
) -> Result<LaidOut, Diagnostic> {
    let (assets, packing) = (&refined.assets, refined.packing);
    let sources = assets.regions();
    let nothing = Picture::default();
    let mut pictures: Vec<&Picture> = sources.iter().map(|source| source.picture).collect();
    for (index, _) in standalone::sprites(assets) {
        pictures[index] = &nothing;
    }
    let aliases = if packing.is_plain {
        plain::merge(&pictures, &sources)
    } else {
        alias::merge(&pictures, packing.merge_mirrored)
    };
    let (mut stored, items) = distinct(&sources, &aliases, packing);
    let groups = if packing.max_pages > 1 { groups(assets, &aliases) } else { Vec::new() };

    let packer = Packer { packing, effort, threads: context.threads };
    let firsts = Vec::from_iter(stored.iter().map(|stored| &sources[stored.region.index()]));
    // `among` has the index of each item among all.
    let pack = |items: Vec<Item>, groups: Vec<Vec<usize>>, among: &[usize]| {
        let job = PackJob { items, groups, packing, effort };
        context.cached(Key::of(&job), |_| {
            let packer = Packer { packing: job.packing, effort: job.effort, ..packer };
            packer.pack(&job.items, &job.groups).map_err(|overflow| {
                let labels = Vec::from_iter(among.iter().map(|&index| firsts[index].label));
                overflow::explain(&overflow, &job.items, &labels, assets, packing)
            })
        })
    };
    let (layout, parts) = if packing.is_plain {
        (plain::pack(&items, &firsts, &groups, pack)?, Vec::new())
    } else {
        let storage =
            Storage { assets, aliases: &aliases, items: &items, groups: &groups, packer, context };
        storage.smallest(|| pack(items.clone(), groups.clone(), &Vec::from_iter(0..items.len())))?
    };
    for (stored, parts) in stored.iter_mut().zip(parts) {
        stored.parts = parts;
    }

    let placed = sources.iter().zip(aliases).map(|(source, alias)| {
        let parts = alias.map_or(&[][..], |alias| &stored[alias.stored].parts);
        in_pieces(region(source, alias, &layout, packing), parts)
    });
    let (mut regions, pieces): (Vec<Region>, _) = placed.unzip();
    standalone::place(assets, layout.page_sizes.len(), packing, &mut regions)?;
    Ok(LaidOut { refined, layout, stored, regions, pieces })
}

/// The pictures that need room, and the packer's item for each.
fn distinct(
    sources: &[RegionSource<'_>],
    aliases: &Aliases,
    packing: Packing,
) -> (Vec<Stored>, Vec<Item>) {
    let (mut stored, mut items) = (Vec::new(), Vec::new());
    for (index, (source, alias)) in sources.iter().zip(aliases).enumerate() {
        let Some(alias) = alias else { continue };
        if alias.stored == stored.len() {
            let Picture { ink, clear_sides, .. } = source.picture;
            stored.push(Stored {
                region: RegionId::new(index),
                holds_data: false,
                parts: Vec::new(),
            });
            items.push(Item {
                size: ink.size(),
                clear_sides: *clear_sides,
                may_rotate: true,
                holds_gutter: false,
            });
        }
        items[alias.stored].may_rotate &= packing.rotate_pieces || !source.is_piece;
        stored[alias.stored].holds_data |=
            matches!(source.sampling, Sampling::DistanceField { .. });
    }
    (stored, items)
}

/// The stored pictures of each animation and font, which are drawn together.
fn groups(assets: &Assets, aliases: &Aliases) -> Vec<Vec<usize>> {
    let mut groups = Vec::new();
    for animation in &assets.animations {
        let frames = animation
            .frames
            .iter()
            .filter_map(|frame| aliases[RegionId::from(frame.sprite).index()]);
        groups.push(frames.map(|alias| alias.stored).collect());
    }
    for (font, first) in assets.fonts.iter().zip(assets.first_glyph_regions()) {
        let glyphs = aliases[first.index()..][..font.glyphs.len()].iter().flatten();
        groups.push(glyphs.map(|alias| alias.stored).collect());
    }
    groups
}

fn region(
    source: &RegionSource<'_>,
    alias: Option<Alias>,
    layout: &Layout,
    packing: Packing,
) -> Region {
    let Picture { size, offset, ink, clear_sides } = source.picture;
    let placement = alias.map_or(Placement::default(), |alias| layout.placements[alias.stored]);
    let orientation = alias
        .map_or(Orientation::UPRIGHT, |alias| alias.orientation)
        .then(placement.orientation(packing));
    let ([x, y], [width, height]) = (placement.position, orientation.axes(ink.size()));
    Region {
        page: placement.page as u16,
        rect: [x as u16, y as u16, width as u16, height as u16],
        orientation,
        clear_sides: clear_sides.to_array(),
        offset: short(*offset),
        size: short(*size),
        pivot: source.pivot,
        density: source.density,
        sampling: source.sampling,
        smooth: source.smooth,
        is_cut: false,
        may_be_cut: source.cut == Some(true),
    }
}

/// The region and the pieces of a sprite whose stored picture has these `parts`, if any.
fn in_pieces(whole: Region, parts: &[Part]) -> (Region, Vec<Piece>) {
    if parts.is_empty() {
        return (whole, Vec::new());
    }
    let [width, height] = whole.trimmed_size();
    let (rect, orientation) = ([0, 0, width, height], Orientation::UPRIGHT);
    let pieces: Vec<Piece> = parts.iter().map(|part| piece_of(&whole, part.piece)).collect();
    (Region { rect, orientation, is_cut: true, ..whole }, junctions::quads(&pieces))
}

/// A piece of a stored picture, as one of the sprite that `whole` turns into that picture.
fn piece_of(whole: &Region, Piece { lines, rect, orientation }: Piece) -> Piece {
    let from_far_side = |[left, top, right, bottom]: [u16; 4], [width, height]: [u16; 2]| {
        [left, top, width + 1 - right, height + 1 - bottom]
    };
    let insets = from_far_side(lines, [whole.rect[2], whole.rect[3]]);
    let lines = from_far_side(whole.orientation.inverse().sides(insets), whole.trimmed_size());
    Piece { lines, rect, orientation: whole.orientation.then(orientation) }
}

/// The limits on images and pages keep every length within 16 bits.
pub(crate) fn short([x, y]: [u32; 2]) -> [u16; 2] {
    [x as u16, y as u16]
}
