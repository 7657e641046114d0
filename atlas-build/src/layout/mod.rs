//! The stage that gives each sprite and glyph a region: it merges equal pictures, and packs the rest.

mod alias;
mod overflow;
pub(crate) mod pack;
pub(crate) mod standalone;

use atlas_format::{Orientation, Region, Sampling};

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
use pack::{Effort, Item, Layout, Packer, Placement};

/// The assets, and where each lies.
pub(crate) struct LaidOut {
    pub(crate) refined: Refined,
    pub(crate) layout: Layout,
    /// One for each placement of `layout`.
    pub(crate) stored: Vec<Stored>,
    /// By [`RegionId`].
    pub(crate) regions: Vec<Region>,
}

/// A picture that takes room in a page.
pub(crate) struct Stored {
    /// The first of the regions that show it.
    pub(crate) region: RegionId,
    /// Whether its channels are distances, which a palette must not quantise.
    pub(crate) holds_data: bool,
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
    let aliases = alias::merge(&pictures, packing.merge_mirrored);
    let (stored, items) = distinct(&sources, &aliases, packing);
    let groups = if packing.max_pages > 1 { groups(assets, &aliases) } else { Vec::new() };

    let job = PackJob { items, groups, packing, effort };
    let layout = context.cached(Key::of(&job), |context| {
        let packer = Packer { packing: job.packing, effort: job.effort, threads: context.threads };
        packer.pack(&job.items, &job.groups).map_err(|overflow| {
            let labels: Vec<_> =
                stored.iter().map(|stored| sources[stored.region.index()].label).collect();
            overflow::explain(&overflow, &job.items, &labels, packing)
        })
    })?;
    let mut regions: Vec<Region> = sources
        .iter()
        .zip(aliases)
        .map(|(source, alias)| region(source, alias, &layout, packing))
        .collect();
    standalone::place(assets, layout.pages.len(), packing, &mut regions)?;
    Ok(LaidOut { refined, layout, stored, regions })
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
            stored.push(Stored { region: RegionId::new(index), holds_data: false });
            items.push(Item { size: ink.size(), clear_sides: *clear_sides, may_rotate: true });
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
        page: placement.page as u8,
        rect: [x as u16, y as u16, width as u16, height as u16],
        orientation,
        clear_sides: clear_sides.to_array(),
        offset: short(*offset),
        size: short(*size),
        pivot: source.pivot,
        sampling: source.sampling,
        smooth: source.smooth,
        is_cut: false,
    }
}

/// The limits on images and pages keep every length within 16 bits.
pub(crate) fn short([x, y]: [u32; 2]) -> [u16; 2] {
    [x as u16, y as u16]
}
