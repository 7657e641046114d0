//! Sheets and fonts for other engines.

mod bleed;
mod bmfont;
mod destination;
mod libgdx;
mod plain;
mod record;
mod restrictions;
mod texture_packer;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use atlas_format::Bitmap;

use crate::builder::Builder;
use crate::emit::atlas::Atlas;
use crate::model::levels::Levels;
use crate::pipeline::{Output, Pipeline};
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use restrictions::Restrictions;
pub(crate) use texture_packer::properties;

/// How sheets name the program that wrote them.
const APP: &str = "atlas2d";

/// An engine's way of describing an atlas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A TexturePacker JSON hash, or its `textures` form for several pages, and BMFont XML.
    Phaser,
    /// A TexturePacker JSON hash for each page, and BMFont XML.
    Pixi,
    /// An `.atlas` file, and BMFont text.
    Libgdx,
}

/// A file's name and its contents.
type Document = (String, Vec<u8>);

impl Builder {
    /// Packs with only what `format` can express, writes the result into the directory `out`, and
    /// returns the files written. They take the place of those that the last export recorded in
    /// `out/.atlas-record`, unless they have changed since, and of no others. If it fails,
    /// `out` is left as it was.
    ///
    /// ```no_run
    /// use atlas_build::{Builder, Format};
    /// Builder::new("assets").export(Format::Phaser, "public/atlas")?;
    /// # Ok::<(), atlas_build::Diagnostics>(())
    /// ```
    pub fn export(
        &self,
        format: Format,
        out: impl AsRef<Path>,
    ) -> Result<Vec<PathBuf>, Diagnostics> {
        let mut pipeline = Pipeline::new(self, None);
        (pipeline.always_kerns, pipeline.has_one_density) = (true, format == Format::Pixi);
        let Some(mut refined) = pipeline.read() else {
            return Err(pipeline.finish(None).atlas.err().unwrap_or_default());
        };
        // Other engines read maps themselves, from the tilesets that are sprites.
        refined.assets.levels = Levels::default();
        let restrictions = Restrictions::new(format, &refined);
        restrictions.apply(&mut refined)?;
        let pivoted = plain::pivoted(&refined.assets);
        let atlas = pipeline.pack(refined);
        let has_fitted = atlas.is_some();
        let Output { atlas, inputs } = pipeline.finish(atlas);
        let atlas = atlas
            .map_err(|errors| if has_fitted { errors } else { restrictions.explain(errors) })?;
        let documents = documents(&atlas, &pivoted, format)?;
        Ok(destination::write(out.as_ref(), &documents, &inputs)?)
    }
}

/// The pages come first, so that no file is put in place before one that it names.
fn documents(atlas: &Atlas, pivoted: &[bool], format: Format) -> Result<Vec<Document>, Diagnostic> {
    let image_name = |page: usize| match format {
        Format::Libgdx if page > 0 => format!("atlas{}.png", page + 1),
        Format::Phaser | Format::Pixi if atlas.pages.len() > 1 => format!("atlas-{page}.png"),
        _ => "atlas.png".to_owned(),
    };
    let images: Vec<String> = (0..atlas.pages.len()).map(image_name).collect();
    let page = |(page, name): (usize, &String)| (name.clone(), png(&bleed::page(atlas, page)));
    let mut documents: Vec<Document> = images.iter().enumerate().map(page).collect();
    let sheet = texture_packer::Sheet { atlas, images: &images, pivoted, format };
    match format {
        Format::Phaser => documents.push(sheet.phaser()),
        Format::Pixi => documents.extend(sheet.pixi()?),
        Format::Libgdx => documents.push(libgdx::sheet(atlas, &images)?),
    }
    // PixiJS gives a sheet's density to its image, by whose units it would then read a font's pixels.
    let mut images = images.clone();
    if format == Format::Pixi && sheet.density() != 1.0 && !atlas.tables.fonts.is_empty() {
        images.iter_mut().for_each(|name| name.insert_str(0, "fonts-"));
        let copies: Vec<_> =
            images.iter().cloned().zip(documents.iter().map(|it| it.1.clone())).collect();
        documents.splice(0..0, copies);
    }
    let mut taken = HashSet::new();
    for index in 0..atlas.tables.fonts.len() {
        let (name, bytes) = bmfont::font(atlas, index, &images, format)?;
        if !taken.insert(name.to_lowercase()) {
            return Err(Diagnostic::new(format!("two fonts would be written to `{name}`"))
                .with_help("`rename` one in atlas.toml"));
        }
        documents.push((name, bytes));
    }
    Ok(documents)
}

pub(crate) fn png(bitmap: &Bitmap) -> Vec<u8> {
    let (mut file, [width, height]) = (Vec::new(), bitmap.size());
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header().expect("a page has pixels");
    writer.write_image_data(bitmap.rgba()).expect("a bitmap has its size");
    writer.finish().expect("memory takes any write");
    file
}
