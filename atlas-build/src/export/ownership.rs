//! Tells the files that an export wrote from the user's own.
//!
//! It goes by a file's name and contents together. A list of files could fall out of step with the
//! directory, and version 0.1 left none.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use serde_json::Value;

use super::APP;

/// Enough for a font's first lines, and for the chunks before a PNG's pixels.
const HEAD_BYTES: u64 = 2048;

/// The names in `directory`. No export writes one that is not Unicode.
pub(super) fn names(directory: &Path) -> io::Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for entry in fs::read_dir(directory)? {
        names.extend(entry?.file_name().into_string());
    }
    Ok(names)
}

/// Those of `names` that an export wrote. The pages come first, since only a sheet shows whose a page
/// is that has no mark: one of version 0.1, or one that an optimiser has stripped.
pub(super) fn exported(directory: &Path, names: &BTreeSet<String>) -> io::Result<Vec<String>> {
    let (mut pages, mut descriptors) = (BTreeSet::new(), Vec::new());
    for name in names {
        let path = directory.join(name);
        match name.rsplit_once('.').filter(|_| path.is_file()) {
            Some((_, "png")) if is_page_name(name) && is_marked(name, &head(&path)?) => {
                pages.insert(name.clone());
            }
            Some((stem, "xml" | "fnt")) if head(&path).is_ok_and(|head| is_font(stem, &head)) => {
                descriptors.push(name.clone());
            }
            Some((stem, extension @ ("json" | "atlas"))) if is_atlas_stem(stem) => {
                let bytes = fs::read(&path)?;
                let named =
                    if extension == "json" { json_pages(&bytes) } else { libgdx_pages(&bytes) };
                if is_sheet_of(stem, &named) {
                    descriptors.push(name.clone());
                    pages.extend(named);
                }
            }
            _ => {}
        }
    }
    pages.retain(|page| is_page_name(page) && directory.join(page).is_file());
    Ok(pages.into_iter().chain(descriptors).collect())
}

/// `atlas`, `atlas2` or `atlas-0`.
fn is_atlas_stem(stem: &str) -> bool {
    stem == "atlas" || stem.strip_prefix("atlas").is_some_and(|rest| rest.parse::<i16>().is_ok())
}

/// A numbered sheet is that of the page with its number. If not, it is the user's copy of another.
fn is_sheet_of(stem: &str, pages: &[String]) -> bool {
    if stem == "atlas" {
        !pages.is_empty()
    } else {
        stem.starts_with("atlas-") && pages == [format!("{stem}.png")]
    }
}

fn is_page_name(name: &str) -> bool {
    name.strip_suffix(".png").is_some_and(is_atlas_stem)
}

fn head(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(HEAD_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// A page holds its own name, so a copy such as `atlas2.png` is the user's.
fn is_marked(name: &str, png: &str) -> bool {
    png.contains(&format!("tEXtSoftware\0{APP}")) && png.contains(&format!("tEXtTitle\0{name}"))
}

/// A copy under another name is the user's.
fn is_font(stem: &str, head: &str) -> bool {
    let unquoted = head.replace('"', "");
    let face = format!("info face={stem} size=");
    [&face, " unicode=1 padding=0,0,0,0 spacing=0,0", "page id=0 file=atlas"]
        .iter()
        .all(|part| unquoted.contains(part))
}

/// The pages of a sheet of ours, or none.
fn json_pages(bytes: &[u8]) -> Vec<String> {
    let root: Value = serde_json::from_slice(bytes).unwrap_or_default();
    if root["meta"]["app"] != APP {
        return Vec::new();
    }
    let textures = root["textures"].as_array().into_iter().flatten().chain([&root["meta"]]);
    textures.filter_map(|texture| texture["image"].as_str()).map(str::to_owned).collect()
}

/// Likewise. The format has no place for a program's name, but other packers space these three lines
/// otherwise, or add `format`, or leave out `repeat:none`.
fn libgdx_pages(bytes: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(bytes);
    let lines: Vec<&str> = text.lines().collect();
    let is_header = |lines: &&[&str]| {
        is_page_name(lines[0])
            && lines[1].starts_with("size:")
            && lines[2].starts_with("filter:")
            && lines[3] == "repeat:none"
    };
    lines.windows(4).filter(is_header).map(|lines| lines[0].to_owned()).collect()
}
