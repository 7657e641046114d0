//! Assembles varied strips and sheets from loose frames.

use std::collections::BTreeMap;

use atlas_build::Bitmap;
use fastrand::Rng;

pub(crate) struct Strip {
    pub(crate) bitmap: Bitmap,
    pub(crate) cell: [u32; 2],
}

/// Up to `most` families among `paths`: files whose names differ only in a last number or word.
pub(crate) fn families(paths: &[String], most: usize) -> Vec<Vec<&str>> {
    let mut families = BTreeMap::<&str, Vec<&str>>::new();
    for path in paths.iter().filter(|path| !path.ends_with(".9.png")) {
        let name = path.trim_end_matches(".png");
        let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
        let before_word = name.rsplit_once('_').filter(|(_, word)| !word.contains('/'));
        let family = before_word.filter(|_| stem == name).map_or(stem, |(before, _)| before);
        families.entry(family).or_default().push(path);
    }
    let mut families: Vec<_> = families.into_values().filter(|files| files.len() > 1).collect();
    Rng::with_seed(1).shuffle(&mut families);
    families.truncate(most);
    families
}

/// A row, a column or a sheet of 2 to 12 frames, as saved or cropped to their ink, with or without padding.
pub(crate) fn assemble(family: &[&str], load: impl Fn(&str) -> Bitmap, random: &mut Rng) -> Strip {
    let count = random.usize(2..=12).max(random.usize(2..=12)).min(family.len());
    let first = random.usize(..=family.len() - count);
    let frames: Vec<Bitmap> = family[first..][..count].iter().map(|path| load(path)).collect();
    let size = [0, 1].map(|axis| frames.iter().map(|frame| frame.size()[axis]).max().unwrap());
    let frames: Vec<Bitmap> = frames.iter().map(|frame| standing(frame, size)).collect();
    let whole = [0, 0, size[0], size[1]];
    let part = if random.bool() { ink_bounds(&frames).unwrap_or(whole) } else { whole };
    let padding = [0, 0, 1, 4][random.usize(..4)];
    let cell = [part[2] + 2 * padding, part[3] + 2 * padding];
    let count = count as u32;
    let columns = match random.u32(..10) {
        0..2 => 1,
        2..5 if count >= 4 => count.div_ceil(random.u32(2..=count / 2).min(3)),
        _ => count,
    };
    let mut bitmap = Bitmap::new([cell[0] * columns, cell[1] * count.div_ceil(columns)]);
    for (index, frame) in (0..).zip(&frames) {
        let corner = [index % columns * cell[0] + padding, index / columns * cell[1] + padding];
        bitmap.copy_from(frame, part, corner);
    }
    Strip { bitmap, cell }
}

/// `frame` at the bottom centre of an image of `size`.
fn standing(frame: &Bitmap, size: [u32; 2]) -> Bitmap {
    let [width, height] = frame.size();
    let mut bitmap = Bitmap::new(size);
    bitmap.copy_from(frame, [0, 0, width, height], [(size[0] - width) / 2, size[1] - height]);
    bitmap
}

fn ink_bounds(frames: &[Bitmap]) -> Option<[u32; 4]> {
    let (mut left, mut top, mut right, mut bottom) = (u32::MAX, u32::MAX, 0, 0);
    for frame in frames {
        let width = frame.size()[0];
        for (index, _) in (0..).zip(frame.pixels()).filter(|(_, pixel)| pixel[3] > 0) {
            let (x, y) = (index % width, index / width);
            (left, top, right, bottom) =
                (left.min(x), top.min(y), right.max(x + 1), bottom.max(y + 1));
        }
    }
    (left < right).then(|| [left, top, right - left, bottom - top])
}

/// `strip` at the top left of the least image whose sides are powers of two. `None` if a side of
/// its cells is one too: a row of 32x30 would then be the very picture of a row of 32x32.
pub(crate) fn padded(Strip { bitmap: tight, cell }: Strip) -> Option<Strip> {
    let [width, height] = tight.size();
    let mut bitmap = Bitmap::new([width, height].map(u32::next_power_of_two));
    bitmap.copy_from(&tight, [0, 0, width, height], [0, 0]);
    (!cell.iter().any(|side| side.is_power_of_two())).then_some(Strip { bitmap, cell })
}
