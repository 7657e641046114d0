//! Turns characters into positioned glyphs, with harfrust.

use std::ops::Range;

use harfrust::{Buffer, Direction, Feature, Script, ShapeOptions, ShapePlan, ShaperFont, Tag};

use crate::typeface::Typeface;

/// Which of the features that are on by default to leave on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Features {
    /// `liga`: fi, fl and their like.
    pub ligatures: bool,
    /// `calt` and `clig`: glyphs that depend on their neighbours.
    pub contextual: bool,
}

/// What a stretch of text must agree in, to be shaped in one go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    /// `None` if no character has one.
    pub script: Option<Script>,
    /// The direction.
    pub right_to_left: bool,
    /// The features.
    pub features: Features,
}

/// One glyph of shaped text. Lengths are in ems.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShapedGlyph {
    /// Its id in the font.
    pub id: u32,
    /// Where in the text its cluster starts, in bytes.
    pub cluster: u32,
    /// How far it moves the pen.
    pub advance: f32,
    /// Where it lies from the pen, with y down.
    pub offset: [f32; 2],
}

/// Shapes with one typeface, and keeps its plans and its memory between calls.
pub struct Shaper {
    typeface: Typeface,
    buffer: Buffer,
    plans: Vec<(Segment, ShapePlan)>,
}

impl Shaper {
    /// A shaper for `typeface`.
    pub fn new(typeface: Typeface) -> Self {
        Self { typeface, buffer: Buffer::new(), plans: Vec::new() }
    }

    /// The typeface.
    pub fn typeface(&self) -> &Typeface {
        &self.typeface
    }

    /// The glyphs of `text[range]`, in the order of the text. What lies around it decides how
    /// letters at its ends join.
    pub fn shape(
        &mut self,
        text: &str,
        range: Range<usize>,
        segment: Segment,
    ) -> impl Iterator<Item = ShapedGlyph> {
        let Self { typeface, buffer, plans } = self;
        let direction =
            if segment.right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        let plan = plans.iter().position(|(planned, _)| *planned == segment).unwrap_or_else(|| {
            plans.push((
                segment,
                ShapePlan::new(
                    &typeface.font,
                    direction,
                    segment.script,
                    None,
                    &segment.features.list(),
                ),
            ));
            plans.len() - 1
        });

        buffer.clear();
        for (index, character) in text[range.clone()].char_indices() {
            buffer.push(character.into(), (range.start + index) as u32);
        }
        buffer.set_pre_context(&text[..range.start]);
        buffer.set_post_context(&text[range.end..]);
        buffer.set_direction(direction);
        buffer.set_script(segment.script);
        let features = segment.features.list();
        let options = ShapeOptions::new().plan(Some(&plans[plan].1)).features(&features);
        // Only a font whose rules never end can fail here.
        if harfrust::shape(&ShaperFont::new(&typeface.font), buffer, options).is_err() {
            buffer.clear();
        } else if segment.right_to_left {
            buffer.reverse();
        }

        let units = typeface.units_per_em();
        buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(move |(info, position)| {
            ShapedGlyph {
                id: info.glyph_id,
                cluster: info.cluster,
                advance: position.x_advance as f32 / units,
                offset: [position.x_offset as f32 / units, -position.y_offset as f32 / units],
            }
        })
    }
}

impl Features {
    fn list(self) -> [Feature; 3] {
        let switches =
            [(b"liga", self.ligatures), (b"calt", self.contextual), (b"clig", self.contextual)];
        // Switching off a feature that no font has leaves the real one as the script wants it.
        switches.map(|(tag, on)| Feature::new(Tag::new(if on { b"none" } else { tag }), 0, ..))
    }
}
