//! The sections of `atlas.toml` that apply to the assets that a pattern matches.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use atlas_format::symbols::Value;
use serde::Deserialize;

use super::cuts::{self, GridRule, Part};
use super::pattern::Pattern;
use super::place::Place;
use super::setting::Setting;
use super::table::Table;
use super::{Filter, font};
use crate::run::limits::SIDE;

pub(crate) const DENSITIES: RangeInclusive<f32> = 0.125..=16.0;

#[derive(Debug)]
pub(crate) struct SpriteRule {
    pub(crate) rename: Setting<String>,
    pub(crate) filter: Setting<Filter>,
    pub(crate) smooth: Setting<bool>,
    pub(crate) cut: Setting<bool>,
    pub(crate) premultiplied: Setting<bool>,
    pub(crate) raw_color: Setting<bool>,
    pub(crate) color_key: Setting<[u8; 3]>,
    pub(crate) standalone: Setting<bool>,
    /// As fractions of the size.
    pub(crate) pivot: Setting<[f32; 2]>,
    pub(crate) scale: Setting<f32>,
    pub(crate) density: Setting<f32>,
    pub(crate) elements: Setting<Vec<String>>,
    pub(crate) nine_patch: Setting<[u16; 4]>,
    pub(crate) padding: Setting<[u16; 4]>,
    pub(crate) grid: Setting<GridRule>,
    pub(crate) frames: Setting<GridRule>,
    pub(crate) rows: Setting<Vec<String>>,
    pub(crate) parts: Setting<Vec<Part>>,
    pub(crate) layers: Setting<bool>,
    pub(crate) properties: Setting<BTreeMap<String, Value>>,
}

impl SpriteRule {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        let with_gaps = cuts::gaps(table);
        let properties = |properties: BTreeMap<String, toml::Value>, _: &Place| {
            properties.into_iter().map(|(key, value)| Ok((key, property(value)?))).collect()
        };
        Self {
            rename: table.get("rename"),
            filter: table.get("filter"),
            smooth: table.get("smooth"),
            cut: table.get("cut"),
            premultiplied: table.get("premultiplied"),
            raw_color: table.get("raw_color"),
            color_key: table.convert("color_key", |text: String, _| color_key(&text)),
            standalone: table.get("standalone"),
            pivot: table.array("pivot", cuts::PIVOTS),
            scale: table.within("scale", 0.001..=64.0),
            density: table.within("density", DENSITIES),
            elements: table.get("elements"),
            nine_patch: table.array("nine_patch", 0..=SIDE as u16),
            padding: table.array("padding", 0..=SIDE as u16),
            grid: cuts::grid(table, with_gaps),
            frames: cuts::frames(table, with_gaps),
            rows: table.get("rows"),
            parts: table.convert("parts", cuts::parts),
            layers: table.get("layers"),
            properties: table.convert("properties", properties),
        }
    }
}

fn color_key(text: &str) -> Result<[u8; 3], String> {
    match font::color(text) {
        Ok([red, green, blue, u8::MAX]) => Ok([red, green, blue]),
        _ => Err(format!("{text:?} is no opaque colour such as \"#ff00ff\"")),
    }
}

fn property(value: toml::Value) -> Result<Value, String> {
    match value {
        toml::Value::Boolean(value) => Ok(Value::Bool(value)),
        toml::Value::String(value) => Ok(Value::Text(value)),
        toml::Value::Integer(value) => value
            .try_into()
            .map(Value::Integer)
            .map_err(|_| format!("{value} does not fit an `i32`")),
        toml::Value::Float(value) if (value as f32).is_finite() => Ok(Value::Float(value as f32)),
        toml::Value::Array(values) => {
            values.into_iter().map(property).collect::<Result<_, _>>().map(Value::List)
        }
        _ => Err("a property is a boolean, a finite number, a string or a list".to_owned()),
    }
}

#[derive(Debug)]
pub(crate) struct SheetRule {
    pub(crate) prefix: Setting<String>,
}

impl SheetRule {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        Self { prefix: table.get("prefix") }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Direction {
    #[default]
    Forward,
    Reverse,
    #[serde(alias = "pingpong", alias = "ping_pong")]
    PingPong,
    #[serde(alias = "pingpong_reverse", alias = "ping_pong_reverse")]
    PingPongReverse,
}

impl Direction {
    pub(crate) fn is_reversed(self) -> bool {
        matches!(self, Self::Reverse | Self::PingPongReverse)
    }

    pub(crate) fn is_ping_pong(self) -> bool {
        matches!(self, Self::PingPong | Self::PingPongReverse)
    }
}

#[derive(Debug)]
pub(crate) struct AnimationRule {
    pub(crate) rename: Setting<String>,
    pub(crate) frames: Setting<Vec<Pattern>>,
    pub(crate) fps: Setting<f64>,
    /// In milliseconds.
    pub(crate) durations: Setting<(Vec<u32>, Place)>,
    pub(crate) direction: Setting<Direction>,
    /// Zero is for ever.
    pub(crate) repeat: Setting<u32>,
    pub(crate) next: Setting<Pattern>,
}

impl AnimationRule {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        let fps = table.within("fps", 0.001..=1000.0);
        let durations = table.convert("durations", |durations, place| match fps.peek() {
            Some(_) => Err("give `fps` or `durations`, not both".to_owned()),
            None => Ok((durations, place.clone())),
        });
        Self {
            rename: table.get("rename"),
            frames: table.patterns("frames"),
            fps,
            durations,
            direction: table.get("direction"),
            repeat: table.get("repeat"),
            next: table
                .convert("next", |name: String, place| Ok(Pattern::new(&name, place.clone()))),
        }
    }
}
