//! Sheets and fonts for other engines.

mod bmfont;
mod destination;
mod libgdx;
mod plain;
mod texture_packer;

use std::io::Cursor;
use std::path::{Path, PathBuf};

use atlas_format::{Bitmap, Orientation};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use crate::builder::Builder;
use crate::emit::atlas::Atlas;
use crate::pipeline::{Output, Pipeline};
use crate::refine::Refined;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::settings::Packing;
pub(crate) use texture_packer::properties;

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
    /// returns the files written. If it fails, `out` is left as it was.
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
        let atlas = pipeline.read().and_then(|refined| pipeline.pack(restrict(refined, format)));
        let Output { atlas, inputs } = pipeline.finish(atlas);
        let documents = documents(&atlas?, format)?;
        Ok(destination::write(out.as_ref(), &documents, &inputs)?)
    }
}

/// Restricts the assets and their packing to what `format` can express.
fn restrict(mut refined: Refined, format: Format) -> Refined {
    plain::simplify(&mut refined.assets);
    refined.packing = Packing {
        merge_mirrored: false,
        // Phaser 3 reads `rotated`, but then draws the frame on its side.
        rotate: refined.packing.rotate && format != Format::Phaser,
        rotate_pieces: false,
        rotation: match format {
            Format::Libgdx => Orientation::COUNTER_CLOCKWISE,
            Format::Phaser | Format::Pixi => Orientation::CLOCKWISE,
        },
        ..refined.packing
    };
    refined
}

fn documents(atlas: &Atlas, format: Format) -> Result<Vec<Document>, Diagnostic> {
    let image_name = |page: usize| match format {
        Format::Libgdx if page > 0 => format!("atlas{}.png", page + 1),
        Format::Phaser | Format::Pixi if atlas.pages.len() > 1 => format!("atlas-{page}.png"),
        _ => "atlas.png".to_owned(),
    };
    let images: Vec<String> = (0..atlas.pages.len()).map(image_name).collect();
    let mut documents: Vec<Document> = images
        .iter()
        .zip(&atlas.pages)
        .map(|(name, page)| (name.clone(), png(&plain::bleed(page))))
        .collect();
    match format {
        Format::Phaser => documents.push(texture_packer::phaser(atlas, &images)),
        Format::Pixi => documents.extend(texture_packer::pixi(atlas, &images)),
        Format::Libgdx => documents.push(libgdx::sheet(atlas, &images)?),
    }
    documents.extend(
        (0..atlas.tables.fonts.len()).map(|index| bmfont::font(atlas, index, &images, format)),
    );
    Ok(documents)
}

pub(crate) fn png(bitmap: &Bitmap) -> Vec<u8> {
    let (mut file, [width, height]) = (Cursor::new(Vec::new()), bitmap.size());
    let encoder =
        PngEncoder::new_with_quality(&mut file, CompressionType::Default, FilterType::Adaptive);
    encoder
        .write_image(bitmap.rgba(), width, height, ExtendedColorType::Rgba8)
        .expect("a page has pixels");
    file.into_inner()
}
