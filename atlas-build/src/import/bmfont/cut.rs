//! Cuts a font's pages into glyphs.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use atlas_format::{Bitmap, Sampling};

use super::coverage::Coverage;
use super::descriptor::{Char, Descriptor};
use crate::import::page;
use crate::import::record::EXPORT_AGAIN;
use crate::model::assets::{Font, Glyph};
use crate::model::label::Label;
use crate::model::picture::Picture;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits::{self, PixelBudget};
use crate::settings::section_key;

/// The id -1, as text and binary files spell it.
const FALLBACK_IDS: [i64; 2] = [-1, u32::MAX as i64];

/// The pixels of one of a font's pages.
pub(in crate::import) struct PageImage<'a> {
    pub(in crate::import) bitmap: Cow<'a, Bitmap>,
    /// Where they are from, as an error says it.
    pub(in crate::import) name: String,
    /// Whether it is known that no ink lay beyond them.
    pub(in crate::import) is_uncut: bool,
}

/// `pages` holds the pixels of each of the descriptor's pages.
pub(in crate::import) fn cut(
    label: Label,
    descriptor: &Descriptor,
    pages: &[PageImage<'_>],
    budget: &PixelBudget<'_>,
) -> Result<Font, Diagnostic> {
    let cutter = Cutter::new(descriptor, pages);
    if cutter.pages.values().any(|page| page.coverage.is_unexplained(descriptor, page.bitmap)) {
        return Err(Diagnostic::new("this font's page is in colour and has no transparency").for_want_of_distance_field().with_help(format!(
            "if it is a distance field, set `distance_field = \"msdf\"` under [font.{}] in atlas.toml; otherwise export it with transparency",
            section_key(&label.name)
        )));
    }
    let mut faults = descriptor.chars.iter().filter_map(|glyph| cutter.check(glyph).err());
    if let Some(first) = faults.next() {
        return Err(match faults.count() {
            0 => first,
            more => first.note(format!("{more} more of its glyphs are out of place")),
        });
    }
    cutter.check_enlargement()?;

    // Of two entries for one character, the later holds.
    let by_character: BTreeMap<char, &Char> =
        descriptor.chars.iter().filter_map(|glyph| Some((character(glyph.id)?, glyph))).collect();
    let fallback = descriptor.chars.iter().rfind(|glyph| FALLBACK_IDS.contains(&glyph.id));
    let areas = by_character.values().chain(&fallback).map(|glyph| {
        let [_, _, width, height] = cutter.rect(glyph);
        limits::area([width, height])
    });
    budget.spend(areas.sum())?;

    let line_height = descriptor.line_height * cutter.scale;
    let mut glyphs: BTreeMap<char, Glyph> = by_character
        .into_iter()
        .map(|(character, glyph)| (character, cutter.glyph(glyph)))
        .collect();
    let blank = Glyph { picture: Picture::glyph(Bitmap::default()), ..Glyph::default() };
    let space = glyphs.entry(' ').or_insert(blank);
    if space.advance <= 0.0 {
        space.advance = (line_height / 4.0).round().max(1.0);
    }

    let (characters, glyphs) = glyphs.into_iter().unzip();
    let base = descriptor.base * cutter.scale;
    let size = descriptor.size * cutter.scale;
    let mut font = Font { label, size, line_height, base, characters, glyphs, ..Font::default() };
    if descriptor.field.is_some() {
        let range = (descriptor.field_range * cutter.scale * 4.0).round().max(1.0) as u8;
        font.sampling = Sampling::DistanceField { range };
    }
    let index =
        |character| font.characters.binary_search(&character).ok().map(|index| index as u32);
    for &(pair, amount) in &descriptor.kernings {
        if let [Some(first), Some(second)] = pair.map(|id| character(id).and_then(index)) {
            font.kerning.insert([first, second], amount * cutter.scale);
        }
    }
    font.kerning.retain(|_, amount| *amount != 0.0);
    font.fallback = match fallback {
        Some(glyph) => {
            font.glyphs.push(cutter.glyph(glyph));
            Some(font.characters.len() as u32)
        }
        // Hiero keeps its glyph for missing characters under id 0.
        None => ['\0', char::REPLACEMENT_CHARACTER, '?']
            .into_iter()
            .filter_map(index)
            .find(|&index| !font.glyphs[index as usize].picture.is_empty()),
    };
    Ok(font)
}

fn character(id: i64) -> Option<char> {
    char::from_u32(id.try_into().ok()?)
}

struct Cutter<'a> {
    descriptor: &'a Descriptor,
    pages: HashMap<i64, Page<'a>>,
    /// Below 1 if the pages were scaled down after the descriptor was written.
    scale: f32,
}

struct Page<'a> {
    bitmap: &'a Bitmap,
    coverage: Coverage,
    name: &'a str,
    is_uncut: bool,
}

impl<'a> Cutter<'a> {
    fn new(descriptor: &'a Descriptor, images: &'a [PageImage<'a>]) -> Self {
        let pages = images.iter().map(|image| Page {
            bitmap: &image.bitmap,
            coverage: Coverage::of(&image.bitmap),
            name: &image.name,
            is_uncut: image.is_uncut,
        });
        let pages = descriptor.page_ids.iter().copied().zip(pages).collect();
        let [across, down] =
            [0, 1].map(|axis| descriptor.page_size[axis] / images[0].bitmap.size()[axis] as f32);
        let shrunk = across == down && across >= 2.0 && across.fract() == 0.0;
        let mut cutter = Self { descriptor, pages, scale: 1.0 };
        // Generators also misstate the size, so it counts only if the glyphs bear it out.
        if shrunk && descriptor.chars.iter().any(|glyph| cutter.check(glyph).is_err()) {
            cutter.scale = across.recip();
        }
        cutter
    }

    /// Generators misstate the size of a page, so only a whole multiple of it is suspect.
    fn check_enlargement(&self) -> Result<(), Diagnostic> {
        let descriptor = self.descriptor;
        let rects = descriptor.chars.iter().map(|glyph| self.rect(glyph));
        let reach = page::reach(rects);
        for (name, id) in descriptor.pages.iter().zip(&descriptor.page_ids) {
            let page = &self.pages[id];
            let [across, down] =
                [0, 1].map(|axis| page.bitmap.size()[axis] as f32 / descriptor.page_size[axis]);
            if across == down && across.fract() == 0.0 && page.coverage == Coverage::Alpha {
                page::check_size(name, page.bitmap, reach)?;
            }
        }
        Ok(())
    }

    /// The whole pixels of the page that the glyph touches.
    fn rect(&self, glyph: &Char) -> [u32; 4] {
        let [x, y, width, height] = glyph.rect.map(|length| length * self.scale);
        if width == 0.0 || height == 0.0 {
            return [0; 4];
        }
        let (left, top) = (x.floor(), y.floor());
        [left, top, (x + width).ceil() - left, (y + height).ceil() - top]
            .map(|length| length as u32)
    }

    fn check(&self, glyph: &Char) -> Result<(), Diagnostic> {
        if glyph.rect[2..].contains(&0.0) {
            return Ok(());
        }
        let name = || match character(glyph.id) {
            Some(character) => format!("glyph `{character}`"),
            None => format!("glyph {}", glyph.id),
        };
        let Some(page) = self.pages.get(&glyph.page) else {
            let message = format!("{} is on page {}, which the font lacks", name(), glyph.page);
            return Err(Diagnostic::new(message)
                .at(glyph.spans[2].clone(), "")
                .with_help(EXPORT_AGAIN));
        };
        let rect = self.rect(glyph);
        for (axis, (coordinate, extent)) in [("x", "wide"), ("y", "high")].into_iter().enumerate() {
            let (end, side) = (rect[axis] + rect[axis + 2], page.bitmap.size()[axis]);
            let is_whole = page::holds_ink(page.bitmap, rect, axis)
                || (page.is_uncut && page::nearly_holds(page.bitmap, rect, axis));
            let label = if glyph.rect[axis] < 0.0 || glyph.rect[axis + 2] < 0.0 {
                "its position and size cannot be negative".to_owned()
            } else if !is_whole {
                format!("ends at {coordinate} = {end}, but {} is {side} pixels {extent}", page.name)
            } else {
                continue;
            };
            return Err(Diagnostic::new(format!("{} lies outside its page", name()))
                .at(glyph.spans[axis].clone(), label)
                .with_help(
                    "export the font again; its page image is probably from another export",
                ));
        }
        Ok(())
    }

    /// Cuts out a glyph that has been checked.
    fn glyph(&self, glyph: &Char) -> Glyph {
        let rect = self.rect(glyph);
        let picture = self.pages.get(&glyph.page).map_or_else(Picture::default, |page| {
            let mut bitmap = page.bitmap.crop(page::clip(page.bitmap, rect));
            page.coverage.apply(self.descriptor, glyph, &mut bitmap);
            // A distance field is opaque, so this trims nothing, and its gutter repeats its edge.
            if self.descriptor.field.is_some() {
                Picture::trim(bitmap)
            } else {
                Picture::glyph(bitmap)
            }
        });
        let offset = [0, 1]
            .map(|axis| glyph.offset[axis] * self.scale - (glyph.rect[axis] * self.scale).fract());
        Glyph { picture, offset, advance: glyph.advance * self.scale }
    }
}
