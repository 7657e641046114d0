//! Hot reload's side of a build: the recipe that the build script leaves, and repeating it in the game.

use std::env;
use std::path::{self, Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::builder::Builder;
use crate::discover::{Reach, files};
use crate::emit::atlas::Atlas;
use crate::layout::pack::Effort;
use crate::run::cache::{Cache, Key};
use crate::run::diagnostic::Diagnostics;
use crate::settings::FILE;

/// The bytes of the extra files follow it.
#[derive(Serialize, Deserialize)]
struct Recipe {
    /// The deepest folder that held both of the next two, which are relative to it.
    root: String,
    directory: String,
    cache: String,
    /// The build script that wrote the cache.
    program: Key,
    is_plain: bool,
    extra_settings: Vec<String>,
    /// The path and the length of each.
    extra_files: Vec<(String, usize)>,
}

impl Recipe {
    /// A project that is moved or copied takes its `target` along, and the game with it.
    fn current_root(&self) -> PathBuf {
        let game = env::current_exe().unwrap_or_default();
        let is_root = |folder: &&Path| {
            folder.join(&self.cache).is_file() && folder.join(&self.directory).is_dir()
        };
        game.ancestors().find(is_root).unwrap_or(Path::new(&self.root)).to_owned()
    }
}

impl Builder {
    /// Serialises what a [`Rebuilder`] needs to repeat this build, which saved its cache at `cache`.
    pub(crate) fn recipe(&self, cache: &Path) -> Vec<u8> {
        let directory = path::absolute(&self.directory).unwrap_or_else(|_| self.directory.clone());
        let root =
            directory.ancestors().find(|root| cache.starts_with(root)).unwrap_or("".as_ref());
        let below = |path: &Path| path.strip_prefix(root).unwrap_or(path).display().to_string();
        let lengths = self.extra_files.iter().map(|(path, bytes)| (path.clone(), bytes.len()));
        let recipe = Recipe {
            root: root.display().to_string(),
            directory: below(&directory),
            cache: below(cache),
            program: Key::of_program(),
            is_plain: self.is_plain,
            extra_settings: self.extra_settings.clone(),
            extra_files: lengths.collect(),
        };
        let mut recipe = postcard::to_allocvec(&recipe).expect("writing to a vector cannot fail");
        for (_, bytes) in &self.extra_files {
            recipe.extend_from_slice(bytes);
        }
        recipe
    }
}

/// Repeats a build script's build, starting from its cache. It is no stable interface.
#[derive(Debug)]
pub struct Rebuilder {
    builder: Builder,
    cache: Cache,
    /// What the last build read beside the asset directory, such as the files of `chars_from`.
    other_inputs: Vec<PathBuf>,
    reach: Reach,
}

impl Rebuilder {
    /// `None` if another version wrote the recipe.
    pub fn new(recipe: &[u8]) -> Option<Self> {
        let (recipe, mut rest): (Recipe, _) = postcard::take_from_bytes(recipe).ok()?;
        let root = recipe.current_root();
        let mut builder =
            Builder::new(root.join(recipe.directory)).effort(Effort::Quick).defer_paintings();
        (builder.is_plain, builder.extra_settings) = (recipe.is_plain, recipe.extra_settings);
        for (path, length) in recipe.extra_files {
            builder = builder.file(path, rest.split_off(..length)?);
        }
        let cache = Cache::load_of(recipe.program, &root.join(recipe.cache));
        Some(Self { builder, cache, other_inputs: Vec::new(), reach: Reach::default() })
    }

    /// Builds the atlas from the files as they are now.
    pub fn build(&mut self) -> Result<Atlas, Diagnostics> {
        let (mut output, reach) = self.builder.build_for_watcher(&mut self.cache);
        (self.other_inputs, self.reach) = (output.inputs.split_off(1), reach);
        output.atlas
    }

    /// The asset directory, and the other files, folders and links that the last build followed.
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.builder.directory].into_iter().chain(&self.other_inputs).chain(&self.reach.links)
    }

    /// Whether a change at `path` could change the atlas.
    pub fn reads(&self, path: &Path) -> bool {
        let directory = &self.builder.directory;
        // The settings count even if they ignore themselves.
        let is_settings = path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(FILE));
        is_settings
            || self.other_inputs.iter().any(|input| path.starts_with(input))
            || files::is_walked(path, directory, &self.reach.ignore)
    }
}
