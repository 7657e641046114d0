//! Tiled's maps, in XML or JSON, with their tilesets, templates and project.
//!
//! The `tiled` crate reads neither JSON nor projects, drops a hexagon's fourth flip and names no
//! lines. So both syntaxes become one tree here, which is converted once.

mod cells;
mod geometry;
mod json;
mod layers;
mod node;
mod objects;
mod palette;
mod properties;
mod tilesets;
pub(super) mod world;

use std::collections::HashMap;
use std::rc::Rc;

use atlas_format::level::{Entry, Key};

use super::draft::Draft;
use super::naming::key;
use super::reader::Reader;
use super::types::Owner;
use crate::discover::files::File;
use crate::model::names;
use crate::run::diagnostic::Diagnostic;
use geometry::Geometry;
use node::{Node, Source};
use objects::Template;
use palette::{Loaded, Palette};
use properties::Project;

/// The state of the conversion of one map.
struct Converter<'a, 'b> {
    reader: &'a Reader<'a>,
    draft: &'b mut Draft,
    project: &'b Project<'a>,
    map: &'a File,
    /// By their files. One that is `None` has a fault, or is being read.
    tilesets: HashMap<&'a str, Option<Rc<Loaded<'a>>>>,
    templates: HashMap<&'a str, Option<Rc<Template<'a>>>>,
    /// Those of the map's objects, by their ids. It is empty while tilesets are read.
    object_keys: Option<HashMap<u32, Key>>,
    /// The classes of the properties that are being read, from the outermost in. That of a list is empty.
    open_classes: Vec<String>,
    /// How many values there have been.
    values: usize,
}

pub(super) fn read<'a>(file: &'a File, reader: &'a Reader<'a>, draft: &mut Draft) {
    let project = reader.library.project_of(file).and_then(|file| open(file, reader, "project"));
    let Some(map) = open(file, reader, "map") else { return };
    let Some(geometry) = Geometry::of(&map) else { return };
    let project = Project::new(project.as_ref());
    let (tilesets, templates, open_classes) = Default::default();
    let mut converter = Converter {
        reader,
        draft,
        project: &project,
        map: file,
        tilesets,
        templates,
        object_keys: None,
        open_classes,
        values: 0,
    };
    converter.declare_types();
    let palette = converter.palette(&map);
    converter.convert(&map, &geometry, &palette);
}

/// The root of a file, which must be a `tag`.
fn open<'a>(file: &'a File, reader: &'a Reader<'a>, tag: &str) -> Option<Node<'a>> {
    let root = Source::read(file, reader).and_then(|source| {
        let root = if source.text.trim_start().starts_with('<') {
            Node::from_xml(&source)
        } else {
            crate::import::json::parse(&source.text).map(|value| json::root(&source, &value, tag))
        };
        root.map_err(|error| error.with_help(node::SAVE_AGAIN).in_source(&file.path, &source.text))
    });
    match root {
        Ok(root) if root.tag == tag => return Some(root),
        Ok(root) => root.fail(
            "",
            Diagnostic::new(format!("this is no {tag} of Tiled's")).with_help(node::SAVE_AGAIN),
        ),
        Err(error) => reader.fail(|| error),
    }
    None
}

impl<'a> Converter<'a, '_> {
    fn convert(&mut self, map: &Node<'a>, geometry: &Geometry, palette: &Palette<'a>) {
        let keys = self.find_objects(map);
        let (layers, extent) = self.layers(map, geometry, palette, keys);
        let path = &self.map.path;
        let entry = Entry {
            key: key(path),
            name: names::level_name(self.map.name()).to_owned(),
            bounds: geometry.bounds(extent),
            color: map.color("backgroundcolor"),
            ..Entry::default()
        };
        let properties = self.properties(Owner::Level, map);
        self.draft.add_level(entry, [path.clone(), path.clone()], properties, layers);
    }
}
