//! Draws text that has halos, that overlaps as it fades, or whose letters differ: in font, size or
//! colour, or by a callback.
//!
//! Each letter is given a transform of its own, once. Then all are drawn layer by layer, so that no
//! outline cuts into a neighbour, whatever its font.

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Range;

use atlas_format::Layer;

use super::Batch;
use super::glyph::{Brush, Coat, Glyph};
use super::neighbors::Stamp;
use crate::font::face::Face;
use crate::font::placed::Placed;
use crate::geometry::transform::Transform;
use crate::text::glyphs::PlacedGlyph;
use crate::text::layout::{Layout, Line};
use crate::text::parts::Part;

/// What to do with a glyph, unless it is hidden.
pub(super) type Callback<'a> = &'a mut dyn FnMut(&PlacedGlyph) -> Option<Transform>;

/// A grapheme, a ligature or an inline sprite.
struct Letter {
    glyphs: Range<usize>,
    bytes: Range<usize>,
    /// Its middle on its baseline, measured as its glyphs are.
    pivot: [f32; 2],
    /// The scale of its span.
    scale: f32,
    /// From the pixels of its font, about the pivot, to the world.
    transform: Transform,
}

impl Letter {
    /// A glyph's `x`, in the pixels of the font and from the pivot.
    fn local_x(&self, x: f32) -> f32 {
        (x - self.pivot[0]) / self.scale
    }

    /// Where the pen stands for one of its glyphs, at the top of the font's line, likewise.
    fn origin_of(&self, glyph: &Placed, face: &Face) -> [f32; 2] {
        let y = (glyph.offset[1] - self.pivot[1]) / self.scale - face.font.base;
        [self.local_x(glyph.x + glyph.offset[0]), y]
    }

    /// The glyph that its marks stand on.
    fn base<'a>(&self, layout: &'a Layout) -> &'a Placed {
        let glyphs = layout.glyphs[self.glyphs.clone()].iter();
        glyphs.max_by(|a, b| a.advance.total_cmp(&b.advance)).expect("a letter has a glyph")
    }
}

impl Batch {
    pub(super) fn letters(
        &mut self,
        layout: &Layout,
        lines: Range<usize>,
        transform: &Transform,
        mut callback: Option<Callback<'_>>,
    ) {
        thread_local!(static SPARE: Cell<Vec<Letter>> = const { Cell::new(Vec::new()) });
        let (mut letters, mut describe) = (SPARE.take(), layout.describer());
        for line in &layout.lines[lines] {
            for (glyphs, bytes) in divide(layout, line) {
                let (first, last) = (&layout.glyphs[glyphs.start], &layout.glyphs[glyphs.end - 1]);
                let effect = match &mut callback {
                    None => Some(Transform::default()),
                    Some(callback) => {
                        let cluster = [bytes.start as u32, bytes.end as u32];
                        callback(&describe(line, &Placed { cluster, ..*first }))
                    }
                };
                let Some(effect) = effect.filter(|effect| effect.tint.a > 0) else { continue };
                // A mark may lie in the next span, and still goes with its base.
                let base = if first.is_right_to_left() { last } else { first };
                let (scale, rise) =
                    layout.parts.of(base).map_or((1.0, 0.0), |part| (part.scale, part.rise));
                let pivot = [first.x.midpoint(last.x + last.advance), -rise];
                let place = [line.x + pivot[0], layout.baseline_of(line) + pivot[1]];
                let transform = effect.scale(scale).translate(place).within(*transform);
                letters.push(Letter { glyphs, bytes, pivot, scale, transform });
            }
        }
        let is_needed = |&coat: &Coat| {
            let mut faces = layout.parts.faces().chain([&*layout.face]);
            faces.any(|face| Brush { face, density: 1.0, style: &layout.style }.has(coat))
        };
        for coat in Coat::ALL.into_iter().filter(is_needed) {
            for (index, letter) in letters.iter().enumerate() {
                let beside = [index.wrapping_sub(1), index + 1].map(|index| letters.get(index));
                self.letter(layout, letter, beside, coat);
            }
        }
        letters.clear();
        SPARE.set(letters);
    }

    /// Draws one layer of a letter, cut into upright strips where its colour changes.
    fn letter(
        &mut self,
        layout: &Layout,
        letter: &Letter,
        beside: [Option<&Letter>; 2],
        coat: Coat,
    ) {
        let (glyphs, bytes) = (&layout.glyphs[letter.glyphs.clone()], &letter.bytes);
        let outside = if glyphs[0].is_right_to_left() { f32::INFINITY } else { f32::NEG_INFINITY };
        let (mut start, mut from) = (bytes.start, outside);
        let mut strip_to = |stop: usize, to: f32| {
            if stop == bytes.end || layout.color_at(stop) != layout.color_at(start) {
                let is_cut = from.is_finite() || to.is_finite();
                let strip = is_cut.then(|| [from.min(to), from.max(to)].map(|x| letter.local_x(x)));
                let tinted = letter.transform.tint(layout.color_at(start));
                for glyph in glyphs {
                    self.strip_of_glyph(layout, (letter, beside), glyph, coat, strip, &tinted);
                }
                (start, from) = (stop, to);
            }
        };
        if bytes.len() > 1 && !layout.colors.is_empty() {
            let stops = layout.clusters(glyphs).flat_map(|cluster| cluster.stops());
            for (stop, x) in stops.filter(|(stop, _)| bytes.start < *stop && *stop < bytes.end) {
                strip_to(stop, x);
            }
        }
        strip_to(bytes.end, -outside);
    }

    fn strip_of_glyph(
        &mut self,
        layout: &Layout,
        (letter, beside): (&Letter, [Option<&Letter>; 2]),
        glyph: &Placed,
        coat: Coat,
        strip: Option<[f32; 2]>,
        transform: &Transform,
    ) {
        if let Some(Part { sprite: Some((sprite, [_, height])), .. }) = layout.parts.of(glyph) {
            if coat == Coat::Fill {
                let picture = &*sprite.picture();
                let [x, y] = picture.region.pivot;
                let pen = [x + letter.local_x(glyph.x), y - height];
                self.stamp(
                    &Stamp { picture: Cow::Borrowed(picture), pen, transform: *transform },
                    None,
                );
            }
            return;
        }
        let own = self.glyph_of(layout, letter, glyph, *transform);
        if !own.brush.has(coat) {
            return;
        }
        let fellow = |letter: &Letter| {
            let tinted = letter.transform.tint(layout.color_at(letter.bytes.start));
            let other = self.glyph_of(layout, letter, letter.base(layout), tinted);
            let look = |it: Glyph<'_>| (it.transform.tint.a, it.brush.has(Coat::Backing));
            (look(other) == look(own)).then_some(other)
        };
        let beside = if transform.tint.a == u8::MAX || !own.brush.overlaps() {
            [None; 2]
        } else if std::ptr::eq(glyph, letter.base(layout)) {
            beside.map(|other| fellow(other?))
        } else {
            [None, fellow(letter)]
        };
        self.glyph(&own, coat, beside.each_ref().map(Option::as_ref), strip);
    }

    fn glyph_of<'a>(
        &self,
        layout: &'a Layout,
        letter: &Letter,
        glyph: &Placed,
        transform: Transform,
    ) -> Glyph<'a> {
        let face = layout.face_of(glyph);
        let density = face.density(self.screen_scale(&transform));
        let brush = Brush { face, density, style: &layout.style };
        Glyph { brush, id: glyph.id, pen: letter.origin_of(glyph, face), transform }
    }
}

/// The glyphs and the bytes of each letter of a line.
fn divide(layout: &Layout, line: &Line) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    let (mut first, mut end, mut start) = (line.glyphs.start, line.glyphs.start, usize::MAX);
    layout.clusters(&layout.glyphs[line.glyphs.clone()]).filter_map(move |cluster| {
        end += cluster.glyphs.len();
        start = start.min(cluster.bytes().start);
        if cluster.glyphs.iter().all(|glyph| is_spacer(layout, glyph)) {
            return None;
        }
        let letter = (first..end, start..cluster.bytes().end);
        (first, start) = (end, usize::MAX);
        Some(letter)
    })
}

/// Fira Code and its kind set a ligature as blank spacers and one glyph that reaches back.
fn is_spacer(layout: &Layout, glyph: &Placed) -> bool {
    let face = layout.face_of(glyph);
    let is_visible = layout.text[glyph.bytes()].starts_with(|first: char| first.is_ascii_graphic());
    if face.font.shaping.is_none() || glyph.is_right_to_left() || !is_visible {
        return false;
    }
    let mut has_ink = false;
    face.glyph_set(Layer::Fill, 1.0).with_picture(glyph.id, |_| has_ink = true);
    !has_ink
}
