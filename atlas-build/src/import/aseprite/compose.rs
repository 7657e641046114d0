//! Flattens the layers of one frame.

use std::ops::Range;

use atlas_format::Bitmap;

use super::blend::{self, Blend};
use super::cel::{Cel, Content};
use super::color::{Colors, Depth};
use super::document::{Document, Frame};
use super::layer::{Kind, Layer};
use super::tiles::Mosaic;
use crate::run::diagnostic::Diagnostic;
use crate::run::limits::{self, PixelBudget};

/// The caller has paid for the canvas. What is drawn on it is paid for here.
pub(super) fn flatten(
    document: &Document<'_>,
    frame: &Frame<'_>,
    budget: &PixelBudget<'_>,
) -> Result<Bitmap, Diagnostic> {
    let header = &document.header;
    let mut canvas = Bitmap::new(header.size);
    if header.depth == Depth::Indexed && document.layers.shows_background() {
        canvas.pixels_mut().fill(frame.palette.colors[usize::from(header.transparent_index)]);
    }
    let painter = Painter { document, frame, budget };
    painter.draw(&mut canvas, &painter.plan(document.layers.top_level()))?;
    Ok(canvas)
}

struct Painter<'a> {
    document: &'a Document<'a>,
    frame: &'a Frame<'a>,
    budget: &'a PixelBudget<'a>,
}

/// Something to draw.
struct Step<'a> {
    layer: &'a Layer,
    subject: Subject<'a>,
    /// Its layer's place from the bottom up, before any z-index. As in Aseprite's `RenderPlan`, hidden
    /// layers take their places too.
    place: i32,
}

enum Subject<'a> {
    Cel(&'a Cel<'a>),
    Group(Vec<Step<'a>>),
}

impl Step<'_> {
    /// Of two that land on one place, the one that moved up further is on top. Aseprite draws
    /// the Background layer in a pass of its own, so nothing sinks below that.
    fn order(&self) -> (bool, i32, i16) {
        let z_index = match self.subject {
            Subject::Cel(cel) => cel.z_index,
            Subject::Group(_) => 0,
        };
        (!self.layer.background, self.place + i32::from(z_index), z_index)
    }
}

impl<'a> Painter<'a> {
    /// What `layers` show in this frame, from the bottom up.
    fn plan(&self, layers: &[usize]) -> Vec<Step<'a>> {
        let mut steps = Vec::new();
        self.collect(layers, &mut 0, &mut steps);
        steps.sort_by_key(Step::order);
        steps
    }

    fn collect(&self, layers: &[usize], place: &mut i32, steps: &mut Vec<Step<'a>>) {
        for index in layers {
            let layer = self.document.layers.get(*index);
            *place += 1;
            let subject = match layer.kind {
                Kind::Group if !self.document.header.groups_blend => {
                    let hidden = &mut Vec::new();
                    self.collect(
                        &layer.children,
                        place,
                        if layer.exported { steps } else { hidden },
                    );
                    None
                }
                _ if !layer.exported => None,
                Kind::Group => {
                    let children = self.plan(&layer.children);
                    (!children.is_empty()).then_some(Subject::Group(children))
                }
                Kind::Image | Kind::Tilemap { .. } => self.frame.cels.get(index).map(Subject::Cel),
            };
            steps.extend(subject.map(|subject| Step { layer, subject, place: *place }));
        }
    }

    fn draw(&self, canvas: &mut Bitmap, steps: &[Step<'_>]) -> Result<(), Diagnostic> {
        steps.iter().try_for_each(|step| match &step.subject {
            Subject::Cel(cel) => self.draw_cel(canvas, step.layer, cel),
            Subject::Group(children) => self.draw_group(canvas, step.layer, children),
        })
    }

    fn draw_group(
        &self,
        canvas: &mut Bitmap,
        group: &Layer,
        children: &[Step<'_>],
    ) -> Result<(), Diagnostic> {
        self.budget.spend(limits::area(canvas.size()))?;
        let mut flat = Bitmap::new(canvas.size());
        self.draw(&mut flat, children)?;
        Blend { mode: group.mode, opacity: group.opacity }.draw(canvas.pixels_mut(), flat.pixels());
        Ok(())
    }

    fn draw_cel(
        &self,
        canvas: &mut Bitmap,
        layer: &Layer,
        cel: &Cel<'_>,
    ) -> Result<(), Diagnostic> {
        let header = &self.document.header;
        let colors = Colors {
            depth: header.depth,
            palette: &self.frame.palette,
            transparent_index: (!layer.background).then_some(header.transparent_index),
        };
        let opacity = blend::scale(cel.opacity.into(), layer.opacity.into()) as u8;
        let blend = Blend { mode: layer.mode, opacity };
        match &*cel.content {
            Content::Image { size, .. } if size.contains(&0) => Ok(()),
            Content::Image { size, pixels } => {
                let stored = pixels.bytes(self.budget)?;
                self.draw_rows(canvas, cel.position, *size, blend, |row, [x, y]| {
                    colors.fill(row, stored, y * size[0] as usize + x);
                })
            }
            Content::Tilemap(map) => {
                let tileset = match layer.kind {
                    Kind::Tilemap { tileset } => self.document.tilesets.get(&tileset),
                    Kind::Image | Kind::Group => None,
                };
                let mosaic = Mosaic::new(map, tileset, self.budget)?;
                self.draw_rows(canvas, cel.position, mosaic.size(), blend, |row, start| {
                    mosaic.fill(row, start, &colors);
                })
            }
        }
    }

    /// Draws the part of an image that lies on the canvas. `fill` supplies a row of the image's
    /// pixels, given where in the image that row starts.
    fn draw_rows(
        &self,
        canvas: &mut Bitmap,
        [left, top]: [i64; 2],
        [width, height]: [u32; 2],
        blend: Blend,
        fill: impl Fn(&mut [[u8; 4]], [usize; 2]),
    ) -> Result<(), Diagnostic> {
        let [canvas_width, canvas_height] = canvas.size();
        let (columns, rows) = (clip(left, width, canvas_width), clip(top, height, canvas_height));
        if columns.is_empty() || rows.is_empty() {
            return Ok(());
        }
        self.budget.spend(columns.len() as u64 * rows.len() as u64)?;
        let mut row = vec![[0; 4]; columns.len()];
        for y in rows {
            fill(&mut row, [(columns.start as i64 - left) as usize, (y as i64 - top) as usize]);
            let start = y * canvas_width as usize + columns.start;
            blend.draw(&mut canvas.pixels_mut()[start..start + row.len()], &row);
        }
        Ok(())
    }
}

/// The part of `0..limit` that `length` pixels from `start` cover.
fn clip(start: i64, length: u32, limit: u32) -> Range<usize> {
    let clamp = |coordinate: i64| coordinate.clamp(0, limit.into()) as usize;
    clamp(start)..clamp(start + i64::from(length))
}
