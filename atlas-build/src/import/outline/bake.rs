//! Makes an outline font's glyphs and tables, at each of its sizes.

use std::collections::BTreeSet;

use atlas_format::{Field, GlyphSets, GlyphStyle, Layer, Sampling, Shaping};
use atlas_outline::{Raster, Rasterizer, Shaper, Typeface, needs_shaping};
use serde::{Deserialize, Serialize};

use super::pairs::{self, Kerning};
use super::unit::Unit;
use super::{CONVERT_WOFF, Defaults, WOFF, ink};
use crate::discover::characters::{CharacterReader, Characters};
use crate::discover::files::File;
use crate::model::assets::{Assets, Font, Glyph};
use crate::model::label::Label;
use crate::model::picture::Picture;
use crate::run::cache::Key;
use crate::run::context::Context;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;
use crate::settings::{FieldKind, Filter, FontRule, Rule, Sizes, last};

const DEFAULT_SIZE: f32 = 24.0;
const DEFAULT_FIELD_SIZE: f32 = 32.0;

/// All inputs of one font's tables, and so their cache key.
#[derive(Debug, Serialize)]
struct BakeJob<'a> {
    /// The font and its fallbacks.
    files: &'a [&'a File],
    axes: Vec<(String, f32)>,
    characters: Vec<char>,
    styles: Vec<GlyphStyle>,
    sets: GlyphSets,
    filter: Sampling,
    is_shaped: bool,
    is_kerned: bool,
}

/// A font's sizes without their pictures, which are cached one by one.
#[derive(Serialize, Deserialize)]
struct Tables {
    fonts: Vec<Font>,
    /// By id.
    sources: Vec<Source>,
    /// Whether an export has to do without kerning.
    has_too_many_pairs: bool,
}

/// Where a glyph's outline is.
#[derive(Serialize, Deserialize)]
struct Source {
    file: usize,
    id: u32,
    text: String,
}

/// `files` are the font and its fallbacks. Returns warnings.
pub(super) fn add(
    assets: &mut Assets,
    label: Label,
    files: &[&File],
    rules: &[&Rule<FontRule>],
    defaults: Defaults<'_>,
    context: Context<'_>,
    reader: &mut CharacterReader<'_>,
) -> Result<Vec<Diagnostic>, Diagnostic> {
    let axes = last(rules, |rule| rule.axes.cloned());
    let typefaces =
        files.iter().map(|file| open(file, axes.as_ref().map_or(&[], |(axes, _)| axes)));
    let typefaces = typefaces.collect::<Result<Vec<_>, _>>()?;
    if let Some((axes, pattern)) = &axes {
        check_axes(axes, &typefaces[0])
            .map_err(|label| pattern.place.error("this font has no such variation", label))?;
    }
    let wanted = reader.characters(rules)?.unwrap_or_else(Characters::western);
    let available: BTreeSet<char> = typefaces.iter().flat_map(Typeface::characters).collect();
    wanted.check(&label.name, |character| available.contains(&character))?;
    let characters = available
        .iter()
        .copied()
        .filter(|&character| wanted.contains(character) && !atlas_format::is_invisible(character));
    let grids = typefaces[0].pixel_grids();
    let is_field = last(rules, |rule| rule.distance_field.cloned()).is_some();
    let default_size = if is_field { DEFAULT_FIELD_SIZE } else { default_size(&grids) };
    let sizes =
        last(rules, |rule| rule.size.cloned()).map_or(Sizes::One(default_size), |(sizes, _)| sizes);
    let filter = if is_field {
        Filter::Linear
    } else {
        last(rules, |rule| rule.filter.cloned())
            .map(|(filter, _)| filter)
            .or_else(|| defaults.filter.cloned())
            .unwrap_or_else(|| natural_filter(&grids, sizes.all()))
    };
    let mut job = BakeJob::new(
        files,
        axes.map(|(axes, _)| axes).unwrap_or_default(),
        characters.collect(),
        sizes.all(),
        rules,
        filter,
    )?;
    job.is_kerned |= defaults.always_kerns;

    let name = last(rules, |rule| rule.rename.get()).map_or(&label.name, |(name, _)| name);
    // Asking for the answers keeps them in the cache for the day that a character is added.
    context.cache.and_then(|cache| cache.get::<()>(job.answers_key()));
    let Tables { fonts, sources, has_too_many_pairs } =
        context.cached(Key::of_job(&job), |context| job.tables(&typefaces, context))?;
    let mut warnings = Vec::from_iter(has_too_many_pairs.then(pairs::exported_without_kerning));
    if job.is_shaped {
        for (typeface, file) in typefaces.iter().zip(files) {
            let warning = ink::undrawable_later(typeface, job.styles[0]);
            warnings.extend(warning.map(|warning| warning.in_file(&file.path)));
        }
    }
    for (mut font, style) in fonts.into_iter().zip(&job.styles) {
        font.glyphs = job.glyphs(*style, &font, &typefaces, &sources, context)?;
        let name = if matches!(sizes, Sizes::One(_)) {
            name.clone()
        } else {
            format!("{name}_{}", style.size)
        };
        font.label = Label { name, ..label.clone() };
        if let Some(shaping) = &mut font.shaping {
            shaping.files = files
                .iter()
                .map(|file| Ok(assets.embed(file.bytes()?)))
                .collect::<Result<_, Diagnostic>>()?;
            shaping.coverage = runs(&available);
        }
        warnings.extend(ink::blank_letters(&font, &wanted));
        assets.fonts.push(font);
    }
    Ok(warnings)
}

/// A pixel font is crisp only at the multiples of its grids.
fn default_size(grids: &[f32]) -> f32 {
    let sizes = grids.iter().map(|grid| (DEFAULT_SIZE / grid).round().max(1.0) * grid);
    let distance = |size: &f32| (size - DEFAULT_SIZE).abs();
    sizes
        .min_by(|a, b| distance(a).total_cmp(&distance(b)).then(b.total_cmp(a)))
        .unwrap_or(DEFAULT_SIZE)
}

fn natural_filter(grids: &[f32], sizes: &[f32]) -> Filter {
    let is_crisp =
        |size: &f32| grids.iter().any(|grid| (size - (size / grid).round() * grid).abs() < 0.01);
    if sizes.iter().all(is_crisp) { Filter::Nearest } else { Filter::Linear }
}

/// A distance field reads none of the settings for a look, so that each gets a warning.
fn style(size: f32, rules: &[&Rule<FontRule>]) -> GlyphStyle {
    let plain = GlyphStyle { size, color: [255; 4], outline: None, shadow: None, field: None };
    if let Some((kind, _)) = last(rules, |rule| rule.distance_field.cloned()) {
        let range = last(rules, |rule| rule.distance_range.cloned())
            .map_or((size / 4.0).round().clamp(4.0, 63.0), |(range, _)| range);
        let field =
            Field { range: (range * 4.0).round() as u8, multichannel: kind == FieldKind::Msdf };
        return GlyphStyle { field: Some(field), ..plain };
    }
    GlyphStyle {
        color: last(rules, |rule| rule.color.cloned()).map_or(plain.color, |(color, _)| color),
        outline: last(rules, |rule| rule.outline.cloned()).map(|(outline, _)| outline),
        shadow: last(rules, |rule| rule.shadow.cloned()).map(|(shadow, _)| shadow),
        ..plain
    }
}

fn open(file: &File, axes: &[(String, f32)]) -> Result<Typeface, Diagnostic> {
    let bytes = file.bytes()?;
    if bytes.starts_with(b"wOFF") || bytes.starts_with(b"wOF2") {
        let error = Diagnostic::new(WOFF).note("this is one, whatever its name says");
        return Err(error.in_file(&file.path).with_help(CONVERT_WOFF));
    }
    Typeface::new(bytes.to_vec(), axes).ok_or_else(|| {
        Diagnostic::new(
            "this is no TrueType or OpenType font with outlines and a Unicode character map",
        )
        .in_file(&file.path)
        .with_help("get the file again, or list it under `ignore` in atlas.toml")
    })
}

fn check_axes(wanted: &[(String, f32)], typeface: &Typeface) -> Result<(), String> {
    let axes = typeface.axes();
    if wanted
        .iter()
        .all(|(tag, value)| axes.iter().any(|(other, range)| tag == other && range.contains(value)))
    {
        return Ok(());
    }
    let described: Vec<String> = axes
        .iter()
        .map(|(tag, range)| format!("`{tag}` from {} to {}", range.start(), range.end()))
        .collect();
    Err(if axes.is_empty() {
        "it is not variable".to_owned()
    } else {
        format!("its axes are {}", described.join(", "))
    })
}

fn runs(characters: &BTreeSet<char>) -> Vec<[char; 2]> {
    let characters: Vec<char> = characters.iter().copied().collect();
    characters
        .chunk_by(|&a, &b| a as u32 + 1 == b as u32)
        .map(|run| [run[0], run[run.len() - 1]])
        .collect()
}

impl<'a> BakeJob<'a> {
    fn new(
        files: &'a [&'a File],
        axes: Vec<(String, f32)>,
        characters: Vec<char>,
        sizes: &[f32],
        rules: &[&Rule<FontRule>],
        filter: Filter,
    ) -> Result<Self, Diagnostic> {
        limits::check_count(characters.len(), "glyphs")?;
        let complex = characters.iter().find(|&&character| needs_shaping(character));
        let is_shaped = match (last(rules, |rule| rule.shaped.cloned()), complex) {
            (Some((false, pattern)), Some(character)) => {
                let error = pattern
                    .place
                    .error(format!("text with `{character}` cannot be set without shaping"), "");
                return Err(error.with_help("remove `shaped = false`, and switch on the feature `shaping` of `atlas2d-runtime`"));
            }
            (shaped, _) => shaped.map_or(complex.is_some(), |(shaped, _)| shaped),
        };
        let styles: Vec<GlyphStyle> = sizes.iter().map(|&size| style(size, rules)).collect();
        let GlyphStyle { outline, shadow, field, .. } = styles[0];
        let dense = field.is_none()
            && last(rules, |rule| rule.high_dpi.cloned()).is_some_and(|(dense, _)| dense);
        let sets = GlyphSets { backing: outline.is_some() || shadow.is_some(), dense };
        Ok(Self {
            files,
            axes,
            characters,
            styles,
            sets,
            filter: filter.into(),
            is_shaped,
            is_kerned: !is_shaped,
        })
    }

    /// Where the cache has the shaper's answers about pairs, which outlast a change of characters.
    fn answers_key(&self) -> Key {
        Key::of_job(&("pairs", self.files, &self.axes))
    }

    fn tables(&self, typefaces: &[Typeface], context: Context<'_>) -> Result<Tables, Diagnostic> {
        // Glyphs average well under an em square. This refuses the hopeless before any is drawn.
        let ems = |style: &GlyphStyle| {
            self.sets.all().map(|(_, density)| (style.size * density).powi(2) as u64).sum::<u64>()
        };
        context
            .budget
            .spend(self.styles.iter().map(ems).sum::<u64>() * self.characters.len() as u64)?;

        let shapers = &mut typefaces.iter().cloned().map(Shaper::new).collect::<Vec<_>>();
        let (characters, mut units): (Vec<char>, Vec<Unit>) = self
            .characters
            .iter()
            .filter_map(|&character| Some((character, Unit::of(character, shapers)?)))
            .unzip();
        let has_too_many_pairs = self.is_kerned && pairs::are_too_many(&units);
        if has_too_many_pairs && !self.is_shaped {
            return Err(pairs::too_many());
        }
        let kerning = if self.is_kerned && !has_too_many_pairs {
            pairs::relate(&mut units, typefaces, self.answers_key(), context)
        } else {
            Kerning::new()
        };
        units.push(Unit::missing(&typefaces[0]));
        let font = |&style: &GlyphStyle| Font {
            characters: characters.clone(),
            ..self.metrics(style, typefaces, &units, &kerning)
        };
        let fonts = self.styles.iter().map(font).collect();
        let source = |Unit { file, id, text, .. }| Source { file, id, text };
        Ok(Tables { fonts, sources: units.into_iter().map(source).collect(), has_too_many_pairs })
    }

    /// The font without its pictures.
    fn metrics(
        &self,
        style: GlyphStyle,
        typefaces: &[Typeface],
        units: &[Unit],
        kerning: &Kerning,
    ) -> Font {
        let advance =
            |unit: &Unit| unit.advance + typefaces[unit.file].extra_advance(unit.id, style.size);
        // A pixel font at its own size misses whole pixels only by the rounding of its units.
        let is_whole = |unit: &Unit| {
            (advance(unit) * style.size - (advance(unit) * style.size).round()).abs() < 0.05
        };
        let whole_pixels =
            self.filter == Sampling::Nearest || units[..units.len() - 1].iter().all(is_whole);
        let pixels =
            |ems: f32| if whole_pixels { (ems * style.size).round() } else { ems * style.size };
        let [base, line_height] = typefaces[0].line(style.size);
        let mut ligatures: Vec<(String, u32)> = (0..)
            .zip(units)
            .filter(|(_, unit)| unit.text.chars().count() > 1)
            .map(|(id, unit)| (unit.text.clone(), id))
            .collect();
        ligatures.sort();
        let shaping = self.is_shaped.then(|| Shaping {
            files: Vec::new(),
            axes: self.axes.clone(),
            style,
            whole_pixels,
            baked: units.iter().map(|unit| [unit.file as u32, unit.id]).collect(),
            coverage: Vec::new(),
        });
        Font {
            size: style.size,
            line_height,
            base,
            sampling: style
                .field
                .map_or(self.filter, |Field { range, .. }| Sampling::DistanceField { range }),
            sets: self.sets,
            glyphs: units
                .iter()
                .map(|unit| Glyph { advance: pixels(advance(unit)), ..Glyph::default() })
                .collect(),
            kerning: kerning
                .iter()
                .map(|&(pair, ems)| (pair, pixels(ems)))
                .filter(|&(_, amount)| amount != 0.0)
                .collect(),
            ligatures,
            fallback: Some(units.len() as u32 - 1),
            shaping,
            ..Font::default()
        }
    }

    /// The glyphs of `font` with their pictures, set after set.
    fn glyphs(
        &self,
        style: GlyphStyle,
        font: &Font,
        typefaces: &[Typeface],
        sources: &[Source],
        context: Context<'_>,
    ) -> Result<Vec<Glyph>, Diagnostic> {
        let mut glyphs = Vec::new();
        let jobs: Vec<(&Source, &Glyph)> = sources.iter().zip(&font.glyphs).collect();
        let look = Key::of_job(&(self.files, &self.axes, style));
        for (layer, density) in self.sets.all() {
            let rasterizers: Vec<_> = typefaces
                .iter()
                .map(|typeface| Rasterizer::new(typeface, style, density))
                .collect();
            let drawn = context.threads.map(&jobs, |(source, glyph)| {
                let key = Key::of((look, layer, density.to_bits(), source.file, source.id));
                let (picture, [x, y]) = context.cached(key, |context| {
                    let drawn = source.draw(&rasterizers[source.file], layer, context);
                    drawn.map_err(|error| error.in_file(&self.files[source.file].path))
                })?;
                let offset = [x as f32, y as f32 + font.base * density];
                Ok(Glyph { picture, offset, advance: glyph.advance })
            });
            glyphs.extend(drawn.into_iter().collect::<Result<Vec<_>, Diagnostic>>()?);
        }
        Ok(glyphs)
    }
}

impl Source {
    /// The picture, and its offset from the pen on the baseline.
    fn draw(
        &self,
        rasterizer: &Rasterizer,
        layer: Layer,
        context: Context<'_>,
    ) -> Result<(Picture, [i32; 2]), Diagnostic> {
        let Raster { bitmap, offset } = rasterizer.draw(self.id, layer).map_err(|reason| {
            ink::explain(reason, &format!("glyph {} (`{}`)", self.id, self.text))
        })?;
        context.budget.spend(limits::area(bitmap.size()))?;
        Ok((Picture::glyph(bitmap), offset))
    }
}
