//! The `[font]` sections of `atlas.toml`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use atlas_format::{Outline, Shadow};
use serde::Deserialize;

use super::Filter;
use super::cuts::{self, GridRule};
use super::pattern::Pattern;
use super::place::Place;
use super::setting::Setting;
use super::table::Table;

const SIZES: RangeInclusive<f32> = 1.0..=1024.0;
/// Of an outline or a shadow.
const REACH: f32 = 256.0;

#[derive(Debug)]
#[cfg_attr(
    not(feature = "outline-fonts"),
    expect(dead_code, reason = "only baking reads some keys")
)]
pub(crate) struct FontRule {
    pub(crate) rename: Setting<String>,
    pub(crate) filter: Setting<Filter>,
    pub(crate) smooth: Setting<bool>,
    pub(crate) raw_color: Setting<bool>,
    pub(crate) chars: Setting<String>,
    pub(crate) ranges: Setting<Vec<RangeInclusive<char>>>,
    pub(crate) chars_from: Setting<Vec<Pattern>>,
    pub(crate) distance_field: Setting<FieldKind>,
    pub(crate) distance_range: Setting<f32>,
    pub(crate) file: Setting<Pattern>,
    pub(crate) grid: Setting<GridRule>,
    pub(crate) fallback: Setting<Vec<Pattern>>,
    pub(crate) size: Setting<Sizes>,
    pub(crate) axes: Setting<Vec<(String, f32)>>,
    pub(crate) color: Setting<[u8; 4]>,
    pub(crate) outline: Setting<Outline>,
    pub(crate) shadow: Setting<Shadow>,
    pub(crate) high_dpi: Setting<bool>,
    pub(crate) shaped: Setting<bool>,
}

/// Which channels of a page hold distances.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum FieldKind {
    /// Alpha, or brightness in an opaque page.
    Sdf,
    /// Red, green and blue.
    Msdf,
}

/// A list gives each size a name of its own.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "expected a number or a list of numbers")]
pub(crate) enum Sizes {
    One(f32),
    List(Vec<f32>),
}

impl Sizes {
    pub(crate) fn all(&self) -> &[f32] {
        match self {
            Self::One(size) => std::slice::from_ref(size),
            Self::List(sizes) => sizes,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OutlineKeys {
    width: f32,
    color: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ShadowKeys {
    offset: Vec<f32>,
    color: Option<String>,
}

impl FontRule {
    pub(super) fn read(table: &mut Table<'_>) -> Self {
        let with_gaps = cuts::gaps(table);
        Self {
            rename: table.get("rename"),
            filter: table.get("filter"),
            smooth: table.get("smooth"),
            raw_color: table.get("raw_color"),
            chars: table.get("chars"),
            ranges: table.convert("ranges", |ranges: Vec<String>, _| {
                ranges.iter().map(|text| range(text)).collect()
            }),
            chars_from: table.patterns("chars_from"),
            distance_field: table.get("distance_field"),
            distance_range: table.within("distance_range", 0.25..=63.0),
            file: table
                .convert("file", |path: String, place| Ok(Pattern::new(&path, place.clone()))),
            grid: cuts::grid(table, with_gaps),
            fallback: table.patterns("fallback"),
            size: table.convert("size", sizes),
            axes: table.convert("axes", |axes: BTreeMap<_, _>, _| Ok(axes.into_iter().collect())),
            color: table.convert("color", |text: String, _| color(&text)),
            outline: table.convert("outline", outline),
            shadow: table.convert("shadow", shadow),
            high_dpi: table.get("high_dpi"),
            shaped: table.get("shaped"),
        }
    }

    /// The `file`, if it is an image to cut glyphs from.
    pub(crate) fn image(&self) -> Option<&Pattern> {
        let file = self.file.peek()?;
        let extension = file.text.rsplit('.').next()?.to_lowercase();
        let is_outline = matches!(&*extension, "otf" | "ttc" | "ttf");
        (extension == "png" || (self.grid.peek().is_some() && !is_outline)).then_some(file)
    }
}

fn sizes(sizes: Sizes, _: &Place) -> Result<Sizes, String> {
    let valid = !sizes.all().is_empty() && sizes.all().iter().all(|size| SIZES.contains(size));
    if !valid {
        return Err(format!("expected sizes from {} to {}", SIZES.start(), SIZES.end()));
    }
    Ok(sizes)
}

fn outline(keys: OutlineKeys, _: &Place) -> Result<Outline, String> {
    if !(keys.width > 0.0 && keys.width <= REACH) {
        return Err(format!("expected a `width` above 0 and up to {REACH}"));
    }
    Ok(Outline { width: keys.width, color: color(keys.color.as_deref().unwrap_or("#000000"))? })
}

fn shadow(keys: ShadowKeys, _: &Place) -> Result<Shadow, String> {
    let offset = <[f32; 2]>::try_from(keys.offset)
        .ok()
        .filter(|offset| offset.iter().all(|length| length.abs() <= REACH));
    let offset =
        offset.ok_or(format!("expected an `offset` of two numbers from -{REACH} to {REACH}"))?;
    Ok(Shadow { offset, color: color(keys.color.as_deref().unwrap_or("#00000080"))? })
}

/// As CSS spells colours in hexadecimal.
pub(super) fn color(text: &str) -> Result<[u8; 4], String> {
    let digits: Option<Vec<u8>> = text
        .trim()
        .trim_start_matches('#')
        .chars()
        .map(|digit| Some(digit.to_digit(16)? as u8))
        .collect();
    let digits = digits.filter(|digits| matches!(digits.len(), 3 | 4 | 6 | 8));
    let digits =
        digits.ok_or(format!("{text:?} is no colour such as \"#ff8000\" or \"#00000080\""))?;
    let mut channels =
        digits.chunks(digits.len().div_ceil(4)).map(|pair| pair[0] << 4 | pair[pair.len() - 1]);
    Ok([(); 4].map(|()| channels.next().unwrap_or(255)))
}

/// `a-z`, `U+0400-U+04FF`, `U+0400-04FF` or a single character.
fn range(text: &str) -> Result<RangeInclusive<char>, String> {
    let character = |text: &str| match text.parse().or_else(|_| text.trim().parse()) {
        Ok(character) => Some(character),
        Err(_) => {
            let digits = text.trim().trim_start_matches(['U', 'u']).trim_start_matches('+');
            char::from_u32(u32::from_str_radix(digits, 16).ok()?)
        }
    };
    let dash = text.char_indices().skip(1).find(|&(_, character)| character == '-');
    let (first, last) = dash.map_or((text, text), |(dash, _)| (&text[..dash], &text[dash + 1..]));
    match (character(first), character(last)) {
        (Some(first), Some(last)) if first <= last => Ok(first..=last),
        _ => Err(format!("{text:?} is no range such as \"a-z\" or \"U+0400-U+04FF\"")),
    }
}
