//! Fades letters whose opacities differ.
//!
//! A *chunk* is neighbours that are equally opaque. Its picture shows what the text would be, within
//! its bounds, if the fainter chunks were absent and the others opaque; and is then faded. Fainter
//! pictures lie over stronger ones, conjointly, so each shows for the opacity that the next lacks.

use std::cmp::Reverse;
use std::mem;
use std::ops::Range;

use atlas_format::Layer;

use super::Batch;
use super::blend::Blend;
use super::letters::Posed;
use super::text_layers::{Overlap, TextLayer};
use crate::geometry::pose::Pose;
use crate::geometry::sides::Sides;
use crate::text::layout::Layout;
use crate::texture::picture::Picture;

/// The search for neighbours steps over so many chunks at a time.
const BLOCK: usize = 32;

/// The memory that it needs.
#[derive(Clone, Debug, Default)]
pub(super) struct Fader {
    chunks: Vec<Chunk>,
    /// The bounds of each [`BLOCK`] of them.
    blocks: Vec<Sides>,
    order: Vec<usize>,
}

#[derive(Clone, Debug)]
struct Chunk {
    letters: Range<usize>,
    bounds: Sides,
    opacity: u8,
    /// Counted from 1, and above that of each stronger chunk that it meets.
    height: usize,
}

impl Batch {
    pub(super) fn posed_letters(&mut self, layout: &Layout, posed: &[Posed]) {
        let cannot_fade = self.is_plain || self.list.state().blend == Blend::Replace;
        if cannot_fade || posed.chunk_by(are_alike).nth(1).is_none() {
            return posed.chunk_by(are_alike).for_each(|chunk| self.chunk(layout, chunk));
        }
        let mut fader = mem::take(&mut self.fader);
        for additive in [false, true] {
            let height = fader.stack(layout, posed, additive);
            if height <= 1 {
                fader.chunks.iter().for_each(|it| self.chunk(layout, &posed[it.letters.clone()]));
                continue;
            }
            let draw = |batch: &mut Self, picture: usize| {
                for chunk in fader.at_height(picture + 1) {
                    let others = fader.around(chunk).filter(|it| it.opacity >= chunk.opacity);
                    let letters = others.flat_map(|other| &posed[other.letters.clone()]);
                    batch.cropped(chunk.bounds, chunk.opacity, |batch| {
                        batch.layers_of(layout, letters, (u8::MAX, false));
                    });
                }
            };
            let whole = Pose { additive, ..posed[0].pose.colorless() };
            self.as_one(&whole, || true, |batch, _| batch.conjoint(0..height, &draw));
        }
        self.fader = fader;
    }

    fn chunk(&mut self, layout: &Layout, chunk: &[Posed]) {
        let overlaps = || {
            let mut overlap = Overlap::new();
            layers(layout).count() > 1
                || chunk.iter().filter_map(|posed| bounds(layout, posed)).any(|bounds| {
                    overlap.add(bounds);
                    overlap.is_found()
                })
        };
        self.as_one(&chunk[0].pose, overlaps, |batch, shared| {
            batch.layers_of(layout, chunk.iter(), fading(shared));
        });
    }

    #[inline(always)]
    fn layers_of<'a>(
        &mut self,
        layout: &Layout,
        letters: impl Iterator<Item = &'a Posed> + Clone,
        (opacity, additive): (u8, bool),
    ) {
        for layer in layers(layout) {
            for posed @ Posed { pose, .. } in letters.clone() {
                let pose = Pose { tint: pose.tint.with_alpha(opacity), additive, ..*pose };
                self.glyph(layout, layer, Posed { pose, ..*posed });
            }
        }
    }
}

impl Fader {
    /// Finds the chunks that are light, or those that are not, and returns their greatest height.
    fn stack(&mut self, layout: &Layout, posed: &[Posed], additive: bool) -> usize {
        self.chunks.clear();
        let mut end = 0;
        for chunk in posed.chunk_by(are_alike) {
            let (letters, (opacity, is_light)) = (end..end + chunk.len(), fading(&chunk[0].pose));
            end = letters.end;
            let all = chunk.iter().filter_map(|posed| bounds(layout, posed)).reduce(Sides::union);
            let all = all.filter(|_| is_light == additive);
            self.chunks.extend(all.map(|bounds| Chunk { letters, bounds, opacity, height: 0 }));
        }
        let union =
            |block: &[Chunk]| block.iter().fold(Sides::NONE, |all, it| all.union(it.bounds));
        self.blocks.clear();
        self.blocks.extend(self.chunks.chunks(BLOCK).map(union));
        self.order.clear();
        self.order.extend(0..self.chunks.len());
        // Equals take turns, so that a row of them does not climb from each to the next.
        self.order.sort_unstable_by_key(|&it| (Reverse(self.chunks[it].opacity), it % 4, it));
        for &index in &self.order {
            let below = self.around(&self.chunks[index]).map(|other| other.height).max();
            self.chunks[index].height = below.unwrap_or(0) + 1;
        }
        self.order.sort_unstable_by_key(|&index| self.chunks[index].height);
        self.order.last().map_or(0, |&highest| self.chunks[highest].height)
    }

    fn at_height(&self, height: usize) -> impl Iterator<Item = &Chunk> {
        let first = self.order.partition_point(|&index| self.chunks[index].height < height);
        let chunks = self.order[first..].iter().map(|&index| &self.chunks[index]);
        chunks.take_while(move |chunk| chunk.height == height)
    }

    /// The chunk and those that it meets, in the order of the text.
    fn around(&self, chunk: &Chunk) -> impl Iterator<Item = &Chunk> + Clone {
        let own = chunk.bounds;
        let meets = move |bounds: Sides| !bounds.intersection(own).is_empty();
        let blocks = self.chunks.chunks(BLOCK).zip(&self.blocks).filter(move |it| meets(*it.1));
        blocks.flat_map(|(block, _)| block).filter(move |other| meets(other.bounds))
    }
}

#[inline(always)]
fn layers(layout: &Layout) -> impl Iterator<Item = TextLayer> {
    TextLayer::all(&layout.style, layout.parts.faces().chain([&*layout.face]))
}

/// Its opacity, and whether it is light.
fn fading(pose: &Pose) -> (u8, bool) {
    (pose.tint.a, pose.additive)
}

fn are_alike(first: &Posed, second: &Posed) -> bool {
    fading(&first.pose) == fading(&second.pose)
}

/// Where all layers of a glyph lie in the world, unless it has no picture.
fn bounds(layout: &Layout, &Posed { pose, glyph, .. }: &Posed) -> Option<Sides> {
    let (glyph, mut sides) = (&layout.glyphs[glyph as usize], None);
    let measure = |picture: &Picture| sides = Some(picture.sides);
    if let Some((sprite, _)) = layout.parts.of(glyph).and_then(|part| part.sprite.as_ref()) {
        sprite.with_picture(measure);
    } else {
        let face = layout.face_of(glyph);
        let layer = if face.font.sets.backing { Layer::Backing } else { Layer::Fill };
        face.glyph_set(layer, 1.0).with_picture(glyph.id, measure);
    }
    let sides = sides?.union(sides?.translate(layout.style.effects.shadow.0));
    Some(sides.translate(pose.shift).bounds_after(pose.matrix).translate(pose.position))
}
