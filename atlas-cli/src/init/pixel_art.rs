//! Tells pixel art from smooth art, whose anti-aliasing leaves many colours and levels of alpha.

use std::collections::HashSet;

use atlas_build::{Asset, Bitmap};

/// Clear, opaque, and a shadow or two.
const MOST_ALPHAS: usize = 4;
const MOST_COLORS: usize = 96;
/// Enough for a fair vote.
const MOST_VOTERS: usize = 200;

/// Whether most files' first sprites are pixel art.
pub(super) fn prevails(assets: &[Asset]) -> bool {
    let mut files = HashSet::new();
    let has_vote = |asset: &&Asset| asset.trimmed_size()[0] > 0 && files.insert(asset.file.clone());
    let voters: Vec<&Asset> = assets.iter().filter(has_vote).collect();
    let sample = voters.iter().step_by(voters.len().div_ceil(MOST_VOTERS).max(1));
    let votes: Vec<bool> = sample.filter_map(|asset| is_pixel_art(&asset.bitmap())).collect();
    votes.iter().filter(|&&vote| vote).count() * 2 > votes.len()
}

/// `None` for a plain rectangle, which could be either.
fn is_pixel_art(bitmap: &Bitmap) -> Option<bool> {
    let (mut colors, mut alphas) = (HashSet::new(), HashSet::new());
    for run in bitmap.pixels().chunk_by(|a, b| a == b) {
        colors.insert(run[0]);
        alphas.insert(run[0][3]);
        if colors.len() > MOST_COLORS || alphas.len() > MOST_ALPHAS {
            return Some(false);
        }
    }
    (colors.len() > 1).then_some(true)
}
