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
use crate::model::assets::Sprite;
use crate::model::label::Label;
use crate::model::picture::Picture;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits::{self, PixelBudget};

const OUTLINE_IT: &str =
    "put the font's file into the asset directory, or turn the text into paths";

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
    if let Some(idle) =
        drawing.elements.iter().find(|it| !all.iter().any(|(node, _)| fits(it, node.id())))
    {
        let ids: Vec<&str> = all.iter().take(8).map(|(node, _)| node.id()).collect();
        return Err(Diagnostic::new(format!("no element that shows has the id `{idle}`"))
            .with_help(format!("correct `elements` in atlas.toml; the first ids are {ids:?}")));
    }
    all.retain(|(node, _)| drawing.elements.iter().any(|pattern| fits(pattern, node.id())));
    limits::check_count(all.len(), "elements")?;
    for (node, parent) in all {
        let Some(bounds) = node.abs_layer_bounding_box() else { continue };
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
        sprites.push(sprite(label.part(node.id()), size, &|pixmap| {
            _ = resvg::render_node(node, placed, pixmap)
        })?);
    }
    Ok(sprites)
}

/// Each node that has an id, with the transform of its parent.
fn gather<'a>(group: &'a Group, all: &mut Vec<(&'a Node, Transform)>) {
    for node in group.children() {
        if !node.id().is_empty() {
            all.push((node, group.abs_transform()));
        }
        if let Node::Group(inner) = node {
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
        let reader =
            image::ImageReader::new(std::io::Cursor::new(&**bytes)).with_guessed_format().ok();
        let size = reader.and_then(|it| it.into_dimensions().ok()).map_or([0; 2], Into::into);
        let decode = || ImageHrefResolver::default_data_resolver()(kind, bytes, options, resolvers);
        resources.require(limits::check_size(size).ok().and_then(|()| decode()), || {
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
                .with_help("embed it, or link to a file of the asset directory by a relative path")
        })?;
        decode("text/plain", Arc::new(bytes.to_vec()), options, resolvers)
    };
    let image_href =
        ImageHrefResolver { resolve_data: Box::new(&decode), resolve_string: Box::new(open) };
    let resolvers = usvg::Resolvers { image_href, font: &resources };
    let options = usvg::Options { max_depth: limits::NESTING as u32, ..usvg::Options::default() };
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
