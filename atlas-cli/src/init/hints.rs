//! What a file's name says about it.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use atlas_build::Asset;
use regex_lite::Regex;

use super::cells::Cells;
use super::patterns::literal;

/// Smaller numbers count tiles, as in `house_3x2`.
const SMALLEST_CELL: u32 = 6;
/// A smaller `cover` or `banner` is a thing in the game.
const NARROWEST_STORE_ART: u32 = 300;

static COUNT: LazyLock<Regex> = LazyLock::new(|| regex(r"strip[ _-]?(\d+)$|(\d+)[ _-]?frames"));
static SIZE: LazyLock<Regex> = LazyLock::new(|| regex(r"(\d+) ?[x×] ?(\d+)"));
static SHEET: LazyLock<Regex> = LazyLock::new(|| regex("sheet|strip|tileset|tilemap|tiles$"));
static SCREENSHOT: LazyLock<Regex> = LazyLock::new(|| regex("screen[ _-]?(shot|cap)|mock[ _-]?up"));
static STORE: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        "(^|[^a-z])(preview|sample|example|thumbnail|cover|banner|capsule|promo|itch|marketing|press)s?($|[^a-z])",
    )
});

fn regex(pattern: &str) -> Regex {
    Regex::new(&format!("(?i){pattern}")).expect("the patterns in this file are valid")
}

fn file_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// The cells of `run_strip8` or `Idle (32x32)`, if they fill an image of `size`.
pub(super) fn cells(name: &str, [width, height]: [u32; 2]) -> Option<Cells> {
    let numbers = |regex: &Regex| -> Vec<u32> {
        let found = regex.captures_iter(file_name(name)).last();
        let groups = found.iter().flat_map(|found| found.iter().skip(1).flatten());
        groups.filter_map(|digits| digits.as_str().parse().ok()).filter(|&n| n > 0).collect()
    };
    let size = match (&numbers(&SIZE)[..], &numbers(&COUNT)[..]) {
        // `icon_16x16@2x` is one picture at twice the size.
        (&[x, y], _) if x.min(y) >= SMALLEST_CELL && !name.contains('@') => [x, y],
        (_, &[count]) if height > width * 2 && height.is_multiple_of(count) => {
            [width, height / count]
        }
        (_, &[count]) if width.is_multiple_of(count) => [width / count, height],
        _ => return None,
    };
    (width.is_multiple_of(size[0]) && height.is_multiple_of(size[1])).then(|| Cells::tight(size))
}

/// Whether the name says that there are cells, though not which.
pub(super) fn suggests_cells(name: &str) -> bool {
    SHEET.is_match(file_name(name))
}

/// Patterns for `ignore` that cover the likely screenshots and store art.
pub(super) fn store_art(assets: &[Asset]) -> BTreeSet<String> {
    assets.iter().filter_map(store_art_pattern).collect()
}

/// The file, or the folder of screenshots that it lies in.
pub(super) fn store_art_pattern(asset: &Asset) -> Option<String> {
    let file = &asset.file;
    let [width, height] = asset.size();
    let is_large = width >= NARROWEST_STORE_ART && height >= NARROWEST_STORE_ART / 3;
    let end = match SCREENSHOT.find(file) {
        Some(word) => file[word.end()..].find('/').map_or(file.len(), |slash| word.end() + slash),
        None if is_large && STORE.is_match(file_name(file)) => file.len(),
        None => return None,
    };
    Some(format!("/{}", literal(&file[..end])))
}
