//! The assets of a directory before they are packed, for `cargo atlas init`.

use atlas_format::Bitmap;

use crate::builder::Builder;
use crate::discover::files::{self, Files};
use crate::emit::symbols::symbols;
use crate::import;
use crate::model::geometry::Lattice;
use crate::model::label::Label;
use crate::model::picture::Picture;
use crate::pipeline::Pipeline;
use crate::run::context::Context;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::run::limits::PixelBudget;
use crate::run::threads::Threads;
use crate::settings::Ignore;
use crate::settings::pattern::escaped;

/// What a build could read. It lacks whatever has a fault.
#[derive(Debug, Default)]
pub struct Survey {
    /// Every file, below the asset directory.
    pub files: Vec<String>,
    /// Everything that would get a constant.
    pub assets: Vec<Asset>,
    /// The files that `include` could name, each with its first fault if it would not build.
    pub includable: Vec<(String, Option<Diagnostic>)>,
}

/// A sprite, grid, animation, slice or font.
#[derive(Debug)]
pub struct Asset {
    /// The kind of section in `atlas.toml` that renames it.
    pub section: &'static str,
    /// The asset name.
    pub name: String,
    /// Its file, below the asset directory.
    pub file: String,
    /// Its constant, with the module. Two assets may have the same.
    pub constant: String,
    /// Whether it is a plain sprite that is the whole of its file.
    pub is_loose: bool,
    picture: Picture,
}

impl Survey {
    /// How many cells a `grid` with these settings has across and down an image.
    pub fn cell_counts(
        image: [u32; 2],
        cell: [u32; 2],
        margin: u32,
        spacing: u32,
        keeps_partial: bool,
    ) -> [u32; 2] {
        let lattice = Lattice { cell, margin, spacing };
        lattice.counts(if keeps_partial { lattice.with_partial_cells(image) } else { image })
    }

    /// A pattern that matches only `name`.
    pub fn literal(name: &str) -> String {
        escaped(name)
    }
}

impl Asset {
    /// A sprite's width and height, or else zero.
    pub fn size(&self) -> [u32; 2] {
        self.picture.size
    }

    /// The same, without the transparent margin.
    pub fn trimmed_size(&self) -> [u32; 2] {
        self.picture.ink.size()
    }

    /// Whether `density_suffix` would change its name.
    pub fn has_density_suffix(&self) -> bool {
        import::density::split(&self.name).1.is_some()
    }

    /// A sprite's pixels.
    pub fn bitmap(&self) -> Bitmap {
        self.picture.untrimmed()
    }

    fn new(section: &'static str, label: Label, constant: String) -> Self {
        let Label { name, file, .. } = label;
        Self { section, name, file, constant, is_loose: false, picture: Picture::default() }
    }
}

impl Builder {
    /// Reads and names the assets. Fails only if the directory cannot be listed.
    #[doc(hidden)]
    pub fn survey(&self) -> Result<Survey, Diagnostic> {
        files::check_directory(&self.directory)?;
        let listed = Files::list(&self.directory, &Ignore::default(), &[], None, &mut Vec::new())?;
        let files = listed.iter().map(|file| file.path.clone()).collect();
        let context = Context {
            budget: &PixelBudget::default(),
            threads: Threads::new(self.threads),
            cache: None,
        };
        let includable = import::includable(&listed, context);
        let read = Pipeline::new(self, None).read().map(|read| read.assets).unwrap_or_default();
        let symbols = symbols(&read, &mut Diagnostics::default());
        let mut assets = Vec::new();
        for (sprite, symbol) in read.sprites.into_iter().zip(symbols.sprites) {
            let is_loose = sprite.label.name == sprite.label.root()
                && sprite.borders.is_none()
                && sprite.density == 1.0
                && !sprite.label.file.to_lowercase().ends_with(".aseprite")
                && !sprite.label.file.to_lowercase().ends_with(".ase");
            let asset = Asset::new("sprite", sprite.label, symbol.constant);
            assets.push(Asset { is_loose, picture: sprite.picture, ..asset });
        }
        for (grid, symbol) in read.grids.into_iter().zip(symbols.grids) {
            assets.push(Asset::new("sprite", grid.label, symbol.constant));
        }
        for (clip, symbol) in read.animations.into_iter().zip(symbols.animations) {
            assets.push(Asset::new("animation", clip.label, format!("anim::{}", symbol.constant)));
        }
        for (slice, symbol) in read.slices.into_iter().zip(symbols.slices) {
            assets.push(Asset::new("sprite", slice.label, format!("slice::{}", symbol.constant)));
        }
        for (font, named) in read.fonts.into_iter().zip(symbols.fonts) {
            assets.push(Asset::new("font", font.label, format!("font::{}", named.symbol.constant)));
        }
        Ok(Survey { files, assets, includable })
    }
}
