//! Tells by its shape which tool, if any, wrote a JSON file.
//!
//! Most large JSON in an asset directory is levels. So the text is only skimmed: the few members
//! that tell the formats apart are kept, without their contents, and the rest is stepped over.

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::json;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum JsonFormat {
    Font,
    EaselJs,
    TexturePacker,
    /// It cannot be parsed, but was meant to be one of the others.
    Broken,
}

/// `None` for any other data.
pub(super) fn of(text: &str) -> Option<JsonFormat> {
    let mut parser = serde_json::Deserializer::from_str(text);
    let Ok(root) = Skim::Root.deserialize(&mut parser).and_then(|root| parser.end().map(|()| root))
    else {
        return json::resembles_descriptor(text).then_some(JsonFormat::Broken);
    };
    let has_frames = root["frames"].is_array() || root["frames"].is_object();
    if root["common"].is_object() && !root["chars"].is_null() {
        Some(JsonFormat::Font)
    } else if has_frames && root["images"].is_array() {
        Some(JsonFormat::EaselJs)
    } else if has_packed_frames(&root) || has_packed_frames(&root["textures"][0]) {
        Some(JsonFormat::TexturePacker)
    } else {
        None
    }
}

fn has_packed_frames(page: &Value) -> bool {
    let names_image = page["meta"]["image"].is_string() || page["image"].is_string();
    match &page["frames"] {
        Value::Array(frames) => frames.iter().any(is_frame) || (frames.is_empty() && names_image),
        Value::Object(frames) => {
            frames.values().any(is_frame) || (frames.is_empty() && names_image)
        }
        _ => false,
    }
}

fn is_frame(entry: &Value) -> bool {
    entry["frame"].is_object() || entry["sourceSize"].is_object()
}

/// The place of a value in a descriptor, which decides what is kept of it.
#[derive(Clone, Copy, PartialEq)]
enum Skim {
    Root,
    Pages,
    Page,
    Meta,
    Frames,
    Frame,
    /// Only its type is kept.
    Leaf,
}

impl Skim {
    fn member(self, key: &str) -> Option<Self> {
        match (self, key) {
            (Self::Root, "textures") => Some(Self::Pages),
            (Self::Root | Self::Page, "frames") => Some(Self::Frames),
            (Self::Root | Self::Page, "meta") => Some(Self::Meta),
            (Self::Frames, _) => Some(Self::Frame),
            (Self::Root, "common" | "chars" | "images")
            | (Self::Root | Self::Page | Self::Meta, "image")
            | (Self::Frame, "frame" | "sourceSize") => Some(Self::Leaf),
            _ => None,
        }
    }

    /// Of a list of frames, the first entry is kept, and the first later one that is a frame.
    fn keeps(self, entry: &Value, kept: usize) -> bool {
        self != Self::Frames || kept == 0 || (kept == 1 && is_frame(entry))
    }
}

impl<'de> DeserializeSeed<'de> for Skim {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Skim {
    type Value = Value;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Value, A::Error> {
        let mut kept = Map::new();
        while let Some(key) = object.next_key::<String>()? {
            let Some(skim) = self.member(&key) else {
                object.next_value::<IgnoredAny>()?;
                continue;
            };
            let value = object.next_value_seed(skim)?;
            if self.keeps(&value, kept.len()) {
                kept.insert(key, value);
            }
        }
        Ok(Value::Object(kept))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let mut kept = Vec::new();
        if self == Self::Frames {
            while let Some(entry) = list.next_element_seed(Self::Frame)? {
                if self.keeps(&entry, kept.len()) {
                    kept.push(entry);
                }
            }
            return Ok(Value::Array(kept));
        }
        if self == Self::Pages {
            kept.extend(list.next_element_seed(Self::Page)?);
        }
        while list.next_element::<IgnoredAny>()?.is_some() {}
        Ok(Value::Array(kept))
    }

    fn visit_str<E>(self, _: &str) -> Result<Value, E> {
        Ok(Value::String(String::new()))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }
}
