//! Turns outlines into pixels, unhinted, with zeno.

use atlas_format::{Bitmap, GlyphStyle, Layer, over};
use skrifa::ScalerFont;
use zeno::{Fill, Join, Mask, Placement, Stroke, Style};

use crate::field;
use crate::path::Path;
use crate::typeface::Typeface;

/// No sound glyph reaches this many ems from its origin, and a corrupt one must not fill the memory.
const REACH: f32 = 16.0;
/// Nor this many pixels.
const REACH_IN_PIXELS: f32 = 4096.0;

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
            scaler: ScalerFont::unhinted(typeface.0.clone(), Some(style.size * density)),
            style,
            density,
        }
    }

    /// `None` if the glyph's outline is corrupt.
    pub fn draw(&self, glyph: u32, layer: Layer) -> Option<Raster> {
        let mut path = Path::of(&self.scaler, glyph)?;
        path.snap_to_pixels();
        if path.reach > (self.style.size * self.density * REACH).min(REACH_IN_PIXELS) {
            return None;
        }
        if let Some(kind) = self.style.field {
            let (bitmap, offset) = field::draw(&path, kind, self.style.size)?;
            return Some(Raster { bitmap, offset });
        }
        let coat = |style: Style<'_>, offset: [f32; 2], color| {
            let offset =
                zeno::Transform::translation(offset[0] * self.density, offset[1] * self.density);
            let (coverage, place) =
                Mask::new(&path.commands).style(style).transform(Some(offset)).render();
            Coat { coverage, place, color }
        };
        let GlyphStyle { color, outline, shadow, .. } = self.style;
        let silhouette = |offset, color| {
            let stroke = outline.map(|outline| {
                Style::Stroke(*Stroke::new(2.0 * outline.width * self.density).join(Join::Round))
            });
            [Style::Fill(Fill::NonZero)]
                .into_iter()
                .chain(stroke)
                .map(move |style| coat(style, offset, color))
                .reduce(Coat::union)
        };
        let coats: Vec<Coat> = match layer {
            _ if path.commands.is_empty() => return Some(Raster::default()),
            Layer::Fill => vec![coat(Style::Fill(Fill::NonZero), [0.0; 2], color)],
            Layer::Backing | Layer::Cutout => {
                let shadow = shadow.and_then(|shadow| silhouette(shadow.offset, shadow.color));
                let outline = outline.and_then(|outline| silhouette([0.0; 2], outline.color));
                let letter = (layer == Layer::Cutout)
                    .then(|| coat(Style::Fill(Fill::NonZero), [0.0; 2], [0, 0, 0, color[3]]));
                [shadow, outline, letter].into_iter().flatten().collect()
            }
        };
        Some(paint(&coats))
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
