//! An image as ink on a background, and its projection onto each axis.

use std::collections::HashSet;

use atlas_build::Bitmap;

pub(super) type Pixel = [u8; 4];

const CLEAR: Pixel = [0; 4];
/// A fainter pixel is the tail of a glow or a shadow, which may well reach the next cell.
const FAINT: u8 = 16;
/// Colours that are this far apart, summed over their channels, have nothing in common.
const UNRELATED: u32 = 96;
/// A photograph has more colours than this, even in grey.
const MOST_DRAWN_COLORS: usize = 64;

pub(super) struct Ink {
    pub(super) size: [usize; 2],
    /// The background is all zero.
    pixels: Vec<Pixel>,
    /// The columns, and the rows.
    pub(super) lines: [Vec<Line>; 2],
    /// Whether it has no background and many colours, as a photograph or a painting has.
    pub(super) is_painted: bool,
}

/// A column or a row.
#[derive(Clone, Copy, Default)]
pub(super) struct Line {
    /// Whether anything shows in it, however faintly.
    pub(super) is_visible: bool,
    /// The pixels that are not background.
    pub(super) ink: u32,
    /// Those of them that touch ink in the line before.
    pub(super) crossing: u32,
    /// The sum of each pixel's [`difference`] from the line before.
    pub(super) change: f32,
}

impl Ink {
    pub(super) fn new(bitmap: &Bitmap) -> Self {
        let [width, height] = bitmap.size().map(|side| side as usize);
        let key = color_key(bitmap);
        let mut pixels = bitmap.pixels().to_vec();
        let mut lines = [vec![Line::default(); width], vec![Line::default(); height]];
        for y in 0..height {
            for x in 0..width {
                let index = y * width + x;
                let is_visible = pixels[index][3] > 0 && Some(pixels[index]) != key;
                lines[0][x].is_visible |= is_visible;
                lines[1][y].is_visible |= is_visible;
                if !is_visible || pixels[index][3] < FAINT {
                    pixels[index] = CLEAR;
                }
                let pixel = pixels[index];
                lines[0][x].add(pixel, if x > 0 { pixels[index - 1] } else { CLEAR });
                lines[1][y].add(pixel, if y > 0 { pixels[index - width] } else { CLEAR });
            }
        }
        let is_painted = !pixels.contains(&CLEAR) && has_many_colors(&pixels);
        Self { size: [width, height], pixels, lines, is_painted }
    }

    pub(super) fn at(&self, x: usize, y: usize) -> Pixel {
        self.pixels[y * self.size[0] + x]
    }
}

impl Line {
    fn add(&mut self, pixel: Pixel, before: Pixel) {
        self.ink += u32::from(pixel[3] > 0);
        self.crossing += u32::from(pixel[3] > 0 && before[3] > 0);
        self.change += difference(pixel, before);
    }
}

/// From 0 for the same colour to 1 for unrelated ones, or for ink and background.
pub(super) fn difference(first: Pixel, second: Pixel) -> f32 {
    if first[3] == 0 || second[3] == 0 {
        return if first[3] == second[3] { 0.0 } else { 1.0 };
    }
    let channel = |index: usize| u32::from(first[index].abs_diff(second[index]));
    (channel(0) + channel(1) + channel(2) + channel(3)).min(UNRELATED) as f32 / UNRELATED as f32
}

fn has_many_colors(pixels: &[Pixel]) -> bool {
    let mut colors = HashSet::new();
    pixels.iter().any(|pixel| colors.insert(pixel) && colors.len() > MOST_DRAWN_COLORS)
}

/// The background of an opaque image: the colour of nearly all of its border.
pub(in crate::init) fn color_key(bitmap: &Bitmap) -> Option<Pixel> {
    let [width, height] = bitmap.size();
    let corner = *bitmap.pixels().first()?;
    let across = (0..width).flat_map(|x| [[x, 0], [x, height - 1]]);
    let down = (0..height).flat_map(|y| [[0, y], [width - 1, y]]);
    let same = across.chain(down).filter(|&point| bitmap.pixel(point) == corner).count();
    let is_key = same as f32 >= 0.8 * 2.0 * (width + height) as f32
        && bitmap.pixels().iter().all(|pixel| pixel[3] == 255);
    is_key.then_some(corner)
}
