//! `.world` files, which say where maps lie beside each other.

use std::collections::HashMap;

use regex_lite::Regex;

use super::open;
use crate::import::level::draft::DraftLevel;
use crate::import::level::naming::key;
use crate::import::level::reader::{self, Library, Reader};
use crate::model::names;
use crate::run::diagnostic::{Diagnostic, Diagnostics};

/// A world may list maps that are not included. A map in several lies in the last.
pub(in crate::import::level) fn place(
    library: &Library<'_>,
    levels: &mut [DraftLevel],
    diagnostics: &mut Diagnostics,
) {
    let (reader, mut places) = (Reader::new(library), HashMap::new());
    // Simulators have the extension too.
    let is_json = |head: Vec<u8>| crate::discover::files::text(&head).trim_start().starts_with('{');
    for file in
        library.files.iter().filter(|it| it.extension == "world" && it.head().is_ok_and(is_json))
    {
        let Some(world) = open(file, &reader, "world") else { continue };
        let mut put = |map: &str, position| places.insert(key(map), (key(&file.path), position));
        for pattern in world.all("pattern") {
            let regex = Regex::new(pattern.text("regexp").unwrap_or_default()).map_err(|error| {
                Diagnostic::new(format!("this pattern cannot be read: {error}"))
                    .with_help("list the maps under `maps` instead")
            });
            let Some(regex) = pattern.check("regexp", regex) else { continue };
            let (factors, offset) = (
                pattern.pair(["multiplierx", "multipliery"], 1.0),
                pattern.pair(["offsetx", "offsety"], 0.0),
            );
            for map in levels
                .iter()
                .map(|it| &it.file)
                .filter(|it| names::folder(it) == names::folder(&file.path))
            {
                let Some(found) = regex.captures(names::file_name(map)) else { continue };
                let number = |axis: usize| {
                    found.get(axis + 1).and_then(|it| it.as_str().parse().ok()).unwrap_or(0_i32)
                };
                put(map, [0, 1].map(|axis| number(axis) as f32 * factors[axis] + offset[axis]));
            }
        }
        for map in world.all("map") {
            let path = reader::resolve(&file.path, map.text("filename").unwrap_or_default());
            if let Some(found) = path.and_then(|path| library.at(&path)) {
                put(&found.path, map.pair(["x", "y"], 0.0));
            }
        }
    }
    for DraftLevel { entry, .. } in levels {
        if let Some(&(world, position)) = places.get(&entry.key) {
            (entry.world, entry.position) = (Some(world), position);
        }
    }
    diagnostics.take(reader.errors().or(()));
}
