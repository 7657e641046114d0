//! From offsets in the text to places in a layout, and back.

use super::layout::Layout;
use crate::font::placed::Placed;
use crate::geometry::rect::Rect;

/// The glyphs of one cluster, which stand side by side.
pub(crate) struct Cluster<'a> {
    pub(crate) glyphs: &'a [Placed],
    text: &'a str,
}

impl<'a> Cluster<'a> {
    /// Each offset at which a caret can stand, with its `x`, from the cluster's start to its end.
    /// The letters of a ligature share its width equally.
    pub(crate) fn stops(&self) -> impl Iterator<Item = (usize, f32)> + use<'a> {
        let (first, last) = (&self.glyphs[0], &self.glyphs[self.glyphs.len() - 1]);
        let (left, right, bytes) = (first.x, last.x + last.advance, first.bytes());
        let (start, end) = if first.is_right_to_left() { (right, left) } else { (left, right) };
        let letters = self.text[bytes.clone()]
            .char_indices()
            .filter(|&(index, character)| index == 0 || stands_alone(character));
        let count = letters.clone().count() as f32;
        let inner = letters.enumerate().map(move |(letter, (index, _))| {
            (bytes.start + index, start + (end - start) * letter as f32 / count)
        });
        inner.chain([(bytes.end, end)])
    }
}

/// Whether a character inside a cluster is a letter of its own, and no mark or part of a syllable:
/// Latin, Greek, Cyrillic and Armenian, and the letters of Arabic.
fn stands_alone(character: char) -> bool {
    matches!(character, ..'\u{300}' | '\u{370}'..'\u{483}' | '\u{48a}'..'\u{590}' | '\u{621}'..='\u{64a}')
}

impl Layout {
    /// Where the caret stands before the character at byte `offset`: a rectangle of no width and the
    /// height of a line, from the layout's top-left corner.
    pub fn caret(&self, offset: usize) -> Rect {
        let index = self.lines.partition_point(|line| line.bytes.start <= offset) - 1;
        let line = &self.lines[index];
        // Between two clusters, the one that starts there decides; at a change of direction they differ.
        let stops = self.clusters(&self.glyphs[line.glyphs.clone()]).flat_map(|cluster| {
            let start = cluster.glyphs[0].cluster[0];
            cluster
                .stops()
                .filter(|&(stop, _)| stop <= offset)
                .last()
                .map(|(stop, x)| ((stop, start), x))
        });
        let x = stops.max_by_key(|&(order, _)| order).map_or(0.0, |(_, x)| x);
        Rect::new(line.x + x, self.line_top(index), 0.0, self.line_height())
    }

    /// The byte offset of the caret position nearest to `point`, which is measured from the layout's
    /// top-left corner.
    pub fn offset_at(&self, point: impl Into<[f32; 2]>) -> usize {
        let [x, y] = point.into();
        let index = ((y / self.line_pitch()) as usize).min(self.lines.len() - 1);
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
        let clusters = glyphs.chunk_by(|first, second| first.cluster == second.cluster);
        clusters.map(|glyphs| Cluster { glyphs, text: &self.text })
    }
}
