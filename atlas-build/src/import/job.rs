//! The work on one file, or on one descriptor and its pages.

use std::borrow::Cow;

use serde::Serialize;

use super::color::Coloring;
use super::images::{ImageId, Images};
use super::sheet::{self, Frame, SheetPart};
use super::svg::Drawing;
use super::{alpha, bmfont, nine_patch, page, painting, raster};
use crate::discover::files::File;
use crate::model::assets::{Assets, Sprite};
use crate::model::label::Label;
use crate::model::names;
use crate::model::picture::Picture;
use crate::run::cache::Key;
use crate::run::context::Context;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::run::limits;

#[derive(Serialize)]
pub(super) enum Job<'a> {
    Image(&'a File, Coloring),
    NinePatch(&'a File, Coloring),
    Painting { file: &'a File, coloring: Coloring, power_of_two: bool },
    Svg(Drawing<'a>),
    Aseprite { file: &'a File, label: Label, split_layers: bool, coloring: Coloring },
    Font { file: &'a File, font: bmfont::Descriptor, pages: Vec<FontPage> },
    Sheet(Label, Vec<SheetPart<'a>>),
}

#[derive(Serialize)]
pub(super) struct FontPage {
    #[serde(skip)]
    pub(super) image: ImageId,
    /// The part of the image that is the page, if not all of it is.
    pub(super) region: Option<Frame>,
}

/// Everything that a job's result depends on.
#[derive(Serialize)]
struct Inputs<'a> {
    job: &'a Job<'a>,
    /// These replace the job's [`ImageId`]s, which shift whenever an image is added.
    images: Vec<(&'a File, Coloring)>,
}

impl Job<'_> {
    pub(super) fn key(&self, images: &Images<'_>) -> Key {
        Key::of_job(&Inputs { job: self, images: self.image_files(images) })
    }

    /// How many pixels the headers of its images announce.
    pub(super) fn pixels(&self, images: &Images<'_>) -> u64 {
        self.image_files(images)
            .into_iter()
            .map(|(file, _)| raster::size(file).map_or(0, limits::area))
            .sum()
    }

    fn image_files<'a>(&'a self, images: &Images<'a>) -> Vec<(&'a File, Coloring)> {
        let page = |id| (images.file(id), images.coloring(id));
        match self {
            Self::Image(file, coloring) | Self::NinePatch(file, coloring) => {
                vec![(file, *coloring)]
            }
            Self::Aseprite { .. } | Self::Painting { .. } | Self::Svg(_) => Vec::new(),
            Self::Font { pages, .. } => pages.iter().map(|font| page(font.image)).collect(),
            Self::Sheet(_, parts) => {
                parts.iter().flat_map(|part| &part.pages).copied().map(page).collect()
            }
        }
    }

    pub(super) fn run(
        &self,
        images: &Images<'_>,
        context: Context<'_>,
    ) -> Result<Assets, Diagnostics> {
        match self {
            Self::Image(file, coloring) => {
                Ok(image(file, *coloring, context).map_err(|error| error.in_file(&file.path))?)
            }
            Self::NinePatch(file, coloring) => {
                let read = nine_patch::read(Label::new(file.name(), &file.path), file, *coloring);
                Ok(Assets {
                    sprites: vec![read.map_err(|it| it.in_file(&file.path))?],
                    ..Assets::default()
                })
            }
            &Self::Painting { file, coloring, power_of_two } => {
                let read =
                    painting::read(file, coloring, power_of_two).and_then(|sprite| match sprite {
                        Some(sprite) => Ok(Assets { sprites: vec![sprite], ..Assets::default() }),
                        None => {
                            context.budget.spend(limits::area(raster::size(file)?))?;
                            image(file, coloring, context)
                        }
                    });
                Ok(read.map_err(|error| error.in_file(&file.path))?)
            }
            Self::Svg(drawing) => {
                Ok(drawing.run(context).map_err(|it| it.in_file(&drawing.file.path))?)
            }
            Self::Aseprite { file, label, split_layers, coloring } => {
                Ok(aseprite(file, label, *split_layers, *coloring, context)
                    .map_err(|error| error.in_file(&file.path))?)
            }
            Self::Font { file, font, pages: font_pages } => {
                let cut = || {
                    let bitmaps = font_pages.iter().map(|page| page.load(images, context));
                    let bitmaps = bitmaps.collect::<Result<Vec<_>, _>>()?;
                    bmfont::cut(Label::of_font(&file.path), font, &bitmaps, context.budget)
                };
                Ok(Assets {
                    fonts: vec![cut().map_err(|error| file.quote(error))?],
                    ..Assets::default()
                })
            }
            Self::Sheet(label, parts) => sheet::cut(label, parts, images, context.budget),
        }
    }
}

impl FontPage {
    fn load<'a>(
        &self,
        images: &'a Images<'_>,
        context: Context<'_>,
    ) -> Result<bmfont::PageImage<'a>, Diagnostic> {
        let image = images.bitmap(self.image)?;
        let file = names::file_name(&images.file(self.image).path);
        let Some(region) = &self.region else {
            let name = format!("`{file}`");
            return Ok(bmfont::PageImage { bitmap: Cow::Borrowed(image), name, is_uncut: false });
        };
        // The span is in the sheet's text, and not in the font's.
        let picture = Frame { span: None, ..region.clone() }.cut(image, context.budget)?;
        context.budget.spend(limits::area(picture.size))?;
        let bitmap = picture.untrimmed();
        Ok(bmfont::PageImage {
            bitmap: Cow::Owned(if region.premultiplied { alpha::straight(bitmap) } else { bitmap }),
            name: format!(
                "the region `{}` of `{file}`",
                region.name.as_deref().unwrap_or_default()
            ),
            is_uncut: page::has_clear_gutter(image, region.pixel_rect()),
        })
    }
}

/// The flattened frames of an Aseprite file.
pub(super) fn frames(file: &File, context: Context<'_>) -> Result<Vec<Picture>, Diagnostic> {
    let assets = aseprite(file, &Label::default(), false, Coloring::RAW, context)?;
    Ok(assets.sprites.into_iter().map(|sprite| sprite.picture).collect())
}

/// All of an image, or the first frame of one that moves.
#[cfg(feature = "_levels")]
pub(super) fn first_picture(
    file: &File,
    coloring: Coloring,
    context: Context<'_>,
) -> Result<Picture, Diagnostic> {
    if !is_aseprite(file) {
        context.budget.check(limits::area(raster::size(file)?))?;
        return Ok(Picture::trim(raster::decode(file, coloring)?));
    }
    let sprites = aseprite(file, &Label::default(), false, coloring, context)?.sprites;
    Ok(sprites.into_iter().next().map(|sprite| sprite.picture).unwrap_or_default())
}

/// Adobe's colour swatches and 3ds Max's scenes have the extension `.ase` too.
pub(super) fn is_aseprite(file: &File) -> bool {
    names::is_aseprite_extension(&file.extension)
        && !file.head().is_ok_and(|head| head.starts_with(b"ASEF") || head.starts_with(b"*3DSMAX"))
}

fn image(file: &File, coloring: Coloring, context: Context<'_>) -> Result<Assets, Diagnostic> {
    let label = Label::new(file.name(), &file.path);
    if let Some((pictures, timeline)) = raster::animation(file, coloring, context.budget)? {
        return timeline.into_assets(&label, pictures, context.budget);
    }
    let sprite = Sprite::new(label, Picture::trim(raster::decode(file, coloring)?));
    Ok(Assets { sprites: vec![sprite], ..Assets::default() })
}

#[cfg(feature = "aseprite")]
fn aseprite(
    file: &File,
    label: &Label,
    split_layers: bool,
    coloring: Coloring,
    context: Context<'_>,
) -> Result<Assets, Diagnostic> {
    let bytes = file.bytes()?;
    let mut assets = if split_layers {
        super::aseprite::read_layers(bytes, label, context.budget)?
    } else {
        let (pictures, timeline) = super::aseprite::read(bytes, context.budget)?;
        timeline.into_assets(label, pictures, context.budget)?
    };
    let icc = if coloring.raw { None } else { super::aseprite::icc_profile(bytes)? };
    let profile = icc.and_then(super::color::Profile::from_icc);
    if profile.is_some() || coloring.key.is_some() {
        for Sprite { picture, .. } in &mut assets.sprites {
            let ink = coloring.apply_to_bitmap(std::mem::take(&mut picture.ink), profile.as_ref());
            *picture = Picture::trim(ink).within(picture.size, picture.offset);
        }
    }
    Ok(assets)
}

#[cfg(not(feature = "aseprite"))]
fn aseprite(
    _: &File,
    _: &Label,
    _: bool,
    _: Coloring,
    _: Context<'_>,
) -> Result<Assets, Diagnostic> {
    Err(Diagnostic::new("Aseprite files need the feature `aseprite`").with_help(
        "switch it on for `atlas2d-build`, or list the file under `ignore` in atlas.toml",
    ))
}
