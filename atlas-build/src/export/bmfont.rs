//! BMFont files whose pages are those of the atlas.

use std::collections::BTreeSet;

use atlas_format::{Font, Region, Sampling};

use super::{Document, Format};
use crate::emit::atlas::Atlas;
use crate::run::diagnostic::Diagnostic;

/// A tag and its fields, in the order that libGDX relies on.
type Line = (&'static str, Vec<Field>);

enum Field {
    Number(&'static str, i64),
    Text(&'static str, String),
    /// Engines take whole pixels. A fraction is rounded for them, and added under `…Exact`.
    Length(&'static str, f32),
    /// A length that engines must be told otherwise: the truth, and then what they are told.
    Adjusted(&'static str, f32, f32),
}
use Field::{Adjusted, Length, Number, Text};

pub(super) fn font(
    atlas: &Atlas,
    index: usize,
    images: &[String],
    format: Format,
) -> Result<Document, Diagnostic> {
    let (font, names) = (&atlas.tables.fonts[index], &atlas.symbols.fonts[index]);
    let is_safe = font.name.starts_with(char::is_alphanumeric)
        && font
            .name
            .chars()
            .all(|character| character.is_alphanumeric() || "_-./ ".contains(character));
    let name = if is_safe { font.name.replace('/', "_") } else { names.module.clone() };

    let regions = &atlas.tables.regions[font.first_region as usize..][..font.advances.len()];
    let mut pages: BTreeSet<u16> =
        regions.iter().filter(|region| region.rect[2] > 0).map(|region| region.page).collect();
    if pages.is_empty() {
        pages.insert(0);
    }
    if format == Format::Phaser && pages.len() > 1 {
        let message = format!(
            "the font `{}` lies on {} pages, and Phaser reads only one",
            font.name,
            pages.len()
        );
        return Err(Diagnostic::new(message).with_help(
            "in atlas.toml, raise `max_size` or `max_pages`, or give it fewer `chars`",
        ));
    }
    let pages = Vec::from_iter(pages);
    let [width, height] = atlas.pages[usize::from(pages[0])].size().map(i64::from);
    let info = vec![
        Text("face", name.clone()),
        Number("size", font.line_height.round() as i64),
        Number("unicode", 1),
        Text("padding", "0,0,0,0".to_owned()),
        Text("spacing", "0,0".to_owned()),
    ];
    let common = vec![
        Length("lineHeight", font.line_height),
        // PixiJS draws text too low by however much the base falls short of the line's height.
        Adjusted(
            "base",
            font.base,
            if format == Format::Pixi { font.line_height } else { font.base },
        ),
        Number("scaleW", width),
        Number("scaleH", height),
        Number("pages", pages.len() as i64),
        Number("packed", 0),
    ];
    let page = |(id, &page): (i64, &u16)| {
        ("page", vec![Number("id", id), Text("file", images[usize::from(page)].clone())])
    };
    let sections = [
        ("", vec![("info", info), ("common", common)]),
        ("pages", (0..).zip(&pages).map(page).collect()),
        ("", distance_field(&regions[0]).into_iter().collect()),
        ("chars", glyphs(font, regions, &pages, format)),
        ("kernings", kernings(font)),
    ];
    Ok(match format {
        Format::Libgdx => (format!("{name}.fnt"), text(&sections).into_bytes()),
        Format::Phaser | Format::Pixi => (format!("{name}.xml"), xml(&sections).into_bytes()),
    })
}

fn distance_field(region: &Region) -> Option<Line> {
    let Sampling::DistanceField { range } = region.sampling else { return None };
    Some((
        "distanceField",
        vec![Text("fieldType", "msdf".to_owned()), Length("distanceRange", f32::from(range) / 4.0)],
    ))
}

fn glyphs(font: &Font, regions: &[Region], pages: &[u16], format: Format) -> Vec<Line> {
    let glyph = |(index, region): (usize, &Region)| {
        let [x, y, width, height] = region.rect.map(i64::from);
        let [left, top] = [0, 1].map(|axis| f32::from(region.offset[axis]) - region.pivot[axis]);
        let character = font.characters.get(index);
        let mut fields = vec![
            Number("id", character.map_or(-1, |&character| u32::from(character).into())),
            Number("x", x),
            Number("y", y),
            Number("width", width),
            Number("height", height),
            Length("xoffset", left),
            Length("yoffset", top),
            Length("xadvance", font.advances[index]),
            Number("page", pages.binary_search(&region.page).unwrap_or(0) as i64),
            Number("chnl", 15),
        ];
        // PixiJS keeps only 16 bits of an id.
        if let Some(letter) = character.filter(|it| format == Format::Pixi && it.len_utf16() > 1) {
            fields.push(Text("letter", letter.to_string()));
        }
        ("char", fields)
    };
    regions.iter().enumerate().map(glyph).collect()
}

fn kernings(font: &Font) -> Vec<Line> {
    let lines = font.kerning.iter().map(|kerning| {
        let [first, second] = kerning.pair.map(|id| u32::from(font.characters[id as usize]).into());
        (
            "kerning",
            vec![
                Number("first", first),
                Number("second", second),
                Length("amount", kerning.amount),
            ],
        )
    });
    lines.collect()
}

/// No value needs escaping: names are made of letters, digits and plain punctuation, and a
/// `letter` is never ASCII.
fn attributes(fields: &[Field], quote: &str) -> String {
    let (mut text, mut exact) = (String::new(), String::new());
    let mut length = |key: &str, truth: f32, told: f32| {
        let told = told.round();
        if told != truth {
            exact += &format!(" {key}Exact={quote}{truth}{quote}");
        }
        format!(" {key}={quote}{}{quote}", told as i32)
    };
    for field in fields {
        text += &match field {
            Number(key, value) => format!(" {key}={quote}{value}{quote}"),
            Text(key @ ("padding" | "spacing"), value) => format!(" {key}={quote}{value}{quote}"),
            Text(key, value) => format!(" {key}=\"{value}\""),
            Length(key, value) => length(key, *value, *value),
            Adjusted(key, truth, told) => length(key, *truth, *told),
        };
    }
    text + &exact
}

fn text(sections: &[(&str, Vec<Line>)]) -> String {
    let mut text = String::new();
    for (list, lines) in sections {
        if matches!(*list, "chars" | "kernings") {
            text += &format!("{list} count={}\n", lines.len());
        }
        text.extend(lines.iter().map(|(tag, fields)| format!("{tag}{}\n", attributes(fields, ""))));
    }
    text
}

fn xml(sections: &[(&str, Vec<Line>)]) -> String {
    let mut text = "<?xml version=\"1.0\"?>\n<font>\n".to_owned();
    for (list, lines) in sections {
        let elements: String = lines
            .iter()
            .map(|(tag, fields)| format!("  <{tag}{}/>\n", attributes(fields, "\"")))
            .collect();
        text += &match *list {
            "" => elements,
            "pages" => format!("<pages>\n{elements}</pages>\n"),
            _ => format!("<{list} count=\"{}\">\n{elements}</{list}>\n", lines.len()),
        };
    }
    text + "</font>\n"
}
