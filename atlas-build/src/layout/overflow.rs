//! Explains why the assets do not fit.

use std::cmp::Reverse;

use crate::layout::pack::{Item, Overflow};
use crate::model::label::Label;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits::{self, area};
use crate::settings::Packing;

const LARGEST_LISTED: usize = 5;
const STANDALONE: &str = "`standalone = true` in the `[sprite]` section of a background or a painting gives it a page of its own";

/// `labels` names an asset that each item belongs to.
pub(crate) fn explain(
    Overflow(left_over): &Overflow,
    items: &[Item],
    labels: &[&Label],
    packing: Packing,
) -> Diagnostic {
    let (side, pages) = (packing.side(), packing.max_pages);
    let mut largest: Vec<usize> = (0..items.len()).collect();
    largest.sort_by_key(|&index| Reverse(items[index].area()));
    let describe = |index: usize| {
        format!(
            "`{}` is {}x{} after trimming",
            labels[index].name, items[index].size[0], items[index].size[1]
        )
    };
    let shrink = "shrink large sprites with `scale`, or leave files out with `ignore`; `cargo atlas init` finds strips and sets the pages";

    // A page needs three more rows or columns for its white texel.
    let is_too_long = |&&index: &&usize| {
        let [width, height] = items[index].size;
        width.max(height) + 2 > side || width.min(height) + 5 > side
    };
    let too_long: Vec<usize> = largest.iter().filter(is_too_long).copied().collect();
    if let Some(&first) = too_long.first() {
        let mut error = Diagnostic::new(format!(
            "a sprite and its gutter are too large for a page of {side}x{side}"
        ))
        .in_file(&labels[first].file);
        for &index in too_long.iter().take(LARGEST_LISTED) {
            error = error.note(describe(index));
        }
        if items[first].size.iter().all(|&length| length <= side) {
            error = error.note(STANDALONE);
        }
        return error.with_help(format!(
            "in atlas.toml, raise `max_size` (up to {}), {shrink}",
            limits::PAGE_SIDE
        ));
    }

    let missing: u64 = left_over.iter().map(|&index| items[index].area()).sum();
    let percent = (missing * 100).div_ceil(area([side; 2]));
    let room = if pages == 1 { "one page".to_owned() } else { format!("{pages} pages") };
    let mut error = Diagnostic::new(format!("the assets do not fit into {room} of {side}x{side}"))
        .note(format!(
            "{} of {} images are left over: {missing} pixels, or {percent}% of a page",
            left_over.len(),
            items.len()
        ));
    for &index in largest.iter().take(LARGEST_LISTED) {
        error = error.note(describe(index));
    }
    // Smaller sprites gain little from a page each, and cost draw calls.
    if largest.first().is_some_and(|&index| items[index].area() * 16 >= area([side; 2])) {
        error = error.note(STANDALONE);
    }
    error.with_help(format!("in atlas.toml, raise `max_size` or `max_pages`, {shrink}"))
}
