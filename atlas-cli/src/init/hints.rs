//! What a file's name says about it.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use atlas_build::{Asset, Survey};
use regex_lite::Regex;

use super::cells::Cells;

/// Smaller numbers count tiles, as in `house_3x2`.
const SMALLEST_CELL: u32 = 6;
/// A smaller `cover` or `screenshot` is a thing in the game.
const NARROWEST_SCENE: u32 = 300;

static COUNT: LazyLock<Regex> = LazyLock::new(|| regex(r"strip[ _-]?(\d+)$|(\d+)[ _-]?frames"));
static SIZE: LazyLock<Regex> = LazyLock::new(|| regex(r"(\d+) ?[x×] ?(\d+)"));
static SHEET: LazyLock<Regex> = LazyLock::new(|| regex("sheet|strip|tileset|tilemap|tiles$"));
static SCENE: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        "screen[ _-]?(shot|cap)|mock[ _-]?up|(^|[^a-z])(preview|sample|example|thumbnail|cover|banner|capsule|promo|itch|marketing|press)s?($|[^a-z/])[^/]*$",
    )
});
/// A whole name, but for a number or a date. Games draw a `banner`, a `preview`, a `press_start` and
/// a `screenshot_frame`.
static STORE_ART: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?:^|/)(?:screen[ _-]?(?:shot|cap)|mock[ _-]?up|marketing|press[ _-]?kit)s?(?:[^a-z/]| at| from| [ap]m)*(?:/|\.\w+$)",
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

/// Whether the name says that it shows a scene, which may well be made of tiles.
pub(super) fn suggests_one_picture(image: &Asset) -> bool {
    is_large(image) && SCENE.is_match(&image.file)
}

/// Patterns for `ignore` that cover screenshots and store art, and nothing for which `is_used` holds.
pub(super) fn store_art(assets: &[Asset], is_used: impl Fn(&Asset) -> bool) -> BTreeSet<String> {
    // The file, or the folder that it lies in.
    let path = |asset: &Asset| {
        let end = STORE_ART.find(&asset.file)?.end();
        Some(format!("/{}", Survey::literal(asset.file[..end].trim_end_matches('/'))))
    };
    let (spare, needed): (Vec<_>, Vec<_>) =
        assets.iter().partition(|asset| asset.is_loose && is_large(asset) && !is_used(asset));
    let [spare, needed]: [BTreeSet<_>; 2] =
        [spare, needed].map(|assets| assets.into_iter().filter_map(path).collect());
    &spare - &needed
}

fn is_large(image: &Asset) -> bool {
    let [width, height] = image.size();
    width >= NARROWEST_SCENE && height >= NARROWEST_SCENE / 3
}
