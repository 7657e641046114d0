//! Explains why the assets do not fit.

use std::cmp::Reverse;

use crate::layout::pack::{Item, Overflow};
use crate::model::assets::{Assets, Font};
use crate::model::label::Label;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits::{self, area};
use crate::settings::Packing;

const LARGEST_LISTED: usize = 5;
const STANDALONE: &str = "`standalone = true` in the `[sprite]` section of a background or a painting gives it a page of its own";
const SHRINK: &str = "shrink large sprites with `scale`, or leave files out with `ignore`; `cargo atlas init` finds strips and sets the pages";

/// A sprite, or all glyphs of a font.
struct Asset<'a> {
    label: &'a Label,
    is_font: bool,
    items: Vec<&'a Item>,
}

/// `labels` names an asset that each item belongs to.
pub(crate) fn explain(
    Overflow(left_over): &Overflow,
    items: &[Item],
    labels: &[&Label],
    Assets { fonts, levels, .. }: &Assets,
    packing: Packing,
) -> Diagnostic {
    let (side, pages) = (packing.side(), packing.max_pages);
    let mut assets = assets(items, labels, fonts);
    assets.sort_by_cached_key(|asset| Reverse(asset.area()));

    let is_too_long = |item: &&Item| item.size.iter().any(|length| length + 2 > side);
    let too_long =
        Vec::from_iter(assets.iter().filter(|asset| asset.items.iter().any(is_too_long)));
    if let Some(first) = too_long.first() {
        let kind = if first.is_font { "glyph" } else { "sprite" };
        let mut error = Diagnostic::new(format!(
            "a {kind} and its gutter are too large for a page of {side}x{side}"
        ))
        .in_file(&first.label.file);
        for asset in too_long.iter().take(LARGEST_LISTED) {
            error = error.note(asset.describe(side));
        }
        if !first.is_font && first.items[0].size.iter().all(|&length| length <= side) {
            error = error.note(STANDALONE);
        }
        let shrink = if first.is_font {
            "or use a font of a lower `size`"
        } else if levels.files().contains(&*first.label.file) {
            "or split the image, which a level needs"
        } else {
            SHRINK
        };
        return error.with_help(format!(
            "in atlas.toml, raise `max_size` (up to {}), {shrink}",
            limits::PAGE_SIDE
        ));
    }

    let missing: u64 = left_over.iter().map(|&index| items[index].area()).sum();
    let room = if pages == 1 { "one page".to_owned() } else { format!("{pages} pages") };
    let mut error = Diagnostic::new(format!("the assets do not fit into {room} of {side}x{side}"))
        .note(format!(
            "{} of {} images are left over: {missing} pixels, or {}% of a page",
            left_over.len(),
            items.len(),
            percent(missing, side)
        ));
    for asset in assets.iter().take(LARGEST_LISTED) {
        error = error.note(asset.describe(side));
    }
    // Smaller sprites gain little from a page each, and cost draw calls.
    if assets.iter().any(|asset| !asset.is_font && asset.area() * 16 >= area([side; 2])) {
        error = error.note(STANDALONE);
    }
    // Any font is larger than a small sprite, and yet may be no part of the trouble.
    let of_fonts: u64 = assets.iter().filter(|asset| asset.is_font).map(Asset::area).sum();
    let shrink = match assets.iter().find(|asset| asset.is_font) {
        Some(font) if of_fonts * 2 >= items.iter().map(Item::area).sum() => shrink_font(font.label),
        _ => SHRINK,
    };
    error.with_help(format!("in atlas.toml, raise `max_size` or `max_pages`, {shrink}"))
}

fn assets<'a>(items: &'a [Item], labels: &[&'a Label], fonts: &[Font]) -> Vec<Asset<'a>> {
    let mut assets = Vec::<Asset<'_>>::new();
    for (item, &label) in items.iter().zip(labels) {
        match assets.last_mut() {
            Some(asset) if std::ptr::eq(asset.label, label) => asset.items.push(item),
            _ => {
                let is_font = fonts.iter().any(|font| std::ptr::eq(&font.label, label));
                assets.push(Asset { label, is_font, items: vec![item] });
            }
        }
    }
    assets
}

fn shrink_font(font: &Label) -> &'static str {
    let file = font.file.to_lowercase();
    if [".otf", ".ttc", ".ttf"].iter().any(|ending| file.ends_with(ending)) {
        "lower the font's `size`, or give it fewer characters with `ranges` or `chars_from`; with `shaped = true`, the others are drawn when the game needs them"
    } else {
        "or give the font fewer characters with `ranges` or `chars_from`"
    }
}

fn percent(pixels: u64, side: u32) -> u64 {
    (pixels * 100).div_ceil(area([side; 2]))
}

impl Asset<'_> {
    fn area(&self) -> u64 {
        self.items.iter().map(|item| item.area()).sum()
    }

    fn describe(&self, side: u32) -> String {
        let [width, height] =
            [0, 1].map(|axis| self.items.iter().map(|item| item.size[axis]).max().unwrap_or(0));
        let name = &self.label.name;
        if self.is_font {
            let (count, share) = (self.items.len(), percent(self.area(), side));
            format!(
                "the font `{name}` has {count} pictures of up to {width}x{height}: {share}% of a page"
            )
        } else {
            format!("`{name}` is {width}x{height} after trimming")
        }
    }
}
