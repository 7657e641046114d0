//! Hot reload's side of a build: the recipe that the build script leaves, and repeating it in the game.

use std::collections::HashSet;
use std::path::{self, Path, PathBuf};
use std::{env, mem};

use serde::{Deserialize, Serialize};

use crate::builder::Builder;
use crate::discover::Reach;
use crate::discover::files::{self, File};
use crate::emit::atlas::Atlas;
use crate::layout::pack::Effort;
use crate::ledger::Ledger;
use crate::model::assets::LooseFile;
use crate::model::levels::LevelSource;
use crate::pipeline::Pipeline;
use crate::run::cache::{Cache, Key};
use crate::run::diagnostic::Diagnostics;
use crate::settings::FILE;

/// For more files than this, a whole build is the quicker.
const MOST_UPDATED: usize = 16;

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
    /// Of the last build, if that was sound.
    last: Option<Last>,
}

#[derive(Debug)]
struct Last {
    ledger: Ledger,
    #[cfg_attr(not(feature = "_levels"), expect(dead_code, reason = "there are no levels"))]
    levels: (Vec<LevelSource>, Vec<LooseFile>),
}

/// What one saved file has changed.
#[derive(Debug)]
pub enum Update {
    /// An atlas of nothing but its sprites, whose names and animations are as they were.
    Sprites(Box<Atlas>),
    /// The key and the stored form of some levels, whose tilesets and types are as they were.
    Levels(Vec<(u64, Vec<u8>)>),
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
        Some(Self { builder, cache, other_inputs: Vec::new(), reach: Reach::default(), last: None })
    }

    /// Builds the atlas from the files as they are now.
    pub fn build(&mut self) -> Result<Atlas, Diagnostics> {
        let (mut output, reach) = self.builder.build_for_watcher(&mut self.cache);
        (self.other_inputs, self.reach) = (output.inputs.split_off(1), reach);
        self.last = output.atlas.as_mut().ok().map(|atlas| Last {
            ledger: mem::take(&mut atlas.ledger),
            levels: (mem::take(&mut atlas.level_sources), mem::take(&mut atlas.loose_files)),
        });
        output.atlas
    }

    /// Redoes only the files at `paths`. `None` if it takes a whole [build](Self::build).
    pub fn update(&mut self, paths: &[PathBuf]) -> Option<Vec<Update>> {
        let changed: HashSet<&Path> = paths.iter().map(|it| &**it).collect();
        let is_known = |path: &Path| {
            self.reach.sources.files.iter().any(|it| it.as_os_str() == path.as_os_str())
        };
        // An editor's temporary file is gone by now.
        let files = changed.into_iter().filter(|path| path.exists() || is_known(path));
        let files: Option<Vec<File>> =
            files.map(|path| File::below(&self.builder.directory, path)).collect();
        let files = files.filter(|files| (1..=MOST_UPDATED).contains(&files.len()))?;
        if files.iter().any(|file| self.reach.texts.contains(&file.path)) {
            return None;
        }
        files.iter().map(|file| self.sprites(file).or_else(|| self.levels(file))).collect()
    }

    fn sprites(&self, file: &File) -> Option<Update> {
        let ledger = &self.last.as_ref().filter(|last| last.ledger.is_lone(&file.path))?.ledger;
        let mut pipeline = Pipeline::alone(&self.builder, file);
        // A palette is chosen for a whole page.
        let mut refined = pipeline.read().filter(|refined| refined.palette.is_none())?;
        refined.assets.sprites.iter_mut().for_each(|sprite| sprite.cut = Some(false));
        let atlas = pipeline.pack(refined).filter(|atlas| atlas.paintings.is_empty())?;
        ledger.regions_of(&file.path, &atlas.ledger).map(|_| Update::Sprites(Box::new(atlas)))
    }

    #[cfg(feature = "_levels")]
    fn levels(&mut self, file: &File) -> Option<Update> {
        use crate::run::{context::Context, limits::PixelBudget, threads::Threads};

        let (sources, loose) = &mut self.last.as_mut()?.levels;
        let all = Vec::from_iter(sources.iter().map(|it| it.file.clone()));
        let mut readers =
            sources.iter_mut().filter(|it| it.file == file.path || it.reads.contains(&file.path));
        let only = readers.next().filter(|_| readers.next().is_none())?;
        let files = files::Files(self.reach.files.iter().map(File::afresh).collect());
        let (budget, cache) = (PixelBudget::default(), Cache::default());
        let context = Context { budget: &budget, threads: Threads::new(None), cache: Some(&cache) };
        crate::import::level::redo(only, (&files, loose, &all), context).map(Update::Levels)
    }

    #[cfg(not(feature = "_levels"))]
    fn levels(&mut self, _: &File) -> Option<Update> {
        None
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
