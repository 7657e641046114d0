//! The keys that cut an image up: grids, and named rectangles.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Deserialize;

use super::place::Place;
use super::setting::Setting;
use super::table::{Table, check, numbers};
use crate::run::limits::SIDE;

/// As fractions of the size.
pub(super) const PIVOTS: RangeInclusive<f32> = -4.0..=5.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct GridRule {
    pub(crate) cells: Cells,
    pub(crate) margin: u32,
    pub(crate) spacing: u32,
    /// Whether a last column or row counts if the image ends within it.
    pub(crate) keeps_partial: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Cells {
    Size([u32; 2]),
    /// As many squares as the longer side holds.
    Square,
    /// This many in one row.
    Frames(u32),
}

impl GridRule {
    /// The same grid on an image that has `factor` texels for each pixel of its source.
    pub(crate) fn enlarged(self, factor: f32) -> Self {
        let texels = |length: u32| (length as f32 * factor).round() as u32;
        let cells = match self.cells {
            Cells::Size(size) => Cells::Size(size.map(|side| texels(side).max(1))),
            other => other,
        };
        Self { cells, margin: texels(self.margin), spacing: texels(self.spacing), ..self }
    }
}

/// A named rectangle.
#[derive(Debug)]
pub(crate) struct Part {
    pub(crate) name: String,
    pub(crate) corner: [u32; 2],
    pub(crate) size: [u32; 2],
    pub(crate) pivot: Option<[f32; 2]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `rect`")]
pub(super) struct PartKeys {
    rect: Vec<u32>,
    pivot: Option<Vec<f32>>,
}

/// Reads `margin`, `spacing` and `partial_cells`, which belong to the section's `grid` or `frames`.
pub(super) fn gaps(table: &mut Table<'_>) -> impl Fn(Cells) -> GridRule + Copy + use<> {
    let has_grid = table.has("grid") || table.has("frames");
    let [margin, spacing] = ["margin", "spacing"].map(|key| {
        let needs_grid = |gap: u16, _: &Place| {
            has_grid.then_some(gap.into()).ok_or("needs `grid` in the same section".to_owned())
        };
        table.convert(key, needs_grid).take().unwrap_or(0)
    });
    let has_size = table.has("grid");
    let needs_size = |keeps: bool, _: &Place| {
        has_size.then_some(keeps).ok_or("needs `grid` in the same section".to_owned())
    };
    let keeps_partial = table.convert("partial_cells", needs_size).take().unwrap_or(false);
    move |cells| GridRule { cells, margin, spacing, keeps_partial }
}

pub(super) fn grid(
    table: &mut Table<'_>,
    with_gaps: impl Fn(Cells) -> GridRule,
) -> Setting<GridRule> {
    table.convert("grid", |value: toml::Value, _| {
        if let Some(text) = value.as_str() {
            let is_square = text.trim().eq_ignore_ascii_case("square");
            let expected = || r#"expected 2 numbers, or "square""#.to_owned();
            let rule = is_square.then(|| with_gaps(Cells::Square)).ok_or_else(expected)?;
            if rule.keeps_partial {
                return Err("`partial_cells` needs the size of a cell".to_owned());
            }
            return Ok(rule);
        }
        let sides: Vec<u32> = value.try_into().map_err(|error| error.message().to_owned())?;
        Ok(with_gaps(Cells::Size(numbers(sides, &(1..=SIDE))?)))
    })
}

pub(super) fn frames(
    table: &mut Table<'_>,
    with_gaps: impl Fn(Cells) -> GridRule,
) -> Setting<GridRule> {
    let has_grid = table.has("grid");
    table.convert("frames", |count, _| {
        if has_grid {
            return Err("give `grid` or `frames`, not both".to_owned());
        }
        Ok(with_gaps(Cells::Frames(check(count, &(1..=SIDE))?)))
    })
}

pub(super) fn parts(parts: BTreeMap<String, PartKeys>, _: &Place) -> Result<Vec<Part>, String> {
    let part = |name: &str, keys: PartKeys| {
        let [x, y, width, height] = numbers(keys.rect, &(0..=SIDE))?;
        if width == 0 || height == 0 {
            return Err("expected a width and a height above 0".to_owned());
        }
        let pivot = keys.pivot.map(|pivot| numbers(pivot, &PIVOTS)).transpose()?;
        Ok(Part { name: name.to_owned(), corner: [x, y], size: [width, height], pivot })
    };
    if parts.is_empty() {
        return Err("expected at least one part".to_owned());
    }
    parts
        .into_iter()
        .map(|(name, keys)| part(&name, keys).map_err(|error| format!("in `{name}`: {error}")))
        .collect()
}
