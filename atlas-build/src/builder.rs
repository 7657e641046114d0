//! The options of a build.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use atlas_format::symbols::DEFAULT_NAME;

use crate::layout::pack::Effort;
use crate::run::diagnostic::Diagnostic;

/// Configures a build.
///
/// ```no_run
/// atlas_build::Builder::new("art/ui").name("ui").compile();
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is built until `compile` or `build` is called"]
pub struct Builder {
    pub(crate) directory: PathBuf,
    pub(crate) name: String,
    pub(crate) extra_files: Vec<(String, Vec<u8>)>,
    /// The files that were read for `extra_files`, each with the error if that failed.
    pub(crate) extra_inputs: Vec<(PathBuf, Option<Diagnostic>)>,
    pub(crate) extra_settings: Vec<String>,
    pub(crate) on_stage: fn(&str),
    pub(crate) on_warning: fn(&Diagnostic),
    pub(crate) effort: Option<Effort>,
    pub(crate) threads: Option<NonZero<usize>>,
    pub(crate) defers_paintings: bool,
    pub(crate) is_plain: bool,
}

impl Builder {
    /// A build of the assets in `directory`.
    pub fn new(directory: impl AsRef<Path>) -> Self {
        Self {
            directory: directory.as_ref().to_owned(),
            name: DEFAULT_NAME.to_owned(),
            extra_files: Vec::new(),
            extra_inputs: Vec::new(),
            extra_settings: Vec::new(),
            on_stage: |_| {},
            on_warning: |_| {},
            effort: None,
            threads: None,
            defers_paintings: false,
            is_plain: false,
        }
    }

    /// Names the atlas, so that a crate can hold several: `include_atlas!(mod ui = "ui")`.
    /// A name consists of lower-case ASCII letters, digits and `_`.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.name = name.into();
        self
    }

    /// Adds a file, such as a font from a crate, as if it lay at `path` in the asset directory.
    /// For a file on disk, use [`Self::file_from`], which Cargo follows.
    pub fn file(mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        self.extra_files.push((path.into(), bytes.into()));
        self
    }

    /// Reads the file `source`, and adds it as [`Self::file`] does. Cargo builds again when it changes.
    pub fn file_from(mut self, path: impl Into<String>, source: impl AsRef<Path>) -> Self {
        let source = source.as_ref();
        let bytes = std::fs::read(source).map_err(|error| {
            Diagnostic::new(format!("cannot read `{}`: {error}", source.display()))
                .with_help("in a build script, the path starts at the package's Cargo.toml")
        });
        self.extra_inputs.push((source.to_owned(), bytes.as_ref().err().cloned()));
        self.extra_files.extend(bytes.ok().map(|bytes| (path.into(), bytes)));
        self
    }

    /// Adds settings in the syntax of `atlas.toml`, after that file's own. They are meant for the
    /// files that [`Self::file`] adds: the command line sees neither.
    pub fn settings(mut self, toml: impl Into<String>) -> Self {
        self.extra_settings.push(toml.into());
        self
    }

    /// Sets how hard to pack. The default is [`Effort::Best`], but for Cargo's development builds.
    pub fn effort(mut self, effort: Effort) -> Self {
        self.effort = Some(effort);
        self
    }

    /// Limits the threads. The default is Cargo's job limit, or else one for each core.
    pub fn threads(mut self, threads: NonZero<usize>) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Leaves the pages of paintings empty, as [`Self::compile`] does, for `cargo atlas check`.
    #[doc(hidden)]
    pub fn defer_paintings(self) -> Self {
        Self { defers_paintings: true, ..self }
    }

    /// Makes the pages that Bevy can draw, as [`Self::compile`] does in a package that depends on `atlas2d-bevy`.
    #[doc(hidden)]
    pub fn plain(self) -> Self {
        Self { is_plain: true, ..self }
    }

    /// Calls `report` with a few words whenever the build moves on to another stage.
    pub fn on_stage(mut self, report: fn(&str)) -> Self {
        self.on_stage = report;
        self
    }

    /// Calls `report` for each setting that has no effect. [`Self::compile`] tells Cargo instead.
    pub fn on_warning(mut self, report: fn(&Diagnostic)) -> Self {
        self.on_warning = report;
        self
    }
}
