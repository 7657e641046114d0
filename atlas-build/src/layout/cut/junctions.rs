//! Splits pieces into quads that share whole edges.
//!
//! A rasteriser snaps each corner on its own. So where the corner of one quad lies inside the side of
//! another, at a T-junction, a turned sprite shows a crack. The split changes no stored texel.

use atlas_format::Piece;

use super::bordered::Lines;

/// The quads that draw `pieces`, which have their places in a page.
pub(in crate::layout) fn quads(pieces: &[Piece]) -> Vec<Piece> {
    let lines: Vec<Lines> = pieces.iter().map(|piece| piece.lines.map(usize::from)).collect();
    let quad = |(index, lines): (usize, Lines)| part(pieces[index], lines.map(|line| line as u16));
    split(&lines).into_iter().map(quad).collect()
}

/// Each quad, with the index of its piece. Every split is forced, so their order does not matter.
pub(super) fn split(pieces: &[Lines]) -> Vec<(usize, Lines)> {
    let mut quads: Vec<(usize, Lines)> = pieces.iter().copied().enumerate().collect();
    let mut corners = Vec::new();
    for &[left, top, right, bottom] in pieces {
        corners.extend_from_slice(&[[left, top], [right, top], [left, bottom], [right, bottom]]);
    }
    while let Some(corner) = corners.pop() {
        let Some((index, axis)) = junction(&quads, corner) else { continue };
        let (piece, mut second) = quads[index];
        (quads[index].1[axis + 2], second[axis]) = (corner[axis], corner[axis]);
        quads.insert(index + 1, (piece, second));
        // The split ends in a new corner on the opposite side.
        let (mut opposite, across) = (corner, 1 - axis);
        opposite[across] = second[across] + second[across + 2] - corner[across];
        corners.push(opposite);
    }
    quads
}

/// The quad that has a point inside a side, and the axis along which that side runs.
fn junction(quads: &[(usize, Lines)], [x, y]: [usize; 2]) -> Option<(usize, usize)> {
    let (mut index, count) = (0, quads.len());
    while index < count {
        let [left, top, right, bottom] = quads[index].1;
        if (y == top || y == bottom) && left < x && x < right {
            return Some((index, 0));
        }
        if (x == left || x == right) && top < y && y < bottom {
            return Some((index, 1));
        }
        index += 1;
    }
    None
}

/// The part of a piece within `lines`. Each part of a run shows the same line of texels.
fn part(piece: Piece, lines: [u16; 4]) -> Piece {
    let insets = [0, 1, 2, 3].map(|side| piece.lines[side].abs_diff(lines[side]));
    let (insets, mut rect) = (piece.orientation.sides(insets), piece.rect);
    for axis in 0..2 {
        if rect[axis + 2] > 1 {
            rect[axis] += insets[axis];
            rect[axis + 2] -= insets[axis] + insets[axis + 2];
        }
    }
    Piece { lines, rect, ..piece }
}
