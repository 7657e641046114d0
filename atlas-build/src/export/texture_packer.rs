//! TexturePacker's JSON, as Phaser and PixiJS read it.

use std::collections::BTreeSet;

use atlas_format::{Animation, symbols};
use serde_json::{Map, Value, json};

use super::{APP, Document, Format};
use crate::emit::atlas::Atlas;
use crate::run::diagnostic::Diagnostic;

#[derive(Clone, Copy)]
pub(super) struct Sheet<'a> {
    pub(super) atlas: &'a Atlas,
    /// The file of each page.
    pub(super) images: &'a [String],
    /// Whether each sprite's pivot is written. Phaser lets a pivot override `setOrigin`.
    pub(super) pivoted: &'a [bool],
    pub(super) format: Format,
}

impl Sheet<'_> {
    pub(super) fn phaser(self) -> Document {
        let mut root = if self.images.len() == 1 {
            self.hash(0)
        } else {
            let textures: Value = (0..self.images.len()).map(|page| self.texture(page)).collect();
            json!({ "textures": textures, "meta": { "app": APP } })
        };
        add_animations(self.atlas, None, &mut root);
        ("atlas.json".to_owned(), format!("{root:#}\n").into_bytes())
    }

    /// Each file names the others, so loading one loads all.
    pub(super) fn pixi(self) -> Result<Vec<Document>, Diagnostic> {
        for animation in &self.atlas.tables.animations {
            check_on_one_page(self.atlas, animation)?;
        }
        let names: Vec<String> =
            self.images.iter().map(|image| image.replace(".png", ".json")).collect();
        let document = |(page, name): (usize, &String)| {
            let mut root = self.hash(page);
            if names.len() > 1 {
                root["meta"]["related_multi_packs"] =
                    names.iter().filter(|other| *other != name).cloned().collect();
            }
            add_animations(self.atlas, Some(page), &mut root);
            (name.clone(), format!("{root:#}\n").into_bytes())
        };
        Ok(names.iter().enumerate().map(document).collect())
    }

    fn hash(self, page: usize) -> Value {
        json!({ "frames": self.frames(page).collect::<Map<_, _>>(), "meta": self.meta(page) })
    }

    /// One page of Phaser's multi-atlas.
    fn texture(self, page: usize) -> Value {
        let frames = self.frames(page).map(|(name, mut frame)| {
            frame["filename"] = name.into();
            frame
        });
        let mut texture = self.meta(page);
        texture["frames"] = frames.collect();
        texture
    }

    fn meta(self, page: usize) -> Value {
        let ([w, h], image) = (self.atlas.pages[page].size(), &self.images[page]);
        let scale = if self.density() == 1.0 { json!(1) } else { json!(self.density()) };
        json!({ "app": APP, "image": image, "format": "RGBA8888", "size": { "w": w, "h": h }, "scale": scale })
    }

    /// That of all sprites, or 1 if they differ.
    pub(super) fn density(self) -> f32 {
        let mut regions = self.atlas.tables.regions[..self.atlas.tables.sprites.len()].iter();
        let first = regions.next().map_or(1.0, |region| region.density);
        if regions.all(|region| region.density == first) { first } else { 1.0 }
    }

    fn frames(self, page: usize) -> impl Iterator<Item = (String, Value)> {
        let tables = &self.atlas.tables;
        (0..tables.sprites.len())
            .filter(move |&index| usize::from(tables.regions[index].page) == page)
            .map(move |index| (tables.sprites[index].name.clone(), self.frame(index)))
    }

    fn frame(self, index: usize) -> Value {
        let (sprite, region) =
            (&self.atlas.tables.sprites[index], &self.atlas.tables.regions[index]);
        let ([x, y, _, _], [w, h], [width, height]) =
            (region.rect, region.trimmed_size(), region.size);
        let mut frame = json!({
            "frame": { "x": x, "y": y, "w": w, "h": h },
            "rotated": region.orientation.transpose,
            "trimmed": region.trimmed_size() != region.size,
            "spriteSourceSize": { "x": region.offset[0], "y": region.offset[1], "w": w, "h": h },
            "sourceSize": { "w": width, "h": height },
        });
        if region.density != 1.0 {
            frame["density"] = region.density.into();
        }
        if self.pivoted[index] {
            let [across, down] =
                [0, 1].map(|axis| f64::from(region.pivot[axis]) / f64::from(region.size[axis]));
            let key = if self.format == Format::Pixi { "anchor" } else { "pivot" };
            frame[key] = json!({ "x": across, "y": down });
        }
        match (sprite.borders.map(|borders| borders.fixed), self.format) {
            (None, _) => {}
            (Some([left, top, right, bottom]), Format::Pixi) => {
                frame["borders"] =
                    json!({ "left": left, "top": top, "right": right, "bottom": bottom });
            }
            (Some([left, top, right, bottom]), _) => {
                frame["scale9Enabled"] = true.into();
                frame["scale9Borders"] = json!({ "x": left, "y": top, "w": width - left - right, "h": height - top - bottom });
            }
        }
        for (key, value) in properties(self.atlas, index as u32) {
            frame["properties"][key] = value;
        }
        frame
    }
}

fn check_on_one_page(
    atlas: &Atlas,
    Animation { name, frames, .. }: &Animation,
) -> Result<(), Diagnostic> {
    let pages: BTreeSet<u16> =
        frames.iter().map(|frame| atlas.tables.regions[frame.sprite as usize].page).collect();
    if pages.len() > 1 {
        return Err(Diagnostic::new(format!("the animation `{name}` lies on {} pages", pages.len()))
            .note("PixiJS looks for an animation's frames on one page only")
            .with_help("in atlas.toml, raise `max_size` or `max_pages`, or shrink the frames with `scale`; none may be `standalone`"));
    }
    Ok(())
}

/// The key and the value of each custom property of a sprite.
pub(crate) fn properties(atlas: &Atlas, sprite: u32) -> impl Iterator<Item = (&str, Value)> {
    atlas.symbols.properties.iter().filter_map(move |property| {
        let found = property.values.binary_search_by_key(&sprite, |&(owner, _)| owner).ok()?;
        Some((&*property.key, value(&property.values[found].1)))
    })
}

fn value(property: &symbols::Value) -> Value {
    match property {
        symbols::Value::Bool(value) => json!(value),
        symbols::Value::Integer(value) => json!(value),
        // By way of text, so that 0.1 does not become 0.10000000149.
        symbols::Value::Float(value) => json!(value.to_string().parse::<f64>().ok()),
        symbols::Value::Text(value) => json!(value),
        symbols::Value::List(values) => values.iter().map(value).collect(),
    }
}

/// `animations` lists the frames of those that start on `page`, or of all. The format has no place
/// for timing, so that goes into `timing`.
fn add_animations(atlas: &Atlas, page: Option<usize>, root: &mut Value) {
    let tables = &atlas.tables;
    for animation in &tables.animations {
        if page.is_none_or(|page| {
            page == usize::from(tables.regions[animation.frames[0].sprite as usize].page)
        }) {
            let names =
                animation.frames.iter().map(|frame| &*tables.sprites[frame.sprite as usize].name);
            root["animations"][&animation.name] = names.collect();
            root["timing"][&animation.name] = json!({
                "durations": animation.frames.iter().map(|frame| f64::from(frame.duration) / 1000.0).collect::<Value>(),
                "pingPong": animation.ping_pong,
                "repeat": animation.repeat,
                "next": animation.next.map(|next| &tables.animations[next as usize].name),
            });
        }
    }
}
