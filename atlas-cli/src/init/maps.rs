//! What Tiled and LDtk files declare about their images: tilesets and key colours.
//!
//! Only the declarations are read, so a map helps even if its layers or other tilesets are missing.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use atlas_build::{Asset, Survey};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use serde_json::Value;

use super::cells::Cells;

pub(super) struct Declaration {
    /// `None` for the image of a layer, or of a single tile.
    pub(super) cells: Option<Cells>,
    /// The opaque colour that the editor shows as clear.
    pub(super) key: Option<[u8; 4]>,
    /// As seen from the map.
    path: String,
    /// The image's, when the map was saved.
    size: [Option<u16>; 2],
}

/// What the maps say of each loose image, by its file.
pub(super) fn declarations<'a>(
    directory: &Path,
    survey: &'a Survey,
) -> HashMap<&'a str, Declaration> {
    let mut declarations = HashMap::<_, Declaration>::new();
    for map in &survey.files {
        let parse = match map.to_lowercase().rsplit('.').next() {
            Some("tmx" | "tsx") => from_xml,
            Some("tmj" | "tsj" | "json" | "ldtk") => from_json,
            _ => continue,
        };
        let Ok(bytes) = fs::read(directory.join(map)) else { continue };
        for new in parse(&encoding_rs::UTF_8.decode(&bytes).0) {
            let Some(image) = locate(map, &new, &survey.assets) else { continue };
            declarations
                .entry(&*image.file)
                .and_modify(|old| {
                    (old.cells, old.key) = (old.cells.or(new.cells), old.key.or(new.key))
                })
                .or_insert(new);
        }
    }
    declarations
}

/// The image at the declared path, or else the only one of that name and size.
fn locate<'a>(map: &str, declared: &Declaration, assets: &'a [Asset]) -> Option<&'a Asset> {
    let mut parts = Vec::new();
    for part in map.split('/').chain([".."]).chain(declared.path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            // A path that leaves the directory keeps its `..`, and so is no asset's.
            ".." if parts.last().is_some_and(|&last| last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    let (path, name) = (parts.join("/"), parts.last()?);
    let images = || assets.iter().filter(|asset| asset.is_loose);
    let is_alike = |image: &&Asset| {
        let mut sides = declared.size.into_iter().zip(image.size());
        image.file.rsplit('/').next().is_some_and(|own| own.eq_ignore_ascii_case(name))
            && sides.all(|(declared, own)| declared.is_none_or(|side| u32::from(side) == own))
    };
    images().find(|image| image.file.eq_ignore_ascii_case(&path)).or_else(|| {
        let mut alike = images().filter(is_alike);
        alike.next().filter(|_| alike.next().is_none())
    })
}

fn from_xml(text: &str) -> Vec<Declaration> {
    let mut reader = Reader::from_str(text);
    let (mut declarations, mut open) = (Vec::new(), None);
    loop {
        match reader.read_event() {
            Ok(Event::Start(element) | Event::Empty(element)) => {
                let number = |key: &str| attribute(&element, key)?.parse().ok();
                match element.name().0 {
                    "tileset" => open = tiled_cells(number),
                    "image" => declarations.extend(attribute(&element, "source").map(|path| {
                        let key = attribute(&element, "trans").as_deref().and_then(color);
                        let size = ["width", "height"].map(number);
                        Declaration { cells: open.take(), key, path, size }
                    })),
                    // In a collection, each tile has a whole image of its own.
                    "tile" | "imagelayer" => open = None,
                    _ => {}
                }
            }
            Ok(Event::Eof) | Err(_) => return declarations,
            Ok(_) => {}
        }
    }
}

fn attribute(element: &BytesStart<'_>, key: &str) -> Option<String> {
    let attribute = element.try_get_attribute(key).ok()??;
    Some(unescape(&attribute.value).ok()?.into_owned())
}

fn from_json(text: &str) -> Vec<Declaration> {
    within(&serde_json::from_str(text).unwrap_or_default())
}

/// The declarations of `object`, and of its tilesets and layers.
fn within(object: &Value) -> Vec<Declaration> {
    let lists = [&object["tilesets"], &object["defs"]["tilesets"], &object["layers"]];
    let listed = lists.into_iter().filter_map(Value::as_array).flatten();
    listed.flat_map(within).chain(json_declaration(object)).collect()
}

fn json_declaration(object: &Value) -> Option<Declaration> {
    let number = |key: &str| u16::try_from(object[key].as_u64()?).ok();
    let Some(ldtk_image) = object["relPath"].as_str() else {
        return Some(Declaration {
            path: object["image"].as_str()?.to_owned(),
            cells: tiled_cells(number),
            key: object["transparentcolor"].as_str().and_then(color),
            size: ["imagewidth", "imageheight"].map(number),
        });
    };
    let cells = tiled_cells(|key| match key {
        "tilewidth" | "tileheight" => number("tileGridSize"),
        "margin" => number("padding"),
        _ => number(key),
    });
    Some(Declaration {
        path: ldtk_image.to_owned(),
        // LDtk's tile ids count a partial column, where Tiled's do not.
        cells: cells.map(|cells| Cells { keeps_partial: true, ..cells }),
        key: None,
        size: ["pxWid", "pxHei"].map(number),
    })
}

fn tiled_cells(number: impl Fn(&str) -> Option<u16>) -> Option<Cells> {
    let side = |key| number(key).filter(|&side| side > 0).map(u32::from);
    let [margin, spacing] = ["margin", "spacing"].map(|key| number(key).map_or(0, u32::from));
    Some(Cells { margin, spacing, ..Cells::tight([side("tilewidth")?, side("tileheight")?]) })
}

/// `rrggbb`, with or without a `#`.
fn color(text: &str) -> Option<[u8; 4]> {
    let digits = Some(text.trim_start_matches('#')).filter(|digits| digits.len() == 6)?;
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue, 255])
}
