//! Proposes the few columns and rows along which a picture may be cut.
//!
//! They are the sides of the largest *stretches*: rectangles whose columns, or whose rows, are all
//! equal. Transparent and flat areas are among those. The stretches are the maximal rectangles of
//! the map of pixels that equal their neighbour, found by the stack method for histograms.

use super::bordered::{Bordered, Lines};

/// The search takes time with the fifth power of the lines on an axis, so a picture gets as many as
/// keep that in proportion to its pixels: by the least pixels, the lines.
const MOST_LINES: [(usize, usize); 4] = [(0, 7), (2_000, 8), (5_000, 10), (15_000, 12)];

struct Stretch {
    lines: Lines,
    /// The texels that it saves, less those that the stretches already taken do.
    saving: usize,
}

/// Columns and rows in ascending order, from the first to the last. `None` if no stretch is worth
/// the `price` of a quad.
pub(super) fn propose(image: &Bordered, price: usize) -> Option<[Vec<usize>; 2]> {
    let pixels = words(image.bitmap.pixels());
    let mut stretches = find_stretches(&pixels, image.size, 0, price);
    stretches.extend(find_stretches(&pixels, image.size, 1, price));
    if stretches.is_empty() {
        return None;
    }
    let (_, most) = *MOST_LINES.iter().rfind(|(least, _)| pixels.len() >= *least)?;
    let mut proposed = image.size.map(|side| vec![0, side - 1]);
    for _ in 0..2 * most {
        let Some(best) = stretches.iter().max_by_key(|stretch| stretch.saving) else { break };
        let taken = best.lines;
        for (side, line) in taken.into_iter().enumerate() {
            let lines = &mut proposed[side % 2];
            if lines.len() < most && !lines.contains(&line) {
                lines.push(line);
            }
        }
        stretches.retain_mut(|stretch| {
            stretch.saving = stretch.saving.saturating_sub(overlap(stretch.lines, taken));
            stretch.saving * 2 >= price
        });
    }
    for lines in &mut proposed {
        lines.sort_unstable();
    }
    Some(proposed)
}

fn words(pixels: &[[u8; 4]]) -> Vec<u32> {
    let mut words = vec![0; pixels.len()];
    let (slots, count, mut index) = (&mut words[..], pixels.len(), 0);
    while index < count {
        slots[index] = u32::from_ne_bytes(pixels[index]);
        index += 1;
    }
    words
}

fn overlap(one: Lines, other: Lines) -> usize {
    let width = one[2].min(other[2]).saturating_sub(one[0].max(other[0]));
    let height = one[3].min(other[3]).saturating_sub(one[1].max(other[1]));
    width * height
}

/// The stretches that are constant along `axis`, and save at least `least`. The names are for axis 0.
fn find_stretches(pixels: &[u32], size: [usize; 2], axis: usize, least: usize) -> Vec<Stretch> {
    let (last, rows) = (size[axis] - 1, size[1 - axis]);
    let (step, stride) = if axis == 0 { (1, size[0]) } else { (size[0], 1) };
    // For how many rows each column has equalled the next, and how often this row changes before it.
    let (heights, changes) = (&mut vec![0; last + 1][..], &mut vec![0; last + 2][..]);
    // The left side and the height of the rectangles that reach this column, from the lowest up.
    let open = &mut vec![(0, 0); last + 2][..];
    let mut stretches = Vec::new();
    for y in 0..=rows {
        let (mut x, mut index, mut depth) = (0, y * stride, 0);
        while x <= last {
            let (height, mut left) = (heights[x], x);
            while open[depth].1 > height {
                let tall = open[depth].1;
                left = open[depth].0;
                depth -= 1;
                // One that this row continues is found later, when it is larger.
                let saving = (x - left) * (tall - 1);
                if saving >= least && changes[x] > changes[left] {
                    let (top, bottom) = (y - tall, y - 1);
                    let lines =
                        if axis == 0 { [left, top, x, bottom] } else { [top, left, bottom, x] };
                    stretches.push(Stretch { lines, saving });
                }
            }
            if open[depth].1 < height {
                depth += 1;
                open[depth] = (left, height);
            }
            let is_equal = y < rows && x < last && pixels[index] == pixels[index + step];
            heights[x] = if is_equal { height + 1 } else { 0 };
            changes[x + 1] = changes[x] + !is_equal as usize;
            x += 1;
            index += step;
        }
    }
    stretches
}
