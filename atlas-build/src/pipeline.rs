//! Every stage of a build, in order.
//!
//! A stage runs on whatever the earlier ones could make, so that one run reports all faults.

use std::path::PathBuf;

use crate::builder::Builder;
use crate::discover::Reach;
use crate::discover::characters::CharacterReader;
use crate::discover::files::File;
use crate::emit::atlas::Atlas;
use crate::layout::pack::Effort;
use crate::refine::{self, Refined};
use crate::run::cache::Cache;
use crate::run::context::Context;
use crate::run::diagnostic::{Diagnostic, Diagnostics};
use crate::run::limits::{self, PixelBudget};
use crate::run::threads::Threads;
use crate::{discover, emit, import, layout, paint};

/// The state of one build. An export changes the assets between its two halves.
pub(crate) struct Pipeline<'a> {
    builder: &'a Builder,
    cache: Option<&'a Cache>,
    budget: PixelBudget<'static>,
    inputs: Vec<PathBuf>,
    reach: Reach,
    diagnostics: Diagnostics,
    /// Whether shaped fonts get kerning pairs too, for an engine that has no shaper.
    pub(crate) always_kerns: bool,
    /// Whether all sprites are brought to the greatest density, for an engine that has only one.
    pub(crate) has_one_density: bool,
    only: Option<&'a File>,
}

impl<'a> Pipeline<'a> {
    pub(crate) fn new(builder: &'a Builder, cache: Option<&'a Cache>) -> Self {
        let inputs = vec![builder.directory.clone()];
        Self {
            builder,
            cache,
            budget: PixelBudget::default(),
            inputs,
            reach: Reach::default(),
            diagnostics: Diagnostics::default(),
            always_kerns: false,
            has_one_density: false,
            only: None,
        }
    }

    /// A build of one file. The settings miss all others, so it reports nothing. A fault of its own ends its being lone.
    pub(crate) fn alone(builder: &'a Builder, file: &'a File) -> Self {
        let diagnostics = Diagnostics::from(Diagnostic::new("this is a build of one file"));
        Self { only: Some(file), diagnostics, ..Self::new(builder, None) }
    }

    /// From the directory to assets.
    pub(crate) fn read(&mut self) -> Option<Refined> {
        let Self {
            builder,
            cache,
            budget,
            inputs,
            reach,
            diagnostics,
            always_kerns,
            has_one_density,
            only,
        } = self;
        let Builder { directory, extra_settings, extra_files, on_stage, .. } = builder;
        let context = Context { budget, threads: Threads::new(builder.threads), cache: *cache };
        for (input, error) in &builder.extra_inputs {
            inputs.push(input.clone());
            reach.sources.files.push(input.clone());
            diagnostics.take(error.clone().map_or(Ok(()), Err))?;
        }

        let mut discovered = discover::discover(
            directory,
            extra_settings,
            extra_files,
            *only,
            *cache,
            reach,
            diagnostics,
        )?;
        reach.sources.files.extend(discovered.files.iter().map(|file| file.disk_path.clone()));
        let on_disk = discovered.loose.iter().filter(|file| file.bytes.is_none());
        reach.sources.files.extend(on_disk.map(|file| directory.join(&file.spelling)));
        discovered.settings.has_one_density = *has_one_density;
        if builder.is_plain {
            discovered.settings.packing = discovered.settings.packing.plain();
        }
        if only.is_some() {
            discovered.settings.sprites.iter().for_each(|rule| rule.pattern.excuse());
        }
        let first_text = reach.sources.files.len();
        let reader = &mut CharacterReader { directory, inputs, sources: &mut reach.sources };
        on_stage(&format!("reading {} files", discovered.files.len()));
        let imported = import::import(discovered, builder.defers_paintings, context, diagnostics)?;
        diagnostics.take(limits::check_total(imported.assets.count()))?;
        on_stage("baking fonts");
        let baked =
            import::outline::bake_fonts(imported, *always_kerns, reader, context, diagnostics);
        on_stage("applying the settings");
        let mut refined = refine::refine(baked, reader, context, diagnostics)?;
        let texts = reach.sources.files[first_text..].iter();
        reach.texts.extend(texts.filter_map(|path| Some(File::below(directory, path)?.path)));
        reach.texts.iter().for_each(|path| _ = refined.assets.lone_files.remove(path));
        // An error keeps settings from being used that are not at fault.
        if diagnostics.is_empty() {
            let warnings: Diagnostics = refined.warnings.drain(..).collect();
            warnings.below(directory).iter().for_each(builder.on_warning);
        }
        Some(refined)
    }

    /// From assets to an atlas.
    pub(crate) fn pack(&mut self, refined: Refined) -> Option<Atlas> {
        let Self { builder, cache, budget, diagnostics, .. } = self;
        let context = Context { budget, threads: Threads::new(builder.threads), cache: *cache };

        // Names come first, so that nobody waits for the tightest pages of an atlas with errors.
        let symbols = emit::symbols::symbols(&refined.assets, diagnostics);
        let wanted = builder.effort.unwrap_or(Effort::Best);
        let effort = if diagnostics.is_empty() { wanted } else { Effort::Quick };
        (builder.on_stage)("packing");
        let laid_out = diagnostics.take(layout::lay_out(refined, effort, context))?;
        let painted = paint::paint(laid_out);
        Some(emit::emit(painted, symbols, effort))
    }

    pub(crate) fn finish(self, atlas: Option<Atlas>) -> Output {
        let atlas = match atlas {
            Some(atlas) if self.diagnostics.is_empty() => Ok(atlas),
            _ => Err(self.diagnostics.below(&self.builder.directory)),
        };
        Output { atlas, inputs: self.inputs }
    }

    fn run(mut self) -> (Output, Reach) {
        let atlas = self.read().and_then(|refined| self.pack(refined));
        let reach = std::mem::take(&mut self.reach);
        (self.finish(atlas), reach)
    }
}

/// What [`Builder::build`] made.
#[derive(Debug)]
pub struct Output {
    /// The atlas, or everything that is wrong.
    pub atlas: Result<Atlas, Diagnostics>,
    /// The files and directories that the result depends on.
    pub inputs: Vec<PathBuf>,
}

impl Builder {
    /// Builds the atlas in memory.
    pub fn build(&self) -> Output {
        Pipeline::new(self, None).run().0
    }

    /// Builds the atlas in memory, redoing only what has changed since `cache` was last used.
    pub fn build_with(&self, cache: &mut Cache) -> Output {
        self.build_for_watcher(cache).0
    }

    pub(crate) fn build_for_watcher(&self, cache: &mut Cache) -> (Output, Reach) {
        let (output, reach) = Pipeline::new(self, Some(cache)).run();
        cache.settle(output.atlas.is_ok());
        (output, reach)
    }
}
