//! `atlas.toml`, read into types. `docs/settings.md` describes every key.

mod cuts;
mod font;
mod index;
pub(crate) mod pattern;
mod place;
mod rule;
mod sections;
mod setting;
mod table;
mod unmatched;

use std::sync::Arc;

use atlas_format::{Orientation, Sampling};
use serde::Deserialize;

use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::run::limits;
pub(crate) use cuts::{Cells, GridRule, Part};
#[cfg(feature = "outline-fonts")]
pub(crate) use font::Sizes;
pub(crate) use font::{FieldKind, FontRule};
pub(crate) use index::PatternIndex;
pub(crate) use pattern::{Ignore, Pattern, section_key};
pub(crate) use place::Source;
pub(crate) use rule::{Rule, Rules, last, matching};
pub(crate) use sections::{AnimationRule, DENSITIES, Direction, SheetRule, SpriteRule};
use setting::Key;
pub(crate) use setting::Setting;
use table::Table;
pub(crate) use unmatched::KnownNames;

pub(crate) const FILE: &str = "atlas.toml";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Filter {
    #[default]
    Linear,
    Nearest,
}

impl From<Filter> for Sampling {
    fn from(filter: Filter) -> Self {
        match filter {
            Filter::Linear => Self::Linear,
            Filter::Nearest => Self::Nearest,
        }
    }
}

/// What the packer may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Packing {
    pub(crate) max_size: u32,
    pub(crate) max_pages: u32,
    pub(crate) power_of_two: bool,
    pub(crate) rotate: bool,
    /// Whether glyphs and nine-patches may be rotated too, which other engines cannot follow.
    pub(crate) rotate_pieces: bool,
    /// Which way a rotated image lies. Engines differ.
    pub(crate) rotation: Orientation,
    pub(crate) share_gutters: bool,
    pub(crate) merge_mirrored: bool,
    /// Whether to spend any of `max_pages` on keeping groups whole, as some engines need.
    pub(crate) insist_on_groups: bool,
    /// Whether the pages are for an engine that draws mere rectangles of straight alpha.
    pub(crate) is_plain: bool,
}

impl Default for Packing {
    fn default() -> Self {
        Self {
            max_size: 4096,
            max_pages: 1,
            power_of_two: false,
            rotate: true,
            rotate_pieces: true,
            rotation: Orientation::CLOCKWISE,
            share_gutters: true,
            merge_mirrored: true,
            insist_on_groups: false,
            is_plain: false,
        }
    }
}

impl Packing {
    /// Whole sprites take more room, and no setting is to be needed for that.
    pub(crate) fn plain(self) -> Self {
        let (max_size, max_pages) = (self.max_size, limits::PAGES);
        Self {
            max_size,
            max_pages,
            rotate: false,
            merge_mirrored: false,
            is_plain: true,
            ..Self::default()
        }
    }

    /// The longest side that a page can have.
    pub(crate) fn side(self) -> u32 {
        if self.power_of_two { 1 << self.max_size.ilog2() } else { self.max_size }
    }

    /// The shortest side of a page that is at least `length`.
    pub(crate) fn page_side(self, length: u32) -> u32 {
        if self.power_of_two { length.next_power_of_two() } else { length }
    }
}

/// The settings whose default depends on the format of an export.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wishes {
    pub(crate) rotate: Option<bool>,
    pub(crate) trim: Option<bool>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Palette {
    pub(crate) colors: u16,
    pub(crate) dither: bool,
}

/// The rules of each kind are in the order written, and a later one overrides an earlier.
#[derive(Debug, Default)]
pub(crate) struct Settings {
    pub(crate) filter: Setting<Filter>,
    smooth: Setting<bool>,
    cut: Setting<bool>,
    pub(crate) packing: Packing,
    pub(crate) wishes: Wishes,
    colors: Option<u16>,
    dither: Setting<bool>,
    pub(crate) ignore: Ignore,
    pub(crate) include: Vec<Pattern>,
    pub(crate) files: Vec<Pattern>,
    pub(crate) density_suffix: bool,
    /// What an export may ask for, and no key sets.
    pub(crate) has_one_density: bool,
    pub(crate) sprites: Rules<SpriteRule>,
    pub(crate) sheets: Rules<SheetRule>,
    pub(crate) animations: Rules<AnimationRule>,
    pub(crate) fonts: Rules<FontRule>,
    keys: Vec<Arc<Key>>,
}

impl Settings {
    /// Parses the directory's settings, and then those that the build script gives.
    pub(crate) fn parse(
        from_file: Option<Source>,
        extra: &[String],
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let from_script = extra.iter().map(|text| Source::new(None, text.clone()));
        let (mut settings, mut keys) = (Self::default(), Vec::new());
        for source in from_file.into_iter().chain(from_script).map(Arc::new) {
            Table::parse(&source, &mut keys, diagnostics, |table| settings.read(table));
        }
        Self { keys, ..settings }
    }

    /// The keys that had no effect, once every stage has read what it needs.
    pub(crate) fn warnings(&self) -> Vec<Diagnostic> {
        setting::warnings(&self.keys)
    }

    /// The filter that a section gives, or else the atlas's.
    pub(crate) fn sampling(&self, own: Option<(Filter, &Pattern)>) -> Sampling {
        own.map(|(filter, _)| filter).or_else(|| self.filter.cloned()).unwrap_or_default().into()
    }

    /// What a section says of smoothing, or else what the atlas does.
    pub(crate) fn is_smooth(&self, own: Option<(bool, &Pattern)>) -> bool {
        self.smooth(own).unwrap_or(false)
    }

    /// The same, if either says anything.
    pub(crate) fn smooth(&self, own: Option<(bool, &Pattern)>) -> Option<bool> {
        own.map(|(smooth, _)| smooth).or_else(|| self.smooth.cloned())
    }

    /// What a section says of cutting, or else `Some(true)` if the atlas is cut.
    pub(crate) fn cut(&self, own: Option<(bool, &Pattern)>) -> Option<bool> {
        own.map(|(cut, _)| cut).or_else(|| self.cut.cloned().filter(|&cut| cut))
    }

    pub(crate) fn palette(&self) -> Option<Palette> {
        self.colors.map(|colors| Palette { colors, dither: self.dither.cloned().unwrap_or(false) })
    }

    fn read(&mut self, table: &mut Table<'_>) {
        let packing = &mut self.packing;
        self.filter.replace_with(table.get("filter"));
        self.smooth.replace_with(table.get("smooth"));
        self.cut.replace_with(table.get("cut"));
        packing.max_size =
            table.within("max_size", 8..=limits::PAGE_SIDE).take().unwrap_or(packing.max_size);
        packing.max_pages =
            table.within("max_pages", 1..=limits::PAGES).take().unwrap_or(packing.max_pages);
        table.set("power_of_two", &mut packing.power_of_two);
        self.wishes.rotate = table.get("rotate").take().or(self.wishes.rotate);
        packing.rotate = self.wishes.rotate.unwrap_or(packing.rotate);
        self.wishes.trim = table.get("trim").take().or(self.wishes.trim);
        table.set("share_gutters", &mut packing.share_gutters);
        table.set("merge_mirrored", &mut packing.merge_mirrored);
        self.colors = table.within("palette", 4..=256).take().or(self.colors);
        self.dither.replace_with(table.get("dither"));
        self.ignore.extend(table.patterns("ignore").take().unwrap_or_default());
        self.include.extend(table.patterns("include").take().unwrap_or_default());
        self.files.extend(table.patterns("files").take().unwrap_or_default());
        table.set("density_suffix", &mut self.density_suffix);
        self.sprites.extend(table.rules("sprite", SpriteRule::read));
        self.sheets.extend(table.rules("sheet", SheetRule::read));
        self.animations.extend(table.rules("animation", AnimationRule::read));
        self.fonts.extend(table.rules("font", FontRule::read));
    }
}
