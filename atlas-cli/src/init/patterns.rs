//! Covers the grids with few sections, by greedy set cover over patterns made from their names.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use atlas_build::{Asset, Survey};

use super::cells::Cells;
use super::draft::Draft;
use super::grids::Grid;

/// The ways to state a grid, plainest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Setting {
    Cells(Cells),
    Square,
    Frames(u32),
}

/// `prefix*suffix` within a folder, or `prefix**/*suffix` across folders.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Glob<'a> {
    is_deep: bool,
    suffix: &'a str,
    prefix: &'a str,
}

impl Glob<'_> {
    fn matches(self, asset: &Asset) -> bool {
        let stem = asset.file.rsplit_once('.').map_or("", |(stem, _)| stem);
        [&asset.name, &asset.file, stem].iter().any(|name| {
            let middle =
                name.strip_prefix(self.prefix).and_then(|rest| rest.strip_suffix(self.suffix));
            middle.is_some_and(|middle| self.is_deep || !middle.contains('/'))
        })
    }

    fn text(self) -> String {
        let wildcard = if self.is_deep { "**/*" } else { "*" };
        format!("{}{wildcard}{}", Survey::literal(self.prefix), Survey::literal(self.suffix))
    }
}

/// A pattern that matches only `image` among `assets`.
pub(super) fn only(image: &Asset, assets: &[Asset]) -> String {
    let is_shared = assets.iter().any(|asset| asset.name == image.name && asset.file != image.file);
    Survey::literal(if is_shared { &image.file } else { &image.name })
}

/// Adds sections that give each of `grids` its cells, and touch no other of `assets`.
pub(super) fn cover(grids: &[Grid<'_>], assets: &[Asset], draft: &mut Draft) {
    let mut candidates = BTreeSet::new();
    let sure = || grids.iter().filter(|grid| grid.doubt.is_none());
    for grid in sure() {
        for glob in globs(&grid.image.name) {
            candidates.extend(settings(grid).into_iter().map(|setting| (setting, glob)));
        }
    }
    let by_file: BTreeMap<&str, &Grid<'_>> = sure().map(|grid| (&*grid.image.file, grid)).collect();
    let mut families = Vec::new();
    for (setting, glob) in candidates {
        let matched =
            assets.iter().filter(|asset| asset.section == "sprite" && glob.matches(asset));
        let suited = |asset: &Asset| {
            by_file.get(&*asset.file).copied().filter(|grid| settings(grid).contains(&setting))
        };
        let members: Option<Vec<&Grid<'_>>> = matched.map(suited).collect();
        families.extend(
            members.filter(|members| members.len() > 1).map(|members| (setting, glob, members)),
        );
    }
    families.sort_by_key(|(_, glob, members)| (Reverse(members.len()), glob.is_deep));

    let mut left = by_file.clone();
    for (setting, glob, members) in families {
        if members.iter().all(|grid| left.contains_key(&*grid.image.file)) {
            for grid in &members {
                left.remove(&*grid.image.file);
            }
            write(&glob.text(), setting, &members, draft);
        }
    }
    for grid in left.into_values().chain(grids.iter().filter(|grid| grid.doubt.is_some())) {
        write(&only(grid.image, assets), Setting::Cells(grid.cells), &[grid], draft);
    }
}

fn settings(grid: &Grid<'_>) -> Vec<Setting> {
    let mut settings = vec![Setting::Cells(grid.cells)];
    let ([width, height], size) = (grid.image.size(), grid.cells.size);
    if grid.cells == Cells::tight([width.min(height); 2])
        && width.max(height).is_multiple_of(size[0])
    {
        settings.push(Setting::Square);
    }
    if grid.cells == Cells::tight([size[0], height]) && width.is_multiple_of(size[0]) {
        settings.push(Setting::Frames(width / size[0]));
    }
    settings
}

/// The patterns that match `name` by its folders, its first words or its last words.
fn globs(name: &str) -> Vec<Glob<'_>> {
    let start = name.rfind('/').map_or(0, |slash| slash + 1);
    let is_break = |character: char| !character.is_alphabetic();
    let breaks = || name[start..].match_indices(is_break).map(|(index, _)| start + index);
    let folders = name.match_indices('/').map(|(slash, _)| slash + 1).chain([0]);
    let mut globs = Vec::new();
    for end in breaks().chain([start, name.len()]) {
        globs.push(Glob { is_deep: false, prefix: &name[..end], suffix: "" });
    }
    for end in folders {
        for suffix in breaks().chain([name.len()]).map(|index| &name[index..]) {
            globs.push(Glob { is_deep: true, prefix: &name[..end], suffix });
            if end == start {
                globs.push(Glob { is_deep: false, prefix: &name[..end], suffix });
            }
        }
    }
    globs
}

fn write(pattern: &str, setting: Setting, members: &[&Grid<'_>], draft: &mut Draft) {
    let sources: BTreeSet<&str> = members.iter().map(|grid| grid.source).collect();
    let what = match members {
        [grid] => {
            let [columns, rows] = grid.cells.counts(grid.image.size());
            format!("{columns}x{rows} cells")
        }
        _ => format!("{} images", members.len()),
    };
    let mut reason = format!("# {what}, from {}", Vec::from_iter(sources).join(" and "));
    let doubt = members[0].doubt.as_ref();
    reason.extend(doubt.map(|doubt| format!(", but {doubt}")));
    let add = if doubt.is_some() { Draft::suggest } else { Draft::set };
    let mut set = |key, value: String| add(draft, "sprite", pattern, key, &value);
    match setting {
        Setting::Square => set("grid", format!("\"square\" {reason}")),
        Setting::Frames(count) => set("frames", format!("{count} {reason}")),
        Setting::Cells(Cells { size, margin, spacing, keeps_partial }) => {
            set("grid", format!("{size:?} {reason}"));
            for (key, gap) in [("margin", margin), ("spacing", spacing)] {
                if gap > 0 {
                    set(key, gap.to_string());
                }
            }
            if keeps_partial {
                set("partial_cells", "true # LDtk's tile ids count them".to_owned());
            }
        }
    }
}
