//! TexturePacker's JSON, as Phaser and PixiJS read it.

use atlas_format::symbols;
use serde_json::{Map, Value, json};

use super::{Document, Format};
use crate::emit::atlas::Atlas;

pub(super) fn phaser(atlas: &Atlas, images: &[String]) -> Document {
    let mut root = match images {
        [image] => hash(atlas, 0, image, Format::Phaser),
        _ => {
            let texture = |(page, image): (usize, &String)| {
                let frames = frames(atlas, page, Format::Phaser).map(|(name, mut frame)| {
                    frame["filename"] = name.into();
                    frame
                });
                let mut texture = meta(atlas, page, image);
                texture["frames"] = frames.collect();
                texture
            };
            json!({ "textures": images.iter().enumerate().map(texture).collect::<Value>(), "meta": { "app": "atlas2d" } })
        }
    };
    add_animations(atlas, None, &mut root);
    ("atlas.json".to_owned(), format!("{root:#}\n").into_bytes())
}

/// Each file names the others, so loading one loads all.
pub(super) fn pixi(atlas: &Atlas, images: &[String]) -> Vec<Document> {
    let names: Vec<String> = images.iter().map(|image| image.replace(".png", ".json")).collect();
    let document = |(page, name): (usize, &String)| {
        let mut root = hash(atlas, page, &images[page], Format::Pixi);
        if names.len() > 1 {
            root["meta"]["related_multi_packs"] =
                names.iter().filter(|other| *other != name).cloned().collect();
        }
        add_animations(atlas, Some(page), &mut root);
        (name.clone(), format!("{root:#}\n").into_bytes())
    };
    names.iter().enumerate().map(document).collect()
}

fn hash(atlas: &Atlas, page: usize, image: &str, format: Format) -> Value {
    json!({ "frames": frames(atlas, page, format).collect::<Map<_, _>>(), "meta": meta(atlas, page, image) })
}

fn meta(atlas: &Atlas, page: usize, image: &str) -> Value {
    let [w, h] = atlas.pages[page].size();
    json!({ "app": "atlas2d", "image": image, "format": "RGBA8888", "size": { "w": w, "h": h }, "scale": 1 })
}

fn frames(atlas: &Atlas, page: usize, format: Format) -> impl Iterator<Item = (String, Value)> {
    let sprites = (0u32..).zip(&atlas.tables.sprites).zip(&atlas.tables.regions);
    sprites.filter(move |(_, region)| usize::from(region.page) == page).map(move |((index, sprite), region)| {
        let ([x, y, _, _], [w, h], [width, height]) = (region.rect, region.trimmed_size(), region.size);
        let mut frame = json!({
            "frame": { "x": x, "y": y, "w": w, "h": h },
            "rotated": region.orientation.transpose,
            "trimmed": region.trimmed_size() != region.size,
            "spriteSourceSize": { "x": region.offset[0], "y": region.offset[1], "w": w, "h": h },
            "sourceSize": { "w": width, "h": height },
        });
        let [across, down] = [0, 1].map(|axis| f64::from(region.pivot[axis]) / f64::from(region.size[axis]));
        frame[if format == Format::Pixi { "anchor" } else { "pivot" }] = json!({ "x": across, "y": down });
        match (sprite.borders.map(|borders| borders.fixed), format) {
            (None, _) => {}
            (Some([left, top, right, bottom]), Format::Pixi) => {
                frame["borders"] = json!({ "left": left, "top": top, "right": right, "bottom": bottom });
            }
            (Some([left, top, right, bottom]), _) => {
                frame["scale9Enabled"] = true.into();
                frame["scale9Borders"] = json!({ "x": left, "y": top, "w": width - left - right, "h": height - top - bottom });
            }
        }
        for (key, value) in properties(atlas, index) {
            frame["properties"][key] = value;
        }
        (sprite.name.clone(), frame)
    })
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
