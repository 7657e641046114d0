//! Tilesets: grids and collections, with what their tiles say.

use std::collections::BTreeMap;
use std::rc::Rc;

use atlas_format::level::Tileset;

use super::geometry::Space;
use super::node::{Node, SAVE_AGAIN};
use super::objects::Setting;
use super::palette::{Loaded, Palette};
use super::{Converter, open};
use crate::import::level::draft::{Cutout, Sheet};
use crate::import::level::types::Owner;
use crate::model::geometry::Lattice;
use crate::model::names;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;

/// All of the image that an `<image>` names.
pub(super) fn whole_image(image: &Node<'_>) -> Option<Cutout> {
    if image.child("data").is_some() {
        let error = Diagnostic::new("an image that lies inside a map is not read");
        image.fail("", error.with_help("save it as a file, and point Tiled at that"));
    }
    let file = image.file("source")?;
    let [width, height] = image.check("source", image.source.reader.size(file))?;
    let color_key = image.color("trans").map(|[red, green, blue, _]| [red, green, blue]);
    Some(Cutout { file: file.path.clone(), color_key, rect: [0, 0, width, height] })
}

impl<'a> Converter<'a, '_> {
    pub(super) fn palette(&mut self, owner: &Node<'a>) -> Palette<'a> {
        let entry = |node: &Node<'a>| {
            let loaded = match node.word("source") {
                Some(_) => self.external(node),
                None => self.tileset(node, "").map(Rc::new),
            };
            (node.whole("firstgid").unwrap_or(1), loaded)
        };
        Palette(owner.all("tileset").map(entry).collect())
    }

    fn external(&mut self, node: &Node<'a>) -> Option<Rc<Loaded<'a>>> {
        let file = node.file("source")?;
        if let Some(known) = self.tilesets.get(&*file.path) {
            return known.clone();
        }
        self.tilesets.insert(&file.path, None);
        let loaded = Some(Rc::new(self.tileset(&open(file, self.reader, "tileset")?, &file.path)?));
        self.tilesets.insert(&file.path, loaded.clone());
        loaded
    }

    /// `file` is empty if it lies in the map.
    fn tileset(&mut self, node: &Node<'a>, file: &str) -> Option<Loaded<'a>> {
        let name = node.word("name").unwrap_or(names::file_name(names::without_extension(file)));
        let mut sheet = Sheet { name: name.to_owned(), file: file.to_owned(), ..Sheet::default() };
        sheet.tileset.offset =
            node.child("tileoffset").map_or([0.0; 2], |it| it.pair(["x", "y"], 0.0));
        sheet.tileset.fits_cells = node.word("tilerendersize") == Some("grid");
        sheet.tileset.keeps_aspect = node.word("fillmode") == Some("preserve-aspect-fit");
        let tiles: BTreeMap<u32, &Node<'a>> =
            node.all("tile").filter_map(|it| Some((it.whole("id")?, it))).collect();
        match node
            .child("image")
            .filter(|image| image.word("source").is_some() || !image.children.is_empty())
        {
            Some(image) => cut_grid(node, whole_image(image)?, &mut sheet)?,
            None => collect(&tiles, &mut sheet)?,
        }
        // A tileset may serve any map, so it refers to no object.
        let object_keys = self.object_keys.take();
        for (&id, tile) in &tiles {
            if let Some(index) = sheet.tileset.index_of(id) {
                self.describe_tile(tile, node, index, &mut sheet.tileset);
            }
        }
        self.object_keys = object_keys;
        Some(Loaded {
            key: self.draft.add_sheet(&sheet, &node.source.file.path),
            name: sheet.name,
            tileset: sheet.tileset,
            alignment: node.word("objectalignment").and_then(alignment),
            nodes: tiles.into_iter().map(|(id, tile)| (id, tile.clone())).collect(),
        })
    }

    fn describe_tile(
        &mut self,
        node: &Node<'a>,
        set: &Node<'a>,
        index: usize,
        tileset: &mut Tileset,
    ) {
        let mut end = 0_u32;
        for frame in node.child("animation").into_iter().flat_map(|it| it.all("frame")) {
            let id = frame.whole("tileid").unwrap_or(0);
            let Some(shown) = tileset.index_of(id) else {
                let message = format!(
                    "the animation of the tile {} shows the tile {id}, which its tileset lacks",
                    tileset.tiles[index].id
                );
                return frame.fail(
                    "",
                    Diagnostic::new(message)
                        .with_help("remove that frame in Tiled's animation editor"),
                );
            };
            end = end.saturating_add(frame.whole("duration").unwrap_or(0));
            tileset.tiles[index].frames.push([shown as u32, end]);
        }
        let tile = &mut tileset.tiles[index];
        let grid = set.child("grid").filter(|grid| grid.word("orientation") == Some("isometric"));
        let space = grid.map_or(Space::PLAIN, |grid| {
            let size = grid.pair(["width", "height"], 1.0).map(|side| side.max(1.0));
            Space::isometric(size, [size[0] / 2.0, tile.size[1] - size[1]])
        });
        let setting = Setting { space, is_hexagonal: false, palette: None };
        let shapes = node.child("objectgroup").into_iter().flat_map(|group| group.all("object"));
        tile.shapes = shapes.map(|shape| self.object(shape, setting).0).collect();
        tile.properties = self.properties(Owner::Tile, node);
    }
}

/// The image is measured, because the size that the tileset states goes stale.
fn cut_grid(node: &Node<'_>, image: Cutout, sheet: &mut Sheet) -> Option<()> {
    let [width, height, margin, spacing] =
        ["tilewidth", "tileheight", "margin", "spacing"].map(|key| node.whole(key).unwrap_or(0));
    if width.min(height) == 0 || width.max(height).max(margin).max(spacing) > limits::SIDE {
        let error = Diagnostic::new(format!(
            "the tileset `{}` cannot have tiles of {width}x{height} pixels",
            sheet.name
        ));
        node.fail("name", error.with_help(SAVE_AGAIN));
        return None;
    }
    let (lattice, size) =
        (Lattice { cell: [width, height], margin, spacing }, [image.rect[2], image.rect[3]]);
    node.check(
        "name",
        limits::check_count(limits::area(lattice.counts(size)) as usize, "tiles in a tileset"),
    )?;
    for (id, [x, y]) in (0..).zip(lattice.corners(size)) {
        sheet.push(id, Cutout { rect: [x, y, width, height], ..image.clone() });
    }
    Some(())
}

/// In a collection, each tile has an image, or a part of one.
fn collect(tiles: &BTreeMap<u32, &Node<'_>>, sheet: &mut Sheet) -> Option<()> {
    let mut is_whole = true;
    for (&id, tile) in tiles {
        let Some(image) = tile.child("image") else { continue };
        let Some(mut cutout) = whole_image(image) else {
            is_whole = false;
            continue;
        };
        for (side, key) in cutout.rect.iter_mut().zip(["x", "y", "width", "height"]) {
            *side = tile.whole(key).filter(|&length| length > 0).unwrap_or(*side).min(limits::SIDE);
        }
        sheet.push(id, cutout);
    }
    is_whole.then_some(())
}

fn alignment(name: &str) -> Option<[f32; 2]> {
    let share = |[start, end]: [&str; 2]| {
        if name.contains(start) {
            0.0
        } else if name.contains(end) {
            1.0
        } else {
            0.5
        }
    };
    (name != "unspecified").then(|| [["left", "right"], ["top", "bottom"]].map(share))
}
