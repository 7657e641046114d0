//! LDtk's projects, from version 0.9 on, with the levels that lie in files of their own.

mod fields;
mod layers;
mod planes;
mod schema;
mod tilesets;

use std::collections::HashMap;
use std::mem;

use atlas_format::level::{Entry, Key};
use serde::de::DeserializeOwned;

use super::draft::{self, Draft};
use super::naming::{key, object_keys};
use super::reader::Reader;
use super::types::Owner;
use crate::discover::files::{self, File};
use crate::import::json;
use crate::model::names;
use crate::run::diagnostic::Diagnostic;
use fields::Holder;
use schema::{Definitions, Level, Project, World};
use tilesets::Loaded;

const SAVE_AGAIN: &str = "open the project in LDtk, and save it again";

/// The state of the conversion of one project.
struct Converter<'a, 'b> {
    reader: &'a Reader<'a>,
    draft: &'b mut Draft,
    file: &'a File,
    definitions: &'b Definitions,
    /// By their uids. One that is `None` has no image, or a fault.
    tilesets: HashMap<i64, Option<Loaded>>,
    /// The keys of each entity's level and its own, by its iid.
    entities: HashMap<&'b str, [Key; 2]>,
    /// The uids of the fields that may be null.
    nullable: HashMap<i64, bool>,
}

/// A level, with what is known of it before any is converted.
struct Placed<'a> {
    level: Level,
    /// The file that holds its layers.
    file: &'a File,
    entry: Entry,
    /// Those of its entities, from the lowest layer up.
    keys: Vec<Key>,
}

pub(super) fn read<'a>(file: &'a File, reader: &'a Reader<'a>, draft: &mut Draft) {
    let Some(mut project) = open::<Project>(file, reader) else { return };
    let mut version = project.json_version.split('.').map(|part| part.parse().unwrap_or(0_u32));
    if (version.next(), version.next()) < (Some(0), Some(9)) {
        let error = Diagnostic::new("this is no project of LDtk 0.9 or later");
        return reader.fail(|| error.in_file(&file.path).with_help(SAVE_AGAIN));
    }
    let levels = place(&mut project, file, reader);
    let (tilesets, entities, nullable) = Default::default();
    let mut converter =
        Converter { reader, draft, file, definitions: &project.defs, tilesets, entities, nullable };
    for Placed { level, entry, keys, .. } in &levels {
        let entities = layers::entities(level).zip(keys);
        converter.entities.extend(entities.map(|(entity, &key)| (&*entity.iid, [entry.key, key])));
    }
    converter.declare_types();
    converter.load_tilesets();
    for placed in &levels {
        let Placed { level, entry, .. } = placed;
        let layers = converter.layers(placed);
        let name = || format!("the level `{}`", entry.name);
        let holder = Holder {
            file: placed.file,
            name: &name,
            grid: project.default_grid_size,
            offset: [0.0; 2],
        };
        let properties = converter.record(Owner::Level, &level.field_instances, &holder);
        let longer_name = format!("{}/{}", names::level_name(file.name()), entry.name);
        converter.draft.add_level(
            entry.clone(),
            [file.path.clone(), longer_name],
            properties,
            layers,
        );
    }
}

fn open<'a, T: DeserializeOwned>(file: &'a File, reader: &Reader<'a>) -> Option<T> {
    let parsed = reader.bytes(file).and_then(|bytes| {
        let text = files::text(bytes);
        json::parse(&text).map_err(|error| error.with_help(SAVE_AGAIN).in_source(&file.path, &text))
    });
    parsed.map_err(|error| reader.fail(|| error)).ok()
}

/// Takes the levels out of the project's worlds, and reads those that lie outside it.
fn place<'a>(project: &mut Project, file: &'a File, reader: &Reader<'a>) -> Vec<Placed<'a>> {
    let mut worlds = mem::take(&mut project.worlds);
    if !project.levels.is_empty() {
        let (levels, world_layout) = (mem::take(&mut project.levels), project.world_layout.take());
        worlds.insert(0, World { identifier: String::new(), levels, world_layout });
    }
    let (has_several, mut placed) = (worlds.len() > 1, Vec::new());
    for World { identifier: world, levels, world_layout } in worlds {
        // Linear layouts store no positions. Their levels follow each other.
        let axis = ["LinearHorizontal", "LinearVertical"]
            .iter()
            .position(|it| world_layout.as_deref() == Some(it));
        let mut next = [0.0; 2];
        for mut level in levels {
            let (size, mut position) =
                ([level.px_wid, level.px_hei], [level.world_x, level.world_y]);
            if let Some(axis) = axis {
                position = next;
                next[axis] += size[axis];
            }
            let name = if has_several {
                format!("{world}/{}", level.identifier)
            } else {
                level.identifier.clone()
            };
            let mut source = file;
            if let Some(path) =
                level.external_rel_path.as_deref().filter(|_| level.layer_instances.is_none())
            {
                let Some(own) = check(reader, file, path, reader.find(&file.path, path)) else {
                    continue;
                };
                let Some(whole) = open(own, reader) else { continue };
                (level, source) = (whole, own);
            }
            let entry = Entry {
                key: key(&format!("{}#{name}", file.path)),
                name,
                bounds: [0.0, 0.0, size[0], size[1]],
                color: level.color.as_deref().and_then(draft::color),
                world: Some(key(&format!("{}#{world}", file.path))),
                position,
                depth: level.world_depth,
            };
            let entities = layers::entities(&level).map(|it| (&*it.identifier, it.iid.clone()));
            let keys = object_keys(&Vec::from_iter(entities));
            placed.push(Placed { level, file: source, entry, keys });
        }
    }
    placed
}

/// Reports an error where `word` first stands in `file` as a string.
fn check<T>(
    reader: &Reader<'_>,
    file: &File,
    word: &str,
    result: Result<T, Diagnostic>,
) -> Option<T> {
    let located = |error: Diagnostic| {
        let text = files::text(file.bytes().unwrap_or_default());
        let span = json::Finder::new(&text)
            .next(word)
            .filter(|_| !word.is_empty() && error.file().is_none());
        error.at(span, "").in_source(&file.path, &text)
    };
    result.map_err(|error| reader.fail(|| located(error))).ok()
}
