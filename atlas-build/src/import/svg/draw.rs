//! Has resvg draw a file. It leaves out in silence what it cannot find, so each miss is noted here.

use std::sync::{Arc, Mutex, PoisonError};

use atlas_format::Bitmap;
use resvg::tiny_skia::{Pixmap, PixmapMut, Transform};
use resvg::usvg::{
    self, FontData, FontKey, FontResolver, FontdbResolver, Group, ImageHrefResolver, Node, Tree,
    fontdb,
};

use super::Drawing;
use crate::discover::files;
use crate::import::raster;
use crate::model::assets::Sprite;
use crate::model::label::Label;
use crate::model::picture::Picture;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits::{self, PixelBudget};

const OUTLINE_IT: &str = "turn the text into paths, or name the family of a font file in the asset directory that neither `ignore` nor `files` lists";

/// resvg draws a lone line by itself only if that has a group.
const GROUP_LINES: &str = "line[id], path[id], polyline[id] { isolation: isolate }";

/// The fonts of the asset directory, and the first thing that could not be found.
struct Resources {
    fonts: FontdbResolver,
    miss: Mutex<Option<Diagnostic>>,
}

impl Resources {
    fn require<T>(&self, found: Option<T>, error: impl FnOnce() -> Diagnostic) -> Option<T> {
        if found.is_none() {
            self.miss.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert_with(error);
        }
        found
    }
}

impl FontResolver for Resources {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        self.require(self.fonts.select_font(font), || {
            let names: Vec<String> = font.families().iter().map(ToString::to_string).collect();
            Diagnostic::new(format!("its text needs the font {}", names.join(" or ")))
                .note("no font of the system is read, so that every machine draws the same")
                .with_help(OUTLINE_IT)
        })
    }

    fn select_fallback(
        &self,
        character: char,
        font: &usvg::Font,
        used: &[FontKey],
    ) -> Option<FontKey> {
        self.require(self.fonts.select_fallback(character, font, used), || {
            Diagnostic::new(format!("no font has the character {character:?} of its text"))
                .with_help(OUTLINE_IT)
        })
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        self.fonts.load(key)
    }
}

pub(super) fn sprites(
    drawing: &Drawing<'_>,
    label: &Label,
    budget: &PixelBudget<'_>,
) -> Result<Vec<Sprite>, Diagnostic> {
    let (tree, density) = (parse(drawing)?, drawing.density);
    let scale = Transform::from_scale(density, density);
    let sprite = |label, [width, height]: [f32; 2], draw: &dyn Fn(&mut PixmapMut<'_>)| {
        // A size in millimetres misses a whole number of pixels by its rounding.
        let size = [width, height].map(|side| ((side * density - 0.01).ceil() as u32).max(1));
        limits::check_size(size)?;
        budget.spend(limits::area(size))?;
        let mut pixmap = Pixmap::new(size[0], size[1]).expect("the size is within the limits");
        draw(&mut pixmap.as_mut());
        let picture = Picture::trim(Bitmap::from_premultiplied(size, pixmap.take()));
        Ok(Sprite { density, source_pixel: density, ..Sprite::new(label, picture) })
    };
    if drawing.elements.is_empty() {
        let size = [tree.size().width(), tree.size().height()];
        return Ok(vec![sprite(label.clone(), size, &|pixmap| {
            resvg::render(&tree, scale, pixmap)
        })?]);
    }
    let (mut all, mut sprites) = (Vec::new(), Vec::new());
    gather(tree.root(), &mut all);
    let fits = |pattern: &String, id: &str| {
        pattern == id || glob::Pattern::new(pattern).is_ok_and(|it| it.matches(id))
    };
    if let Some(idle) = drawing.elements.iter().find(|it| !all.iter().any(|(id, ..)| fits(it, id)))
    {
        let ids: Vec<&str> = all.iter().take(8).map(|(id, ..)| *id).collect();
        return Err(Diagnostic::new(format!("no element that shows has the id `{idle}`"))
            .with_help(format!("correct `elements` in atlas.toml; the first ids are {ids:?}")));
    }
    all.retain(|(id, ..)| drawing.elements.iter().any(|pattern| fits(pattern, id)));
    limits::check_count(all.len(), "elements")?;
    for (id, node, parent) in all {
        let bounds = node.abs_layer_bounding_box().expect("the others have not been gathered");
        // That box leaves out the stroke of a lone path. The corner is on a whole texel of the file's
        // own picture, so that the two are alike.
        let stroked = node.abs_stroke_bounding_box().filter(|_| !matches!(node, Node::Group(_)));
        let inked = stroked.unwrap_or(bounds.to_rect());
        let [left, top] =
            [inked.left(), inked.top()].map(|side| (side * density + 0.01).floor() / density);
        // resvg moves the node by its bounds, and applies none of its parents' transforms.
        let placed = scale
            .pre_translate(-left, -top)
            .pre_concat(parent)
            .pre_translate(bounds.x(), bounds.y());
        let size = [inked.right() - left, inked.bottom() - top];
        sprites.push(sprite(label.part(id), size, &|pixmap| {
            _ = resvg::render_node(node, placed, pixmap)
        })?);
    }
    Ok(sprites)
}

/// Each element that has an id and an area, with the transform of its parent. One with an opacity, a
/// clip or a filter of its own lies alone in a nameless group, which then stands for it.
fn gather<'a>(group: &'a Group, all: &mut Vec<(&'a str, &'a Node, Transform)>) {
    for node in group.children() {
        let named = match node {
            Node::Group(inner) if node.id().is_empty() => match inner.children() {
                [only] if !matches!(only, Node::Group(_)) => only,
                _ => node,
            },
            _ => node,
        };
        if !named.id().is_empty() && node.abs_layer_bounding_box().is_some() {
            all.push((named.id(), node, group.abs_transform()));
        }
        if let Node::Group(inner) = named {
            gather(inner, all);
        }
    }
}

fn parse(drawing: &Drawing<'_>) -> Result<Tree, Diagnostic> {
    let mut database = fontdb::Database::new();
    for font in &drawing.fonts {
        database.load_font_data(font.bytes()?.to_vec());
    }
    let resources =
        Resources { fonts: FontdbResolver::new(move || database), miss: Mutex::default() };
    let decode = |kind: &str,
                  bytes: Arc<Vec<u8>>,
                  options: &usvg::Options,
                  resolvers: &usvg::Resolvers<'_>| {
        // What has no format of pixels may be another SVG.
        let is_sound = image::guess_format(&bytes).is_err() || raster::is_sound(&bytes);
        let decode = || ImageHrefResolver::default_data_resolver()(kind, bytes, options, resolvers);
        resources.require(is_sound.then(decode).flatten(), || {
            Diagnostic::new("an image in it cannot be read")
                .with_help("save that as a PNG or a JPEG, within the limits")
        })
    };
    let open = |link: &str, options: &usvg::Options, resolvers: &usvg::Resolvers<'_>| {
        let bytes = drawing
            .links
            .iter()
            .find(|(own, _)| own == link)
            .and_then(|(_, file)| file.bytes().ok());
        let bytes = resources.require(bytes, || {
            Diagnostic::new(format!("cannot find the image `{link}`"))
                .with_help("embed it, or give a relative path to a file of the asset directory that neither `ignore` nor `files` lists")
        })?;
        decode("text/plain", Arc::new(bytes.to_vec()), options, resolvers)
    };
    let image_href =
        ImageHrefResolver { resolve_data: Box::new(&decode), resolve_string: Box::new(open) };
    let resolvers = usvg::Resolvers { image_href, font: &resources };
    let style_sheet = (!drawing.elements.is_empty()).then(|| GROUP_LINES.to_owned());
    let options = usvg::Options {
        max_depth: limits::NESTING as u32,
        style_sheet,
        ..usvg::Options::default()
    };
    let tree = Tree::from_str(&files::text(drawing.file.bytes()?), &options, &resolvers).map_err(
        |error| {
            Diagnostic::new("this SVG cannot be read")
                .note(error.to_string())
                .with_help("export it again, or take it out of `include`")
        },
    )?;
    let miss = resources.miss.lock().unwrap_or_else(PoisonError::into_inner).take();
    miss.map_or(Ok(tree), Err)
}
