//! Cuts a sheet into sprites and animations.

use std::borrow::Cow;
use std::collections::HashMap;

use atlas_format::Bitmap;

use super::{Frame, Frames, Sequence, Sheet, SheetPart, Then};
use crate::discover::files::File;
use crate::import::images::Images;
use crate::import::page;
use crate::import::record::EXPORT_AGAIN;
use crate::model::assets::{Animation, Assets, Grid, Sprite};
use crate::model::ids::{AnimationId, SpriteId};
use crate::model::label::Label;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::run::limits::{self, PixelBudget};

/// A sheet with the wrong image has a fault in every frame, and a few say enough.
const MOST_FAULTS: usize = 5;

pub(in crate::import) fn cut(
    label: &Label,
    parts: &[SheetPart<'_>],
    images: &Images<'_>,
    budget: &PixelBudget<'_>,
) -> Result<Assets, Diagnostics> {
    let mut cutter = Cutter { label, budget, assets: Assets::default(), by_name: HashMap::new() };
    let mut diagnostics = Diagnostics::default();
    for part in parts {
        let bitmaps = part.pages.iter().map(|&id| images.bitmap(id));
        let bitmaps = bitmaps.collect::<Result<Vec<_>, _>>()?;
        check_pages(&part.sheet, &bitmaps).map_err(|error| part.file.quote(error))?;
        let frames =
            cutter.frames(&part.sheet, &bitmaps).map_err(|error| part.file.quote(error))?;
        let faults = frames.iter().filter_map(|frame| cutter.add(part.file, frame, &bitmaps).err());
        for fault in faults.take(MOST_FAULTS) {
            diagnostics.push(part.file.quote(fault));
        }
    }
    let mut cutter = diagnostics.or(cutter)?;
    for part in parts {
        cutter.animate(part).map_err(|error| part.file.quote(error))?;
    }
    match &parts[0].sheet.export {
        Some(export) => {
            let pictures = cutter.assets.sprites.into_iter().map(|sprite| sprite.picture).collect();
            Ok(export
                .assets(label, pictures, budget)
                .map_err(|error| parts[0].file.quote(error))?)
        }
        None => Ok(cutter.assets),
    }
}

fn check_pages(sheet: &Sheet, bitmaps: &[&Bitmap]) -> Result<(), Diagnostic> {
    for frames in sheet.frames.chunk_by(|a, b| a.page == b.page) {
        let index = frames[0].page;
        if let Some((name, bitmap)) = sheet.pages.get(index).zip(bitmaps.get(index)) {
            page::check_size(name, bitmap, page::reach(frames.iter().map(Frame::pixel_rect)))?;
        }
    }
    Ok(())
}

struct Cutter<'a> {
    label: &'a Label,
    budget: &'a PixelBudget<'a>,
    assets: Assets,
    by_name: HashMap<String, u32>,
}

impl Cutter<'_> {
    fn frames<'a>(
        &mut self,
        sheet: &'a Sheet,
        pages: &[&Bitmap],
    ) -> Result<Cow<'a, [Frame]>, Diagnostic> {
        limits::check_count(sheet.frames.len(), "frames")?;
        let Some(grid) = &sheet.grid else { return Ok(Cow::Borrowed(&sheet.frames)) };
        let (frames, columns) = grid.frames(pages.iter().map(|page| page.size()))?;
        let cells = (0..frames.len()).map(SpriteId::new).collect();
        self.assets.grids.push(Grid { label: self.label.clone(), columns, cells });
        Ok(Cow::Owned(frames))
    }

    fn add(&mut self, file: &File, frame: &Frame, pages: &[&Bitmap]) -> Result<(), Diagnostic> {
        if frame.is_font_page {
            return Ok(());
        }
        let page = pages
            .get(frame.page)
            .ok_or_else(|| frame.error("is on an image that the sheet lacks", ""))?;
        let (picture, pivot) = (frame.cut(page, self.budget)?, frame.pivot);
        let borders = frame.nine_patch(picture.size);
        let index = self.assets.sprites.len();
        let label = match &frame.name {
            None => self.label.numbered(index),
            Some(name) => {
                let first = *self.by_name.entry(name.clone()).or_insert(index as u32);
                match self.assets.sprites.get(first as usize) {
                    None => self.label.part(name),
                    Some(first)
                        if (&first.picture, first.pivot, first.borders)
                            == (&picture, pivot, borders) =>
                    {
                        return Ok(());
                    }
                    Some(first) => {
                        let error = frame.error(
                            "differs from an earlier frame of that name",
                            format!("the first is in `{}`", first.label.file),
                        );
                        return Err(error.with_help("rename one; or, if these files are separate sheets, give each a `prefix` in atlas.toml"));
                    }
                }
            }
        };
        let sprite = Sprite::new(Label { file: file.path.clone(), ..label }, picture);
        self.assets.sprites.push(Sprite {
            pivot,
            has_pivot: pivot != [0.0; 2] || frame.has_corner_pivot,
            borders,
            counted: frame.name.is_none(),
            premultiplied: frame.premultiplied,
            ..sprite
        });
        Ok(())
    }

    fn animate(&mut self, part: &SheetPart<'_>) -> Result<(), Diagnostic> {
        let sequences = &part.sheet.sequences;
        let first = self.assets.animations.len() as u32;
        let by_name: HashMap<&str, u32> =
            sequences.iter().map(|sequence| &*sequence.name).zip(first..).collect();
        for sequence in sequences {
            let (repeat, next) = match &sequence.then {
                Then::Loop => (None, None),
                Then::Stop => (Some(1), None),
                Then::Play(name) => (
                    Some(1),
                    Some(AnimationId(
                        *by_name.get(&**name).ok_or_else(|| lacks(sequence, "animation", name))?,
                    )),
                ),
            };
            let label = if sequence.name.is_empty() {
                self.label.clone()
            } else {
                self.label.part(&sequence.name)
            };
            let label = Label { file: part.file.path.clone(), ..label };
            let sprites = match self.sprites(sequence) {
                // The numbered frames were a font's pages. A guess without frames is dropped.
                Err(_) if sequence.guessed => Vec::new(),
                sprites => sprites?,
            };
            let animation =
                Animation::new(label, sprites.into_iter().map(SpriteId), sequence.duration);
            self.assets.animations.push(Animation {
                repeat,
                next,
                guessed: sequence.guessed,
                ..animation
            });
        }
        Ok(())
    }

    fn sprites(&self, sequence: &Sequence) -> Result<Vec<u32>, Diagnostic> {
        let count = self.assets.sprites.len() as u32;
        match &sequence.frames {
            Frames::All => Ok((0..count).collect()),
            Frames::Named(names) => names
                .iter()
                .map(|name| {
                    self.by_name.get(name).copied().ok_or_else(|| lacks(sequence, "frame", name))
                })
                .collect(),
            Frames::Numbered(numbers) => match numbers.iter().find(|&&number| number >= count) {
                Some(number) => Err(lacks(sequence, "frame", &number.to_string())),
                None => Ok(numbers.clone()),
            },
        }
    }
}

fn lacks(sequence: &Sequence, kind: &str, name: &str) -> Diagnostic {
    let message =
        format!("animation `{}` names the {kind} `{name}`, which the sheet lacks", sequence.name);
    Diagnostic::new(message).with_help(EXPORT_AGAIN)
}
