//! Turns outlines into pixels, unhinted, with zeno.

use atlas_format::{Bitmap, GlyphStyle, Layer, over};
use skrifa::ScalerFont;
use zeno::{Command, Fill, Join, Mask, Placement, Stroke, Style};

use crate::artwork::{Shape, Undrawable};
use crate::typeface::Typeface;
use crate::{field, overlap};

/// No sound glyph reaches this many ems from its origin, and a corrupt one must not fill the memory.
const REACH: f32 = 16.0;
/// Nor this many pixels.
const REACH_IN_PIXELS: f32 = 4096.0;
const FILL: Style<'_> = Style::Fill(Fill::NonZero);

/// One layer of a glyph, within a transparent margin.
#[derive(Clone, Debug, Default)]
pub struct Raster {
    /// Of no size if there is nothing to see.
    pub bitmap: Bitmap,
    /// From the pen, on the baseline, to the bitmap's top-left corner.
    pub offset: [i32; 2],
}

/// Draws the glyphs of one typeface in one style.
pub struct Rasterizer {
    typeface: Typeface,
    scaler: ScalerFont,
    style: GlyphStyle,
    density: f32,
}

/// Coverage, to be painted in one colour.
struct Coat {
    coverage: Vec<u8>,
    place: Placement,
    color: [u8; 4],
}

impl Rasterizer {
    /// With a `density` of 2, there are two pixels for each one of `style`.
    pub fn new(typeface: &Typeface, style: GlyphStyle, density: f32) -> Self {
        Self {
            typeface: typeface.clone(),
            scaler: ScalerFont::unhinted(typeface.font.clone(), Some(style.size * density)),
            style,
            density,
        }
    }

    /// Whether there is anything to keep a glyph from being drawn, without drawing it.
    pub fn check(&self, glyph: u32) -> Result<(), Undrawable> {
        self.typeface.shapes(&self.scaler, glyph, self.style).map(drop)
    }

    /// One layer of a glyph.
    pub fn draw(&self, glyph: u32, layer: Layer) -> Result<Raster, Undrawable> {
        let mut shapes = self.typeface.shapes(&self.scaler, glyph, self.style)?;
        for Shape { path, .. } in &mut shapes {
            path.snap_to_pixels();
            if path.reach > (self.style.size * self.density * REACH).min(REACH_IN_PIXELS) {
                return Err(Undrawable::Corrupt);
            }
        }
        if shapes.is_empty() {
            return Ok(Raster::default());
        }
        if let Some(kind) = self.style.field {
            let outline = Vec::from_iter(shapes.into_iter().flat_map(|shape| shape.path.commands));
            let (bitmap, offset) =
                field::draw(&outline, kind, self.style.size).ok_or(Undrawable::Corrupt)?;
            return Ok(Raster { bitmap, offset });
        }
        let mut coats = Vec::new();
        if layer == Layer::Backing {
            let GlyphStyle { outline, shadow, .. } = self.style;
            coats.extend(shadow.and_then(|it| self.silhouette(&shapes, it.offset, it.color)));
            coats.extend(outline.and_then(|it| self.silhouette(&shapes, [0.0; 2], it.color)));
        } else {
            for Shape { path, color } in shapes {
                let outline = overlap::remove(&path.commands).unwrap_or(path.commands);
                coats.push(self.coat(&outline, FILL, [0.0; 2], color));
            }
        }
        Ok(paint(&coats))
    }

    /// The shapes with the line around them, in one colour.
    fn silhouette(&self, shapes: &[Shape], offset: [f32; 2], color: [u8; 4]) -> Option<Coat> {
        let stroke = self.style.outline.map(|outline| {
            Style::Stroke(*Stroke::new(2.0 * outline.width * self.density).join(Join::Round))
        });
        let mut coats = Vec::new();
        for Shape { path, .. } in shapes {
            let merged = overlap::remove(&path.commands);
            coats.push(self.coat(merged.as_ref().unwrap_or(&path.commands), FILL, offset, color));
            let Some(stroke) = stroke else { continue };
            if merged.is_none() && !self.typeface.is_bitmap {
                coats.push(self.coat(&path.commands, stroke, offset, color));
                continue;
            }
            // The lines around contours that meet overlap too.
            let mut line = Vec::new();
            zeno::apply(&path.commands, stroke, None, &mut line);
            coats.push(self.coat(&overlap::remove(&line).unwrap_or(line), FILL, offset, color));
        }
        coats.into_iter().reduce(Coat::union)
    }

    fn coat(
        &self,
        outline: &[Command],
        style: Style<'_>,
        [x, y]: [f32; 2],
        color: [u8; 4],
    ) -> Coat {
        let offset = zeno::Transform::translation(x * self.density, y * self.density);
        let (coverage, place) = Mask::new(outline).style(style).transform(Some(offset)).render();
        Coat { coverage, place, color }
    }
}

impl Coat {
    fn at(&self, x: i32, y: i32) -> u8 {
        let Placement { left, top, width, height } = self.place;
        let (x, y) = ((x - left) as u32, (y - top) as u32);
        if x < width && y < height { self.coverage[(y * width + x) as usize] } else { 0 }
    }

    fn color_at(&self, x: i32, y: i32) -> [u8; 4] {
        let [red, green, blue, alpha] = self.color;
        [red, green, blue, ((alpha as u32 * self.at(x, y) as u32 + 127) / 255) as u8]
    }

    fn union(self, other: Self) -> Self {
        let place @ Placement { left, top, width, height } = around([self.place, other.place]);
        let points = (top..top + height as i32)
            .flat_map(|y| (left..left + width as i32).map(move |x| (x, y)));
        Self {
            coverage: points.map(|(x, y)| self.at(x, y).saturating_add(other.at(x, y))).collect(),
            place,
            color: self.color,
        }
    }
}

/// What covers all `places`, and one more pixel on each side.
fn around(places: impl IntoIterator<Item = Placement>) -> Placement {
    let sides = places.into_iter().map(|place| {
        [place.left, place.top, place.left + place.width as i32, place.top + place.height as i32]
    });
    let [left, top, right, bottom] = sides
        .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
        .unwrap_or_default();
    Placement {
        left: left - 1,
        top: top - 1,
        width: (right - left + 2) as u32,
        height: (bottom - top + 2) as u32,
    }
}

/// Paints each coat over those before it.
fn paint(coats: &[Coat]) -> Raster {
    let Placement { left, top, width, height } = around(coats.iter().map(|coat| coat.place));
    let bitmap = Bitmap::from_fn([width, height], |[x, y]| {
        coats
            .iter()
            .fold([0; 4], |below, coat| over(coat.color_at(left + x as i32, top + y as i32), below))
    });
    Raster { bitmap, offset: [left, top] }
}
