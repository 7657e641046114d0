//! A font's tables, arranged for quick look-up, and the setting of text by them.

use std::ops::Range;

use atlas_format::{self as format, GlyphSets, Layer};

use super::composition::{is_accent, set_composed};
use super::directions::Directions;
use super::placed::{Paragraph, Placed, ends_paragraph};
#[cfg(feature = "shaping")]
use super::shaping::shaped::Shaped;
use crate::texture::picture::Picture;

/// Glyphs are in the order of their characters, so the first ones include all of ASCII. Their
/// kerning is kept as a square table.
const COMMON: usize = 128;

/// What a character stands for. Its id is [`Placed::BLANK`] if it has no picture.
#[derive(Clone, Copy)]
struct Entry {
    id: u32,
    advance: f32,
    starts_ligature: bool,
}

/// What to do at an accent that may be part of a composed letter.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Accents {
    Stop,
    Set,
}

pub(crate) struct Face {
    pub(crate) font: format::Font,
    /// By set, and within that by id.
    pub(crate) pictures: Vec<Picture>,
    /// By ASCII code.
    ascii: Vec<Entry>,
    common_kerning: Vec<f32>,
    pub(crate) space: f32,
    /// How far ink may lie above or below the top of its line.
    pub(crate) reach: f32,
    #[cfg(feature = "shaping")]
    shaped: Option<Shaped>,
}

/// One layer of a font at one density.
#[derive(Clone, Copy)]
pub(crate) struct GlyphSet<'a> {
    /// By id.
    baked: &'a [Picture],
    #[cfg(feature = "shaping")]
    shaped: Option<(&'a Shaped, Layer, f32)>,
}

impl GlyphSet<'_> {
    /// Calls `draw` with the picture of a glyph, if that shows anything.
    #[inline(always)]
    pub(crate) fn with_picture(&self, id: u32, draw: impl FnOnce(&Picture)) {
        #[cfg(feature = "shaping")]
        let id = match self.shaped {
            None => id,
            Some((shaped, layer, density)) => match shaped.baked.get(&id) {
                Some(&baked) => baked,
                None => {
                    return crate::hint::out_of_line(move || {
                        shaped.with_picture(id, layer, density, draw);
                    });
                }
            },
        };
        if let Some(picture) = self.baked.get(id as usize).filter(|picture| picture.visible) {
            draw(picture);
        }
    }
}

impl Face {
    pub(crate) fn new(
        font: format::Font,
        pictures: &[Picture],
        #[cfg_attr(not(feature = "shaping"), expect(unused, reason = "only shaping reads fonts"))]
        files: &[&'static [u8]],
    ) -> Self {
        let densities = font
            .sets
            .all()
            .flat_map(|(_, density)| std::iter::repeat_n(density, font.advances.len()));
        let pictures: Vec<Picture> = pictures[font.first_region as usize..]
            .iter()
            .zip(densities)
            .map(|(picture, density)| picture.clone().shrunk(density))
            .collect();
        let reach = pictures.iter().fold(3.0 * font.line_height, |reach, picture| {
            reach.max(-picture.sides.start[1]).max(picture.sides.end[1])
        });
        let mut common_kerning =
            vec![0.0; if font.kerning.is_empty() { 0 } else { COMMON * COMMON }];
        for kerning in
            font.kerning.iter().filter(|kerning| kerning.pair.iter().all(|&id| id < COMMON as u32))
        {
            common_kerning[kerning.pair[0] as usize * COMMON + kerning.pair[1] as usize] =
                kerning.amount;
        }
        let space = font
            .characters
            .binary_search(&' ')
            .map_or((font.line_height / 4.0).round(), |id| font.advances[id]);
        let mut face = Self {
            #[cfg(feature = "shaping")]
            shaped: font
                .shaping
                .as_ref()
                .map(|shaping| Shaped::new(shaping, font.base, &pictures, files)),
            font,
            pictures,
            ascii: Vec::new(),
            common_kerning,
            space,
            reach,
        };
        face.ascii = ('\0'..='\x7f').map(|character| face.look_up(character)).collect();
        face
    }

    #[inline]
    pub(crate) fn glyph_set(&self, layer: Layer, density: f32) -> GlyphSet<'_> {
        let (set, count) = (self.font.sets.index(layer, density), self.font.advances.len());
        GlyphSet {
            baked: &self.pictures[set * count..][..count],
            #[cfg(feature = "shaping")]
            shaped: self.shaped.as_ref().map(|shaped| (shaped, layer, density)),
        }
    }

    /// The density to draw at, when each pixel of text covers `scale` pixels of the screen.
    #[inline(always)]
    pub(crate) fn density(&self, scale: impl FnOnce() -> f32) -> f32 {
        if self.font.sets.dense && scale() > 1.01 { GlyphSets::DENSITY } else { 1.0 }
    }

    /// Adds the glyphs of the paragraph at `start`, in the order of the text and each after the last.
    #[inline]
    pub(crate) fn set(
        &self,
        text: &str,
        start: usize,
        letter_spacing: f32,
        glyphs: &mut Vec<Placed>,
    ) -> Paragraph {
        #[cfg(feature = "shaping")]
        if let Some(shaped) = &self.shaped {
            return shaped.set(text, start, letter_spacing, glyphs);
        }
        let first = glyphs.len();
        // Accents are rare, so text is set as it stands until one turns up.
        self.set_letters(text, start, letter_spacing, glyphs, Accents::Stop).unwrap_or_else(|| {
            glyphs.truncate(first);
            set_composed(&self.font, text, start, glyphs, |composed, glyphs| {
                self.set_letters(composed, 0, letter_spacing, glyphs, Accents::Set)
                    .expect("it does not stop")
            })
        })
    }

    #[inline]
    fn set_letters(
        &self,
        text: &str,
        start: usize,
        letter_spacing: f32,
        glyphs: &mut Vec<Placed>,
        accents: Accents,
    ) -> Option<Paragraph> {
        let mut paragraph = Paragraph { end: start, needs_placing: false, right_to_left: false };
        let (mut pen, mut previous) = (0.0, Placed::BLANK);
        while let Some(&byte) = text.as_bytes().get(paragraph.end) {
            let start = paragraph.end;
            let (mut entry, mut length) = match self.ascii.get(usize::from(byte)) {
                Some(entry) if byte >= b' ' => (*entry, 1),
                _ => match text[start..]
                    .chars()
                    .next()
                    .filter(|&character| !ends_paragraph(character))
                {
                    Some(character)
                        if accents == Accents::Stop && is_accent(&self.font, character) =>
                    {
                        return None;
                    }
                    Some(character) => (self.look_up(character), character.len_utf8()),
                    None => break,
                },
            };
            if entry.starts_ligature && letter_spacing == 0.0 {
                (entry, length) = self.ligature(&text[start..]).unwrap_or((entry, length));
            }
            let kerning = self.kerning(previous, entry.id);
            if kerning != 0.0
                && let Some(last) = glyphs.last_mut()
            {
                last.advance += kerning;
            }
            let advance = if entry.advance == 0.0 { 0.0 } else { entry.advance + letter_spacing };
            paragraph.end += length;
            paragraph.needs_placing |= byte == b'\t';
            let cluster = [start as u32, paragraph.end as u32];
            glyphs.push(Placed {
                id: entry.id,
                cluster,
                x: pen + kerning,
                advance,
                offset: [0.0; 2],
                level: 0,
            });
            (pen, previous) = (pen + (kerning + advance), entry.id);
        }
        Some(paragraph)
    }

    /// Adds the glyphs of `bytes` of a paragraph, in the order of the text and not yet placed.
    pub(crate) fn set_part(
        &self,
        text: &str,
        directions: &Directions,
        bytes: Range<usize>,
        letter_spacing: f32,
        glyphs: &mut Vec<Placed>,
    ) {
        #[cfg(feature = "shaping")]
        if let Some(shaped) = &self.shaped {
            return shaped.set_part(text, directions, bytes, letter_spacing, glyphs);
        }
        let first = glyphs.len();
        self.set(&text[..bytes.end], bytes.start, letter_spacing, glyphs);
        for glyph in &mut glyphs[first..] {
            glyph.level = directions.level_at(glyph.bytes().start);
        }
    }

    fn look_up(&self, character: char) -> Entry {
        let blank = |id, advance| Entry { id, advance, starts_ligature: false };
        let id = match (character, self.font.characters.binary_search(&character)) {
            ('\t', _) => return blank(Placed::TAB, 0.0),
            _ if format::is_invisible(character) => return blank(Placed::BLANK, 0.0),
            (_, Ok(id)) => id as u32,
            _ if character.is_whitespace() => return blank(Placed::BLANK, self.space),
            _ => match self.font.fallback {
                Some(id) => id,
                None => return blank(Placed::BLANK, 0.0),
            },
        };
        let starts_ligature = self.ligatures_of(character).next().is_some();
        Entry { id, advance: self.font.advances[id as usize], starts_ligature }
    }

    fn ligatures_of(&self, first: char) -> impl Iterator<Item = &(String, u32)> {
        let start =
            self.font.ligatures.partition_point(|(text, _)| text.chars().next() < Some(first));
        self.font.ligatures[start..].iter().take_while(move |(text, _)| text.starts_with(first))
    }

    /// The longest ligature that `text` starts with, and its length in bytes.
    #[inline(never)]
    fn ligature(&self, text: &str) -> Option<(Entry, usize)> {
        let (found, id) = self
            .ligatures_of(text.chars().next()?)
            .filter(|(ligature, _)| text.starts_with(ligature))
            .last()?;
        Some((
            Entry { id: *id, advance: self.font.advances[*id as usize], starts_ligature: false },
            found.len(),
        ))
    }

    #[inline]
    fn kerning(&self, first: u32, second: u32) -> f32 {
        if (first | second) < COMMON as u32 {
            return self
                .common_kerning
                .get(first as usize * COMMON + second as usize)
                .copied()
                .unwrap_or(0.0);
        } else if first >= Placed::TAB {
            return 0.0;
        }
        let found =
            self.font.kerning.binary_search_by_key(&[first, second], |kerning| kerning.pair);
        found.map_or(0.0, |index| self.font.kerning[index].amount)
    }
}

impl std::fmt::Debug for Face {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Face({:?})", self.font.name)
    }
}
