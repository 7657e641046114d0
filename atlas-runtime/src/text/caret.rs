//! From offsets in the text to places in a layout, and back.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::graphemes;
use super::layout::Layout;
use crate::font::placed::Placed;
use crate::geometry::rect::Rect;

/// The glyphs of one grapheme or ligature, which stand side by side.
pub(crate) struct Cluster<'a> {
    pub(crate) glyphs: &'a [Placed],
    text: &'a str,
}

impl<'a> Cluster<'a> {
    pub(crate) fn bytes(&self) -> Range<usize> {
        let (first, last) = (self.glyphs[0].bytes(), self.glyphs[self.glyphs.len() - 1].bytes());
        first.start.min(last.start)..first.end.max(last.end)
    }

    /// Each offset at which a caret can stand, with its `x`, from the cluster's start to its end.
    /// The graphemes of a ligature share its width equally.
    pub(crate) fn stops(&self) -> impl Iterator<Item = (usize, f32)> + use<'a> {
        let (first, last) = (&self.glyphs[0], &self.glyphs[self.glyphs.len() - 1]);
        let (left, right, bytes) = (first.x, last.x + last.advance, self.bytes());
        let (start, end) = if first.is_right_to_left() { (right, left) } else { (left, right) };
        let letters = self.text[bytes.clone()].grapheme_indices(true);
        let count = letters.clone().count() as f32;
        let inner = letters.enumerate().map(move |(letter, (index, _))| {
            (bytes.start + index, start + (end - start) * letter as f32 / count)
        });
        inner.chain([(bytes.end, if first.is_ellipsis() { start } else { end })])
    }
}

impl Layout {
    /// Where the caret stands before the character at byte `offset`: a rectangle of no width and the
    /// height of its line, from the layout's top-left corner.
    pub fn caret(&self, offset: usize) -> Rect {
        let index = self.lines.partition_point(|line| line.bytes.start <= offset) - 1;
        let line = &self.lines[index];
        // Between two clusters, the one that starts there decides; at a change of direction they differ.
        let stops = self.clusters(&self.glyphs[line.glyphs.clone()]).flat_map(|cluster| {
            let start = cluster.bytes().start;
            cluster
                .stops()
                .filter(|&(stop, _)| stop <= offset)
                .last()
                .map(|(stop, x)| ((stop, start), x))
        });
        let x = stops.max_by_key(|&(order, _)| order).map_or(0.0, |(_, x)| x);
        [line.x + x, line.top, 0.0, self.height_of(line)].map(|length| length * self.scale).into()
    }

    /// The caret position after `offset` in the order of reading, or else the last. A letter with
    /// its accents, or an emoji of several characters, is one step.
    pub fn next_caret(&self, offset: usize) -> usize {
        graphemes::next(self.shown_text(), offset)
    }

    /// The caret position before `offset` in the order of reading, or else 0.
    pub fn previous_caret(&self, offset: usize) -> usize {
        graphemes::previous(self.shown_text(), offset)
    }

    /// The byte offset of the caret position nearest to `point`, which is measured from the layout's
    /// top-left corner.
    pub fn offset_at(&self, point: impl Into<[f32; 2]>) -> usize {
        let [x, y] = point.into().map(|along| along / self.scale);
        let index = self.lines.partition_point(|line| line.top <= y).saturating_sub(1);
        let line = &self.lines[index];
        // Where a line wraps, its end is the start of the next.
        let next_line = self.lines.get(index + 1).map(|next| next.bytes.start);
        let nearest = |a: &(usize, f32), b: &(usize, f32)| {
            (line.x + a.1 - x).abs().total_cmp(&(line.x + b.1 - x).abs())
        };
        let stops = self.clusters(&self.glyphs[line.glyphs.clone()]).flat_map(|cluster| {
            cluster.stops().filter(|&(stop, _)| Some(stop) != next_line).min_by(nearest)
        });
        stops.min_by(nearest).map_or(line.bytes.start, |(stop, _)| stop)
    }

    pub(crate) fn clusters<'a>(
        &'a self,
        glyphs: &'a [Placed],
    ) -> impl Iterator<Item = Cluster<'a>> {
        let clusters = glyphs.chunk_by(|left, right| {
            // A baked font gives a letter and its accent a cluster each.
            let (before, after) =
                if left.is_right_to_left() { (right, left) } else { (left, right) };
            left.cluster == right.cluster
                || (before.cluster[1] == after.cluster[0]
                    && !graphemes::is_boundary(&self.text, after.bytes().start))
        });
        clusters.map(|glyphs| Cluster { glyphs, text: &self.text })
    }
}
