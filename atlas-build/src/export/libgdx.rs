//! libGDX's `.atlas`, in the syntax of version 1.9.13 and later.

use std::collections::HashSet;

use atlas_format::{Region, Sampling, Sprite};

use super::Document;
use crate::emit::atlas::Atlas;
use crate::model::names;
use crate::run::diagnostic::Diagnostic;

/// What `findRegion` takes: a name, and perhaps an index.
type Key<'a> = (&'a str, Option<i32>);

pub(super) fn sheet(atlas: &Atlas, images: &[String]) -> Result<Document, Diagnostic> {
    let keys = keys(&atlas.tables.sprites);
    let mut pages = Vec::new();
    for (page, image) in images.iter().enumerate() {
        let is_here = |region: &&Region| usize::from(region.page) == page;
        let is_nearest = atlas
            .tables
            .regions
            .iter()
            .filter(is_here)
            .all(|region| region.sampling == Sampling::Nearest);
        let (filter, [width, height]) =
            (if is_nearest { "Nearest" } else { "Linear" }, atlas.pages[page].size());
        let mut text =
            format!("{image}\nsize:{width},{height}\nfilter:{filter},{filter}\nrepeat:none\n");
        for (((sprite, region), symbol), &key) in atlas
            .tables
            .sprites
            .iter()
            .zip(&atlas.tables.regions)
            .zip(&atlas.symbols.sprites)
            .zip(&keys)
        {
            if is_here(&region) {
                text += &entry(key, sprite, region).ok_or_else(|| {
                    Diagnostic::new(format!(
                        "a libGDX atlas cannot hold the name `{}`",
                        sprite.name
                    ))
                    .note(format!("it comes from `{}`", symbol.file))
                    .with_help("rename it, without colons, line breaks or spaces at its ends")
                })?;
            }
        }
        pages.push(text);
    }
    Ok(("atlas.atlas".to_owned(), pages.join("\n").into_bytes()))
}

/// Of sprites that would share a key, such as `run_1` and `run_01`, the one that spells it most plainly
/// has it. The others keep their whole names.
fn keys(sprites: &[Sprite]) -> Vec<Key<'_>> {
    let mut keys: Vec<Key<'_>> = sprites.iter().map(|sprite| (&*sprite.name, None)).collect();
    let mut shortest_first: Vec<usize> = (0..sprites.len()).collect();
    shortest_first.sort_by_key(|&index| sprites[index].name.len());
    let mut taken = HashSet::new();
    for index in shortest_first {
        let key = packers_key(&sprites[index]);
        if !taken.contains(&key) {
            keys[index] = key;
        }
        taken.insert(keys[index]);
    }
    keys
}

/// As `ImageProcessor` in libGDX's packer: `panel.9` is `panel`, and `run_02` is `run` with index 2.
fn packers_key(sprite: &Sprite) -> Key<'_> {
    let patch = sprite.name.strip_suffix(".9").filter(|_| sprite.borders.is_some());
    let name = patch.unwrap_or(&sprite.name);
    let (stem, digits) = names::split_number(name);
    let stem = stem.strip_suffix('_').filter(|stem| !stem.is_empty() && stem.trim() == *stem);
    match (stem, digits.parse()) {
        (Some(stem), Ok(index)) => (stem, Some(index)),
        _ => (name, None),
    }
}

fn entry((name, index): Key<'_>, sprite: &Sprite, region: &Region) -> Option<String> {
    if name.is_empty()
        || name.trim() != name
        || name.contains(|character: char| character == ':' || character.is_control())
    {
        return None;
    }

    let ([x, y, _, _], [width, height], [whole_width, whole_height]) =
        (region.rect, region.trimmed_size(), region.size);
    let (left, bottom) = (region.offset[0], whole_height - height - region.offset[1]);
    let mut text = format!(
        "{name}\nbounds:{x},{y},{width},{height}\noffsets:{left},{bottom},{whole_width},{whole_height}\n"
    );
    if let Some(index) = index {
        text += &format!("index:{index}\n");
    }
    if region.density != 1.0 {
        text += &format!("density:{}\n", (region.density * 100.0).round());
    }
    if region.orientation.transpose {
        text += "rotate:true\n";
    }
    if let Some(borders) = sprite.borders {
        for (key, [left, top, right, bottom]) in
            [("split", borders.fixed), ("pad", borders.padding)]
        {
            text += &format!("{key}:{left},{right},{top},{bottom}\n");
        }
    }
    Some(text)
}
