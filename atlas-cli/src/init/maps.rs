//! The tilesets that Tiled and LDtk files declare.
//!
//! Only the declarations are read, so a map helps even if its layers or other tilesets are missing.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use serde_json::Value;

use super::cells::Cells;

/// The cells of each of `files` that is a tileset's image.
pub(super) fn tilesets<'a>(directory: &Path, files: &'a [String]) -> HashMap<&'a str, Cells> {
    let mut tilesets = HashMap::new();
    for map in files {
        let parse = match map.to_lowercase().rsplit('.').next() {
            Some("tmx" | "tsx") => from_xml,
            Some("tmj" | "tsj" | "json" | "ldtk") => from_json,
            _ => continue,
        };
        let Ok(bytes) = fs::read(directory.join(map)) else { continue };
        for (image, cells) in parse(&encoding_rs::UTF_8.decode(&bytes).0) {
            if let Some(file) = locate(map, &image, files) {
                tilesets.entry(file).or_insert(cells);
            }
        }
    }
    tilesets
}

/// The file at `image` as seen from `map`, or else the only one of that name.
fn locate<'a>(map: &str, image: &str, files: &'a [String]) -> Option<&'a str> {
    let mut parts = Vec::new();
    for part in map.split('/').chain([".."]).chain(image.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    let (path, name) = (parts.join("/"), parts.last()?);
    let is_named =
        |file: &&String| file.rsplit('/').next().is_some_and(|own| own.eq_ignore_ascii_case(name));
    match files.iter().filter(is_named).collect::<Vec<_>>()[..] {
        [only] => Some(only),
        ref several => {
            several.iter().find(|file| file.eq_ignore_ascii_case(&path)).map(|file| file.as_str())
        }
    }
}

fn from_xml(text: &str) -> Vec<(String, Cells)> {
    let mut reader = Reader::from_str(text);
    let (mut tilesets, mut open) = (Vec::new(), None);
    loop {
        match reader.read_event() {
            Ok(Event::Start(element) | Event::Empty(element)) => match element.name().0 {
                "tileset" => open = tiled_cells(|key| attribute(&element, key)?.parse().ok()),
                "image" => tilesets.extend(attribute(&element, "source").zip(open.take())),
                // In a collection, each tile has a whole image of its own.
                "tile" | "imagelayer" => open = None,
                _ => {}
            },
            Ok(Event::Eof) | Err(_) => return tilesets,
            Ok(_) => {}
        }
    }
}

fn attribute(element: &BytesStart<'_>, key: &str) -> Option<String> {
    let attribute = element.try_get_attribute(key).ok()??;
    Some(unescape(&attribute.value).ok()?.into_owned())
}

fn from_json(text: &str) -> Vec<(String, Cells)> {
    let root: Value = serde_json::from_str(text).unwrap_or_default();
    let lists = [&root["tilesets"], &root["defs"]["tilesets"]];
    let listed = lists.into_iter().filter_map(Value::as_array).flatten();
    listed.chain([&root]).filter_map(json_tileset).collect()
}

fn json_tileset(tileset: &Value) -> Option<(String, Cells)> {
    let number = |key: &str| u16::try_from(tileset[key].as_u64()?).ok();
    let Some(ldtk_image) = tileset["relPath"].as_str() else {
        return Some((tileset["image"].as_str()?.to_owned(), tiled_cells(number)?));
    };
    let cells = tiled_cells(|key| match key {
        "tilewidth" | "tileheight" => number("tileGridSize"),
        "margin" => number("padding"),
        _ => number(key),
    });
    Some((ldtk_image.to_owned(), cells?))
}

fn tiled_cells(number: impl Fn(&str) -> Option<u16>) -> Option<Cells> {
    let side = |key| number(key).filter(|&side| side > 0).map(u32::from);
    let [margin, spacing] = ["margin", "spacing"].map(|key| number(key).map_or(0, u32::from));
    Some(Cells { size: [side("tilewidth")?, side("tileheight")?], margin, spacing })
}
