//! Finds the pictures that can share their pixels: equal ones, and those that mirror or rotate another.
//!
//! Exact duplicates are found in a map. For the others, a fingerprint that is invariant under the
//! eight symmetries of a rectangle selects candidates, which are then compared pixel by pixel.

use std::collections::BTreeMap;

use atlas_format::Orientation;

use crate::model::picture::Picture;

/// Pictures with one fingerprint are nearly always alike. This bounds the work where they are not.
pub(crate) const MOST_COMPARISONS: usize = 16;

/// How to show a picture with the pixels of a stored one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Alias {
    /// Counts the stored pictures, in order of first appearance.
    pub(crate) stored: usize,
    /// Turns the picture into the stored one.
    pub(crate) orientation: Orientation,
}

/// One for each picture; `None` for an empty one.
pub(crate) type Aliases = Vec<Option<Alias>>;

/// Equal pixels are not enough: two pictures share their gutter too, so their sides must agree.
pub(crate) fn merge(pictures: &[&Picture], mirrored_too: bool) -> Aliases {
    let mut stored: Vec<&Picture> = Vec::new();
    let mut equal = BTreeMap::new();
    let mut by_fingerprint = BTreeMap::<u64, Vec<usize>>::new();
    let comparisons = if mirrored_too { MOST_COMPARISONS } else { 0 };
    let mut aliases = Vec::new();
    for &picture in pictures {
        if picture.is_empty() {
            aliases.push(None);
            continue;
        }
        let fingerprint = fingerprint(picture);
        let alias =
            equal.entry((fingerprint, picture.clear_sides, &picture.ink)).or_insert_with(|| {
                let alike = by_fingerprint.entry(fingerprint).or_default();
                for &index in alike.iter().rev().take(comparisons) {
                    if let Some(orientation) = relation(picture, stored[index]) {
                        return Alias { stored: index, orientation };
                    }
                }
                alike.push(stored.len());
                stored.push(picture);
                Alias { stored: stored.len() - 1, orientation: Orientation::UPRIGHT }
            });
        aliases.push(Some(*alias));
    }
    aliases
}

/// A hash of the size and of the diagonals from the four corners, which no orientation changes.
pub(crate) fn fingerprint(picture: &Picture) -> u64 {
    let [width, height] = picture.ink.size();
    let (width, height, pixels) = (width as usize, height as usize, picture.ink.pixels());
    let shorter = width.min(height);
    let value = |index: usize| u32::from_le_bytes(pixels[index]) as u64;
    let (mut hash, mut inset) = ((shorter << 16 | width.max(height)) as u64, 0);
    while inset < shorter {
        let (top, bottom, right) = (inset * width, (height - 1 - inset) * width, width - 1 - inset);
        let sum =
            value(top + inset) + value(top + right) + value(bottom + inset) + value(bottom + right);
        hash = (hash ^ sum).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        inset += 1 + shorter / 16;
    }
    hash
}

/// The orientation that turns `picture` into `other`, if there is one.
fn relation(picture: &Picture, other: &Picture) -> Option<Orientation> {
    Orientation::all().skip(1).find(|orientation| {
        picture.clear_sides.oriented(*orientation) == other.clear_sides
            && orientation.turns_into(&picture.ink, &other.ink)
    })
}
