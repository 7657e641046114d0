//! Packs a folder of sprites, sheets and fonts into one texture, from `build.rs`:
//!
//! ```no_run
//! atlas_build::compile("assets");
//! ```
//!
//! `atlas_runtime::include_atlas!(mod atlas)` then gives the game a constant for each asset.
//!
//! There are three tiers: [`compile`]; [`Builder::compile`], which adds a name and extra files;
//! and [`Builder::build`], which knows nothing of Cargo and returns what it made.

mod builder;
mod cargo;
mod discover;
mod emit;
#[cfg(feature = "export")]
mod export;
mod import;
mod layout;
mod ledger;
mod model;
mod out_dir;
mod paint;
mod pipeline;
mod rebuilder;
mod refine;
mod repaint;
#[cfg(feature = "export")]
mod report;
mod run;
mod settings;
#[cfg(feature = "survey")]
mod survey;

use std::path::Path;

pub use atlas_format::Bitmap;
pub use builder::Builder;
pub use emit::atlas::{Atlas, PageSummary, SpriteSummary};
#[cfg(feature = "export")]
pub use export::Format;
pub use import::Skipped;
pub use layout::pack::Effort;
pub use pipeline::Output;
#[doc(hidden)]
pub use rebuilder::{Rebuilder, Update};
pub use run::cache::Cache;
pub use run::diagnostic::{Diagnostic, Diagnostics};
#[cfg(feature = "survey")]
#[doc(hidden)]
pub use survey::{Asset, Survey};

/// Packs `directory`, which is relative to the package's root, for `include_atlas!`.
///
/// If anything is wrong, this prints every problem and ends the build script with a failure.
pub fn compile(directory: impl AsRef<Path>) {
    Builder::new(directory).compile();
}
