//! The sections of `atlas.toml` that apply to the assets that a pattern matches.

use std::collections::BTreeMap;

use atlas_format::symbols::Value;
use serde::Deserialize;

use super::Filter;
use super::pattern::Pattern;
use super::place::Place;
use super::table::Table;
use crate::run::limits::SIDE;

#[derive(Debug)]
pub(crate) struct SpriteRule {
    pub(crate) rename: Option<String>,
    pub(crate) filter: Option<Filter>,
    /// As fractions of the size.
    pub(crate) pivot: Option<[f32; 2]>,
    pub(crate) scale: Option<f32>,
    pub(crate) nine_patch: Option<[u16; 4]>,
    pub(crate) padding: Option<[u16; 4]>,
    pub(crate) grid: Option<GridRule>,
    pub(crate) properties: BTreeMap<String, Value>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct GridRule {
    pub(crate) cell: [u32; 2],
    pub(crate) margin: u32,
    pub(crate) spacing: u32,
}

impl GridRule {
    /// How many whole cells lie across and down an image of `size`.
    pub(crate) fn counts(self, size: [u32; 2]) -> [u32; 2] {
        [0, 1].map(|axis| {
            (size[axis] + self.spacing).saturating_sub(self.margin)
                / (self.cell[axis] + self.spacing)
        })
    }

    /// The top-left corner of each, row by row.
    pub(crate) fn corners(self, size: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
        let [columns, rows] = self.counts(size);
        let start =
            move |index, axis: usize| self.margin + index * (self.cell[axis] + self.spacing);
        (0..rows)
            .flat_map(move |row| (0..columns).map(move |column| [start(column, 0), start(row, 1)]))
    }
}

impl SpriteRule {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        let cell = table.array("grid", 1..=SIDE);
        let [margin, spacing] = ["margin", "spacing"].map(|key| {
            let needs_grid = |gap: u16, _: &Place| {
                cell.map(|_| u32::from(gap)).ok_or("needs `grid` in the same section".to_owned())
            };
            table.convert(key, needs_grid).unwrap_or(0)
        });
        let properties = |properties: BTreeMap<String, toml::Value>, _: &Place| {
            properties.into_iter().map(|(key, value)| Ok((key, property(value)?))).collect()
        };
        Self {
            rename: table.get("rename"),
            filter: table.get("filter"),
            pivot: table.array("pivot", -4.0..=5.0),
            scale: table.within("scale", 0.001..=64.0),
            nine_patch: table.array("nine_patch", 0..=SIDE as u16),
            padding: table.array("padding", 0..=SIDE as u16),
            grid: cell.map(|cell| GridRule { cell, margin, spacing }),
            properties: table.convert("properties", properties).unwrap_or_default(),
        }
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
    pub(crate) prefix: Option<String>,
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
    pub(crate) rename: Option<String>,
    pub(crate) frames: Option<Vec<Pattern>>,
    pub(crate) fps: Option<f64>,
    /// In milliseconds.
    pub(crate) durations: Option<(Vec<u32>, Place)>,
    pub(crate) direction: Option<Direction>,
    /// Zero is for ever.
    pub(crate) repeat: Option<u32>,
    pub(crate) next: Option<Pattern>,
}

impl AnimationRule {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        let fps = table.within("fps", 0.001..=1000.0);
        let durations = table.convert("durations", |durations, place| match fps {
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
