//! Fades letters whose opacities differ.
//!
//! A *chunk* is neighbours that are equally opaque, and fades as one picture. Where several are
//! translucent, they are dealt into *lanes* in which none meets another. Each layer of each lane is
//! then a picture, and those are joined so that none shows through another.

use atlas_format::Layer;

use super::Batch;
use super::blend::Blend;
use super::letters::Posed;
use super::text_layers::{Overlap, TextLayer};
use crate::geometry::pose::Pose;
use crate::geometry::sides::Sides;
use crate::text::layout::Layout;
use crate::texture::picture::Picture;

/// Chunks that are heaped higher than this share the last lane.
const LANES: usize = 16;

impl Batch {
    pub(super) fn posed_letters(&mut self, layout: &Layout, posed: &mut [Posed]) {
        let layers = || TextLayer::all(&layout.style, layout.parts.faces().chain([&*layout.face]));
        if layers().count() == 1 || self.list.state().blend != Blend::Normal {
            return self.chunks(layout, posed, |_| true, layers);
        }
        // Opaque letters need not be drawn as one, so the others can lie between their layers.
        let is_opaque = |chunk: &[Posed]| fading(&chunk[0]) == (u8::MAX, false);
        for layer in layers() {
            if layer == TextLayer::Fill {
                self.chunks(layout, posed, |chunk| !is_opaque(chunk), layers);
            }
            for chunk in posed.chunk_by(are_alike).filter(|chunk| is_opaque(chunk)) {
                self.chunk(layout, chunk, &chunk[0].pose, || [layer].into_iter());
            }
        }
    }

    /// Draws those chunks that are `wanted`.
    fn chunks<Layers: Iterator<Item = TextLayer>>(
        &mut self,
        layout: &Layout,
        posed: &mut [Posed],
        wanted: impl Fn(&[Posed]) -> bool,
        layers: impl Fn() -> Layers,
    ) {
        let has_several = posed.chunk_by(are_alike).filter(|it| wanted(it)).nth(1).is_some();
        let lanes = if has_several && self.list.state().blend != Blend::Replace {
            deal(layout, posed.chunk_by_mut(are_alike).filter(|it| wanted(it)))
        } else {
            1
        };
        let chunks = || posed.chunk_by(are_alike).filter(|it| wanted(it));
        if lanes == 1 {
            return chunks().for_each(|chunk| self.chunk(layout, chunk, &chunk[0].pose, &layers));
        }
        let additive = chunks().all(|chunk| chunk[0].pose.additive);
        let draw = |batch: &mut Self, picture: usize| {
            for chunk in chunks().filter(|chunk| usize::from(chunk[0].lane) == picture % lanes) {
                let own = Pose { additive: chunk[0].pose.additive && !additive, ..chunk[0].pose };
                batch.chunk(layout, chunk, &own, || layers().skip(picture / lanes).take(1));
            }
        };
        let whole = Pose { additive, ..posed[0].pose.colorless() };
        self.as_one(&whole, || true, |batch, _| batch.conjoint(0..lanes * layers().count(), &draw));
    }

    /// Draws some layers of a chunk with the opacity of `shared`, and as light if that is.
    fn chunk<Layers: Iterator<Item = TextLayer>>(
        &mut self,
        layout: &Layout,
        chunk: &[Posed],
        shared: &Pose,
        layers: impl Fn() -> Layers,
    ) {
        let overlaps = || {
            let mut overlap = Overlap::new();
            layers().count() > 1
                || chunk.iter().filter_map(|posed| bounds(layout, posed)).any(|bounds| {
                    overlap.add(bounds);
                    overlap.is_found()
                })
        };
        self.as_one(shared, overlaps, |batch, shared| {
            for layer in layers() {
                for posed @ Posed { pose, .. } in chunk {
                    let tint = pose.tint.with_alpha(shared.tint.a);
                    let pose = Pose { tint, additive: shared.additive, ..*pose };
                    batch.glyph(layout, layer, Posed { pose, ..*posed });
                }
            }
        });
    }
}

/// Its opacity, and whether it is light.
fn fading(posed: &Posed) -> (u8, bool) {
    (posed.pose.tint.a, posed.pose.additive)
}

fn are_alike(first: &Posed, second: &Posed) -> bool {
    fading(first) == fading(second)
}

/// Puts each chunk into the first lane that has room for it, and returns the number of lanes.
fn deal<'a>(layout: &Layout, chunks: impl Iterator<Item = &'a mut [Posed]>) -> usize {
    let (mut lanes, mut count) = ([Overlap::new(); LANES], 1);
    for chunk in chunks {
        let all = chunk.iter().filter_map(|posed| bounds(layout, posed)).reduce(Sides::union);
        let Some(all) = all else { continue };
        let has_room = |mut lane: Overlap| {
            lane.add(all);
            !lane.is_found()
        };
        let lane = lanes.into_iter().position(has_room).unwrap_or(LANES - 1);
        lanes[lane].add(all);
        (chunk[0].lane, count) = (lane as u8, count.max(lane + 1));
    }
    count
}

/// Where a glyph's largest picture lies in the world, unless it has none.
fn bounds(layout: &Layout, &Posed { pose, glyph, .. }: &Posed) -> Option<Sides> {
    let (glyph, mut bounds) = (&layout.glyphs[glyph as usize], None);
    let mut measure = |picture: &Picture| {
        let around = picture.sides.translate(pose.shift).bounds_after(pose.matrix);
        bounds = Some(around.translate(pose.position));
    };
    if let Some((sprite, _)) = layout.parts.of(glyph).and_then(|part| part.sprite) {
        measure(&sprite.picture());
    } else {
        let face = layout.face_of(glyph);
        let layer = if face.font.sets.backing { Layer::Backing } else { Layer::Fill };
        face.glyph_set(layer, 1.0).with_picture(glyph.id, measure);
    }
    bounds
}
