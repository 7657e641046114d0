//! What every importer yields. No later stage knows a file format.

use std::collections::{BTreeMap, HashMap};

use atlas_format::symbols::Value;
use atlas_format::{Borders, GlyphSets, Sampling, Shaping};
use serde::{Deserialize, Serialize};

use super::geometry::Rect;
use super::ids::{AnimationId, SpriteId};
use super::label::Label;
use super::levels::Levels;
use super::painting::Painting;
use super::picture::Picture;

/// How long a frame shows if nothing says otherwise, in microseconds.
pub(crate) const DEFAULT_DURATION: u32 = 100_000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Assets {
    pub(crate) sprites: Vec<Sprite>,
    pub(crate) fonts: Vec<Font>,
    pub(crate) animations: Vec<Animation>,
    pub(crate) grids: Vec<Grid>,
    pub(crate) slices: Vec<Slice>,
    /// The font files that are shaped at run time.
    pub(crate) files: Vec<Vec<u8>>,
    /// No job's result has any.
    #[serde(skip)]
    pub(crate) levels: Levels,
    #[serde(skip)]
    pub(crate) loose_files: Vec<LooseFile>,
    /// The files that nothing reads but their own sprites, each with a hash of its animations and slices.
    #[serde(skip)]
    pub(crate) lone_files: HashMap<String, u64>,
}

/// A file that stays out of the atlas.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LooseFile {
    pub(crate) path: String,
    /// The same, with its accents as the disk has them.
    pub(crate) spelling: String,
    /// Present if the build script has added it.
    pub(crate) bytes: Option<Vec<u8>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Sprite {
    pub(crate) label: Label,
    pub(crate) picture: Picture,
    /// In pixels from the untrimmed top-left corner.
    pub(crate) pivot: [f32; 2],
    /// Whether a setting or a sheet gave the pivot, which may then still be the corner.
    pub(crate) has_pivot: bool,
    pub(crate) sampling: Sampling,
    pub(crate) smooth: bool,
    /// Whether it may be stored in pieces. `None` if it is not, but `cut` for the atlas would do it.
    pub(crate) cut: Option<bool>,
    pub(crate) borders: Option<Borders>,
    /// Whether the number in its name is ours, and so no hint of an animation.
    pub(crate) counted: bool,
    /// Whether its file says that colours are multiplied by alpha. The import stage undoes that.
    pub(crate) premultiplied: bool,
    /// Whether it has a page of its own.
    pub(crate) standalone: bool,
    /// Present if it is standalone, and its pixels have been left in their file. Its picture then has only a size.
    pub(crate) painting: Option<Painting>,
    /// The texels in a unit of the world.
    pub(crate) density: f32,
    /// The texels in a pixel that the settings count. It is 1 but for an SVG, whose own units those are.
    pub(crate) source_pixel: f32,
    pub(crate) properties: BTreeMap<String, Value>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Font {
    pub(crate) label: Label,
    /// Pixels to the em.
    pub(crate) size: f32,
    pub(crate) line_height: f32,
    pub(crate) base: f32,
    pub(crate) sampling: Sampling,
    pub(crate) smooth: bool,
    /// In ascending order, one for each of the first glyphs.
    pub(crate) characters: Vec<char>,
    pub(crate) sets: GlyphSets,
    /// All glyphs of one set, then those of the next.
    pub(crate) glyphs: Vec<Glyph>,
    /// By the indices of two glyphs.
    pub(crate) kerning: BTreeMap<[u32; 2], f32>,
    pub(crate) ligatures: Vec<(String, u32)>,
    pub(crate) fallback: Option<u32>,
    pub(crate) shaping: Option<Shaping>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Glyph {
    pub(crate) picture: Picture,
    /// From the pen, at the top of the line, to the picture's untrimmed corner.
    pub(crate) offset: [f32; 2],
    pub(crate) advance: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Animation {
    pub(crate) label: Label,
    pub(crate) frames: Vec<Frame>,
    pub(crate) ping_pong: bool,
    /// Passes, or `None` for ever.
    pub(crate) repeat: Option<u32>,
    pub(crate) next: Option<AnimationId>,
    /// Whether it was guessed from numbers, and so must never cause an error or a warning.
    pub(crate) guessed: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Grid {
    pub(crate) label: Label,
    pub(crate) columns: u32,
    pub(crate) cells: Vec<SpriteId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Slice {
    pub(crate) label: Label,
    pub(crate) keys: Vec<SliceKey>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Frame {
    pub(crate) sprite: SpriteId,
    /// In microseconds.
    pub(crate) duration: u32,
}

/// A slice in one frame, measured from the frame's untrimmed top-left corner.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct SliceKey {
    pub(crate) sprite: SpriteId,
    pub(crate) rect: Rect<f32>,
    pub(crate) point: [f32; 2],
}

impl Assets {
    pub(crate) fn append(&mut self, mut other: Self) {
        let (sprites, animations) = (self.sprites.len() as u32, self.animations.len() as u32);
        for sprite in other.sprite_ids() {
            sprite.0 += sprites;
        }
        for next in other.animations.iter_mut().filter_map(|animation| animation.next.as_mut()) {
            next.0 += animations;
        }
        self.sprites.append(&mut other.sprites);
        self.fonts.append(&mut other.fonts);
        self.animations.append(&mut other.animations);
        self.grids.append(&mut other.grids);
        self.slices.append(&mut other.slices);
    }

    /// The index of a font file, which is kept once however many fonts use it.
    #[cfg(feature = "outline-fonts")]
    pub(crate) fn embed(&mut self, bytes: &[u8]) -> u32 {
        let index = self.files.iter().position(|file| file == bytes).unwrap_or(self.files.len());
        if index == self.files.len() {
            self.files.push(bytes.to_vec());
        }
        index as u32
    }

    /// Every reference to a sprite.
    pub(crate) fn sprite_ids(&mut self) -> impl Iterator<Item = &mut SpriteId> {
        let frames = self.animations.iter_mut().flat_map(|animation| &mut animation.frames);
        let keys = self.slices.iter_mut().flat_map(|slice| &mut slice.keys);
        let cells = self.grids.iter_mut().flat_map(|grid| &mut grid.cells);
        frames.map(|frame| &mut frame.sprite).chain(keys.map(|key| &mut key.sprite)).chain(cells)
    }

    /// The sprites, tiles, glyphs and frames.
    pub(crate) fn count(&self) -> usize {
        let glyphs = self.fonts.iter().map(|font| font.glyphs.len());
        let frames = self.animations.iter().map(|animation| animation.frames.len());
        self.sprites.len() + self.levels.tiles.len() + glyphs.chain(frames).sum::<usize>()
    }
}

impl Sprite {
    pub(crate) fn new(label: Label, picture: Picture) -> Self {
        Self {
            label,
            picture,
            pivot: [0.0; 2],
            has_pivot: false,
            sampling: Sampling::Linear,
            smooth: false,
            cut: None,
            borders: None,
            counted: false,
            premultiplied: false,
            standalone: false,
            painting: None,
            density: 1.0,
            source_pixel: 1.0,
            properties: BTreeMap::new(),
        }
    }

    /// A cell or a part of this one.
    pub(crate) fn piece(&self, label: Label, picture: Picture) -> Self {
        Self { density: self.density, source_pixel: self.source_pixel, ..Self::new(label, picture) }
    }

    /// A length of the settings, in texels.
    pub(crate) fn texels(&self, length: u32) -> u32 {
        (length as f32 * self.source_pixel).round() as u32
    }
}

impl Animation {
    /// Loops over `sprites`, showing each for `duration` microseconds.
    pub(crate) fn new(
        label: Label,
        sprites: impl IntoIterator<Item = SpriteId>,
        duration: u32,
    ) -> Self {
        let frames = sprites.into_iter().map(|sprite| Frame { sprite, duration }).collect();
        Self { label, frames, ping_pong: false, repeat: None, next: None, guessed: false }
    }
}

/// The microseconds of a frame at this rate.
pub(crate) fn duration_at(frames_per_second: f64) -> u32 {
    (1e6 / frames_per_second).round() as u32
}
