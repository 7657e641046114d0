//! Split Grid, which exports each cell of each frame as a frame of the sheet.

use serde::Serialize;

use crate::import::sheet::Frame;
use crate::model::assets::{self, Animation, Assets, Grid, Sprite};
use crate::model::ids::SpriteId;
use crate::model::picture::Picture;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits;

/// The frames of the sheet that make one frame of a timeline.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Cells {
    pub(super) first: usize,
    pub(super) count: usize,
    columns: usize,
}

/// Without Split Grid, each frame is a single cell.
///
/// With it, an offset is the cell's place in the canvas, and is cleared here. A frame that lost
/// nothing to trimming could have no other.
pub(super) fn gather(frames: &mut [Frame]) -> Vec<Cells> {
    let is_split = frames.iter().all(|frame| frame.rect[2..] == frame.size)
        && frames.iter().any(|frame| frame.offset != [0.0; 2]);
    let origin = frames.first().map(|frame| frame.offset);
    let (mut gathered, mut first) = (Vec::new(), 0);
    for cells in frames.chunk_by(|_, next| is_split && Some(next.offset) != origin) {
        let steps = cells.windows(2).take_while(|pair| pair[0].offset[0] < pair[1].offset[0]);
        gathered.push(Cells { first, count: cells.len(), columns: steps.count() + 1 });
        first += cells.len();
    }
    for frame in frames.iter_mut().filter(|_| is_split) {
        frame.offset = [0.0; 2];
    }
    gathered
}

impl Cells {
    /// Makes a grid of each sprite of `whole`, and an animation of each cell, as the setting `grid`
    /// does. `pictures` holds the cells of each sprite in turn.
    pub(super) fn split(self, whole: Assets, pictures: Vec<Picture>) -> Result<Assets, Diagnostic> {
        limits::check_total(whole.count().saturating_mul(self.count))?;
        let id = |frame: usize, cell: usize| SpriteId::new(frame * self.count + cell);
        let mut assets = Assets::default();
        for (index, picture) in pictures.into_iter().enumerate() {
            let label = whole.sprites[index / self.count].label.cell(index % self.count);
            assets.sprites.push(Sprite { counted: true, ..Sprite::new(label, picture) });
        }
        for (frame, Sprite { label, .. }) in whole.sprites.into_iter().enumerate() {
            let cells = (0..self.count).map(|cell| id(frame, cell)).collect();
            assets.grids.push(Grid { label, columns: self.columns as u32, cells });
        }
        for animation in &whole.animations {
            for cell in 0..self.count {
                let frames = animation.frames.iter().map(|frame| assets::Frame {
                    sprite: id(frame.sprite.index(), cell),
                    ..*frame
                });
                let (label, frames) = (animation.label.cell(cell), frames.collect());
                assets.animations.push(Animation { label, frames, ..*animation });
            }
        }
        Ok(assets)
    }
}
