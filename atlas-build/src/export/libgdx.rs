//! libGDX's `.atlas`, in the syntax of version 1.9.13 and later.

use atlas_format::{Region, Sampling, Sprite};

use super::Document;
use crate::emit::atlas::Atlas;
use crate::model::names;
use crate::run::diagnostic::Diagnostic;

pub(super) fn sheet(atlas: &Atlas, images: &[String]) -> Result<Document, Diagnostic> {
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
        for ((sprite, region), symbol) in
            atlas.tables.sprites.iter().zip(&atlas.tables.regions).zip(&atlas.symbols.sprites)
        {
            if is_here(&region) {
                text += &entry(sprite, region).ok_or_else(|| {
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

fn entry(sprite: &Sprite, region: &Region) -> Option<String> {
    // As libGDX's own packer does, `run_2` becomes `run` with an index.
    let (stem, digits) = names::split_number(&sprite.name);
    let index = digits.parse::<i32>().ok().filter(|index| index.to_string() == digits);
    let indexed =
        stem.strip_suffix('_').filter(|name| !name.is_empty() && name.trim() == *name).zip(index);
    let name = indexed.map_or(&*sprite.name, |(name, _)| name);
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
    if let Some((_, index)) = indexed {
        text += &format!("index:{index}\n");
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
