//! TexturePacker's JSON and its dialects: hash, array, Phaser's `textures`, Pixi's and Aseprite's.

use atlas_format::Orientation;
use serde::Deserialize;
use serde_json::Value;

use super::aseprite::{Export, Listing};
use super::frame::is_rectangle;
use super::{Frame, Frames, Sequence, Sheet, frame_name};
use crate::import::images::ImageName;
use crate::import::json::{self, Entries, Whole};
use crate::import::record::EXPORT_AGAIN;
use crate::import::timeline::{Slice, SliceKey, Tag, Timeline};
use crate::run::diagnostic::Diagnostic;
use crate::settings::Direction;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Root {
    frames: Entries<Entry>,
    textures: Option<Vec<Texture>>,
    animations: Entries<Vec<String>>,
    meta: Meta,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Texture {
    image: String,
    size: Value,
    frames: Entries<Entry>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    app: String,
    image: String,
    size: Value,
    #[serde(alias = "premultiplyAlpha")]
    premultiplied_alpha: Value,
    frame_tags: Vec<FrameTag>,
    slices: Vec<SliceEntry>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Entry {
    filename: Option<String>,
    frame: Option<Rect>,
    rotated: bool,
    trimmed: Option<bool>,
    sprite_source_size: Option<Trimmed>,
    source_size: Option<Size>,
    pivot: Option<Point>,
    anchor: Option<Point>,
    borders: Option<Sides>,
    scale9_borders: Option<Rect>,
    duration: Option<f64>,
    vertices: Option<Vec<[f32; 2]>>,
}

#[derive(Clone, Copy, Deserialize)]
struct Rect {
    x: f32,
    y: f32,
    w: f32,
    h: f32,
}

/// What trimming left, in the untrimmed frame.
#[derive(Clone, Copy, Deserialize)]
struct Trimmed {
    x: f32,
    y: f32,
    w: Option<f32>,
    h: Option<f32>,
}

#[derive(Clone, Copy, Deserialize)]
struct Point {
    x: f32,
    y: f32,
}

#[derive(Clone, Copy, Deserialize)]
struct Size {
    w: f32,
    h: f32,
}

#[derive(Clone, Copy, Deserialize)]
struct Sides {
    left: f32,
    top: f32,
    right: f32,
    bottom: f32,
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    from: Whole,
    to: Whole,
    #[serde(default)]
    direction: Direction,
    /// Aseprite writes this number as a string.
    #[serde(default)]
    repeat: Value,
}

#[derive(Deserialize)]
struct SliceEntry {
    name: String,
    keys: Vec<Key>,
}

#[derive(Deserialize)]
struct Key {
    frame: Whole,
    bounds: Rect,
    center: Option<Rect>,
    pivot: Option<Point>,
}

pub(in crate::import) fn read(text: &str) -> Result<Sheet, Diagnostic> {
    let Root { frames, textures, animations, meta } = json::parse(text)?;
    let textures = textures.unwrap_or_else(|| {
        vec![Texture { image: meta.image.clone(), size: meta.size.clone(), frames }]
    });
    let is_aseprite = meta.app.contains("aseprite")
        || meta.app.contains("libresprite")
        || !meta.frame_tags.is_empty();
    let mut sheet = Sheet { multipack: !is_aseprite, ..Sheet::default() };
    let (mut milliseconds, mut frame_names) = (Vec::new(), Vec::new());
    let mut is_keyed = false;
    let [mut finder, mut image_finder] = [text; 2].map(json::Finder::new);
    for Texture { image, size, frames } in textures {
        for (key, entry) in frames.0 {
            is_keyed |= key.is_some();
            let name = key.as_ref().or(entry.filename.as_ref());
            let Some(rect) = entry.frame else {
                // ShoeBox ends its list with an entry that is no frame.
                if entry.source_size.is_none() {
                    continue;
                }
                let name = name.map_or("", String::as_str);
                return Err(Diagnostic::new(format!("`{name}` has no `frame`"))
                    .at(finder.next(name), "")
                    .with_help(EXPORT_AGAIN));
            };
            let frame = Frame {
                name: name.filter(|_| !is_aseprite).map(|name| frame_name(name)),
                page: sheet.pages.len(),
                span: name.and_then(|name| finder.next(name)),
                premultiplied: meta.premultiplied_alpha == true,
                ..entry.place(if is_aseprite { entry.without_padding(rect) } else { rect })
            };
            if entry.vertices.as_ref().is_some_and(|vertices| !is_rectangle(vertices)) {
                return Err(frame.polygon_error());
            }
            milliseconds.push(entry.duration.map_or(100, |duration| duration.round() as u32));
            frame_names.push(name.cloned().unwrap_or_default());
            sheet.frames.push(frame);
        }
        let size = ImageName::declared_size(
            ["w", "h"].map(|key| size[key].as_f64().unwrap_or(0.0) as f32),
        );
        sheet.pages.push(ImageName { span: image_finder.next(&image), path: image, size });
    }
    for (name, frames) in animations.0.into_iter().filter(|(_, frames)| !frames.is_empty()) {
        let frames = Frames::Named(frames.iter().map(|name| frame_name(name)).collect());
        sheet.sequences.push(Sequence::new(name.unwrap_or_default(), frames));
    }
    sheet.guess_symbols();
    if is_aseprite {
        let mut finder = json::Finder::new(text);
        finder.next("frameTags");
        let tag = |tag: FrameTag| Tag { span: finder.next(&tag.name), ..tag.into() };
        let tags = meta.frame_tags.into_iter().map(tag).collect();
        let slices = meta.slices.into_iter().map(Slice::from).collect();
        let listing = match is_keyed {
            false => Listing::Array,
            true if text.trim_start().starts_with(r#"{ "frames": {"#) => Listing::OriginalKeys,
            true => Listing::Keys,
        };
        let whole = Timeline { milliseconds, tags, slices };
        sheet.export = Some(Export::new(&mut sheet.frames, &frame_names, listing, whole)?);
    }
    Ok(sheet)
}

impl Entry {
    /// Aseprite counts its inner padding as part of `rect`.
    fn without_padding(&self, rect: Rect) -> Rect {
        let Some(Trimmed { w: Some(w), h: Some(h), .. }) = self.sprite_source_size else {
            return rect;
        };
        let padding = (rect.w - w) / 2.0;
        if padding > 0.0 && padding.fract() == 0.0 && rect.h - h == rect.w - w {
            Rect { x: rect.x + padding, y: rect.y + padding, w, h }
        } else {
            rect
        }
    }

    /// `rect` has the frame's upright size, even if the frame lies turned.
    fn place(&self, rect: Rect) -> Frame {
        let orientation = if self.rotated { Orientation::CLOCKWISE } else { Orientation::UPRIGHT };
        let [width, height] = orientation.axes([rect.w, rect.h]);
        // Phaser and PixiJS read neither of these for a frame that says it was not trimmed.
        let is_trimmed = self.trimmed != Some(false);
        let corner = self.sprite_source_size.filter(|_| is_trimmed);
        let offset = corner.map_or([0.0; 2], |corner| [corner.x, corner.y]);
        let size = self.source_size.filter(|_| is_trimmed);
        let size = size.map_or([offset[0] + rect.w, offset[1] + rect.h], |size| [size.w, size.h]);
        let around = |center: Rect| {
            [center.x, center.y, size[0] - center.x - center.w, size[1] - center.y - center.h]
        };
        let borders = self.borders.map(|sides| [sides.left, sides.top, sides.right, sides.bottom]);
        let pivot = self.pivot.or(self.anchor).map(|pivot| [pivot.x * size[0], pivot.y * size[1]]);
        Frame {
            rect: [rect.x, rect.y, width, height],
            orientation,
            offset,
            size,
            pivot: pivot.unwrap_or_default(),
            has_corner_pivot: pivot == Some([0.0; 2]),
            borders: borders.or(self.scale9_borders.map(around)),
            ..Frame::default()
        }
    }
}

impl From<FrameTag> for Tag {
    fn from(FrameTag { name, from, to, direction, repeat }: FrameTag) -> Self {
        let repeat = repeat.to_string().trim_matches('"').parse::<f64>().unwrap_or(0.0) as u32;
        Self {
            name,
            from: from.0,
            to: to.0,
            reverse: direction.is_reversed(),
            ping_pong: direction.is_ping_pong(),
            repeat,
            span: None,
        }
    }
}

impl From<SliceEntry> for Slice {
    fn from(SliceEntry { name, keys }: SliceEntry) -> Self {
        let whole = |rect: Rect| [rect.x, rect.y, rect.w, rect.h].map(|length| length as i32);
        let key = |key: Key| SliceKey {
            frame: key.frame.0,
            bounds: whole(key.bounds),
            center: key.center.map(whole),
            pivot: key.pivot.map(|pivot| [pivot.x as i32, pivot.y as i32]),
        };
        Self { name, keys: keys.into_iter().map(key).collect() }
    }
}
