//! Shapes a paragraph, and rasterises the glyphs that were not baked.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use atlas_format::{GlyphStyle, Layer, Sampling, Shaping};
use atlas_outline::{Features, Raster, Rasterizer, Segment, Shaper, Typeface};

use super::glyph_cache::{self, Key};
use super::segments;
use crate::font::directions::Directions;
use crate::font::placed::{Paragraph, Placed};
use crate::texture::lock;
use crate::texture::picture::Picture;
use crate::texture::shared::Plot;

/// A shaped glyph's id is its id in its file, with the file's index above these bits.
const FILE_SHIFT: u32 = Placed::ID_IN_FILE.count_ones();

pub(crate) struct Shaped {
    /// Tells its glyphs in the cache from those of every other font.
    id: u64,
    /// The font, and then its fallbacks.
    typefaces: Vec<Typeface>,
    shapers: Mutex<Vec<Shaper>>,
    /// From a shaped glyph's id to its index among the baked ones.
    pub(crate) baked: HashMap<u32, u32>,
    style: GlyphStyle,
    base: f32,
    sampling: Sampling,
    smooth: bool,
    whole_pixels: bool,
}

impl Shaped {
    pub(crate) fn new(
        shaping: &Shaping,
        base: f32,
        pictures: &[Picture],
        files: &[&'static [u8]],
    ) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let typeface = |&file: &u32| {
            Typeface::new(files[file as usize], &shaping.axes)
                .expect("the build has read this font")
        };
        let typefaces: Vec<Typeface> = shaping.files.iter().map(typeface).collect();
        Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            shapers: Mutex::new(typefaces.iter().cloned().map(Shaper::new).collect()),
            typefaces,
            baked: shaping
                .baked
                .iter()
                .map(|[file, id]| file << FILE_SHIFT | id)
                .zip(0..)
                .collect(),
            style: shaping.style,
            base,
            sampling: pictures.first().map_or(Sampling::Linear, |picture| picture.region.sampling),
            smooth: pictures.first().is_some_and(|picture| picture.region.smooth),
            whole_pixels: shaping.whole_pixels,
        }
    }

    /// Calls `draw` with the picture of a glyph that was not baked, unless it has none.
    pub(crate) fn with_picture(
        &self,
        id: u32,
        layer: Layer,
        density: f32,
        draw: impl FnOnce(&Picture),
    ) {
        let Some(typeface) = self.typefaces.get((id >> FILE_SHIFT) as usize) else { return };
        let rasterize = || {
            let rasterizer = Rasterizer::new(typeface, self.style, density);
            let Raster { bitmap, offset } = rasterizer.draw(id & Placed::ID_IN_FILE, layer).ok()?;
            let pivot = [-offset[0] as f32, -offset[1] as f32 - self.base * density];
            let picture = Picture::of_plot(&Plot::unbudgeted(&bitmap)?, pivot, self.sampling);
            Some(picture.restyled(|region| region.smooth = self.smooth).shrunk(density))
        };
        let key = Key { font: self.id, id, layer, is_dense: density > 1.0 };
        glyph_cache::with_picture(key, rasterize, draw);
    }

    pub(crate) fn set(
        &self,
        text: &str,
        start: usize,
        letter_spacing: f32,
        glyphs: &mut Vec<Placed>,
    ) -> Paragraph {
        let directions = Directions::resolve(text, start);
        self.set_part(text, &directions, directions.bytes.clone(), letter_spacing, glyphs);
        directions.paragraph()
    }

    /// Shapes `bytes` of a paragraph. Letters at their ends join those beyond.
    pub(crate) fn set_part(
        &self,
        text: &str,
        directions: &Directions,
        bytes: Range<usize>,
        letter_spacing: f32,
        glyphs: &mut Vec<Placed>,
    ) {
        let (start, paragraph) = (directions.bytes.start, &text[directions.bytes.clone()]);
        let level_at = |offset: usize| directions.level_at(bytes.start + offset);
        let features =
            Features { ligatures: letter_spacing == 0.0, contextual: letter_spacing == 0.0 };
        let pixels = |ems: f32| {
            if self.whole_pixels { (ems * self.style.size).round() } else { ems * self.style.size }
        };

        let shapers = &mut *lock(&self.shapers);
        for stretch in segments::divide(&text[bytes.clone()], level_at, &self.typefaces) {
            let (first, level, before) = (glyphs.len(), stretch.level, bytes.start - start);
            let range = before + stretch.bytes.start..before + stretch.bytes.end;
            let cluster = [start + range.start, start + range.end].map(|offset| offset as u32);
            let Some(file) = stretch.file else {
                let id = if &paragraph[range] == "\t" { Placed::TAB } else { Placed::BLANK };
                glyphs.push(Placed { id, cluster, x: 0.0, advance: 0.0, offset: [0.0; 2], level });
                continue;
            };
            let segment =
                Segment { script: stretch.script, right_to_left: level % 2 == 1, features };
            let extra_advance = |id| self.typefaces[file].extra_advance(id, self.style.size);
            glyphs.extend(shapers[file].shape(paragraph, range, segment).map(|glyph| Placed {
                id: (file as u32) << FILE_SHIFT | glyph.id,
                cluster: [start as u32 + glyph.cluster, cluster[1]],
                x: 0.0,
                advance: pixels(glyph.advance + extra_advance(glyph.id)),
                offset: glyph.offset.map(pixels),
                level,
            }));
            close_clusters(&mut glyphs[first..], cluster[1], letter_spacing);
        }
    }
}

/// Ends each cluster where the next starts, and adds the spacing on its right.
fn close_clusters(glyphs: &mut [Placed], mut end: u32, letter_spacing: f32) {
    for cluster in glyphs.chunk_by_mut(|first, second| first.cluster[0] == second.cluster[0]).rev()
    {
        cluster.iter_mut().for_each(|glyph| glyph.cluster[1] = end);
        let rightmost = if cluster[0].is_right_to_left() { 0 } else { cluster.len() - 1 };
        cluster[rightmost].advance += letter_spacing;
        end = cluster[0].cluster[0];
    }
}
